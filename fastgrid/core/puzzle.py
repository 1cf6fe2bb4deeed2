"""What every puzzle has: a size, givens and metadata."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from copy import deepcopy
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Lines
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, as_grid, to_strings
from fastgrid.core.palette import Palette, chars_of

if TYPE_CHECKING:
    from fastgrid.core.drawing.scene import Scene
    from fastgrid.core.drawing.terminal import Notes

MAX_RUN = 1_000_000
"""The longest run that a clue may have."""

GRID_KEYS = ("givens", "solution", "state")

COLOUR_VERSION = 2
"""The latest version of a record. Only colour needs it: other records are version 1, with no such key."""

Layout = Literal["row runs", "column runs", "numbers"]
"""What a clue field lists: the runs of each row, the runs of each column, or each row's numbers."""


class Puzzle(ABC):
    """An immutable puzzle. Equality and hashing look at clues and givens, not at metadata."""

    __slots__ = ("_chars", "_givens", "_meta", "_palette", "_shape", "_solution", "_state")

    kind: ClassVar[str]
    _CLUES: ClassVar[dict[str, Layout]]
    """The record's keys for the clues, which also name their properties and constructor arguments."""
    _MAX_SIDE: ClassVar[int]
    _HAS_COLOUR: ClassVar[bool] = False
    """Whether the constructor takes a palette."""

    def __init__(
        self,
        shape: tuple[int, int],
        givens: Any,
        solution: Any,
        state: Any,
        meta: Mapping[str, Any] | None,
        palette: Palette | None = None,
    ) -> None:
        self._shape, self._palette = shape, palette
        self._chars = chars_of(palette)
        self._givens = self._frozen(givens, "givens")
        if self._givens is not None and (self._givens < 0).all():
            self._givens = None
        self._solution = self._frozen(solution, "solution")
        self._state = self._frozen(state, "state")
        if meta is not None and not isinstance(meta, (dict, Mapping)):
            raise InputError(f"meta must be a mapping, not {type(meta).__name__}")
        self._meta = dict(meta or {})

    @abstractmethod
    def _key(self) -> Hashable:
        """The clues, in a form that is quick to compare and hash."""

    @abstractmethod
    def _clue_fields(self) -> dict[str, Any]:
        """The clues as plain lists, under the keys of `_CLUES`, after any palette."""

    @staticmethod
    @abstractmethod
    def _pack_clues(
        fields: dict[str, Lines], shapes: NDArray[np.int64], palette: Palette | None
    ) -> NDArray[Any]:
        """Return many puzzles' valid clue fields as the engine takes them, end to end."""

    @staticmethod
    @abstractmethod
    def _unpack_clues(packed: NDArray[Any], shapes: NDArray[np.int64]) -> dict[str, Lines]:
        """The reverse of `_pack_clues`."""

    @staticmethod
    @abstractmethod
    def _unpack(
        rows: NDArray[np.uint8], shape: tuple[int, int], in_colour: bool
    ) -> tuple[NDArray[Any], Grid]:
        """Return two stacks of grids for a generator's rows: those that give the clues, and the solutions.

        Pickles hold such rows, so their layout cannot change.
        """

    @classmethod
    @abstractmethod
    def _generated(cls, grid: NDArray[Any], solution: Grid, palette: Any, meta: dict[str, Any]) -> Self:
        """Return the puzzle of one grid from each of those stacks."""

    @abstractmethod
    def _scene(self, cells: Grid, digit: float, bare: bool) -> "Scene":
        """The puzzle as shapes. `core.drawing.scene.scene_of` describes the arguments."""

    @abstractmethod
    def _text(self, rows: list[list[int]], marks: str, painted: bool, notes: "Notes") -> list[str]:
        """The puzzle as lines for a terminal. `render.text.draw` describes the arguments."""

    @property
    def width(self) -> int:
        return self._shape[1]

    @property
    def height(self) -> int:
        return self._shape[0]

    @property
    def palette(self) -> Palette | None:
        """A colour nonogram's background and colours; otherwise None."""
        return self._palette

    @property
    def givens(self) -> Grid | None:
        """Cells fixed in advance. They bind the solver."""
        return self._givens

    @property
    def solution(self) -> Grid | None:
        """The stored answer, which the solver never looks at."""
        return self._solution

    @property
    def state(self) -> Grid | None:
        """A player's position, which may be wrong."""
        return self._state

    @property
    def meta(self) -> Mapping[str, Any]:
        """Every other key of the puzzle's record, such as `id`, `title`, `author` and `seed`."""
        return MappingProxyType(self._meta)

    @property
    def id(self) -> Any:
        return self._meta.get("id")

    @property
    def title(self) -> Any:
        return self._meta.get("title")

    @property
    def author(self) -> Any:
        return self._meta.get("author")

    def as_record(self) -> dict[str, Any]:
        """Return the puzzle as plain JSON values: what a line of JSON Lines holds."""
        return self._record() | deepcopy(self._record_meta())

    def _record(self) -> dict[str, Any]:
        """As `as_record`, but it shares the metadata's own lists and dicts."""
        record: dict[str, Any] = {"kind": self.kind}
        if self._palette is not None:
            record["version"] = COLOUR_VERSION
        if "id" in self._meta:
            record["id"] = self.id
        record |= {"width": self.width, "height": self.height, **self._clue_fields()}
        record |= {key: self._strings(grid) for key in GRID_KEYS if (grid := getattr(self, key)) is not None}
        return record | self._record_meta()

    def _record_meta(self) -> dict[str, Any]:
        """The metadata, less any key that the record needs for the puzzle itself."""
        own = {
            "kind",
            "width",
            "height",
            *self._CLUES,
            *GRID_KEYS,
            *("version", "palette") * bool(self._palette),
        }
        return {key: value for key, value in self._meta.items() if key not in own}

    def _grid(self, value: Any, name: str) -> Grid:
        """Return `value` as a new grid of this puzzle's size and colours."""
        return as_grid(value, name, self._shape, self._chars)

    def _strings(self, grid: Grid) -> list[str]:
        return to_strings(grid, self._chars)

    def _frozen(self, value: Any, name: str) -> Grid | None:
        if value is None:
            return None
        # An array over bytes cannot be made writable again.
        return np.frombuffer(self._grid(value, name).tobytes(), np.int8).reshape(self._shape)

    def _arguments(self) -> dict[str, Any]:
        grids = {"givens": self._givens, "solution": self._solution, "state": self._state}
        return {**self._clue_fields(), **grids, "meta": self._meta}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._arguments(), **changes})

    def _with_givens(self, givens: Grid) -> Self:
        """As `_replace`, but quick: the clues are not validated again."""
        other = object.__new__(type(self))
        for slot in (slot for cls in type(self).__mro__ for slot in getattr(cls, "__slots__", ())):
            setattr(other, slot, getattr(self, slot))
        other._givens = self._frozen(givens, "givens")
        return other

    def _identity(self) -> Hashable:
        return self.kind, self._shape, self._key(), None if self._givens is None else self._givens.tobytes()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        name = "" if self.id is None else f" {self.id!r}"
        return f"<{type(self).__name__}{name} {self.width}x{self.height}>"

    def _repr_svg_(self) -> str | None:
        """The drawing that a notebook shows."""
        from fastgrid.core.drawing.notebook import puzzle_svg

        return puzzle_svg(self)
