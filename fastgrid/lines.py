"""One nonogram line at a time, or a stack of them.

A line is a sequence of cells: 1 filled, 0 blank, -1 undecided, or a string of `#`, `.` and `?`.
Results are new int8 arrays.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import Grid, as_cells, as_grid
from fastgrid.nonogram.line._single import narrow
from fastgrid.nonogram.line.single_kernels import possible_starts
from fastgrid.nonogram.line.stack_kernels import narrow_all
from fastgrid.nonogram.model import MAX_RUN, MAX_SIDE, as_clue, runs_of

__all__ = ["count", "overlap", "overlap_many", "placements", "runs", "solve", "solve_many"]


def runs(line: Any) -> list[int]:
    """Return the clue of a finished line."""
    cells = _as_line(line)
    if cells.min() < 0:
        raise InputError("the line has undecided cells")
    return runs_of(cells[None])[0]


def solve(clue: Iterable[int], known: Any) -> Grid | None:
    """Return just what every placement of the clue agrees on, or None if there is no placement."""
    cells = narrow(clue, known, False)
    return _narrow_validated(clue, known, False) if cells is NotImplemented else cells


def overlap(clue: Iterable[int], known: Any) -> Grid | None:
    """Return what the leftmost and the rightmost placement show, or None if there is no placement.

    A cell is filled if the same run covers it in both, and blank if it is in the same gap in both.
    """
    cells = narrow(clue, known, True)
    return _narrow_validated(clue, known, True) if cells is NotImplemented else cells


def solve_many(clues: Any, known: Any) -> tuple[Grid, NDArray[np.bool_]]:
    """Apply `solve` to each row of `known`, with SIMD. Return the lines, and which have a placement.

    `clues` has one clue for each line; an array's rows are padded with zeros at their ends. A line
    with no placement is returned as it was given.
    """
    return _narrow_all(clues, known, False)


def overlap_many(clues: Any, known: Any) -> tuple[Grid, NDArray[np.bool_]]:
    """As `solve_many`, for `overlap`."""
    return _narrow_all(clues, known, True)


def count(clue: Iterable[int], known: Any) -> int:
    """Return the exact number of placements."""
    chain = _Chain(clue, known)
    ways = [1] if chain.fits else []
    for j in range(len(chain.clue) if chain.fits else 0)[::-1]:
        totals = [0, *accumulate(ways)]
        ways = [
            totals[(after := chain.next_starts(j, start)).stop] - totals[after.start]
            for start in chain.starts[j]
        ]
    return sum(ways)


def placements(clue: Iterable[int], known: Any) -> Iterator[Grid]:
    """Yield each placement, lazily, from the leftmost to the rightmost."""
    return _Chain(clue, known).walk()


def _teach_numba() -> None:
    """Let `@njit` code call `solve` and `overlap`. Numba calls this, by the package's entry point."""
    from fastgrid.nonogram.line.overloads import register

    register(solve, by_overlap=False)
    register(overlap, by_overlap=True)


class _Chain:
    """The starts that the kernel finds for each run, and which of them can follow which."""

    def __init__(self, clue: Iterable[int], known: Any) -> None:
        self.clue, self._cells = as_clue(clue, "the clue").copy(), _as_line(known)
        starts = possible_starts(self.clue, self._cells)
        self.fits = starts is not None
        self.starts: list[list[int]] = starts or []
        self._filled = [*np.flatnonzero(self._cells == 1).tolist(), len(self._cells)]

    def next_starts(self, j: int, start: int) -> range:
        """The indices of the next run's starts that skip no filled cell. The line's end has one, 0."""
        if j + 1 == len(self.clue):
            return range(1)
        end, following = start + self.clue[j], self.starts[j + 1]
        barrier = self._filled[bisect_left(self._filled, end)]
        return range(bisect_left(following, end + 1), bisect_left(following, barrier + 1))

    def walk(self) -> Iterator[Grid]:
        if not self.fits:
            return
        chosen: list[int] = []
        choices = [iter(range(len(self.starts[0]) if self.clue else 1))]
        while choices:
            j, index = len(choices) - 1, next(choices[-1], None)
            if index is None:
                choices.pop()
            elif j < len(self.clue):
                chosen[j:] = [self.starts[j][index]]
                choices.append(iter(self.next_starts(j, chosen[j])))
            else:
                line = np.zeros_like(self._cells)
                for start, run in zip(chosen, self.clue, strict=True):
                    line[start : start + run] = 1
                yield line


def _as_line(value: Any) -> Grid:
    cells = as_cells(value, "the line")
    if cells.ndim != 1:
        raise InputError(f"a line has one dimension, not {cells.ndim}")
    if not 0 < len(cells) <= MAX_SIDE:
        whole_number(len(cells), "the line's length", 1, MAX_SIDE)
    return cells


def _narrow_validated(clue: Any, known: Any, by_overlap: bool) -> Any:
    cells = _as_line(known)
    return narrow(as_clue(clue, "the clue"), cells, by_overlap)


def _narrow_all(clues: Any, known: Any, by_overlap: bool) -> tuple[Grid, NDArray[np.bool_]]:
    lines, padded = as_grid(known, "the lines"), _as_padded(clues)
    whole_number(lines.shape[1], "the lines' length", 1, MAX_SIDE)
    if len(padded) != len(lines):
        raise InputError(f"there are {len(padded):,} clues for {len(lines):,} lines")
    cells, fits = narrow_all(padded, lines, by_overlap)
    cells[~fits] = lines[~fits]
    return cells, fits


def _as_padded(clues: Any) -> NDArray[np.int32]:
    if isinstance(clues, np.ndarray) and clues.ndim == 2 and clues.dtype.kind in "iu":
        for extreme in (clues.min(initial=0), clues.max(initial=0)):
            whole_number(extreme, "a number in the clues", 0, MAX_RUN)
        present = (clues != 0).ravel()
        late = present[1:] > present[:-1]
        late[clues.shape[1] - 1 :: max(clues.shape[1], 1)] = False
        if late.any():
            raise InputError("a clue has a 0 before another number; pad clues at their ends")
        return np.ascontiguousarray(clues, np.int32)
    if not isinstance(clues, Iterable):
        raise InputError("clues must be a list of clues, one for each line")
    listed = [as_clue(clue, f"clue {number}") for number, clue in enumerate(clues, 1)]
    most = max(map(len, listed), default=0)
    return np.array([clue + [0] * (most - len(clue)) for clue in listed], np.int32).reshape(len(listed), most)
