"""Grids of cells, as arrays and as text."""

from collections.abc import Sequence
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.errors import InputError

Grid = NDArray[np.int8]
"""Cells of 1 (filled or sea), 0 (blank or island) and -1 (undecided)."""

_CHARACTERS = np.frombuffer(b".#?", np.uint8)  # indexed by a cell, so that -1 is the last
_CELL_BYTES = b"\x00\x01\xff"
_CELLS = bytes.maketrans(b".#?", _CELL_BYTES)
_SMALL = 4096  # up to here, bytes are scanned in less time than NumPy takes to start a reduction


def as_cells(value: Any, name: str) -> Grid:
    """Return a new C-ordered array of the cells in `value`: numbers, bools, or strings of `#.?`."""
    if isinstance(value, str):
        return _parse([value], name)[0]
    if isinstance(value, (list, tuple)) and value and all(isinstance(row, str) for row in value):
        return _parse(value, name)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold 1, 0 and -1, or strings of '#', '.' and '?', not {short(value)}")
    if not _holds_cells(array):
        stray = array[~np.isin(array, (-1, 0, 1))][0]
        raise InputError(f"{name} holds {stray}; a cell is 1 (filled), 0 (blank) or -1 (undecided)")
    return array.astype(np.int8, order="C")


def as_grid(value: Any, name: str, shape: tuple[int, int] | None = None) -> Grid:
    """Return `value` as a new two-dimensional grid, of (height, width) `shape` if one is given."""
    grid = as_cells(value, name)
    if grid.ndim != 2:
        raise InputError(f"{name} must be a list of rows, but it has {grid.ndim} dimensions")
    if shape is not None and grid.shape != shape:
        height, width = grid.shape
        raise InputError(f"{name} is {width}x{height}, but the puzzle is {shape[1]}x{shape[0]}")
    return grid


def to_strings(grid: Grid) -> list[str]:
    """Return the rows of `grid` in `#`, `.` and `?`."""
    text, width = _CHARACTERS[grid].tobytes().decode(), grid.shape[1]
    return [text[at : at + width] for at in range(0, len(text), width)]


def _holds_cells(array: NDArray[Any]) -> bool:
    if array.dtype == np.int8 and array.size <= _SMALL:
        return not array.tobytes().translate(None, _CELL_BYTES)
    whole = array.dtype.kind != "f" or (array == array.round()).all()
    return bool(whole and (array.size == 0 or (array.min() >= -1 and array.max() <= 1)))


def _parse(rows: Sequence[str], name: str) -> Grid:
    for number, row in enumerate(rows, 1):
        if stray := row.strip("#.?"):
            raise InputError(f"row {number} of {name} holds {stray[0]!r}; a cell is '#', '.' or '?'")
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of {name} has {len(row)} cells, but row 1 has {len(rows[0])}")
    cells = bytearray("".join(rows), "ascii").translate(_CELLS)
    return np.frombuffer(cells, np.int8).reshape(len(rows), len(rows[0]))
