"""Line logic on LANES black-and-white boards of one size at once, one in each bit of a vector.

Rows and columns are swept in turn until no lane changes. A board that this finishes is unique. Any other is
left as it was, for the search. The sweeps are those of `line/simd_kernels.py`, and are counted alike, so a
puzzle's result does not depend on its company.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.core.arrays import aligned_zeros
from fastgrid.core.engine import SolvedBlock
from fastgrid.native.arenas import Arena, arena, measuring, take, words_taken
from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, as_words, span
from fastgrid.native.transpose_kernels import lane_slot, transpose
from fastgrid.native.vectors import INTS, LANES, PLANE_WORDS, Plane, any_lane, as_planes, plane, take_planes
from fastgrid.native.word_kernels import ONE, ZERO, bit, flip, popcount, signed
from fastgrid.nonogram.clue_kernels import place_line
from fastgrid.nonogram.line.simd_kernels import NARROW
from fastgrid.nonogram.line.sliced_kernels import last_states, lattice_planes, pattern_of, solve_sliced

FEWEST = 48
"""Fewer boards than this are solved sooner one by one."""

_FEWEST_BUSY = 2  # so few lanes are not worth another sweep
_STATES = NARROW + 2  # the planes of a line's pattern: half a word in each lane
_COUNT_BITS = 16  # each sweep but the last decides a cell, so the line solves fit
_LOW_BITS = np.uint64(0x0101010101010101)


class _Lanes(NamedTuple):
    """The planes come first, to be aligned."""

    patterns: Span
    """The clues of the rows and then the columns, as `pattern_of` writes them, _STATES planes apart."""
    cells: Span
    """Two planes for each cell: the lanes in which it can be filled, and can be blank."""
    grid: Span
    """A plane for each cell: a picture or, during the sweeps, the lanes in which it was last seen open."""
    by_lane: Span
    """Words on their way into or out of planes: a lane's word w is at `w * LANES + lane_slot(lane)`."""
    solves: Span
    """Each lane's count of line solves, a plane for each binary digit."""
    news: Span
    """For each line of the next sweep, the lanes in which it has changed."""
    lattice: Span
    wanted: Span
    """One plane, as words: the lanes whose boards are still in the running."""
    spare: Span
    bounds: Span
    """For each line, what `last_states` returned."""
    tails: Span
    lengths: Span
    """For each run of one puzzle, the states from there to the end: the first 64, and their number."""


@inline
def _lanes_in(room: Arena, side: int) -> _Lanes:
    area = side * side
    return _Lanes(
        patterns=take_planes(room, 2 * side * _STATES),
        cells=take_planes(room, 2 * area),
        grid=take_planes(room, area),
        by_lane=as_words(take_planes(room, area + 64)),
        solves=take_planes(room, 64),
        news=take_planes(room, side),
        lattice=take_planes(room, lattice_planes(side)),
        wanted=take(room, np.uint64, PLANE_WORDS),
        spare=take(room, np.uint64, PLANE_WORDS),
        bounds=take(room, np.int64, 4 * side),
        tails=take(room, np.uint64, area + side + 1),
        lengths=take(room, np.int64, area + side + 1),
    )


def settle_in_lanes(block: SolvedBlock, clues: Span) -> None:
    """Settle what line logic can of each long enough run of small boards that are of one size.

    The packed clues lie end to end. With none, they are those of the pictures in `block.cells`. A puzzle
    whose `found` is set has givens, and is passed over.
    """
    side = min(int(block.shapes.max()), NARROW)
    state, shapes = aligned_zeros(_state_words(side), np.uint64), block.shapes.ravel()
    _settle_all(state, side, clues, shapes, block.found, block.complete, block.cells, block.work.ravel())


@kernel("int64")
def _state_words(side: int) -> int:
    room = measuring()
    _lanes_in(room, side)
    return words_taken(room)


@inline
def _bit_of(cell: int) -> int:
    """A cell's place in a lane's words. Eight cells in a row, read as one word, then move by one shift."""
    return (cell & -64) | ((cell & 7) << 3) | ((cell >> 3) & 7)


@inline
def _read_pictures(lanes: _Lanes, height: int, width: int, count: int, pictures: Span) -> None:
    area, planes = height * width, as_planes(lanes.by_lane)
    for lane in range(count):
        cells, words = pictures + lane * area, lanes.by_lane + lane_slot(lane)
        for w in range((area + 63) >> 6):
            word = ZERO
            for eighth in range(min(8, (area >> 3) - 8 * w)):
                word |= as_words(cells)[8 * w + eighth] << eighth
            words[w * LANES] = word
        for cell in range(area & -8, area):
            words[(cell >> 6) * LANES] |= np.uint64(cells[cell]) << (_bit_of(cell) & 63)
    for w in range((area + 63) >> 6):
        transpose(planes + 64 * w, planes + 64 * w)
    for cell in range(area):
        lanes.grid[cell] = planes[_bit_of(cell)]
    for line in range(height + width):
        origin, step, size = place_line(height, width, line)
        pattern_of(lanes.grid + origin, step, size, lanes.patterns + line * _STATES)


@inline
def _read_clues(lanes: _Lanes, height: int, width: int, count: int, clues: Span) -> None:
    """Spell out all of a puzzle's runs as one chain, and cut it into lines: no branch waits on a clue."""
    lines, tails, lengths = height + width, lanes.tails, lanes.lengths
    for at in range(((lines + 1) >> 1) * 64):
        lanes.patterns[at] = plane(0)
    for lane in range(count):
        runs, words = clues[lines + 2] - (lines + 3), as_words(lanes.patterns) + lane_slot(lane)
        fits = runs <= height * ((width + 1) >> 1) + width * ((height + 1) >> 1)
        if fits:
            tail, length, lengths[runs] = ZERO, 0, 0
            for j in range(runs - 1, -1, -1):
                states = min(signed(clues[lines + 3 + j]), _STATES) + 1
                tail, length = (tail << states) | np.uint64((1 << states) - 2), length + states
                tails[j], lengths[j] = tail, length
            for line in range(lines):
                start, end = clues[line + 2] - (lines + 3), clues[line + 3] - (lines + 3)
                states, most = lengths[start] - lengths[end], 1 + (width if line < height else height)
                fits &= states <= most
                pattern = tails[start] & ((ONE << min(states, most)) - ONE)
                words[(line >> 1) * LANES] |= pattern << (_STATES * (line & 1))
        if not fits and bit(lanes.wanted, lane):
            flip(lanes.wanted, lane)
        clues += clues[lines + 2]
    for w in range((lines + 1) >> 1):
        transpose(lanes.patterns + 64 * w, lanes.patterns + 64 * w)


@inline
def _add(digits: Span, lanes: Plane, amount: int) -> None:
    """Add to the count of some lanes."""
    carry = plane(0)
    for place in range(_COUNT_BITS):
        old, new = digits[place], lanes & -((amount >> place) & 1)
        digits[place], carry = old ^ new ^ carry, (old & new) | (carry & (old ^ new))


@inner
def _sweep(lanes: _Lanes, first: int, number: int, size: int, gap: int, step: int) -> None:
    """Solve the rows, or the columns, that have news, and note the news for those that cross them."""
    cells, news, group = lanes.cells, lanes.news, plane(0)
    for line in range(number):
        group |= news[line]
        if line % INTS == INTS - 1 or line == number - 1:
            _add(lanes.solves, group, line % INTS + 1)
            group = plane(0)
        if any_lane(news[line]):
            at, own = first + line, cells + 2 * line * gap
            pattern, least, most = (
                lanes.patterns + at * _STATES,
                lanes.bounds[2 * at],
                lanes.bounds[2 * at + 1],
            )
            solve_sliced(pattern, least, most, size, own, 2 * step, lanes.lattice, False)
    for i in range(size):
        changed = plane(0)
        for line in range(number):
            cell = line * gap + i * step
            still_open = cells[2 * cell] & cells[2 * cell + 1]
            changed |= lanes.grid[cell] ^ still_open
            lanes.grid[cell] = still_open
        news[i] = changed


@inline
def _solve(lanes: _Lanes, height: int, width: int) -> None:
    """Leave in `wanted` the lanes that line logic finishes, and their pictures in `grid`."""
    wanted, area = as_planes(lanes.wanted)[0], height * width
    for line in range(height + width):
        least, most = last_states(lanes.patterns + line * _STATES, width if line < height else height)
        lanes.bounds[2 * line], lanes.bounds[2 * line + 1] = least, most
    for cell in range(area):
        lanes.cells[2 * cell] = lanes.cells[2 * cell + 1] = lanes.grid[cell] = wanted
    for place in range(64):
        lanes.solves[place] = plane(0)
    number, size, half, moving = height, width, 0, wanted
    while True:
        for line in range(number if half < 2 else 0):
            lanes.news[line] = wanted
        gap, step = (1, width) if half & 1 else (width, 1)
        _sweep(lanes, height * (half & 1), number, size, gap, step)
        number, size, half, moving, busy = size, number, half + 1, plane(0), 0
        for line in range(number):
            moving |= lanes.news[line]
        as_planes(lanes.spare)[0] = moving
        for w in range(PLANE_WORDS):
            busy += popcount(lanes.spare[w])
        if half >= 2 and busy <= _FEWEST_BUSY:
            break

    # A picture counts only if its own clues are the lane's.
    wrong = moving
    for cell in range(area):
        lanes.grid[cell] = lanes.cells[2 * cell]
        wrong |= ~(lanes.cells[2 * cell] ^ lanes.cells[2 * cell + 1])
    for line in range(height + width):
        origin, step, size = place_line(height, width, line)
        pattern_of(lanes.grid + origin, step, size, lanes.lattice)
        for q in range(size + 2):
            wrong |= lanes.lattice[q] ^ lanes.patterns[line * _STATES + q]
    as_planes(lanes.wanted)[0] = wanted & ~wrong


@inline
def _write_pictures(lanes: _Lanes, area: int, count: int, pictures: Span) -> None:
    planes = as_planes(lanes.by_lane)
    for cell in range(area):
        planes[_bit_of(cell)] = lanes.grid[cell]
    for w in range((area + 63) >> 6):
        transpose(planes + 64 * w, planes + 64 * w)
    for lane in range(count):
        if bit(lanes.wanted, lane):
            cells, words = pictures + lane * area, lanes.by_lane + lane_slot(lane)
            for w in range((area + 63) >> 6):
                word = words[w * LANES]
                for eighth in range(min(8, (area >> 3) - 8 * w)):
                    as_words(cells)[8 * w + eighth] = (word >> eighth) & _LOW_BITS
            for cell in range(area & -8, area):
                cells[cell] = (words[(cell >> 6) * LANES] >> (_bit_of(cell) & 63)) & ONE


@kernel("uint64[]", "int64", "const int32[]", "const int64[]", "int8[]", "boolean[]", "int8[]", "int64[]")
def _settle_all(
    state: Span, side: int, packed: Span, shapes: Span, found: Span, complete: Span, grids: Span, work: Span
) -> None:
    lanes, clues, cells, start = _lanes_in(arena(span(state)), side), span(packed), span(grids), 0
    while start < len(found):
        height, width, count = shapes[2 * start], shapes[2 * start + 1], 0
        as_planes(lanes.wanted)[0], ready = plane(0), 0
        for index in range(start, min(start + LANES, len(found))):
            if shapes[2 * index] != height or shapes[2 * index + 1] != width:
                break
            if not found[index]:
                flip(lanes.wanted, count)
                ready += 1
            count += 1
        if ready >= FEWEST and max(height, width) <= side:
            if len(packed):
                _read_clues(lanes, height, width, count, clues)
            else:
                _read_pictures(lanes, height, width, count, cells)
            _solve(lanes, height, width)
            _write_pictures(lanes, height * width, count, cells)
            transpose(lanes.solves, lanes.solves)
            for lane in range(count):
                if bit(lanes.wanted, lane):
                    found[start + lane], complete[start + lane] = 1, True
                    work[3 * (start + lane)] = as_words(lanes.solves)[lane_slot(lane)]
        for _ in range(count if len(packed) else 0):
            clues += clues[height + width + 2]
        start, cells = start + count, cells + count * height * width
