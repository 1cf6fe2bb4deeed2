"""Probing a small black-and-white board, where a line's two planes fit in one word.

Each value of the cell is tried on a copy of the board, so there is no trail to write or undo, and the
lines that wait are the bits of a word. What is learnt needs no more line logic: if one value fails it is the
other's fixpoint, and what two fixpoints agree on is a fixpoint too.
"""

import numpy as np

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import PLANE_WORDS, as_planes, plane
from fastgrid.native.word_kernels import ONE, ZERO, Word, highest_bit, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured
from fastgrid.nonogram.line.scalar_kernels import solve_short
from fastgrid.nonogram.solve.board_kernels import (
    LINE_SOLVES,
    SCRAMBLE,
    TRAIL,
    WORK,
    Board,
    literal,
    place_of,
    strike,
    undo,
)
from fastgrid.nonogram.solve.probing_kernels import COPY, SIDE, Probes

_LOW = np.uint64((1 << SIDE) - 1)  # where a line can be filled; where it can be blank is above that
_BOTH = np.uint64(1 << SIDE | 1)
_MEMO_START = 4  # `propagate` uses the words before it

# The memo has 2**bits entries for each line. It starts small, as most boards need few probes.
_FIRST_BITS, _LATER_BITS, _PROBES_BEFORE_GROWING = 4, 7, 32


@inline
def is_narrow(board: Board) -> bool:
    return not coloured(board.clues) and max(board.height, board.width) <= SIDE


@inline
def copy_board(board: Board, probes: Probes) -> None:
    """Make the first of the `copies`, which the others start from, match the board."""
    for at in range(COPY):
        probes.copies[at] = ZERO
    for line in range(board.height + board.width):
        at = line if line < board.height else SIDE + line - board.height
        probes.copies[at] = board.lines[2 * line] | (board.lines[2 * line + 1] << SIDE)
    for at in range(PLANE_WORDS):
        probes.copies[3 * COPY + at] = at


@inline
def _solve(board: Board, line: int, settled: Word, now: Word) -> tuple[Word, int]:
    """Return a line after line logic, or 0 on a conflict, and how many runs that looked at.

    Only the stretch that was open when the line was `settled` is solved: blank cells part it from the rest.
    """
    open_cells = settled & (settled >> SIDE)
    start, end = lowest_bit(open_cells), highest_bit(open_cells) + 1
    filled, (runs, count) = settled & ~(settled >> SIDE) & _LOW, clue_of(board.clues, line)
    heads = filled & ~(filled << 1)
    before, after = popcount(heads & ((ONE << start) - ONE)), popcount(heads >> end)
    count -= before + after
    inside, planes = (ONE << end) - (ONE << start), board.solved
    planes[0], planes[1] = (now & inside) >> start, ((now >> SIDE) & inside) >> start
    if not solve_short(runs + before, count, end - start, 1, planes, 1, planes, board.scratch):
        return ZERO, count
    return (now & ~(inside * _BOTH)) | ((planes[0] | (planes[1] << SIDE)) << start), count


@inner
def _try(board: Board, copies: Span, copy: Span, lit: int, bits: int) -> tuple[int, Word]:
    """Settle a copy with one more cell decided.

    Return how many cells that decides, or 0 on a conflict, and the lines that changed: rows, then columns.
    """
    (row, column), places = place_of(lit), as_planes(copies + 3 * COPY)[0]
    for at in range(COPY // PLANE_WORDS):
        as_planes(copy)[at] = as_planes(copies)[at]
    copy[row] ^= ONE << (column + SIDE * (lit & 1))
    copy[SIDE + column] ^= ONE << (row + SIDE * (lit & 1))
    waiting, crossing, touched = ONE << row, ONE << column, ZERO
    half, gain, solves, work = 0, 1, 0, 0
    while waiting | crossing != ZERO and gain:
        own, other = copy + SIDE * half, as_planes(copy + SIDE * (1 - half))
        first = board.height * half
        touched |= waiting << (SIDE * half)
        while waiting != ZERO:
            at = lowest_bit(waiting)
            waiting &= waiting - ONE
            old = own[at]
            memo = board.memo + (
                _MEMO_START + 2 * (((first + at) << bits) + signed((old * SCRAMBLE) >> (64 - bits)))
            )
            solves += 1
            if memo[0] != old:
                memo[0], (memo[1], count) = old, _solve(board, first + at, copies[SIDE * half + at], old)
                work += count
            if memo[1] == ZERO:
                gain = 0
                break
            own[at], lost = memo[1], old ^ memo[1]
            gain += popcount(lost)
            crossing |= (lost | (lost >> SIDE)) & _LOW
            moved = plane(lost) >> places  # a branch on each cell would cost more than telling every line
            for group in range(SIDE // PLANE_WORDS):
                other[group] ^= ((moved >> (PLANE_WORDS * group)) & _BOTH) << at
        waiting, crossing, half = crossing, ZERO, 1 - half
    board.counters[LINE_SOLVES] += solves
    board.counters[WORK] += work + 3 * solves
    return gain, touched


@inline
def probe_narrow(board: Board, probes: Probes, lit: int, number: int) -> bool:
    """Make probe `number`, of a literal's cell, and leave the board settled. False if both values fail."""
    bits = _FIRST_BITS if number < _PROBES_BEFORE_GROWING else _LATER_BITS
    if number == 1 or number == _PROBES_BEFORE_GROWING:
        for at in range(2 * (board.height + board.width) << bits):
            board.memo[_MEMO_START + at] = ZERO
    root, (row, column) = probes.copies, place_of(lit)
    cell, blank, filled = row * board.width + column, root + COPY, root + 2 * COPY
    if_filled, touched = _try(board, root, filled, literal(row, column, 1), bits)
    if_blank, more = _try(board, root, blank, literal(row, column, 0), bits)
    if not if_filled and not if_blank:
        return False
    probes.touched[cell], probes.gains[2 * cell], probes.gains[2 * cell + 1] = (
        touched | more,
        if_blank,
        if_filled,
    )
    one, other, news = filled if if_filled else blank, blank if if_blank else filled, ZERO
    for at in range(board.height):
        implied = root[at] ^ (one[at] & other[at])
        probes.implied[2 * at] |= implied & _LOW
        probes.implied[2 * at + 1] |= implied >> SIDE
        news |= np.uint64(root[at] != one[at] | other[at]) << at
    while news != ZERO:
        at = lowest_bit(news)
        news &= news - ONE
        lost = root[at] ^ (one[at] | other[at])
        while lost != ZERO:
            strike(board, literal(at, lowest_bit(lost) % SIDE, lowest_bit(lost) // SIDE))
            lost &= lost - ONE
    undo(board, board.counters[TRAIL])  # it only empties the queue
    return True
