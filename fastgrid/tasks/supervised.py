"""The steps through puzzles as arrays, for supervised learning."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.chunks import puzzles_in
from fastgrid.bulk.stacks import as_pictures, of_grids
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import PICTURE_KIND
from fastgrid.core.options import as_jobs
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Collection
from fastgrid.engine import calls

_GRIDS = "state", "step", "deducible"
_PUZZLES_A_JOB = 16


class Examples(dict[str, NDArray[Any]]):
    """Arrays with an entry for each step, as keys and as attributes. In a grid, -1 is a cell left open."""

    puzzle: NDArray[np.int64]
    """The index of its puzzle."""
    state: Grid
    """The position before it."""
    step: Grid
    """The cells that it fixes."""
    deducible: Grid
    """Those, and all others that a technique of its level or lower decides in that position."""
    technique: NDArray[np.str_]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class _Steps(NamedTuple):
    """Those of one puzzle, as `calls.examples` gives them."""

    kind: str
    techniques: NDArray[np.intc]
    grids: Grid


def examples(puzzles: Collection, jobs: int | None = None) -> Examples:
    """Return each step of `explain` that fixes a cell, for each puzzle, on all cores by default.

    `puzzles` is as for `solve_many`. Grids have the largest height and width, with -1 beyond a smaller
    puzzle's edge. Raises InputError if a puzzle has no solution.
    """
    jobs, stop, numbered = as_jobs(jobs), Event(), enumerate(_each(puzzles))

    def work(some: list[tuple[int, Puzzle]]) -> list[_Steps]:
        deadline, found = Deadline(None, stop), []
        for index, puzzle in some:
            if (arrays := calls.examples(puzzle, deadline)) is None:
                raise InputError(f"the puzzle at index {index:,} has no solution")
            found.append(_Steps(puzzle.kind, *arrays))
        return found

    groups = iter(lambda: list(islice(numbered, _PUZZLES_A_JOB)), [])
    with closing(ordered_map(work, groups, jobs, stop)) as outcomes:
        return _joined([steps for outcome in outcomes for steps in outcome])


def _each(puzzles: Any) -> Iterator[Puzzle]:
    if isinstance(puzzles, np.ndarray) and puzzles.dtype != object:
        block = of_grids(PICTURE_KIND, *as_pictures(puzzles))
        return (block[at] for at in range(len(block)))
    return puzzles_in(puzzles)


def _joined(parts: list[_Steps]) -> Examples:
    counts = [len(part.techniques) for part in parts]
    height, width = (max((part.grids.shape[axis] for part in parts), default=0) for axis in (2, 3))
    grids, numbers = np.full((3, sum(counts), height, width), -1, np.int8), np.empty(sum(counts), np.intp)
    names, first_name, start = list[str](), dict[str, int](), 0
    for (kind, techniques, own), count in zip(parts, counts, strict=True):
        if kind not in first_name:
            first_name[kind] = len(names)
            names += calls.names_in(kind)
        numbers[start : start + count] = techniques + first_name[kind]
        grids[:, start : start + count, : own.shape[2], : own.shape[3]] = own.swapaxes(0, 1)
        start += count
    uses = np.bincount(numbers, minlength=len(names))
    spelled = np.array([name if used else "" for name, used in zip(names, uses, strict=True)], np.str_)
    indices = np.repeat(np.arange(len(parts)), np.array(counts, np.intp))
    return Examples(puzzle=indices, **dict(zip(_GRIDS, grids, strict=True)), technique=spelled[numbers])
