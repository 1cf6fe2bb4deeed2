"""Solving by the easiest kind of wave on offer, with the tallies of the black-and-white grading."""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import StoppedError
from fastgrid.core.grids import Grid
from fastgrid.core.steps import LEVELS, Level
from fastgrid.core.tutor import BROKEN, SOLVED, STUCK, UNFINISHED, Effort
from fastgrid.nonogram.explain.colour.options import SHORT_WAVES, Clues, Options, View, lone

_OVERLAP, _CROSSING, _ALL_PLACEMENTS, _ELIMINATION, _SHORT_WHAT_IF, _LONG_WHAT_IF = range(6)
_NAMES = "overlap", "crossing", "all_placements_agree", "elimination", "what_if", "what_if"
_LEVELS = 0, 0, 1, 1, 2, 3
_SEARCH_COSTS = 0, 1, 1, 1, 3, 12


class Grader:
    def __init__(self, clues: Clues, grid: Grid, deadline: Deadline) -> None:
        self._clues, self._deadline = clues, deadline
        self.options = clues.options_of(grid)
        self._anything = np.uint32((1 << clues.values) - 1)
        self._by_ends, self._by_marks, self._by_options = (View(clues, ends) for ends in (True, False, False))
        self._hardest, self._steps, self._search = -1, 0, 0

    def effort(self, level: Level = Level.EXPERT) -> Effort:
        """Reason with the techniques of a level. It can be called again, with a higher one."""
        try:
            outcome = self._reason(LEVELS.index(level))
        except StoppedError:
            outcome = UNFINISHED
        search = self._search
        if outcome == STUCK:  # what is left counts as a long search for every few cells
            search += sum(self._clues.shape) * (3 + int((~lone(self.options)).sum()) // 4)
        tallies = [self._by_ends.read, self._steps, search]
        if self._hardest < 0:
            return Effort(outcome, tallies, Level.EASY, None)
        return Effort(outcome, tallies, LEVELS[_LEVELS[self._hardest]], _NAMES[self._hardest])

    def _reason(self, level: int) -> int:
        while True:
            self._deadline.insist()
            decided = lone(self.options)
            marks, view = np.where(decided, self.options, self._anything), self._by_ends
            if not self.options.all() or view.look(marks) is not None:
                return BROKEN
            if decided.all():
                return SOLVED
            if self._mark_by_lines(_OVERLAP, view, decided):
                continue
            both = view.across & view.down
            if self._take(_CROSSING, np.where(np.bitwise_count(both) <= 1, both, self._anything)):
                continue
            if level == 0:
                return STUCK
            self._by_marks.look(marks)
            if self._mark_by_lines(_ALL_PLACEMENTS, self._by_marks, decided):
                continue
            view = self._by_options
            if view.look(self.options) is not None:
                return BROKEN
            if not self._take(_ELIMINATION, view.across & view.down) and not self._suppose(level):
                return STUCK

    def _mark_by_lines(self, technique: int, view: View, decided: NDArray[np.bool_]) -> bool:
        across, down = lone(view.across) & ~decided, lone(view.down) & ~decided
        if not (offers := int(across.any(1).sum() + down.any(0).sum())):
            return False
        marks: Options = np.where(across, view.across, self._anything)
        marks &= np.where(down, view.down, self._anything)
        return self._take(technique, marks, offers)

    def _suppose(self, level: int) -> bool:
        if level < 2:
            return False
        waves, bits = self._clues.what_ifs(self.options, self._deadline), 1 << np.arange(self._clues.values)
        for technique, most in ((_SHORT_WHAT_IF, SHORT_WAVES), (_LONG_WHAT_IF, 255))[: level - 1]:
            if self._take(technique, ~(((waves > 0) & (waves <= most)) @ bits).astype(np.uint32)):
                return True
        return False

    def _take(self, technique: int, allowed: Options, offers: int = 0) -> bool:
        """Keep only the allowed options, and return whether that rules any out."""
        changed = (self.options & ~allowed) != 0
        if not (offers := offers or int(changed.any(1).sum() + changed.any(0).sum() + 1) // 2):
            return False
        self.options &= allowed
        self._hardest, self._steps = max(self._hardest, technique), self._steps + offers
        self._search += (1 + sum(self._clues.shape) // offers) * _SEARCH_COSTS[technique]
        return True
