"""Nurikabe of one level."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.engine import Packed
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS
from fastgrid.core.watch import Watch
from fastgrid.nurikabe.explain.steering import Steerer
from fastgrid.nurikabe.explain.weights import WEIGHTS
from fastgrid.nurikabe.generator import NurikabeGenerator


class GradedNurikabe(GradedGenerator):
    version = "graded-nurikabe/1"
    weights = WEIGHTS

    def __init__(self, plain: NurikabeGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        self._recipe, self.chunk = plain._recipe, 1 + plain.chunk // 4

    def _steer(
        self, seed: int, start: int, count: int, watch: Watch
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        rows, made = self._plain.candidates(seed, start, count, watch)
        tallies = np.zeros((count, len(WEIGHTS)), np.int64)
        steerer = Steerer(*self._recipe, LEVELS.index(self.level))
        steerer.steer(seed, start, rows, made.view(np.uint8), tallies, watch)
        return rows, made, tallies
