"""Nurikabe's side of the engine protocol."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Generator
from fastgrid.core.grids import Grid
from fastgrid.core.result import Result, verdict
from fastgrid.core.tutor import Tutor
from fastgrid.nurikabe.check.answers import judge_block
from fastgrid.nurikabe.check.positions import check, why_unsolvable
from fastgrid.nurikabe.generate.generator import NurikabeGenerator
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.nurikabe.rules.propagation import RULES
from fastgrid.nurikabe.solve.solver import METHODS, Solver, solve_block

__all__ = ["check", "generator", "judge", "mend", "propagate", "solve", "solve_quickly", "stats"]


def solve(puzzle: Nurikabe, limit: int | None, deadline: Deadline, jobs: int) -> Result:
    """Find up to `limit` solutions. One puzzle is solved on one core, whatever `jobs` is."""
    solver = _solver(puzzle)
    solutions, known, reason = solver.solve(limit, deadline)
    if known is None and not solutions:
        rule, row, column = solver.contradiction()
        reason = why_unsolvable(puzzle, RULES[rule] if rule < len(RULES) else None, (row, column))
    return verdict(solutions, solver.complete, limit, known, reason, stats(solver.counters()))


def solve_quickly(puzzles: Sequence[Nurikabe], limit: int | None) -> Block:
    numbers, shapes = _end_to_end(puzzles)
    cells, first = np.full(numbers.size, -1, np.int8), 0
    for puzzle in puzzles:
        end = first + len(puzzle._numbers) // 4
        if puzzle._givens is not None:
            cells[first:end] = puzzle._givens.ravel()
        first = end
    return solve_block(numbers, shapes, cells)


def judge(puzzles: Sequence[Nurikabe], answers: Grid) -> NDArray[np.bool_]:
    return judge_block(*_end_to_end(puzzles), answers)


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
    plain = NurikabeGenerator(width, height, **options)
    if difficulty is None:
        return plain
    from fastgrid.nurikabe.generate.graded import GradedNurikabe

    return GradedNurikabe(plain, difficulty)


@cache  # an import statement would add some microseconds to every hint
def _tutor_class() -> Callable[[Nurikabe, Deadline], Tutor]:
    from fastgrid.nurikabe.explain.tutor import NurikabeTutor

    return NurikabeTutor


def _end_to_end(puzzles: Sequence[Nurikabe]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    shapes = np.array([puzzle._shape for puzzle in puzzles], np.int64).reshape(-1, 2)
    return np.frombuffer(b"".join([puzzle._numbers for puzzle in puzzles]), np.int32), shapes


def _solver(puzzle: Nurikabe) -> Solver:
    solver = Solver(puzzle._numbers, puzzle._shape)
    if puzzle._givens is not None:
        solver.give(puzzle._givens)
    return solver
