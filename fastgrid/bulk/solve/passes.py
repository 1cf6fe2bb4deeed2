"""One compiled call of a kind's engine on a block of puzzles, with their givens taken into account."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import GradedBlock, SolvedBlock
from fastgrid.core.grids import Grid, clashes
from fastgrid.core.kinds import engine_named
from fastgrid.core.puzzles import Puzzles


def solve_quickly(puzzles: Puzzles, limit: int | None) -> SolvedBlock:
    engine: Any = engine_named(puzzles.kind)
    if puzzles.pictures is None:
        block: SolvedBlock = engine.solve_packed(
            puzzles.packed(), puzzles.shapes, limit, puzzles.cells("givens")
        )
    else:  # 1.65 times as fast as listing the runs first
        block = engine.solve_pictures(puzzles.pictures, puzzles.palette and len(puzzles.palette) - 1, limit)
    return block


def grade_quickly(puzzles: Puzzles) -> GradedBlock:
    """The engine's pass knows no givens, so puzzles that have them are not done."""
    graded = engine_named(puzzles.kind).grade_packed(puzzles.packed(), puzzles.shapes)
    if "givens" in puzzles.grids:
        graded.done &= ~puzzles.grids["givens"].present
    return graded


def judge(puzzles: Puzzles, cells: Grid) -> NDArray[np.bool_]:
    """Return which grids, laid end to end, are finished, keep their givens and obey their clues."""
    sound = keeps_givens(puzzles, cells)
    if cells.min() < 0:
        sound, cells = sound & ~puzzles.any_cell(cells < 0), np.maximum(cells, 0)
    return sound & engine_named(puzzles.kind).judge_packed(puzzles.packed(), puzzles.shapes, cells)


def keeps_givens(puzzles: Puzzles, cells: Grid) -> NDArray[np.bool_]:
    givens = puzzles.cells("givens")
    return np.ones(len(puzzles), np.bool_) if givens is None else ~puzzles.any_cell(clashes(givens, cells))
