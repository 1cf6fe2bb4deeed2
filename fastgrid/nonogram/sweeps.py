"""The first propagation of a small board, with SIMD: eight rows, or eight columns, at a time.

At first nearly every line changes, so sweeping them all beats a queue. Each lane runs the method of
`line.solve_short` on a 32-bit word; a lane with fewer runs than its neighbours pads them with runs
of no length and no gap.
"""

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span, as_int32
from fastgrid.bits.transpose import transpose_32
from fastgrid.bits.vectors import INTS, Ints, any_lane, as_ints, ints, least
from fastgrid.bits.words import signed
from fastgrid.nonogram.packed import clue_of

SWEPT = 30
"""The longest side: a word also holds a virtual blank cell, and the end."""

_GROUPS, _MOST_RUNS = 32 // INTS, 15
# Each run has these vectors: its length, its length with its gap, its five doubling steps, the
# starts that the runs before it allow, and those of them at which it fits.
_LENGTH, _STRIDE, _STEPS, _REACHED, _STARTS, _RUN = 0, 1, 2, 7, 8, 9
_GROUP = _MOST_RUNS * _RUN
_SIDE = 4 * _GROUPS + 1 + _GROUPS * _GROUP  # can-fill and can-blank, both as last solved, run counts, runs
SWEEP_WORDS = _SIDE * INTS


@inline
def _read_clues(clues: Span, first: int, lines: int, side: Span) -> None:
    counts = as_int32(side + 4 * _GROUPS)
    for group in range((lines + INTS - 1) // INTS):
        runs, most = side + (4 * _GROUPS + 1 + group * _GROUP), 0
        for j in range(_MOST_RUNS):
            runs[j * _RUN + _LENGTH] = ints(0)
        for lane in range(min(INTS, lines - group * INTS)):
            clue, count = clue_of(clues, first + group * INTS + lane)
            most = max(most, count)
            for j in range(count):
                as_int32(runs + j * _RUN)[lane] = clue[j]
        counts[group] = most
        side[2 * _GROUPS + group] = side[3 * _GROUPS + group] = ints(-1)
        for j in range(most):
            run = runs + j * _RUN
            present = least(run[_LENGTH], 1)
            run[_STRIDE], left = run[_LENGTH] + present, run[_LENGTH] - present
            for level in range(5):
                run[_STEPS + level] = step = least(left, 1 << level)
                left = left - step


@inline
def _solve_group(runs: Span, count: int, size: int, fill: Ints, blank: Ints) -> tuple[Ints, Ints]:
    """A lane with no placement gets no cell that can be filled or blank."""
    blank |= 1 << size
    reach = (blank + 1) ^ blank
    for j in range(count):
        run, room = runs + j * _RUN, fill
        for level in range(5):
            room &= room >> run[_STEPS + level]
        absent = run[_STRIDE] - run[_LENGTH] - 1
        starts = reach & ((room & (blank >> run[_LENGTH])) | absent)
        run[_REACHED], run[_STARTS] = reach, starts
        reach = starts << run[_STRIDE]
        reach |= ((reach & blank) + blank) ^ blank
    blank2 = blank & (blank >> 1)
    blank4 = blank2 & (blank2 >> 2)
    blank8 = blank4 & (blank4 >> 4)
    blank16 = blank8 & (blank8 >> 8)
    live, fill, empty = reach & (2 << size), ints(0), ints(0)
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
            for level in range(5):
                cover |= cover << run[_STEPS + level]
            fill |= cover
    return fill, empty & blank & ((1 << size) - 1)


@inner
def sweep(clues: Span, lines: Span, scratch: Span) -> int:
    """Bring `lines`, each a can-fill and a can-blank word, to the fixpoint of line logic.

    Return the number of line solves, or 0 on a contradiction, which leaves `lines` as they were.
    Every clue must fit its line. Takes SWEEP_WORDS of scratch.
    """
    height, width = signed(clues[0]), signed(clues[1])
    rows, columns = as_ints(scratch), as_ints(scratch) + _SIDE
    for half in range(2):
        _read_clues(clues, half * height, width if half else height, columns if half else rows)
    for row in range(32):
        as_int32(rows)[row] = lines[2 * row] if row < height else 0
        as_int32(rows)[32 + row] = lines[2 * row + 1] if row < height else -1
    # The lanes past the last line hold lines with no runs, all blank.
    own, other, number, size, solves, half = rows, columns, height, width, 0, 0
    while True:
        changed = ints(0)
        for group in range((number + INTS - 1) // INTS):
            fill, blank = own[group], own[_GROUPS + group] & ((1 << size) - 1)
            if any_lane((fill ^ own[2 * _GROUPS + group]) | (blank ^ own[3 * _GROUPS + group])):
                runs, count = own + (4 * _GROUPS + 1 + group * _GROUP), as_int32(own + 4 * _GROUPS)[group]
                can_fill, can_blank = _solve_group(runs, count, size, fill, blank)
                if any_lane((can_fill | can_blank) ^ ((1 << size) - 1)):
                    return 0
                changed |= (fill ^ can_fill) | (blank ^ can_blank)
                own[group] = own[2 * _GROUPS + group] = can_fill
                own[3 * _GROUPS + group] = can_blank
                own[_GROUPS + group] = can_blank | (-1 << size)
                solves += min(INTS, number - group * INTS)
        if half and not any_lane(changed):
            break
        transpose_32(own, other)
        transpose_32(own + _GROUPS, other + _GROUPS)
        own, other, number, size, half = other, own, size, number, half + 1
    for line in range(height + width):
        words, size = (
            (as_int32(rows) + line, width) if line < height else (as_int32(columns) + (line - height), height)
        )
        lines[2 * line], lines[2 * line + 1] = words[0], words[32] & ((1 << size) - 1)
    return solves
