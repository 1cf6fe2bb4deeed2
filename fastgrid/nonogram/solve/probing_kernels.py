"""Which cell to probe next, what a probe taught, and which cell to guess.

A probe tries each value of a cell, a turn for each. A value that fails is ruled out, and otherwise
whatever they all imply holds. Probing a cell again teaches nothing until one of the lines that its
probe touched changes.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, take
from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ALL, ONE, ZERO, Word, highest_bit, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import colours_of
from fastgrid.nonogram.solve.board_kernels import (
    TRAIL,
    Board,
    literal,
    opposite,
    place_of,
    undecided,
    values_of,
)

_TIERS = 3


class Probes(NamedTuple):
    touched: Span
    """For each cell, the lines that its last probe changed, folded into a word; 0 if it is due."""
    gains: Span
    """For each cell and value, how many strikes its last probe made."""
    implied_by: Span
    """For each cell and plane, the last probe to strike it: its number times the planes, plus the last
    turn up to which every turn did."""
    agreed: Span
    """The strikes that every turn of the current probe has made."""
    due: Span
    """The cells to probe, as bit strings by row: first those in a corner of the undecided region, which
    fail soonest, then those on its edge, then those inside it."""


@inline
def probes_in(room: Arena, board: Board) -> Probes:
    cells, colours = board.height * board.width, colours_of(board.clues)
    return Probes(
        touched=take(room, np.uint64, cells),
        gains=take(room, np.int32, (colours + 1) * cells),
        implied_by=take(room, np.int32, (colours + 1) * cells),
        agreed=take(room, np.int32, colours * cells + 1),
        due=take(room, np.uint64, _TIERS * board.height * ((board.width + 63) >> 6)),
    )


@inline
def _lines_of(lit: int) -> Word:
    row, column = place_of(lit)
    return (ONE << (row & 31)) | (ONE << (32 + (column & 31)))


@inline
def _slot(board: Board, planes: int, lit: int) -> int:
    row, column = place_of(lit)
    return planes * (row * board.width + column) + (lit & 31)


@inline
def next_value(board: Board, row: int, column: int, last: int) -> int:
    """Return the literal of an undecided cell's highest value below `last`, or -1."""
    values = values_of(board, row, column) & ((1 << last) - 1)
    return literal(row, column, highest_bit(values)) if values else -1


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
            cells = undecided(board, row, w)
            touched, due = probes.touched + (row * board.width + 64 * w), ZERO
            for at in range(highest_bit(cells) + 1 if cells != ZERO else 0):  # plain enough to vectorize
                touched[at] = ZERO if touched[at] & changed else touched[at]
                due |= np.uint64(touched[at] == ZERO) << at
            due &= cells
            in_row = (cells << 1) & (cells >> 1)
            in_column = undecided(board, row - 1, w) & undecided(board, row + 1, w)
            probes.due[row * words + w] = due & ~(in_row | in_column)
            probes.due[(board.height + row) * words + w] = due & (in_row ^ in_column)
            probes.due[(2 * board.height + row) * words + w] = due & in_row & in_column


@inner
def next_probe(board: Board, probes: Probes, start: int, since: int, thorough: bool) -> int:
    """Take a cell that is due, looking from row `start` on. Return its first literal, or -1.

    Unless `thorough`, only corners are taken. A value that some probe after number `since` implied
    cannot fail, so a cell of two values is passed over if both are implied or, unless `thorough`, if
    either is.
    """
    words, planes = (board.width + 63) >> 6, colours_of(board.clues) + 1
    size = board.height * words
    for tier in range(_TIERS if thorough else 1):
        due, at = probes.due + tier * size, start * words
        for _ in range(size):
            while due[at] != ZERO:
                row, column = at // words, 64 * (at % words) + lowest_bit(due[at])
                due[at] &= due[at] - ONE
                values, implied = values_of(board, row, column), 0
                for value in (lowest_bit(values), highest_bit(values)):
                    slot = _slot(board, planes, opposite(board, literal(row, column, value)))
                    implied += probes.implied_by[slot] >= (since + 1) * planes
                if implied <= thorough or popcount(values) > 2:
                    return literal(row, column, highest_bit(values))
            at = at + 1 if at + 1 < size else 0
    return -1


@inner
def first_undecided(board: Board) -> int:
    """Return the first literal of the first undecided cell, or -1."""
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            cells = undecided(board, row, w)
            if cells != ZERO:
                return next_value(board, row, 64 * w + lowest_bit(cells), 32)
    return -1


@inner
def record_turn(board: Board, probes: Probes, lit: int, since: int, number: int, turn: int) -> int:
    """Note what one value of a probe, which is on the trail from `since`, implied.

    After the first turn, return how many strikes every turn so far implies; they are put in `agreed`.
    """
    size, planes, (row, column) = board.counters[TRAIL], colours_of(board.clues) + 1, place_of(lit)
    touched, agreed, stamp = probes.touched[row * board.width + column], 0, number * planes
    for at in range(since, size):
        entry = board.trail[at]
        slot = _slot(board, planes, entry)
        touched |= _lines_of(entry)
        held = probes.implied_by[slot] == stamp + turn - 1
        probes.agreed[agreed], probes.implied_by[slot] = entry, stamp + turn * held
        agreed += held
    probes.touched[row * board.width + column], probes.gains[_slot(board, planes, lit)] = (
        touched,
        size - since,
    )
    return agreed


@inner
def best_guess(board: Board, probes: Probes) -> int:
    """Return the literal to guess: of a cell whose few values all decide much, the one that decides most."""
    best, best_score, planes = -1, -1, colours_of(board.clues) + 1
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            cells = undecided(board, row, w)
            while cells != ZERO:
                column = 64 * w + lowest_bit(cells)
                cells &= cells - ONE
                cell, values = row * board.width + column, values_of(board, row, column)
                least, most, choice = 1 << 30, 0, highest_bit(values)
                for value in range(planes if probes.touched[cell] != ZERO else 0):
                    if (values >> value) & 1:
                        gain = signed(probes.gains[planes * cell + value])
                        least, most, choice = (
                            min(least, gain),
                            max(most, gain),
                            value if gain >= most else choice,
                        )
                score = least * most >> (2 * popcount(values) - 4)
                if score > best_score:
                    best, best_score = literal(row, column, choice), score
    return best
