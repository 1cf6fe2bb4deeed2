"""Nurikabe of one level, in the packed style."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS
from fastgrid.nurikabe.explain.weights import WEIGHTS
from fastgrid.nurikabe.generate.generator import NurikabeGenerator
from fastgrid.nurikabe.generate.steering import Steerer

_LEVEL_SALT = 0x1E3779B97F4A7C15


class GradedNurikabe(GradedGenerator):
    version = "graded-nurikabe/1"  # for those that release 0.1.0 pickled, which have none of their own
    weights = WEIGHTS

    def __init__(self, plain: NurikabeGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        self.version = "graded-nurikabe/2"
        self._recipe, self.chunk = plain._recipe, 1 + plain.chunk // 4

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        seed ^= _LEVEL_SALT * (
            1 + LEVELS.index(self.level)
        )  # or each level would start from the same puzzles
        rows, made = self._plain.candidates(seed, start, count, deadline)
        tallies = np.zeros((count, len(WEIGHTS)), np.int64)
        steerer = Steerer(*self._recipe, LEVELS.index(self.level))
        steerer.steer(seed, start, rows, made.view(np.uint8), tallies, deadline)
        return rows, made, tallies
