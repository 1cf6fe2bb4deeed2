"""Nurikabe's side of the engine protocol."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Generator, Graded
from fastgrid.core.grids import Grid
from fastgrid.core.result import Result, verdict
from fastgrid.core.tutor import Tutor
from fastgrid.nurikabe.check.answers import judge_block
from fastgrid.nurikabe.check.positions import check, why_unsolvable
from fastgrid.nurikabe.kind import KIND
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.nurikabe.rules.propagation import RULES
from fastgrid.nurikabe.solve.solver import METHODS, Solver, shortcut, solve_block

__all__ = ["check"]

# The work that the plain search may do alone for each solution: about 15 ms, and more on a large board.
_PATIENCE, _PATIENCE_A_CELL = 1_000_000, 4000


def solve(puzzle: Nurikabe, limit: int | None, deadline: Deadline, jobs: int) -> Result:
    """Find up to `limit` solutions. More jobs than one race strategies, once the puzzle proves hard."""
    tried = shortcut(puzzle._numbers, puzzle._shape, puzzle._givens)
    if tried is None:
        return _solve_board(puzzle, _solver(puzzle), None, limit, deadline, jobs)
    grid, found, counters = tried
    if found:
        return verdict([grid], True, limit, None, None, stats(counters))
    solver = Solver(puzzle._numbers, puzzle._shape)
    solver.give(grid)
    if found == 0:
        solver.propagate()  # only a Board can name the rule that breaks
        return verdict([], True, limit, None, _why_not(puzzle, solver), stats(counters))
    return _solve_board(puzzle, solver, counters, limit, deadline, jobs)


def _solve_board(
    puzzle: Nurikabe,
    solver: Solver,
    probed: Sequence[int] | None,
    limit: int | None,
    deadline: Deadline,
    jobs: int,
) -> Result:
    """`probed` holds the counters of the shortcut, if that has run."""
    patience = _PATIENCE + _PATIENCE_A_CELL * len(puzzle._numbers) // 4
    solutions, known, reason = solver.solve(limit, deadline, True, patience)
    complete, counters = solver.complete, solver.counters()
    if solver.stalled:
        from fastgrid.nurikabe.solve.portfolio import Portfolio

        portfolio = Portfolio(puzzle, solver, solutions, limit)
        portfolio.run(deadline, jobs)
        complete, counters = portfolio.complete or solver.complete, portfolio.counters()
        known, reason = solver.proved(solutions), None if complete else portfolio.reason
    if complete and not solutions:
        reason = _why_not(puzzle, solver)
    if probed is not None:
        counters = counters[0], counters[1] + probed[1], counters[2], counters[3] + probed[3]
    return verdict(solutions, complete, limit, known, reason, stats(counters))


def _why_not(puzzle: Nurikabe, solver: Solver) -> str | None:
    rule, row, column = solver.contradiction()
    return why_unsolvable(puzzle, RULES[rule] if rule < len(RULES) else None, (row, column))


def pack(puzzles: Sequence[Nurikabe]) -> NDArray[np.int32]:
    return np.frombuffer(b"".join([puzzle._numbers for puzzle in puzzles]), np.int32)


def solve_packed(
    clues: NDArray[np.int32], shapes: NDArray[np.int64], limit: int | None, givens: Grid | None = None
) -> Block:
    return solve_block(clues, shapes, np.full(clues.size, -1, np.int8) if givens is None else givens.copy())


def judge_packed(clues: NDArray[np.int32], shapes: NDArray[np.int64], answers: Grid) -> NDArray[np.bool_]:
    return judge_block(clues, shapes, answers)


def grade_packed(clues: NDArray[np.int32], shapes: NDArray[np.int64]) -> Graded:
    from fastgrid.nurikabe.explain.tutor import grade_directly

    return grade_directly(clues, shapes)


def stats_table(work: NDArray[np.int64]) -> tuple[Sequence[str], NDArray[Any], dict[str, NDArray[np.int64]]]:
    return METHODS, work[:, 0], {"probes": work[:, 1], "conflicts": work[:, 2], "work": work[:, 3]}


def stats(work: Sequence[int]) -> dict[str, Any]:
    return {"method": METHODS[work[0]], "probes": work[1], "conflicts": work[2], "work": work[3]}


def propagate(puzzle: Nurikabe, state: Grid | None) -> Grid | None:
    solver = _solver(puzzle)
    if state is not None:
        solver.give(state)
    return solver.propagate()


def tutor(puzzle: Nurikabe, deadline: Deadline) -> Tutor:
    return _tutor_class()(puzzle, deadline)


def mend(puzzle: Nurikabe, solutions: list[Grid], deadline: Deadline) -> tuple[Nurikabe, NDArray[np.bool_]]:
    from fastgrid.nurikabe.mend import mending

    return mending.mend(puzzle, solutions, deadline)


def generator(width: int, height: int, *, difficulty: object = None, **options: Any) -> Generator:
    if KIND.checked(options).get("style") != "packed":
        from fastgrid.nurikabe.generate.natural.generator import GradedNatural, NaturalGenerator

        natural = NaturalGenerator(width, height, **options)
        return natural if difficulty is None else GradedNatural(natural, difficulty)
    from fastgrid.nurikabe.generate.generator import NurikabeGenerator
    from fastgrid.nurikabe.generate.graded import GradedNurikabe

    packed = NurikabeGenerator(width, height, **options)
    return packed if difficulty is None else GradedNurikabe(packed, difficulty)


@cache  # an import statement would add some microseconds to every hint
def _tutor_class() -> Callable[[Nurikabe, Deadline], Tutor]:
    from fastgrid.nurikabe.explain.tutor import NurikabeTutor

    return NurikabeTutor


def _solver(puzzle: Nurikabe) -> Solver:
    solver = Solver(puzzle._numbers, puzzle._shape)
    if puzzle._givens is not None:
        solver.give(puzzle._givens)
    return solver
