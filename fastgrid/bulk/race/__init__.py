"""Other solvers beside ours: running their processes, and judging what they print."""
