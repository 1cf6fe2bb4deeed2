"""A position in compiled code, and the waves of deduction that change it.

A wave looks at every changed line in the same position, and only then marks what it found. So its
outcome does not depend on the order of the lines, nor on which way up the puzzle is.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span, as_int32, as_int64
from fastgrid.native.word_kernels import ONE, ZERO, below, bit, flip, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import clue_of
from fastgrid.nonogram.explain.plain_kernels import GAP_TOO_SMALL, PLAIN, apply_plain
from fastgrid.nonogram.line.scalar_kernels import scratch_words, slack_of, solve_line

ALL_PLACEMENTS, SHORT_WHAT_IF, LONG_WHAT_IF = range(PLAIN, PLAIN + 3)
HARDEST_OF_LEVEL = GAP_TOO_SMALL, ALL_PLACEMENTS, SHORT_WHAT_IF, LONG_WHAT_IF

# The counters of a sheet.
DECIDED, QUEUED, WORK, HARDEST, CEILING, STAGE, CURSOR, UNTRIED, OFFERS, BEST, BEST_MARK, TALLIES = range(12)
TALLY_COUNT = 3
READING, STEPS, SEARCH = range(TALLIES, TALLIES + TALLY_COUNT)
EPOCH = TALLIES + TALLY_COUNT
"""Tells this puzzle's entries in the cache from those of earlier ones. It is never reset."""

_CACHE_BITS = 11
_PARTS = 17


class Sheet(NamedTuple):
    """Lines are numbered rows first. A mark is `row << 11 | column << 1 | value`."""

    clues: Span
    height: int
    width: int
    words: int
    counters: Span
    known: Span
    """For each line, `words` of blank cells and then as many of filled ones."""
    found: Span
    """Laid out as `known`: what the present wave will mark."""
    answer: Span
    """The rows of a solution, if one is known, laid out as `known`."""
    harmless: Span
    """Rows of marks that lead to no contradiction from this position."""
    forced: Span
    """Rows of marks whose opposite does."""
    masks: Span
    cache: Span
    scratch: Span
    queue: Span
    queued: Span
    offers: Span
    unsolved: Span
    """Whether a line has changed since all its placements were tried."""
    held: Span
    """For each line, the easiest technique that has something to add and was not used."""
    bounds: Span
    trail: Span


def new_memory(height: int, width: int) -> NDArray[np.uint64]:
    """Allocate a sheet. It opens with the offset of each span."""
    side, lines = max(height, width), height + width
    pair, half = 2 * ((side >> 6) + 1), lines // 2 + 1
    planes = [lines * pair] * 2 + [height * pair] * 3
    scratch = 2 * pair + scratch_words(side, 1)
    sizes = [EPOCH + 1, *planes, PLAIN * pair, 5 << _CACHE_BITS, scratch, *[half] * 5, side + 1]
    offsets = list(accumulate([*sizes, height * width // 2 + 1], initial=_PARTS))
    memory = np.zeros(offsets[-1], np.uint64)
    memory[:_PARTS] = offsets
    return memory


@inline
def open_sheet(memory: Span, clues: Span) -> Sheet:
    at, height, width = as_int64(memory), signed(clues[0]), signed(clues[1])
    return Sheet(
        clues, height, width, (max(height, width) >> 6) + 1, at + at[0],
        memory + at[1], memory + at[2], memory + at[3], memory + at[4], memory + at[5],
        memory + at[6], memory + at[7], memory + at[8],
        as_int32(at + at[9]), as_int32(at + at[10]), as_int32(at + at[11]), as_int32(at + at[12]),
        as_int32(at + at[13]), as_int32(at + at[14]), as_int32(at + at[15]),
    )  # fmt: skip


@inner
def wipe(sheet: Sheet) -> None:
    """Start from a blank grid, with every line waiting to be looked at."""
    lines = sheet.height + sheet.width
    for i in range(EPOCH):
        sheet.counters[i] = 0
    sheet.counters[EPOCH] += 1
    sheet.counters[QUEUED], sheet.counters[HARDEST] = lines, -1
    for w in range(2 * sheet.words * lines):
        sheet.known[w] = ZERO
    for line in range(lines):
        sheet.queue[line], sheet.queued[line], sheet.unsolved[line], sheet.held[line] = line, 1, 0, PLAIN


@inline
def plane(sheet: Sheet, planes: Span, line: int, value: int) -> Span:
    return planes + (2 * line + value) * sheet.words


@inline
def size_of(sheet: Sheet, line: int) -> int:
    return sheet.width if line < sheet.height else sheet.height


@inline
def open_cells(sheet: Sheet, line: int, w: int) -> np.uint64:
    known = plane(sheet, sheet.known, line, 0)
    cells: np.uint64 = below(size_of(sheet, line) - 64 * w) & ~(known[w] | known[sheet.words + w])
    return cells


@inline
def enqueue(sheet: Sheet, line: int) -> None:
    sheet.queue[sheet.counters[QUEUED]] = line
    sheet.counters[QUEUED] += 1 - sheet.queued[line]
    sheet.queued[line] = 1


@inline
def toggle(sheet: Sheet, mark: int) -> None:
    row, column, value = mark >> 11, (mark >> 1) & 1023, mark & 1
    flip(plane(sheet, sheet.known, row, value), column)
    flip(plane(sheet, sheet.known, sheet.height + column, value), row)


@inline
def record(sheet: Sheet, mark: int) -> None:
    toggle(sheet, mark)
    sheet.trail[sheet.counters[DECIDED]] = mark
    sheet.counters[DECIDED] += 1


@inner
def decide(sheet: Sheet, mark: int) -> None:
    """Mark an undecided cell, and queue both its lines."""
    record(sheet, mark)
    enqueue(sheet, mark >> 11)
    enqueue(sheet, sheet.height + ((mark >> 1) & 1023))


@inner
def mark_offers(sheet: Sheet, offers: int) -> bool:
    """Mark what the wave found, and queue the crossing lines. Return False if two finds disagree."""
    for k in range(offers):
        line = signed(sheet.offers[k])
        across = line < sheet.height
        origin, shift = (line << 11, 1) if across else ((line - sheet.height) << 1, 11)
        for value in range(2):
            for w in range(sheet.words):
                bits = plane(sheet, sheet.found, line, value)[w] & ~plane(sheet, sheet.known, line, value)[w]
                if (bits & plane(sheet, sheet.known, line, 1 - value)[w]) != ZERO:
                    return False
                while bits != ZERO:
                    i = 64 * w + lowest_bit(bits)
                    bits &= bits - ONE
                    record(sheet, origin | i << shift | value)
                    enqueue(sheet, i + sheet.height * across)
    return True


@inner
def look_plainly(sheet: Sheet, line: int) -> int:
    """Leave in `masks` the new cells of each plain technique.

    Return a bit for each technique that has some, or -1 if the clue does not fit.
    """
    runs, count = clue_of(sheet.clues, line)
    size, known, words = size_of(sheet, line), plane(sheet, sheet.known, line, 0), sheet.words
    sheet.counters[WORK] += (count + 2) * words
    if words == 1:  # the same call, compiled without its loops over words
        fits = apply_plain(runs, count, size, known, 1, sheet.masks, sheet.bounds)
    else:
        fits = apply_plain(runs, count, size, known, words, sheet.masks, sheet.bounds)
    useful = 0
    for w in range(words):
        cells = open_cells(sheet, line, w)
        for k in range(2 * PLAIN):
            sheet.masks[k * words + w] &= cells
            useful |= (sheet.masks[k * words + w] != ZERO) << (k >> 1)
    return useful if fits else -1


@inner
def _try_placements(sheet: Sheet, line: int) -> bool:
    runs, count = clue_of(sheet.clues, line)
    size, words = size_of(sheet, line), sheet.words
    known, found = plane(sheet, sheet.known, line, 0), plane(sheet, sheet.found, line, 0)
    sheet.counters[WORK] += (count + 2) * words
    if slack_of(runs, count, size) < 0:
        return False
    fill, blank, solved, scratch = (
        sheet.scratch, sheet.scratch + words, sheet.scratch + 2 * words, sheet.scratch + 4 * words
    )  # fmt: skip
    for w in range(words):
        fill[w], blank[w] = below(size - 64 * w) & ~known[w], below(size - 64 * w) & ~known[words + w]
    if not solve_line(runs, count, size, 1, fill, words, solved, scratch):
        return False
    for w in range(words):
        cells = fill[w] & blank[w]
        found[w], found[words + w] = cells & ~solved[w], cells & ~solved[((size + 63) >> 6) + w]
    return True


@inline
def look_closely(sheet: Sheet, line: int, cached: bool) -> int:
    """Leave in `found` the new cells on which all placements agree.

    Return 1 if there are some, 0 if not, and -1 if there is no placement.
    """
    known, found = plane(sheet, sheet.known, line, 0), plane(sheet, sheet.found, line, 0)
    if cached and sheet.words == 1:  # what-ifs meet the same lines again and again
        key = np.uint64(sheet.counters[EPOCH] << 7 | line)
        mixed = (known[0] + key) * np.uint64(0x9E3779B97F4A7C15) + known[1] * np.uint64(0xD1B54A32D192ED03)
        entry = sheet.cache + 5 * signed(mixed >> (64 - _CACHE_BITS))
        if ((entry[0] ^ key) | (entry[1] ^ known[0]) | (entry[2] ^ known[1])) != ZERO:
            if not _try_placements(sheet, line):
                return -1
            entry[0], entry[1], entry[2], entry[3], entry[4] = key, known[0], known[1], found[0], found[1]
        found[0], found[1] = entry[3], entry[4]
        return signed((entry[3] | entry[4]) != ZERO)
    if not _try_placements(sheet, line):
        return -1
    cells = ZERO
    for w in range(2 * sheet.words):
        cells |= found[w]
    return signed(cells != ZERO)


@inner
def close_wave(sheet: Sheet, cached: bool) -> int:
    """Try all placements of the queued lines. Return how many gave something, or -1 on a contradiction."""
    offers, fits = 0, True
    for k in range(sheet.counters[QUEUED]):
        line = signed(sheet.queue[k])
        sheet.queued[line] = 0
        if fits:
            news = look_closely(sheet, line, cached)
            sheet.offers[offers] = line
            offers, fits = offers + news, news >= 0
    sheet.counters[WORK] += sheet.counters[QUEUED]
    sheet.counters[QUEUED] = 0
    return offers if fits and mark_offers(sheet, offers) else -1


@inner
def plain_wave(sheet: Sheet, ceiling: int) -> int:
    """As `close_wave`, with the plain techniques up to `ceiling`."""
    offers, words = 0, sheet.words
    for k in range(sheet.counters[QUEUED]):
        line = signed(sheet.queue[k])
        sheet.queued[line], sheet.unsolved[line], sheet.held[line] = 0, 1, PLAIN
        cells = ZERO
        for w in range(words):
            cells |= open_cells(sheet, line, w)
        if cells == ZERO:
            continue
        sheet.counters[READING] += clue_of(sheet.clues, line)[1] + 2
        useful = look_plainly(sheet, line)
        if useful < 0:
            return -1
        sheet.held[line] = lowest_bit(useful | 1 << PLAIN)
        if sheet.held[line] <= ceiling:
            found = plane(sheet, sheet.found, line, 0)
            for w in range(2 * words):
                cells = ZERO
                for technique in range(ceiling + 1):
                    cells |= sheet.masks[2 * words * technique + w]
                found[w] = cells
            sheet.offers[offers] = line
            offers += 1
    sheet.counters[QUEUED] = 0
    for k in range(offers):
        enqueue(sheet, sheet.offers[k])  # what a line gained may lead it further
    return offers if mark_offers(sheet, offers) else -1


@inline
def is_open(sheet: Sheet, row: int, column: int) -> bool:
    return not bit(plane(sheet, sheet.known, row, 0), column) | bit(plane(sheet, sheet.known, row, 1), column)
