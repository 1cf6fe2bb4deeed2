"""The first propagation of a small board, with SIMD: eight rows, or eight columns, at a time.

At first nearly every line changes, so sweeping them all beats a queue. Each lane runs the method of
`line.solve_short` on a word of 32 bits or, for colour sides over 30, of 64. A lane with fewer runs than its
neighbours pads them with runs of no length and no gap.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span, as_int32
from fastgrid.native.transpose_kernels import transpose_square
from fastgrid.native.vectors import (
    INTS,
    any_lane,
    as_ints,
    as_ints_like,
    bits_of,
    equal,
    least,
    numbers_of,
    zero_of,
)
from fastgrid.native.word_kernels import signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured, colours_of
from fastgrid.nonogram.line.scalar_kernels import SHORT
from fastgrid.nonogram.model import COLOUR_SHIFT, GAP_BIT

NARROW = 30
"""The longest line for lanes of 32 bits: a word also holds a virtual blank cell, and the end."""

# Each run has these vectors: its length, its length with its gap, the starts that the runs before it
# allow, those of them at which it fits, its colour, and its doubling steps.
_LENGTH, _STRIDE, _REACHED, _STARTS, _COLOUR, _STEPS, _RUN = 0, 1, 2, 3, 4, 5, 11


@inline
def _side_vectors(bits: int, colours: int) -> int:
    """A side has its planes, the planes as last solved, each group's run count, and then their runs."""
    return 1 + bits // INTS * (2 * (colours + 1) + (bits - 2) * _RUN)


@inline
def sweep_words(side: int, colours: int) -> int:
    bits = 32 if side <= NARROW else 64
    return 2 * _side_vectors(bits, colours) * (INTS * bits // 64) if side <= SHORT else 0


@inline
def _levels(vectors: Span) -> int:
    return 5 if bits_of(vectors) == 32 else 6


@inline
def _read_clues(clues: Span, first: int, lines: int, counts: Span) -> None:
    runs = counts + 1
    for group in range((lines + INTS - 1) // INTS):
        most, lanes = 0, min(INTS, lines - group * INTS)
        for lane in range(lanes):
            most = max(most, clue_of(clues, first + group * INTS + lane)[1])
        as_int32(counts)[group] = most
        for j in range(most):
            runs[j * _RUN + _LENGTH] = zero_of(runs)
        for lane in range(lanes):
            clue, count = clue_of(clues, first + group * INTS + lane)
            for j in range(count):
                numbers_of(runs + j * _RUN)[lane] = clue[j]
        for _ in range(most):
            gap = present = least(runs[_LENGTH], 1)
            if coloured(clues):
                gap, runs[_COLOUR] = (runs[_LENGTH] >> GAP_BIT) & 1, runs[_LENGTH] >> COLOUR_SHIFT
                runs[_LENGTH] &= (1 << GAP_BIT) - 1
            runs[_STRIDE], left = runs[_LENGTH] + gap, runs[_LENGTH] - present
            for level in range(_levels(runs)):
                runs[_STEPS + level] = step = least(left, 1 << level)
                left = left - step
            runs += _RUN


@inline
def _solve_group(clues: Span, runs: Span, count: int, size: int, colours: int, old: Span, new: Span) -> None:
    """Each plane has a vector for every group. A lane with no placement gets no cell in any."""
    groups = bits_of(runs) // INTS
    blank, fill = (old[colours * groups] & ((1 << size) - 1)) | (1 << size), old[0]
    reach = (blank + 1) ^ blank
    for j in range(count):
        run, room = runs + j * _RUN, fill
        for colour in range(1, colours):
            room ^= (fill ^ old[colour * groups]) & equal(run[_COLOUR], colour)
        for level in range(_levels(runs)):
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
    blank32 = blank16 & (blank16 >> 16)
    live, fill, empty = reach & (2 << size), zero_of(runs), zero_of(runs)
    for colour in range(1, colours):
        new[colour * groups] = zero_of(runs)
    for j in range(count - 1, -2, -1):
        live |= blank & (live >> 1)
        live |= blank2 & (live >> 2)
        live |= blank4 & (live >> 4)
        live |= blank8 & (live >> 8)
        live |= blank16 & (live >> 16)
        if bits_of(runs) == 64:
            live |= blank32 & (live >> 32)
        empty |= reach & (live >> 1)
        if j >= 0:
            run = runs + j * _RUN
            live, reach = run[_STARTS] & (live >> run[_STRIDE]), run[_REACHED]
            cover = live & (run[_LENGTH] - run[_STRIDE])
            empty |= cover << run[_LENGTH]
            if coloured(clues):
                cover = live & (equal(run[_LENGTH], 0) ^ -1)
            for level in range(_levels(runs)):
                cover |= cover << run[_STEPS + level]
            for colour in range(1, colours):
                new[colour * groups] |= cover & equal(run[_COLOUR], colour)
            fill |= cover & equal(run[_COLOUR], 0) if coloured(clues) else cover
    new[0], new[colours * groups] = fill, (empty & blank) | (-1 << size)


@inline
def sweep(clues: Span, lines: Span, scratch: Span) -> int:
    """Bring `lines`, each a word for each plane, to the fixpoint of line logic.

    Return the number of line solves, or 0 on a contradiction or for too large a board, which leaves
    `lines` as they were. Every clue must fit its line. Takes `sweep_words` of scratch.
    """
    side, solves = max(clues[0], clues[1]), 0
    if side <= NARROW:
        solves = _sweep(clues, lines, as_ints(scratch))
    elif side <= SHORT and coloured(clues):  # in black and white, it gains too little for its compiling
        solves = _sweep(clues, lines, as_ints_like(scratch, clues))
    return solves


@inner
def _sweep(clues: Span, lines: Span, rows: Span) -> int:
    height, width, colours, bits = signed(clues[0]), signed(clues[1]), colours_of(clues), bits_of(rows)
    planes, groups, columns = colours + 1, bits // INTS, rows + _side_vectors(bits, colours)
    counts = 2 * planes * groups
    for half in range(2):
        _read_clues(clues, half * height, width if half else height, (columns if half else rows) + counts)
    # Cells past the last row or column are blank, and so are whole lanes, which have no runs.
    for plane in range(planes):
        words, outside = numbers_of(rows) + bits * plane, -signed(plane == colours)
        for row in range(bits):
            words[row] = signed(lines[planes * row + plane]) | (outside << width) if row < height else outside
    own, other, number, size, solves, half = rows, columns, height, width, 0, 0
    while True:
        changed, runs = zero_of(rows), own + (counts + 1)
        for group in range((number + INTS - 1) // INTS):
            now, news, possible = own + group, zero_of(rows), zero_of(rows)
            last, count = now + planes * groups, signed(as_int32(own + counts)[group])
            for plane in range(planes):
                news |= now[plane * groups] ^ last[plane * groups]
            if any_lane(news) or half < 2:
                _solve_group(clues, runs, count, size, colours, now, last)
                for plane in range(planes):
                    possible |= last[plane * groups]
                    changed |= now[plane * groups] ^ last[plane * groups]
                    now[plane * groups] = last[plane * groups]
                if any_lane(possible ^ -1):
                    return 0
                solves += min(INTS, number - group * INTS)
            runs += count * _RUN
        if half and not any_lane(changed):
            break
        for plane in range(planes):
            transpose_square(own + plane * groups, other + plane * groups)
        own, other, number, size, half = other, own, size, number, half + 1
    for line in range(height + width):
        side, at, size = (rows, line, width) if line < height else (columns, line - height, height)
        for plane in range(planes):
            lines[planes * line + plane] = numbers_of(side)[bits * plane + at] & ((1 << size) - 1)
    return solves
