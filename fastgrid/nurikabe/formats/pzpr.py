"""Nurikabe in puzz.link's addresses and files."""

import numpy as np

from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, Nurikabe, check_size
from fastgrid.parsing import puzzlink, pzpr
from fastgrid.parsing.words import parse_side


def from_link(width: int, height: int, body: str) -> Nurikabe:
    check_size(width, height)
    return Nurikabe(np.reshape(puzzlink.decode(body, width * height), (height, width)))


def to_link(puzzle: Nurikabe) -> list[int]:
    return list(map(int, puzzle.clues.flat))


def from_file(rows: pzpr.Rows, height: int, width: int) -> Nurikabe:
    rows, clues = pzpr.table(rows, height, width), np.zeros((height, width), np.int32)
    for row, (number, words) in enumerate(rows):
        for column, word in enumerate(words):
            if word not in pzpr.CELLS:
                unknown = word in ("-", "?")
                clues[row, column] = ANY_SIZE if unknown else parse_side(word, "a clue", number, MAX_NUMBER)
                words[column] = "."
    state = pzpr.state(rows)
    return Nurikabe(clues, state=None if state is None else np.where(clues, 0, state))


def to_file(puzzle: Nurikabe, marks: list[list[str]]) -> list[list[str]]:
    """Put the numbers among the player's marks."""
    for (row, column), clue in np.ndenumerate(puzzle.clues):
        if clue:
            marks[row][column] = "-" if clue == ANY_SIZE else str(clue)
    return marks
