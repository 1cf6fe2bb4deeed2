"""The nonogram itself."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, chain, groupby, pairwise
from reprlib import repr as short
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Lines
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import Grid, as_grid, is_text
from fastgrid.core.palette import (
    MAX_COLOURS,
    Palette,
    as_json,
    as_palette,
    chars_of,
    usual_palette,
)
from fastgrid.core.puzzle import MAX_RUN as MAX_RUN
from fastgrid.core.puzzle import Layout, Puzzle
from fastgrid.core.stored import stored
from fastgrid.nonogram._packing import pack_fields, pack_plain, unpack_field

if TYPE_CHECKING:
    from fastgrid.core.drawing.scene import Scene
    from fastgrid.core.drawing.terminal import Notes

MAX_SIDE = 1024

GAP_BIT, COLOUR_SHIFT = 20, 21
"""A packed colour run has its length, then whether a gap must follow it, then its colour less one."""

Clue = tuple[Any, ...]
"""The length of each run or, in a colour puzzle, its length and colour."""

_ALL_CHARS = chars_of(usual_palette(MAX_COLOURS))


@stored
class Nonogram(Puzzle):
    """A nonogram: for each row and column, the lengths of its runs of filled cells.

    An empty line's clue is `[]` or `[0]`. In a colour puzzle a run is a pair: its length, and its
    colour's place in the `palette`. A bare length is then of colour 1.
    """

    # `_packed` is what compiled code reads: the height, the width, then for each row and column
    # and once more for the end, the index of its first run in this same array; then the runs.
    # It is int32. A colour puzzle's is int64, and has the number of colours before the runs.
    # `_from_picture` says that `from_grid` made it: such clues are sure to fit the stored solution.
    __slots__ = ("_from_picture", "_packed")

    kind = "nonogram"
    _CLUES: ClassVar[dict[str, Layout]] = {"rows": "row runs", "columns": "column runs"}
    _MAX_SIDE, _HAS_COLOUR = MAX_SIDE, True

    def __init__(
        self,
        rows: Iterable[Iterable[Any]],
        columns: Iterable[Iterable[Any]],
        *,
        palette: Any = None,
        givens: Any = None,
        solution: Any = None,
        state: Any = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        across, down = _as_lines(rows, "row"), _as_lines(columns, "column")
        shape, clues = (len(across), len(down)), across + down
        colours = None if palette is None else as_palette(palette)
        if colours or (packed := pack_plain(clues, shape[0], MAX_RUN)) is None:
            clues, colours = _as_runs(clues, shape[0], colours)
            head = [len(colours) - 1] if colours else []
            starts = accumulate(map(len, clues), initial=len(clues) + 3 + len(head))
            numbers = [*shape, *starts, *head, *chain.from_iterable(clues)]
            packed = np.array(numbers, np.int64 if colours else np.int32).tobytes()
        super().__init__(shape, givens, solution, state, meta, colours)
        self._from_picture = False
        self._packed: NDArray[Any] = np.frombuffer(packed, np.int64 if colours else np.int32)

    @classmethod
    def from_grid(cls, grid: Any, *, palette: Any = None, meta: Mapping[str, Any] | None = None) -> Self:
        """Return the puzzle whose clues are those of a picture, which becomes its stored solution.

        It is in colour if it has a palette, or an array has cells of 2 and up.
        """
        colours = None if palette is None else as_palette(palette)
        chars = chars_of(colours) if colours or is_text(grid) else _ALL_CHARS
        picture = as_grid(grid, "the picture", None, chars)
        check_size(picture.shape[1], picture.shape[0])
        if picture.min() < 0:
            raise InputError("the picture has undecided cells")
        if colours is None and picture.max() > 1:
            colours = usual_palette(int(picture.max()))
        return cls._generated(picture, picture, colours, meta)

    @staticmethod
    def _pack_clues(
        fields: dict[str, Lines], shapes: NDArray[np.int64], palette: Palette | None
    ) -> NDArray[Any]:
        return pack_fields(fields["rows"], fields["columns"], shapes, len(palette) - 1 if palette else 0)

    @staticmethod
    def _unpack_clues(packed: NDArray[Any], shapes: NDArray[np.int64]) -> dict[str, Lines]:
        return {
            key: Lines(*unpack_field(packed, shapes, side)) for side, key in enumerate(("rows", "columns"))
        }

    @staticmethod
    def _unpack(rows: NDArray[np.uint8], shape: tuple[int, int], in_colour: bool) -> tuple[Grid, Grid]:
        """A row is the picture: a bit a cell or, in colour, a byte."""
        area = shape[0] * shape[1]
        cells = rows[:, :area].copy() if in_colour else np.unpackbits(rows, 1, area, "little")
        pictures = cells.view(np.int8).reshape(len(rows), *shape)
        return pictures, pictures

    @classmethod
    def _generated(cls, grid: Grid, solution: Grid, palette: Any, meta: Mapping[str, Any] | None) -> Self:
        from fastgrid.nonogram.picture_kernels import clues_of_picture  # it imports this module

        puzzle = cls.__new__(cls)
        Puzzle.__init__(puzzle, grid.shape, None, None, None, meta, palette)
        cells = np.frombuffer(grid.tobytes(), np.int8)
        puzzle._solution, puzzle._from_picture = cells.reshape(grid.shape), True
        puzzle._packed = clues_of_picture(cells, grid.shape, palette and len(palette) - 1)
        return puzzle

    @property
    def rows(self) -> tuple[Clue, ...]:
        return tuple(map(tuple, self._clues()[: self.height]))

    @property
    def columns(self) -> tuple[Clue, ...]:
        return tuple(map(tuple, self._clues()[self.height :]))

    def _clues(self) -> list[list[Any]]:
        packed = self._packed.tolist()
        clues = [packed[start:end] for start, end in pairwise(packed[2 : self.height + self.width + 3])]
        if self._palette is None:
            return clues
        return [[(run % (1 << GAP_BIT), (run >> COLOUR_SHIFT) + 1) for run in clue] for clue in clues]

    def _clues_of(self, picture: Grid) -> list[list[Any]]:
        """The clues that a picture makes, as `_clues` gives them."""
        runs: Any = runs_of if self._palette is None else colour_runs_of
        return [*runs(picture), *runs(picture.T)]

    def _scene(self, cells: Grid, digit: float, bare: bool) -> "Scene":
        from fastgrid.nonogram.shapes import scene_of

        return scene_of(self, cells, digit, bare)

    def _text(self, rows: list[list[int]], marks: str, painted: bool, notes: "Notes") -> list[str]:
        from fastgrid.nonogram.text import lines_of

        return lines_of(self, rows, marks, painted, notes)

    def _key(self) -> Hashable:
        packed = self._packed if self._palette is None else np.delete(self._packed, sum(self._shape) + 3)
        return packed.tobytes()

    def _clue_fields(self) -> dict[str, Any]:
        clues = self._clues()
        if self._palette is None:
            return {"rows": clues[: self.height], "columns": clues[self.height :]}
        clues = [[list(run) for run in clue] for clue in clues]
        return {
            "palette": as_json(self._palette),
            "rows": clues[: self.height],
            "columns": clues[self.height :],
        }


def check_size(width: object, height: object) -> None:
    whole_number(width, "the width", 1, MAX_SIDE)
    whole_number(height, "the height", 1, MAX_SIDE)


def runs_of(picture: Grid) -> list[list[int]]:
    """Return the clue of each row of a picture."""
    cells, width = picture.tobytes(), picture.shape[1]
    lines = (cells[at : at + width] for at in range(0, len(cells), width))
    return [[len(run) for run in line.split(b"\0") if run] for line in lines]


def colour_runs_of(picture: Grid) -> list[list[tuple[int, int]]]:
    """As `runs_of`, with the colour of each run."""
    return [[(len(list(run)), colour) for colour, run in groupby(row) if colour] for row in picture.tolist()]


def as_pairs(clue: list[Any]) -> list[tuple[int, int]]:
    """Return the length and colour of each run of a valid clue."""
    return clue if clue and type(clue[0]) is tuple else [(length, 1) for length in clue]


def as_clue(value: Any, name: str) -> list[int]:
    """Return a validated clue, where `name` is what an error calls it."""
    clue = value if type(value) is list else _as_list(value, f"{name} must be a list of numbers")
    for run in clue:
        if type(run) is not int or not 0 < run <= MAX_RUN:
            break
    else:
        return clue
    clue = [whole_number(_without_point(run), f"a number in {name}", 0, MAX_RUN) for run in clue]
    if 0 in clue and len(clue) > 1:
        raise InputError(f"{name} has a 0 beside other numbers; 0 stands alone, for an empty line")
    return [run for run in clue if run]


def _without_point(number: Any) -> Any:
    """Programs that have only floats write 3.0 for 3."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _as_lines(value: Any, line: str) -> list[list[Any]]:
    clues = value if type(value) is list else _as_list(value, f"{line}s must be a list of clues")
    if not clues:
        raise InputError(f"a nonogram needs at least one {line}")
    if len(clues) > MAX_SIDE:
        raise InputError(f"{len(clues):,} {line}s are past the limit of {MAX_SIDE:,}")
    if set(map(type, clues)) == {list}:
        return clues
    return [
        _as_list(clue, f"the clue of {line} {number} must be a list of numbers")
        for number, clue in enumerate(clues, 1)
    ]


def _as_runs(
    clues: list[list[Any]], height: int, palette: Palette | None
) -> tuple[list[list[int]], Palette | None]:
    """Validate and pack each clue. Runs that are pairs bring a palette, if there is none."""
    names = (f"the clue of {line_name(height, line)}" for line in range(len(clues)))
    if palette is None and not any(_is_pair(run) for clue in clues for run in clue):
        return list(map(as_clue, clues, names)), None
    most = MAX_COLOURS if palette is None else len(palette) - 1
    packed = [_as_colour_clue(clue, name, most) for clue, name in zip(clues, names, strict=True)]
    used = 1 + (max(chain.from_iterable(packed), default=0) >> COLOUR_SHIFT)
    return packed, palette or usual_palette(used)


def _is_pair(run: Any) -> bool:
    return isinstance(run, (list, tuple)) or (isinstance(run, np.ndarray) and run.ndim == 1)


def _as_colour_clue(clue: list[Any], name: str, most: int) -> list[int]:
    pairs = [run if _is_pair(run) else (run, 1) for run in clue]
    for pair in pairs:
        if len(pair) != 2:
            raise InputError(f"a run in {name} must be a length and a colour, not {short(pair)}")
    lengths = as_clue([length for length, _ in pairs], name)
    colours = [colour for _, colour in pairs[: len(lengths)]]
    if not all(type(colour) is int and 0 < colour <= most for colour in colours):
        colours = [whole_number(_without_point(colour), f"a colour in {name}", 1) for colour in colours]
        if max(colours) > most:
            raise InputError(f"{name} has colour {short(max(colours))}, but the colours are 1 to {most}")
    # The last run's gap is a virtual cell past the line's end.
    return [
        length | (colour == following) << GAP_BIT | (colour - 1) << COLOUR_SHIFT
        for length, colour, following in zip(lengths, colours, colours[1:] + colours[-1:], strict=True)
    ]


def _as_list(value: Any, demand: str) -> list[Any]:
    if not isinstance(value, (str, bytes, Mapping, set, frozenset)):
        try:
            return list(value)
        except TypeError:
            pass
    raise InputError(f"{demand}, not {short(value)}")


def line_name(height: int, line: int) -> str:
    """Name a line for people. Lines are numbered from 0, rows first."""
    return f"row {line + 1}" if line < height else f"column {line - height + 1}"
