"""Direct reasoning on many positions at once."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.chunks import paired
from fastgrid.bulk.driver import drive
from fastgrid.bulk.solve.passes import keeps_givens
from fastgrid.core.grids import Grid, as_cells, as_grid
from fastgrid.core.options import as_jobs
from fastgrid.core.puzzles import Collection, Puzzles
from fastgrid.engine import calls


def propagate_many(
    puzzles: Collection, states: Iterable[Any], jobs: int | None = None
) -> tuple[Grid | list[Grid], NDArray[np.bool_]]:
    """Return each grid as `propagate` would, and which of them met no contradiction.

    `puzzles` is as for `solve_many`. `states` has a grid or None for each, and may be one array. The
    grids come as one array if they have one size, or else as a list. After a contradiction, it is the state.
    """
    jobs, chunks = as_jobs(jobs), paired(puzzles, states, "state")
    with closing(drive(chunks, _propagate, None, jobs)) as outcomes:
        parts = list(outcomes)
    if not parts:
        return np.empty((0, 0, 0), np.int8), np.empty(0, np.bool_)
    shapes, cells, fine = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    if (shapes[1:] == shapes[:-1]).all():
        return cells.reshape(len(shapes), *shapes[0]), fine
    grids = np.split(cells, np.cumsum(shapes.prod(axis=1))[:-1])
    return [grid.reshape(shape) for grid, shape in zip(grids, shapes, strict=True)], fine


def _propagate(puzzles: Puzzles) -> list[tuple[NDArray[np.int64], Grid, NDArray[np.bool_]]]:
    states, givens = _cells(puzzles, puzzles.meta["state"].coded().values), puzzles.cells("givens")
    cells = states.copy() if givens is None else np.maximum(states, givens)
    fine = calls.propagate_packed(puzzles.kind, puzzles.packed(), puzzles.shapes, cells)
    fine &= keeps_givens(puzzles, states)
    if not fine.all():
        cells = np.where(np.repeat(fine, puzzles.areas), cells, states)
    return [(puzzles.shapes, cells, fine)]


def _cells(puzzles: Puzzles, states: Any) -> Grid:
    """Validate the states, and lay them end to end."""
    if puzzles.fits(states):
        return as_cells(states, "the states", puzzles.chars).ravel()
    grids = []
    for at, (state, (height, width)) in enumerate(zip(states, puzzles.shapes.tolist(), strict=True)):
        blank = state is None
        shape = height, width
        grids.append(
            np.full(shape, -1, np.int8) if blank else as_grid(state, "a state", shape, puzzles.chars_at(at))
        )
    return np.concatenate(grids, axis=None)
