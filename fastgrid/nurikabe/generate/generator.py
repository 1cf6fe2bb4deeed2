"""The options of the Nurikabe generator, and its packed puzzles."""

from math import inf
from numbers import Real
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Layout, Packed
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette
from fastgrid.nurikabe.check.answers import judge_block
from fastgrid.nurikabe.generate.uniqueness import LAND_BYTE, UniquenessSearch
from fastgrid.nurikabe.model import Nurikabe, check_size
from fastgrid.nurikabe.solve.solver import solve_block

MAX_MEAN = 7
_USUAL_MEAN = 58  # in sixteenths of a cell, like every mean here


class NurikabeGenerator:
    """A packed puzzle has a byte a cell: 0 for sea, a number as itself, and LAND_BYTE for other land."""

    kind = "nurikabe"
    version = "nurikabe/1"
    palette: Palette | None = None

    def __init__(
        self,
        width: int,
        height: int,
        *,
        mean_island: float | None = None,
        max_island: int | None = None,
        symmetric: bool = False,
        **others: Any,
    ) -> None:
        self.width, self.height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
        check_size(self.width, self.height)
        if others:
            known = "mean_island, max_island, symmetric and difficulty"
            raise InputError(f"Nurikabe has no option {next(iter(others))!r}; it takes {known}")
        if not isinstance(symmetric, (bool, np.bool_)):
            raise InputError(f"symmetric must be true or false, not {short(symmetric)}")
        self.options: dict[str, Any] = {}
        mean = _USUAL_MEAN
        if mean_island is not None:
            if isinstance(mean_island, bool) or not isinstance(mean_island, Real):
                raise InputError(f"the mean island must be a number, not {short(mean_island)}")
            if not 1 <= mean_island <= MAX_MEAN:
                raise InputError(f"the mean island must be from 1 to {MAX_MEAN}, not {short(mean_island)}")
            self.options["mean_island"] = float(mean_island)
            mean = round(16 * float(mean_island))
        largest = 1 if mean == 16 else mean // 4
        if max_island is not None:
            self.options["max_island"] = whole_number(max_island, "the largest island", 1)
            largest = min(self.options["max_island"], LAND_BYTE - 1)
            if mean_island is None:
                mean = min(mean, 12 * largest + 4)
            elif mean > 16 * largest:
                raise ImpossibleError(f"islands of at most {largest} cannot have a mean of {mean_island}")
        if symmetric:
            self.options["symmetric"] = True
        cells = self.width * self.height
        if cells == 1:
            raise ImpossibleError("a 1x1 Nurikabe is all land or all sea")
        if symmetric and max(self.width, self.height) == 2:
            raise ImpossibleError(f"no {width}x{height} Nurikabe has symmetric numbers")
        self._recipe = self.width, self.height, mean, mean_island is not None, largest, bool(symmetric)
        self.most_puzzles: float = 3**cells if cells < 30 else inf  # a cell is sea, land or a number
        self.chunk = max(1, (2000 if symmetric or mean > _USUAL_MEAN else 5000) // max(cells, 25))

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made = np.zeros((count, self.width * self.height), np.uint8), np.zeros(count, np.bool_)
        UniquenessSearch(*self._recipe).fill(seed, start, rows, made.view(np.uint8), deadline)
        return rows, made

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
