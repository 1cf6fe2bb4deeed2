"""A board being solved: its lines as bitsets, a trail to undo by, and propagation to a fixpoint.

Lines are numbered rows first, then columns. A literal, `row << 15 | column << 5 | value`, gives a
cell a value. A strike has a plane in place of the value, and takes that plane from the cell. In
black and white the two are the same number. The trail lists strikes: one for each colour decides a cell.

All state lives in one span that the caller owns, so work can pause anywhere and go on later.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ONE, ZERO, Word, below, bit, flip, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured, colours_of, run_of
from fastgrid.nonogram.line.scalar_kernels import SHORT, scratch_words, solve_long, solve_short
from fastgrid.nonogram.line.simd_kernels import sweep, sweep_words

SETTLED, CONFLICT, PAUSED = 0, 1, 2

# The first words of the state are counters. A search may use those from BOARD_COUNTERS up.
LINE_SOLVES, WORK, FAILED_LINE, TRAIL, _HEAD, _TAIL, _USES_MEMO, BOARD_COUNTERS = range(8)
COUNTERS = 24

_QUEUE = 4096  # a ring with room for every line
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Board(NamedTuple):
    clues: Span
    height: int
    width: int
    words: int
    counters: Span
    lines: Span
    """For each line, its planes, of `words` each."""
    queued: Span
    """For each line, whether it is in the queue."""
    trail: Span
    queue: Span
    """The lines that have changed since they were last solved."""
    scratch: Span
    solved: Span
    """The planes of the long line that was last solved."""
    memo: Span
    """Recent results of the line solver, and before there are any, the scratch of `sweep`."""


@inline
def _memo_bits(colours: int) -> int:
    """Each line keeps 2**bits of its solves, as its planes before and after."""
    return 7 if colours == 1 else 5


@inline
def _memo_words(height: int, width: int, colours: int) -> int:
    """The memo's room, which is also that of the first sweep. A large board has one entry."""
    entries = (height + width) << _memo_bits(colours) if max(height, width) <= SHORT else 1
    return max(2 * (colours + 1) * entries, sweep_words(max(height, width), colours))


@inline
def board_in(room: Arena, clues: Span) -> Board:
    """Lay out the board of a packed puzzle. Its counters come first, where Python can read them."""
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    count, side = height + width, max(height, width)
    words = (side + 63) >> 6
    return Board(
        clues=clues,
        height=height,
        width=width,
        words=words,
        counters=take(room, np.int64, COUNTERS),
        lines=take(room, np.uint64, (colours + 1) * words * count),
        queued=take(room, np.int8, count),
        trail=take(room, np.int32, height * width * colours),
        queue=take(room, np.int32, _QUEUE),
        scratch=take(room, np.uint64, scratch_words(side, colours)),
        solved=take(room, np.uint64, (colours + 1) * words),
        memo=take(room, np.uint64, _memo_words(height, width, colours)),
    )


@kernel("const clue[]")
def board_words(clues: Span) -> int:
    """The size of the state that `board_in` needs."""
    room = measuring()
    board_in(room, span(clues))
    return words_taken(room)


@inline
def literal(row: int, column: int, value: int) -> int:
    return (row << 15) | (column << 5) | value


@inline
def place_of(lit: int) -> tuple[int, int]:
    return lit >> 15, (lit >> 5) & 1023


@inline
def plane_of(board: Board, line: int, plane: int) -> Span:
    return board.lines + ((colours_of(board.clues) + 1) * line + plane) * board.words


@inline
def undecided(board: Board, row: int, w: int) -> Word:
    """The cells in one word of a row that have more than one plane. Outside the board there are none."""
    once = twice = ZERO
    for plane in range(colours_of(board.clues) + 1 if 0 <= row < board.height else 0):
        bits = plane_of(board, row, plane)[w]
        once, twice = once | bits, twice | (once & bits)
    return twice


@inline
def values_of(board: Board, row: int, column: int) -> int:
    """A bit for each value that an undecided cell can still have."""
    if not coloured(board.clues):
        return 3
    colours, values = colours_of(board.clues), 0
    for plane in range(colours + 1):
        values |= bit(plane_of(board, row, plane), column) << (plane + 1 if plane < colours else 0)
    return values


@inline
def is_full(board: Board) -> bool:
    """Whether every cell of a settled board is decided."""
    return bool(board.counters[TRAIL] == board.height * board.width * colours_of(board.clues))


@inner
def clear(board: Board) -> bool:
    """Make every cell undecided and queue every line. Return False if the clues plainly cannot be met."""
    height, width, words, colours = board.height, board.width, board.words, colours_of(board.clues)
    for counter in range(COUNTERS):
        board.counters[counter] = 0
    board.counters[FAILED_LINE], board.counters[_TAIL] = -1, height + width
    fits, balance = True, 0
    for line in range(height + width):
        size = width if line < height else height
        for w in range(words):
            for plane in range(colours + 1):
                board.lines[((colours + 1) * line + plane) * words + w] = below(size - 64 * w)
        board.queue[line], board.queued[line] = line, 1
        (runs, count), needed, total = clue_of(board.clues, line), 0, 0
        for j in range(count):
            length, gap, colour = run_of(runs, j)
            needed += length + gap
            total += length << (colour % 3 * 21)  # a checksum, so totals that differ nearly always show
        fits &= needed <= size + 1
        balance += total if line < height else -total
    return fits and balance == 0


@inner
def start_memo(board: Board) -> None:
    """From now on, look each short line up before solving it. Probes meet the same lines again and again."""
    if max(board.height, board.width) <= SHORT:
        colours = colours_of(board.clues)
        for at in range(2 * (colours + 1) * (board.height + board.width) << _memo_bits(colours)):
            board.memo[at] = ZERO
        board.counters[_USES_MEMO] = 1


@inline
def _toggle(board: Board, entry: int) -> None:
    row, column = place_of(entry)
    flip(plane_of(board, row, entry & 31), column)
    flip(plane_of(board, board.height + column, entry & 31), row)


@inline
def _enqueue(board: Board, line: int, tail: int) -> int:
    board.queue[tail & (_QUEUE - 1)] = line
    tail += 1 - board.queued[line]
    board.queued[line] = 1
    return tail


@inline
def strike(board: Board, entry: int) -> None:
    """Take a plane from an undecided cell that has it."""
    counters = board.counters
    row, column = place_of(entry)
    _toggle(board, entry)
    board.trail[counters[TRAIL]] = entry
    counters[TRAIL] += 1
    counters[_TAIL] = _enqueue(board, board.height + column, _enqueue(board, row, counters[_TAIL]))


@inline
def opposite(board: Board, lit: int) -> int:
    """The strike that rules a literal out."""
    if not coloured(board.clues):
        return lit ^ 1
    return lit - 1 if lit & 31 else lit + colours_of(board.clues)


@inner
def assign(board: Board, lit: int) -> None:
    """Give an undecided cell a value that it can still have."""
    row, column = place_of(lit)
    others = values_of(board, row, column) & ~(1 << (lit & 31))
    while others:
        strike(board, opposite(board, literal(row, column, lowest_bit(others))))
        others &= others - 1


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
def _strike_absent_colours(board: Board) -> None:
    """Take each colour from every cell whose row or column has no run of it."""
    height, words, colours = board.height, board.words, colours_of(board.clues)
    for half in range(2):
        start, number, other = (height, board.width, 0) if half else (0, height, height)
        for at in range(colours * words):
            board.solved[at] = ZERO
        for line in range(number):
            (runs, count), present = clue_of(board.clues, start + line), 0
            for j in range(count):
                present |= 1 << run_of(runs, j)[2]
            for colour in range(colours):
                has = np.uint64((present >> colour) & 1)
                board.solved[colour * words + (line >> 6)] |= has << (line & 63)
                for w in range(words):
                    board.lines[((start + line) * (colours + 1) + colour) * words + w] &= ZERO - has
        for line in range(other, other + height + board.width - number):
            for at in range(colours * words):
                board.lines[line * (colours + 1) * words + at] &= board.solved[at]


@inline
def sweep_first(board: Board) -> None:
    """Begin line logic on a board with no decision to undo. The SIMD line solver settles a small one.

    The trail gets its size, but no entries, as nothing will be undone this far.
    """
    solves = sweep(board.clues, board.lines, board.memo)
    if not solves:
        if not coloured(board.clues) or board.counters[TRAIL]:
            return
        _strike_absent_colours(board)
    planes = colours_of(board.clues) + 1
    struck = board.height * board.width * planes
    for at in range(board.height * planes * board.words):
        struck -= popcount(board.lines[at])
    board.counters[TRAIL] = struck
    if solves:
        undo(board, struck)
        board.counters[LINE_SOLVES] = board.counters[WORK] = solves


@inner
def write_cells(board: Board, size: int, cells: Span) -> None:
    """Write the grid as it was when the trail had this size."""
    for row in range(board.height):
        for w in range((board.width + 63) >> 6):
            out, count = cells + (row * board.width + 64 * w), min(board.width - 64 * w, 64)
            fill, open_cells = plane_of(board, row, 0)[w], undecided(board, row, w)
            for i in range(count):
                out[i] = (signed(fill >> i) & 1) | -(signed(open_cells >> i) & 1)
            for colour in range(1, colours_of(board.clues)):
                fill = plane_of(board, row, colour)[w] & ~open_cells
                while fill != ZERO:
                    out[lowest_bit(fill)] = colour + 1
                    fill &= fill - ONE
    for at in range(size, board.counters[TRAIL]):
        row, column = place_of(board.trail[at])
        cells[row * board.width + column] = -1


@inline
def _update_crossing_lines(
    board: Board, line: int, w: int, solved: Span, stride: int, planes: int, size: int, tail: int
) -> tuple[int, int]:
    """Take over one word of a solved line's planes. Return the trail's size and the queue's tail."""
    across, words, start = line < board.height, board.words, 64 * w
    own, crossing = (line, board.height + start) if across else (line - board.height, start)
    base, shift = (literal(own, start, 0), 5) if across else (literal(start, own, 0), 15)
    lines, mask, old = board.lines + (own >> 6), ONE << (own & 63), board.lines + (planes * words * line + w)
    # In black and white one pass does both planes: a cell that can still be filled has lost the other.
    for plane in range(planes if coloured(board.clues) else 1):
        lost, filled = old[plane * words] ^ solved[plane * stride], ZERO
        old[plane * words] ^= lost
        if not coloured(board.clues):
            lost, filled, old[words] = lost | (old[words] ^ solved[stride]), solved[0], solved[stride]
        while lost != ZERO:
            at = lowest_bit(lost)
            lost &= lost - ONE
            struck = plane + (signed(filled >> at) & 1)
            lines[(planes * (crossing + at) + struck) * words] ^= mask
            board.trail[size] = base + (at << shift) + struck
            size += 1
            tail = _enqueue(board, crossing + at, tail)
    return size, tail


@inner
def propagate(board: Board, work_limit: int) -> int:
    """Solve queued lines until the board is SETTLED, a line has a CONFLICT, or WORK reaches its limit.

    A unit of work is one run on one word: some 10 ns.
    """
    counters, words, uses_memo = board.counters, board.words, board.counters[_USES_MEMO]
    head, tail, size, work = counters[_HEAD], counters[_TAIL], counters[TRAIL], counters[WORK]
    outcome, colours = SETTLED, colours_of(board.clues)
    planes, bits = colours + 1, _memo_bits(colours)
    while head != tail:
        if work >= work_limit:
            outcome = PAUSED
            break
        line = signed(board.queue[head & (_QUEUE - 1)])
        head += 1
        board.queued[line] = 0
        length = board.width if line < board.height else board.height
        runs, count = clue_of(board.clues, line)
        old = board.lines + planes * words * line
        if length <= SHORT:
            mixed = differ = possible = ZERO
            for plane in range(planes):
                mixed = (mixed + old[plane * words]) * SCRAMBLE
            slot = (line << bits) + signed((mixed * SCRAMBLE) >> (64 - bits))
            memo = board.memo + 2 * planes * slot * uses_memo
            for plane in range(planes):
                differ |= memo[plane] ^ old[plane * words]
                memo[plane] = old[plane * words]
            if uses_memo and differ == ZERO:
                work += planes
            else:
                work += count + planes
                solve_short(runs, count, length, colours, old, words, memo + planes, board.scratch)
            for plane in range(planes):
                possible |= memo[planes + plane]
            if possible != ZERO:
                size, tail = _update_crossing_lines(board, line, 0, memo + planes, 1, planes, size, tail)
                continue
        else:
            used = (length + 63) >> 6
            work += (count + 2 * planes) * used
            if solve_long(runs, count, length, colours, old, words, board.solved, board.scratch):
                for w in range(used):
                    size, tail = _update_crossing_lines(
                        board, line, w, board.solved + w, used, planes, size, tail
                    )
                continue
        counters[FAILED_LINE], outcome = line, CONFLICT
        break
    counters[LINE_SOLVES] += head - counters[_HEAD]
    counters[_HEAD], counters[_TAIL], counters[TRAIL], counters[WORK] = head, tail, size, work
    return outcome
