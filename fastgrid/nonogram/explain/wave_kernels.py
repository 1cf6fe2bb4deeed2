"""Looking at a line, and the waves of deduction that change a position.

A wave looks at every changed line in the same position, and only then strikes what it found. So its
outcome does not depend on the order of the lines, nor on which way up the puzzle is.
"""

import numpy as np

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ONE, ZERO, Word, below, bit, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured, colours_of
from fastgrid.nonogram.explain.plain_kernels import apply_plain
from fastgrid.nonogram.explain.position_kernels import (
    CACHE_BITS,
    DECIDED_AS,
    EPOCH,
    MARKS,
    PAINT,
    POSSIBLE,
    QUEUED,
    READING,
    SOLVED_LINE,
    WORK,
    Position,
    assign,
    enqueue,
    enqueue_both,
    mark_at,
    open_cells,
    options_at,
    plane,
    planes_in,
    size_of,
    strike,
    with_a_choice,
    would_empty,
)
from fastgrid.nonogram.explain.techniques import PLAIN
from fastgrid.nonogram.line.scalar_kernels import slack_of, solve_line

# The ways to try a line's placements. With one colour they all find the same.
BY_MARKS = 1
"""From the decided cells alone, finding only the cells that this decides."""
BY_OPTIONS = 2
"""From all that is struck, finding every value that no placement has."""
CACHED = 4
"""As BY_OPTIONS, for what-ifs, which meet the same lines again and again."""

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


@inline
def _marks_of(position: Position, struck: Span, size: int) -> Span:
    """A line as `plain_kernels.py` reads it, without what is struck from its undecided cells."""
    if not coloured(position.clues):
        return struck
    for w in range(position.words):
        decided = below(size - 64 * w) & ~with_a_choice(position, struck, w)
        for index in range(planes_in(position)):
            lost = struck[index * position.words + w]
            plane(position, position.spare, MARKS, index)[w] = decided & lost
            plane(position, position.spare, DECIDED_AS, index)[w] = decided & ~lost
    return plane(position, position.spare, MARKS, 0)


@inner
def look_plainly(position: Position, line: int, struck: Span, reach: Span) -> int:
    """Leave in `masks` the new cells of each plain technique and, in colour, write the line's `reach`.

    Return a bit for each technique that has some, or -1 if the clue does not fit.
    """
    (runs, count), colours = clue_of(position.clues, line), colours_of(position.clues)
    size, words, masks, bounds = size_of(position, line), position.words, position.masks, position.bounds
    marks, paint = _marks_of(position, struck, size), plane(position, position.spare, PAINT, 0)
    position.counters[WORK] += (count + 2) * words
    if words == 1:  # the same call, compiled without its loops over words
        fits = apply_plain(runs, count, size, colours, marks, 1, masks, bounds, paint, reach)
    else:
        fits = apply_plain(runs, count, size, colours, marks, words, masks, bounds, paint, reach)
    useful = 0
    for w in range(words):
        cells = below(size - 64 * w) & with_a_choice(position, struck, w)
        for technique in range(PLAIN):
            blank, fill = masks + (2 * technique * words + w), masks + ((2 * technique + 1) * words + w)
            blank[0], fill[0] = blank[0] & cells, fill[0] & cells
            useful |= ((blank[0] | fill[0]) != ZERO) << technique
    return useful if fits else -1


@inner
def try_placements(position: Position, line: int, struck: Span) -> bool:
    """Leave in `found` what else the line's clue strikes. Return False if it has no placement."""
    (runs, count), colours = clue_of(position.clues, line), colours_of(position.clues)
    size, words, found = size_of(position, line), position.words, plane(position, position.found, line, 0)
    position.counters[WORK] += (count + 2) * words
    if slack_of(runs, count, size) < 0:
        return False
    possible = plane(position, position.spare, POSSIBLE, 0)
    solved, stride = plane(position, position.spare, SOLVED_LINE, 0), (size + 63) >> 6
    for w in range(words):
        for index in range(colours + 1):
            possible[index * words + w] = below(size - 64 * w) & ~struck[index * words + w]
    if not solve_line(runs, count, size, colours, possible, words, solved, position.scratch):
        return False
    for w in range(words):
        for index in range(colours + 1):
            found[index * words + w] = possible[index * words + w] & ~solved[index * stride + w]
    return True


@inline
def look_closely(position: Position, line: int, way: int) -> int:
    """Try a line's placements in one of the three ways, and leave the strikes in `found`.

    Return 1 if there are some, 0 if not, and -1 if there is no placement.
    """
    struck, found = plane(position, position.struck, line, 0), plane(position, position.found, line, 0)
    planes, words, news = planes_in(position), position.words, ZERO
    if way == CACHED and words == 1:
        mixed = key = np.uint64(position.counters[EPOCH] << 7 | line)
        for index in range(planes):
            mixed = (mixed + struck[index]) * _SCRAMBLE
        entry = position.cache + (1 + 2 * planes) * signed(mixed >> (64 - CACHE_BITS))
        before, after, differ = entry + 1, entry + (1 + planes), entry[0] ^ key
        for index in range(planes):
            differ |= before[index] ^ struck[index]
        if differ != ZERO:
            if not try_placements(position, line, struck):
                return -1
            entry[0] = key
            for index in range(planes):
                before[index], after[index] = struck[index], found[index]
        for index in range(planes):
            found[index] = after[index]
            news |= found[index]
        return signed(news != ZERO)
    by_marks = coloured(position.clues) and way == BY_MARKS
    seen = _marks_of(position, struck, size_of(position, line)) if by_marks else struck
    if not try_placements(position, line, seen):
        return -1
    for w in range(words):
        decided = ~with_a_choice(position, found, w)  # to `seen`, an undecided cell has every plane
        for index in range(planes):
            if by_marks:
                found[index * words + w] &= decided
            news |= found[index * words + w]
    return signed(news != ZERO)


@inner
def _strike_offers(position: Position, offers: int) -> bool:
    """Strike what the wave found, and queue the crossing lines. Return False if a cell loses every value."""
    for k in range(offers):
        line = signed(position.offers[k])
        across = line < position.height
        origin = mark_at(line, 0, 0) if across else mark_at(0, line - position.height, 0)
        step = mark_at(0, 1, 0) if across else mark_at(1, 0, 0)
        for index in range(planes_in(position)):
            found = plane(position, position.found, line, index)
            for w in range(position.words):
                bits = found[w] & ~plane(position, position.struck, line, index)[w]
                if (bits & would_empty(position, line, w, index)) != ZERO:
                    return False
                while bits != ZERO:
                    i = 64 * w + lowest_bit(bits)
                    bits &= bits - ONE
                    strike(position, origin + i * step + index)
                    enqueue(position, i + position.height * across)
    return True


@inner
def placements_wave(position: Position, way: int) -> int:
    """Try all placements of the queued lines. Return how many gave something, or -1 on a contradiction."""
    offers, fits = 0, True
    for k in range(position.counters[QUEUED]):
        line = signed(position.queue[k])
        position.queued[line] = 0
        if fits:
            news = look_closely(position, line, way)
            position.offers[offers] = line
            offers, fits = offers + news, news >= 0
    position.counters[WORK] += position.counters[QUEUED]
    position.counters[QUEUED] = 0
    return offers if fits and _strike_offers(position, offers) else -1


@inner
def plain_wave(position: Position, ceiling: int) -> int:
    """As `placements_wave`, with the plain techniques up to `ceiling`."""
    offers, words, colours = 0, position.words, colours_of(position.clues)
    for k in range(position.counters[QUEUED]):
        line = signed(position.queue[k])
        position.queued[line], position.unsolved[line], position.held[line] = 0, BY_MARKS | BY_OPTIONS, PLAIN
        cells = ZERO
        for w in range(words):
            cells |= open_cells(position, line, w)
        if cells == ZERO:
            continue
        position.counters[READING] += clue_of(position.clues, line)[1] + 2
        struck, reach = plane(position, position.struck, line, 0), plane(position, position.reach, line, 0)
        useful = look_plainly(position, line, struck, reach)
        if useful < 0:
            return -1
        position.held[line] = lowest_bit(useful | 1 << PLAIN)
        if position.held[line] > ceiling:
            continue
        for w in range(words):
            blank = fill = ZERO
            for technique in range(ceiling + 1):
                blank |= position.masks[2 * technique * words + w]
                fill |= position.masks[(2 * technique + 1) * words + w]
            for colour in range(colours):
                others = ~plane(position, position.spare, PAINT, colour)[w] if colours > 1 else ZERO
                plane(position, position.found, line, colour)[w] = blank | (fill & others)
            plane(position, position.found, line, colours)[w] = fill
        position.offers[offers] = line
        offers += 1
    position.counters[QUEUED] = 0
    for k in range(offers):
        enqueue(position, position.offers[k])  # what a line gained may lead it further
    return offers if _strike_offers(position, offers) else -1


@inner
def crossed_out(position: Position, row: int, w: int) -> Word:
    """The undecided cells in one word of a row that no colour reaches from both the row and the column.

    Every changed line must have been looked at plainly, with nothing easier than CROSSING left in it.
    """
    cells = open_cells(position, row, w)
    for colour in range(colours_of(position.clues)):
        bits = cells & plane(position, position.reach, row, colour)[w]
        while bits != ZERO:
            i = lowest_bit(bits)
            bits &= bits - ONE
            down = plane(position, position.reach, position.height + 64 * w + i, colour)
            cells ^= np.uint64(bit(down, row)) << i
    return cells


@inner
def crossing_wave(position: Position) -> int:
    """As `placements_wave`, for CROSSING, with no line queued. A row and a column count as one offer."""
    position.counters[WORK] += (position.height * position.width) >> 2
    for row in range(position.height):
        for w in range(position.words):
            cells = crossed_out(position, row, w)
            while cells != ZERO:
                column = 64 * w + lowest_bit(cells)
                cells &= cells - ONE
                if not options_at(position, row, column) & 1:
                    return -1
                assign(position, mark_at(row, column, 0))
                enqueue_both(position, mark_at(row, column, 0))
    return signed(position.counters[QUEUED] + 1) >> 1
