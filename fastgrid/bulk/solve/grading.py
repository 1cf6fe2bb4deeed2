"""Grading many puzzles: a quick compiled pass over chunks, then the rest one by one."""

from collections.abc import Iterable
from contextlib import closing
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.solve.chunks import Chunk, chunks_of, clues_of, kind_of, shapes_of
from fastgrid.bulk.solve.outcomes import HeldInBlocks
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import AnyOf, Cancel
from fastgrid.core.engine import Graded
from fastgrid.core.kinds import engine_named
from fastgrid.core.options import as_jobs, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Status
from fastgrid.core.steps import LEVELS, Grade, Level
from fastgrid.core.stored import stored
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
    puzzles: Iterable[Puzzle] | NDArray[Any],
    jobs: int | None = None,
    *,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> Grades:
    """Grade each puzzle as `grade` would, on all cores by default. The timeout is for each puzzle.

    `puzzles` is as for `solve_many`.
    """
    check_stops(timeout, cancel)
    jobs, chunks, stop = as_jobs(jobs), chunks_of(puzzles), Event()
    either = AnyOf(cancel, stop)

    def quick_pass(chunk: Chunk) -> tuple[Graded, Chunk | None]:
        if either.is_set():
            zeros = np.zeros(len(chunk), np.int64)
            return Graded(zeros > 0, np.zeros(len(chunk)), zeros, zeros, ()), None
        block = engine_named(kind_of(chunk)).grade_packed(clues_of(chunk), shapes_of(chunk))
        if isinstance(chunk, list):
            block.done &= np.array([puzzle.givens is None for puzzle in chunk])
        return block, None if block.done.all() else chunk

    def grade_fully(left: tuple[int, Chunk | None, int]) -> tuple[int, Grade]:
        index, chunk, at = left
        if chunk is None or either.is_set():
            return index, _NOT_BEGUN
        return index, grade(chunk[at], timeout=timeout, cancel=either)

    blocks: list[Graded] = []

    def rest(passes: Iterable[tuple[Graded, Chunk | None]]) -> Iterable[tuple[int, Chunk | None, int]]:
        start = 0
        for block, chunk in passes:
            blocks.append(block)
            yield from ((start + at, chunk, at) for at in np.flatnonzero(~block.done).tolist())
            start += len(block.done)

    with (
        closing(ordered_map(quick_pass, chunks, jobs)) as passes,
        closing(ordered_map(grade_fully, rest(passes), jobs, stop, ahead=200)) as others,
    ):
        graded = dict(others)
    keys = "scores", "levels", "techniques", "names"
    return Grades([{key: getattr(block, key) for key in keys} for block in blocks], graded)
