"""A nonogram as a formula in conjunctive normal form.

Variables 1 to height × width are the cells in row order, true when filled; each further colour has
as many again. Each other variable says "this run's offset is at least d". A run over a cell gives
it its colour, and a cell between two runs of a colour does not have it; nothing else is needed.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, as_int64, span
from fastgrid.native.word_kernels import bit, signed
from fastgrid.nonogram.clue_kernels import clue_of, colours_of, place_line, read_line, run_of
from fastgrid.nonogram.line.scalar_kernels import OFFSETS, PLANES, scratch_words, slack_of, solve_long
from fastgrid.nonogram.model import Nonogram

_TRUE = 2**31 - 1
_MOST_PAIRED = 6  # up to so many colours, clauses also say outright that a cell has only one


def most_literals(puzzle: Nonogram) -> int:
    """Return a bound on the length of `encode`'s result, without making it."""
    return int(_most_literals(puzzle._packed))


@kernel("const clue[]")
def _most_literals(packed: Span) -> int:
    clues = span(packed)
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    total = (2 * colours + 3 * min(colours * (colours - 1) // 2, _MOST_PAIRED**2)) * height * width + 4
    for line in range(height + width):
        (runs, count), size = clue_of(clues, line), width if line < height else height
        slack = max(slack_of(runs, count, size), 0)
        total += 14 * (count + colours) * (slack + 1) + 4 * size * (2 * colours - 1)
    return total


def encode(puzzle: Nonogram, known: Grid | None, prune: bool) -> tuple[int, NDArray[np.int32]]:
    """Return the number of variables, and the clauses end to end, each closed by a 0.

    With `prune`, offsets that the known cells of their line rule out get no variable.
    """
    cells = np.full(puzzle._shape, -1, np.int8) if known is None else known
    side, clues = max(puzzle._shape), puzzle._packed
    out, table = np.empty(most_literals(puzzle), np.int32), np.empty((side + 4) ** 2 // 4, np.int32)
    scratch = np.empty(_scratch_words(side, len(puzzle._chars) - 1), np.uint64)
    variables, size = _encode(clues, cells.reshape(-1), prune, table, scratch, out)
    return variables, out[:size]


@inner
def _clause(out: Span, size: int, a: int, b: int, c: int) -> int:
    if _TRUE in (a, b, c):
        return size
    for lit in (a, b, c):
        out[size] = lit
        size += lit != -_TRUE
    out[size] = 0
    return size + 1


@inline
def _at_least(table: Span, slack: int, run: int, offset: int) -> int:
    return _TRUE if offset <= 0 else -_TRUE if offset > slack else table[run * (slack + 1) + offset]


@kernel("int64", "int64")
def _scratch_words(side: int, colours: int) -> int:
    return 2 * PLANES + scratch_words(side, colours)


@kernel("const clue[]", "const int8[]", "boolean", "int32[]", "uint64[]", "int32[]")
def _encode(
    packed: Span, known: Span, prune: bool, table_array: Span, words: Span, out_array: Span
) -> tuple[int, int]:
    clues, cells, table, out = span(packed), span(known), span(table_array), span(out_array)
    planes, solved, scratch = span(words), span(words) + PLANES, span(words) + 2 * PLANES
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    area, variables, size = height * width, height * width * colours, 0
    for cell in range(area):
        for colour in range(colours):
            has = colour * area + cell + 1
            if cells[cell] >= 0:
                size = _clause(out, size, has if cells[cell] == colour + 1 else -has, -_TRUE, -_TRUE)
            for other in range(colour if cells[cell] < 0 and colours <= _MOST_PAIRED else 0):
                size = _clause(out, size, -has, -(other * area + cell + 1), -_TRUE)
    for line in range(height + width):
        origin, step, length = place_line(height, width, line)
        runs, count = clue_of(clues, line)
        slack, used = slack_of(runs, count, length), (length + 63) >> 6
        read_line(cells + origin, step, length, colours, planes)
        if slack < 0 or (
            prune and not solve_long(runs, count, length, colours, planes, used, solved, scratch)
        ):
            return variables, _clause(out, 0, -_TRUE, -_TRUE, -_TRUE)
        for j in range(count):
            # An offset that is ruled out shares the variable of the next one that is not.
            possible, lit, least = scratch + (OFFSETS + j * ((slack >> 6) + 1)), -_TRUE, 0
            while prune and not bit(possible, least):
                least += 1
            for offset in range(slack, 0, -1):
                if offset <= least:
                    lit = _TRUE
                elif not prune or bit(possible, offset):
                    variables += 1
                    size = _clause(out, size, -lit, variables, -_TRUE)
                    lit = variables
                table[j * (slack + 1) + offset] = lit
        # For each colour: its last run so far, and where that ends at offset 0.
        base, lasts, ends = 0, as_int64(planes), as_int64(solved)
        for colour in range(colours):
            lasts[colour], ends[colour] = -1, 0
        for j in range(
            count + colours
        ):  # past the last run, each colour has one of no length at the line's end
            run, gap, colour = run_of(runs, j) if j < count else (0, 0, j - count)
            for i in range(ends[colour], min(base + slack + run, length)):
                cell, offset = origin + i * step, i - base + 1
                has = colour * area + cell + 1
                if prune and cells[cell] >= 0:
                    has = _TRUE if cells[cell] == colour + 1 else -_TRUE
                later = _at_least(table, slack, j, offset) if j < count else _TRUE
                unended = (
                    _at_least(table, slack, lasts[colour], i - ends[colour] + 1)
                    if lasts[colour] >= 0
                    else -_TRUE
                )
                if offset <= slack:
                    size = _clause(out, size, unended, -later, -has)
                if j < count:
                    size = _clause(out, size, later, -_at_least(table, slack, j, offset - run), has)
                if 0 < j < count and offset > 0:
                    before = _at_least(table, slack, j - 1, offset)
                    if before != _at_least(table, slack, j - 1, offset + 1):
                        size = _clause(out, size, -before, later, -_TRUE)
            lasts[colour], ends[colour], base = j, base + run, base + run + gap
    return variables, size
