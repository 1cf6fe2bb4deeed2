"""Mirek Olšák's `.g`: free text, perhaps a palette, then rows and columns between lines of `:`."""

import re

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.clues import (
    NO_COLOUR,
    NO_TRIANGLES,
    Clues,
    clue_lines,
    only_nonogram,
    parse_clue,
    words_of,
)
from fastgrid.formats.source import Line, Lines
from fastgrid.nonogram.model import MAX_SIDE, Nonogram

_PALETTE_ENTRY = re.compile(r"\s*(\S):.\s+(\S+)\s*(.*)")
_BLOCK = re.compile(r"([0-9]+)([^0-9]?)")


def recognises(lines: Lines) -> bool:
    return sum(text.startswith(":") for _, text in lines.peek_lines(MAX_SIDE + 200)) >= 2


def parse(lines: list[Line]) -> Nonogram:
    groups: list[list[Line]] = [[]]
    for line in lines:
        if line[1].startswith(":"):
            groups.append([])
        else:
            groups[-1].append(line)
    palette = _palette(groups[0])
    if len(groups) < 3:
        raise InputError("the rows and the columns must each follow a line that starts with `:`")
    if len(groups) == 3 and groups[2] and not words_of(groups[2][-1][1]):
        raise InputError(
            "the blank lines at the end may be empty columns or not; end the columns with a line of `:`",
            line=groups[2][-1][0],
        )
    inks: set[str] = set()
    rows, columns = (_clues(group, palette, inks) for group in groups[1:3])
    return Nonogram(rows, columns)


def text(puzzle: Puzzle) -> str:
    nonogram = only_nonogram(puzzle, ".g")
    rows, columns = clue_lines(nonogram.rows, " ", ""), clue_lines(nonogram.columns, " ", "")
    return "\n".join([": rows", *rows, ": columns", *columns, ": end"]) + "\n"


def _palette(preamble: list[Line]) -> set[str]:
    """Return the characters that may follow a number."""
    characters, opened = set(), False
    for number, text in preamble:
        if re.match(r"#t(?![a-z])|#tri", text, re.IGNORECASE):
            raise InputError(NO_TRIANGLES, line=number)
        if text[:2].lower() == "#d":
            opened = True
        elif opened and (entry := _PALETTE_ENTRY.fullmatch(text)):
            if "/" in entry[2] or "\\" in entry[2]:
                raise InputError(f"triangular half cells are not supported, and {NO_COLOUR}", line=number)
            if entry[3].startswith(("<", ">")):
                raise InputError("caps glued to a block are not supported", line=number)
            characters.add(entry[1])
    return characters


def _clues(group: list[Line], palette: set[str], inks: set[str]) -> Clues:
    """`inks` gathers the colours in use. One of any name makes a black-and-white puzzle."""
    clues = []
    for number, text in group:
        words = words_of(text)
        for at, word in enumerate(words):
            if (block := _BLOCK.fullmatch(word)) and word != "0" and block[2] in ("", *palette):
                inks.add(block[2])
                words[at] = block[1]
        if len(inks) > 1:
            raise InputError(NO_COLOUR, line=number)
        clues.append(parse_clue(" ".join(words), number))
    return clues
