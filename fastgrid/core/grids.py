"""Grids of cells, as arrays and as text."""

from collections.abc import Sequence
from functools import lru_cache
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.errors import InputError

Grid = NDArray[np.int8]
"""Cells of 1 (filled or sea), 0 (blank or island) and -1 (undecided); 2 and up are further colours."""

PLAIN = ".#"
"""The character of each value, unless a palette says otherwise. Undecided is always `?`."""

_CELL_BYTES = b"\xff" + bytes(range(127))  # the int8 values -1, 0, 1, ... as bytes
_SMALL = 4096  # up to here, bytes are scanned in less time than NumPy takes to start a reduction


def as_cells(value: Any, name: str, chars: str = PLAIN) -> Grid:
    """Return a new C-ordered array of the cells in `value`: numbers, bools, or strings of `chars` and `?`."""
    if isinstance(value, str):
        return _parse([value], name, chars)[0]
    if is_text(value):
        return _parse(value, name, chars)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold 1, 0 and -1, or strings of '#', '.' and '?', not {short(value)}")
    if not _holds_cells(array, len(chars) - 1):
        stray = array[~np.isin(array, range(-1, len(chars)))][0]
        filled = "1 (filled)" if len(chars) == 2 else f"1 to {len(chars) - 1} (a colour)"
        raise InputError(f"{name} holds {stray}; a cell is {filled}, 0 (blank) or -1 (undecided)")
    return array.astype(np.int8, order="C")


def as_grid(value: Any, name: str, shape: tuple[int, int] | None = None, chars: str = PLAIN) -> Grid:
    """Return `value` as a new two-dimensional grid, of (height, width) `shape` if one is given."""
    grid = as_cells(value, name, chars)
    if grid.ndim != 2:
        raise InputError(f"{name} must be a list of rows, but it has {grid.ndim} dimensions")
    if shape is not None and grid.shape != shape:
        height, width = grid.shape
        raise InputError(f"{name} is {width}x{height}, but the puzzle is {shape[1]}x{shape[0]}")
    return grid


def is_text(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and bool(value) and all(isinstance(row, str) for row in value)


def to_strings(grid: Grid, chars: str = PLAIN) -> list[str]:
    """Return the rows of `grid` in `chars` and `?`."""
    text, width = grid.tobytes().translate(_tables(chars)[1]).decode(), grid.shape[1]
    return [text[at : at + width] for at in range(0, len(text), width)]


def clashes(one: Grid, other: Grid) -> NDArray[np.bool_]:
    """Return where two grids have decided a cell differently."""
    differ: NDArray[np.bool_] = (one != other) & ((one | other) >= 0)
    return differ


@lru_cache
def _tables(chars: str) -> tuple[bytes, bytes]:
    """From characters to cells, and back."""
    text, cells = f"?{chars}".encode(), _CELL_BYTES[: len(chars) + 1]
    return bytes.maketrans(text, cells), bytes.maketrans(cells, text)


def _holds_cells(array: NDArray[Any], most: int) -> bool:
    if array.dtype == np.int8 and array.size <= _SMALL:
        return not array.tobytes().translate(None, _CELL_BYTES[: most + 2])
    whole = array.dtype.kind != "f" or (array == array.round()).all()
    return bool(whole and (array.size == 0 or (array.min() >= -1 and array.max() <= most)))


def _parse(rows: Sequence[str], name: str, chars: str) -> Grid:
    allowed = chars + "?"
    for number, row in enumerate(rows, 1):
        if stray := row.strip(allowed):
            known = ", ".join(map(repr, chars[1:] + chars[0]))
            raise InputError(f"row {number} of {name} holds {stray[0]!r}; a cell is {known} or '?'")
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of {name} has {len(row)} cells, but row 1 has {len(rows[0])}")
    cells = bytearray("".join(rows), "ascii").translate(_tables(chars)[0])
    return np.frombuffer(cells, np.int8).reshape(len(rows), len(rows[0]))
