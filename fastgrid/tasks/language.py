"""Asking a language model, and marking its reply."""

from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import tasks_of
from fastgrid.core.records import PuzzleLike, as_puzzle
from fastgrid.formats import prompts
from fastgrid.parsing import replies

MOST_PARTIAL_CREDIT = 0.5


def prompt(puzzle: PuzzleLike) -> str:
    """Return the rules, the puzzle, and the form of answer wanted. `fastgrid.read` reads it back."""
    return prompts.text(as_puzzle(puzzle))


def read_answer(puzzle: PuzzleLike, reply: Any) -> Grid:
    """Return a reply's last grid outside its thinking, or raise an InputError that says why it has none."""
    return replies.read_answer(as_puzzle(puzzle), reply)


def score(puzzle: PuzzleLike, reply: Any) -> float:
    """Return 1 for an answer that obeys the rules, and otherwise from 0 to 0.5, as it comes nearer.

    A reply with no finished grid gets 0. Any stored solution is ignored.
    """
    puzzle = as_puzzle(puzzle)
    try:
        grid = replies.read_answer(puzzle, reply)
    except InputError:
        return 0.0
    nearness = tasks_of(puzzle.kind).nearness(puzzle, grid)
    if puzzle.givens is not None:
        nearness *= int(np.count_nonzero(grid == puzzle.givens)) / int(np.count_nonzero(puzzle.givens >= 0))
    return 1.0 if nearness == 1 else MOST_PARTIAL_CREDIT * nearness
