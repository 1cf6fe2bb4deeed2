"""Every cell that the techniques of a level decide in one position, none of them by way of another.

`find_steps` marks the easy cells as lines change. For harder ones, `survey_closely` comes straight after it,
with no step taken, and leaves the position as it was.
"""

from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ONE, ZERO, bit, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import colours_of
from fastgrid.nonogram.explain.grading_kernels import SLICE
from fastgrid.nonogram.explain.position_kernels import (
    PAINT,
    QUEUED,
    STAGE,
    TRAIL,
    WORK,
    Position,
    enqueue,
    is_small,
    open_cells,
    open_position,
    options_at,
    parts_of,
    plane,
    toggle,
)
from fastgrid.nonogram.explain.sliced_kernels import EVERY, sweep_sliced
from fastgrid.nonogram.explain.techniques import CROSSING
from fastgrid.nonogram.explain.wave_kernels import CACHED, placements_wave
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, strike_refuted, sweep


@inline
def _cells_of(position: Position, line: int) -> tuple[int, int]:
    """A line's first cell in a grid, and the step to the next."""
    return (line * position.width, 1) if line < position.height else (line - position.height, position.width)


@inline
def mark_easy_cells(position: Position, line: int, found: Span) -> None:
    """Mark what the easy techniques decide in the line that was last looked at plainly."""
    first, step = _cells_of(position, line)
    for w in range(position.words):
        cells = filled = ZERO
        for technique in range(CROSSING):
            cells |= position.masks[2 * technique * position.words + w]
            filled |= position.masks[(2 * technique + 1) * position.words + w]
        cells |= filled
        while cells != ZERO:
            at, value = 64 * w + lowest_bit(cells), signed(filled >> lowest_bit(cells) & ONE)
            cells &= cells - ONE
            for colour in range(1, colours_of(position.clues)):
                value += colour * (bit(plane(position, position.spare, PAINT, colour), at) & (value > 0))
            found[first + at * step] = value


@inline
def mark_crossings(position: Position, line: int, found: Span) -> None:
    """Mark what CROSSING decides in a line, once every changed line has had its easy cells marked.

    The order matters, as a full line has no `reach`, and would seem to be blank.
    """
    first, step = _cells_of(position, line)
    own, others = (line, position.height) if line < position.height else (line - position.height, 0)
    for w in range(position.words):
        cells = open_cells(position, line, w)
        while cells != ZERO:
            at, shared = 64 * w + lowest_bit(cells), 0
            cells &= cells - ONE
            for colour in range(colours_of(position.clues)):
                reach = bit(plane(position, position.reach, line, colour), at)
                shared |= reach & bit(plane(position, position.reach, others + at, colour), own)
            found[first + at * step] = max(found[first + at * step], -shared)


@inline
def _hold_back(position: Position, first: int, found: Span) -> None:
    """Mark the cells that the trail decides from `first` on, and take those strikes back. Empty the queue."""
    counters, kept = position.counters, first
    for k in range(first, counters[TRAIL]):
        row, column, _ = parts_of(position.trail[k])
        options = options_at(position, row, column)
        if options & (options - 1) == 0:
            found[row * position.width + column] = lowest_bit(options)
    for k in range(first, counters[TRAIL]):
        row, column, _ = parts_of(position.trail[k])
        if found[row * position.width + column] >= 0:
            toggle(position, position.trail[k])
        else:
            position.trail[kept], kept = position.trail[k], kept + 1
    for k in range(counters[QUEUED]):
        position.queued[position.queue[k]] = 0
    counters[TRAIL], counters[QUEUED] = kept, 0


@inline
def _has_marks(found: Span, cells: int) -> bool:
    most = -1
    for cell in range(cells):
        most = max(most, found[cell])
    return most >= 0


@kernel("uint64[]", "const clue[]", "int64", "int64", "int8[]")
def survey_closely(memory: Span, clues: Span, stage: int, base: int, found: Span) -> tuple[int, int]:
    """Do a slice of marking what lines decide or, if they decide nothing, a `stage` of what-ifs, if not 0.

    Values are ruled out in waves for as long as any goes from a cell that stays undecided. Begin with a
    `base` of -1. Return the work, and the base to go on with, or -1 at the end.
    """
    position = open_position(span(memory), span(clues))
    counters, until = position.counters, position.counters[WORK] + SLICE
    if base < 0:
        base, counters[STAGE] = counters[TRAIL], 0
    while counters[WORK] <= until:
        before, swept = counters[TRAIL], counters[STAGE] != 0
        if swept:
            if not (
                sweep_sliced(position, EVERY, until) if is_small(position) else sweep(position, True, until)
            ):
                break
            sound, counters[STAGE] = strike_refuted(position), 0
        else:
            for line in range(position.height + position.width):
                enqueue(position, line)
            sound = placements_wave(position, CACHED) >= 0
        _hold_back(position, before, span(found))
        if sound and counters[TRAIL] > before:
            continue
        if swept or not sound or not stage or _has_marks(span(found), len(found)):
            for k in range(base, counters[TRAIL]):
                toggle(position, position.trail[k])
            counters[TRAIL] = base
            return counters[WORK], -1
        begin_sweep(position, stage)
    return counters[WORK], base
