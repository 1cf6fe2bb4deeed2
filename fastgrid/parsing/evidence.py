"""What the kinds' guesses share: how sure a refusal is, and a search to choose between readings."""

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Status
from fastgrid.engine import calls


class AmbiguousError(InputError):
    """A guess is sure of the kind, but not of the puzzle. It is told before other guesses' faults."""


class UnlikelyError(InputError):
    """A text has only roughly the shape that was guessed. It is told after other guesses' faults."""


def short_search(puzzle: Puzzle, seconds: float = 1) -> Status:
    """Return the verdict on one reading of a text. Running out of time may only lead to a refusal."""
    return calls.solve(puzzle, 2, Deadline(seconds)).status
