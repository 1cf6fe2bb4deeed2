"""The columns of `Puzzles`. Each holds one key of many records, in a few arrays."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid


def offsets(sizes: NDArray[Any], dtype: Any = np.int64) -> NDArray[Any]:
    """Return where each of some things starts when they are laid end to end, and then where the last ends."""
    starts = np.zeros(len(sizes) + 1, dtype)
    np.cumsum(sizes, dtype=dtype, out=starts[1:])
    return starts


class Lines(NamedTuple):
    """A clue field: a list of numbers for each row or column of each puzzle."""

    starts: NDArray[np.int32]
    """Where each line starts among the numbers, from 0, and then where the last ends."""
    numbers: NDArray[np.int32]
    """In colour it has a second axis, for each run's length and colour."""

    @staticmethod
    def of_rows(shapes: NDArray[np.int64], cells: NDArray[Any]) -> "Lines":
        """Return the rows of grids that lie end to end."""
        return Lines(offsets(np.repeat(shapes[:, 1], shapes[:, 0]), np.int32), cells)

    def cut(self, first: int, end: int) -> "Lines":
        starts = self.starts[first : end + 1]
        return Lines(starts - starts[0], self.numbers[starts[0] : starts[-1]])

    def tolist(self) -> list[list[Any]]:
        numbers = self.numbers.tolist()
        return [numbers[start:end] for start, end in pairwise(self.starts.tolist())]


class Grids(NamedTuple):
    """Givens, solutions or states."""

    present: NDArray[np.bool_]
    """Which puzzles have one."""
    cells: Grid
    """Theirs, end to end."""


class Coded(NamedTuple):
    """Metadata as Python values."""

    values: Sequence[Any]
    codes: NDArray[np.int64]
    """For each puzzle, the place of its value, or -1 if it has none."""

    @staticmethod
    def constant(value: Any, count: int) -> "Coded":
        return Coded([value], np.zeros(count, np.int64))

    @staticmethod
    def distinct(values: list[Any]) -> "Coded":
        """Hold each value once. They must be hashable, and of one type."""
        places = {value: at for at, value in enumerate(dict.fromkeys(values))}
        return Coded(list(places), np.fromiter(map(places.__getitem__, values), np.int64, len(values)))

    @staticmethod
    def each(values: Any) -> "Coded":
        return Coded(values, np.arange(len(values)))

    def cut(self, first: int, end: int) -> "Coded":
        return Coded(self.values, self.codes[first:end])

    def coded(self) -> "Coded":
        return self


class Texts(NamedTuple):
    """Metadata as JSON. What is read from JSON and written as JSON never becomes Python objects."""

    data: NDArray[np.uint8]
    spans: NDArray[np.int64]
    """For each puzzle, where its text starts and ends. The span is empty if it has none."""
    exact: bool = True
    """Whether every text is spelt as we would write its value."""

    def cut(self, first: int, end: int) -> "Texts":
        return Texts(self.data, self.spans[first:end], self.exact)

    def coded(self) -> Coded:
        """Neighbours that share a span share a value."""
        starts, ends = self.spans.T
        new = starts < ends
        new[1:] &= (starts[1:] != starts[:-1]) | (ends[1:] != ends[:-1])
        data = self.data.data
        listed = b",".join([data[start:end] for start, end in self.spans[new].tolist()])
        return Coded(json.loads(f"[{listed.decode()}]"), np.where(starts < ends, np.cumsum(new) - 1, -1))


Column = Coded | Texts
