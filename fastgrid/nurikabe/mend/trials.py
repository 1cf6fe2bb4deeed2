"""Solving many variants of a draft, each with a budget of work so that no hard one holds up the rest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline, PollLimit
from fastgrid.core.grids import Grid
from fastgrid.nurikabe._engine import Solver

Clues = NDArray[np.int32]
Cell = tuple[int, int]


class Trial(NamedTuple):
    clues: Clues
    solutions: list[Grid]
    complete: bool
    open: NDArray[np.bool_]
    """The cells that are not proved."""

    @property
    def unique(self) -> bool:
        return self.complete and len(self.solutions) == 1

    @property
    def refuted(self) -> bool:
        return self.complete and not self.solutions


def attempt(clues: Clues, deadline: Deadline, effort: int = 1, limit: int = 2) -> Trial:
    """Solve with some milliseconds of work for each unit of effort and each 100 cells."""
    solver = Solver(clues.tobytes(), clues.shape)
    solutions, known, _ = solver.solve(limit, PollLimit(deadline, effort * (1 + clues.size // 101)))
    deadline.insist()
    return Trial(
        clues, solutions, solver.complete, np.zeros(clues.shape, np.bool_) if known is None else known < 0
    )


def edited(clues: Clues, changes: dict[Cell, int]) -> Clues:
    clues = clues.copy()
    for cell, number in changes.items():
        clues[cell] = number
    return clues


def cells_of(mask: NDArray[np.generic]) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def beside(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    row, column = cell
    around = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    return [(down, across) for down, across in around if 0 <= down < shape[0] and 0 <= across < shape[1]]


def island_at(solution: Grid, start: Cell) -> list[Cell]:
    """The cells of the island that holds a land cell, the nearest first."""
    island, seen = [start], {start}
    for cell in island:
        for other in beside(cell, solution.shape):
            if other not in seen and solution[other] == 0:
                seen.add(other)
                island.append(other)
    return island
