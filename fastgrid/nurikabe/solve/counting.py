"""Clauses that count the sea, for boards that have little of it.

A run is a stretch of one colour in a row or a column. A connected sea of S cells has at least S - 1 joins,
so it has at most S + 1 runs. Two bounds follow, which clause learning cannot find by itself:

- Each row and column through an island has a run of sea on each side where the island is clear of the
  edge. So the sea must be long enough to go round any one island.
- A line has one more run of land than of sea, less its ends that are sea. An island has a run in each row
  and column of its bounding box. So all the boxes' widths and heights, and the sea along the edge, share
  a budget of S + 1 + the board's width and height.

A bay, a line in which an island has a second run, takes one more from each.

A literal is 2 * variable, plus 1 if it is negated. A count is a list of literals, of which item i says "more
than i". Most are forced upwards only, so a solution may have several models.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline

TRUE, FALSE, END = 0, 1, -1
_MOST_CELLS_TIMES_ISLANDS = 12_000  # the clauses for more would take over a second to write
_MOST_BAYS = 10  # that are counted for one island

Count = list[int]
Literals = list[list[int]]
"""A literal for each cell, by row."""


class Island(NamedTuple):
    size: int
    takes: Literals


def slack(clues: NDArray[np.int32]) -> int | None:
    """Return what is left of the budget if every island is compact, or None if counting does not apply."""
    sizes = clues[clues != 0].tolist()
    if min(clues.shape) < 2 or not sizes or min(sizes) < 0:
        return None
    if clues.size * len(sizes) > _MOST_CELLS_TIMES_ISLANDS:
        return None
    sea = clues.size - sum(sizes)
    return int(sea + 1 + sum(clues.shape) - sum(isqrt(4 * size - 1) + 1 for size in sizes))


class Counting:
    """The clauses, each followed by END, on variables from `variables` up."""

    def __init__(
        self, sea: Literals, islands: Sequence[Island], variables: int, most_slack: int, deadline: Deadline
    ) -> None:
        """The shared budget is left out if it has more to spare than `most_slack`."""
        self.variables, self.clauses = variables, list[int]()
        self._deadline = deadline
        self._sea, self._height, self._width = sea, len(sea), len(sea[0])
        self._runs = self._height * self._width - sum(island.size for island in islands) + 1
        boxes = [self._box(island) for island in islands]
        self._one_of_two_is_inland(islands, [box.on_edge for box in boxes])
        spare = self._runs + self._height + self._width - sum(box.least for box in boxes)
        # The sea follows each island's stretch of the edge, unless one island has all of it.
        spare += any(all(literal != FALSE for literal in _edge(island.takes)) for island in islands)
        if spare < 0:
            self._add()
        elif spare <= most_slack:
            counts = [self._excess(box, spare + 1) for box in boxes] + self._edge_sea()
            total = self._total(counts + [box.bays for box in boxes], spare + 1)
            self._add(_more_than(total, spare) ^ 1)

    def _new(self) -> int:
        self.variables += 1
        if self.variables % 256 == 0:
            self._deadline.insist()
        return 2 * self.variables - 2

    def _add(self, *literals: int) -> None:
        if TRUE not in literals:
            distinct = dict.fromkeys(literals)
            if not any(literal ^ 1 in distinct for literal in literals):
                self.clauses += (*distinct, END)

    def _any(self, literals: Iterable[int]) -> int:
        """Return a literal that is true just when one of these is."""
        left = [literal for literal in dict.fromkeys(literals) if literal != FALSE]
        if TRUE in left or len(left) < 2:
            return min(left, default=FALSE)
        either = self._new()
        self._add(either ^ 1, *left)
        for literal in left:
            self.clauses += literal ^ 1, either, END
        return either

    def _sum(self, first: Count, second: Count, most: int) -> Count:
        total = [self._new() for _ in range(min(len(first) + len(second), most))]
        for i, j in product(range(len(first) + 1), range(len(second) + 1)):
            if 0 < i + j <= most:
                self._add(_more_than(first, i - 1) ^ 1, _more_than(second, j - 1) ^ 1, total[i + j - 1])
        return total

    def _total(self, counts: list[Count], most: int) -> Count:
        """Bailleux and Boufkhad's totalizer, which stops counting at `most`."""
        counts = [count for count in counts if count]
        if len(counts) < 2:
            return counts[0] if counts else []
        half = len(counts) // 2
        return self._sum(self._total(counts[:half], most), self._total(counts[half:], most), most)

    def _extent(self, lines: Iterable[Sequence[int]]) -> tuple[Count, int, int]:
        """Count the lines that an island is in. Also return whether it is in the first, and the last."""
        present = [self._any(line) for line in lines]
        start = present.index(TRUE)
        before = [literal for literal in present[:start][::-1] if literal != FALSE]
        after = [literal for literal in present[start:] if literal != FALSE]
        for side in before, after:
            for nearer, further in pairwise(side):
                self._add(further ^ 1, nearer)
        extent = self._sum(before, after, len(present))
        for i, j in product(range(len(before) + 1), range(len(after) + 1)):
            self._add(_more_than(before, i), _more_than(after, j), _more_than(extent, i + j) ^ 1)
        return extent, present[0], present[-1]

    def _box(self, island: Island) -> "_Box":
        """Measure an island's bounding box. It must hold the island, and the sea must get round it."""
        height, top, bottom = self._extent(island.takes)
        width, left, right = self._extent(zip(*island.takes, strict=True))
        for columns in range(1, len(width) + 1):
            self._add(_more_than(width, columns), _more_than(height, (island.size - 1) // columns))
        bays = self._total([[flag] for flag in self._second_runs(island)], _MOST_BAYS)
        ends, sides = ([(), (one,), (other,), (one, other)] for one, other in ((top, bottom), (left, right)))
        for clear_ends, clear_sides in product(ends, sides):
            self._go_round(width, height, bays, clear_ends, clear_sides)
        on_edge = self._any((top, bottom, left, right))
        known = [(r, c) for r, line in enumerate(island.takes) for c, own in enumerate(line) if own == TRUE]
        rows, columns = (len(set(lines)) for lines in zip(*known, strict=True))
        spans = {
            (across, down): across + down
            for across, down in product(range(columns, len(width) + 1), range(rows, len(height) + 1))
            if across * down >= island.size
        }
        return _Box(width, height, bays, on_edge, min(spans.values(), default=0) + (on_edge == TRUE))

    def _go_round(
        self, width: Count, height: Count, bays: Count, ends: Sequence[int], sides: Sequence[int]
    ) -> None:
        """Bound an island's box for when it is clear of some edges, of which these say that it meets them."""
        for columns in range(1, len(width) + 1):
            most = len(height)  # rows
            for extra in range(len(bays) + 1):
                runs = self._runs - (columns + 1) * len(ends) - extra
                rows = 0 if runs < 0 else runs // len(sides) - 1 if sides else most
                if rows < most:
                    most, sizes = rows, ((width, columns - 1), (height, rows), (bays, extra - 1))
                    self._add(*ends, *sides, *(_more_than(*size) ^ 1 for size in sizes))

    def _excess(self, box: "_Box", most: int) -> Count:
        """Count what an island takes from the budget beyond its least: its box, and one cell of edge sea."""
        excess = [self._new() for _ in range(most)]
        for less, more in pairwise(excess):
            self._add(more ^ 1, less)
        for (i, wide), (j, high) in product(enumerate(box.width, 1), enumerate(box.height, 1)):
            for cost, condition in (i + j, TRUE), (i + j + 1, box.on_edge):
                if box.least < cost:
                    self._add(wide ^ 1, high ^ 1, condition ^ 1, excess[min(cost - box.least, most) - 1])
        return excess

    def _edge_sea(self) -> list[Count]:
        """Count the sea on the edge beyond the first cell of each stretch. A corner ends two lines."""
        edge, sea = _edge(self._sea), self._sea
        pairs = [self._any((one ^ 1, other ^ 1)) ^ 1 for one, other in pairwise([*edge, edge[0]])]
        corners = sea[0][0], sea[0][-1], sea[-1][0], sea[-1][-1]
        return [[literal] for literal in (*pairs, *corners) if literal != FALSE]

    def _second_runs(self, island: Island) -> list[int]:
        """Return a literal for each line in which an island may have more than one run."""
        flags = []
        for line in *island.takes, *zip(*island.takes, strict=True):
            earlier = twice = FALSE
            for first, second, third in zip(line, line[1:], line[2:], strict=False):
                earlier = self._any((earlier, first))
                if FALSE not in (earlier, second ^ 1, third):
                    twice = self._new() if twice == FALSE else twice
                    self._add(earlier ^ 1, second, third ^ 1, twice)
            flags += [] if twice == FALSE else [twice]
        return flags

    def _one_of_two_is_inland(self, islands: Sequence[Island], on_edge: Sequence[int]) -> None:
        """Islands that meet at a corner would cut the sea if both met the edge."""
        sea = self._sea
        moored = [[self._new() for _ in line] for line in sea]  # whether the cell's island meets the edge
        for island, meets in zip(islands, on_edge, strict=True):
            for line, flags in zip(island.takes, moored, strict=True):
                for own, flag in zip(line, flags, strict=True):
                    self._add(own ^ 1, meets ^ 1, flag)
        for r, c in product(range(self._height - 1), range(self._width - 1)):
            for one, other in (c, c + 1), (c + 1, c):
                self._add(
                    moored[r][one] ^ 1, moored[r + 1][other] ^ 1, sea[r][other] ^ 1, sea[r + 1][one] ^ 1
                )


class _Box(NamedTuple):
    width: Count
    height: Count
    bays: Count
    """The lines in which it has a second run, and so the sea has one more."""
    on_edge: int
    least: int
    """What the island is sure to take from the budget."""


def _more_than(count: Count, number: int) -> int:
    return TRUE if number < 0 else count[number] if number < len(count) else FALSE


def _edge(grid: Literals) -> list[int]:
    """Return the cells along the edge of the board, in order round it."""
    middle = grid[1:-1]
    return [*grid[0], *(line[-1] for line in middle), *grid[-1][::-1], *(line[0] for line in middle[::-1])]
