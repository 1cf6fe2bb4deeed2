"""What-ifs. A short one takes three waves from one of the cell's lines: that line, those that cross
it, and then the next line along, which has no placement. A long one takes as many as it needs.
"""

from fastgrid.native.kernels import inner
from fastgrid.native.word_kernels import ONE, ZERO, bit, lowest_bit, signed
from fastgrid.nonogram.explain.position_kernels import (
    BEST,
    BEST_MARK,
    CURSOR,
    DECIDED,
    OFFERS,
    QUEUED,
    SHORT_WHAT_IF,
    STAGE,
    UNTRIED,
    WORK,
    Sheet,
    close_wave,
    decide,
    enqueue,
    is_open,
    look_closely,
    plane,
    record,
    toggle,
)


@inner
def _refute(sheet: Sheet, mark: int, first: int) -> int:
    """Return 0 if a mark survives. Otherwise the less, the simpler its refutation.

    A short what-if starts from line `first`. For a long one, that is -1.
    """
    counters, waves, offers = sheet.counters, 0, 1
    before = counters[DECIDED]
    if first < 0:
        decide(sheet, mark)
    else:
        record(sheet, mark)
        enqueue(sheet, first)
    while offers > 0 and (first < 0 or waves < 2):
        offers, waves = close_wave(sheet, True), waves + 1
    for k in range(counters[QUEUED]):
        line = signed(sheet.queue[k])
        sheet.queued[line] = 0
        if offers > 0 and abs(line - first) == 1 and look_closely(sheet, line, True) < 0:
            offers = -1
    length = waves << 32 | (counters[DECIDED] - before)
    for k in range(before, counters[DECIDED]):
        made = signed(sheet.trail[k])
        toggle(sheet, made)
        if offers == 0 and first < 0:  # whatever follows from a harmless mark is harmless
            column = (made >> 1) & 1023
            plane(sheet, sheet.harmless, made >> 11, made & 1)[column >> 6] |= ONE << (column & 63)
    counters[QUEUED], counters[DECIDED] = 0, before
    return length if offers < 0 else 0


@inner
def begin_sweep(sheet: Sheet, stage: int) -> None:
    """Prepare to try every short what-if, or every long one. No line may be queued."""
    counters = sheet.counters
    counters[STAGE], counters[OFFERS], counters[BEST] = stage, 0, 1 << 62
    counters[UNTRIED] = sheet.height * sheet.width
    for w in range(2 * sheet.words * sheet.height):
        sheet.harmless[w], sheet.forced[w] = sheet.answer[w], ZERO


@inner
def sweep(sheet: Sheet, every: bool, until: int) -> bool:
    """Go round the cells until the work passes `until`, and return whether the sweep is over.

    Unless `every` cell is wanted, it is over at the first refutation.
    """
    counters = sheet.counters
    row, column = divmod(counters[CURSOR], sheet.width)
    while counters[UNTRIED] and counters[WORK] <= until:
        for value in range(2 if is_open(sheet, row, column) else 0):
            mark = row << 11 | column << 1 | value
            if bit(plane(sheet, sheet.harmless, row, value), column):
                continue
            if counters[STAGE] == SHORT_WHAT_IF:
                length = _refute(sheet, mark, row) or _refute(sheet, mark, sheet.height + column)
            else:
                length = _refute(sheet, mark, -1)
            if length:
                plane(sheet, sheet.forced, row, 1 - value)[column >> 6] |= ONE << (column & 63)
                counters[OFFERS] += 1
                if length < counters[BEST]:
                    counters[BEST], counters[BEST_MARK] = length, mark
        row, column = (row, column + 1) if column + 1 < sheet.width else ((row + 1) % sheet.height, 0)
        counters[UNTRIED] = counters[UNTRIED] - 1 if every or counters[OFFERS] == 0 else 0
    counters[CURSOR] = row * sheet.width + column
    return counters[UNTRIED] == 0


@inner
def mark_forced(sheet: Sheet) -> bool:
    """Mark what a sweep proved. Return False if it refuted both values of a cell."""
    for row in range(sheet.height):
        for w in range(sheet.words):
            blank, filled = plane(sheet, sheet.forced, row, 0)[w], plane(sheet, sheet.forced, row, 1)[w]
            if (blank & filled) != ZERO:
                return False
            cells = blank | filled
            while cells != ZERO:
                i = lowest_bit(cells)
                cells &= cells - ONE
                decide(sheet, row << 11 | (64 * w + i) << 1 | signed(filled >> i) & 1)
    return True
