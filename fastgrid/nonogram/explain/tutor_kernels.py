"""What the engine asks of a position.

Each kernel takes the position's memory and the packed puzzle, and returns first the work done on it so far.
"""

from fastgrid.native.arenas import measuring, words_taken
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ZERO, bit, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import coloured, colours_of
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance, effort_of
from fastgrid.nonogram.explain.position_kernels import (
    BEST_MARK,
    QUEUED,
    REFUTED,
    TRAIL,
    WORK,
    Position,
    assign,
    clear,
    enqueue_both,
    is_small,
    mark_at,
    open_position,
    parts_of,
    plane,
    plane_for,
    planes_in,
    position_in,
    strike,
    toggle,
)
from fastgrid.nonogram.explain.proof_kernels import NEVER
from fastgrid.nonogram.explain.record_kernels import (
    CONTRADICTION,
    FIELDS,
    FIRST,
    LAST,
    MADE,
    add_mark,
    begin_record,
    cite_marks,
    deduce,
    record_room,
    record_size,
)
from fastgrid.nonogram.explain.sliced_kernels import EVERY, SHORTEST, sweep_sliced
from fastgrid.nonogram.explain.survey_kernels import mark_crossings, mark_easy_cells
from fastgrid.nonogram.explain.techniques import CROSSING, LONG_WHAT_IF, PLAIN
from fastgrid.nonogram.explain.wave_kernels import (
    BY_MARKS,
    crossed_out,
    look_closely,
    look_plainly,
)
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, sweep

_NOTHING = 1 << 30
"""The rank of a line that decides no cell."""

_POSITION = "uint64[]", "const clue[]"


@kernel("const clue[]")
def position_words(clues: Span) -> int:
    """Return the words of zeros that a position needs."""
    room = measuring()
    position_in(room, span(clues))
    return words_taken(room)


@kernel(*_POSITION, "boolean", "const int32[]")
def fix(memory: Span, clues: Span, fresh: bool, marks: Span) -> int:
    """Decide some undecided cells, of a blank grid if `fresh`."""
    position = open_position(span(memory), span(clues))
    if fresh:
        clear(position)
    for k in range(len(marks)):
        assign(position, signed(marks[k]))
        enqueue_both(position, signed(marks[k]))
    return signed(position.counters[WORK])


@kernel(*_POSITION)
def reason(memory: Span, clues: Span) -> tuple[int, ...]:
    """Do a slice of the grading, and return `effort_of` it."""
    position = open_position(span(memory), span(clues))
    effort = effort_of(position, advance(position, LONG_WHAT_IF, True, position.counters[WORK] + SLICE))
    return (position.counters[WORK],) + effort  # noqa: RUF005 (Numba cannot unpack into a tuple)


@inline
def _begin_narrowed_sweep(position: Position, stage: int) -> None:
    """Begin a sweep on a small board, passing over the marks that cannot be the simplest to refute."""
    begin_sweep(position, stage)
    wanted = SHORTEST if planes_in(position) == 2 else EVERY  # in colour, fewer options count before waves
    over = sweep_sliced(position, wanted, position.counters[WORK] + 4 * SLICE)
    for row in range(position.height):
        for value in range(planes_in(position)):
            refuted = plane(position, position.refuted, row, plane_for(position, value))[0]
            plane(position, position.answer, row, value)[0] = ~refuted if over else ZERO
    begin_sweep(position, stage)
    for w in range(planes_in(position) * position.height):
        position.answer[w] = ZERO


@kernel(*_POSITION, "int64", "const int32[]")
def try_what_ifs(memory: Span, clues: Span, stage: int, when: Span) -> tuple[int, int, int]:
    """Begin a sweep, or with stage 0 go on with it, given what a proof has ruled out. No line may be queued.

    Return 1 if it is over, and the mark that is simplest to refute, or -1.
    """
    position = open_position(span(memory), span(clues))
    counters, values = position.counters, planes_in(position)
    before = counters[TRAIL]
    for slot in range(len(when) if values > 2 else 0):
        if 0 < when[slot] < NEVER:
            row, column = divmod(slot // values, position.width)
            strike(position, mark_at(row, column, plane_for(position, slot % values)))
    if stage and is_small(position):
        _begin_narrowed_sweep(position, stage)
    elif stage:
        begin_sweep(position, stage)
    over = sweep(position, True, counters[WORK] + SLICE)
    for k in range(before, counters[TRAIL]):
        toggle(position, position.trail[k])
    counters[TRAIL] = before
    return counters[WORK], signed(over), counters[BEST_MARK] if counters[REFUTED] else -1


@inline
def _rank_lines(position: Position, ranks: Span, easy: Span, marking: bool) -> None:
    """Rank each changed line: by its easiest technique, and then by how many cells that gives, most first.

    The best rank is the least. It is -1 if the line has no placement, and _NOTHING if it decides no cell.
    If `marking`, the grid `easy` gains what the easy techniques decide in those lines.
    """
    for k in range(position.counters[QUEUED]):
        line = signed(position.queue[k])
        position.queued[line] = 0
        news = look_closely(position, line, BY_MARKS)
        ranks[line] = _NOTHING if news == 0 else -1
        if news < 0 or (news == 0 and not coloured(position.clues)):  # CROSSING needs every line's reach
            continue
        struck, reach = plane(position, position.struck, line, 0), plane(position, position.reach, line, 0)
        useful = look_plainly(position, line, struck, reach)
        technique, gain = lowest_bit(useful | 1 << PLAIN), 0
        if marking and technique < CROSSING:
            mark_easy_cells(position, line, easy)
        for w in range(position.words):
            cells = ZERO
            if technique < PLAIN:
                masks = position.masks + 2 * technique * position.words
                cells = masks[w] | masks[position.words + w]
            for index in range(planes_in(position) if technique == PLAIN else 0):
                cells |= plane(position, position.found, line, index)[w]
            gain += popcount(cells)
        if news:
            ranks[line] = technique << 11 | (2047 - gain)
    for k in range(position.counters[QUEUED] if marking and coloured(position.clues) else 0):
        mark_crossings(position, signed(position.queue[k]), easy)
    position.counters[QUEUED] = 0


@inline
def _cross(position: Position, out: Span) -> bool:
    """Record the first CROSSING, if any. FIRST and LAST get a bit for each value that its two lines allow."""
    position.counters[WORK] += position.height
    for row in range(position.height):
        for w in range(position.words):
            cells = crossed_out(position, row, w)
            if cells != ZERO:
                column, across, down = 64 * w + lowest_bit(cells), 1, 1
                for colour in range(colours_of(position.clues)):
                    across |= bit(plane(position, position.reach, row, colour), column) << (colour + 1)
                    reach = plane(position, position.reach, position.height + column, colour)
                    down |= bit(reach, row) << (colour + 1)
                begin_record(out, CROSSING, row)
                out[FIRST], out[LAST] = across, down
                add_mark(out, mark_at(row, column, 0), MADE)
                for line in (row, position.height + column):
                    cite_marks(position, line, plane(position, position.struck, line, 0), out)
                return True
    return False


@kernel(*_POSITION, "int64[]", "int8[]", "boolean", "int32[]", "int8[]")
def find_steps(
    memory: Span, clues: Span, ranks: Span, grid: Span, taking: bool, records: Span, easy: Span
) -> tuple[int, int]:
    """Record the easiest step short of a proof, or a contradiction. Return how many numbers that is.

    If `taking`, take as many steps as there is room and time to record, and mark them in `grid`.
    Unless `easy` is empty, it is kept up as `_rank_lines` says.
    """
    position, size = open_position(span(memory), span(clues)), 0
    room = len(records) - record_room(max(position.height, position.width), planes_in(position))
    until = position.counters[WORK] + SLICE
    while size <= room and position.counters[WORK] <= until:
        _rank_lines(position, span(ranks), span(easy), len(easy) > 0)
        best, out = 0, span(records) + size
        for line in range(len(ranks)):
            best = line if ranks[line] < ranks[best] else best
        struck = plane(position, position.struck, best, 0)
        if ranks[best] < 0:
            begin_record(out, CONTRADICTION, best)
            cite_marks(position, best, struck, out)
            return position.counters[WORK], size or record_size(out)
        if not (coloured(position.clues) and ranks[best] >> 11 > CROSSING and _cross(position, out)):
            if ranks[best] == _NOTHING:
                break
            deduce(position, best, struck, struck, False, out)
        size += record_size(out)
        if not taking:
            break
        for k in range(FIELDS, FIELDS + out[MADE]):
            row, column, value = parts_of(out[k])
            grid[row * position.width + column] = value
            assign(position, out[k])
            enqueue_both(position, out[k])
    return position.counters[WORK], size
