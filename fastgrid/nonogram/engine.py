"""Nonograms behind the common protocol. What only some jobs need is imported by them, to start quickly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Generator, GradedBlock
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.result import Result
from fastgrid.nonogram import kind
from fastgrid.nonogram._engine import COUNTERS, KIND, METHODS, Search, grade_block
from fastgrid.nonogram.check.answer_kernels import judge_packed
from fastgrid.nonogram.explain.techniques import SOLVED, TECHNIQUES, WEIGHTS
from fastgrid.nonogram.generate.generator import RandomNonograms
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.solve.blocks import solve_packed, solve_pictures

__all__ = ["COUNTERS", "KIND", "METHODS", "judge_packed", "solve_packed", "solve_pictures"]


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


def grade_packed(clues: NDArray[Any], shapes: NDArray[np.int64]) -> GradedBlock:
    table, scores = grade_block(clues, len(shapes))
    _, outcomes, levels, hardest = table.T[:4]
    return GradedBlock(outcomes == SOLVED, scores, levels, hardest, [each.id for each in TECHNIQUES])


def tallies(puzzle: Nonogram) -> list[int]:
    """Return the counts that a score weighs, for fitting the weights."""
    return list(grade_block(puzzle._packed, 1, to_the_end=True)[0][0, -len(WEIGHTS) :])


def mend(puzzle: Nonogram, solutions: list[Grid], deadline: Deadline) -> tuple[Nonogram, NDArray[np.bool_]]:
    from fastgrid.nonogram.picture import mending

    return mending.mend(puzzle, solutions, deadline)


def generator(width: int, height: int, *, difficulty: object = None, **options: Any) -> Generator:
    checked = kind.KIND.checked(options)
    if checked.get("style") == "pictures":
        if "guessing" in checked:
            raise InputError("guessing is for the styles noise and blobs, not for pictures")
        from fastgrid.nonogram.art.generator import PictureNonograms

        return PictureNonograms(width, height, difficulty, checked)
    for name in ("theme", "art", "accept_licence"):
        if name in checked:
            raise InputError(f"the option {name} is for the style pictures: add --style pictures")
    return RandomNonograms(width, height, difficulty, checked)
