"""Choosing the most faithful rendition that needs no guess, and that has the level asked for."""

from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.result import Status
from fastgrid.core.steps import LEVELS, Level
from fastgrid.engine import calls
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.picture.renditions import Renditions
from fastgrid.nonogram.picture.repair import is_solvable, line_logic_test, repair

_TRIED_FOR_ANY_LEVEL, _TRIED_FOR_ONE_LEVEL = 6, 150
_MOST_ADDED_FLAWS = 4.0  # beyond those of the best rendition
_MOST_CHANGED = 0.04  # of the cells
_FIRST_WITH_WHAT_IFS = LEVELS.index(Level.HARD)


class Graded(NamedTuple):
    cells: Grid
    rank: int
    """The level's place in LEVELS."""
    score: float


def most_faithful(renditions: Renditions, level: Level | None, deadline: Deadline) -> Graded | None:
    """If no rendition will do as it is, try the best with repairs. There must be at least one."""
    best, rank = next(iter(renditions)), None if level is None else LEVELS.index(level)
    direct = rank is not None and rank < _FIRST_WITH_WHAT_IFS
    needs_only_lines = line_logic_test(best.cells.shape, renditions.colours, deadline)
    faithful = takewhile(lambda other: other.flaws <= best.flaws + _MOST_ADDED_FLAWS, renditions)
    for cells, *_ in islice(faithful, _TRIED_FOR_ANY_LEVEL if rank is None else _TRIED_FOR_ONE_LEVEL):
        # Line logic alone tells the two lower levels from the two higher, and far sooner than grading.
        if rank is None or needs_only_lines(cells) == direct:
            found = graded(cells, deadline)
            if found and rank in (None, found.rank):
                return found
    found = graded(repair(best.cells, best.tint, renditions.certainty(), direct, deadline), deadline)
    return found if found and rank in (None, found.rank) and _is_near(found.cells, best.cells) else None


def graded(cells: Grid, deadline: Deadline) -> Graded | None:
    """Return None unless named techniques solve it, which also proves it unique."""
    if not cells.any() or not is_solvable(cells, deadline):
        return None
    grade = calls.grade(Nonogram.from_grid(cells), deadline)
    deadline.insist()
    if grade.guessing or grade.status is not Status.UNIQUE:
        return None
    return Graded(cells, LEVELS.index(grade.level), grade.score)


def _is_near(cells: Grid, original: Grid) -> bool:
    return bool(np.count_nonzero(cells != original) <= max(_MOST_CHANGED * cells.size, 2))
