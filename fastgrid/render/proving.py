"""The solution that a book or a pack gives for a puzzle, and the proof that there is no other."""

import logging

from fastgrid.core.deadline import Cancel
from fastgrid.core.errors import InputError, StoppedError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Status
from fastgrid.single import check, solve

_log = logging.getLogger("fastgrid.render")


def solution_of(
    puzzle: Puzzle, name: str, allow_ambiguous: bool, timeout: float | None, cancel: Cancel | None
) -> Grid:
    """Return the solution, once it is proved unique. Messages call the puzzle `name`.

    With `allow_ambiguous`, any solution will do, and the stored one is taken if it keeps the rules.
    """
    if allow_ambiguous and puzzle.solution is not None and check(puzzle, puzzle.solution).solved:
        return puzzle.solution
    result = solve(puzzle, timeout=timeout, cancel=cancel)
    if result.status is Status.UNIQUE:
        return result.solutions[0]
    if result.status is Status.NONE:
        raise InputError(f"{name} has no solution: {result.reason}")
    if not result.solutions:
        raise StoppedError(f"{name}: {result.reason}")
    if allow_ambiguous:
        doubt = "has" if result.status is Status.MULTIPLE else "may have"
        _log.warning("fastgrid: %s %s more than one solution; one is given", name, doubt)
        return result.solutions[0]
    if result.status is Status.MULTIPLE:
        raise InputError(f"{name} has more than one solution; mend it, or give --allow-ambiguous")
    raise StoppedError(f"{name} was not proved unique: {result.reason}")
