"""What-ifs, measured by the waves that it takes to reach the contradiction."""

from fastgrid.bits.jit import inner
from fastgrid.bits.words import ONE, ZERO, bit, lowest_bit, signed
from fastgrid.nonogram.explain.sheet import (
    BEST,
    BEST_MARK,
    CURSOR,
    DECIDED,
    OFFERS,
    QUEUED,
    SHORT_WHAT_IF,
    STAGE,
    WORK,
    Sheet,
    close_wave,
    decide,
    is_open,
    plane,
    toggle,
)

SHORT_WAVES = 3
"""The cell's own lines, those that cross them, and a line that then has no placement."""


@inner
def _refute(sheet: Sheet, mark: int, limit: int) -> int:
    """Return 0 if a mark survives `limit` waves. Otherwise the less, the simpler its refutation."""
    counters, waves, offers = sheet.counters, 0, 1
    before = counters[DECIDED]
    decide(sheet, mark)
    while offers > 0 and waves < limit:
        offers, waves = close_wave(sheet, True), waves + 1
    for k in range(counters[QUEUED]):
        sheet.queued[sheet.queue[k]] = 0
    length = waves << 32 | (counters[DECIDED] - before)
    for k in range(before, counters[DECIDED]):
        made = signed(sheet.trail[k])
        toggle(sheet, made)
        if offers == 0:  # whatever follows from a harmless mark is harmless
            column = (made >> 1) & 1023
            plane(sheet, sheet.harmless, made >> 11, made & 1)[column >> 6] |= ONE << (column & 63)
    counters[QUEUED], counters[DECIDED] = 0, before
    return length if offers < 0 else 0


@inner
def begin_sweep(sheet: Sheet, stage: int) -> None:
    """Prepare to try every short what-if, or after that every long one. No line may be queued."""
    counters = sheet.counters
    counters[STAGE], counters[CURSOR], counters[OFFERS], counters[BEST] = stage, 0, 0, 1 << 62
    if stage == SHORT_WHAT_IF:
        for w in range(2 * sheet.words * sheet.height):
            sheet.harmless[w], sheet.forced[w] = sheet.answer[w], ZERO


@inner
def sweep(sheet: Sheet, until: int) -> bool:
    """Go on until the work passes `until`, and return whether every cell has been tried."""
    counters = sheet.counters
    limit = SHORT_WAVES if counters[STAGE] == SHORT_WHAT_IF else 1 << 30
    row, column = divmod(counters[CURSOR], sheet.width)
    while row < sheet.height and counters[WORK] <= until:
        for value in range(2 if is_open(sheet, row, column) else 0):
            mark = row << 11 | column << 1 | value
            if bit(plane(sheet, sheet.harmless, row, value), column):
                continue
            length = _refute(sheet, mark, limit)
            if length:
                plane(sheet, sheet.forced, row, 1 - value)[column >> 6] |= ONE << (column & 63)
                counters[OFFERS] += 1
                if length < counters[BEST]:
                    counters[BEST], counters[BEST_MARK] = length, mark
        row, column = (row, column + 1) if column + 1 < sheet.width else (row + 1, 0)
    counters[CURSOR] = row * sheet.width + column
    return row == sheet.height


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
