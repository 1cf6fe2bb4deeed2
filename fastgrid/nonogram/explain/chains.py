"""The chain of a what-if, cut down to what its contradiction needs."""

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Mark, Step, suppose
from fastgrid.nonogram.explain.wording import COLOURS, Line

_SHORT_WAVES = 3

_Link = tuple[Line, Grid, list[int]]
"""A line, the cells that it was looked at with, and the places that this decided."""


def chain_from(mark: Mark, lines: list[Line], grid: Grid, deadline: Deadline) -> list[Step]:
    """Return the steps from a mark to the contradiction that lines are known to lead it to."""
    row, column = mark[0], len(grid) + mark[1]
    ways = ({row}, _SHORT_WAVES), ({column}, _SHORT_WAVES), ({row, column}, grid.size + 1)
    links, broken, cells = next(filter(None, (_follow(mark, *way, lines, grid, deadline) for way in ways)))
    supposed = np.where(grid < 0, 0, -1).astype(np.int8)  # 0 for no use yet, 1 once a later link needs it
    chain = [broken.contradiction(_fewest(broken, cells, [], supposed))]
    for line, cells, new in reversed(links):
        deadline.insist()
        needed = line.of(supposed)
        if wanted := [at for at in new if needed[at] == 1]:
            chain.append(line.step_to(_fewest(line, cells, wanted, supposed), wanted))
    return [suppose(mark, COLOURS), *reversed(chain)]


def _follow(
    mark: Mark, changed: set[int], waves: int, lines: list[Line], grid: Grid, deadline: Deadline
) -> tuple[list[_Link], Line, Grid] | None:
    """Return the links of each wave in turn, then a line that has no placement, and its cells."""
    grid, height, links = grid.copy(), len(grid), list[_Link]()
    grid[mark[:2]] = mark[2]
    for _ in range(waves):
        deadline.insist()
        wave = []
        for line in (lines[number] for number in sorted(changed)):
            cells = line.of(grid)
            if (solved := line.solve(cells)) is None:
                return links, line, cells
            wave.append((line, cells, solved))
        changed = set()
        for line, cells, solved in wave:
            now = line.of(grid)
            if (now + solved == 1).any():
                return links, line, now
            new = np.flatnonzero((solved >= 0) & (now < 0)).tolist()
            links.append((line, cells, new))
            for row, column, value in (line.mark(at, solved[at]) for at in new):
                grid[row, column] = value
                changed.add(height + column if line.across else row)
    return None


def _fewest(line: Line, cells: Grid, wanted: list[int], supposed: Grid) -> Grid:
    """Forget each supposed cell without which the wanted places still follow, and note the rest.

    With none wanted, the line must still have no placement.
    """
    cells = cells.copy()
    for at in np.flatnonzero((line.of(supposed) == 0) & (cells >= 0)).tolist():
        value, cells[at] = cells[at], -1
        solved = line.solve(cells)
        if solved is not None and not (wanted and (solved[wanted] >= 0).all()):
            cells[at] = value
            supposed[line.mark(at, 0)[:2]] = 1
    return cells
