"""The seeded Nurikabe that `fastgrid bench` times."""

from fastgrid.core.engine import Workload

FAMILIES = ()

SOLVING = {
    "generated": Workload(2, lambda generate, seed: list(generate(15, count=500, seed=seed, style="packed")))
}

GENERATING = {side: 10_000 // side**2 for side in (10, 20, 40)}
"""How many puzzles to make of each side."""
