"""Nonograms behind the common protocol. What only some jobs need is imported by them, to start quickly."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Generator
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, clashes
from fastgrid.core.tutor import Tutor
from fastgrid.nonogram.check.answer_kernels import judge_puzzles
from fastgrid.nonogram.check.positions import check_lines
from fastgrid.nonogram.kind import KIND
from fastgrid.nonogram.model import Nonogram, name_counts
from fastgrid.nonogram.solve.single_kernels import Search
from fastgrid.nonogram.solve.solver import solve
from fastgrid.nonogram.solve.stack_kernels import solve_puzzles

__all__ = ["check", "generator", "judge", "mend", "propagate", "solve", "solve_quickly", "stats", "tutor"]

stats, solve_quickly, judge, check = name_counts, solve_puzzles, judge_puzzles, check_lines


def propagate(puzzle: Nonogram, state: Grid | None) -> Grid | None:
    givens = puzzle.givens
    if state is not None and givens is not None:
        if clashes(state, givens).any():
            return None
        state = np.maximum(state, givens)
    return Search(puzzle, givens if state is None else state).solve_lines()


def tutor(puzzle: Nonogram, deadline: Deadline) -> Tutor:
    from fastgrid.nonogram.explain.tutor import NonogramTutor

    return NonogramTutor(puzzle, deadline)


def mend(puzzle: Nonogram, solutions: list[Grid], deadline: Deadline) -> tuple[Nonogram, NDArray[np.bool_]]:
    from fastgrid.nonogram.picture import mending

    return mending.mend(puzzle, solutions, deadline)


def generator(width: int, height: int, *, difficulty: object = None, **options: Any) -> Generator:
    from fastgrid.nonogram.generate.generator import NonogramGenerator
    from fastgrid.nonogram.generate.graded import GradedNonograms

    checked = KIND.checked(options)
    if checked.get("style") == "pictures":
        from fastgrid.nonogram.art.generator import PictureGenerator

        return PictureGenerator(width, height, difficulty, checked)
    for name in ("theme", "art"):
        if name in checked:
            raise InputError(f"the {name} is for the style pictures: add --style pictures")
    plain = NonogramGenerator(width, height, **options)
    return plain if difficulty is None else GradedNonograms(plain, difficulty)
