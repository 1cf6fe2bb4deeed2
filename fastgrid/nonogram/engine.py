"""Nonograms behind the common protocol. Each job loads, and so compiles, only the kernels it needs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Generator
from fastgrid.core.grids import Grid, clashes
from fastgrid.core.loading import load
from fastgrid.core.result import Check, Result
from fastgrid.core.tutor import Tutor
from fastgrid.nonogram.check.positions import check_lines
from fastgrid.nonogram.generate.generator import NonogramGenerator
from fastgrid.nonogram.generate.graded import GradedNonograms
from fastgrid.nonogram.model import Nonogram, name_counts

_COMPILED = (
    "solve.solver",
    "solve.stack_kernels",
    "check.answer_kernels",
    "hard.minisat",
    "hard.belief_kernels",
    "generate.sliced_kernels",
    "generate.single_kernels",
    "line.single_kernels",
    "line.stack_kernels",
    "explain.tutor",
    "picture.repair_kernels",
    "generate.steering_kernels",
    "explain.colour.tutor",
    "explain.colour.steering",
)

stats = name_counts


def solve(puzzle: Nonogram, limit: int | None, deadline: Deadline, jobs: int) -> Result:
    result: Result = deadline.load("fastgrid.nonogram.solve.solver").solve(puzzle, limit, deadline, jobs)
    return result


def solve_quickly(puzzles: Sequence[Nonogram], limit: int | None) -> Block:
    return load("fastgrid.nonogram.solve.stack_kernels").solve_puzzles(puzzles, limit)


def judge(puzzles: Sequence[Nonogram], answers: Grid) -> NDArray[np.bool_]:
    return load("fastgrid.nonogram.check.answer_kernels").judge_puzzles(puzzles, answers)


def propagate(puzzle: Nonogram, state: Grid | None) -> Grid | None:
    givens = puzzle.givens
    if state is not None and givens is not None:
        if clashes(state, givens).any():
            return None
        state = np.maximum(state, givens)
    return (
        load("fastgrid.nonogram.solve.single_kernels")
        .Search(puzzle, givens if state is None else state)
        .solve_lines()
    )


def check(puzzle: Nonogram, state: Grid) -> Check:
    return check_lines(puzzle, state)


def tutor(puzzle: Nonogram, deadline: Deadline) -> Tutor:
    if puzzle.palette is None:
        made: Tutor = deadline.load("fastgrid.nonogram.explain.tutor").NonogramTutor(puzzle, deadline)
    else:
        made = deadline.load("fastgrid.nonogram.explain.colour.tutor").ColourTutor(puzzle, deadline)
    return made


def generator(width: int, height: int, *, difficulty: object = None, **options: Any) -> Generator:
    plain = NonogramGenerator(width, height, **options)
    return plain if difficulty is None else GradedNonograms(plain, difficulty)


def warm_up() -> None:
    for module in _COMPILED:
        load(f"fastgrid.nonogram.{module}")
    for pair in load("fastgrid.native.jit").Twins.every:
        for clue in (np.int32, np.int64):
            pair.of(np.empty(0, clue))
