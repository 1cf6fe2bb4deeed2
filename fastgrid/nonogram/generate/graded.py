"""Nonograms of one level."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.graded import GradedGenerator, seed_for
from fastgrid.core.steps import LEVELS, Level
from fastgrid.nonogram.clue_kernels import clue_room
from fastgrid.nonogram.explain.position_kernels import SMALL
from fastgrid.nonogram.explain.techniques import WEIGHTS
from fastgrid.nonogram.generate import single_kernels, sliced_kernels
from fastgrid.nonogram.generate.generator import NonogramGenerator
from fastgrid.nonogram.generate.grid_kernels import Recipe
from fastgrid.nonogram.generate.steering_kernels import Plan, steer, steering_words

# For each level, easiest first: the percentage of cells that a fresh picture fills, unless the density is
# given; and how many pictures a candidate may try.
_FILLED, _FILLED_IN_COLOUR = (55, 41, 42, 40), (65, 50, 40, 35)
_ATTEMPTS = 400, 400, 1500, 1500

_LINES = Plan(0, started=0, cling=0, one_in=8, patch=12, most_supposed=0, one_in_switches=0, hopeful=0)
_WHAT_IFS = _LINES._replace(patch=5, most_supposed=200, one_in_switches=4, hopeful=1)
_PLANS = (
    _LINES,
    _LINES._replace(level=1, patch=8),
    _WHAT_IFS._replace(level=2, cling=85),
    _WHAT_IFS._replace(level=3, cling=92),
)
_SMALL_BOARD, _LARGE_PATCH = 400, 12
_MOSTLY_MEDIUM = 14
_FEWEST_SLICED = 24  # fewer would leave most lanes idle; either way makes the same pictures


class GradedNonograms(GradedGenerator):
    version = "graded-nonogram/1"  # what a pickle of release 0.1.0 is, unless it says otherwise
    weights = WEIGHTS

    def __init__(self, plain: NonogramGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        self.version = "graded-nonogram/2"
        height, width, filled, exact, blur, _, colours = plain._recipe
        if min(height, width) == 1 and self.level is not Level.EASY:
            raise ImpossibleError(
                f"a {width}x{height} nonogram is always easy: each cell has a clue to itself"
            )
        cells, level = height * width, LEVELS.index(self.level)
        if not exact:
            filled = max(cells * (_FILLED_IN_COLOUR if self.palette else _FILLED)[level] // 100, colours)
        self._recipe = height, width, filled, exact, blur, _ATTEMPTS[level], colours
        plan = _PLANS[level]._replace(started=plain._sliced and level < 2 and cells <= _SMALL_BOARD)
        if blur or exact or cells > _SMALL_BOARD:
            plan = plan._replace(patch=_LARGE_PATCH)
        if self.palette or max(height, width) > SMALL:
            plan = plan._replace(one_in_switches=0, hopeful=0)
        self._plan = tuple(plan)
        # Most of these first pictures are medium, so another candidate is cheaper than steering the rest.
        usual = plan.started and not (blur or exact) and min(height, width) >= _MOSTLY_MEDIUM
        self._steered_attempts = 1 if usual and self.level is Level.MEDIUM else _ATTEMPTS[level]
        nodes = cells * (height + width) * colours
        self.chunk = min(1 + (30_000_000 if plan.started else 1_000_000) // nodes, 4096)
        self._blank_rows = plain.blank_rows

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        pictures = self._blank_rows(count)
        made, tallies = np.zeros(count, np.bool_), np.zeros((count, len(WEIGHTS)), np.int64)
        recipe = Recipe(*self._recipe)
        numbers = np.array(recipe._replace(attempts=self._steered_attempts), np.int64)
        deadline.insist()
        if Plan(*self._plan).started:
            first = seed_for(seed, f"{self.level} pictures")
            kernels = sliced_kernels if count >= _FEWEST_SLICED else single_kernels
            kernels.candidates(recipe, first, start, pictures, made.copy(), deadline)
        clues = clue_room(recipe.height, recipe.width, recipe.colours if self.palette else None)
        state = aligned_zeros(steering_words(numbers, clues), np.uint64), clues
        request = seed_for(seed, self.level), start, numbers, np.array(self._plan, np.int64)
        while not steer(*request, *state, pictures.ravel(), made, tallies.ravel()):
            deadline.insist()
        return pictures.view(np.uint8), made, tallies
