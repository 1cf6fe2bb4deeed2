"""Grading many puzzles in one call."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.arrays import aligned_zeros
from fastgrid.native.arenas import arena, measuring, words_taken
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ZERO
from fastgrid.nonogram.clue_kernels import colours_of
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance, effort_of
from fastgrid.nonogram.explain.position_kernels import WORK, clear, position_in
from fastgrid.nonogram.explain.techniques import LONG_WHAT_IF, UNFINISHED, WEIGHT_UNIT, WEIGHTS

_FIELDS = 4 + len(WEIGHTS)
_MOST_WORK = 8 * SLICE


class Efforts(NamedTuple):
    """What grading took, for each of some puzzles."""

    outcomes: NDArray[np.int64]
    """UNFINISHED leaves a puzzle to `grade`, and STUCK its status to the solver."""
    levels: NDArray[np.int64]
    hardest: NDArray[np.int64]
    """The hardest technique's place in TECHNIQUES, or -1 if no step was taken."""
    scores: NDArray[np.float64]
    tallies: NDArray[np.int64]


def grade_packed(clues: NDArray[Any], count: int) -> Efforts:
    """Grade packed puzzles that lie end to end, have no givens, and are all in colour or all not.

    A puzzle gets some milliseconds, and the call some tens more than its usual puzzles need. Those that
    this does not finish are UNFINISHED.
    """
    table = np.zeros((count, _FIELDS), np.int64)
    table[:, 0] = UNFINISHED
    _grade_all(aligned_zeros(_most_words(clues, count), np.uint64), clues, table.ravel())
    scores = np.log2(1 + table[:, 3] / WEIGHT_UNIT).round(2)
    return Efforts(table[:, 0], table[:, 1], table[:, 2], scores, table[:, 4:])


@kernel("const clue[]", "int64")
def _most_words(packed: Span, count: int) -> int:
    clues, most = span(packed), 0
    for _ in range(count):
        room = measuring()
        position_in(room, clues)
        most = max(most, words_taken(room))
        clues += clues[clues[0] + clues[1] + 2]
    return most


@kernel("uint64[]", "const clue[]", "int64[]")
def _grade_all(memory: Span, packed: Span, table: Span) -> None:
    clues, layout, used, budget = span(packed), 0, 0, _MOST_WORK
    for index in range(len(table) // _FIELDS):
        shape = (clues[0] << 32) + (clues[1] << 8) + colours_of(clues)
        for w in range(used if shape != layout else 0):
            memory[w] = ZERO
        room = arena(span(memory))
        position = position_in(room, clues)
        layout, used = shape, words_taken(room)
        clear(position)
        budget += SLICE // 100
        effort = effort_of(position, advance(position, LONG_WHAT_IF, True, min(SLICE, budget)))
        budget = max(budget - position.counters[WORK], 0)
        for k in range(_FIELDS):
            table[index * _FIELDS + k] = effort[k]
        clues += clues[clues[0] + clues[1] + 2]
