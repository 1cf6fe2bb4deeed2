"""Pairing answers with their questions, and judging each by the rules."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Check, Status
from fastgrid.formats.answer_files import Submission
from fastgrid.formats.reading import Located
from fastgrid.parsing.replies import read_position
from fastgrid.single import check, solve

_SECONDS_FOR_STATUS = 10
"""How long we try to settle the status that an answer claims."""
_SECONDS_FOR_EMPTY = 0.2
"""The same for a tournament's empty entry: it claims `none`, but far more often the solver gave up."""
_RIGHTLY_NONE = "there is no solution, as the answer says"


class Ruling(NamedTuple):
    verdict: str
    """`solved`, `wrong`, `missing`, `extra` or `unjudged`."""
    reason: str = ""
    check: Check | None = None


def paired(
    questions: Sequence[Located | InputError], answers: Sequence[Submission | InputError]
) -> Iterator[tuple[Located | None, Submission | None]]:
    """Yield each question with its answer, and then the answers that are left over.

    They pair by id if both sides have ids, and else in order. Those of one id pair in order too. A bad
    record keeps its place in the order.
    """
    asked, given = _pairing_keys(questions, answers)
    waiting = defaultdict[str | None, deque[int]](deque)
    for at, key in enumerate(given):
        waiting[key].append(at)
    for question, key in zip(questions, asked, strict=True):
        answer = answers[waiting[key].popleft()] if waiting[key] else None
        if isinstance(question, Located):
            yield question, answer if isinstance(answer, Submission) else None
    for at in sorted(at for left in waiting.values() for at in left):
        if isinstance(answer := answers[at], Submission):
            yield None, answer


def rule(puzzle: Puzzle, answer: Submission | None, language: str | None = None) -> Ruling:
    """Every grid of the answer must solve the puzzle, and any status that it claims must be true."""
    if answer is None:
        return Ruling("missing")
    checked, solutions = None, set()
    for given in answer.grids:
        try:
            checked = check(puzzle, grid := read_position(puzzle, given), language=language)
        except InputError as error:
            return Ruling("wrong", error.cause)
        if not checked.solved:
            return Ruling("wrong", "" if checked.faults else "the answer is unfinished", checked)
        solutions.add(grid.tobytes())
    said = str(answer.status or "").strip().lower()
    if said == Status.NONE or (solutions and said in (Status.UNIQUE, Status.MULTIPLE)):
        return _on_status(puzzle, said, len(solutions)) or Ruling(
            "solved", "" if solutions else _RIGHTLY_NONE, checked
        )
    if solutions:
        return Ruling("solved", check=checked)
    if answer.numbered and solve(puzzle, 1, _SECONDS_FOR_EMPTY).status is Status.NONE:
        return Ruling("solved", _RIGHTLY_NONE)
    return Ruling("missing", "the answer has no grid")


def _on_status(puzzle: Puzzle, said: str, shown: int) -> Ruling | None:
    """Return None if a status is true. `shown` is how many different solutions stand beside it."""
    if shown > 1:
        status = Status.MULTIPLE
    elif shown and said == Status.NONE:
        status = Status.SOLVED
    else:
        status = solve(puzzle, 1 if said == Status.NONE else 2, _SECONDS_FOR_STATUS).status
    if status is Status.UNKNOWN:
        return Ruling("unjudged", f"the answer says {said}, which was not proved in {_SECONDS_FOR_STATUS} s")
    truth = {Status.MULTIPLE: "more than one solution", Status.UNIQUE: "only one solution"}
    reason = f"the answer says {said}, but there is {truth.get(status, 'a solution')}"
    return None if status == said else Ruling("wrong", reason)


def _pairing_keys(
    questions: Sequence[Located | InputError], answers: Sequence[Submission | InputError]
) -> tuple[Sequence[str | None], Sequence[str | None]]:
    """Return what each question and each answer pairs by. With None for all, they pair in order."""
    asked = [_key(item.puzzle.id) if isinstance(item, Located) else None for item in questions]
    given = [_key(item.id) if isinstance(item, Submission) else None for item in answers]
    numbered = any(isinstance(item, Submission) and item.numbered for item in answers) and any(given)
    repeats = _has_repeats(asked) or (numbered and _has_repeats(given))
    if numbered:  # as `solve` numbers them: a question with no number of its own has that of its place
        own = set(asked) & set(given)
        asked = [
            key if own and key and (key.isdigit() or key in own) else str(place)
            for place, key in enumerate(asked, 1)
        ]
    # Ids that repeat, as in files that were joined, are no guide unless the other side repeats them alike.
    unmatched = repeats and len(asked) == len(given) and Counter(asked) != Counter(given)
    if unmatched or not (any(asked) and any(given)):
        return [None] * len(asked), [None] * len(given)
    return asked, given


def _has_repeats(keys: Sequence[str | None]) -> bool:
    return any(key and count > 1 for key, count in Counter(keys).items())


def _key(id: object) -> str | None:
    """`7`, `7.0`, `"7"` and `$007` are one id."""
    text = "" if id is None else str(id).removesuffix(".0" if isinstance(id, float) else "")
    return (text.lstrip("0") or "0" if text.isdigit() else text) or None
