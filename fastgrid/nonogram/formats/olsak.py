"""Mirek Olšák's `.g`: free text, perhaps a palette, then rows and columns between lines of `:`."""

import re
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.palette import Colour
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import NO_TRIANGLES, clue_lines, only_nonogram, parse_clue
from fastgrid.nonogram.formats.colours import ColourTable, Runs, letters_of, rgb_of, spelled
from fastgrid.nonogram.model import MAX_SIDE, Nonogram
from fastgrid.parsing.format import CREDIT
from fastgrid.parsing.lines import Line, Lines
from fastgrid.parsing.words import words_of

_PALETTE_ENTRY = re.compile(r"\s*(\S):(.)\s+(\S+)\s*(.*)")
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
    table = _palette(groups[0])
    if len(groups) < 3:
        raise InputError("the rows and the columns must each follow a line that starts with `:`")
    if len(groups) == 3 and groups[2] and not words_of(groups[2][-1][1]):
        raise InputError(
            "the blank lines at the end may be empty columns or not; end the columns with a line of `:`",
            line=groups[2][-1][0],
        )
    rows, columns = ([_runs(line, table) for line in group] for group in groups[1:3])
    table.settle()
    credits = [text.removeprefix(CREDIT) for _, text in groups[0] if text.startswith(CREDIT)]
    return table.nonogram(rows, columns, meta={"credit": credits[0]} if credits else None)


def text(puzzle: Puzzle) -> str:
    nonogram, credit = only_nonogram(puzzle, ".g"), " ".join(str(puzzle.meta.get("credit") or "").split())
    head = [CREDIT + credit] if credit else []
    if (palette := nonogram.palette) is None:
        rows, columns = clue_lines(nonogram.rows, " ", ""), clue_lines(nonogram.columns, " ", "")
    else:
        letters, head = letters_of(palette), [*head, "#d"]
        for letter, (char, rgb, name) in zip(letters, palette, strict=True):
            exact = name and name.isascii() and len(name.split()) == 1 and rgb_of(name) == rgb
            head.append(f"  {letter}:{char}  {name.strip() if name and exact else rgb}")
        rows, columns = (
            spelled(clues, lambda length, colour: f"{length}{letters[colour]}", " ", "")
            for clues in (nonogram.rows, nonogram.columns)
        )
    return "\n".join([*head, ": rows", *rows, ": columns", *columns, ": end"]) + "\n"


def _palette(preamble: list[Line]) -> ColourTable:
    """A colour's key is the character that follows its numbers. That of bare numbers is `1`."""
    table, opened = ColourTable(), False
    for number, text in preamble:
        if re.match(r"#t(?![a-z])|#tri", text, re.IGNORECASE):
            raise InputError(NO_TRIANGLES, line=number)
        if text[:2].lower() == "#d":
            opened = True
        elif opened and (entry := _PALETTE_ENTRY.fullmatch(text)):
            key, char, shade, comment = entry.groups()
            if comment.startswith(("<", ">")):
                raise InputError("caps glued to a block are not supported", line=number)
            colour = Colour(char, shade, None if "#" in shade else shade)
            if key == "0":
                table.background = colour._replace(char=char.strip() or ".")
            else:
                table.declare(key, colour)
    return table


def _runs(line: Line, table: ColourTable) -> Runs:
    number, words, keys = line[0], words_of(line[1]), []
    for at, word in enumerate(words):
        if block := _BLOCK.fullmatch(word):
            if block[2] and block[2] not in table:
                raise InputError(f"the colour of {short(word)} is not declared under `#d`", line=number)
            words[at] = block[1]
            keys.append(block[2] or ("1" if "1" in table else "black"))
    lengths = parse_clue(" ".join(words), number)
    return [(length, table.use(key, number)) for length, key in zip(lengths, keys, strict=False)]
