"""The search of one puzzle, as Python calls it."""

import numpy as np

from fastgrid.core.grids import Grid
from fastgrid.native.arenas import arena
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, as_words, span
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.solve.board_kernels import FAILED_LINE, LINE_SOLVES, WORK, board_in, write_cells
from fastgrid.nonogram.solve.search_kernels import (
    EXHAUSTED,
    GUESSES,
    LAST_SOLUTION,
    PROBES,
    PROVED,
    UNFINISHED,
    WORK_A_CALL,
    begin,
    search,
    search_words,
)

_NO_GIVENS = np.frombuffer(b"", np.int8)


class Search:
    """The complete search of a puzzle, run a slice at a time."""

    __slots__ = ("_clues", "_givens", "_shape", "_state", "cells", "found", "over")

    def __init__(self, puzzle: Nonogram, givens: Grid | None) -> None:
        self._clues, self._shape = puzzle._packed, puzzle._shape
        self._givens: Grid | None = _NO_GIVENS if givens is None else givens.reshape(-1)
        self._state = np.empty(_state_words(self._clues), np.int64)

    def advance(self, work: int, may_probe: bool = True) -> None:
        """Do at most about `work` more. Then `found` says that `cells` is a new solution, and `over`
        that there are no more.
        """
        self.cells: Grid = np.empty(self._shape, np.int8)
        givens, self._givens = self._givens, None
        fresh = givens is not None
        news = _advance(
            self._state,
            self._clues,
            givens if fresh else _NO_GIVENS,
            fresh,
            work,
            may_probe,
            self.cells.ravel(),
        )
        self.found: bool = UNFINISHED < news < EXHAUSTED
        self.over: bool = news >= LAST_SOLUTION

    def solve_lines(self) -> Grid | None:
        """Return the grid after line logic alone, or None on a contradiction."""
        work = 0
        while True:
            self.advance(WORK_A_CALL, may_probe=False)
            if self.over:
                return self.cells if self.found else None
            if self.work < work + WORK_A_CALL:
                return self.proved_cells()
            work = self.work

    @property
    def work(self) -> int:
        return int(self._state[WORK])

    @property
    def proved(self) -> int:
        return int(self._state[PROVED])

    @property
    def failed_line(self) -> int:
        """The line of the last conflict, or -1."""
        return int(self._state[FAILED_LINE])

    def proved_cells(self) -> Grid:
        cells = np.empty(self._shape, np.int8)
        _write_proved(self._state, self._clues, cells.ravel())
        return cells

    def counts(self) -> list[int]:
        """Line solves, probes and guesses."""
        counters = self._state[: GUESSES + 1].tolist()
        return [counters[LINE_SOLVES], counters[PROBES], counters[GUESSES]]


@kernel("const clue[]")
def _state_words(clues: Span) -> int:
    return search_words(span(clues))


@kernel("int64[]", "const clue[]", "int8[]")
def _write_proved(state: Span, clues: Span, out: Span) -> None:
    write_cells(board_in(arena(span(state)), span(clues)), span(state)[PROVED], span(out))


@kernel("int64[]", "const clue[]", "const int8[]", "boolean", "int64", "boolean", "int8[]")
def _advance(
    state: Span, clues: Span, givens: Span, fresh: bool, work: int, may_probe: bool, out: Span
) -> int:
    words = as_words(span(state))
    if fresh:
        begin(words, span(clues), span(givens), len(givens) > 0)
    return search(words, span(clues), span(state)[WORK] + work, may_probe, span(out))
