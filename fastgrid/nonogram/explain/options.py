"""A cell's options: a bit for each value that it can still have, with blank as the lowest."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid

Options = NDArray[np.uint32]


def options_of(cells: Grid, values: int) -> Options:
    """Return what marks alone leave: a decided cell's value, and every value elsewhere."""
    return _table(values).take(cells)


@cache
def _table(values: int) -> Options:
    return np.array([*(1 << value for value in range(values)), (1 << values) - 1], np.uint32)


def decided(options: Options) -> NDArray[np.bool_]:
    return np.asarray(np.bitwise_count(options) == 1)


def cells_of(options: Options) -> Grid:
    """Return a line's value where it has one option, and -1 elsewhere."""
    return np.array(
        [-1 if mask & (mask - 1) else mask.bit_length() - 1 for mask in options.tolist()], np.int8
    )


def values_in(mask: Any) -> list[int]:
    return [value for value in range(int(mask).bit_length()) if int(mask) >> value & 1]
