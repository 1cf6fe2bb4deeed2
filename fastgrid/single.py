"""The calls that take one puzzle of any kind."""

from typing import Any

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.options import as_jobs, as_limit, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import PuzzleLike, as_puzzle
from fastgrid.core.result import Check, Result
from fastgrid.engine import calls
from fastgrid.engine.catalogue import Language


def solve(
    puzzle: PuzzleLike,
    limit: int | None = 2,
    timeout: float | None = None,
    jobs: int | None = 1,
    *,
    cancel: Cancel | None = None,
    language: Language = None,
) -> Result:
    """Find up to `limit` solutions, or all if it is None. The default of 2 settles uniqueness.

    The status is `unknown` if `timeout` seconds pass, or the event `cancel` is set, before there is a
    verdict. More than one job races strategies on a hard puzzle; one job is deterministic.
    `language` is that of the result's `reason`.
    """
    check_stops(timeout, cancel)
    return calls.solve(as_puzzle(puzzle), as_limit(limit), Deadline(timeout, cancel), as_jobs(jobs), language)


def propagate(puzzle: PuzzleLike, state: Any = None) -> Grid | None:
    """Return the grid after direct reasoning from the givens and `state`, or None on a contradiction."""
    puzzle = as_puzzle(puzzle)
    return calls.propagate(puzzle, None if state is None else puzzle._grid(state, "the state"))


def check(puzzle: PuzzleLike, state: Any = None, *, language: Language = None) -> Check:
    """Judge a position by the rules. By default it is the puzzle's own state, or else its solution.

    It may be text, such as a model's reply, which is read as `check_many` reads it.
    """
    puzzle = as_puzzle(puzzle)
    if state is None:
        state = puzzle.solution if puzzle.state is None else puzzle.state
    if state is None:
        raise InputError("there is nothing to check: the puzzle has no state and no solution")
    return calls.check(puzzle, _position(puzzle, state), language)


def _position(puzzle: Puzzle, state: Any) -> Grid:
    try:
        return puzzle._grid(state, "the state")
    except InputError as error:
        from fastgrid.parsing.replies import read_position

        try:
            return read_position(puzzle, state)
        except InputError as other:
            raise (other if isinstance(state, (str, bytes)) else error) from None
