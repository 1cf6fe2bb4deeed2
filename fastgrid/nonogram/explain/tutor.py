"""Nonograms behind the tutor's protocol."""

from functools import cached_property, partial

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Level, Mark, Step
from fastgrid.core.tutor import UNFINISHED, Effort
from fastgrid.nonogram.explain import tutor_kernels as kernels
from fastgrid.nonogram.explain.options import Options, values_in
from fastgrid.nonogram.explain.position_kernels import mark_at, parts_of
from fastgrid.nonogram.explain.proofs import Proof
from fastgrid.nonogram.explain.techniques import LONG_WHAT_IF, SHORT_WHAT_IF, TECHNIQUES, WEIGHTS
from fastgrid.nonogram.explain.wording import Line, crossing, names_of
from fastgrid.nonogram.model import Nonogram

_NO_MEMORY = np.empty(0, np.uint64)


class NonogramTutor:
    weights: tuple[float, ...] = WEIGHTS

    def __init__(self, puzzle: Nonogram, deadline: Deadline) -> None:
        self._puzzle, self._deadline, self.colours = puzzle, deadline, names_of(puzzle.palette)
        self._position = np.zeros(kernels.start(_NO_MEMORY, puzzle._packed), np.uint64), puzzle._packed
        self._grid: Grid = np.full(puzzle._shape, -1, np.int8)
        self._ranks = np.empty(puzzle.height + puzzle.width, np.int64)
        kernels.start(*self._position)

    @cached_property
    def _lines(self) -> list[Line]:
        shared = (
            len(self._grid),
            self._puzzle.palette,
            self.colours,
            partial(kernels.examine, *self._position),
        )
        return [Line(number, clue, *shared) for number, clue in enumerate(self._puzzle._clues())]

    def opening(self) -> list[Step]:
        return []

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self._grid[row, column] = value
        kernels.fix(*self._position, np.array([mark_at(*mark) for mark in marks], np.int64))

    def step(self) -> Step | None:
        mark, across, down = kernels.rank_lines(*self._position, self._ranks)
        if mark >= 0:
            row, column, _ = parts_of(mark)
            lines = self._lines[row], self._lines[len(self._grid) + column]
            return crossing(*lines, self._grid, values_in(across), values_in(down))
        best = int(self._ranks.argmin())
        if self._ranks[best] != kernels.NOTHING:
            line = self._lines[best]
            cells = line.of(self._grid)
            return line.contradiction(cells) if self._ranks[best] < 0 else line.easiest_step(cells)
        if self._grid.min() >= 0:
            return None
        return Proof(self._lines, self._grid, self._deadline).step(self._refutable)

    def _refutable(self, ruled_out: Options) -> Mark | None:
        """Return the mark that is simplest to refute, once these options are gone from the position."""
        cells = np.argwhere(ruled_out).tolist()
        marks = np.array(
            [mark_at(r, c, value) for r, c in cells for value in values_in(ruled_out[r, c])], np.int64
        )
        for stage in (SHORT_WHAT_IF, LONG_WHAT_IF):
            over, mark = kernels.try_what_ifs(*self._position, stage, marks)
            while not over:
                self._deadline.insist()
                over, mark = kernels.try_what_ifs(*self._position, 0, marks)
            if mark >= 0:
                return parts_of(mark)
        return None

    def effort(self) -> Effort:
        outcome, hardest, *tallies = kernels.reason(*self._position)
        while outcome == UNFINISHED and not self._deadline.stopped():
            outcome, hardest, *tallies = kernels.reason(*self._position)
        if hardest < 0:
            return Effort(outcome, tallies, Level.EASY, None)
        return Effort(outcome, tallies, TECHNIQUES[hardest].level, TECHNIQUES[hardest].id)
