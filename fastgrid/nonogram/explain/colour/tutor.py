"""Colour nonograms behind the tutor's protocol."""

from functools import cached_property

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.palette import colour_names
from fastgrid.core.steps import Mark, Step, place
from fastgrid.core.tutor import Effort
from fastgrid.nonogram.explain import plain_kernels as plain
from fastgrid.nonogram.explain.colour.grading import Grader
from fastgrid.nonogram.explain.colour.options import Clues, View, as_values, lone, values_in
from fastgrid.nonogram.explain.colour.proofs import Proof
from fastgrid.nonogram.explain.weights import WEIGHTS
from fastgrid.nonogram.explain.wording import Line, either
from fastgrid.nonogram.line.single_kernels import possible_starts
from fastgrid.nonogram.model import Nonogram, spans_of


class ColourTutor:
    weights = WEIGHTS

    def __init__(self, puzzle: Nonogram, deadline: Deadline) -> None:
        assert puzzle.palette is not None
        self.colours = colour_names(puzzle.palette)
        self._puzzle, self._deadline, self._clues = puzzle, deadline, Clues(puzzle._packed)
        self._grid: Grid = np.full(puzzle._shape, -1, np.int8)
        self._by_ends, self._exactly = View(self._clues, True), View(self._clues, False)

    @cached_property
    def _lines(self) -> list[Line]:
        clues, palette = self._puzzle._clues(), self._puzzle.palette
        return [Line(number, len(self._grid), clue, palette) for number, clue in enumerate(clues)]

    @cached_property
    def _totals(self) -> tuple[np.ndarray, np.ndarray]:
        """Each line's number of inked cells, and whether it has no slack."""
        (height, width), clues = self._grid.shape, [line.clue for line in self._lines]
        needed = np.array([sum(spans_of(clue)) - 1 for clue in clues])
        inked = np.array([sum(length for length, _ in clue) for clue in clues])
        return inked, needed == np.repeat((width, height), (height, width))

    def opening(self) -> list[Step]:
        return []

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self._grid[row, column] = value

    def step(self) -> Step | None:
        options = self._clues.options_of(self._grid)
        if (broken := self._by_ends.look(options)) is not None:
            return self._lines[broken].contradiction(self._lines[broken].of(self._grid))
        if self._grid.min() >= 0:
            return None
        if step := self._in_one_line(self._by_ends) or self._crossing():
            return step
        self._exactly.look(options)
        return (
            self._in_one_line(self._exactly)
            or Proof(self._clues, self._lines, options, self._deadline).step()
        )

    def effort(self) -> Effort:
        return Grader(self._clues, self._grid, self._deadline).effort()

    def _in_one_line(self, view: View) -> Step | None:
        """Return the most that the easiest technique says of one line, or of one of its runs."""

        def by_line(across: np.ndarray, down: np.ndarray) -> np.ndarray:
            return np.concatenate((across.sum(1), down.sum(0)))

        across, down = lone(view.across) & (self._grid < 0), lone(view.down) & (self._grid < 0)
        if not (gains := by_line(across, down)).any():
            return None
        techniques = np.full(len(gains), plain.PLAIN)
        if view is self._by_ends:
            inked, full = self._totals
            techniques[:] = plain.OUT_OF_REACH
            techniques[by_line(across & (view.across > 1), down & (view.down > 1)) > 0] = plain.OVERLAP
            techniques[by_line(self._grid > 0, self._grid > 0) == inked] = plain.FINISHED_LINE
            techniques[full], techniques[inked == 0] = plain.FULL_LINE, plain.EMPTY_LINE
        number = int(np.where(gains, 2048 * techniques - gains, 1 << 20).argmin())
        line, technique = self._lines[number], int(techniques[number])
        cells, solved = line.of(self._grid), as_values(line.of(view.across if line.across else view.down))
        new = np.flatnonzero(solved != cells).tolist()
        if technique != plain.OVERLAP:
            return line.deduction(technique, cells, solved, new, {})
        runs, inks = self._puzzle._runs(number), len(self.colours) - 1
        starts = possible_starts(runs, spans_of(line.clue), inks, cells) or []
        parts = line.overlaps([end for places in starts for end in (places[0], places[-1])])
        return line.best_part(technique, cells, solved, new, parts)

    def _crossing(self) -> Step | None:
        view = self._by_ends
        if not (found := lone(view.across & view.down) & (self._grid < 0)).any():
            return None
        row, column = np.argwhere(found)[0].tolist()
        across, down = values_in(view.across[row, column]), values_in(view.down[row, column])
        (value,) = set(across) & set(down)
        text = (
            f"At {place(row, column)}, the row allows only {either(across, self.colours)}, and the column "
            f"only {either(down, self.colours)}; so it is {self.colours[value]}."
        )
        lines = self._lines[row], self._lines[len(self._grid) + column]
        because = tuple(mark for line in lines for mark in line.marks(line.of(self._grid)))
        clues, params = (("row", row), ("column", column)), {"row": across, "column": down}
        return Step("crossing", text, ((row, column, value),), because, clues, params)
