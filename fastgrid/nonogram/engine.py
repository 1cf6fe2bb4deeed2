"""Nonograms behind the common protocol. What only some jobs need is imported by them, to start quickly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Generator, Graded
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.result import Result
from fastgrid.engine.calls import propagate, solve
from fastgrid.nonogram import kind
from fastgrid.nonogram._engine import COUNTERS, KIND, METHODS, Search
from fastgrid.nonogram.check.answer_kernels import judge_packed
from fastgrid.nonogram.generate.generator import RandomNonograms
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.solve.stack_kernels import solve_packed, solve_pictures

__all__ = [
    "COUNTERS",
    "KIND",
    "METHODS",
    "judge_packed",
    "propagate",
    "solve",
    "solve_packed",
    "solve_pictures",
]


def finish(
    puzzle: Nonogram, search: int, solutions: list[Grid], limit: int | None, deadline: Deadline, jobs: int
) -> Result:
    from fastgrid.nonogram.hard import findings, portfolio

    return portfolio.finish(
        findings.Findings(puzzle, limit, deadline, solutions), Search(puzzle, search), jobs
    )


def stats_table(work: NDArray[np.int64]) -> tuple[Sequence[str], NDArray[Any], dict[str, NDArray[np.int64]]]:
    _, probes, guesses = work.T
    return METHODS, np.where(guesses, 2, probes > 0), dict(zip(COUNTERS, work.T, strict=True))


def pack(puzzles: Sequence[Nonogram]) -> NDArray[Any]:
    return np.concatenate([puzzle._packed for puzzle in puzzles])


def grade_packed(clues: NDArray[Any], shapes: NDArray[np.int64]) -> Graded:
    from fastgrid.nonogram.explain import packed_kernels
    from fastgrid.nonogram.explain.techniques import SOLVED, TECHNIQUES

    efforts, names = packed_kernels.grade_packed(clues, len(shapes)), [each.id for each in TECHNIQUES]
    return Graded(efforts.outcomes == SOLVED, efforts.scores, efforts.levels, efforts.hardest, names)


def mend(puzzle: Nonogram, solutions: list[Grid], deadline: Deadline) -> tuple[Nonogram, NDArray[np.bool_]]:
    from fastgrid.nonogram.picture import mending

    return mending.mend(puzzle, solutions, deadline)


def generator(width: int, height: int, *, difficulty: object = None, **options: Any) -> Generator:
    checked = kind.KIND.checked(options)
    if checked.get("style") == "pictures":
        if "guessing" in checked:
            raise InputError("guessing is for the styles noise and blobs, not for pictures")
        from fastgrid.nonogram.art.generator import PictureGenerator

        return PictureGenerator(width, height, difficulty, checked)
    for name in ("theme", "art"):
        if name in checked:
            raise InputError(f"the {name} is for the style pictures: add --style pictures")
    return RandomNonograms(width, height, difficulty, checked)
