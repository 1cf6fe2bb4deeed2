"""Nonograms that are unique, but that what-ifs cannot finish.

A sparse picture has many solutions. Each change fills a cell on which two of them differ, and little else,
so the picture becomes unique while it is still hard. If what-ifs can finish it then, another is drawn. On a
small board they nearly always can, so there the hardest of those climbs on, among unique pictures.

Which two solutions are found is up to the search, so a change to its choices needs a new version here.
"""

from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError
from fastgrid.core.graded import GradedGenerator, seed_for
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Level
from fastgrid.core.tutor import STUCK
from fastgrid.nonogram.explain.packed_kernels import grade_packed
from fastgrid.nonogram.explain.techniques import WEIGHTS
from fastgrid.nonogram.explain.tutor import NonogramTutor
from fastgrid.nonogram.generate.generator import NonogramGenerator
from fastgrid.nonogram.generate.grid_kernels import Recipe
from fastgrid.nonogram.generate.guessing_kernels import candidate_words, change
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.picture_kernels import pack_pictures
from fastgrid.nonogram.solve.search_kernels import WORK_A_CALL
from fastgrid.nonogram.solve.single_kernels import Search
from fastgrid.nonogram.solve.stack_kernels import solve_pictures

_FILLED, _FILLED_IN_COLOUR = 34, 30  # percent
_CLING = 96
_NEIGHBOURS, _CELLS_A_ROUND, _ROUNDS, _PATIENCE = 128, 16_000, 500, 30
_ATTEMPTS, _ATTEMPTS_IN_COLOUR = 3000, 500
_WORK_A_CELL = 400
"""The search's budget. A picture that needs more is made easier, so this bounds how hard puzzles get."""
_ONE_IN_DIFFERING, _ONE_IN_UNPROVED = 1000, 40
_NO_CELLS = np.empty(0, np.bool_)


class GuessingNonograms(GradedGenerator):
    version = "guessing-nonogram/1"
    weights = WEIGHTS
    chunk = 1

    def __init__(self, plain: NonogramGenerator, difficulty: object) -> None:
        super().__init__(plain, Level.EXPERT if difficulty is None else difficulty)
        if self.level is not Level.EXPERT:
            raise ImpossibleError(f"a puzzle that needs a guess is expert, never {self.level}")
        del self.options["difficulty"]
        recipe = Recipe(*plain._recipe)
        if min(recipe.height, recipe.width) == 1:
            raise ImpossibleError(f"a {self.width}x{self.height} nonogram never needs a guess")
        if not recipe.exact:
            share = _FILLED_IN_COLOUR if self.palette else _FILLED
            recipe = recipe._replace(filled=max(self.height * self.width * share // 100, recipe.colours))
        self._recipe, self._blank_rows = np.array(recipe, np.int64), plain.blank_rows

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        rows = self._blank_rows(count).view(np.uint8)
        made, tallies = np.zeros(count, np.bool_), np.zeros((count, len(WEIGHTS)), np.int64)
        for at in range(count):
            if found := self._candidate(seed_for(seed, "guessing"), start + at, deadline):
                cells, tallies[at], made[at] = found[0].ravel(), found[1], True
                packed = cells if self.palette else np.packbits(cells, bitorder="little")
                rows[at, : len(packed)] = packed
        return rows, made, tallies

    def _candidate(self, seed: int, index: int, deadline: Deadline) -> tuple[Grid, list[int]] | None:
        cells = np.empty((self.height, self.width), np.int8)
        memory = np.zeros(candidate_words(self._recipe), np.uint64)
        state, hardest, most = (index, self._recipe, memory, cells.ravel()), None, -1
        change(seed, *state, _CLING, _NO_CELLS)
        for attempt in range(
            min(_ATTEMPTS_IN_COLOUR if self.palette else _ATTEMPTS, 10 + cells.size**2 // 10)
        ):
            puzzle = Nonogram.from_grid(cells, palette=self.palette)
            doubtful, one_in = _doubt(puzzle, cells, deadline)
            if doubtful.any():
                change(seed, *state, one_in, doubtful.ravel())
                continue
            effort = NonogramTutor(puzzle, deadline).effort()
            deadline.insist()
            if effort.outcome == STUCK:
                return cells, effort.tallies
            if effort.tallies[-1] > most:
                hardest, most = cells.copy(), effort.tallies[-1]
            change(seed_for(seed, f"after {attempt}"), *state, _CLING, _NO_CELLS)
        if hardest is None or self.palette or hardest.all():
            return None
        return self._climb(hardest, most, f"{seed} {index}", deadline)

    def _climb(
        self, cells: Grid, search: int, name: str, deadline: Deadline
    ) -> tuple[Grid, list[int]] | None:
        """Move on to the neighbour that is unique and has the greatest SEARCH tally, until one is stuck."""
        count = min(_NEIGHBOURS, 1 + _CELLS_A_ROUND // cells.size)
        for turn in range(min(_ROUNDS, cells.size**2 // 20)):
            deadline.insist()
            pictures = _neighbours(cells, count, f"{name} {turn}")
            block = solve_pictures(pictures, None, 2)
            pictures = pictures[block.complete & (block.found == 1)]
            if not len(pictures):
                continue
            efforts = grade_packed(pack_pictures(pictures, None), len(pictures))
            if (stuck := np.flatnonzero(efforts.outcomes == STUCK)).size:
                return pictures[stuck[0]], efforts.tallies[stuck[0]].tolist()
            best = efforts.tallies[:, -1].argmax()
            if efforts.tallies[best, -1] >= search:
                cells, search = pictures[best], efforts.tallies[best, -1]
            search -= 1 + search // _PATIENCE  # so that it does not stay on a small hill
        return None


def _neighbours(cells: Grid, count: int, name: str) -> Grid:
    """Return pictures that each have a filled cell moved. `name` seeds the choice."""
    one, other = np.frombuffer(shake_128(name.encode()).digest(8 * count), "<u4").reshape(2, count)
    flat, each = cells.ravel(), np.arange(count)
    filled, blank = np.flatnonzero(flat), np.flatnonzero(flat == 0)
    one, other, pictures = filled[one % len(filled)], blank[other % len(blank)], np.tile(flat, (count, 1))
    pictures[each, one], pictures[each, other] = 0, flat[one]
    return pictures.reshape(count, *cells.shape)


def _doubt(puzzle: Nonogram, picture: Grid, deadline: Deadline) -> tuple[NDArray[np.bool_], int]:
    """Return the cells to change, and one in how many of them. There are none if it is proved unique."""
    search = Search(puzzle, None)
    budget = left = _WORK_A_CELL * picture.size
    while left > 0:
        deadline.insist()
        search.advance(min(left, WORK_A_CALL))
        if search.found and (differing := search.cells != picture).any():
            return differing, _ONE_IN_DIFFERING
        if search.over:
            return _NO_CELLS, 0
        left = budget - search.work
    return search.proved_cells() < 0, _ONE_IN_UNPROVED
