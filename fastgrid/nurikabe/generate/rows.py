"""What the generators of both styles share: their options, and puzzles held as rows of bytes."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Block, Layout, Packed
from fastgrid.core.errors import ImpossibleError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette
from fastgrid.nurikabe.check.answers import judge_block
from fastgrid.nurikabe.generate.uniqueness import LAND_BYTE
from fastgrid.nurikabe.kind import KIND
from fastgrid.nurikabe.model import Nurikabe, check_size
from fastgrid.nurikabe.solve.solver import solve_block


class ByteRows:
    """A packed puzzle has a byte a cell: 0 for sea, a number as itself, and LAND_BYTE for other land."""

    kind = "nurikabe"
    palette: Palette | None = None

    def __init__(self, width: int, height: int, options: dict[str, Any]) -> None:
        self.width, self.height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
        check_size(self.width, self.height)
        self.options = KIND.checked(options)
        self.options.pop("style", None)  # the version tells it
        mean, largest = self.options.get("mean_island", 1), self.options.get("max_island", inf)
        if round(16 * mean) > 16 * largest:
            raise ImpossibleError(f"islands of at most {largest} cannot have a mean of {mean:g}")
        cells = self.width * self.height
        if cells == 1:
            raise ImpossibleError("a 1x1 Nurikabe is all land or all sea")
        if "symmetric" in self.options and max(self.width, self.height) == 2:
            raise ImpossibleError(f"no {width}x{height} Nurikabe has symmetric numbers")
        self.most_puzzles: float = 3**cells if cells < 30 else inf  # a cell is sea, land or a number

    def puzzle(self, row: Packed, meta: dict[str, Any]) -> Nurikabe:
        return Nurikabe(self._numbers(row[None])[0], solution=self.solutions(row[None])[0], meta=meta)

    def solutions(self, rows: Packed) -> Grid:
        sea: NDArray[np.bool_] = rows == 0
        return sea.view(np.int8).reshape(len(rows), self.height, self.width)

    def clue_fields(self, rows: Packed, solutions: Grid) -> list[tuple[str, Layout, NDArray[Any]]]:
        return [("clues", "numbers", self._numbers(rows))]

    def solve_quickly(self, rows: Packed, limit: int | None) -> Block:
        return solve_block(self._numbers(rows).ravel(), self._shapes(rows), np.full(rows.size, -1, np.int8))

    def judge(self, rows: Packed, answers: Grid) -> NDArray[np.bool_]:
        return judge_block(self._numbers(rows).ravel(), self._shapes(rows), answers)

    def _shapes(self, rows: Packed) -> NDArray[np.int64]:
        return np.full((len(rows), 2), (self.height, self.width), np.int64)

    def _numbers(self, rows: Packed) -> NDArray[np.int32]:
        numbers = np.where(rows == LAND_BYTE, 0, rows).astype(np.int32, order="C")
        return numbers.reshape(len(rows), self.height, self.width)
