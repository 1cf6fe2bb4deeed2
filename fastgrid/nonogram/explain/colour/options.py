"""Grids of options, and what the lines make of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.nonogram.explain.colour import option_kernels as kernels

Options = NDArray[np.uint32]

SHORT_WAVES = 3
"""A short what-if ends within so many waves: its two lines, those that cross them, and those in turn."""


def lone(options: Options) -> NDArray[np.bool_]:
    """Which cells have just one option."""
    return np.asarray(np.bitwise_count(options) == 1)


def as_values(options: Options) -> Grid:
    values: Grid = np.where(
        lone(options), np.bitwise_count(options - np.uint32(1)).view(np.int8), np.int8(-1)
    )
    return values


def values_in(mask: Any) -> list[int]:
    return [value for value in range(int(mask).bit_length()) if int(mask) >> value & 1]


class Clues:
    """Packed colour clues, with scratch for the kernels."""

    def __init__(self, packed: NDArray[np.int64]) -> None:
        self.packed, self.shape = packed, (int(packed[0]), int(packed[1]))
        self.values = int(packed[sum(self.shape) + 3]) + 1
        self.scratch = np.empty(kernels.scratch_size(max(self.shape), self.values - 1), np.uint64)

    def options_of(self, grid: Grid) -> Options:
        table = np.array([*(1 << value for value in range(self.values)), (1 << self.values) - 1], np.uint32)
        return table[grid]

    def narrow(self, line: int, cells: Options) -> Options | None:
        """Return the options that one line leaves, or None if it has no placement."""
        out = np.empty_like(cells)
        return out if kernels.narrow(self.packed, line, cells, out, self.scratch) else None

    def what_ifs(self, options: Options, deadline: Deadline) -> NDArray[np.uint8]:
        """For each cell and value, the wave in which supposing it fails, or 0."""
        waves, cell = np.zeros((*self.shape, self.values), np.uint8), 0
        room = np.zeros(5 * options.size + 2 * sum(self.shape) + 2, np.uint32)
        while cell < options.size:
            deadline.insist()
            cell = kernels.try_values(self.packed, options.ravel(), cell, waves.ravel(), room, self.scratch)
        return waves


class View:
    """What each row and each column allows, on its own. It solves only the lines that have changed.

    With `by_ends`, a line is judged by its leftmost and rightmost placements alone.
    """

    def __init__(self, clues: Clues, by_ends: bool) -> None:
        self._clues, self._by_ends = clues, by_ends
        self._seen, self.across, self.down = np.zeros((3, *clues.shape), np.uint32)
        self.read = 0
        """The numbers of the unfinished lines that were looked at, plus two for each."""

    def look(self, options: Options) -> int | None:
        """Bring `across` and `down` up to date, or return a line that has no placement."""
        grids = options.ravel(), self._seen.ravel(), self._by_ends, self.across.ravel(), self.down.ravel()
        broken, read = kernels.look(self._clues.packed, *grids, self._clues.scratch)
        self._seen[:], self.read = options if broken < 0 else 0, self.read + read
        return None if broken < 0 else int(broken)
