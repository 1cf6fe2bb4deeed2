"""The stream of generated puzzles, in order and without repeats."""
