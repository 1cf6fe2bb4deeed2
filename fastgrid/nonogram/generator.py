"""The options of the nonogram generator, and its packed puzzles."""

from math import comb, inf
from numbers import Real
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Block, Layout, Packed
from fastgrid.core.errors import ImpossibleError, InputError
from fastgrid.core.grids import Grid
from fastgrid.core.watch import Watch
from fastgrid.nonogram.model import Nonogram, check_size

STYLES = ("noise", "blobs")

_ATTEMPTS = 400
_MOST_SLICED_NODES = 2 * 64**3  # past it, visiting only the lines that changed beats SIMD
_LONGEST_SLICED_SIDE = 128


class NonogramGenerator:
    """A packed puzzle is its solution, a bit a cell."""

    kind = "nonogram"
    version = "nonogram/1"

    def __init__(
        self, width: int, height: int, *, density: float | None = None, style: str = "noise", **others: Any
    ) -> None:
        check_size(width, height)
        if others:
            raise InputError(
                f"nonograms have no option {next(iter(others))!r}; they take density, style and difficulty"
            )
        if not isinstance(style, str) or style not in STYLES:
            raise InputError(f"the style must be noise or blobs, not {short(style)}")
        self.width, self.height = int(width), int(height)
        self.options: dict[str, Any] = {} if style == "noise" else {"style": style}
        cells, sides = self.width * self.height, self.width + self.height
        if cells == 1:
            raise ImpossibleError("a 1x1 nonogram is all blank or all filled")
        ink = cells // 2
        if density is not None:
            if isinstance(density, bool) or not isinstance(density, Real) or not 0 <= density <= 1:
                raise InputError(f"the density must be a number between 0 and 1, not {short(density)}")
            self.options["density"] = float(density)
            ink = round(float(density) * cells)
            if not 0 < ink < cells:
                colour = "filled" if ink else "blank"
                raise ImpossibleError(f"at density {density}, a {width}x{height} nonogram is all {colour}")
        blur = 0 if style == "noise" else 1 << max(sides // 14, 1).bit_length()
        self._recipe = self.height, self.width, ink, density is not None, min(blur, 64), _ATTEMPTS
        pictures = 2 ** min(cells, 64) - 2 if density is None else comb(cells, ink) if cells < 5000 else inf
        self.most_puzzles: float = pictures
        nodes = cells * sides
        self._sliced = nodes <= _MOST_SLICED_NODES and max(width, height) <= _LONGEST_SLICED_SIDE
        self.chunk = min(max(400_000_000 // nodes, 4096), 65536) if self._sliced else 1 + 20_000_000 // nodes

    def candidates(self, seed: int, start: int, count: int, watch: Watch) -> tuple[Packed, NDArray[np.bool_]]:
        cells = self.width * self.height
        pictures, made = np.zeros((count, -(-cells // 64)), np.uint64), np.zeros(count, np.bool_)
        maker = watch.load(f"fastgrid.nonogram.generate_{'sliced' if self._sliced else 'single'}")
        if count:
            maker.candidates(self._recipe, seed, start, pictures, made, watch)
        return pictures.view(np.uint8), made

    def puzzle(self, row: Packed, meta: dict[str, Any]) -> Nonogram:
        return Nonogram.from_grid(self.solutions(row[None])[0], meta=meta)

    def solutions(self, rows: Packed) -> Grid:
        cells = np.unpackbits(rows, axis=1, count=self.width * self.height, bitorder="little")
        return cells.view(np.int8).reshape(len(rows), self.height, self.width)

    def clue_fields(self, rows: Packed, solutions: Grid) -> list[tuple[str, Layout, NDArray[Any]]]:
        return [("rows", "row runs", solutions), ("columns", "column runs", solutions)]

    def solve_quickly(self, rows: Packed) -> Block:
        from fastgrid.nonogram.quick_kernels import solve_pictures

        return solve_pictures(self.solutions(rows))
