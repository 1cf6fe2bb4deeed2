"""A nonogram as a formula in conjunctive normal form.

Variables 1 to height × width are the cells in row order, true when filled. Each other variable
says "this run's offset is at least d". A run over a cell fills it, and a cell between two runs is
blank; nothing else is needed.
"""

import numpy as np
from numpy.typing import NDArray

from fastgrid.bits.jit import inline, inner, kernel
from fastgrid.bits.spans import Span, span
from fastgrid.bits.words import bit, signed
from fastgrid.core.grids import Grid
from fastgrid.nonogram.line import OFFSETS, scratch_words, slack_of, solve_long
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.packed import clue_of, read_line

_TRUE = 2**31 - 1


def most_literals(puzzle: Nonogram) -> int:
    """Return a bound on the length of `encode`'s result, without making it."""
    total = 2 * puzzle.width * puzzle.height + 1
    for clues, size in ((puzzle.rows, puzzle.width), (puzzle.columns, puzzle.height)):
        for clue in clues:
            slack = max(size + 1 - sum(clue) - len(clue), 0)
            total += 14 * (len(clue) + 1) * (slack + 1) + 4 * size
    return total


def encode(puzzle: Nonogram, known: Grid | None, prune: bool) -> tuple[int, NDArray[np.int32]]:
    """Return the number of variables, and the clauses end to end, each closed by a 0.

    With `prune`, offsets that the known cells of their line rule out get no variable.
    """
    cells = np.full(puzzle._shape, -1, np.int8) if known is None else known
    side = max(puzzle._shape)
    out = np.empty(most_literals(puzzle), np.int32)
    table, scratch = np.empty((side + 4) ** 2 // 4, np.int32), np.empty(_scratch_words(side), np.uint64)
    variables, size = _encode(puzzle._packed, cells.reshape(-1), prune, table, scratch, out)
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


@kernel("int64")
def _scratch_words(side: int) -> int:
    return 64 + scratch_words(side)


@kernel("const int32[]", "const int8[]", "boolean", "int32[]", "uint64[]", "int32[]")
def _encode(
    packed: Span, known: Span, prune: bool, table_array: Span, words: Span, out_array: Span
) -> tuple[int, int]:
    clues, cells, table, out = span(packed), span(known), span(table_array), span(out_array)
    fill, blank, solved, scratch = span(words), span(words) + 16, span(words) + 32, span(words) + 64
    height, width = signed(clues[0]), signed(clues[1])
    variables, size = height * width, 0
    for cell in range(variables):
        if cells[cell] >= 0:
            size = _clause(out, size, cell + 1 if cells[cell] else -cell - 1, -_TRUE, -_TRUE)
    for line in range(height + width):
        origin, step, length = (line * width, 1, width) if line < height else (line - height, width, height)
        runs, count = clue_of(clues, line)
        slack = slack_of(runs, count, length)
        read_line(cells + origin, step, length, fill, blank)
        if slack < 0 or (prune and not solve_long(runs, count, length, fill, blank, solved, scratch)):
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
        base = 0
        for j in range(count + 1):
            run = runs[j] if j < count else 0
            for i in range(max(base - 1, 0), min(base + slack + run, length)):
                cell, offset = origin + i * step, i - base + 1
                filled = cell + 1 if cells[cell] < 0 or not prune else _TRUE if cells[cell] else -_TRUE
                later = _at_least(table, slack, j, offset) if j < count else _TRUE
                unended = _at_least(table, slack, j - 1, offset + 1) if j else -_TRUE
                if offset <= slack:
                    size = _clause(out, size, unended, -later, -filled)
                if j < count:
                    size = _clause(out, size, later, -_at_least(table, slack, j, offset - run), filled)
                if 0 < j < count and offset > 0:
                    before = _at_least(table, slack, j - 1, offset)
                    if before != _at_least(table, slack, j - 1, offset + 1):
                        size = _clause(out, size, -before, later, -_TRUE)
            base += run + 1
    return variables, size
