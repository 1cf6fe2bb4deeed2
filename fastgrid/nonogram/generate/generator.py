"""The nonogram generator, and its packed puzzles."""

from abc import ABC, abstractmethod
from math import comb, inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.grids import Grid
from fastgrid.core.palette import usual_palette
from fastgrid.nonogram.generate import single_kernels, sliced_kernels
from fastgrid.nonogram.kind import KIND
from fastgrid.nonogram.model import Nonogram, check_size

_ATTEMPTS = 400
_FILLED_IN_COLOUR = 65  # percent; line logic seldom finishes colour noise that is any sparser
_MOST_SLICED_NODES = 2 * 64**3  # past it, visiting only the lines that changed beats SIMD
_LONGEST_SLICED_SIDE = 128


class FromSolutions(ABC):
    """What follows for any generator of nonograms, once it can unpack its solutions."""

    options: dict[str, Any]

    @abstractmethod
    def solutions(self, rows: Packed) -> Grid: ...


class NonogramGenerator(FromSolutions):
    """A packed puzzle is its solution: a bit a cell or, in colour, a byte."""

    kind = "nonogram"
    version = "nonogram/1"

    def __init__(self, width: int, height: int, **options: Any) -> None:
        check_size(width, height)
        self.width, self.height = int(width), int(height)
        self.options = KIND.checked(options)
        density, style = self.options.get("density"), self.options.get("style", "noise")
        cells, sides = self.width * self.height, self.width + self.height
        if cells == 1:
            raise ImpossibleError("a 1x1 nonogram is all blank or all filled")
        colours = self.options.get("colours", 1)
        self.palette = usual_palette(colours) if colours > 1 else None
        filled = (
            cells // 2 if colours == 1 or style == "blobs" else max(cells * _FILLED_IN_COLOUR // 100, colours)
        )
        if density is not None:
            filled = round(density * cells)
            if not 0 < filled < cells:
                state = "filled" if filled else "blank"
                raise ImpossibleError(f"at density {density}, a {width}x{height} nonogram is all {state}")
        if (room := cells - 1 if density is None else filled) < colours:
            raise ImpossibleError(f"{colours} colours do not fit on the {room} cells that can be filled")
        blur = 0 if style == "noise" else 1 << max(sides // 14, 1).bit_length()
        self._recipe = self.height, self.width, filled, density is not None, min(blur, 64), _ATTEMPTS, colours
        self.most_puzzles: float = (colours + 1) ** min(cells, 64) - 2
        if density is not None:
            self.most_puzzles = comb(cells, filled) * colours**filled if cells < 5000 else inf
        nodes = cells * sides
        self._sliced = (
            colours == 1 and nodes <= _MOST_SLICED_NODES and max(width, height) <= _LONGEST_SLICED_SIDE
        )
        self.chunk = min(max(400_000_000 // nodes, 4096), 65536) if self._sliced else 1 + 20_000_000 // nodes

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        pictures, made = self.blank_rows(count), np.zeros(count, np.bool_)
        kernels = sliced_kernels if self._sliced else single_kernels
        kernels.candidates(self._recipe, seed, start, pictures, made, deadline)
        return pictures.view(np.uint8), made

    def blank_rows(self, count: int) -> NDArray[np.uint64]:
        return np.zeros((count, -(-self.width * self.height // (8 if self.palette else 64))), np.uint64)

    def puzzle(self, row: Packed, meta: dict[str, Any]) -> Nonogram:
        return Nonogram.from_grid(self.solutions(row[None])[0], palette=self.palette, meta=meta)

    def solutions(self, rows: Packed) -> Grid:
        area = self.width * self.height
        cells = rows[:, :area].copy() if self.palette else np.unpackbits(rows, 1, area, "little")
        return cells.view(np.int8).reshape(len(rows), self.height, self.width)
