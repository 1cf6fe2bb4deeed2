"""Making a picture solvable with no guess, by changing a few cells or by revealing a few.

Both are greedy. Solve until stuck, foresee cheaply what each possible move would decide, take the best
for its cost, and at the end take back whatever later moves made needless. Effort is bounded by work
counts, so a picture always gives the same puzzle.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.nonogram.clue_kernels import clue_room
from fastgrid.nonogram.picture.repair_kernels import foresee, settle
from fastgrid.nonogram.solve.board_kernels import board_words

Cells = NDArray[np.int64]
"""Places in the flattened grid."""

_CAREFUL_WORK = 60_000_000  # past this, many moves are taken at once
_WHAT_IF_WORK = 2_000_000  # in one solve
_MOST_MOVES = 1200  # foreseen in a round
_SHORTLIST = 12  # of those, how many are solved in full
_FAR_TO_GO = 250  # a move is not worth making if it would take this many like it to finish
_FEW, _MANY = 0.015, 0.04  # shares of changed cells: above the first it polishes, above the second for longer
_POLISH_WORK, _POLISH_ROUNDS = 15_000_000, 30


class _Draft:
    """A picture and its givens, as flat arrays, with what reasoning makes of them."""

    def __init__(self, picture: Grid, tint: Grid, direct: bool, deadline: Deadline) -> None:
        colours, self._tint = int(tint.max()), tint.ravel()
        self.shape, self.picture, self.work = picture.shape, picture.flatten(), 0
        self.givens, self.known = np.full_like(self.picture, -1), np.empty_like(self.picture)
        self._clues = clue_room(len(picture), picture.shape[1], colours if colours > 1 else None)
        self._state = np.empty(board_words(self._clues), np.uint64)
        self._scratch = np.empty(picture.size, np.int32)
        self._what_if_work = 0 if direct else _WHAT_IF_WORK
        self._deadline = deadline

    @cached_property
    def random(self) -> "np.random.RandomState":
        return np.random.RandomState(0)

    def flip(self, cells: Any) -> None:
        self.picture[cells] ^= self._tint[cells]

    def undecided(self) -> int:
        self._deadline.insist()
        arrays = self.picture, self.givens, self._clues, self._state, self.known, self._scratch
        left, work = settle(*arrays, self._what_if_work)
        self.work += work
        return int(left)

    def foresee(self, moves: Cells, flipping: bool) -> NDArray[np.int64]:
        """Requires that `undecided` was called after the last change."""
        gains = np.empty(len(moves), np.int64)
        self.work += foresee(self.picture, self._tint, self._clues, self._state, moves, flipping, gains)
        return gains

    def sample(self, items: NDArray[Any], costs: NDArray[Any] | int = 1) -> NDArray[Any]:
        """Return as many items as a round has time for, favouring the cheap."""
        if len(items) <= _MOST_MOVES:
            return items
        return items[np.argsort(costs * self.random.random_sample(len(items)), kind="stable")[:_MOST_MOVES]]


def is_solvable(picture: Grid, deadline: Deadline) -> bool:
    """Whether a picture needs no guess."""
    return not _Draft(picture, np.maximum(picture, 1), False, deadline).undecided()


def line_logic_test(shape: tuple[int, ...], colours: int, deadline: Deadline) -> Callable[[Grid], bool]:
    """Return a quicker `is_solvable`, by line logic alone, for many pictures of one shape."""
    draft = _Draft(np.zeros(shape, np.int8), np.full(shape, colours, np.int8), True, deadline)

    def test(picture: Grid) -> bool:
        draft.picture[:] = picture.ravel()
        return not draft.undecided()

    return test


def reveal(picture: Grid, direct: bool, deadline: Deadline) -> Grid:
    """Return few givens with which the picture needs no guess or, if `direct`, only line logic."""
    draft, shown = _Draft(picture, np.maximum(picture, 1), direct, deadline), list[int]()
    while left := draft.undecided():
        moves = draft.sample(np.flatnonzero(draft.known < 0))
        best = moves[np.argsort(-draft.foresee(moves, False), kind="stable")]
        cells = _apart(best, draft.shape[1], 1 if draft.work < _CAREFUL_WORK else 1 + left // 200)
        draft.givens[cells] = draft.picture[cells]
        shown += cells.tolist()
    limit = draft.work + _CAREFUL_WORK
    for cell in shown:
        draft.givens[cell] = -1
        if draft.work > limit or draft.undecided():
            draft.givens[cell] = draft.picture[cell]
    return draft.givens.reshape(draft.shape)


def repair(
    picture: Grid, tint: Grid, certainty: NDArray[np.floating], direct: bool, deadline: Deadline
) -> Grid:
    """Return a picture like this one that needs no guess or, if `direct`, only line logic.

    A change turns a cell from its colour in `tint` to blank, or back. `certainty` runs from 0, for a cell
    that could as well have been the other, to 1.
    """
    draft, original = _Draft(picture, tint, direct, deadline), picture.ravel()
    costs = _costs(picture, certainty)
    _mend(draft, original, certainty, 0)
    best = draft.picture.copy()
    # Greed leaves room to improve: undo the changes around one, and mend again with other luck.
    began = draft.work
    for rounds in count():
        changed = np.flatnonzero(best != original)
        patience = (
            0 if len(changed) < max(2, _FEW * len(best)) else 1 if len(changed) < _MANY * len(best) else 6
        )
        if rounds >= patience * _POLISH_ROUNDS or draft.work - began > patience * _POLISH_WORK:
            break
        places = np.column_stack(np.divmod(changed, draft.shape[1]))
        distances = abs(places - places[draft.random.randint(len(places))]).sum(1)
        draft.picture[:] = best
        draft.flip(changed[np.argsort(distances, kind="stable")[: draft.random.randint(2, 7)]])
        _mend(draft, original, certainty, 0.7)
        if costs[draft.picture != original].sum() <= costs[changed].sum():
            best = draft.picture.copy()
    return best.reshape(draft.shape)


def _mend(draft: _Draft, original: Grid, certainty: NDArray[np.floating], luck: float) -> None:
    erasable, hurry = (draft.picture & original) > 0, draft.work + _CAREFUL_WORK
    while left := draft.undecided():
        costs = _costs(draft.picture.reshape(draft.shape), certainty)
        costs *= 1 + luck * draft.random.random_sample(len(costs))
        # A cell is erased at most once, so this ends: the undecided cells always include a blank one.
        free = (draft.known < 0) & ((draft.picture == 0) | erasable)
        draft.flip(_next_flips(draft, free, costs, left, draft.work > hurry))
        erasable &= draft.picture > 0
    _take_back(draft, original, _costs(original.reshape(draft.shape), certainty))


def _next_flips(
    draft: _Draft, free: NDArray[np.bool_], costs: NDArray[Any], left: int, hurried: bool
) -> Cells:
    cells = np.flatnonzero(free)
    if not hurried:
        moves = draft.sample(cells, costs[cells])
        prices = costs[moves]
        best, worth = _best(draft, moves, draft.foresee(moves, True) / prices, prices, left)
        if worth * _FAR_TO_GO >= left:
            return best
    # No one cell helps much, so thicken the lines where that shows least.
    blanks = cells[draft.picture[cells] == 0]
    return blanks[np.argsort(costs[blanks], kind="stable")[: 1 + left // 100]]


def _best(draft: _Draft, moves: Cells, hopes: Any, prices: Any, left: int) -> tuple[Cells, float]:
    """Try the most hopeful moves in full. Return the best, and the cells that it decides for its price."""
    best, most = 0, -np.inf
    for index in np.argsort(-hopes, kind="stable")[:_SHORTLIST].tolist():
        if hopes[index] <= most:
            break
        draft.flip(moves[index])
        worth = (left - draft.undecided()) / prices[index]
        draft.flip(moves[index])
        if worth > most:
            best, most = index, worth
    return moves[best : best + 1], most


def _take_back(draft: _Draft, original: Grid, costs: NDArray[Any]) -> None:
    """Undo each change that is not needed, the most glaring first."""
    limit, again = draft.work + _CAREFUL_WORK, True
    while again:
        changed, again = np.flatnonzero(draft.picture != original), False
        for cell in changed[np.argsort(-costs[changed], kind="stable")].tolist():
            draft.flip(cell)
            if draft.work > limit or draft.undecided():
                draft.flip(cell)
            else:
                again = True


def _costs(picture: Grid, certainty: NDArray[np.floating]) -> NDArray[np.float64]:
    """How much flipping each cell would show: least on a grey edge, most as a speck or a break in a line."""
    height, width = picture.shape
    padded = np.pad(picture, 1, "edge")
    places = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))
    ring = np.array([padded[row : row + height, column : column + width] for row, column in places])
    alike = (ring == picture).sum(0)
    turns = (ring != np.roll(ring, 1, 0)).sum(0)
    breaks = ((turns > 2) | (alike < 3)) * (picture > 0)
    costs = 1 + 1.5 * certainty + alike / 8 + 1.5 * (turns == 0) * (alike > 0) + breaks
    return np.asarray(costs, np.float64).ravel()


def _apart(moves: Cells, width: int, most: int) -> Cells:
    """Return the first few moves that share no row or column with an earlier one."""
    rows, columns = (np.unique(lines, return_index=True)[1] for lines in np.divmod(moves, width))
    return moves[np.intersect1d(rows, columns)[:most]]
