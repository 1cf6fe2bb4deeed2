"""Judging a position by the clues, line by line."""

from typing import Any

import numpy as np

from fastgrid.core.grids import Grid, clashes
from fastgrid.core.result import Check, Fault, Progress
from fastgrid.nonogram.line.single_kernels import possible_starts
from fastgrid.nonogram.model import Nonogram, as_pairs, clue_text, line_name, spans_of


def check_lines(puzzle: Nonogram, state: Grid) -> Check:
    """A line is done once its filled cells make its clue, and broken once no placement fits it."""
    height, filled = puzzle.height, np.maximum(state, 0)
    progress, finished, faults = [], [], []
    for line, (clue, runs) in enumerate(zip(puzzle._clues(), puzzle._clues_of(filled), strict=True)):
        cells = state[line] if line < height else state[:, line - height]
        numbers = (True,) * len(clue) if runs == clue else _finished_numbers(puzzle, line, clue, cells)
        finished.append(numbers or (False,) * len(clue))
        if runs == clue:
            progress.append(Progress.DONE)
        elif numbers is not None:
            progress.append(Progress.OPEN)
        else:
            progress.append(Progress.BROKEN)
            places = tuple((line, i) if line < height else (i, line - height) for i in range(len(cells)))
            message = (
                f"{line_name(puzzle.height, line)} does not fit its clue {clue_text(clue, puzzle.palette)}"
            )
            faults.append(Fault("row" if line < height else "column", message, places))
    if puzzle.givens is not None:
        for row, column in np.argwhere(clashes(puzzle.givens, state)).tolist():
            message = f"row {row + 1}, column {column + 1} differs from its given"
            faults.append(Fault("given", message, ((row, column),)))
    solved = not faults and bool(state.min() >= 0)
    return Check(
        solved,
        tuple(faults),
        tuple(progress[:height]),
        tuple(progress[height:]),
        row_numbers=tuple(finished[:height]),
        column_numbers=tuple(finished[height:]),
    )


def _finished_numbers(puzzle: Nonogram, line: int, clue: list[Any], cells: Grid) -> tuple[bool, ...] | None:
    """Return whether each run is already filled wherever it may lie, or None if the line is broken."""
    if cells.min() >= 0:
        return None
    starts = possible_starts(puzzle._runs(line), spans_of(clue), len(puzzle._chars) - 1, cells)
    if starts is None:
        return None
    text = cells.tobytes()
    return tuple(
        all(text.startswith(bytes([colour]) * length, at) for at in places)
        for (length, colour), places in zip(as_pairs(clue), starts, strict=True)
    )
