"""Solving by the easiest kind of wave on offer, and counting what that takes."""

from fastgrid.bits.jit import inline, inner
from fastgrid.core.tutor import BROKEN, SOLVED, STUCK, UNFINISHED
from fastgrid.nonogram.explain.plain import PLAIN
from fastgrid.nonogram.explain.sheet import (
    ALL_PLACEMENTS,
    CEILING,
    DECIDED,
    HARDEST,
    LONG_WHAT_IF,
    OFFERS,
    QUEUED,
    SHORT_WHAT_IF,
    STAGE,
    TALLIES,
    WORK,
    Sheet,
    close_wave,
    enqueue,
    plain_wave,
)
from fastgrid.nonogram.explain.what_ifs import begin_sweep, mark_forced, sweep


@inline
def _tally(sheet: Sheet, technique: int, offers: int, undecided: int) -> None:
    if offers > 0:
        sheet.counters[HARDEST] = max(sheet.counters[HARDEST], technique)
        tallies = sheet.counters + (TALLIES + 3 * max(technique - PLAIN + 1, 0))
        tallies[0] += offers
        tallies[1] += 1
        tallies[2] += undecided // offers


@inline
def _raise_ceiling(sheet: Sheet) -> bool:
    """Allow the next plain technique that would help. So the last to be allowed was needed."""
    lines, easiest = sheet.height + sheet.width, PLAIN
    for line in range(lines):
        easiest = min(easiest, sheet.held[line])
    if easiest == PLAIN:
        return False
    sheet.counters[CEILING] = easiest
    for line in range(lines):
        if sheet.held[line] == easiest:
            enqueue(sheet, line)
    return True


@inner
def advance(sheet: Sheet, hardest: int, plainly: bool, until: int) -> int:
    """Reason with techniques up to `hardest` until the work passes `until`, and return the outcome.

    Unless `plainly`, all placements stand in for the plain techniques. That is quicker and decides
    the same cells, but the tallies mean nothing.
    """
    counters, area = sheet.counters, sheet.height * sheet.width
    while counters[WORK] <= until:
        undecided, technique = area - counters[DECIDED], counters[STAGE]
        if technique:
            if not sweep(sheet, until):
                break
            offers, counters[STAGE] = counters[OFFERS] if mark_forced(sheet) else -1, 0
        elif plainly and counters[QUEUED]:
            technique = counters[CEILING]
            offers = plain_wave(sheet, technique)
        elif plainly and _raise_ceiling(sheet):
            continue
        elif hardest < ALL_PLACEMENTS:
            return STUCK if undecided else SOLVED
        else:
            for line in range(sheet.height + sheet.width if plainly else 0):
                if sheet.unsolved[line]:
                    sheet.unsolved[line] = 0
                    enqueue(sheet, line)
            technique, offers = ALL_PLACEMENTS, close_wave(sheet, False)
        if offers < 0:
            return BROKEN
        _tally(sheet, technique, offers, undecided)
        if offers == 0 and technique >= ALL_PLACEMENTS:
            if undecided == 0:
                return SOLVED
            if technique == hardest:
                return STUCK
            begin_sweep(sheet, SHORT_WHAT_IF if technique == ALL_PLACEMENTS else LONG_WHAT_IF)
    return UNFINISHED
