"""The first propagation of a small board, with SIMD: eight rows, or eight columns, at a time.

At first nearly every line changes, so sweeping them all beats a queue. Each lane runs the method of
`line.solve_short` on a 32-bit word; a lane with fewer runs than its neighbours pads them with runs
of no length and no gap.
"""

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, as_int32
from fastgrid.bits.transpose import transpose_32
from fastgrid.bits.vectors import INTS, any_lane, as_ints, equal, ints, least
from fastgrid.bits.words import signed
from fastgrid.nonogram.model import GAP_BIT, INK_SHIFT
from fastgrid.nonogram.packed import clue_of, coloured, inks_of

SWEPT = 30
"""The longest side: a word also holds a virtual blank cell, and the end."""

_GROUPS = 32 // INTS
# Each run has these vectors: its length, its length with its gap, its five doubling steps, the
# starts that the runs before it allow, those of them at which it fits, and its ink.
_LENGTH, _STRIDE, _STEPS, _REACHED, _STARTS, _INK, _RUN = 0, 1, 2, 7, 8, 9, 10
_GROUP = SWEPT * _RUN
# A side has each group's runs, the run counts, the planes, and then the planes as last solved.
_COUNTS = _GROUPS * _GROUP
_PLANES = _COUNTS + 1


@inline
def sweep_words(inks: int) -> int:
    return (_PLANES + 2 * _GROUPS * (inks + 1)) * INTS


@inline
def _read_clues(clues: Span, first: int, lines: int, side: Span) -> None:
    for group in range((lines + INTS - 1) // INTS):
        runs, most, lanes = side + group * _GROUP, 0, min(INTS, lines - group * INTS)
        for lane in range(lanes):
            most = max(most, clue_of(clues, first + group * INTS + lane)[1])
        as_int32(side + _COUNTS)[group] = most
        for j in range(most):
            runs[j * _RUN + _LENGTH] = ints(0)
        for lane in range(lanes):
            clue, count = clue_of(clues, first + group * INTS + lane)
            for j in range(count):
                as_int32(runs + j * _RUN)[lane] = clue[j]
        for j in range(most):
            run = runs + j * _RUN
            gap = present = least(run[_LENGTH], 1)
            if coloured(clues):
                gap, run[_INK] = (run[_LENGTH] >> GAP_BIT) & 1, run[_LENGTH] >> INK_SHIFT
                run[_LENGTH] &= (1 << GAP_BIT) - 1
            run[_STRIDE], left = run[_LENGTH] + gap, run[_LENGTH] - present
            for level in range(5):
                run[_STEPS + level] = step = least(left, 1 << level)
                left = left - step


@inline
def _solve_group(clues: Span, runs: Span, count: int, size: int, inks: int, old: Span, new: Span) -> None:
    """Planes are _GROUPS apart. A lane with no placement gets no cell in any."""
    blank, fill = (old[inks * _GROUPS] & ((1 << size) - 1)) | (1 << size), old[0]
    reach = (blank + 1) ^ blank
    for j in range(count):
        run, room = runs + j * _RUN, fill
        for ink in range(1, inks):
            room ^= (fill ^ old[ink * _GROUPS]) & equal(run[_INK], ink)
        for level in range(5):
            room &= room >> run[_STEPS + level]
        gapless = run[_STRIDE] - run[_LENGTH] - 1
        if coloured(clues):
            starts = reach & (room | equal(run[_LENGTH], 0)) & ((blank >> run[_LENGTH]) | gapless)
        else:
            starts = reach & ((room & (blank >> run[_LENGTH])) | gapless)
        run[_REACHED], run[_STARTS] = reach, starts
        reach = starts << run[_STRIDE]
        reach |= ((reach & blank) + blank) ^ blank
    blank2 = blank & (blank >> 1)
    blank4 = blank2 & (blank2 >> 2)
    blank8 = blank4 & (blank4 >> 4)
    blank16 = blank8 & (blank8 >> 8)
    live, fill, empty = reach & (2 << size), ints(0), ints(0)
    for ink in range(1, inks):
        new[ink * _GROUPS] = ints(0)
    for j in range(count - 1, -2, -1):
        live |= blank & (live >> 1)
        live |= blank2 & (live >> 2)
        live |= blank4 & (live >> 4)
        live |= blank8 & (live >> 8)
        live |= blank16 & (live >> 16)
        empty |= reach & (live >> 1)
        if j >= 0:
            run = runs + j * _RUN
            live, reach = run[_STARTS] & (live >> run[_STRIDE]), run[_REACHED]
            cover = live & (run[_LENGTH] - run[_STRIDE])
            empty |= cover << run[_LENGTH]
            if coloured(clues):
                cover = live & (equal(run[_LENGTH], 0) ^ -1)
            for level in range(5):
                cover |= cover << run[_STEPS + level]
            for ink in range(1, inks):
                new[ink * _GROUPS] |= cover & equal(run[_INK], ink)
            fill |= cover & equal(run[_INK], 0) if coloured(clues) else cover
    new[0], new[inks * _GROUPS] = fill, (empty & blank) | (-1 << size)


@inner
def sweep(clues: Span, lines: Span, scratch: Span) -> int:
    """Bring `lines`, each a word for each plane, to the fixpoint of line logic.

    Return the number of line solves, or 0 on a contradiction, which leaves `lines` as they were.
    Every clue must fit its line. Takes `sweep_words` of scratch.
    """
    height, width, inks = signed(clues[0]), signed(clues[1]), inks_of(clues)
    planes = inks + 1
    rows, columns = as_ints(scratch), as_ints(scratch) + sweep_words(inks) // INTS
    for half in range(2):
        _read_clues(clues, half * height, width if half else height, columns if half else rows)
    # Cells past the last row or column are blank, and so are whole lanes, which have no runs.
    for plane in range(planes):
        words, outside = as_int32(rows + _PLANES) + 32 * plane, -signed(plane == inks)
        for row in range(32):
            words[row] = signed(lines[planes * row + plane]) | (outside << width) if row < height else outside
    own, other, number, size, solves, half = rows, columns, height, width, 0, 0
    while True:
        changed = ints(0)
        for group in range((number + INTS - 1) // INTS):
            now, news, possible = own + (_PLANES + group), ints(0), ints(0)
            last = now + planes * _GROUPS
            for plane in range(planes):
                news |= now[plane * _GROUPS] ^ last[plane * _GROUPS]
            if any_lane(news) or half < 2:
                count = as_int32(own + _COUNTS)[group]
                _solve_group(clues, own + group * _GROUP, count, size, inks, now, last)
                for plane in range(planes):
                    possible |= last[plane * _GROUPS]
                    changed |= now[plane * _GROUPS] ^ last[plane * _GROUPS]
                    now[plane * _GROUPS] = last[plane * _GROUPS]
                if any_lane(possible ^ -1):
                    return 0
                solves += min(INTS, number - group * INTS)
        if half and not any_lane(changed):
            break
        for plane in range(planes):
            transpose_32(own + (_PLANES + plane * _GROUPS), other + (_PLANES + plane * _GROUPS))
        own, other, number, size, half = other, own, size, number, half + 1
    for line in range(height + width):
        side, at, size = (rows, line, width) if line < height else (columns, line - height, height)
        for plane in range(planes):
            lines[planes * line + plane] = as_int32(side + _PLANES)[32 * plane + at] & ((1 << size) - 1)
    return solves
