"""The odds that a line gives each of its cells, over all its placements: the forward-backward algorithm.

A line's state at a place is how many of the cells before it are inked. That says which colour comes next,
and whether a blank may, or must, come first. FLOATS lines, a group, are weighed at once. Odds are a colour's
against blank, as base-2 logarithms, with a table for each colour.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, take
from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import FLOATS, Floats, as_floats, clamp, floats, rough_exp2, rough_log2
from fastgrid.native.word_kernels import signed
from fastgrid.nonogram.clue_kernels import coloured, colours_of, run_of
from fastgrid.nonogram.line.scalar_kernels import offset_range, slack_of

_LEAST_SHARE = 2.0**-17  # of a cell's weight, for any value: no belief is beyond doubt
_MOST_ODDS = 60.0  # so that the ratio of two is still a normal float
_SUM, _FLOOR = 2.0**40, 2.0**-55  # each place's weights are scaled to about _SUM, and none may underflow

# A node is a state at a place. It has the weight of the ways to it that can go on with ink, that of those
# that can go on with a blank and, in colour, the cell's weight for the state's colour.
_TO_INK, _TO_BLANK, _INK = range(3)


class Lines(NamedTuple):
    """The rows or the columns. Each table has `size + 2` vectors for each group."""

    number: int
    size: int
    table: int
    """The vectors in a table."""
    bands: Span
    """For each group and place, the least and the greatest state that any of its lines can be in."""
    ends: Span
    """1 for the states that a blank may follow: the first, and those that end a run."""
    joins: Span
    """1 for the states that ink may follow with no gap."""
    inks: Span
    """For each colour, 1 for the states that it comes next after."""
    allowed: Span
    """For each colour and then for blank, 1 where a cell can have it."""
    heard: Span
    """The odds that these lines are given."""
    said: Span
    """The odds that they give back."""


@inline
def lines_in(room: Arena, number: int, size: int, colours: int) -> Lines:
    groups = (number + FLOATS - 1) // FLOATS
    table = groups * (size + 2)
    return Lines(
        number=number,
        size=size,
        table=table,
        bands=take(room, np.int32, 8 * ((groups * size + 3) // 4)),  # rounded, to keep the tables aligned
        ends=take(room, np.float32, table * FLOATS),
        joins=take(room, np.float32, table * FLOATS),
        inks=take(room, np.float32, colours * table * FLOATS),
        allowed=take(room, np.float32, (colours + 1) * table * FLOATS),
        heard=take(room, np.float32, colours * table * FLOATS),
        said=take(room, np.float32, colours * table * FLOATS),
    )


@inline
def lattice_vectors(size: int, colours: int) -> int:
    """The scratch of `weigh`: the cells' weights, a place's ways onward, and the nodes."""
    return (size + 2) * (colours + 3) + 3 * (size + 2) * (size + 4) // 2


@inline
def groups_of(lines: Lines) -> int:
    return (lines.number + FLOATS - 1) // FLOATS


@inline
def at_place(lines: Lines, line: int, i: int) -> int:
    """Where a line's place or state is in a table, counting in floats."""
    return ((line >> 3) * (lines.size + 2) + i) * FLOATS + (line & 7)


@inline
def load_line(lines: Lines, line: int, runs: Span, count: int, colours: int, cells: Span, step: int) -> None:
    """Write a clue and its known cells into tables that are 0. Cell i is `cells[i * step]`."""
    at, table = at_place(lines, line, 0), lines.table * FLOATS
    lines.ends[at] = 1
    for j in range(count):
        length, gap, colour = run_of(runs, j)
        for _ in range(length):
            lines.inks[colour * table + at] = 1
            at += FLOATS
            lines.joins[at] = 1
        lines.ends[at], lines.joins[at] = 1, 1 - gap
    for plane in range(colours + 1):
        allowed = lines.allowed + (plane * table + at_place(lines, line, 0))
        for i in range(lines.size):
            cell = cells[i * step]
            allowed[i * FLOATS] = (cell < 0) | (cell == (plane + 1 if plane < colours else 0))


@inline
def narrow_band(lines: Lines, line: int, runs: Span, count: int, solved: bool, scratch: Span) -> int:
    """Take a line into its group's band, by the offsets that the line solver left if it `solved` the line.

    Return the band's area after a group's last line, and otherwise 0. The rightmost placement is in the
    least state at every place, and the leftmost in the greatest.
    """
    size, area = lines.size, 0
    bands, slack = lines.bands + 2 * size * (line >> 3), slack_of(runs, count, size)
    for end in range(2):
        inked = base = i = 0
        for j in range(count + 1):
            least, most = offset_range(scratch, slack, j) if solved and j < count else (0, slack)
            length, gap, _ = run_of(runs, j) if j < count else (0, 0, 0)
            start = base + (least if end else most) if j < count else size
            while i < start + length:
                now, old = inked + max(i - start, 0), signed(bands[2 * i + end])
                bands[2 * i + end] = now if line & 7 == 0 else max(old, now) if end else min(old, now)
                i += 1
            inked, base = inked + length, base + length + gap
    for i in range(size if line & 7 == 7 or line == lines.number - 1 else 0):
        area += bands[2 * i + 1] - bands[2 * i] + 1
    return area


@inline
def _weigh_cells(lines: Lines, origin: int, colours: int, weights: Span) -> None:
    """Turn a group's odds into each cell's share for each colour, and then for blank."""
    for i in range(lines.size):
        heard, allowed = as_floats(lines.heard) + (origin + i), as_floats(lines.allowed) + (origin + i)
        cell = weights + i * (colours + 1)
        cell[colours] = total = floats(1.0)
        for colour in range(colours):
            cell[colour] = rough_exp2(clamp(heard[colour * lines.table], _MOST_ODDS))
            total += cell[colour]
        scale = floats(1.0) / total
        for plane in range(colours + 1):
            cell[plane] = (cell[plane] * scale + _LEAST_SHARE) * allowed[plane * lines.table]


@inline
def _forward(clues: Span, lines: Lines, group: int, weights: Span, nodes: Span) -> Span:
    """Weigh the ways to each node. Return the nodes past the last cell, indexed by state."""
    colours, width = colours_of(clues), 2 + coloured(clues)
    origin, bands = group * (lines.size + 2), lines.bands + 2 * lines.size * group
    ends, joins = as_floats(lines.ends) + origin, as_floats(lines.joins) + origin
    nodes[_TO_INK] = nodes[_TO_BLANK] = total = floats(_SUM)
    for i in range(lines.size):
        low, high, cell = signed(bands[2 * i]), signed(bands[2 * i + 1]), weights + i * (colours + 1)
        for colour in range(colours if coloured(clues) else 0):
            inks, weight = as_floats(lines.inks) + (colour * lines.table + origin), cell[colour]
            for q in range(low, high + 1):
                others = nodes[width * q + _INK] if colour else floats(0.0)
                nodes[width * q + _INK] = others + inks[q] * weight
        scale, after = floats(_SUM) / total, nodes + width * (high + 2 - low)
        ink, blank, inked, total = cell[0] * scale, cell[colours] * scale, floats(0.0), floats(1.0)
        for q in range(low, high + 1):
            node, stayed = nodes + width * q, nodes[width * q + _TO_BLANK] * blank + _FLOOR
            after[width * q + _TO_INK] = stayed + inked * joins[q]
            after[width * q + _TO_BLANK] = stayed + inked * ends[q]
            inked = node[_TO_INK] * (node[_INK] * scale if coloured(clues) else ink)
            total += stayed + inked
        after[width * (high + 1) + _TO_INK] = inked * joins[high + 1] + _FLOOR
        after[width * (high + 1) + _TO_BLANK] = inked * ends[high + 1] + _FLOOR
        nodes = after
    return nodes


@inline
def _say(lines: Lines, at: int, colours: int, sums: Span, as_blank: Floats, damping: float) -> None:
    """Turn the weights of the placements that give a cell each value into its odds."""
    least = as_blank
    for colour in range(colours):
        least += sums[colour]
    least = least * _LEAST_SHARE
    against = rough_log2(as_blank + least)
    for colour in range(colours):
        said, odds = as_floats(lines.said) + colour * lines.table, rough_log2(sums[colour] + least) - against
        said[at] = odds + (said[at] - odds) * damping


@inline
def _backward(
    clues: Span, lines: Lines, group: int, weights: Span, onward: Span, nodes: Span, damping: float
) -> None:
    """Weigh the ways on from each node, which `onward` has for a place: after ink, and after a blank."""
    colours, width, nothing = colours_of(clues), 2 + coloured(clues), floats(0.0)
    origin, bands = group * (lines.size + 2), lines.bands + 2 * lines.size * group
    ends, joins = as_floats(lines.ends) + origin, as_floats(lines.joins) + origin
    unmet = total = floats(_SUM)  # the last state of a line is the last that a blank may follow
    for q in range(signed(bands[2 * lines.size - 1]) + 1, -1, -1):
        onward[2 * q] = onward[2 * q + 1] = last = unmet * ends[q]
        unmet = unmet - last
    for i in range(lines.size - 1, -1, -1):
        low, high, cell = signed(bands[2 * i]), signed(bands[2 * i + 1]), weights + i * (colours + 1)
        scale, nodes = floats(_SUM) / total, nodes + width * (low - high - 2)
        ink, blank, total = cell[0] * scale, cell[colours] * scale, floats(1.0)
        as_ink = as_blank = floats(_FLOOR)
        for q in range(low, high + 1):
            node, if_ink, if_blank = nodes + width * q, onward[2 * q + 2], onward[2 * q + 1]
            inked = if_ink * (node[_INK] * scale if coloured(clues) else ink)
            stayed = if_blank * ends[q] * blank + _FLOOR
            as_blank += node[_TO_BLANK] * if_blank
            if coloured(clues):
                node[_TO_INK] = node[_TO_INK] * if_ink
            else:
                as_ink += node[_TO_INK] * if_ink
            onward[2 * q], onward[2 * q + 1] = stayed + inked * joins[q], stayed + inked
            total += stayed + inked
        onward[2 * high + 2] = nothing
        for colour in range(colours):
            inks, weight = as_floats(lines.inks) + (colour * lines.table + origin), as_ink
            for q in range(low, high + 1 if coloured(clues) else low):
                weight += nodes[width * q + _TO_INK] * inks[q]
            cell[colour] = weight
        _say(lines, origin + i, colours, cell, as_blank, damping)


@inner
def weigh(clues: Span, lines: Lines, lattice: Span, damping: float) -> None:
    """Work out what the lines say from what they have heard. They repeat a share `damping` of their last."""
    onward = lattice + (lines.size + 2) * (colours_of(clues) + 1)
    for group in range(groups_of(lines)):
        _weigh_cells(lines, group * (lines.size + 2), colours_of(clues), lattice)
        nodes = _forward(clues, lines, group, lattice, onward + 2 * (lines.size + 2))
        _backward(clues, lines, group, lattice, onward, nodes, damping)
