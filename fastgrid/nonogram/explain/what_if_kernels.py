"""What-ifs: supposing a value for a cell, and following the lines until one has no placement.

A short one takes three waves from one of the cell's lines: that line, those that cross it, and then
the next line along, which has no placement. A long one takes as many as it needs.
"""

from fastgrid.native.kernels import inner
from fastgrid.native.word_kernels import ONE, ZERO, bit, flip, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import coloured
from fastgrid.nonogram.explain.position_kernels import (
    BEST_COST,
    BEST_MARK,
    CURSOR,
    QUEUED,
    REFUTED,
    STAGE,
    TRAIL,
    UNTRIED,
    WORK,
    Position,
    assign,
    enqueue,
    enqueue_both,
    is_small,
    mark_at,
    options_at,
    parts_of,
    plane,
    plane_for,
    planes_in,
    strike,
    toggle,
)
from fastgrid.nonogram.explain.techniques import SHORT_WHAT_IF
from fastgrid.nonogram.explain.wave_kernels import CACHED, look_closely, placements_wave

_BOTH_LINES = -1
_ANY_WAVES = (1 << 24) - 1


@inner
def _refute(position: Position, mark: int, first: int, most_waves: int) -> int:
    """Suppose a mark, and undo it again. Return 0 if it survives so many waves, or else its cost.

    The cost orders refutations by their waves, and then by their strikes. A short what-if starts from
    line `first`, and a long one from _BOTH_LINES.
    """
    counters, waves, offers = position.counters, 0, 1
    before, long = counters[TRAIL], first == _BOTH_LINES
    assign(position, mark)
    if long:
        enqueue_both(position, mark)
    else:
        enqueue(position, first)
    while offers > 0 and waves < most_waves:
        offers, waves = placements_wave(position, CACHED), waves + 1
    for k in range(counters[QUEUED]):  # a short what-if's third wave: only the lines next to the first
        line = signed(position.queue[k])
        position.queued[line] = 0
        if offers > 0 and not long and abs(line - first) == 1 and look_closely(position, line, CACHED) < 0:
            offers = -1
    cost = waves << 32 | (counters[TRAIL] - before)
    for k in range(before, counters[TRAIL]):
        entry = signed(position.trail[k])
        if offers == 0 and long:  # a mark that follows from a harmless one is harmless too
            row, column, value = parts_of(entry)
            options = options_at(position, row, column) if coloured(position.clues) else 1 << value
            if options & (options - 1) == 0:
                harmless = plane(position, position.harmless, row, lowest_bit(options))
                harmless[column >> 6] |= ONE << (column & 63)
        toggle(position, entry)
    counters[QUEUED], counters[TRAIL] = 0, before
    return cost if offers < 0 else 0


@inner
def begin_sweep(position: Position, stage: int) -> None:
    """Prepare to try every short what-if, or every long one. No line may be queued."""
    counters = position.counters
    counters[STAGE], counters[REFUTED], counters[BEST_COST] = stage, 0, 1 << 62
    counters[UNTRIED] = position.height * position.width
    for w in range(planes_in(position) * position.words * position.height):
        position.harmless[w], position.refuted[w] = position.answer[w], ZERO


@inner
def sweep(position: Position, every: bool, until: int) -> bool:
    """Go round the cells until the work passes `until`, and return whether the sweep is over.

    Unless `every` cell is wanted, it is over at the first cell with a refutation. On a small board it
    is used only to find the simplest, so it gives up on those that are longer.
    """
    counters, height, width = position.counters, position.height, position.width
    row, column = divmod(counters[CURSOR], width)
    while counters[UNTRIED] and counters[WORK] <= until:
        options = options_at(position, row, column)
        for value in range(planes_in(position) if options & (options - 1) else 0):
            if not (options >> value) & 1 or bit(plane(position, position.harmless, row, value), column):
                continue
            mark = mark_at(row, column, value)
            if counters[STAGE] == SHORT_WHAT_IF:
                cost = _refute(position, mark, row, 2) or _refute(position, mark, height + column, 2)
            else:
                best = counters[BEST_COST]
                rival = is_small(position) and popcount(options) >= best >> 56
                cost = _refute(position, mark, _BOTH_LINES, best >> 32 & _ANY_WAVES if rival else _ANY_WAVES)
            if cost:
                flip(plane(position, position.refuted, row, plane_for(position, value)), column)
                counters[REFUTED] += 1
                cost |= popcount(options) << 56  # prefer the cell that is nearest to being decided
                if cost < counters[BEST_COST]:
                    counters[BEST_COST], counters[BEST_MARK] = cost, mark
        row, column = (row, column + 1) if column + 1 < width else ((row + 1) % height, 0)
        counters[UNTRIED] = counters[UNTRIED] - 1 if every or counters[REFUTED] == 0 else 0
    counters[CURSOR] = row * width + column
    return bool(counters[UNTRIED] == 0)


@inner
def strike_refuted(position: Position) -> bool:
    """Strike what a sweep refuted, and queue its lines. Return False if that is every value of a cell."""
    for row in range(position.height):
        for w in range(position.words):
            cells = left = ZERO
            for index in range(planes_in(position)):
                refuted = plane(position, position.refuted, row, index)[w]
                cells |= refuted
                left |= ~(refuted | plane(position, position.struck, row, index)[w])
            if (cells & ~left) != ZERO:
                return False
            while cells != ZERO:
                column = 64 * w + lowest_bit(cells)
                cells &= cells - ONE
                for index in range(planes_in(position)):
                    if bit(plane(position, position.refuted, row, index), column):
                        strike(position, mark_at(row, column, index))
                enqueue_both(position, mark_at(row, column, 0))
    return True
