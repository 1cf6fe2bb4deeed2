"""Seeded nonograms: the families of `fastgrid instances`, and what `fastgrid bench` times."""

import numpy as np
from numpy.random import RandomState

from fastgrid.core.declaring import Number, Option
from fastgrid.core.engine import Workload
from fastgrid.core.families import Family
from fastgrid.core.grids import Grid
from fastgrid.core.palette import usual_palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.kind import COLOURS
from fastgrid.nonogram.model import Nonogram, check_size

_INK, _INK_IN_COLOUR = 0.5, 0.35


def _picture(random: RandomState, width: int, height: int, ink: float) -> Grid:
    check_size(width, height)
    cells = width * height
    return (random.permutation(cells) < round(ink * cells)).view(np.int8).reshape(height, width)


def _random(random: RandomState, width: int, height: int, colours: int, ink: float | None) -> Puzzle:
    if colours == 1:
        return Nonogram.from_grid(_picture(random, width, height, _INK if ink is None else ink))
    picture = _picture(random, width, height, _INK_IN_COLOUR if ink is None else ink)
    picture *= random.randint(1, colours + 1, picture.shape, np.int8)
    return Nonogram.from_grid(picture, palette=usual_palette(colours))


RANDOM = Family(
    "random",
    "the clues of a random picture, in black or in colour",
    _random,
    (
        COLOURS._replace(help=f"For random: {COLOURS.help}"),
        Option(
            "ink",
            Number(0, 1),
            "the ink",
            f"For random: the share of filled cells; by default {_INK}, or {_INK_IN_COLOUR} in colour.",
            spellings=("density",),
        ),
    ),
)
FAMILIES = (RANDOM,)


def random_nonograms(count: int, side: int, first: float, last: float, seed: int) -> list[Puzzle]:
    """Return `random` instances whose ink moves evenly from `first` to `last`, as in the tournaments."""
    inks = enumerate(np.linspace(first, last, count))
    return [next(RANDOM.instances(side, count=1, seed=seed, start=index, ink=ink)) for index, ink in inks]


SOLVING = {
    "easy": Workload(2, lambda generate, seed: list(generate(25, count=1000, seed=seed, style="blobs"))),
    "random30": Workload(2, lambda _, seed: list(RANDOM.instances(30, count=200, seed=seed))),
    "random50": Workload(2, lambda _, seed: list(RANDOM.instances(50, count=10, seed=seed))),
    "tournament": Workload(1, lambda _, seed: random_nonograms(1000, 25, 0.5, 0.35, seed)),
}

GENERATING = {side: 200_000_000 // side**3 for side in (10, 15, 20, 25)}
"""How many puzzles to make of each side."""
