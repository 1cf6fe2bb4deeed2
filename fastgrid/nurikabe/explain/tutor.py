"""Nurikabe behind the tutor's protocol.

A step cites a minimal set of known cells: one from which its technique still makes the deduction, found
by forgetting all the cells that it can do without. Cells are counted row by row.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Graded
from fastgrid.core.grids import Grid
from fastgrid.core.steps import LEVELS, Mark, Step, suppose, what_if
from fastgrid.core.tutor import SOLVED, Effort, scores_of
from fastgrid.nurikabe.explain.reasoner import BASIC, FURTHER, Reasoner, grade_block
from fastgrid.nurikabe.explain.weights import WEIGHTS
from fastgrid.nurikabe.explain.wording import COLOURS, TECHNIQUES, word
from fastgrid.nurikabe.model import Nurikabe

# These rest on what no island can do, and so on every number.
_ABOUT_REACH = {
    TECHNIQUES.index(name) for name in ("out_of_reach", "only_island_in_reach", "only_island_for_a_square")
}


class _Finding(NamedTuple):
    """Cells that one technique gives one value. With no cells, a contradiction."""

    technique: int
    anchor: int
    goal: int
    """The land, or the top left of the square, that the island at the anchor must get to; or -1."""
    value: int
    cells: list[int]


def grade_directly(numbers: NDArray[np.int32], shapes: NDArray[np.int64]) -> Graded:
    """Grade the puzzles that need no what-if."""
    table = grade_block(numbers, shapes)
    return Graded(
        table[:, 0] == SOLVED, scores_of(table[:, 3:], WEIGHTS), table[:, 1], table[:, 2], TECHNIQUES
    )


class NurikabeTutor:
    colours: tuple[str, ...] = COLOURS
    weights: tuple[float, ...] = WEIGHTS

    def __init__(self, puzzle: Nurikabe, deadline: Deadline) -> None:
        self._numbers, self._width = puzzle.clues.ravel(), puzzle.width
        self._reasoner = Reasoner(puzzle._numbers, puzzle._shape, deadline)
        self._grid: Grid = np.full(self._numbers.size, -1, np.int8)

    def opening(self) -> list[Step]:
        homes = tuple(divmod(cell, self._width) for cell in np.flatnonzero(self._numbers).tolist())
        cells = tuple((row, column, 0) for row, column in homes)
        return [Step("numbers", "Every number is on land.", cells, (), homes)] if homes else []

    def fix(self, marks: tuple[Mark, ...]) -> None:
        for row, column, value in marks:
            self._grid[row * self._width + column] = value

    def step(self) -> Step | None:
        if findings := self._findings(self._grid, BASIC) or self._findings(self._grid, FURTHER):
            return self._cite(self._joined(findings[0]), self._grid, np.zeros(self._grid.size, np.bool_))
        supposed = self._reasoner.simplest_what_if(self._grid)
        return None if supposed is None else what_if(self._chain(*supposed), COLOURS, name_twice=True)

    def effort(self) -> Effort:
        outcome, level, hardest, tallies = self._reasoner.grade(self._grid)
        return Effort(outcome, tallies, LEVELS[level], TECHNIQUES[hardest] if hardest >= 0 else None)

    def _findings(self, grid: Grid, rules: int) -> list[_Finding]:
        """Return a contradiction alone, or everything on offer, easiest first."""
        fault, deductions = self._reasoner.look(grid, rules)
        if fault is not None:
            return [_Finding(*fault, -1, 0, [])]
        groups: dict[tuple[int, int, int, int], list[int]] = {}
        for technique, anchor, goal, cell, value in deductions:
            groups.setdefault((technique, anchor, goal, value), []).append(cell)
        return [_Finding(*key, sorted(groups[key])) for key in sorted(groups, key=lambda key: key[0])]

    def _joined(self, finding: _Finding) -> _Finding:
        """Where cells have no anchor in common, keep only those joined to the first."""
        if finding.anchor >= 0:
            return finding
        cells, left, width = finding.cells[:1], set(finding.cells[1:]), self._width
        for cell in cells:
            beside = (near for near in (cell - 1, cell + 1) if near // width == cell // width)
            joined = left.intersection((*beside, cell - width, cell + width))
            left -= joined
            cells += joined
        return finding._replace(cells=sorted(cells))

    def _chain(self, cell: int, value: int) -> list[Step]:
        """Follow a supposition to its contradiction, then keep only what that needs."""
        grid, waves = self._grid.copy(), []
        grid[cell] = value
        while (findings := self._findings(grid, BASIC))[0].cells:
            before, wave = grid.copy(), []
            for finding in findings:  # if two disagree, the next wave meets the contradiction
                cells = [at for at in finding.cells if grid[at] < 0]
                grid[cells] = finding.value
                wave.append(finding._replace(cells=cells))
            waves.append((before, wave))
        unused = (grid >= 0) & (self._grid < 0)
        unused[cell] = False
        chain = [self._cite(findings[0], grid, unused)]
        for before, wave in reversed(waves):
            for finding in wave:
                if wanted := [at for at in finding.cells if not unused[at]]:
                    chain.append(self._cite(finding._replace(cells=wanted), before, unused))
        return [suppose((*divmod(cell, self._width), value), COLOURS), *reversed(chain)]

    def _cite(self, finding: _Finding, grid: Grid, unused: Any) -> Step:
        """Return a finding as a step. Cite `unused` cells only if it must, and clear those in the mask."""
        technique, anchor, goal, value, cells = finding
        grid = self._fewest(finding, grid, unused)
        if not cells:  # the fault that is left may be another of the same kind
            fault, _ = self._reasoner.look(grid, 1 << technique)
            assert fault is not None
            anchor = fault[1]
        unused &= grid < 0
        homes = np.flatnonzero(self._numbers * (grid == 0))
        if technique in _ABOUT_REACH:  # show only the numbers that come close
            places = [goal, goal + self._width + 1] if TECHNIQUES[technique].endswith("square") else [goal]
            sizes = self._numbers[homes]
            distances = self._distances(homes, places if goal >= 0 else cells or [anchor])
            close = (sizes < 0) | (distances <= sizes)
            grid[homes[~close]], homes = -1, homes[close]
        width = self._width
        return word(
            technique,
            divmod(anchor, width) if anchor >= 0 else None,
            divmod(goal, width) if goal >= 0 else None,
            tuple((*divmod(cell, width), value) for cell in cells),
            tuple((*divmod(cell, width), int(grid[cell])) for cell in np.flatnonzero(grid >= 0).tolist()),
            {divmod(home, width): int(self._numbers[home]) for home in homes.tolist()},
        )

    def _fewest(self, finding: _Finding, known: Grid, unused: Any) -> Grid:
        """Forget cells, the farthest first, while the finding still follows. Halve a lot that is needed."""
        technique, anchor, goal, value, cells = finding
        grid = known.copy()
        spare = np.flatnonzero((grid >= 0) & ((self._numbers == 0) | (technique not in _ABOUT_REACH)))
        costs = self._distances(spare, cells or [anchor]) + grid.size * unused[spare]
        lots = [spare[np.argsort(costs, kind="stable")]]
        while lots:
            lot = lots.pop()
            grid[lot] = -1
            if not self._reasoner.shows(grid, technique, anchor, goal, cells, bool(value)):
                grid[lot] = known[lot]
                half = len(lot) // 2
                lots += [lot[:half], lot[half:]] if half else []
        return grid

    def _distances(self, cells: Any, targets: list[int]) -> Any:
        """Return how far each cell is from the box around the targets."""
        total = np.zeros(len(cells), np.int64)
        for places, box in zip(np.divmod(cells, self._width), np.divmod(targets, self._width), strict=True):
            total += np.maximum(np.maximum(box.min() - places, places - box.max()), 0)
        return total
