"""Nonograms behind the tutor's protocol."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import LEVELS, Mark, Step, what_if
from fastgrid.core.tutor import STUCK, UNFINISHED, Effort
from fastgrid.nonogram.explain import tutor_kernels as kernels
from fastgrid.nonogram.explain.chains import chain_from
from fastgrid.nonogram.explain.position_kernels import (
    BEST_MARK,
    DECIDED,
    EPOCH,
    HARDEST,
    HARDEST_OF_LEVEL,
    LONG_WHAT_IF,
    OFFERS,
    SEARCH,
    SHORT_WHAT_IF,
    STAGE,
    TALLIES,
    new_memory,
)
from fastgrid.nonogram.explain.weights import WEIGHTS
from fastgrid.nonogram.explain.wording import COLOURS, TECHNIQUES, Line
from fastgrid.nonogram.model import Nonogram


class NonogramTutor:
    colours = COLOURS
    weights = WEIGHTS

    def __init__(self, puzzle: Nonogram, deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        memory = new_memory(*puzzle._shape)
        self._sheet, self._counters = (memory, puzzle._packed), memory.view(np.int64)[int(memory[0]) :]
        self._grid: Grid = np.full(puzzle._shape, -1, np.int8)
        self._ranks = np.empty(puzzle.height + puzzle.width, np.int64)
        kernels.start(*self._sheet)

    @cached_property
    def _lines(self) -> list[Line]:
        return [Line(number, len(self._grid), clue) for number, clue in enumerate(self._puzzle._clues())]

    def opening(self) -> list[Step]:
        return []

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self._grid[row, column] = value
        packed = [row << 11 | column << 1 | value for row, column, value in marks]
        kernels.fix(*self._sheet, np.array(packed, np.int64))

    def step(self) -> Step | None:
        kernels.rank_lines(*self._sheet, self._ranks)
        best = int(self._ranks.argmin())
        if self._ranks[best] != kernels.NOTHING:
            line = self._lines[best]
            cells = line.of(self._grid)
            return line.contradiction(cells) if self._ranks[best] < 0 else line.easiest_step(cells)
        for stage in (SHORT_WHAT_IF, LONG_WHAT_IF):
            over = kernels.try_what_ifs(*self._sheet, stage)
            while not over:
                self._deadline.insist()
                over = kernels.try_what_ifs(*self._sheet, 0)
            if self._counters[OFFERS]:
                mark = int(self._counters[BEST_MARK])
                chain = chain_from(
                    (mark >> 11, mark >> 1 & 1023, mark & 1), self._lines, self._grid, self._deadline
                )
                return what_if(chain, COLOURS)
        return None

    def effort(self) -> Effort:
        outcome = kernels.reason(*self._sheet)
        while outcome == UNFINISHED and not self._deadline.stopped():
            outcome = kernels.reason(*self._sheet)
        counters = self._counters[:EPOCH].tolist()
        hardest = max(counters[HARDEST], counters[STAGE] or -1)  # a sweep begins only when it is needed
        if outcome == STUCK:  # what is left counts as a long search for every few cells
            counters[SEARCH] += len(self._ranks) * (3 + (self._grid.size - counters[DECIDED]) // 4)
        level = LEVELS[bisect_left(HARDEST_OF_LEVEL, hardest)]
        return Effort(outcome, counters[TALLIES:], level, TECHNIQUES[hardest] if hardest >= 0 else None)
