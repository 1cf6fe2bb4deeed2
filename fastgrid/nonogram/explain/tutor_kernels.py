"""What Python asks of a position. Each kernel takes the position's memory and the packed puzzle."""

import numpy as np

from fastgrid.native.arenas import arena, measuring, words_taken
from fastgrid.native.kernels import inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ZERO, bit, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured, colours_of
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance, effort_of
from fastgrid.nonogram.explain.position_kernels import (
    BEST_MARK,
    EXAMINED,
    EXAMINED_REACH,
    QUEUED,
    REFUTED,
    TRAIL,
    WORK,
    Position,
    assign,
    clear,
    enqueue_both,
    mark_at,
    parts_of,
    plane,
    plane_for,
    planes_in,
    position_in,
    strike,
    toggle,
)
from fastgrid.nonogram.explain.techniques import CROSSING, LONG_WHAT_IF, PLAIN
from fastgrid.nonogram.explain.wave_kernels import (
    BY_MARKS,
    crossed_out,
    look_closely,
    look_plainly,
    try_placements,
)
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, sweep

NOTHING = 1 << 30
"""The rank of a line that decides no cell."""

_POSITION = "uint64[]", "const clue[]"


@inner
def _open(memory: Span, clues: Span) -> Position:
    return position_in(arena(memory), clues)


@kernel(*_POSITION)
def start(memory: Span, clues: Span) -> int:
    """Return the words of zeros that a position needs. If `memory` is that large, start one in it."""
    room = measuring()
    position_in(room, span(clues))
    words: int = words_taken(room)
    if len(memory) >= words:
        clear(_open(span(memory), span(clues)))
    return words


@kernel(*_POSITION, "const int64[]")
def fix(memory: Span, clues: Span, marks: Span) -> None:
    position = _open(span(memory), span(clues))
    for k in range(len(marks)):
        assign(position, marks[k])
        enqueue_both(position, marks[k])


@kernel(*_POSITION)
def reason(memory: Span, clues: Span) -> tuple[int, int, int, int, int]:
    """Do a slice of the grading. Return the outcome, the hardest technique or -1, and the three tallies."""
    position = _open(span(memory), span(clues))
    return effort_of(position, advance(position, LONG_WHAT_IF, True, position.counters[WORK] + SLICE))


@kernel(*_POSITION, "int64", "const int64[]")
def try_what_ifs(memory: Span, clues: Span, stage: int, ruled_out: Span) -> tuple[int, int]:
    """Begin a sweep, or with stage 0 go on with it, as if some marks were ruled out. No line may be queued.

    Return 1 if it is over, and the mark that is simplest to refute, or -1.
    """
    position = _open(span(memory), span(clues))
    counters = position.counters
    before = counters[TRAIL]
    for k in range(len(ruled_out)):
        row, column, value = parts_of(ruled_out[k])
        strike(position, mark_at(row, column, plane_for(position, value)))
    if stage:
        begin_sweep(position, stage)
    over = sweep(position, True, counters[WORK] + SLICE)
    for k in range(before, counters[TRAIL]):
        toggle(position, position.trail[k])
    counters[TRAIL] = before
    return signed(over), counters[BEST_MARK] if counters[REFUTED] else -1


@kernel(*_POSITION, "int64[]")
def rank_lines(memory: Span, clues: Span, ranks: Span) -> tuple[int, int, int]:
    """Rank each changed line: by its easiest technique, and then by how many cells that gives, most first.

    The best rank is the least. It is -1 if the line has no placement, and NOTHING if it decides no cell.
    If CROSSING is easier than any line, return its mark, and a bit for each value that the row allows
    and for each that the column does. Otherwise the mark is -1.
    """
    position = _open(span(memory), span(clues))
    for k in range(position.counters[QUEUED]):
        line = signed(position.queue[k])
        position.queued[line] = 0
        news = look_closely(position, line, BY_MARKS)
        ranks[line] = NOTHING if news == 0 else -1
        if news < 0 or (news == 0 and not coloured(position.clues)):  # CROSSING needs every line's reach
            continue
        struck, reach = plane(position, position.struck, line, 0), plane(position, position.reach, line, 0)
        useful = look_plainly(position, line, struck, reach)
        technique, gain = lowest_bit(useful | 1 << PLAIN), 0
        for w in range(position.words):
            cells = ZERO
            if technique < PLAIN:
                masks = position.masks + 2 * technique * position.words
                cells = masks[w] | masks[position.words + w]
            for index in range(planes_in(position) if technique == PLAIN else 0):
                cells |= plane(position, position.found, line, index)[w]
            gain += popcount(cells)
        if news:
            ranks[line] = technique << 11 | (2047 - gain)
    position.counters[QUEUED] = 0

    crossing = coloured(position.clues)
    for line in range(len(ranks) if crossing else 0):
        crossing &= ranks[line] >> 11 > CROSSING
    for row in range(position.height if crossing else 0):
        for w in range(position.words):
            cells = crossed_out(position, row, w)
            if cells != ZERO:
                column, across, down = 64 * w + lowest_bit(cells), 1, 1
                for colour in range(colours_of(position.clues)):
                    across |= bit(plane(position, position.reach, row, colour), column) << (colour + 1)
                    reach = plane(position, position.reach, position.height + column, colour)
                    down |= bit(reach, row) << (colour + 1)
                return mark_at(row, column, 0), across, down
    return -1, 0, 0


@kernel(*_POSITION, "int64", "uint32[]", "int8[]", "int32[]")
def examine(memory: Span, clues: Span, line: int, options: Span, techniques: Span, bounds: Span) -> bool:
    """Narrow some options by a line's clue, in place, and return False if it has no placement.

    Unless `techniques` is empty, also write the easiest plain technique that decides each cell, or else
    PLAIN, and the bounds of the runs. The position does not change.
    """
    position, size = _open(span(memory), span(clues)), len(options)
    struck, words = plane(position, position.spare, EXAMINED, 0), position.words
    for w in range(planes_in(position) * words):
        struck[w] = ZERO
    for value in range(planes_in(position)):
        lost = struck + plane_for(position, value) * words
        for i in range(size):
            lost[i >> 6] |= np.uint64(1 - (signed(options[i]) >> value & 1)) << (i & 63)
    if not try_placements(position, line, struck):
        return False
    for value in range(planes_in(position)):
        lost = plane(position, position.found, line, plane_for(position, value))
        for i in range(size):
            options[i] = signed(options[i]) & ~(bit(lost, i) << value)
    if len(techniques):
        look_plainly(position, line, struck, plane(position, position.spare, EXAMINED_REACH, 0))
        for i in range(size):
            techniques[i] = PLAIN
            for k in range(2 * PLAIN - 1, -1, -1):
                if bit(position.masks + k * words, i):
                    techniques[i] = k >> 1
        for k in range(2 * clue_of(position.clues, line)[1]):
            bounds[k] = position.bounds[k]
    return True
