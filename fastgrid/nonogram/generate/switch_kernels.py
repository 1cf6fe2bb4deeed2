"""Seeing that a small black-and-white picture is ambiguous, without solving it.

A line keeps its clue if a run slides by one cell, or a lone cell goes to another free place among its
neighbours. Either way one filled cell moves to a blank one. A ring of such moves, along rows and columns
in turn, is a switch: it leaves every clue as it was. Most random pictures that are ambiguous have one.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import flip, highest_bit, lowest_bit, signed
from fastgrid.nonogram.explain.position_kernels import SMALL, Position, open_cells

_ROW, _COLUMN, _ACROSS, _DOWN, _FIELDS = range(5)
_LINES = SMALL + 1

SWITCH_WORDS = 2 * _LINES + _FIELDS * SMALL * SMALL


@inline
def _moves(line: int, at: int) -> int:
    """The places to which a filled cell of a line can move. Some may be past its end."""
    cell, wide = 1 << at, line << 1  # `wide` has a blank cell before the line
    after = (line + cell) & ~line & ~(line >> 1)
    before = (1 << highest_bit(~wide & (2 * cell - 1))) >> 1 & ~wide
    others, long = line ^ cell, line & (wide | line >> 1)
    beyond = long & -cell
    between = ((beyond & -beyond) - 1) & -(1 << highest_bit((long & (cell - 1)) | 1))
    free = between & ~(line | others << 1 | others >> 1)
    first, last = not wide & cell, not line >> 1 & cell
    return free if first and last else after if first else before if last else 0


@inline
def _shared(moves: int, crossing: Span, line: int) -> int:
    """Those of a line's moves that end where some move of the crossing line does."""
    kept = 0
    while moves:
        at = lowest_bit(moves)
        kept |= (crossing[at] >> line & 1) << at
        moves &= moves - 1
    return kept


@inner
def find_switches(position: Position, lines: Span, scratch: Span, cells: Span) -> bool:
    """Add the undecided cells that are in rings to a bit string, and return whether there are any.

    `lines` has the picture's rows, and from 32 on its columns. A ring may pass through a line twice, with
    moves that clash, so the picture is only very likely to be ambiguous.
    """
    across, down, moving = scratch, scratch + _LINES, scratch + 2 * _LINES
    count = 0
    for row in range(position.height):
        line, free = signed(lines[row]), signed(open_cells(position, row, 0))
        filled = line & free
        while filled:
            column, entry = lowest_bit(filled), moving + count * _FIELDS
            entry[_ROW], entry[_COLUMN], entry[_ACROSS] = row, column, _moves(line, column) & free
            entry[_DOWN] = _moves(signed(lines[_LINES + column]), row) & signed(
                open_cells(position, position.height + column, 0)
            )
            count += (entry[_ACROSS] != 0) & (entry[_DOWN] != 0)
            filled &= filled - 1

    # Drop the moves that no other joins, and the cells that this leaves stranded, until only rings are left.
    before = count + 1
    while 0 < count < before:
        for line in range(2 * _LINES):
            across[line] = 0
        for k in range(count):
            entry = moving + k * _FIELDS
            across[entry[_ROW]] |= entry[_ACROSS]
            down[entry[_COLUMN]] |= entry[_DOWN]
        before, count = count, 0
        for k in range(before):
            entry, kept = moving + k * _FIELDS, moving + count * _FIELDS
            row, column = entry[_ROW], entry[_COLUMN]
            kept[_ACROSS], kept[_DOWN] = (
                _shared(entry[_ACROSS], down, row),
                _shared(entry[_DOWN], across, column),
            )
            kept[_ROW], kept[_COLUMN] = row, column
            count += (kept[_ACROSS] != 0) & (kept[_DOWN] != 0)
    for k in range(count):
        flip(cells, moving[k * _FIELDS + _ROW] * position.width + moving[k * _FIELDS + _COLUMN])
    for row in range(position.height if count else 0):
        targets = _shared(across[row], down, row)
        while targets:
            flip(cells, row * position.width + lowest_bit(targets))
            targets &= targets - 1
    return count > 0
