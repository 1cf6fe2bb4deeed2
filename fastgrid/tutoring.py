"""Explanations, hints and grades, for any kind of puzzle."""

from typing import Any

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.options import check_stops
from fastgrid.core.records import PuzzleLike, as_puzzle
from fastgrid.core.steps import Grade, Step
from fastgrid.engine import calls
from fastgrid.engine.catalogue import Language


def explain(
    puzzle: PuzzleLike,
    *,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    language: Language = None,
) -> list[Step]:
    """Return the steps from a blank grid to the solution, each by the easiest technique on offer.

    If they do not get there, the last is `ambiguous`, `no_solution` or `stopped`, and fixes no cell.
    `language` is a code, or the path of a catalogue.
    """
    check_stops(timeout, cancel)
    return calls.explain(as_puzzle(puzzle), Deadline(timeout, cancel), language)


def hint(
    puzzle: PuzzleLike,
    state: Any = None,
    *,
    timeout: float | None = None,
    cancel: Cancel | None = None,
    language: Language = None,
) -> Step | None:
    """Return a `mistake` in a position, or else the easiest next step, or None if it is finished.

    The position is by default the puzzle's own state, or else the start. As in `explain`, the step
    may be `ambiguous`, `no_solution` or `stopped`.
    """
    check_stops(timeout, cancel)
    puzzle = as_puzzle(puzzle)
    marks = puzzle.state if state is None else puzzle._grid(state, "the state")
    return calls.hint(puzzle, marks, Deadline(timeout, cancel), language)


def grade(puzzle: PuzzleLike, *, timeout: float | None = None, cancel: Cancel | None = None) -> Grade:
    """Say how hard a puzzle is for a person. If it is stopped early, the grade is a lower bound."""
    check_stops(timeout, cancel)
    return calls.grade(as_puzzle(puzzle), Deadline(timeout, cancel))
