"""Nonograms behind the tutor's protocol."""

from functools import cached_property

import numpy as np

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Level, Mark, Step
from fastgrid.core.tutor import UNFINISHED, Effort, QuickTutor
from fastgrid.nonogram.explain import tutor_kernels as kernels
from fastgrid.nonogram.explain._proofs import Prover
from fastgrid.nonogram.explain._wording import Wording, names_of
from fastgrid.nonogram.explain.position_kernels import mark_at
from fastgrid.nonogram.explain.record_kernels import record_room
from fastgrid.nonogram.explain.techniques import TECHNIQUES, WEIGHTS
from fastgrid.nonogram.model import Nonogram

_NO_MEMORY = np.empty(0, np.uint64)
_RECORDS = 8192  # room for some hundreds of steps


class NonogramTutor(QuickTutor):
    weights: tuple[float, ...] = WEIGHTS

    def __init__(self, puzzle: Nonogram, deadline: Deadline) -> None:
        self._puzzle, self._deadline, self.colours = puzzle, deadline, names_of(puzzle.palette)
        self._position = aligned_zeros(kernels.start(_NO_MEMORY, puzzle._packed), np.uint64), puzzle._packed
        self._grid: Grid = np.full(puzzle._shape, -1, np.int8)
        self._ranks = np.empty(puzzle.height + puzzle.width, np.int64)
        self._records = np.empty(_RECORDS + record_room(max(puzzle._shape), len(self.colours)), np.int32)
        kernels.start(*self._position)

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._puzzle, self._records)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._position, self._grid, self._wording, self._records, self._deadline)

    def opening(self) -> list[Step]:
        return []

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self._grid[row, column] = value
        kernels.fix(*self._position, np.array([mark_at(*mark) for mark in marks], np.int64))

    def step(self) -> Step | None:
        if steps := self._find_steps(taking=False):
            return steps[0]
        if self._grid.min() >= 0:
            return None
        return self._prover.step()

    def take_steps(self, grid: Grid) -> list[Step]:
        steps = self._find_steps(taking=True)
        grid[:] = self._grid
        return steps

    def _find_steps(self, taking: bool) -> list[Step]:
        size = kernels.find_steps(*self._position, self._ranks, self._grid.ravel(), taking, self._records)
        return self._wording.steps(size)

    def effort(self) -> Effort:
        outcome, hardest, *tallies = kernels.reason(*self._position)
        while outcome == UNFINISHED and not self._deadline.stopped():
            outcome, hardest, *tallies = kernels.reason(*self._position)
        if hardest < 0:
            return Effort(outcome, tallies, Level.EASY, None)
        return Effort(outcome, tallies, TECHNIQUES[hardest].level, TECHNIQUES[hardest].id)
