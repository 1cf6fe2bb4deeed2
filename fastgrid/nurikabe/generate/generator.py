"""The generator of the packed style, whose stream is that of release 0.1.0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import InputError
from fastgrid.nurikabe.generate.rows import ByteRows
from fastgrid.nurikabe.generate.uniqueness import LAND_BYTE, UniquenessSearch

_USUAL_MEAN = 58  # in sixteenths of a cell, like every mean here


class NurikabeGenerator(ByteRows):
    version = "nurikabe/1"

    def __init__(self, width: int, height: int, **options: Any) -> None:
        super().__init__(width, height, options)
        for name in ("numbers", "pattern", "guessing"):
            if name in self.options:
                raise InputError(f"the packed style does not take `{name}`; the natural style does")
        mean_island, max_island = self.options.get("mean_island"), self.options.get("max_island")
        symmetric = "symmetric" in self.options
        mean = _USUAL_MEAN if mean_island is None else round(16 * mean_island)
        largest = 1 if mean == 16 else mean // 4
        if max_island is not None:
            largest = min(max_island, LAND_BYTE - 1)
            if mean_island is None:
                mean = min(mean, 12 * largest + 4)
        self._recipe = self.width, self.height, mean, mean_island is not None, largest, symmetric
        cells = max(self.width * self.height, 25)
        self.chunk = max(1, (2000 if symmetric or mean > _USUAL_MEAN else 5000) // cells)

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made = np.zeros((count, self.width * self.height), np.uint8), np.zeros(count, np.bool_)
        UniquenessSearch(*self._recipe).fill(seed, start, rows, made.view(np.uint8), deadline)
        return rows, made
