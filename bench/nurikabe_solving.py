"""Solving Nurikabe with giant islands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, judged, spread
from fastgrid.bulk.timing import in_words, time_solving
from fastgrid.nurikabe.workloads import GIANTS

_PACKED = "https://puzz.link/p?nurikabe/10/10/5ibj4zp7i9j6zz3i8ja"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--giants", type=int, default=12, help="seeded boards of each sort and size")


def rows(options: Namespace) -> Iterator[Row]:
    ring = np.zeros((10, 10), int)
    ring[1, 1], ring[2, 2] = 37, 36
    for name, puzzle in ("janko-29", fg.Nurikabe(ring)), (f"`{_PACKED}`", next(iter(fg.read(_PACKED)))):
        timing = time_solving(_turned(puzzle), 2, 30)
        left = timing.statuses.count("unknown")
        verdict = judged(f"{left} open", left == 0)
        yield Row(f"{name} in eight turns", spread(timing.seconds), "", verdict, "each within 30 s")
    timing = time_solving(giants(options.seed, options.giants), 2, 1)
    figure = f"{timing.statuses.count('unknown')} open, {in_words(sum(timing.seconds))} in all"
    yield Row(f"{len(timing.seconds)} `giants`, 1 s each", figure)


def giants(seed: int, count: int) -> list[Any]:
    """Return so many of each sort and size."""
    sets = (
        GIANTS.instances(side, count=count, seed=seed, tight=t) for t in (False, True) for side in (10, 13)
    )
    return [board for boards in sets for board in boards]


def _turned(puzzle: Any) -> list[fg.Nurikabe]:
    return [
        fg.Nurikabe(np.rot90(grid, turns)) for grid in (puzzle.clues, puzzle.clues.T) for turns in range(4)
    ]
