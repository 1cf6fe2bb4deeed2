"""The seeded nonograms that `fastgrid bench` times."""

import numpy as np

from fastgrid.core.engine import Workload
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.model import Nonogram


def random_nonograms(count: int, side: int, first: float, last: float, seed: int) -> list[Puzzle]:
    """Return the clues of random grids, whose share of filled cells moves evenly from `first` to `last`."""
    random, cells = np.random.default_rng(seed), side * side
    return [
        Nonogram.from_grid((random.permutation(cells) < round(filled)).reshape(side, side))
        for filled in np.linspace(first, last, count) * cells
    ]


SOLVING = {
    "easy": Workload(2, lambda generate, seed: list(generate(25, count=1000, seed=seed, style="blobs"))),
    "random30": Workload(2, lambda _, seed: random_nonograms(200, 30, 0.5, 0.5, seed)),
    "random50": Workload(2, lambda _, seed: random_nonograms(10, 50, 0.5, 0.5, seed)),
    "tournament": Workload(1, lambda _, seed: random_nonograms(1000, 25, 0.5, 0.35, seed)),
}

GENERATING = {side: 200_000_000 // side**3 for side in (10, 15, 20, 25)}
"""How many puzzles to make of each side."""
