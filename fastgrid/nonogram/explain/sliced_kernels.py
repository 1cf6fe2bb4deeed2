"""The what-ifs of a small board, bit-sliced: each lane supposes another mark of the same position.

A cell has a plane for each value: the lanes in which it can still have that. All lanes share the clues and
the position that they start from, so a line is solved over just the runs that can still move there, and
the offsets that they can still have (see `line/scalar_kernels.py`). The marks refuted are the same as in
`what_if_kernels.py`, which also says what each refutation costs.
"""

from typing import NamedTuple

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span, as_words
from fastgrid.native.vectors import LANES, PLANE_WORDS, Plane, any_lane
from fastgrid.native.vectors import plane as spread
from fastgrid.native.word_kernels import ALL, ONE, ZERO, flip, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import clue_of, coloured, run_of
from fastgrid.nonogram.explain.position_kernels import (
    REFUTED,
    RUN_FIELDS,
    STAGE,
    UNTRIED,
    WORK,
    Position,
    mark_at,
    open_cells,
    parts_of,
    plane,
    plane_for,
    planes_in,
    size_of,
)
from fastgrid.nonogram.explain.techniques import SHORT_WHAT_IF
from fastgrid.nonogram.explain.wave_kernels import try_placements
from fastgrid.nonogram.line.scalar_kernels import offset_range, slack_of

# What is known of a line: how many runs it lists, how many offsets they can have, and the stretch of cells
# that they can cover. Then for each run its first cell in that stretch at offset 0, its length, its colour,
# and whether a gap must come before it. After the last comes one of no length, which stands for the end.
_COUNT, _OFFSETS, _START, _SIZE = range(RUN_FIELDS)
_BASE, _LENGTH, _COLOUR, _GAP = range(RUN_FIELDS)

EVERY, SHORTEST, SOME = range(3)
"""Which refutations a sweep must find: all, all that take the fewest waves, or any."""


class _Lanes(NamedTuple):
    cells: Span
    own: Span
    """For each line, the lanes whose supposed mark is in it."""
    line: Span
    """The stretch that is being solved: for each value a row of `_row_size` cells, with a blank one first."""
    supported: Span
    """Laid out as `line`: the lanes in which some placement has that value."""
    lattice: Span
    """For each run and offset: the lanes in which the runs before allow it, and in which it also fits."""


@inline
def _row_size(position: Position) -> int:
    return max(position.height, position.width) + 5


@inline
def _lanes_of(position: Position) -> _Lanes:
    own, rows = position.lanes + position.height * position.width * planes_in(position), planes_in(position)
    line = own + (position.height + position.width)
    supported = line + rows * _row_size(position)
    return _Lanes(position.lanes, own, line, supported, supported + rows * _row_size(position))


@inline
def _movable(position: Position, line: int) -> Span:
    return position.movable + line * (max(position.height, position.width) + 2) * RUN_FIELDS


@inner
def _list_movable(position: Position, line: int) -> None:
    """List a line's runs, from the first that has more than one place to the last."""
    (runs, count), listed = clue_of(position.clues, line), _movable(position, line)
    try_placements(position, line, plane(position, position.struck, line, 0))
    slack, base, size, before = slack_of(runs, count, size_of(position, line)), 0, 0, 1
    origin = lowest = end = 0
    for j in range(count):
        (length, gap, colour), run = run_of(runs, j), listed + (size + 1) * RUN_FIELDS
        least, most = offset_range(position.scratch, slack, j)
        if size == 0:
            origin, lowest, before = base, least, 1
        run[_BASE], run[_LENGTH], run[_COLOUR], run[_GAP] = base - origin + 1, length, colour, before
        size += (size > 0) | (least < most)
        if least < most:
            listed[_COUNT], listed[_OFFSETS], end = size, most - lowest + 1, base - origin + length
        base, before = base + length + gap, gap
    listed[_START], listed[_SIZE] = origin + lowest, end + listed[_OFFSETS] - 1
    run = listed + (listed[_COUNT] + 1) * RUN_FIELDS
    run[_BASE], run[_LENGTH], run[_COLOUR], run[_GAP] = end + 2, 0, 0, 1


@inline
def _place(position: Position, listed: Span, offsets: int, narrowing: bool) -> Plane:
    """Solve the stretch in `line`, and return the lanes that have a placement."""
    lanes, size, nobody, colour = (
        _lanes_of(position),
        _row_size(position),
        spread(0),
        coloured(position.clues),
    )
    count, blank = signed(listed[_COUNT]), (planes_in(position) - 1) * size
    row = lanes.lattice  # a run's: the lanes that allow each offset, and then those in which it fits there
    for d in range(offsets):
        row[offsets + d] = nobody
    row[offsets], allowed = spread(-1), nobody
    for j in range(count + 1):
        run, before, row, allowed = listed + (j + 1) * RUN_FIELDS, row + offsets, row + 2 * offsets, nobody
        base, touching = signed(run[_BASE]), spread(run[_GAP] - 1) if colour else nobody
        fills, blanks = (
            lanes.line + (base + (run[_COLOUR] * size if colour else 0)),
            lanes.line + (blank + base - 1),
        )
        for d in range(offsets):
            allowed = ((allowed | before[d]) & blanks[d]) | (before[d] & touching)
            row[d], row[offsets + d] = allowed, allowed & fills[d]
        for i in range(1, run[_LENGTH]):
            for d in range(offsets):
                row[offsets + d] &= fills[i + d]
    if not narrowing:
        return allowed
    for d in range(offsets):
        row[offsets + d] = nobody
    row[2 * offsets - 1] = allowed
    for j in range(count, -1, -1):
        run, before, passed = listed + (j + 1) * RUN_FIELDS, row + -offsets, nobody
        base, touching = signed(run[_BASE]), spread(run[_GAP] - 1) if colour else nobody
        fills = lanes.supported + (base + (run[_COLOUR] * size if colour else 0))
        blanks, gaps = lanes.line + (blank + base - 1), lanes.supported + (blank + base - 1)
        for i in range(run[_LENGTH]):
            for d in range(offsets):
                fills[i + d] |= row[offsets + d]
        for d in range(offsets - 1, -1, -1):
            onward = passed | row[offsets + d]
            passed = onward & blanks[d]
            if colour:
                gaps[d] |= passed & ((row[d - 1] if d else nobody) | (before[d] & ~touching))
            else:
                gaps[d] |= passed & row[d]
            before[d] &= passed | (onward & touching)
        row += -2 * offsets
    return allowed


@inner
def _narrow(position: Position, line: int, chosen: Plane, narrowing: bool) -> int:
    """Solve a line in the chosen lanes, and add those that have no placement to `dead`.

    Return a bit for each cell that changed in another lane. Unless `narrowing`, none does.
    """
    lanes, planes, nobody, stride = _lanes_of(position), planes_in(position), spread(0), _row_size(position)
    across, listed = line < position.height, _movable(position, line)
    start, size, offsets = signed(listed[_START]), signed(listed[_SIZE]), signed(listed[_OFFSETS])
    step = planes * (1 if across else position.width)
    cells = lanes.cells + (
        planes * (line * position.width if across else line - position.height) + start * step
    )
    position.counters[WORK] += listed[_COUNT] * offsets
    for i in range(size):
        for index in range(planes):
            lanes.line[index * stride + i + 1] = cells[i * step + index]
            lanes.supported[index * stride + i + 1] = nobody
    for index in range(planes):
        outside, padded = spread(-signed(index == planes - 1)), lanes.line + index * stride
        padded[0] = padded[size + 1] = padded[size + 2] = padded[size + 3] = outside

    # With the number of offsets known, the compiler writes their loops out. Up to two too many do no harm.
    if coloured(position.clues) or offsets > 10:
        placed = _place(position, listed, offsets, narrowing)
    elif offsets > 8:
        placed = _place(position, listed, 10, narrowing)
    elif offsets > 6:
        placed = _place(position, listed, 8, narrowing)
    elif offsets > 4:
        placed = _place(position, listed, 6, narrowing)
    else:
        placed = _place(position, listed, 4, narrowing)
    position.dead[0] |= chosen & ~placed

    changed, chosen = 0, chosen & placed
    for i in range(size if narrowing else 0):
        lost = nobody
        for index in range(planes):
            gone = cells[i * step + index] & ~lanes.supported[index * stride + i + 1] & chosen
            cells[i * step + index] ^= gone
            lost |= gone
        changed |= signed(any_lane(lost)) << i
    return changed << start


@inner
def _suppose(position: Position, first: int, twice: bool) -> int:
    """Give lanes to the marks of the cells from `first` on, as long as there is room. Return the next cell.

    If `twice`, the second half of the lanes suppose the same as the first.
    """
    lanes, planes, width, count = _lanes_of(position), planes_in(position), position.width, 0
    room, twin, worth = LANES >> twice, twice * (PLANE_WORDS // 2), position.scratch
    for row in range(position.height):
        for index in range(planes):
            struck, cells = signed(plane(position, position.struck, row, index)[0]), lanes.cells + index
            for column in range(width):
                cells[(row * width + column) * planes] = spread((struck >> column & 1) - 1)
    for line in range(position.height + width):
        lanes.own[line] = spread(0)
    for row in range(first // width, position.height):
        columns = open_cells(position, row, 0) & (ALL << max(first - row * width, 0))
        for value in range(planes):
            struck = plane(position, position.struck, row, plane_for(position, value))[0]
            worth[value] = ~(struck | plane(position, position.answer, row, value)[0])
        while columns != ZERO:
            column = lowest_bit(columns)
            columns &= columns - ONE
            if count + planes > room:
                return row * width + column
            for value in range(planes):
                word, mask = count >> 6, (worth[value] >> column & ONE) << (count & 63)
                for index in range(planes):
                    if index != plane_for(position, value):
                        words = as_words(lanes.cells + ((row * width + column) * planes + index)) + word
                        words[0] = words[twin] = words[0] & ~mask
                for line in (row, position.height + column):
                    words = as_words(lanes.own + line) + word
                    words[0] = words[twin] = words[0] | mask
                position.supposed[count] = mark_at(row, column, value)
                count += mask != ZERO
    return position.height * width


@inline
def _in_wave(own: Span, at: int, lines: int, wave: int) -> Plane:
    """The lanes that look at a line in one wave of a short what-if."""
    if wave == 0 or wave == 1:
        return ~own[at] if wave else own[at]
    if wave != 2:
        return spread(0)
    return (own[at - 1] if at else spread(0)) | (own[at + 1] if at + 1 < lines else spread(0))


@inline
def _follow_briefly(position: Position) -> None:
    """Short what-ifs. Half the lanes start from their row, and the others a turn later from their column."""
    refuted = position.dead
    for w in range(PLANE_WORDS):
        as_words(refuted)[w] = ALL if w < PLANE_WORDS // 2 else ZERO
    by_row, refuted[0] = refuted[0], spread(0)
    for turn in range(4):
        first, lines = (position.height, position.width) if turn & 1 else (0, position.height)
        own = _lanes_of(position).own + first
        for at in range(lines):
            chosen = (_in_wave(own, at, lines, turn) & by_row) | (
                _in_wave(own, at, lines, turn - 1) & ~by_row
            )
            if any_lane(chosen) and open_cells(position, first + at, 0) != ZERO:
                _narrow(position, first + at, chosen, turn < 3)
    for w in range(PLANE_WORDS // 2):
        as_words(refuted)[w] |= as_words(refuted)[w + PLANE_WORDS // 2]
        as_words(refuted)[w + PLANE_WORDS // 2] = ZERO


@inline
def _follow_through(position: Position, turns: int, wanted: int) -> int:
    """Long what-ifs, for so many turns of the rows or the columns. Return how many turns later lanes need.

    What takes n turns takes n waves at most, and what takes n waves takes n + 1 turns at most.
    """
    position.dead[0], waiting, turn = spread(0), 0, 0
    for line in range(position.height + position.width):
        waiting |= signed(any_lane(_lanes_of(position).own[line])) << line
    while waiting and turn < turns:
        rows = (1 << position.height) - 1
        lines, turn = waiting & (~rows if turn & 1 else rows), turn + 1
        waiting ^= lines
        while lines:
            changed = _narrow(position, lowest_bit(lines), ~position.dead[0], True)
            waiting, lines = waiting | changed << position.height * (turn & 1), lines & (lines - 1)
        if wanted != EVERY and any_lane(position.dead[0]):
            turns = min(turns, turn + 1)
    return turns


@inner
def sweep_sliced(position: Position, wanted: int, until: int) -> bool:
    """As `sweep`, but that it does not say which refutation is the simplest."""
    counters, area, turns = position.counters, position.height * position.width, 1 << 30
    for line in range(position.height + position.width if counters[UNTRIED] == area else 0):
        if open_cells(position, line, 0) != ZERO:
            _list_movable(position, line)
    short = counters[STAGE] == SHORT_WHAT_IF
    while counters[UNTRIED]:
        following = _suppose(position, area - counters[UNTRIED], short)
        if short:
            _follow_briefly(position)
        else:
            turns = _follow_through(position, turns, wanted)
        for w in range(PLANE_WORDS):
            lanes = as_words(position.dead)[w]
            counters[REFUTED] += popcount(lanes)
            while lanes != ZERO:
                row, column, value = parts_of(position.supposed[64 * w + lowest_bit(lanes)])
                flip(plane(position, position.refuted, row, plane_for(position, value)), column)
                lanes &= lanes - ONE
        counters[UNTRIED] = 0 if wanted == SOME and counters[REFUTED] else area - following
        if counters[WORK] > until:
            break
    return bool(counters[UNTRIED] == 0)
