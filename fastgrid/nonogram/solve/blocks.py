"""A short search of many puzzles in one call: side by side where that can be, and then one by one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import SolvedBlock, blank_block
from fastgrid.core.grids import Grid
from fastgrid.nonogram._engine import solve_block
from fastgrid.nonogram.clue_kernels import clue_room
from fastgrid.nonogram.solve.lane_kernels import FEWEST, settle_in_lanes


def solve_packed(
    clues: NDArray[Any], shapes: NDArray[np.int64], limit: int | None, givens: Grid | None = None
) -> SolvedBlock:
    """Solve puzzles whose packed clues, and any givens, lie end to end. `shapes` has each (height, width)."""
    areas = shapes[:, 0] * shapes[:, 1]
    block = blank_block(shapes, np.empty(areas.sum(), np.int8) if givens is None else givens.copy(), 3)
    if givens is not None:
        block.found[:] = np.maximum.reduceat(givens, np.cumsum(areas) - areas) >= 0
    return _run(block, clues, False, limit) if len(shapes) else block


def solve_pictures(pictures: Grid, colours: int | None, limit: int | None) -> SolvedBlock:
    """Solve the puzzles of a stack of pictures, from their clues alone."""
    count, height, width = pictures.shape
    block = blank_block(np.tile((height, width), (count, 1)), pictures.flatten(), 3)
    return _run(block, clue_room(height, width, colours), True, limit)


def _run(block: SolvedBlock, clues: NDArray[Any], of_pictures: bool, limit: int | None) -> SolvedBlock:
    if len(block.found) >= FEWEST and clues.dtype == np.int32:
        settle_in_lanes(block, clues[:0] if of_pictures else clues)
    solve_block(block, clues, of_pictures, min(limit or 3, 3))
    return block
