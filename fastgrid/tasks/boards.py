"""Many games at once, in arrays. Both sorts of Gymnasium environment are these."""

from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.engine import calls
from fastgrid.tasks.pools import Pool

Flags = NDArray[np.bool_]


class Boards:
    """A move is (row × width + column) × values + value. Each array has an entry for each board."""

    def __init__(self, pool: Pool, count: int, dense: bool, most_moves: int | None) -> None:
        self.pool, self.dense, self.cells = pool, dense, pool.starts[0].size
        self.most_moves = most_moves or 2 * self.cells
        self._origins = np.arange(count) * self.cells
        self._deck = np.empty(0, np.intp)
        self.dealt = np.zeros(count, np.intp)
        """Its puzzle's place in the pool."""
        self.grids, self.masks = pool.starts[self.dealt], self.pool.masks[self.dealt]
        self.solutions = pool.solutions[self.dealt]
        """One that has all its marks."""
        self.left, self.moves = np.zeros(count, np.intp), np.zeros(count, np.intp)
        self.over = np.ones(count, np.bool_)

    def forget_deck(self) -> None:
        self._deck = self._deck[:0]

    def deal(self, boards: NDArray[np.intp], random: np.random.Generator) -> None:
        """Begin new games. The pool is dealt in a shuffled order, all of it before any puzzle comes again."""
        if (missing := len(boards) - len(self._deck)) > 0:
            size = len(self.pool.undecided)
            decks = random.permuted(np.tile(np.arange(size), (-(-missing // size), 1)), axis=1)
            self._deck = np.concatenate([self._deck, decks.ravel()])
        dealt, self._deck = self._deck[: len(boards)], self._deck[len(boards) :]
        for own, pooled in (
            (self.grids, self.pool.starts),
            (self.solutions, self.pool.solutions),
            (self.masks, self.pool.masks),
            (self.left, self.pool.undecided),
        ):
            own[boards] = pooled.take(dealt, axis=0)
        self.dealt[boards], self.moves[boards], self.over[boards] = dealt, 0, False

    def play(self, actions: Any) -> tuple[NDArray[np.float64], Flags, Flags, Flags]:
        """Make a move in each game that is not over. Return rewards, and which end, are cut off, are won."""
        cells, values = np.divmod(self._checked(actions), self.pool.values)
        cells += self._origins
        grids, playing = self.grids.reshape(-1), ~self.over
        right, fresh = self.solutions.reshape(-1)[cells] == values, playing & (grids[cells] < 0)
        for board in np.flatnonzero(fresh & ~right & self.pool.ambiguous[self.dealt]).tolist():
            right[board] = self._has_another_solution(board, cells[board] % self.cells, values[board])
        fresh &= right
        marked = cells[fresh]
        grids[marked] = values[fresh]
        self.masks.reshape(-1, self.pool.values)[marked] = 0
        self.left -= fresh
        self.moves += 1
        won = playing & right & (self.left == 0)
        ended = won | (playing & ~right)
        cut_off = playing & ~ended & (self.moves >= self.most_moves)
        self.over |= ended | cut_off
        rewards = (
            fresh / np.maximum(self.pool.undecided[self.dealt], 1) if self.dense else won.astype(np.float64)
        )
        return rewards, ended, cut_off, won

    def observe(self) -> dict[str, NDArray[Any]]:
        clues = {key: each.take(self.dealt, axis=0) for key, each in self.pool.clues.items()}
        return {"grid": self.grids.copy(), **clues}

    def _checked(self, actions: Any) -> NDArray[np.intp]:
        array, choices = np.asarray(actions), self.cells * self.pool.values
        fits = array.dtype.kind in "iu" and array.shape == self.over.shape
        if not fits or array.min() < 0 or array.max() >= choices:
            raise InputError(
                f"each environment takes one action, from 0 to {choices - 1:,}, not {short(actions)}"
            )
        return array.astype(np.intp, copy=False)

    def _has_another_solution(self, board: int, cell: int, value: int) -> bool:
        puzzle, marks = self.pool.puzzles[self.dealt[board]], self.grids[board].copy()
        marks.flat[cell] = value
        if value >= len(puzzle._chars):
            return False
        solutions = calls.solve(puzzle._with_givens(marks), 1, Deadline()).solutions
        if solutions:
            self.solutions[board] = solutions[0]
        return bool(solutions)
