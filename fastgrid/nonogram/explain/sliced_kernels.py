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
from fastgrid.nonogram.clue_kernels import clue_of, run_of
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

# A movable run: its first cell at offset 0, its length, its colour, and its least and greatest offsets.
# After a line's runs comes one of no length, which stands for its end. Before them is their count.
_BASE, _LENGTH, _COLOUR, _LEAST, _MOST = range(RUN_FIELDS)


class _Lanes(NamedTuple):
    cells: Span
    supported: Span
    """Laid out as a row of `cells`: the lanes in which some placement of the line has that value."""
    own: Span
    """For each line, the lanes whose supposed mark is in it."""
    lattice: Span
    """For each run and offset: the lanes in which the runs before allow it, and in which it also fits."""


@inline
def _lanes_of(position: Position) -> _Lanes:
    supported = position.lanes + position.height * position.width * planes_in(position)
    own = supported + max(position.height, position.width) * planes_in(position)
    return _Lanes(position.lanes, supported, own, own + (position.height + position.width))


@inline
def _movable(position: Position, line: int) -> Span:
    return position.movable + (line * (max(position.height, position.width) + 2) + 1) * RUN_FIELDS


@inner
def _list_movable(position: Position, line: int) -> None:
    """List a line's runs, from the first that has more than one place to the last."""
    (runs, count), listed = clue_of(position.clues, line), _movable(position, line)
    try_placements(position, line, plane(position, position.struck, line, 0))
    slack, base, size, kept = slack_of(runs, count, size_of(position, line)), 0, 0, 0
    for j in range(count):
        (length, gap, colour), run = run_of(runs, j), listed + size * RUN_FIELDS
        least, most = offset_range(position.scratch, slack, j)
        run[_BASE], run[_LENGTH], run[_COLOUR], run[_LEAST], run[_MOST] = base, length, colour, least, most
        size += (size > 0) | (least < most)
        base, kept = base + length + gap, size if least < most else kept
    last, end = listed + (kept - 1) * RUN_FIELDS, listed + kept * RUN_FIELDS
    end[_BASE], end[_LENGTH], end[_COLOUR] = last[_BASE] + last[_LENGTH], 0, 0
    end[_LEAST] = end[_MOST] = last[_MOST]
    listed[-1] = kept


@inner
def _narrow(position: Position, line: int, chosen: Plane, refuted: Span) -> int:
    """Solve a line in the chosen lanes, and add those that have no placement to `refuted`.

    Return a bit for each cell that changed in another lane.
    """
    lanes, planes, nobody = _lanes_of(position), planes_in(position), spread(0)
    across, listed = line < position.height, _movable(position, line)
    cells = lanes.cells + planes * (line * position.width if across else line - position.height)
    step, count = planes * (1 if across else position.width), signed(listed[-1])
    blanks, supported = cells + (planes - 1), lanes.supported
    low, high = signed(listed[_LEAST]), signed(listed[count * RUN_FIELDS + _MOST])
    stride = 2 * (high - low + 1)
    position.counters[WORK] += count * stride

    row = lanes.lattice + (stride - 2 * low)  # run j's, with a row before the first to start it from
    row[2 * low + 1 - stride], high = spread(-1), low
    for j in range(count + 1):
        run, allowed = listed + j * RUN_FIELDS, nobody
        base, length, least, most = signed(run[_BASE]), run[_LENGTH], signed(run[_LEAST]), signed(run[_MOST])
        for d in range(low, most + 1):
            if d > low:
                allowed &= blanks[(base + d - 1) * step]
            if d <= high:
                allowed |= row[2 * d + 1 - stride]
            row[2 * d] = allowed
        gap = j < count and run[RUN_FIELDS + _BASE] > base + length
        for d in range(least, most + 1):
            fits, at = row[2 * d], cells + ((base + d) * step + run[_COLOUR])
            for i in range(length):
                fits &= at[i * step]
            row[2 * d + 1] = fits & blanks[(base + d + length) * step] if gap else fits
        row, low, high = row + stride, least, most
    placed = row[2 * high + 1 - stride]
    refuted[0] |= chosen & ~placed

    undecided = bits = open_cells(position, line, 0)
    while bits != ZERO:
        for index in range(planes):
            supported[lowest_bit(bits) * planes + index] = nobody
        bits &= bits - ONE
    for j in range(count, -1, -1):
        run, row, onward = listed + j * RUN_FIELDS, row + -stride, nobody
        base, length, least, most = signed(run[_BASE]), run[_LENGTH], signed(run[_LEAST]), signed(run[_MOST])
        gap = j < count and run[RUN_FIELDS + _BASE] > base + length
        for d in range(least, most + 1):
            live, at = row[2 * d + 1], supported + ((base + d) * planes + run[_COLOUR])
            for i in range(length):
                at[i * planes] |= live
            if gap:
                supported[(base + d + length + 1) * planes - 1] |= live
        for d in range(most, (signed(run[_LEAST - RUN_FIELDS]) if j else least) - 1, -1):
            if d < most:
                onward &= blanks[(base + d) * step]
                supported[(base + d + 1) * planes - 1] |= onward & row[2 * d]
            if d >= least:
                onward |= row[2 * d + 1]
            row[2 * d + 1 - stride] &= onward

    changed, chosen = 0, chosen & placed
    while undecided != ZERO:
        i, lost = lowest_bit(undecided), nobody
        for index in range(planes):
            gone = cells[i * step + index] & ~supported[i * planes + index] & chosen
            cells[i * step + index] ^= gone
            lost |= gone
        changed |= signed(any_lane(lost)) << i
        undecided &= undecided - ONE
    return changed


@inline
def _supposable(position: Position, row: int, value: int) -> int:
    """The cells of a row in which a value is worth supposing."""
    struck = plane(position, position.struck, row, plane_for(position, value))[0]
    return signed(open_cells(position, row, 0) & ~struck & ~plane(position, position.answer, row, value)[0])


@inner
def _suppose(position: Position, first: int, room: int, marks: Span) -> int:
    """Give lanes to the marks of the cells from `first` on, as long as there is room. Return the next cell.

    With room for half the lanes, the other half suppose the same. `marks` gets their number, and then them.
    """
    lanes, planes, width = _lanes_of(position), planes_in(position), position.width
    for row in range(position.height):
        for index in range(planes):
            struck, cells = signed(plane(position, position.struck, row, index)[0]), lanes.cells + index
            for column in range(width):
                cells[(row * width + column) * planes] = spread((struck >> column & 1) - 1)
    for line in range(position.height + width):
        lanes.own[line] = spread(0)
    marks[0] = 0
    for row in range(first // width, position.height):
        columns = open_cells(position, row, 0) & (ALL << max(first - row * width, 0))
        while columns != ZERO:
            column = lowest_bit(columns)
            columns &= columns - ONE
            if marks[0] + planes > room:
                return row * width + column
            for value in range(planes):
                if not _supposable(position, row, value) >> column & 1:
                    continue
                for lane in range(marks[0], LANES, room):
                    word, mask = lane >> 6, ONE << (lane & 63)
                    for index in range(planes):
                        if index != plane_for(position, value):
                            as_words(lanes.cells + ((row * width + column) * planes + index))[word] &= ~mask
                    as_words(lanes.own + row)[word] |= mask
                    as_words(lanes.own + (position.height + column))[word] |= mask
                marks[0] += 1
                marks[marks[0]] = mark_at(row, column, value)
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
def _follow_briefly(position: Position, refuted: Span) -> None:
    """Short what-ifs. Half the lanes start from their row, and the others a turn later from their column."""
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
                _narrow(position, first + at, chosen, refuted)
    for w in range(PLANE_WORDS // 2):
        as_words(refuted)[w] |= as_words(refuted)[w + PLANE_WORDS // 2]
        as_words(refuted)[w + PLANE_WORDS // 2] = ZERO


@inline
def _follow_through(position: Position, refuted: Span, every: bool) -> None:
    """Long what-ifs. Unless `every` refutation is wanted, they end with the turn that finds one."""
    refuted[0], waiting = spread(0), 0
    for line in range(position.height + position.width):
        waiting |= signed(any_lane(_lanes_of(position).own[line])) << line
    while waiting and (every or not any_lane(refuted[0])):
        for line in range(position.height + position.width):
            if waiting >> line & 1:
                changed = _narrow(position, line, ~refuted[0], refuted)
                waiting = waiting ^ 1 << line | changed << (position.height if line < position.height else 0)


@inner
def sweep_sliced(position: Position, every: bool, until: int) -> bool:
    """As `sweep`, but that it does not find the simplest refutation."""
    counters, area = position.counters, position.height * position.width
    for line in range(position.height + position.width if counters[UNTRIED] == area else 0):
        if open_cells(position, line, 0) != ZERO:
            _list_movable(position, line)
    short, marks, refuted = counters[STAGE] == SHORT_WHAT_IF, position.supposed, position.dead
    while counters[UNTRIED]:
        following = _suppose(position, area - counters[UNTRIED], LANES // 2 if short else LANES, marks)
        if short:
            _follow_briefly(position, refuted)
        else:
            _follow_through(position, refuted, every)
        for w in range(PLANE_WORDS):
            lanes = as_words(refuted)[w]
            counters[REFUTED] += popcount(lanes)
            while lanes != ZERO:
                row, column, value = parts_of(marks[1 + 64 * w + lowest_bit(lanes)])
                flip(plane(position, position.refuted, row, plane_for(position, value)), column)
                lanes &= lanes - ONE
        counters[UNTRIED] = area - following if every or counters[REFUTED] == 0 else 0
        if counters[WORK] > until:
            break
    return bool(counters[UNTRIED] == 0)
