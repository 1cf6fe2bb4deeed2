"""Nonogram clues in text, for the formats that give one to a line."""

import re
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.model import MAX_RUN, Nonogram, as_clue

_SEPARATORS = re.compile(r"[\s,;]+")


def parse_clue(text: str, line: int) -> list[int]:
    """Read whole numbers between spaces, tabs, commas or semicolons."""
    words = [word for word in _SEPARATORS.split(text.strip().strip('"')) if word]
    for word in words:
        if not (word.isascii() and word.isdigit()):
            fault = "is negative" if re.fullmatch(r"-\d+", word) else "is not a whole number"
            raise InputError(f"{short(word)} in a clue {fault}", line=line)
        if len(word.lstrip("0")) > 9:
            raise InputError(f"{short(word)} in a clue is past the limit of {MAX_RUN:,}", line=line)
    try:
        return as_clue([int(word.lstrip("0") or 0) for word in words], "the clue")
    except InputError as error:
        raise InputError(error.cause, line=line) from None


def only_nonogram(puzzle: Puzzle, format: str) -> Nonogram:
    if not isinstance(puzzle, Nonogram):
        raise InputError(f"{format} holds only nonograms, not {puzzle.kind}; use .jsonl")
    return puzzle
