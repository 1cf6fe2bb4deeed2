"""The waves of a proof, and the links that it needs. `proofs.pxd` puts them together.

A proof has a log, whose entries count from 1. An entry is a line that ruled something out, and the first
entry of its wave; or else WHAT_IF, and the mark that was refuted. `when` has, for each cell and value, the
entry that ruled it out: 0 if the position's marks did, and NEVER if nothing has. `needed` has those that the
chain so far takes as ruled out, and has yet to explain.
"""

from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ONE, ZERO, below, bit, flip, lowest_bit, signed
from fastgrid.nonogram.explain.position_kernels import (
    EXAMINED,
    WANTED,
    WANTED_CELLS,
    WORK,
    Position,
    open_position,
    parts_of,
    plane,
    plane_for,
    planes_in,
    size_of,
)
from fastgrid.nonogram.explain.record_kernels import (
    CONTRADICTION,
    MADE,
    RULE_OUT,
    add_mark,
    begin_record,
    cite_marks,
    deduce,
    mark_in,
)
from fastgrid.nonogram.explain.wave_kernels import try_placements

NEVER = (1 << 31) - 1
WHAT_IF = -1

_PROOF = "uint64[]", "const clue[]", "int32[]", "int32[]"


@inline
def _slot(position: Position, line: int, at: int) -> int:
    """Where a cell's values are, in `when` and `needed`."""
    cell = (
        line * position.width + at if line < position.height else at * position.width + line - position.height
    )
    return cell * planes_in(position)


@inline
def _plane_of(position: Position, planes: Span, value: int) -> Span:
    return planes + plane_for(position, value) * position.words


@inner
def _see(position: Position, when: Span, line: int, entry: int) -> Span:
    """Return the planes of what a line had lost before an entry."""
    struck = plane(position, position.spare, EXAMINED, 0)
    position.counters[WORK] += size_of(position, line) >> 1
    for w in range(planes_in(position) * position.words):
        struck[w] = ZERO
    for at in range(size_of(position, line)):
        for value in range(planes_in(position)):
            lost = when[_slot(position, line, at) + value] < entry
            _plane_of(position, struck, value)[at >> 6] |= (ONE if lost else ZERO) << (at & 63)
    return struck


@kernel(*_PROOF, "int64", "boolean[]")
def wave(memory: Span, clues: Span, when: Span, log: Span, top: int, changed: Span) -> tuple[int, int, int]:
    """Narrow the changed lines, all from one position, and note the lines that this changes in turn.

    Entries are added from `top` on. Return the work, the next entry, and a line with no placement or -1.
    """
    position, offers, since = open_position(span(memory), span(clues)), 0, top
    planes, words = planes_in(position), position.words
    for line in range(len(changed)):
        if changed[line]:
            if not try_placements(position, line, _see(position, span(when), line, top)):
                return position.counters[WORK], top, line
            position.offers[offers], changed[line], news = line, False, ZERO
            for w in range(planes * words):
                news |= plane(position, position.found, line, 0)[w]
            offers += news != ZERO
    for k in range(offers):
        line, logged = signed(position.offers[k]), 0
        struck, found = _see(position, span(when), line, top), plane(position, position.found, line, 0)
        for w in range(words):
            emptied = below(size_of(position, line) - 64 * w)
            for index in range(planes):
                emptied &= struck[index * words + w] | found[index * words + w]
            if emptied != ZERO:
                return position.counters[WORK], top, line
        for value in range(planes):
            for w in range(words):
                bits = _plane_of(position, found, value)[w] & ~_plane_of(position, struck, value)[w]
                while bits != ZERO:
                    at, logged = 64 * w + lowest_bit(bits), 1
                    when[_slot(position, line, at) + value] = top
                    changed[at + position.height * (line < position.height)] = True
                    bits &= bits - ONE
        log[2 * top], log[2 * top + 1] = line, since
        top += logged
    return position.counters[WORK], top, -1


@inner
def _give_back(position: Position, line: int, struck: Span, at: int, values: int, broken: bool) -> bool:
    """Give a cell back some values, if the WANTED ones still go or the line is still `broken`."""
    for value in range(planes_in(position)):
        if values >> value & 1:
            flip(_plane_of(position, struck, value), at)
    if not try_placements(position, line, struck):
        return True
    wanted, stay = plane(position, position.spare, WANTED, 0), ZERO
    for w in range(planes_in(position) * position.words):
        stay |= wanted[w] & ~(struck[w] | plane(position, position.found, line, 0)[w])
    if stay == ZERO and not broken:
        return True
    for value in range(planes_in(position)):
        if values >> value & 1:
            flip(_plane_of(position, struck, value), at)
    return False


@inner
def _cite(position: Position, when: Span, needed: Span, line: int, entry: int, broken: bool) -> Span:
    """Note what a link needs of all that was ruled out before an entry. Return the planes that it cites.

    What a later link needs anyway stays ruled out.
    """
    struck, planes = _see(position, when, line, entry), planes_in(position)
    for at in range(size_of(position, line)):
        slot, lost = _slot(position, line, at), 0
        for value in range(planes):
            lost |= signed(0 < when[slot + value] < entry and not needed[slot + value]) << value
        if lost and not _give_back(position, line, struck, at, lost, broken) and lost & (lost - 1):
            for value in range(planes):
                if lost >> value & 1:
                    _give_back(position, line, struck, at, 1 << value, broken)
        for value in range(planes):
            if lost >> value & bit(_plane_of(position, struck, value), at):
                needed[slot + value] = True
    return struck if planes == 2 else plane(position, position.struck, line, 0)


@inline
def _take_wanted(position: Position, when: Span, needed: Span, line: int, entry: int) -> bool:
    """Move what is needed of an entry to WANTED and WANTED_CELLS, and return whether there is any."""
    wanted, cells = (
        plane(position, position.spare, WANTED, 0),
        plane(position, position.spare, WANTED_CELLS, 0),
    )
    for w in range(planes_in(position) * position.words):
        wanted[w] = cells[w] = ZERO
    some = False
    for at in range(size_of(position, line)):
        slot = _slot(position, line, at)
        for value in range(planes_in(position)):
            if needed[slot + value] and when[slot + value] == entry:
                needed[slot + value], some = False, True
                flip(_plane_of(position, wanted, value), at)
                cells[at >> 6] |= ONE << (at & 63)
    return some


@kernel(*_PROOF, "boolean[]", "int64", "int64", "int64", "int32[]")
def link(
    memory: Span,
    clues: Span,
    when: Span,
    log: Span,
    needed: Span,
    top: int,
    bottom: int,
    broken: int,
    out: Span,
) -> tuple[int, int]:
    """Return the work, and the last entry from `bottom` up to `top` that is needed, or 0 if none is.

    Unless it is a what-if, record its link. Given a line that is `broken`, only record that contradiction.
    """
    position, record = open_position(span(memory), span(clues)), span(out)
    entry, line = top, broken
    while broken < 0:
        entry -= 1
        if entry < bottom:
            return position.counters[WORK], 0
        line = signed(log[2 * entry])
        if line == WHAT_IF:
            row, column, value = parts_of(log[2 * entry + 1])
            if needed[_slot(position, row, column) + value]:
                needed[_slot(position, row, column) + value] = False
                return position.counters[WORK], entry
        elif _take_wanted(position, span(when), span(needed), line, entry):
            break
    since = top if broken >= 0 else signed(log[2 * entry + 1])
    cited = _cite(position, span(when), span(needed), line, since, broken >= 0)
    if broken < 0 and planes_in(position) == 2:  # then to rule a value out is to mark the other
        deduce(position, line, cited, plane(position, position.spare, WANTED_CELLS, 0), True, record)
        return position.counters[WORK], entry
    begin_record(record, CONTRADICTION if broken >= 0 else RULE_OUT, line)
    for at in range(size_of(position, line) if broken < 0 else 0):
        for value in range(planes_in(position)):
            if bit(_plane_of(position, plane(position, position.spare, WANTED, 0), value), at):
                add_mark(record, mark_in(position, line, at, value), MADE)
    cite_marks(position, line, cited, record)
    return position.counters[WORK], entry
