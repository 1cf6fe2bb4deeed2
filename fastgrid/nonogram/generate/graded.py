"""Nonograms of one level."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS, Level
from fastgrid.nonogram.clue_kernels import clue_room
from fastgrid.nonogram.explain.techniques import WEIGHTS
from fastgrid.nonogram.generate.generator import NonogramGenerator
from fastgrid.nonogram.generate.grid_kernels import Recipe, field_size
from fastgrid.nonogram.generate.steering_kernels import steer, steering_words

_FILLED = {Level.EASY: 55, Level.MEDIUM: 42, Level.HARD: 42, Level.EXPERT: 40}
"""The percentage of cells that a fresh picture fills, unless the density is given."""

_FILLED_IN_COLOUR = {Level.EASY: 65, Level.MEDIUM: 50, Level.HARD: 40, Level.EXPERT: 35}

_ATTEMPTS = {Level.EASY: 400, Level.MEDIUM: 400, Level.HARD: 1500, Level.EXPERT: 1500}


class GradedNonograms(GradedGenerator):
    version = "graded-nonogram/1"
    weights = WEIGHTS

    def __init__(self, plain: NonogramGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        if self.palette:
            self.version = "graded-colour-nonogram/1"
        height, width, filled, exact, blur, _, colours = plain._recipe
        if min(height, width) == 1 and self.level is not Level.EASY:
            raise ImpossibleError(
                f"a {width}x{height} nonogram is always easy: each cell has a clue to itself"
            )
        cells = height * width
        if not exact:
            filled = max(cells * (_FILLED_IN_COLOUR if self.palette else _FILLED)[self.level] // 100, colours)
        self._recipe = height, width, filled, exact, blur, _ATTEMPTS[self.level], colours
        nodes = cells * (height + width) * colours
        self.chunk = min(1 + (1_000_000 if self.level in LEVELS[:2] else 200_000) // nodes, 500)
        self._blank_rows = plain.blank_rows

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        pictures = self._blank_rows(count)
        made, tallies = np.zeros(count, np.bool_), np.zeros((count, len(WEIGHTS)), np.int64)
        recipe = Recipe(*self._recipe)
        clues = clue_room(recipe.height, recipe.width, recipe.colours if self.palette else None)
        state = np.zeros(steering_words(clues), np.uint64), clues, np.empty(field_size(recipe), np.int32)
        request = LEVELS.index(self.level), seed, start, np.array(recipe, np.int64)
        deadline.insist()
        while not steer(*request, *state, pictures.ravel(), made, tallies.ravel()):
            deadline.insist()
        return pictures.view(np.uint8), made, tallies
