"""The Nurikabe puzzle."""

from collections.abc import Hashable, Mapping
from numbers import Integral
from reprlib import repr as short
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Lines
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Layout, Puzzle
from fastgrid.core.stored import stored

if TYPE_CHECKING:
    from fastgrid.core.drawing.scene import Scene
    from fastgrid.core.drawing.terminal import Notes

MAX_SIDE = 256
MAX_NUMBER = 2**31 - 1
ANY_SIZE = -1
"""The clue written `?`."""

_PLAIN_LAND = 255


@stored
class Nurikabe(Puzzle):
    """A Nurikabe puzzle. `clues` is a grid of numbers, with 0 for no number and -1 for `?`."""

    __slots__ = ("_numbers",)

    kind = "nurikabe"
    _CLUES: ClassVar[dict[str, Layout]] = {"clues": "numbers"}
    _MAX_SIDE = MAX_SIDE

    def __init__(
        self,
        clues: Any,
        *,
        givens: Any = None,
        solution: Any = None,
        state: Any = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        numbers = _as_numbers(clues)
        self._numbers = numbers.tobytes()
        super().__init__((numbers.shape[0], numbers.shape[1]), givens, solution, state, meta)

    @staticmethod
    def _pack_clues(fields: dict[str, Lines], shapes: NDArray[np.int64], palette: object) -> NDArray[Any]:
        return fields["clues"].numbers

    @staticmethod
    def _unpack_clues(packed: NDArray[Any], shapes: NDArray[np.int64]) -> dict[str, Lines]:
        return {"clues": Lines.of_rows(shapes, packed)}

    @staticmethod
    def _unpack(
        rows: NDArray[np.uint8], shape: tuple[int, int], in_colour: bool
    ) -> tuple[NDArray[Any], Grid]:
        """A row has a byte a cell: 0 for sea, a number as itself, and `_PLAIN_LAND` for other land."""
        cells = rows.reshape(len(rows), *shape)
        return np.multiply(cells, cells != _PLAIN_LAND, dtype=np.int32), (cells == 0).view(np.int8)

    @classmethod
    def _generated(cls, grid: NDArray[Any], solution: Grid, palette: Any, meta: dict[str, Any]) -> Self:
        return cls(grid, solution=solution, meta=meta)

    @property
    def clues(self) -> NDArray[np.int32]:
        """The numbers, as a read-only array of shape (height, width)."""
        return np.frombuffer(self._numbers, np.int32).reshape(self._shape)

    def _scene(self, cells: Grid, digit: float, bare: bool) -> "Scene":
        from fastgrid.nurikabe.shapes import scene_of

        return scene_of(self, cells, digit, bare)

    def _text(self, rows: list[list[int]], marks: str, painted: bool, notes: "Notes") -> list[str]:
        from fastgrid.nurikabe.text import lines_of

        return lines_of(self, rows, marks, painted, notes)

    def _key(self) -> Hashable:
        return self._numbers

    def _clue_fields(self) -> dict[str, Any]:
        return {"clues": self.clues.tolist()}


def check_size(width: int, height: int) -> None:
    """Raise an InputError unless a board can have this size."""
    if width < 1 or height < 1:
        raise InputError("a Nurikabe needs at least one row and one column")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise InputError(
            f"the board is {short(width)}x{short(height)}, past the Nurikabe limit of {MAX_SIDE} a side"
        )


def _as_numbers(clues: Any) -> NDArray[np.int32]:
    if isinstance(clues, np.ndarray) and clues.ndim == 2:
        check_size(clues.shape[1], clues.shape[0])
        if clues.dtype.kind in "iu" and clues.min() >= ANY_SIZE and clues.max() <= MAX_NUMBER:
            return clues.astype(np.int32)
        clues = clues.tolist()
    if not isinstance(clues, (list, tuple)):
        raise InputError(f"clues must be a list of rows of numbers, not {short(clues)}")
    for number, row in enumerate(clues, 1):
        if not (isinstance(row, (list, tuple)) or (isinstance(row, np.ndarray) and row.ndim == 1)):
            raise InputError(f"row {number} of clues must be a list of numbers, not {short(row)}")
        if len(row) != len(clues[0]):
            raise InputError(f"row {number} of clues has {len(row)} cells, but row 1 has {len(clues[0])}")
    check_size(len(clues[0]) if clues else 0, len(clues))
    for number, row in enumerate(clues, 1):
        if set(map(type, row)) != {int} or min(row) < ANY_SIZE or max(row) > MAX_NUMBER:
            _check_row(row, number)
    return np.array(clues, np.int32)


def _check_row(row: Any, number: int) -> None:
    for column, clue in enumerate(row, 1):
        where = f"row {number}, column {column} of clues holds {short(clue)}"
        whole = isinstance(clue, Integral) or (isinstance(clue, float) and clue.is_integer())
        if isinstance(clue, bool) or not whole or clue < ANY_SIZE:
            raise InputError(f"{where}; a cell is an island's size, 0 for no number or -1 for '?'")
        if clue > MAX_NUMBER:
            raise InputError(f"{where}, past the limit of {MAX_NUMBER:,}")
