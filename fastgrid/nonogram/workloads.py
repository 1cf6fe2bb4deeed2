"""Seeded nonograms: the families of `fastgrid instances`, and what `fastgrid bench` times."""

import numpy as np
from numpy.random import RandomState

from fastgrid.core.declaring import Number, Option
from fastgrid.core.engine import Workload
from fastgrid.core.errors import ImpossibleError, InputError
from fastgrid.core.families import Family
from fastgrid.core.grids import Grid
from fastgrid.core.palette import usual_palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine import calls
from fastgrid.nonogram.kind import COLOURS
from fastgrid.nonogram.model import Nonogram, check_size, runs_of

_INK, _INK_IN_COLOUR = 0.5, 0.35
_CELLS_TO_TRY = 20_000_000
_VARIED_SIDE = 7
"""From this side up, a staircase gives up one step to make room for runs of 4."""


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


def _dominoes(random: RandomState, width: int, height: int) -> Puzzle:
    """Josh Greifer's n-Dom, a staircase of runs of 3, with a few runs of 4 so that instances differ.

    It is unique. Each row between two steps has one cell, and a vertical run of k needs k - 2 such rows,
    which uses them all up: so each run joins two steps. The one that reaches the top row has no cell above
    it, so it is in the last column. That fixes the top step, and leaves a shorter staircase.
    """
    _check_least(width, height, 3)
    side = min(width, height)
    steps = (side - 1) // 2 - (side >= _VARIED_SIDE)
    across, down = (3 + (random.permutation(steps) < size - 1 - 2 * steps) for size in (width, height))
    picture, row, column = np.zeros((height, width), np.int8), 0, width - 1
    for length, drop in zip(across, down, strict=True):
        picture[row, column + 1 - length : column + 1] = picture[row : row + drop, column] = 1
        row, column = row + drop - 1, column + 1 - length
    flips = tuple(np.flatnonzero(random.randint(2, size=2, dtype=np.int8)).tolist())
    return Nonogram.from_grid(np.flip(picture, flips), meta={"status": "unique"})


def _near_miss(random: RandomState, width: int, height: int) -> Puzzle:
    """The clues of a picture, but with two runs of one column joined.

    It has no solution, by the pigeonhole principle. A vertical run of k needs k // 2 cells of the odd rows.
    The picture's runs need all that those rows have, and two odd runs need one more once they are joined.
    """
    _check_least(width, height, 5)
    ink = min(0.2 + min(width, height) / 80, 0.55)  # more makes it easier, and small faults plain
    for _ in range(_CELLS_TO_TRY // (width * height + 500) + 20):
        picture = _picture(random, width, height, ink)
        picture[1::2] = 0
        for row in range(1, height, 2):
            picture[row - 1 : row + 2, random.randint(width)] = 1
        columns = runs_of(picture.T)
        clue = columns[random.randint(width)]
        at = random.randint(max(len(clue) - 1, 1))
        if len(clue) > 1 and clue[at] % 2 and clue[at + 1] % 2:
            clue[at : at + 2] = [clue[at] + clue[at + 1]]
            puzzle = Nonogram(runs_of(picture), columns, meta={"status": "none"})
            if calls.propagate(puzzle, None) is not None:
                return puzzle
    raise ImpossibleError(f"no near miss of {width}x{height} was found; try a wider board")


def _check_least(width: int, height: int, least: int) -> None:
    check_size(width, height)
    if min(width, height) < least:
        raise InputError(f"this family needs at least {least} cells a side, not {width}x{height}")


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
DOMINOES = Family("dominoes", "a unique staircase, for which line logic does next to nothing", _dominoes)
NEAR_MISS = Family("near-miss", "a nonogram with no solution, in which line logic finds no fault", _near_miss)
FAMILIES = RANDOM, DOMINOES, NEAR_MISS


def random_nonograms(count: int, side: int, first: float, last: float, seed: int) -> list[Puzzle]:
    """Return `random` instances whose ink moves evenly from `first` to `last`, as in the tournaments."""
    inks = enumerate(np.linspace(first, last, count))
    return [next(RANDOM.instances(side, count=1, seed=seed, start=index, ink=ink)) for index, ink in inks]


TRIVIAL = Nonogram([[2], [1]], [[2], [1]])
PORTFOLIO = "fastgrid.nonogram.hard.portfolio"

SOLVING = {
    "easy": Workload(2, lambda generate, seed: list(generate(25, count=1000, seed=seed, style="blobs"))),
    "random30": Workload(2, lambda _, seed: list(RANDOM.instances(30, count=200, seed=seed))),
    "random50": Workload(2, lambda _, seed: list(RANDOM.instances(50, count=10, seed=seed))),
    "tournament": Workload(1, lambda _, seed: random_nonograms(1000, 25, 0.5, 0.35, seed)),
}

GENERATING = {side: 200_000_000 // side**3 for side in (10, 15, 20, 25)}
"""How many puzzles to make of each side."""
