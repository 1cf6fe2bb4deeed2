"""Grading many puzzles."""

from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.chunks import chunks_of
from fastgrid.bulk.driver import drive
from fastgrid.bulk.solve.outcomes import HeldInBlocks, collected
from fastgrid.bulk.solve.passes import grade_quickly
from fastgrid.core.deadline import AnyOf, Cancel
from fastgrid.core.engine import GradedBlock
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.puzzles import Collection, Puzzles
from fastgrid.core.result import Status
from fastgrid.core.steps import LEVELS, Grade, Level
from fastgrid.core.stored import stored
from fastgrid.formats.io.located import Located
from fastgrid.tutoring import grade

_NOT_BEGUN = Grade(0.0, Level.EASY, None, False, Status.UNKNOWN, True)


@stored
class Grades(HeldInBlocks[Grade]):
    """The grades of `grade_many`, in order. A Python object is made only when one is indexed."""

    def __init__(self, parts: list[dict[str, Any]], others: dict[int, Grade]) -> None:
        super().__init__(parts, others, (len(part["scores"]) for part in parts))

    def _arguments(self) -> dict[str, Any]:
        return {"parts": self._parts, "others": self._others}

    @property
    def levels(self) -> NDArray[np.str_]:
        """Each level, as an array of strings."""
        places = np.concatenate([np.empty(0, np.int8), *(part["levels"] for part in self._parts)])
        levels: NDArray[np.str_] = np.array([level.value for level in LEVELS])[places]
        levels[list(self._others)] = [other.level.value for other in self._others.values()]
        return levels

    @property
    def scores(self) -> NDArray[np.float64]:
        scores = np.concatenate([np.empty(0), *(part["scores"] for part in self._parts)])
        scores[list(self._others)] = [other.score for other in self._others.values()]
        return scores

    def _from_block(self, part: int, at: int) -> Grade:
        score, level, technique = (self._parts[part][key][at] for key in ("scores", "levels", "techniques"))
        name = None if technique < 0 else self._parts[part]["names"][technique]
        return Grade(float(score), LEVELS[level], name, False, Status.UNIQUE, False)


def grade_many(
    puzzles: Collection,
    jobs: int | None = None,
    *,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> Grades:
    """Grade each puzzle as `grade` would, on all cores by default. The timeout is for each puzzle.

    `puzzles` is as for `solve_many`.
    """
    check_stops(timeout, cancel)
    jobs, stop = as_jobs(jobs), Event()
    either = AnyOf(cancel, stop)

    def quick(block: Puzzles) -> list[Any]:
        if either.is_set():
            zeros = np.zeros(len(block), np.int64)
            graded = GradedBlock(zeros > 0, np.zeros(len(block)), zeros, zeros, ())
            rest: list[Any] = [_NOT_BEGUN] * len(block)
        else:
            graded = grade_quickly(block)
            rest = np.flatnonzero(~graded.done).tolist()
        return [
            {key: getattr(graded, key) for key in ("done", "scores", "levels", "techniques", "names")},
            *rest,
        ]

    def slow(item: Located) -> Grade:
        return _NOT_BEGUN if either.is_set() else grade(item.puzzle, timeout=timeout, cancel=either)

    outcomes = drive(chunks_of(puzzles), quick, slow, jobs, stop, ahead=200)
    return Grades(*collected(outcomes, lambda part: ~part["done"]))
