"""What the nonogram formats share: clues one to a line, sizes, and the puzzles that are refused."""

import re
from collections.abc import Iterable
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.model import MAX_RUN, Nonogram, as_clue
from fastgrid.parsing.words import is_number, words_of

NO_COLOUR = "colour is read only from our records, webpbn XML, .non and .g"
NO_TRIANGLES = "triangular nonograms (triddlers) are not supported"
NO_HIDDEN = "hidden-length (blotted) clues are not supported"

Clues = list[list[int]]


def parse_clue(text: str, line: int | None) -> list[int]:
    words = words_of(text)
    for word in words:
        if word == "?":
            raise InputError(NO_HIDDEN, line=line)
        if re.fullmatch(r"[0-9]{1,4}[A-Za-z]", word):
            raise InputError(f"{word!r} has a letter after a number; {NO_COLOUR}", line=line)
        if not is_number(word):
            fault = "is negative" if re.fullmatch(r"-\d+", word) else "is not a whole number"
            raise InputError(f"{short(word)} in a clue {fault}", line=line)
        if len(word.lstrip("0")) > 9:
            raise InputError(f"{short(word)} in a clue is past the limit of {MAX_RUN:,}", line=line)
    try:
        return as_clue([int(word.lstrip("0") or 0) for word in words], "the clue")
    except InputError as error:
        raise InputError(error.cause, line=line) from None


def has_two_marks(text: str) -> bool:
    """Whether a line is like `1,1 3 2,2`, where one mark may part clues and the other their numbers."""
    gaps = (re.findall(r"(?<=[0-9])[ ,;]++(?=[0-9])", line) for line in text.split("\n"))
    return any(len({gap.strip()[:1] for gap in found}) > 1 for found in gaps)


def unpadded(runs: list[Any]) -> list[Any]:
    """Without the zeros that fill out a table's row, at either end. MiniZinc's data sets use -1."""
    written = [at for at, run in enumerate(runs) if run != 0 and (run != -1 or len(runs) == 1)]
    return runs[written[0] : written[-1] + 1] if written else []


def total(clues: Iterable[Iterable[int]]) -> int:
    return sum(map(sum, clues))


def clue_lines(clues: Iterable[Iterable[int]], separator: str, empty: str) -> list[str]:
    return [separator.join(map(str, clue)) or empty for clue in clues]


def only_nonogram(puzzle: Puzzle, format: str) -> Nonogram:
    if not isinstance(puzzle, Nonogram):
        raise InputError(f"{format} holds only nonograms, not {puzzle.kind}; use .jsonl")
    return puzzle
