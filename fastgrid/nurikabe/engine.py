"""Nurikabe's side of the engine protocol."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Generator, SolvedBlock
from fastgrid.core.grids import Grid
from fastgrid.core.result import Result, verdict
from fastgrid.nurikabe._engine import COUNTERS, KIND, METHODS, Solver, solve_block, tallies
from fastgrid.nurikabe._engine import grade_block as grade_packed
from fastgrid.nurikabe.check.answers import judge_block as judge_packed
from fastgrid.nurikabe.model import Nurikabe

__all__ = ["COUNTERS", "KIND", "METHODS", "grade_packed", "judge_packed", "tallies"]


def finish(
    puzzle: Nurikabe, search: int, solutions: list[Grid], limit: int | None, deadline: Deadline, jobs: int
) -> Result:
    """Go on from a search that has stalled. More jobs than one race the strategies."""
    from fastgrid.nurikabe.solve.portfolio import Portfolio

    solver = Solver.borrowing(search)
    portfolio = Portfolio(puzzle, solver, solutions, limit)
    portfolio.run(deadline, jobs)
    complete, (method, *counters) = portfolio.complete or solver.complete, portfolio.counters()
    stats = {"method": METHODS[method], **dict(zip(COUNTERS, counters, strict=True))}
    reason = None if complete else portfolio.reason
    return verdict(solutions, complete, limit, solver.proved(solutions), reason, stats)


def pack(puzzles: Sequence[Nurikabe]) -> NDArray[np.int32]:
    return np.frombuffer(b"".join([puzzle._numbers for puzzle in puzzles]), np.int32)


def solve_packed(
    clues: NDArray[np.int32], shapes: NDArray[np.int64], limit: int | None, givens: Grid | None = None
) -> SolvedBlock:
    return solve_block(clues, shapes, np.full(clues.size, -1, np.int8) if givens is None else givens.copy())


def stats_table(work: NDArray[np.int64]) -> tuple[Sequence[str], NDArray[Any], dict[str, NDArray[np.int64]]]:
    return METHODS, work[:, 0], dict(zip(COUNTERS, work.T[1:], strict=True))


def mend(puzzle: Nurikabe, solutions: list[Grid], deadline: Deadline) -> tuple[Nurikabe, NDArray[np.bool_]]:
    from fastgrid.nurikabe.mend import mending

    return mending.mend(puzzle, solutions, deadline)


def generator(width: int, height: int, **options: Any) -> Generator:
    from fastgrid.nurikabe.generate.generator import CompiledGenerator

    return CompiledGenerator(width, height, options)
