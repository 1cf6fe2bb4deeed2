"""Which cell to probe next, what a probe taught, and which cell to guess.

A probe tries both values of a cell. If one fails the other holds, and otherwise whatever both imply
holds. Probing a cell again teaches nothing until one of the lines that its probe touched changes.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, as_int32, first
from fastgrid.bits.words import ALL, ONE, ZERO, Word, highest_bit, lowest_bit, signed
from fastgrid.nonogram.board import TRAIL, Board, literal, place_of

_TIERS = 3


class Probes(NamedTuple):
    touched: Span
    """For each cell, the lines that its last probe changed, folded into a word; 0 if it is due."""
    gains: Span
    """For each cell and value, how many cells its last probe decided."""
    implied_by: Span
    """For each cell and value, the number of the last probe whose first half implied it."""
    agreed: Span
    due: Span
    """The cells to probe, as bit strings by row: first those in a corner of the undecided region, which
    fail soonest, then those on its edge, then those inside it."""


@inline
def probes_words(height: int, width: int) -> int:
    return 4 * height * width + _TIERS * height * ((width + 63) >> 6)


@inline
def probes_in(state: Span, height: int, width: int) -> Probes:
    cells = height * width
    return Probes(
        first(state, cells),
        first(as_int32(state + cells), 2 * cells),
        first(as_int32(state + 2 * cells), 2 * cells),
        first(as_int32(state + 3 * cells), cells),
        first(state + 4 * cells, _TIERS * height * ((width + 63) >> 6)),
    )


@inline
def _lines_of(lit: int) -> Word:
    row, column = place_of(lit)
    return (ONE << (row & 31)) | (ONE << (32 + (column & 31)))


@inline
def _slot(board: Board, lit: int) -> int:
    row, column = place_of(lit)
    return 2 * (row * board.width + column) + (lit & 1)


@inline
def _undecided(board: Board, row: int, w: int) -> Word:
    if row < 0 or row >= board.height:
        return ZERO
    return board.lines[2 * board.words * row + w] & board.lines[(2 * row + 1) * board.words + w]


@inner
def mark_due(board: Board, probes: Probes, since: int) -> None:
    """Note the changes from trail position `since` on. If it is negative, every probe is due."""
    changed = ALL
    if since >= 0:
        changed = ZERO
        for at in range(since, board.counters[TRAIL]):
            changed |= _lines_of(board.trail[at])
    words = (board.width + 63) >> 6
    for row in range(board.height):
        for w in range(words):
            cells = _undecided(board, row, w)
            touched, due = probes.touched + (row * board.width + 64 * w), ZERO
            for at in range(highest_bit(cells) + 1 if cells != ZERO else 0):  # plain enough to vectorize
                touched[at] = ZERO if touched[at] & changed else touched[at]
                due |= np.uint64(touched[at] == ZERO) << at
            due &= cells
            in_row = (cells << 1) & (cells >> 1)
            in_column = _undecided(board, row - 1, w) & _undecided(board, row + 1, w)
            probes.due[row * words + w] = due & ~(in_row | in_column)
            probes.due[(board.height + row) * words + w] = due & (in_row ^ in_column)
            probes.due[(2 * board.height + row) * words + w] = due & in_row & in_column


@inner
def next_probe(board: Board, probes: Probes, start: int, since: int, thorough: bool) -> int:
    """Take a cell that is due, looking from row `start` on. Return its filled literal, or -1.

    Unless `thorough`, only corners are taken. A value that some probe after number `since` implied
    cannot fail, so a cell is passed over if both are implied or, unless `thorough`, if either is.
    """
    words = (board.width + 63) >> 6
    size = board.height * words
    for tier in range(_TIERS if thorough else 1):
        due, at = probes.due + tier * size, start * words
        for _ in range(size):
            while due[at] != ZERO:
                row, column = at // words, 64 * (at % words) + lowest_bit(due[at])
                due[at] &= due[at] - ONE
                implied_by = probes.implied_by + 2 * (row * board.width + column)
                if (implied_by[0] > since) + (implied_by[1] > since) <= thorough:
                    return literal(row, column, 1)
            at = at + 1 if at + 1 < size else 0
    return -1


@inner
def first_undecided(board: Board) -> int:
    """Return the filled literal of the first undecided cell, or -1."""
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            if _undecided(board, row, w) != ZERO:
                return literal(row, 64 * w + lowest_bit(_undecided(board, row, w)), 1)
    return -1


@inner
def record_half(board: Board, probes: Probes, since: int, number: int) -> int:
    """Note what half a probe, which is on the trail from `since`, implied.

    For the second half, return how many literals both imply; they are put in `agreed`.
    """
    size, slot = board.counters[TRAIL], _slot(board, board.trail[since])
    touched, agreed = probes.touched[slot >> 1], 0
    for at in range(since, size):
        lit = board.trail[at]
        touched |= _lines_of(lit)
        probes.agreed[agreed] = lit
        agreed += probes.implied_by[_slot(board, lit)] == number
        probes.implied_by[_slot(board, lit)] = number
    probes.touched[slot >> 1], probes.gains[slot] = touched, size - since
    return agreed


@inner
def best_guess(board: Board, probes: Probes) -> int:
    """Return the literal to guess: the cell whose values both decide much, and the one that decides more."""
    best, best_score = -1, -1
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            cells = _undecided(board, row, w)
            while cells != ZERO:
                column = 64 * w + lowest_bit(cells)
                cells &= cells - ONE
                cell = row * board.width + column
                blank, filled = signed(probes.gains[2 * cell]), signed(probes.gains[2 * cell + 1])
                score = blank * filled if probes.touched[cell] != ZERO else 0
                if score > best_score:
                    best, best_score = literal(row, column, filled >= blank or score == 0), score
    return best
