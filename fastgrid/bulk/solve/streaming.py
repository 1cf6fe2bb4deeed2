"""The quick passes of the commands that answer in JSON Lines, for `drive`."""

from time import perf_counter, thread_time
from typing import Any

import numpy as np

from fastgrid.bulk.solve.passes import grade_quickly, judge, solve_quickly
from fastgrid.core.deadline import Deadline
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.records import block_lines
from fastgrid.formats.records.block_lines import Pieces


def timing(wall: float, cpu: float, jobs: int, version: str) -> dict[str, Any]:
    """Return the keys that end a line of `solve --json`."""
    return {"wall_seconds": wall, "cpu_seconds": cpu, "jobs": jobs, "fastgrid": version}


def solve_block(puzzles: Puzzles, limit: int | None, version: str) -> Pieces:
    """Each puzzle reports an equal share of the block's time."""
    clock, wall, cpu = Deadline(), perf_counter(), thread_time()
    block = solve_quickly(puzzles, limit)
    wall, cpu = max(perf_counter() - wall - clock.loading, 0.0), thread_time() - cpu
    times = timing(round(wall / len(puzzles), 9), round(cpu / len(puzzles), 9), 1, version)
    return block_lines.solved(puzzles, block, limit, times)


def check_block(puzzles: Puzzles) -> Pieces:
    """Each record's state is judged, or else its solution."""
    cells, states = puzzles.cells("solution"), puzzles.cells("state")
    if states is not None:
        has_state = np.repeat(puzzles.grids["state"].present, puzzles.areas)
        cells = states if cells is None else np.where(has_state, states, cells)
    return iter(range(len(puzzles))) if cells is None else block_lines.checked(puzzles, judge(puzzles, cells))


def grade_block(puzzles: Puzzles) -> Pieces:
    return block_lines.graded(puzzles, grade_quickly(puzzles))
