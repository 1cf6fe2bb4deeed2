"""Many puzzles in columns. Readers and generators make this container, and engines and writers take it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Coded, Column, Grids, Lines, offsets
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named, puzzle_class
from fastgrid.core.palette import Palette, chars_of
from fastgrid.core.puzzle import GRID_KEYS, Puzzle

Collection = Iterable[Puzzle | Mapping[str, Any]] | Mapping[str, Any] | NDArray[Any]
"""What the batch calls take: puzzles or records, a dict of columns, or a stack of pictures."""


class Puzzles:
    """One or more puzzles of one kind and palette, of any sizes, with no Python object for each."""

    source = ""
    """The file that they were read from, if any."""
    line_numbers: NDArray[np.int64] | None = None
    objects: Sequence[Puzzle] | None = None
    """The puzzles that it was made from, if any."""
    pictures: Grid | None = None
    """The stack of pictures whose runs are its clues, if there is one."""

    def __init__(
        self,
        kind: str,
        palette: Palette | None,
        shapes: NDArray[np.int64],
        clues: dict[str, Lines] | Callable[[], dict[str, Lines]] | NDArray[Any],
        grids: dict[str, Grids],
        meta: dict[str, Column],
    ) -> None:
        """`shapes` has each (height, width). `clues` is as from `packed` or `fields`, or makes the latter."""
        self.kind, self.palette, self.shapes, self.grids, self.meta = kind, palette, shapes, grids, meta
        self.layouts, self._clues = puzzle_class(kind)._CLUES, clues
        self.chars = chars_of(palette)
        self._offsets: dict[str, NDArray[np.int64]] = {}

    def __len__(self) -> int:
        return len(self.shapes)

    def parsed(self) -> list["Puzzles"]:
        """The driver asks this of whatever it is given."""
        return [self]

    @property
    def areas(self) -> NDArray[np.int64]:
        return self.shapes[:, 0] * self.shapes[:, 1]

    def chars_at(self, at: int) -> str:
        return self.chars if self.objects is None else self.objects[at]._chars

    def fits(self, grids: Any) -> bool:
        """Whether it is one array of numbers, with grids of every puzzle's size, and one palette holds."""
        numeric = isinstance(grids, np.ndarray) and grids.dtype.kind in "biuf" and grids.ndim == 3
        return bool(
            numeric and not (self.palette and self.objects) and (self.shapes == grids.shape[1:]).all()
        )

    def any_cell(self, flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Given a flag for each cell of each puzzle, return which puzzles have one that is set."""
        return np.logical_or.reduceat(flags, offsets(self.areas)[:-1])

    def fields(self) -> dict[str, Lines]:
        """Return the clues under their records' keys."""
        if callable(self._clues):
            self._clues = self._clues()
        if isinstance(self._clues, dict):
            return self._clues
        return puzzle_class(self.kind)._unpack_clues(self._clues, self.shapes)

    def packed(self) -> NDArray[Any]:
        """Return the clues end to end, as the kind's engine takes them."""
        if isinstance(self._clues, np.ndarray):
            return self._clues
        return puzzle_class(self.kind)._pack_clues(self.fields(), self.shapes, self.palette)

    def sizes(self, key: str) -> NDArray[np.int64]:
        """Return each puzzle's share of a column: the lines of a clue field, or the cells of a grid."""
        if key in self.layouts:
            return self.shapes[:, int(self.layouts[key] == "column runs")]
        return self.areas * self.grids[key].present

    def offsets(self, key: str) -> NDArray[np.int64]:
        """Return where each puzzle's share starts, and then where the last ends."""
        if key not in self._offsets:
            self._offsets[key] = offsets(self.sizes(key))
        return self._offsets[key]

    def cells(self, key: str) -> Grid | None:
        """Return every puzzle's grid of one sort, end to end, all -1 where it has none; or None."""
        if key not in self.grids:
            return None
        present, cells = self.grids[key]
        if present.all():
            return cells
        every = np.full(self.areas.sum(), -1, np.int8)
        every[np.repeat(present, self.areas)] = cells
        return every

    def cut(self, first: int, end: int) -> "Puzzles":
        """Return the columns of some consecutive puzzles."""
        fields = {key: lines.cut(*self.offsets(key)[[first, end]]) for key, lines in self.fields().items()}
        grids = {
            key: Grids(present[first:end], cells[slice(*self.offsets(key)[[first, end]])])
            for key, (present, cells) in self.grids.items()
        }
        meta = {key: column.cut(first, end) for key, column in self.meta.items()}
        return Puzzles(self.kind, self.palette, self.shapes[first:end], fields, grids, meta)

    def __getitem__(self, at: int) -> Puzzle:
        if self.objects is not None:
            return self.objects[at]
        arguments: dict[str, Any] = {"palette": self.palette} if self.palette else {}
        for key, lines in self.fields().items():
            arguments[key] = lines.cut(*self.offsets(key)[at : at + 2]).tolist()
        for key, (present, cells) in self.grids.items():
            if present[at]:
                arguments[key] = cells[slice(*self.offsets(key)[at : at + 2])].reshape(self.shapes[at])
        own = {key: column.cut(at, at + 1).coded() for key, column in self.meta.items()}
        meta = {key: values[codes[0]] for key, (values, codes) in own.items() if codes[0] >= 0}
        cls: Any = puzzle_class(self.kind)
        puzzle: Puzzle = cls(**arguments, meta=meta)
        return puzzle


def grouped(
    blocks: Iterable[Puzzles], size: int, weigh: Callable[[Puzzles], NDArray[np.int64]]
) -> Iterator[Iterator[Puzzles]]:
    """Cut blocks into groups. Each ends with the puzzle that brings its weight up to `size`."""

    def numbered() -> Iterator[tuple[int, Puzzles]]:
        number = held = 0
        for block in blocks:
            before, first = offsets(weigh(block)), 0
            while first < len(block):
                end = min(int(before.searchsorted(before[first] + size - held)), len(block))
                yield number, block if end - first == len(block) else block.cut(first, end)
                held, first = held + before[end] - before[first], end
                if held >= size:
                    number, held = number + 1, 0

    return ((block for _, block in group) for _, group in groupby(numbered(), lambda pair: pair[0]))


def columns_of(objects: Sequence[Puzzle], whole: bool) -> Puzzles:
    """Gather puzzles of one kind. Unless it is `whole`, the container has only what an engine needs.

    Their palettes may then differ, so long as all have one or none has.
    """
    first, count = objects[0], len(objects)
    sides = chain.from_iterable([puzzle._shape for puzzle in objects])
    shapes = np.fromiter(sides, np.int64, 2 * count).reshape(count, 2)
    grids, values = {}, dict[str, list[Any]]()
    for key in GRID_KEYS if whole else ["givens"]:
        each = list(map(attrgetter(f"_{key}"), objects))
        if found := [grid for grid in each if grid is not None]:
            grids[key] = Grids(
                np.array([grid is not None for grid in each]), np.concatenate(found, axis=None)
            )
    codes: dict[str, NDArray[np.int64]] = {}
    for at, puzzle in enumerate(objects if whole else ()):
        for key, value in puzzle._record_meta().items():
            if key not in values:
                values[key], codes[key] = [], np.full(count, -1)
            codes[key][at] = len(values[key])
            values[key].append(value)
    meta: dict[str, Column] = {key: Coded(values[key], codes[key]) for key in values}
    puzzles = Puzzles(first.kind, first.palette, shapes, engine_named(first.kind).pack(objects), grids, meta)
    puzzles.objects = objects
    return puzzles
