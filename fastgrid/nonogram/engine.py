"""Nonograms behind the common protocol. What only some jobs need is imported by them, to start quickly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Generator, Graded
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, clashes
from fastgrid.core.tutor import SOLVED, Tutor
from fastgrid.nonogram.check.answer_kernels import judge_packed
from fastgrid.nonogram.check.positions import check_lines
from fastgrid.nonogram.kind import KIND
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.solve.single_kernels import Search
from fastgrid.nonogram.solve.solver import solve
from fastgrid.nonogram.solve.stack_kernels import solve_packed

__all__ = ["check", "judge_packed", "solve", "solve_packed"]

check = check_lines


def stats_table(work: NDArray[np.int64]) -> tuple[Sequence[str], NDArray[Any], dict[str, NDArray[np.int64]]]:
    line_solves, probes, guesses = work.T
    counters = {"line_solves": line_solves, "probes": probes, "guesses": guesses}
    return ("lines", "probes", "guesses"), np.where(guesses, 2, probes > 0), counters


def pack(puzzles: Sequence[Nonogram]) -> NDArray[Any]:
    return np.concatenate([puzzle._packed for puzzle in puzzles])


def grade_packed(clues: NDArray[Any], shapes: NDArray[np.int64]) -> Graded:
    from fastgrid.nonogram.explain import packed_kernels
    from fastgrid.nonogram.explain.techniques import TECHNIQUES

    efforts, names = packed_kernels.grade_packed(clues, len(shapes)), [each.id for each in TECHNIQUES]
    return Graded(efforts.outcomes == SOLVED, efforts.scores(), efforts.levels(), efforts.hardest, names)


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
        if "guessing" in checked:
            raise InputError("guessing is for the styles noise and blobs, not for pictures")
        from fastgrid.nonogram.art.generator import PictureGenerator

        return PictureGenerator(width, height, difficulty, checked)
    for name in ("theme", "art"):
        if name in checked:
            raise InputError(f"the {name} is for the style pictures: add --style pictures")
    plain = NonogramGenerator(width, height, **options)
    if "guessing" in checked:
        from fastgrid.nonogram.generate.guessing import GuessingNonograms

        return GuessingNonograms(plain, difficulty)
    return plain if difficulty is None else GradedNonograms(plain, difficulty)
