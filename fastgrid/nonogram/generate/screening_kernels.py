"""Finding a small picture's level before grading it, as most are not of the level that is wanted.

Between sweeps of what-ifs, the line solver reaches the same position as a grading's waves do, and much
sooner. What each sweep refutes is noted, so the grading of a picture that is kept sweeps nothing again.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span, as_words
from fastgrid.nonogram.explain.grading_kernels import advance
from fastgrid.nonogram.explain.position_kernels import REFUTED, STAGE, UNTRIED, Position, is_full, planes_in
from fastgrid.nonogram.explain.sliced_kernels import EVERY, sweep_sliced
from fastgrid.nonogram.explain.techniques import ELIMINATION, SHORT_WHAT_IF, SOLVED, STUCK
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep

# A note has a sweep's technique, or 0 after the last; how many marks it refuted; and `Position.refuted`.
_TECHNIQUE, _OFFERS, _REFUTED = range(3)
_UNLIMITED = 1 << 62  # a small board's work is short enough to need no pause


@inline
def _refuted_words(position: Position) -> int:
    return planes_in(position) * position.height


@inline
def notes_words(position: Position) -> int:
    """The room for the notes. Each sweep decides a cell at least."""
    return (position.height * position.width + 1) * (_REFUTED + _refuted_words(position))


@inner
def screen(position: Position, hardest: int, note: Span) -> int:
    """Go on from where line logic is stuck, with what-ifs up to `hardest`, and return the outcome.

    The position must have a solution. Of its tallies only HARDEST means anything afterwards.
    """
    counters, technique = position.counters, SHORT_WHAT_IF
    while technique <= hardest and not is_full(position):
        begin_sweep(position, technique)
        sweep_sliced(position, EVERY, _UNLIMITED)
        if counters[REFUTED] == 0:
            counters[STAGE], technique = 0, technique + 1
            continue
        note[_TECHNIQUE], note[_OFFERS] = technique, counters[REFUTED]
        for w in range(_refuted_words(position)):
            as_words(note)[_REFUTED + w] = position.refuted[w]
        advance(position, ELIMINATION, False, _UNLIMITED)  # it ends the sweep, and then does line logic
        note, technique = note + (_REFUTED + _refuted_words(position)), SHORT_WHAT_IF
    note[_TECHNIQUE] = 0
    return SOLVED if is_full(position) else STUCK


@inner
def grade_by_notes(position: Position, note: Span) -> int:
    """Grade a clear position that `screen` has been through, and return the outcome."""
    counters = position.counters
    while True:
        outcome: int = advance(position, ELIMINATION, True, _UNLIMITED)
        if note[_TECHNIQUE] == 0:
            return outcome
        for w in range(_refuted_words(position)):
            position.refuted[w] = as_words(note)[_REFUTED + w]
        counters[STAGE], counters[REFUTED], counters[UNTRIED] = note[_TECHNIQUE], note[_OFFERS], 0
        note += _REFUTED + _refuted_words(position)
