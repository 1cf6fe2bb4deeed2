"""Nonograms of one level."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS, Level
from fastgrid.nonogram.explain.weights import WEIGHTS
from fastgrid.nonogram.generate.generator import NonogramGenerator

_INK = {Level.EASY: 55, Level.MEDIUM: 42, Level.HARD: 42, Level.EXPERT: 40}
"""The percentage of cells that a fresh picture fills, unless the density is given."""

_COLOUR_INK = {Level.EASY: 65, Level.MEDIUM: 50, Level.HARD: 40, Level.EXPERT: 35}

_ATTEMPTS = {Level.EASY: 400, Level.MEDIUM: 400, Level.HARD: 1500, Level.EXPERT: 1500}


class GradedNonograms(GradedGenerator):
    version = "graded-nonogram/1"
    weights = WEIGHTS

    def __init__(self, plain: NonogramGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        height, width, ink, exact, blur, _, inks = plain._recipe
        if min(height, width) == 1 and self.level is not Level.EASY:
            raise ImpossibleError(
                f"a {width}x{height} nonogram is always easy: each cell has a clue to itself"
            )
        cells = height * width
        if not exact:
            ink = max(cells * (_COLOUR_INK if self.palette else _INK)[self.level] // 100, inks)
        self._recipe = height, width, ink, exact, blur, _ATTEMPTS[self.level], inks
        nodes = cells * (height + width) * (20 if self.palette else 1)
        self.chunk = min(1 + (1_000_000 if self.level in LEVELS[:2] else 200_000) // nodes, 500)
        self._blank_rows = plain.blank_rows

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        pictures = self._blank_rows(count)
        made, tallies = np.zeros(count, np.bool_), np.zeros((count, len(WEIGHTS)), np.int64)
        from fastgrid.nonogram.explain.colour import steering as in_colour
        from fastgrid.nonogram.generate import steering_kernels

        steering = in_colour if self.palette else steering_kernels
        steering.candidates(
            self._recipe, LEVELS.index(self.level), seed, start, pictures, made, tallies, deadline
        )
        return pictures.view(np.uint8), made, tallies
