"""Nurikabe as tasks for models. It meets `core.tasks.Tasks`."""

import re
from collections.abc import Iterator
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nurikabe.check.credit import nearness as nearness
from fastgrid.nurikabe.model import ANY_SIZE, Nurikabe
from fastgrid.parsing.lines import Line

_RULES = (
    "Make each cell either sea or part of an island. Cells are joined by their sides, not by their corners. "
    "Each island holds exactly one number, which is its count of cells, and each number is on an island. "
    "The sea is all in one piece, and never covers a square of two cells by two."
)
_SYMBOLS = {0: ".", ANY_SIZE: "?"}
_NUMBERS = {symbol: number for number, symbol in _SYMBOLS.items()}


def statement(puzzle: Nurikabe) -> Iterator[str]:
    yield _RULES + " A ? is a number of any size." * bool(puzzle.clues.min() < 0)
    yield from ("", "The grid, with a dot for each cell that has no number:")
    for row in puzzle.clues.tolist():
        yield " ".join(_SYMBOLS.get(number) or str(number) for number in row)


def key(puzzle: Nurikabe) -> str:
    return "# for sea and . for a cell of an island, even one that has a number"


def record_of(lines: list[Line]) -> dict[str, Any]:
    rows = [(line, text.split()) for line, text in lines if text and not re.search("[a-z]{2}", text)]
    for line, cells in rows:
        if not all(re.fullmatch(r"[.?]|[0-9]{1,10}", cell) for cell in cells):
            raise InputError("each cell must be a number, '?' or '.', with spaces between cells", line=line)
    return {"clues": [[_NUMBERS[cell] if cell in _NUMBERS else int(cell) for cell in row] for _, row in rows]}
