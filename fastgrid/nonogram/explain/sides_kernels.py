"""The waves of a small black-and-white board, on all its rows and all its columns at once.

A side is the rows or the columns. It holds its lines as squares of bits, which a transposition takes
to the other side, and then its groups (see `group_kernels.py`). The waves and their tallies are those of
`grading_kernels.py`. Where they end in a contradiction, the position is left for that to go through.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.transpose_kernels import transpose_square
from fastgrid.native.vectors import (
    any_lane,
    as_ints,
    as_shorts,
    bit_counts,
    bits_of,
    equal,
    numbers_of,
    total,
    zero_of,
)
from fastgrid.native.word_kernels import signed
from fastgrid.nonogram.explain.group_kernels import (
    CELLS,
    CHANGED,
    COUNT,
    FILLS,
    SQUARES,
    group_size,
    look_closely,
    look_plainly,
    read_clues,
    side_size,
)
from fastgrid.nonogram.explain.position_kernels import (
    CEILING,
    HARDEST,
    QUEUED,
    READING,
    SEARCH,
    SIDES,
    STEPS,
    TRAIL,
    WORK,
    Position,
)
from fastgrid.nonogram.explain.techniques import ALL_PLACEMENTS, PLAIN, SEARCH_COSTS

_FILLED, _BLANK, _NEW_FILLED, _NEW_BLANK = range(SQUARES)
_UNREAD, _READ, _BROKEN = range(3)


@inline
def search_cost(technique: int, lines: int, offers: int) -> int:
    """What a wave past the plain techniques adds to SEARCH."""
    return (1 + lines // offers) * SEARCH_COSTS[technique]


@inline
def _square(sides: Span, side: int, square: int) -> Span:
    bits = bits_of(sides)
    return sides + (side * side_size(bits) + square * (bits * bits // 256))


@inline
def _group(sides: Span, side: int, number: int) -> Span:
    return _square(sides, side, SQUARES) + number * group_size(bits_of(sides))


@inline
def _groups(position: Position, sides: Span, side: int) -> int:
    lines = position.width if side else position.height
    return 1 if bits_of(sides) == 16 else (lines + 7) >> 3


@inline
def _load(position: Position, sides: Span) -> bool:
    """Take the position's marks and queue, and at first its clues. Return False if one is too long."""
    lanes = 256 // bits_of(sides)
    for side in range(2):
        first, lines = (position.height, position.width) if side else (0, position.height)
        for at in range(SQUARES * bits_of(sides) // lanes):
            _square(sides, side, 0)[at] = zero_of(sides)
        for number in range(_groups(position, sides, side)):
            group, start = _group(sides, side, number), number * lanes
            count, size = min(lanes, lines - start), position.height if side else position.width
            if position.counters[SIDES] == _UNREAD:
                if not read_clues(group, position.clues, first + start, count, size):
                    return False
                group[CHANGED] = group[CELLS]
                if position.counters[TRAIL] == 0:
                    continue
            for at in range(start, start + count):
                numbers_of(_square(sides, side, _BLANK))[at] = position.struck[2 * (first + at)]
                numbers_of(_square(sides, side, _FILLED))[at] = position.struck[2 * (first + at) + 1]
                numbers_of(group + CHANGED)[at - start] = position.queued[first + at]
    return True


@inline
def _store(position: Position, sides: Span) -> None:
    decided = zero_of(sides)
    for number in range(_groups(position, sides, 0)):
        decided += bit_counts(_square(sides, 0, _FILLED)[number] | _square(sides, 0, _BLANK)[number])
    position.counters[TRAIL], position.counters[QUEUED] = total(decided), 0
    for side in range(2):
        first, lines = (position.height, position.width) if side else (0, position.height)
        for at in range(lines):
            position.struck[2 * (first + at)] = numbers_of(_square(sides, side, _BLANK))[at]
            position.struck[2 * (first + at) + 1] = numbers_of(_square(sides, side, _FILLED))[at]
            position.queued[first + at] = 0


@inline
def _mark(position: Position, sides: Span) -> None:
    """Mark what both sides found on both, and note which lines changed."""
    for side in range(2):
        filled, blank = _square(sides, side, _FILLED), _square(sides, side, _BLANK)
        for number in range(_groups(position, sides, side)):
            _group(sides, side, number)[CHANGED] = filled[number] | blank[number]
    for square in (_FILLED, _BLANK):
        rows, found = _square(sides, 0, square), _square(sides, 1, _NEW_FILLED + square)
        transpose_square(found, _square(sides, 1, square))
        for number in range(_groups(position, sides, 0)):
            rows[number] |= (
                _square(sides, 0, _NEW_FILLED + square)[number] | _square(sides, 1, square)[number]
            )
        transpose_square(rows, _square(sides, 1, square))
    for side in range(2):
        filled, blank = _square(sides, side, _FILLED), _square(sides, side, _BLANK)
        for number in range(_groups(position, sides, side)):
            _group(sides, side, number)[CHANGED] ^= filled[number] | blank[number]


@inner
def _look_closely(position: Position, sides: Span, side: int, every: bool) -> int:
    """Write what every placement gives, in changed groups or all. Return how many lines gain, or -1."""
    offers = broken = zero_of(sides)
    for number in range(_groups(position, sides, side)):
        group = _group(sides, side, number)
        filled, blank = _square(sides, side, _FILLED)[number], _square(sides, side, _BLANK)[number]
        if every or any_lane(group[CHANGED]):
            known = filled | blank
            filled, blank = look_closely(group, filled, blank)
            offers, broken = offers - ~equal(filled | blank, known), broken | (filled & blank)
        _square(sides, side, _NEW_FILLED)[number], _square(sides, side, _NEW_BLANK)[number] = filled, blank
    return -1 if any_lane(broken) else signed(total(offers))


@inline
def _solve_lines(position: Position, sides: Span) -> bool:
    """Reach the fixpoint of line logic, by rows and columns in turn. Return False on a contradiction."""
    side = turns = 0
    while True:
        offers, turns = _look_closely(position, sides, side, turns < 2), turns + 1
        if offers < 0 or (offers == 0 and turns > 1):
            position.counters[WORK] += turns * position.height
            return offers == 0
        if offers:
            position.counters[HARDEST] = max(position.counters[HARDEST], ALL_PLACEMENTS)
        filled, blank = _square(sides, 1 - side, _FILLED), _square(sides, 1 - side, _BLANK)
        for number in range(_groups(position, sides, 1 - side)):
            _group(sides, 1 - side, number)[CHANGED] = filled[number] | blank[number]
        for square in (_FILLED, _BLANK):
            found = _square(sides, side, _NEW_FILLED + square)
            for number in range(_groups(position, sides, side)):
                _square(sides, side, square)[number] = found[number]
            transpose_square(found, _square(sides, 1 - side, square))
        side = 1 - side
        for number in range(_groups(position, sides, side)):
            _group(sides, side, number)[CHANGED] ^= filled[number] | blank[number]


@inline
def _easiest_held(position: Position, sides: Span, ceiling: int) -> int:
    """The easiest plain technique above the ceiling that has something to add, or else PLAIN."""
    for technique in range(ceiling + 1, PLAIN):
        for side in range(2):
            for number in range(_groups(position, sides, side)):
                if any_lane(_group(sides, side, number)[technique]):
                    return technique
    return PLAIN


@inline
def _grade_lines(position: Position, sides: Span, hardest: int) -> bool:
    """Make waves until none has anything. Return False, with no tally changed, on a contradiction."""
    counters, lines = position.counters, position.height + position.width
    ceiling, used, steps, search = counters[CEILING], counters[HARDEST], 0, 0
    reading, offered, raised, every = zero_of(sides), zero_of(sides), False, True
    while True:
        counters[WORK] += lines
        news = zero_of(sides)
        for side in range(2):
            for number in range(_groups(position, sides, side)):
                group = _group(sides, side, number)
                filled, blank = _square(sides, side, _FILLED)[number], _square(sides, side, _BLANK)[number]
                unread = equal(group[ceiling] if raised else group[CHANGED], 0)
                if not raised and (every or any_lane(group[CHANGED])):
                    look_plainly(group, filled, blank)
                reading += (group[COUNT] + 2) & ~(unread | equal(filled | blank, group[CELLS]))
                found = group[ceiling]
                _square(sides, side, _NEW_FILLED)[number] = found & group[FILLS]
                _square(sides, side, _NEW_BLANK)[number] = found & ~group[FILLS]
                offered, news = offered - ~equal(found, 0), news | found
        raised = every = False
        if any_lane(news):
            used = max(used, ceiling)
        else:
            easiest = _easiest_held(position, sides, ceiling)
            if easiest > hardest:
                break
            if easiest < PLAIN:
                ceiling, raised = easiest, True
                continue
            across, down = _look_closely(position, sides, 0, True), _look_closely(position, sides, 1, True)
            if across < 0 or down < 0:
                return False
            if across + down == 0:
                break
            used, steps = max(used, ALL_PLACEMENTS), steps + across + down
            search += search_cost(ALL_PLACEMENTS, lines, across + down)
        _mark(position, sides)
    counters[CEILING], counters[HARDEST] = ceiling, used
    counters[READING] += total(reading)
    counters[STEPS] += steps + total(offered)
    counters[SEARCH] += search
    return True


@inner
def _settle(position: Position, sides: Span, hardest: int, grading: bool) -> bool:
    if not _load(position, sides):
        return False
    if not (_grade_lines(position, sides, hardest) if grading else _solve_lines(position, sides)):
        return False
    _store(position, sides)
    return True


@inline
def settle(position: Position, hardest: int, grading: bool) -> bool:
    """Make all the waves that `advance` would before a what-if, or return False and change nothing.

    Unless `hardest` allows all placements, the puzzle must have a solution.
    """
    if position.counters[SIDES] == _BROKEN:
        return False
    if max(position.height, position.width) < 16:
        settled: bool = _settle(position, as_shorts(position.sides), hardest, grading)
    else:
        settled = _settle(position, as_ints(position.sides), hardest, grading)
    position.counters[SIDES] = _READ if settled else _BROKEN
    return settled
