"""Changes that make a solvable draft unique: a greedy search, near the cells that are open."""

from collections.abc import Iterator

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.nurikabe.mend.trials import Cell, Clues, Trial, attempt, beside, cells_of, edited, island_at

_CELLS_A_ROUND = 24
_PATIENCE = 12  # rounds that leave no fewer cells open


def make_unique(trial: Trial, deadline: Deadline, effort: int) -> Trial | None:
    """Each round takes the edit that decides the most cells for each number that it changes."""
    seen, fewest, stalled = {trial.clues.tobytes()}, trial.open.sum(), 0
    while not trial.unique:
        best, worth = None, -np.inf
        for changes in sorted(_edits(trial, stalled), key=len):
            clues = edited(trial.clues, changes)
            if (key := clues.tobytes()) not in seen:
                seen.add(key)
                if (tried := attempt(clues, deadline, effort)).unique:
                    return tried
                if tried.solutions and (gain := (trial.open.sum() - tried.open.sum()) / len(changes)) > worth:
                    best, worth = tried, gain
        trial = best or trial
        fewest, stalled = (trial.open.sum(), 0) if trial.open.sum() < fewest else (fewest, stalled + 1)
        if stalled > _PATIENCE:
            return None
    return trial


def _edits(trial: Trial, turn: int) -> Iterator[dict[Cell, int]]:
    """Yield edits that are likely to keep a solution. A round that follows a stall looks further on."""
    clues, solution = trial.clues, trial.solutions[0]
    differing = solution != trial.solutions[-1]
    cells = [*cells_of(differing), *cells_of(trial.open & ~differing)]
    start = turn * _CELLS_A_ROUND % max(len(cells), 1)
    for cell in (cells[start:] + cells[:start])[:_CELLS_A_ROUND]:
        for grid in trial.solutions:
            yield _after_flipping(clues, grid, cell)
            if grid[cell] == 0 and not clues[cell]:
                island = island_at(grid, cell)
                number = next(other for other in island if clues[other])
                yield {number: 0, cell: len(island)}
                yield {number: len(island)}  # news only if it was a `?`


def _after_flipping(clues: Clues, solution: Grid, cell: Cell) -> dict[Cell, int]:
    """The changes after which the numbers describe a solution with one cell turned to sea, or to land."""
    flipped, changes, seen = solution.copy(), {cell: 0}, set[Cell]()
    flipped[cell] ^= 1
    for start in (cell, *beside(cell, clues.shape)):
        if flipped[start] == 0 and start not in seen:
            seen.update(island := island_at(flipped, start))
            kept, *others = [other for other in island if clues[other]] or [start]
            changes |= {kept: len(island)} | dict.fromkeys(others, 0)
    return {place: number for place, number in changes.items() if clues[place] != number}
