"""Judging a position by the clues, line by line."""

import numpy as np

from fastgrid.core.grids import Grid
from fastgrid.core.result import Check, Fault, Progress
from fastgrid.nonogram.model import Nonogram, line_name, runs_of


def check_lines(puzzle: Nonogram, state: Grid) -> Check:
    """A line is done once its filled cells make its clue, and broken once no placement fits it."""
    height, filled = puzzle.height, np.maximum(state, 0)
    progress, faults = [], []
    for line, (clue, runs) in enumerate(
        zip(puzzle._clues(), runs_of(filled) + runs_of(filled.T), strict=True)
    ):
        cells = state[line] if line < height else state[:, line - height]
        if runs == clue:
            progress.append(Progress.DONE)
        elif cells.min() < 0 and _fits(clue, cells):
            progress.append(Progress.OPEN)
        else:
            progress.append(Progress.BROKEN)
            places = tuple((line, i) if line < height else (i, line - height) for i in range(len(cells)))
            message = f"{line_name(puzzle, line)} does not fit its clue {' '.join(map(str, clue)) or 0}"
            faults.append(Fault("row" if line < height else "column", message, places))
    if puzzle.givens is not None:
        for row, column in np.argwhere(puzzle.givens + state == 1).tolist():
            message = f"row {row + 1}, column {column + 1} differs from its given"
            faults.append(Fault("given", message, ((row, column),)))
    solved = not faults and bool(state.min() >= 0)
    return Check(solved, tuple(faults), tuple(progress[:height]), tuple(progress[height:]))


def _fits(clue: list[int], cells: Grid) -> bool:
    from fastgrid.nonogram.line_kernels import narrow  # a finished grid is judged without Numba

    return narrow(clue, cells.copy(), overlap=False)
