"""Steps as numbers, which `wording.pxd` puts into words.

A record is the fields below, then the marks that the step makes, and then those that it rests on.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import bit, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import clue_of, run_of
from fastgrid.nonogram.explain.position_kernels import (
    EXAMINED_REACH,
    Position,
    mark_at,
    plane,
    plane_for,
    planes_in,
    size_of,
)
from fastgrid.nonogram.explain.techniques import (
    ALL_PLACEMENTS,
    FINISHED_LINE,
    FINISHED_RUN,
    FULL_LINE,
    GAP_TOO_SMALL,
    OVERLAP,
    PLAIN,
)
from fastgrid.nonogram.explain.wave_kernels import look_plainly, try_placements
from fastgrid.nonogram.line.scalar_kernels import slack_of

(
    TECHNIQUE,
    LINE,
    WHICH,  # of an overlap the run, and of a finished run its colour
    FIRST,  # this and the next are the stretch that the step is about
    LAST,
    MADE,  # how many marks it makes
    CITED,  # and how many it rests on
    FIELDS,
) = range(8)

# Two more sorts of record. The marks of the second are those that it rules out.
CONTRADICTION, RULE_OUT = -1, -2


@inline
def record_room(side: int, values: int) -> int:
    return FIELDS + side * (values + 2)


@inline
def mark_in(position: Position, line: int, at: int, value: int) -> int:
    return mark_at(line, at, value) if line < position.height else mark_at(at, line - position.height, value)


@inline
def values_left(position: Position, struck: Span, at: int) -> int:
    """A bit for each value that a cell of a line's planes has not lost."""
    options = 0
    for value in range(planes_in(position)):
        options |= (1 - bit(struck + plane_for(position, value) * position.words, at)) << value
    return options


@inline
def _only(options: int) -> int:
    """The one value among some options, or -1 if there are more."""
    return -1 if options & (options - 1) else lowest_bit(options)


@inline
def begin_record(out: Span, technique: int, line: int) -> None:
    for field in range(FIELDS):
        out[field] = 0
    out[TECHNIQUE], out[LINE] = technique, line


@inline
def add_mark(out: Span, mark: int, field: int) -> None:
    """Add to the marks MADE or, once those are done, to those CITED."""
    out[FIELDS + out[MADE] + out[CITED]] = mark
    out[field] += 1


@inline
def record_size(out: Span) -> int:
    return FIELDS + signed(out[MADE]) + signed(out[CITED])


@inner
def cite_marks(position: Position, line: int, struck: Span, out: Span) -> None:
    for at in range(size_of(position, line)):
        value = _only(values_left(position, struck, at))
        if value >= 0:
            add_mark(out, mark_in(position, line, at, value), CITED)


@inline
def _consider(out: Span, easiest: Span, size: int, which: int, first: int, last: int, margin: int) -> None:
    """Make a stretch the record's, if with its margins it has the most cells of the technique so far."""
    covered = 0
    for at in range(max(first - margin, 0), min(last + 1 + margin, size)):
        covered += easiest[at] == out[TECHNIQUE]
    if covered > out[MADE]:
        out[WHICH], out[FIRST], out[LAST], out[MADE] = which, first, last, covered


@inline
def _choose_stretch(position: Position, line: int, cells: Span, left: Span, easiest: Span, out: Span) -> None:
    """Find the run or gap of which the record's technique says most. MADE gets how many cells that is."""
    (runs, count), size, technique = clue_of(position.clues, line), size_of(position, line), out[TECHNIQUE]
    if technique == OVERLAP:
        for j in range(count):
            last = position.bounds[2 * j] + run_of(runs, j)[0] - 1
            _consider(out, easiest, size, j, signed(position.bounds[2 * j + 1]), last, 0)
    elif FINISHED_RUN <= technique <= GAP_TOO_SMALL:
        first = 0
        for end in range(1, size + 1):
            value, following = signed(cells[first]), signed(cells[end]) if end < size else 0
            if end < size and following == value:
                continue
            if technique == GAP_TOO_SMALL:
                if value < 0:  # in colour, a gap may end at a finished run
                    _consider(out, easiest, size, 0, first, end - 1, 0)
            elif value > 0:
                beside = (left[first - 1] if first else 0) | (left[end] if end < size else 0)
                if not beside >> value & 1:
                    _consider(out, easiest, size, value, first, end - 1, 1)
            first = end
    else:
        _consider(out, easiest, size, 0, 0, size - 1, 0)


@inner
def deduce(position: Position, line: int, struck: Span, wanted: Span, chosen: bool, out: Span) -> None:
    """Record a step that decides cells of a line, from the marks that `struck` holds.

    If they are `chosen`, it decides the `wanted` cells, and any others that its sentence speaks of. If not,
    it is the most that the easiest technique says of one run or gap, and some technique must say something.
    """
    size, words, found = size_of(position, line), position.words, plane(position, position.found, line, 0)
    cells, left, easiest = position.notes, position.notes + size, position.notes + 2 * size
    try_placements(position, line, struck)
    look_plainly(position, line, struck, plane(position, position.spare, EXAMINED_REACH, 0))
    technique, count = PLAIN, 0
    for at in range(size):
        options = values_left(position, struck, at)
        cells[at], left[at], easiest[at] = _only(options), options & values_left(position, found, at), -1
        if bit(wanted, at) if chosen else cells[at] < 0 and _only(left[at]) >= 0:
            easiest[at] = PLAIN
            for k in range(2 * PLAIN - 1, -1, -1):
                easiest[at] = k >> 1 if bit(position.masks + k * words, at) else easiest[at]
            technique, count = min(technique, easiest[at]), count + 1
    begin_record(out, technique, line)
    _choose_stretch(position, line, cells, left, easiest, out)
    whole, out[MADE] = chosen and out[MADE] < count, 0
    if whole:
        out[TECHNIQUE], out[FIRST], out[LAST] = ALL_PLACEMENTS, 0, size - 1
    margin = signed(out[TECHNIQUE] == FINISHED_RUN)
    of_stretch = out[TECHNIQUE] <= GAP_TOO_SMALL and not margin and out[TECHNIQUE] != FINISHED_LINE
    for at in range(max(out[FIRST] - margin, 0), min(out[LAST] + 1 + margin, size)):
        if easiest[at] == technique or (whole and easiest[at] >= 0) or (of_stretch and cells[at] < 0):
            add_mark(out, mark_in(position, line, at, _only(left[at])), MADE)
    by_clue_alone = out[TECHNIQUE] <= FULL_LINE
    if out[TECHNIQUE] == OVERLAP:
        runs, count = clue_of(position.clues, line)
        by_clue_alone = out[LAST] + 1 - out[FIRST] == run_of(runs, out[WHICH])[0] - slack_of(
            runs, count, size
        )
    if not by_clue_alone:
        cite_marks(position, line, struck, out)
