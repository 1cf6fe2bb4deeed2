"""Solving by the easiest kind of wave on offer, and counting what that takes.

- READING: the numbers of a clue, plus two, each time that an unfinished line is looked at.
- STEPS: the lines, or the what-ifs, that gave something.
- SEARCH: for each wave past the plain techniques, how many lines there are for each that gives
  something. A what-if counts as several.
"""

from fastgrid.core.tutor import BROKEN, SOLVED, STUCK, UNFINISHED
from fastgrid.native.kernels import inline, inner
from fastgrid.nonogram.explain.plain_kernels import PLAIN
from fastgrid.nonogram.explain.position_kernels import (
    ALL_PLACEMENTS,
    CEILING,
    DECIDED,
    HARDEST,
    LONG_WHAT_IF,
    OFFERS,
    QUEUED,
    SEARCH,
    SHORT_WHAT_IF,
    STAGE,
    STEPS,
    WORK,
    Sheet,
    close_wave,
    enqueue,
    plain_wave,
)
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, mark_forced, sweep

SLICE = 500_000
"""The work between looks at the deadline: some milliseconds."""

_SEARCH_COSTS = 1, 3, 12  # all placements, a short what-if and a long one


@inline
def _tally(sheet: Sheet, technique: int, offers: int) -> None:
    counters, lines = sheet.counters, sheet.height + sheet.width
    counters[HARDEST] = max(counters[HARDEST], technique)
    counters[STEPS] += offers
    if technique >= ALL_PLACEMENTS:
        counters[SEARCH] += (1 + lines // offers) * _SEARCH_COSTS[technique - ALL_PLACEMENTS]


@inline
def _raise_ceiling(sheet: Sheet, hardest: int) -> bool:
    """Allow the next plain technique that would help. So the last to be allowed was needed."""
    lines, easiest = sheet.height + sheet.width, PLAIN
    for line in range(lines):
        easiest = min(easiest, sheet.held[line])
    if easiest == PLAIN or easiest > hardest:
        return False
    sheet.counters[CEILING] = easiest
    for line in range(lines):
        if sheet.held[line] == easiest:
            enqueue(sheet, line)
    return True


@inner
def advance(sheet: Sheet, hardest: int, plainly: bool, until: int) -> int:
    """Reason with techniques up to `hardest` until the work passes `until`, and return the outcome.

    Unless `plainly`, all placements stand in for the plain techniques, and what-ifs are taken one at
    a time. That is quicker and decides the same cells, but the tallies mean nothing.
    """
    counters, area = sheet.counters, sheet.height * sheet.width
    while counters[WORK] <= until:
        undecided, technique = area - counters[DECIDED], counters[STAGE]
        if technique:
            if not sweep(sheet, plainly, until):
                break
            offers, counters[STAGE] = counters[OFFERS] if mark_forced(sheet) else -1, 0
        elif plainly and counters[QUEUED]:
            technique = counters[CEILING]
            offers = plain_wave(sheet, technique)
        elif plainly and _raise_ceiling(sheet, hardest):
            continue
        elif hardest < ALL_PLACEMENTS:
            return STUCK if undecided else SOLVED
        else:
            for line in range(sheet.height + sheet.width if plainly else 0):
                if sheet.unsolved[line]:
                    sheet.unsolved[line] = 0
                    enqueue(sheet, line)
            technique, offers = ALL_PLACEMENTS, close_wave(sheet, False)
            for k in range(offers if plainly else 0):
                enqueue(sheet, sheet.offers[k])  # so the tallies do not show which of two lines marked a cell
        if offers < 0:
            return BROKEN
        if offers:
            _tally(sheet, technique, offers)
        elif technique >= ALL_PLACEMENTS:
            if undecided == 0:
                return SOLVED
            if technique == hardest:
                return STUCK
            short = technique == ALL_PLACEMENTS and (plainly or counters[HARDEST] < LONG_WHAT_IF)
            begin_sweep(sheet, SHORT_WHAT_IF if short else LONG_WHAT_IF)
    return UNFINISHED
