"""Solving by the easiest kind of wave on offer, and counting what that takes.

- READING: the numbers of a clue, plus two, each time that an unfinished line is looked at.
- STEPS: the lines, or the what-ifs, that gave something.
- SEARCH: for each wave past the plain techniques, how many lines there are for each that gives
  something, times the technique's search cost.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.nonogram.clue_kernels import coloured
from fastgrid.nonogram.explain.position_kernels import (
    CEILING,
    HARDEST,
    QUEUED,
    READING,
    REFUTED,
    SEARCH,
    STAGE,
    STEPS,
    WORK,
    Position,
    count_undecided,
    enqueue,
    is_full,
    is_small,
)
from fastgrid.nonogram.explain.sides_kernels import search_cost, settle
from fastgrid.nonogram.explain.sliced_kernels import EVERY, SOME, sweep_sliced
from fastgrid.nonogram.explain.techniques import (
    ALL_PLACEMENTS,
    BROKEN,
    CROSSING,
    ELIMINATION,
    HARDEST_OF_LEVEL,
    LONG_WHAT_IF,
    PLAIN,
    SHORT_WHAT_IF,
    SOLVED,
    STUCK,
    UNFINISHED,
    WEIGHTS,
)
from fastgrid.nonogram.explain.wave_kernels import (
    BY_MARKS,
    BY_OPTIONS,
    crossing_wave,
    placements_wave,
    plain_wave,
)
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, strike_refuted, sweep

SLICE = 500_000
"""The work between looks at the deadline: some milliseconds."""


@inline
def _tally(position: Position, technique: int, offers: int) -> None:
    counters = position.counters
    counters[HARDEST] = max(counters[HARDEST], technique)
    counters[STEPS] += offers
    if technique >= PLAIN:
        counters[SEARCH] += search_cost(technique, position.height + position.width, offers)


@inline
def _solve_changed_lines(position: Position, way: int) -> int:
    """A wave on the lines whose placements were not yet tried in this way."""
    for line in range(position.height + position.width):
        if position.unsolved[line] & way:
            position.unsolved[line] ^= way
            enqueue(position, line)
    offers: int = placements_wave(position, way)
    for k in range(offers):
        enqueue(position, position.offers[k])  # so the tallies do not show which of two lines marked a cell
    return offers


@inline
def _easiest_wave(position: Position, hardest: int) -> tuple[int, int]:
    """Make one wave short of a what-if. Return its technique, and its offers or -1 on a contradiction.

    The ceiling on plain techniques rises only when those under it are stuck, so each rise was needed.
    """
    counters, lines = position.counters, position.height + position.width
    if counters[QUEUED] == 0:
        easiest = PLAIN
        for line in range(lines):
            easiest = min(easiest, position.held[line])
        if coloured(position.clues) and easiest > CROSSING:
            offers = crossing_wave(position)
            if offers:
                return CROSSING, offers
        if easiest > hardest:
            return ELIMINATION, 0  # as stuck as when no line gives anything
        if easiest == PLAIN:
            offers = _solve_changed_lines(position, BY_MARKS)
            if offers or not coloured(position.clues):
                return ALL_PLACEMENTS, offers
            return ELIMINATION, _solve_changed_lines(position, BY_OPTIONS)
        counters[CEILING] = easiest
        for line in range(lines):
            if position.held[line] == easiest:
                enqueue(position, line)
    return counters[CEILING], plain_wave(position, counters[CEILING])


@inner
def advance(position: Position, hardest: int, grading: bool, until: int) -> int:
    """Reason with techniques up to `hardest` until the work passes `until`, and return the outcome.

    Unless `grading`, the line solver stands in for every technique short of a what-if, and a sweep
    ends once it has a refutation. That is quicker and decides the same cells, but the tallies mean nothing.
    """
    counters = position.counters
    while counters[WORK] <= until:
        technique = counters[STAGE]
        if technique:
            if is_small(position):
                over = sweep_sliced(position, EVERY if grading else SOME, until)
            else:
                over = sweep(position, grading, until)
            if not over:
                break
            offers, counters[STAGE] = counters[REFUTED] if strike_refuted(position) else -1, 0
        elif not coloured(position.clues) and is_small(position) and settle(position, hardest, grading):
            technique, offers = ALL_PLACEMENTS, 0
        elif grading:
            technique, offers = _easiest_wave(position, hardest)
        else:
            technique, offers = ALL_PLACEMENTS, placements_wave(position, BY_OPTIONS)
        if offers < 0:
            return BROKEN
        if offers:
            _tally(position, technique, offers)
        elif technique >= PLAIN:
            if is_full(position):
                return SOLVED
            if max(technique, ELIMINATION) >= hardest:
                return STUCK
            short = technique < SHORT_WHAT_IF and (grading or counters[HARDEST] < LONG_WHAT_IF)
            begin_sweep(position, SHORT_WHAT_IF if short else LONG_WHAT_IF)
    return UNFINISHED


@inline
def effort_of(position: Position, outcome: int) -> tuple[int, int, int, int, int, int, int]:
    """Return a grading's outcome, level, hardest technique or -1, weighted total, and three tallies."""
    counters, level = position.counters, 0
    hardest = max(counters[HARDEST], counters[STAGE] or -1)  # a sweep begins only when it is needed
    while hardest > HARDEST_OF_LEVEL[level]:
        level += 1
    reading, steps, search = counters[READING], counters[STEPS], counters[SEARCH]
    if outcome == STUCK:  # what is left counts as a long search for every few cells
        search += (position.height + position.width) * (3 + count_undecided(position) // 4)
    total = WEIGHTS[0] * reading + WEIGHTS[1] * steps + WEIGHTS[2] * search
    return outcome, level, hardest, total, reading, steps, search
