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
from fastgrid.native.vectors import PLANE_WORDS
from fastgrid.native.word_kernels import (
    ALL,
    ONE,
    ZERO,
    Word,
    below,
    bit,
    highest_bit,
    lowest_bit,
    popcount,
    signed,
)
from fastgrid.nonogram.clue_kernels import colours_of
from fastgrid.nonogram.solve.board_kernels import (
    TRAIL,
    Board,
    literal,
    opposite,
    place_of,
    plane_of,
    undecided,
    values_of,
)

SIDE, COPY = 32, 64
"""The longest side for `narrow_kernels.py`, and the words of a copy of such a board: rows, then columns."""

_TIERS = 3
# The probe to make next is the likeliest to fail. These count against a cell: each tier, each probe that it
# has come through, each value that some probe has implied, and each neighbour that is not inked.
_TIER_COST, _TRY_COST, _IMPLIED_COST, _BLANK_SIDE_COST = 24, 6, 4, 3
_MOST_COMPARED = 512
_COUNT, _TIER = range(2)


class Probes(NamedTuple):
    touched: Span
    """For each cell, the lines that its last probe changed, folded into a word; 0 if it is due."""
    gains: Span
    """For each cell and value, how many strikes its last probe made."""
    implied_by: Span
    """For each cell and plane, the last probe to strike it: its number times the planes, plus the last
    turn up to which every turn did."""
    implied: Span
    """The strikes of all probes since the board last changed, laid out as its rows are."""
    once_implied: Span
    """The same, for the probes before that."""
    tries: Span
    """For each cell, how many probes it has had."""
    copies: Span
    """Three copies of a narrow board, and the numbers from 0 for each word of a vector."""
    agreed: Span
    """The strikes that every turn of the current probe has made."""
    due: Span
    """The cells to probe, each as `cost << 20 | row << 10 | column`. They are listed a tier at a time: those
    in a corner of the undecided region, which fail soonest, then those on its edge, then those inside it."""
    listed: Span
    """How many cells are in `due`, and the next tier to list."""


@inline
def probes_in(room: Arena, board: Board) -> Probes:
    cells, colours = board.height * board.width, colours_of(board.clues)
    return Probes(
        touched=take(room, np.uint64, cells),
        gains=take(room, np.int32, (colours + 1) * cells),
        implied_by=take(room, np.int32, (colours + 1) * cells),
        implied=take(room, np.uint64, (colours + 1) * board.height * board.words),
        once_implied=take(room, np.uint64, (colours + 1) * board.height * board.words),
        tries=take(room, np.int32, cells),
        copies=take(room, np.uint64, 3 * COPY + PLANE_WORDS),
        agreed=take(room, np.int32, colours * cells + 1),
        due=take(room, np.int32, cells + 1),
        listed=take(room, np.int64, 2),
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
def clear_probes(board: Board, probes: Probes, stamps: bool) -> None:
    """Get ready for the first probe. Only `record_turn` needs `stamps`."""
    cells, planes = board.height * board.width, colours_of(board.clues) + 1
    for slot in range(planes * cells * stamps):
        probes.implied_by[slot] = 0
    for cell in range(cells):
        probes.tries[cell] = 0
    for at in range(planes * board.height * board.words):
        probes.implied[at] = probes.once_implied[at] = ZERO


@inner
def mark_due(board: Board, probes: Probes, since: int) -> None:
    """Note the changes from trail position `since` on. If it is negative, every probe is due."""
    changed = ALL
    if since >= 0:
        changed = ZERO
        for at in range(since, board.counters[TRAIL]):
            changed |= _lines_of(board.trail[at])
    for at in range((colours_of(board.clues) + 1) * board.height * board.words):
        probes.once_implied[at] |= probes.implied[at]
        probes.implied[at] = ZERO
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            if undecided(board, row, w) != ZERO:
                touched = probes.touched + (row * board.width + 64 * w)
                for at in range(min(board.width - 64 * w, 64)):  # plain enough to vectorize
                    touched[at] &= ZERO - np.uint64(touched[at] & changed == ZERO)
    probes.listed[_COUNT] = probes.listed[_TIER] = 0


@inline
def _implied_plane(board: Board, probes: Probes, entry: int) -> Span:
    return probes.implied + ((colours_of(board.clues) + 1) * place_of(entry)[0] + (entry & 31)) * board.words


@inline
def _can_pass_over(board: Board, probes: Probes, row: int, column: int, thorough: bool) -> bool:
    """A value that a probe has implied cannot fail. So a cell of two values needs no probe if both are
    implied or, unless `thorough`, if either is.
    """
    values, implied = values_of(board, row, column), 0
    for value in (lowest_bit(values), highest_bit(values)):
        implied += bit(_implied_plane(board, probes, opposite(board, literal(row, column, value))), column)
    return implied > thorough and popcount(values) <= 2


@inline
def _can_be_blank(board: Board, row: int, w: int) -> Word:
    """The cells in one word of a row that can be blank. Outside the board, all can."""
    if not 0 <= row < board.height:
        return ALL
    return plane_of(board, row, colours_of(board.clues))[w] | ~below(board.width - 64 * w)


@inline
def _list_tier(board: Board, probes: Probes, tier: int) -> None:
    """Add to `due` the cells of a tier that need a probe."""
    words, colours, count = board.words, colours_of(board.clues), probes.listed[_COUNT]
    for w in range((board.width + 63) >> 6):
        before, cells = ZERO, undecided(board, 0, w)
        for row in range(board.height):
            after = undecided(board, row + 1, w)
            in_row, in_column = (cells << 1) & (cells >> 1), before & after
            edge = in_row ^ in_column if tier == 1 else in_row & in_column
            left = cells & (edge if tier else ~(in_row | in_column))
            before, cells = cells, after
            if left == ZERO:
                continue
            above, beside, under = (
                _can_be_blank(board, row - 1, w),
                _can_be_blank(board, row, w),
                _can_be_blank(board, row + 1, w),
            )
            at = (colours + 1) * row * words + w
            one, other = probes.once_implied[at], probes.once_implied[at + colours * words]
            while left != ZERO:
                i = lowest_bit(left)
                left &= left - ONE
                cell = row * board.width + 64 * w + i
                bare = signed((above >> i) & ONE) + signed((under >> i) & ONE)
                bare += signed(((beside << 1 | ONE) >> i) & ONE) + signed(((beside >> 1) >> i) & ONE)
                implied = signed((one >> i) & ONE) + signed((other >> i) & ONE)
                cost = (
                    _TIER_COST * tier
                    + _TRY_COST * probes.tries[cell]
                    + _IMPLIED_COST * implied
                    + _BLANK_SIDE_COST * bare
                )
                probes.due[count] = (min(cost, 2047) << 20) | (row << 10) | (64 * w + i)
                count += probes.touched[cell] == ZERO
    probes.listed[_COUNT], probes.listed[_TIER] = count, tier + 1


@inner
def next_probe(board: Board, probes: Probes, thorough: bool) -> int:
    """Take the cell that is due at the least cost. Return its first literal, or -1.

    Unless `thorough`, only corners are taken.
    """
    due, listed = probes.due, probes.listed
    while True:
        count, tier, best = listed[_COUNT], listed[_TIER], np.int32(2**31 - 1)
        start = max(count - _MOST_COMPARED, 0)
        for at in range(start, count):
            best = min(best, due[at])
        if tier < (_TIERS if thorough else 1) and (
            count == 0 or best >> 20 > _TIER_COST * tier + 4 * _BLANK_SIDE_COST
        ):
            _list_tier(board, probes, tier)
            continue
        if count == 0:
            return -1
        last, listed[_COUNT] = due[count - 1], count - 1
        for at in range(start, count):
            due[at] = last if due[at] == best else due[at]
        row, column = signed(best >> 10) & 1023, signed(best) & 1023
        if not _can_pass_over(board, probes, row, column, thorough):
            probes.tries[row * board.width + column] += 1
            return next_value(board, row, column, 32)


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
        at_column = place_of(entry)[1]
        _implied_plane(board, probes, entry)[at_column >> 6] |= ONE << (at_column & 63)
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
