"""Pairing answers with their questions, and judging each by the rules."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Check, Status
from fastgrid.formats.answer_files import Given
from fastgrid.formats.reading import Located
from fastgrid.formats.replies import grid_in
from fastgrid.single import check, solve

_SECONDS_FOR_NONE = 10
"""How long we try to prove that a puzzle has no solution, for an answer that says so."""
_SECONDS_FOR_EMPTY = 0.2
"""The same for a tournament's empty entry, which far more often means that the solver gave up."""


class Ruling(NamedTuple):
    verdict: str
    """`solved`, `wrong`, `missing`, `extra` or `unjudged`."""
    reason: str = ""
    check: Check | None = None


def paired(
    questions: Sequence[Located | InputError], answers: Sequence[Given | InputError]
) -> Iterator[tuple[Located | None, Given | None]]:
    """Yield each question with its answer, and then the answers that are left over.

    They pair by id if both sides have ids, and else in order. A bad record keeps its place in the order.
    """
    asked = [_key(item.puzzle.id) if isinstance(item, Located) else None for item in questions]
    given = [_key(item.id) if isinstance(item, Given) else None for item in answers]
    if any(isinstance(item, Given) and item.numbered for item in answers) and any(given):
        # As `solve` numbers them: a question with no number of its own has that of its place.
        places = [str(place) for place in range(1, len(asked) + 1)]
        own = set(asked) & set(given)
        asked = [
            key if own and key and (key.isdigit() or key in own) else at
            for key, at in zip(asked, places, strict=True)
        ]
    elif not (any(asked) and any(given)):
        asked, given = [None] * len(asked), [None] * len(given)
    waiting = defaultdict[str | None, deque[int]](deque)
    for at, key in enumerate(given):
        waiting[key].append(at)
    for question, key in zip(questions, asked, strict=True):
        answer = answers[waiting[key].popleft()] if waiting[key] else None
        if isinstance(question, Located):
            yield question, answer if isinstance(answer, Given) else None
    for at in sorted(at for left in waiting.values() for at in left):
        if isinstance(answer := answers[at], Given):
            yield None, answer


def rule(puzzle: Puzzle, answer: Given | None) -> Ruling:
    """Every grid of the answer must solve the puzzle."""
    if answer is None:
        return Ruling("missing")
    if not answer.grids:
        return _without_grid(puzzle, answer)
    for grid in answer.grids:
        try:
            checked = check(puzzle, grid_in(grid, puzzle))
        except InputError as error:
            return Ruling("wrong", error.cause)
        if not checked.solved:
            return Ruling("wrong", "" if checked.faults else "the answer is unfinished", checked)
    return Ruling("solved", check=checked)


def _without_grid(puzzle: Puzzle, answer: Given) -> Ruling:
    if answer.says_none or answer.numbered:
        result = solve(puzzle, 1, _SECONDS_FOR_NONE if answer.says_none else _SECONDS_FOR_EMPTY)
        if result.status is Status.NONE:
            return Ruling("solved", "there is no solution, as the answer says")
        if answer.says_none and result.solutions:
            return Ruling("wrong", "the answer says none, but there is a solution")
        if answer.says_none:
            return Ruling("unjudged", f"the answer says none, which was not proved in {_SECONDS_FOR_NONE} s")
    return Ruling("missing", "the answer has no grid")


def _key(id: object) -> str | None:
    """`7`, `"7"` and `$007` are one id."""
    text = "" if id is None else str(id)
    return (text.lstrip("0") or "0" if text.isdigit() else text) or None
