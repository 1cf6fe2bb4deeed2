"""Judging many answers at once."""

from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.chunks import paired
from fastgrid.bulk.driver import drive
from fastgrid.bulk.solve.passes import judge
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, as_grid
from fastgrid.core.options import as_jobs
from fastgrid.core.puzzles import Collection, Puzzles
from fastgrid.parsing.replies import read_answer


def check_many(puzzles: Collection, answers: Iterable[Any], jobs: int | None = None) -> NDArray[np.bool_]:
    """Return whether each answer solves its puzzle, by the rules. A malformed answer fails.

    `puzzles` is as for `solve_many`. `answers` has a grid for each, and may be one array. An answer may
    be a model's whole reply: its last grid is judged, leaving out its thinking.
    """
    jobs, chunks = as_jobs(jobs), paired(puzzles, answers, "answer")
    with closing(drive(chunks, lambda block: [judge(block, _cells(block))], None, jobs)) as verdicts:
        return np.concatenate([np.empty(0, np.bool_), *verdicts])


def _cells(puzzles: Puzzles) -> Grid:
    """Return the answers end to end. A malformed one is all undecided."""
    answers: Any = puzzles.meta["answer"].coded().values
    if not puzzles.fits(answers):
        return np.concatenate([_grid(puzzles, at, answer) for at, answer in enumerate(answers)], axis=None)
    with np.errstate(invalid="ignore"):
        cells: Grid = answers.astype(np.int8, order="C")
    odd = ~((cells == answers) & (cells.view(np.uint8) < len(puzzles.chars))).all(axis=(1, 2))
    cells[odd] = -1
    if "numbers" in puzzles.layouts.values():  # which an answer may have left in their cells
        for at in np.flatnonzero(odd).tolist():
            cells[at] = _grid(puzzles, at, answers[at])
    return cells.ravel()


def _grid(puzzles: Puzzles, at: int, answer: Any) -> Grid:
    height, width = puzzles.shapes[at].tolist()
    if not isinstance(answer, str):
        with suppress(InputError):
            if (grid := as_grid(answer, "the answer", (height, width), puzzles.chars_at(at))).min() >= 0:
                return grid
    try:
        return read_answer(puzzles[at], answer)  # only now is a puzzle object needed
    except InputError:
        return np.full((height, width), -1, np.int8)
