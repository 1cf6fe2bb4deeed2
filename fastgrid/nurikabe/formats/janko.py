"""Nurikabe in the sections of janko.at, and in puzzlekit's text."""

from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, Nurikabe
from fastgrid.parsing import janko
from fastgrid.parsing.lines import Line
from fastgrid.parsing.words import parse_side, words_of


def from_sections(sections: janko.Sections, meta: dict[str, Any]) -> Nurikabe:
    if "problem" not in sections:
        raise InputError("there is no `problem` section")
    clues = [[_number(word, number) for word in words_of(text)] for number, text in sections["problem"]]
    return Nurikabe(clues, solution=janko.solution(sections, numbered=True), meta=meta)


def from_puzzlekit(problem: list[Line]) -> janko.Sections | None:
    """Below its height and width, the problem has a line for each row."""
    return {"problem": problem[1:]} if words_of(problem[0][1])[0] == str(len(problem) - 1) else None


def _number(word: str, line: int) -> int:
    if word in ("-", ".", "0"):
        return 0
    return ANY_SIZE if word == "?" else parse_side(word, "a clue", line or None, MAX_NUMBER)
