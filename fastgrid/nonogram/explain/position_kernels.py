"""A position in compiled code: the values that each cell has lost, and a trail to undo by.

Lines are numbered rows first. As in the solver, a line has a plane for each colour and then one for
blank. A mark, `row << 15 | column << 5 | value`, decides a cell. A strike has a plane in place of the
value, and takes that plane from the cell. In black and white a mark is one strike, of the same number.
"""

from typing import NamedTuple

import numpy as np

from fastgrid.native.arenas import Arena, arena, take
from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import LANES, take_planes
from fastgrid.native.word_kernels import ALL, ZERO, Word, below, bit, flip, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import coloured, colours_of
from fastgrid.nonogram.explain.group_kernels import vectors_of_sides
from fastgrid.nonogram.explain.techniques import PLAIN
from fastgrid.nonogram.line.scalar_kernels import scratch_words

# The counters of a position.
(
    TRAIL,  # the size of the trail
    QUEUED,  # the size of the queue
    WORK,  # about one for each run of each line that was looked at
    HARDEST,  # the hardest technique used so far, or -1
    CEILING,  # the hardest plain technique that waves may use so far
    STAGE,  # the kind of what-if that is being swept for, or 0
    CURSOR,  # the sweep's next cell
    UNTRIED,  # how many cells it has still to visit
    REFUTED,  # how many marks it has refuted
    BEST_COST,  # the cost of the simplest of those refutations
    BEST_MARK,  # and its mark
    READING,  # this and the next two are the tallies of `grading_kernels.py`
    STEPS,
    SEARCH,
    SIDES,  # what `sides_kernels.py` has made of the clues
    EPOCH,  # tells this puzzle's entries in the cache from those of earlier ones, so it is never reset
    _COUNTERS,
) = range(17)

# The lines of `Position.spare`.
(
    POSSIBLE,  # what the line solver reads
    SOLVED_LINE,  # and what it writes
    MARKS,  # this and the next are the `marks` of `plain_kernels.py`
    DECIDED_AS,
    PAINT,  # the colour of each cell that a plain technique fills
    EXAMINED,  # a line as a link of a proof sees it
    EXAMINED_REACH,
    WANTED,  # what a link of a proof has to rule out
    WANTED_CELLS,
    _SPARE_LINES,
) = range(10)

CACHE_BITS = 11

SMALL = 31
"""The longest side of a small board. On those, lines and what-ifs are taken many at a time, with SIMD."""

RUN_FIELDS = 4


class Position(NamedTuple):
    clues: Span
    height: int
    width: int
    words: int
    """The size of a plane. It has room for one bit past the longest line."""
    sides: Span
    """On a small board in black and white, the rows and the columns as `sides_kernels.py` holds them."""
    lanes: Span
    """On a small board, the planes of `sliced_kernels.py`."""
    dead: Span
    """One plane: the lanes that have met a contradiction."""
    supposed: Span
    """The mark that each lane supposes."""
    movable: Span
    """For each line, the runs that those lanes can move."""
    counters: Span
    struck: Span
    """For each line and plane, the cells that cannot have that value."""
    found: Span
    """Laid out as `struck`: what the present wave will strike."""
    reach: Span
    """Laid out as `struck`, in colour only: the cells that each colour's runs could cover."""
    answer: Span
    """For each row and value, the cells that have it in a solution, if one is known."""
    harmless: Span
    """For each row and value, the cells where supposing it leads to no contradiction."""
    refuted: Span
    """For each row and plane, the cells where supposing it does."""
    masks: Span
    """For each plain technique, the cells that it blanks and those that it fills, in the last line seen."""
    spare: Span
    cache: Span
    """Solved lines, if a plane is one word. An entry is a key, the line's `struck`, and its `found`."""
    scratch: Span
    """The line solver's."""
    queue: Span
    """The lines that the next wave will look at."""
    queued: Span
    """For each line, whether it is in the queue."""
    offers: Span
    """The lines in which the present wave found something."""
    unsolved: Span
    """For each line, the ways of trying its placements that were not used since it last changed."""
    held: Span
    """For each line, the easiest plain technique that had something to add, or else PLAIN."""
    bounds: Span
    """The first and last start of each run, in the last line seen."""
    notes: Span
    """Three numbers for each cell of a line, while a step in it is chosen."""
    trail: Span
    """Every strike, in order."""


@inline
def position_in(room: Arena, clues: Span) -> Position:
    """Lay out the position of a packed puzzle in an arena, which must start as zeros."""
    height, width, colours = signed(clues[0]), signed(clues[1]), colours_of(clues)
    side, lines = max(height, width), height + width
    words = (side >> 6) + 1
    line = (colours + 1) * words
    reach = lines * line if coloured(clues) else 0
    cache = (1 + 2 * line) << CACHE_BITS if words == 1 else 0
    small = signed(side <= SMALL)
    planes = (height * width + 2 * (side + 5)) * (colours + 1) + lines + 2 * (side + 2) * (side + 4)
    sides = 0 if coloured(clues) else small * vectors_of_sides(side)
    return Position(
        clues=clues,
        height=height,
        width=width,
        words=words,
        sides=take_planes(room, sides),
        lanes=take_planes(room, small * planes),
        dead=take_planes(room, 1),
        supposed=take(room, np.int32, LANES),
        movable=take(room, np.int32, small * lines * RUN_FIELDS * (side + 2)),
        counters=take(room, np.int64, _COUNTERS),
        struck=take(room, np.uint64, lines * line),
        found=take(room, np.uint64, lines * line),
        reach=take(room, np.uint64, reach),
        answer=take(room, np.uint64, height * line),
        harmless=take(room, np.uint64, height * line),
        refuted=take(room, np.uint64, height * line),
        masks=take(room, np.uint64, 2 * PLAIN * words),
        spare=take(room, np.uint64, _SPARE_LINES * line),
        cache=take(room, np.uint64, cache),
        scratch=take(room, np.uint64, scratch_words(side, colours)),
        queue=take(room, np.int32, lines + 1),
        queued=take(room, np.int32, lines),
        offers=take(room, np.int32, lines + 1),
        unsolved=take(room, np.int32, lines),
        held=take(room, np.int32, lines),
        bounds=take(room, np.int32, 2 * side + 2),
        notes=take(room, np.int64, 3 * side),
        trail=take(room, np.int32, height * width * colours + 1),
    )


@inner
def open_position(memory: Span, clues: Span) -> Position:
    return position_in(arena(memory), clues)


@inline
def is_small(position: Position) -> bool:
    return max(position.height, position.width) <= SMALL


@inline
def planes_in(position: Position) -> int:
    return colours_of(position.clues) + 1


@inline
def plane(position: Position, lines: Span, line: int, index: int) -> Span:
    return lines + (planes_in(position) * line + index) * position.words


@inline
def plane_for(position: Position, value: int) -> int:
    if not coloured(position.clues):
        return 1 - value
    return value - 1 if value else colours_of(position.clues)


@inline
def size_of(position: Position, line: int) -> int:
    return position.width if line < position.height else position.height


@inline
def mark_at(row: int, column: int, value: int) -> int:
    return row << 15 | column << 5 | value


@inline
def parts_of(mark: int) -> tuple[int, int, int]:
    return mark >> 15, (mark >> 5) & 1023, mark & 31


@inner
def clear(position: Position) -> None:
    """Make every cell undecided, with every line waiting to be looked at."""
    lines, counters = position.height + position.width, position.counters
    for counter in range(EPOCH):
        counters[counter] = 0
    counters[EPOCH] += 1
    counters[QUEUED], counters[HARDEST] = lines, -1
    for w in range(planes_in(position) * position.words * lines):
        position.struck[w] = ZERO
    for line in range(lines):
        position.queue[line], position.queued[line] = line, 1
        position.unsolved[line], position.held[line] = 0, PLAIN


@inline
def with_a_choice(position: Position, struck: Span, w: int) -> Word:
    """The bits, in one word of a line's planes, of which two or more are not struck."""
    once = twice = ZERO
    for index in range(planes_in(position)):
        left = ~struck[index * position.words + w]
        once, twice = once | left, twice | (once & left)
    return twice


@inline
def open_cells(position: Position, line: int, w: int) -> Word:
    """The undecided cells in one word of a line."""
    struck = plane(position, position.struck, line, 0)
    return below(size_of(position, line) - 64 * w) & with_a_choice(position, struck, w)


@inline
def would_empty(position: Position, line: int, w: int, index: int) -> Word:
    """The cells in one word of a line that have lost every plane but this one."""
    cells = ALL
    for other in range(planes_in(position)):
        cells &= ALL if other == index else plane(position, position.struck, line, other)[w]
    return cells


@inline
def options_at(position: Position, row: int, column: int) -> int:
    """A bit for each value that a cell can still have."""
    options = 0
    for value in range(planes_in(position)):
        lost = bit(plane(position, position.struck, row, plane_for(position, value)), column)
        options |= (1 - lost) << value
    return options


@inline
def is_full(position: Position) -> bool:
    return bool(position.counters[TRAIL] == position.height * position.width * colours_of(position.clues))


@inline
def count_undecided(position: Position) -> int:
    count = 0
    for row in range(position.height):
        for w in range(position.words):
            count += popcount(open_cells(position, row, w))
    return count


@inline
def enqueue(position: Position, line: int) -> None:
    position.queue[position.counters[QUEUED]] = line
    position.counters[QUEUED] += 1 - position.queued[line]
    position.queued[line] = 1


@inline
def enqueue_both(position: Position, mark: int) -> None:
    row, column, _ = parts_of(mark)
    enqueue(position, row)
    enqueue(position, position.height + column)


@inline
def toggle(position: Position, entry: int) -> None:
    """Make a strike, or take it back, in both its row and its column."""
    row, column, index = parts_of(entry)
    flip(plane(position, position.struck, row, index), column)
    flip(plane(position, position.struck, position.height + column, index), row)


@inline
def strike(position: Position, entry: int) -> None:
    """Take a plane from an undecided cell that has it."""
    toggle(position, entry)
    position.trail[position.counters[TRAIL]] = entry
    position.counters[TRAIL] += 1


@inline
def assign(position: Position, mark: int) -> None:
    """Give an undecided cell a value that it can still have."""
    if not coloured(position.clues):
        strike(position, mark)
        return
    row, column, value = parts_of(mark)
    others = options_at(position, row, column) & ~(1 << value)
    while others:
        strike(position, mark_at(row, column, plane_for(position, lowest_bit(others))))
        others &= others - 1
