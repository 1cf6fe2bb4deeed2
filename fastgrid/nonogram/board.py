"""A board being solved: its lines as bitsets, a trail to undo by, and propagation to a fixpoint.

Lines are numbered rows first, then columns. A literal is `row << 11 | column << 1 | value`.
All state lives in one span that the caller owns, so work can pause anywhere and go on later.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, as_int8, as_int32, as_int64, first
from fastgrid.bits.words import ONE, ZERO, Word, below, flip, lowest_bit, popcount, signed
from fastgrid.nonogram.line import SHORT, scratch_words, slack_of, solve_long, solve_short
from fastgrid.nonogram.packed import clue_of
from fastgrid.nonogram.sweeps import SWEEP_WORDS, SWEPT, sweep

SETTLED, CONFLICT, PAUSED = 0, 1, 2

# The first words of the state are counters. A search may use those from BOARD_COUNTERS up.
LINE_SOLVES, WORK, FAILED_LINE, TRAIL, _HEAD, _TAIL, _REMEMBERS, BOARD_COUNTERS = range(8)
COUNTERS = 24

_QUEUE = 4096  # a ring with room for every line
_MEMO_BITS = 7  # each line remembers 2**7 of its solves, in four words each
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Board(NamedTuple):
    clues: Span
    height: int
    width: int
    words: int
    counters: Span
    lines: Span
    """For each line, `words` of can-fill and then `words` of can-blank."""
    trail: Span
    queue: Span
    queued: Span
    scratch: Span
    memo: Span


@inline
def _memo_words(height: int, width: int) -> int:
    """The memo's room, which is also that of the first sweep."""
    return max((height + width) << (_MEMO_BITS + 2), SWEEP_WORDS) if max(height, width) <= SHORT else 0


@inline
def board_words(height: int, width: int) -> int:
    count, side = height + width, max(height, width)
    words = (side + 63) >> 6
    fixed = COUNTERS + _QUEUE // 2 + (count + 7) // 8 + scratch_words(side) + 2 * words
    return fixed + 2 * words * count + height * width // 2 + 1 + _memo_words(height, width)


@inline
def board_in(state: Span, clues: Span) -> Board:
    """See `board_words` of state as the board of a packed puzzle."""
    height, width = signed(clues[0]), signed(clues[1])
    count, side = height + width, max(height, width)
    words = (side + 63) >> 6
    lines = state + COUNTERS
    queued = lines + 2 * words * count
    trail = queued + (count + 7) // 8
    queue = trail + (height * width // 2 + 1)
    memo = queue + (_QUEUE // 2 + scratch_words(side) + 2 * words)
    return Board(
        clues,
        height,
        width,
        words,
        first(as_int64(state), COUNTERS),
        first(lines, 2 * words * count),
        first(as_int32(trail), height * width),
        first(as_int32(queue), _QUEUE),
        first(as_int8(queued), count),
        first(queue + _QUEUE // 2, scratch_words(side) + 2 * words),
        first(memo, _memo_words(height, width)),
    )


@inline
def literal(row: int, column: int, value: int) -> int:
    return (row << 11) | (column << 1) | value


@inline
def place_of(lit: int) -> tuple[int, int]:
    return lit >> 11, (lit >> 1) & 1023


@inner
def clear(board: Board) -> bool:
    """Make every cell undecided and queue every line. Return False if the clues plainly cannot be met."""
    height, width, words = board.height, board.width, board.words
    for counter in range(COUNTERS):
        board.counters[counter] = 0
    board.counters[FAILED_LINE], board.counters[_TAIL] = -1, height + width
    fits, balance = True, 0
    for line in range(height + width):
        size = width if line < height else height
        for w in range(words):
            board.lines[2 * words * line + w] = board.lines[(2 * line + 1) * words + w] = below(size - 64 * w)
        board.queue[line], board.queued[line] = line, 1
        runs, count = clue_of(board.clues, line)
        slack = slack_of(runs, count, size)
        fits &= slack >= 0
        balance += (size + 1 - count - slack) * (1 if line < height else -1)
    return fits and balance == 0


@inner
def start_remembering(board: Board) -> None:
    """From now on, look each short line up before solving it. Probes meet the same lines again and again."""
    words = _memo_words(board.height, board.width)
    for at in range(words):
        board.memo[at] = ZERO
    board.counters[_REMEMBERS] = words > 0


@inline
def _toggle(board: Board, lit: int) -> None:
    row, column = place_of(lit)
    lost = board.lines + board.words * (lit & 1)
    flip(lost + 2 * board.words * row, column)
    flip(lost + 2 * board.words * (board.height + column), row)


@inline
def _enqueue(board: Board, line: int, tail: int) -> int:
    board.queue[tail & (_QUEUE - 1)] = line
    tail += 1 - board.queued[line]
    board.queued[line] = 1
    return tail


@inline
def assign(board: Board, lit: int) -> None:
    """Decide an undecided cell."""
    counters = board.counters
    row, column = place_of(lit)
    _toggle(board, lit)
    board.trail[counters[TRAIL]] = lit
    counters[TRAIL] += 1
    counters[_TAIL] = _enqueue(board, board.height + column, _enqueue(board, row, counters[_TAIL]))


@inner
def assign_cells(board: Board, cells: Span) -> None:
    """Decide, on a clear board, each cell of a grid that is not -1."""
    for row in range(board.height):
        for column in range(board.width):
            if cells[row * board.width + column] >= 0:
                assign(board, literal(row, column, cells[row * board.width + column]))


@inner
def undo(board: Board, size: int) -> None:
    """Go back to a settled board, whose trail had this size."""
    counters = board.counters
    for at in range(size, counters[TRAIL]):
        _toggle(board, board.trail[at])
    for at in range(counters[_HEAD], counters[_TAIL]):
        board.queued[board.queue[at & (_QUEUE - 1)]] = 0
    counters[TRAIL], counters[_HEAD], counters[_TAIL] = size, 0, 0


@inline
def sweep_if_small(board: Board) -> None:
    """Settle a small board that has no decision to undo. The trail gets its size, but no entries."""
    small = max(board.height, board.width) <= SWEPT
    solves = sweep(board.clues, board.lines, board.memo) if small else 0
    if solves:
        decided = board.height * board.width
        for row in range(board.height):
            decided -= popcount(board.lines[2 * row] & board.lines[2 * row + 1])
        undo(board, decided)
        board.counters[LINE_SOLVES] = board.counters[WORK] = solves


@inner
def write_cells(board: Board, size: int, cells: Span) -> None:
    """Write the grid as it was when the trail had this size."""
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            fill, blank = board.lines[2 * row * board.words + w], board.lines[(2 * row + 1) * board.words + w]
            out, count, both = (
                cells + (row * board.width + 64 * w),
                min(board.width - 64 * w, 64),
                fill & blank,
            )
            for i in range(count):
                out[i] = (signed(fill >> i) & 1) | -(signed(both >> i) & 1)
    for at in range(size, board.counters[TRAIL]):
        row, column = place_of(board.trail[at])
        cells[row * board.width + column] = -1


@inline
def _tell_crossing(
    board: Board, line: int, start: int, decided: Word, filled: Word, size: int, tail: int
) -> tuple[int, int]:
    """Record the cells of one word that a line has decided. Return the trail's size and the queue's tail."""
    across = line < board.height
    own, crossing = (line, board.height + start) if across else (line - board.height, start)
    base, shift = (literal(own, start, 0), 1) if across else (literal(start, own, 0), 11)
    lines, mask = board.lines + (own >> 6), ONE << (own & 63)
    while decided != ZERO:
        at = lowest_bit(decided)
        decided &= decided - ONE
        value = signed(filled >> at) & 1
        lines[(2 * (crossing + at) + value) * board.words] ^= mask
        board.trail[size] = base + (at << shift) + value
        size += 1
        tail = _enqueue(board, crossing + at, tail)
    return size, tail


@inner
def propagate(board: Board, work_limit: int) -> int:
    """Solve queued lines until the board is SETTLED, a line has a CONFLICT, or WORK reaches its limit.

    A unit of work is one run on one word: some 10 ns.
    """
    counters, words, remembers = board.counters, board.words, board.counters[_REMEMBERS]
    head, tail, size, work = counters[_HEAD], counters[_TAIL], counters[TRAIL], counters[WORK]
    outcome, solved = SETTLED, board.scratch + scratch_words(max(board.height, board.width))
    while head != tail:
        if work >= work_limit:
            outcome = PAUSED
            break
        line = signed(board.queue[head & (_QUEUE - 1)])
        head += 1
        board.queued[line] = 0
        length = board.width if line < board.height else board.height
        runs, count = clue_of(board.clues, line)
        fill = board.lines + 2 * words * line
        blank = fill + words
        if length <= SHORT:
            slot = signed(((fill[0] * _SCRAMBLE + blank[0]) * _SCRAMBLE * _SCRAMBLE) >> (64 - _MEMO_BITS))
            memo = board.memo + 4 * ((line << _MEMO_BITS) + slot) * remembers
            if remembers and ((memo[0] ^ fill[0]) | (memo[1] ^ blank[0])) == ZERO:
                work += 2
                can_fill, can_blank = memo[2], memo[3]
            else:
                work += count + 2
                can_fill, can_blank = solve_short(runs, count, length, fill[0], blank[0], board.scratch)
                if remembers:
                    memo[0], memo[1], memo[2], memo[3] = fill[0], blank[0], can_fill, can_blank
            if (can_fill | can_blank) != ZERO:
                decided = (fill[0] ^ can_fill) | (blank[0] ^ can_blank)
                fill[0], blank[0] = can_fill, can_blank
                size, tail = _tell_crossing(board, line, 0, decided, can_fill, size, tail)
                continue
        else:
            used = (length + 63) >> 6
            work += (count + 4) * used
            if solve_long(runs, count, length, fill, blank, solved, board.scratch):
                for w in range(used):
                    decided = (fill[w] ^ solved[w]) | (blank[w] ^ solved[used + w])
                    fill[w], blank[w] = solved[w], solved[used + w]
                    size, tail = _tell_crossing(board, line, 64 * w, decided, solved[w], size, tail)
                continue
        counters[FAILED_LINE], outcome = line, CONFLICT
        break
    counters[LINE_SOLVES] += head - counters[_HEAD]
    counters[_HEAD], counters[_TAIL], counters[TRAIL], counters[WORK] = head, tail, size, work
    return outcome
