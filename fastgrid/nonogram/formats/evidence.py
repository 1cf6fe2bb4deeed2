"""Whether a reading could be a real nonogram. It decides only where a text can be read in several ways."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.result import Status
from fastgrid.engine import calls
from fastgrid.nonogram.formats.clues import total
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing.evidence import short_search
from fastgrid.parsing.format import attempt

_Clues = Sequence[Sequence[int]]


def clue_fault(rows: _Clues, columns: _Clues) -> str | None:
    """Say why these are unlikely to be the clues of a nonogram."""
    if total(rows) != total(columns):
        return f"the row and column totals differ ({total(rows):,} and {total(columns):,})"
    return misfit(rows, columns)


def misfit(rows: _Clues, columns: _Clues) -> str | None:
    """Name a clue that is too long. That points to a misreading, where unequal totals point to a slip."""
    for name, clues, room in (("row", rows, len(columns)), ("column", columns, len(rows))):
        for number, clue in enumerate(clues, 1):
            if sum(clue) + len(clue) - 1 > room:
                return f"the clue of {name} {number} does not fit in {room} cells"
    return None


def is_consistent(rows: Any, columns: Any) -> bool:
    """Whether they are a nonogram in which line logic finds no contradiction."""
    puzzle = attempt(Nonogram, rows, columns)
    if isinstance(puzzle, InputError) or clue_fault(puzzle.rows, puzzle.columns):
        return False
    return calls.propagate(puzzle) is not None


def only_solvable(rows: list[Any], columns: list[Any]) -> tuple[Any, Any]:
    """Choose among the ways that `lists.along` gives to part two lines: just one pair may have a solution."""
    found = list(product(rows, columns))
    if len(found) > 1:
        found = [pair for pair in found if is_consistent(*pair)]
    if len(found) > 1:
        found = [pair for pair in found if short_search(Nonogram(*pair)) is not Status.NONE]
    if len(found) == 1:
        return found[0]
    if not found and max(len(rows), len(columns)) <= 2:  # each line has one sort of mark
        return rows[0], columns[0]
    raise InputError(
        "it is ambiguous which mark parts the clues, and which their numbers; write them as `1 1 | 3 | 2 2`"
    )
