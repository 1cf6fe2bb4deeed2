"""Nurikabe as a plain grid of numbers, in the ways that people type, draw and export one.

There is no standard. Cells may be parted by spaces, commas, semicolons, tabs or bars, or not at all. A
line with the size may come first, and must if a file holds several grids.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from reprlib import repr as short
from string import ascii_letters
from typing import Literal
from unicodedata import normalize

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nurikabe.formats import evidence
from fastgrid.nurikabe.formats.cells import BLANK, RULED, Size, split, without_gaps
from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, MAX_SIDE, Nurikabe, check_size
from fastgrid.parsing.evidence import AmbiguousError, UnlikelyError
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import Line, Lines
from fastgrid.parsing.sheets import Row, is_underline

_BLANKS = {"0", "0.0", ".", "-", "_", "·", "–", "—", "−"}
_SIZE = re.compile(r' ?"?([1-9][0-9]{0,8})"?(?: ?[,;\tx×] ?| )"?([1-9][0-9]{0,8})"? {0,2}[,;\t]*')
_COMMENT = re.compile(r"\s*(#(?![^\s,;]*(?:[\s,;][-.#0-9?]*){3,}$)|%|//|```|\"?sep=)")
_BOXES = str.maketrans(
    dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═", "-") | dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛", "+")
)
_MOST_LINES, _LONGEST_LINE = 8 * MAX_SIDE, 32 * MAX_SIDE
_TOO_LARGE = f"the grid is past the Nurikabe limit of {MAX_SIDE} a side"

_By = Literal["name", "suffix", "shape"]
"""What chose this format. The less that says, the more evidence a grid must give."""


def guess(lines: Lines) -> Iterator[Entry] | None:
    return read(lines, "shape") if _resembles(lines) else None


def _resembles(lines: Lines) -> bool:
    """By lines of cells, many of them without a number, which lists of nonogram clues do not have."""
    heads = [_plain(text[:_LONGEST_LINE]).replace('"', "") for _, text in lines.peek_lines(40)]
    named = (above.strip().lower() == "nurikabe" and _size_in(below) for above, below in pairwise(heads))
    if any(named):
        return True
    rows = [head for head in heads if not _is_prose(head) and not _size_in(head)]
    written = sum(
        bool(row) and not RULED.fullmatch(row) and not re.search(r"[^\W\d_]{2}", row) for row in rows
    )
    if written < 2 and any(map(_is_prose, heads)) and not any(map(_size_in, heads)):
        return False  # words, perhaps underlined
    text = "\n".join(rows)
    blanks = len(BLANK.findall(text)) + len(re.findall(r"[,;\t|](?= *[,;\t|])|  ", text))
    strange = len(re.findall(r'[^-0-9._·–—−?,;|+="\s]', text))
    return blanks > 0 and 2 * blanks >= len(re.findall(r"[1-9][0-9]*", text)) and 5 * strange <= len(text)


def read(lines: Lines, by: _By = "name") -> Iterator[Entry]:
    size: Size | None = None
    body, lettered = list[Line](), False
    title = None  # the number of the last line of words
    for number, text in lines:
        if len(text) > MAX_RECORD:
            raise InputError(TOO_LONG, line=number)
        text = _plain(text[: _LONGEST_LINE + 1])
        if _COMMENT.match(text):
            continue
        below_title = by != "name" and title == number - 1 and not size and not body
        if below_title and is_underline(text, lines.peek(3), number):
            continue
        if title and not size and not body and re.fullmatch(r"[,;\t]+", text):
            raise InputError(
                "this empty row may be a gap below the title or the top of the grid; put the height and "
                "width on a line above the grid",
                line=number,
            )
        if _is_prose(text) and not _is_row_of_fields(text, body, lines):
            title = number
            lettered |= text.strip().lower() == "nurikabe"
            text = ""
        if len(text) > _LONGEST_LINE or (len(body) == _MOST_LINES and text.strip()):
            raise InputError(_TOO_LARGE, line=number)
        sides = _size_in(text)
        if not (sides or size or body) and BLANK.search("".join(lines.peek(1))):
            sides = _size_in(" ".join(text.split()))  # spaces are not cells here, so they may be many
        if not (sides or size or body):
            sides = _lone_sides(text, lines)
        if sides and _may_begin(size, body):
            if size:
                yield size[0], attempt(_parse, size, body, lettered, by)
            size, body = (number, *sides), []
        elif len(body) < _MOST_LINES and (text or any(line for _, line in body[-2:])):
            body.append((number, text))
    if size or body:
        yield size[0] if size else body[0][0], attempt(_parse, size, body, lettered, by)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for count, puzzle in enumerate(puzzles):
        if not isinstance(puzzle, Nurikabe):
            raise InputError(f"a grid of numbers holds only Nurikabe, not {puzzle.kind}; use .jsonl")
        rows = [[{0: ".", ANY_SIZE: "?"}.get(n, str(n)) for n in row] for row in puzzle.clues.tolist()]
        widest = max(len(cell) for row in rows for cell in row)
        grid = "".join(" ".join(cell.rjust(widest) for cell in row) + "\n" for row in rows)
        doubtful = puzzle.clues.all() or evidence.side_by_side(puzzle.clues)  # its shape would not show it
        mark = "nurikabe\n" if doubtful else ""
        yield ("\n" if count else "") + f"{mark}{puzzle.height} {puzzle.width}\n{grid}"


def _plain(text: str) -> str:
    """With ordinary digits and spaces in place of full-width and non-breaking ones, and boxes in ASCII."""
    return text if text.isascii() else normalize("NFKC", text).translate(_BOXES)


def _is_prose(text: str) -> bool:
    """Whether a line is a comment or a title. A row with a stray word in it is still a row."""
    words = re.findall(r'[^\s,;|"]+', text)
    wordy = sum(bool(re.search(r"[^\W\d_]{2}", word)) and ".." not in word for word in words)
    titled = wordy > 0 and re.match(r"\W?[^\W\d_]{3}", words[0]) and not _BLANKS.intersection(words[2:])
    return bool(_COMMENT.match(text) or 2 * wordy >= len(words) > 0 or titled)


def _is_row_of_fields(text: str, above: list[Line], below: Lines) -> bool:
    """Whether a spreadsheet's line is a row for all its words, and so must not be passed over."""
    fields = [field.strip(' "') for field in re.split("[,;\t]", text)]
    is_cell = re.compile(r"[0-9]+|[-.?]").fullmatch
    if len(fields) < 3:
        return False
    following = [row for row in below.peek(2) if row.strip(" \t,;")][:1] if above and above[-1][1] else []
    amid = any(not _is_prose(row) and not _size_in(row) for row in following)
    return bool(is_cell(fields[0]) or (above and not fields[0]) or amid)


def _size_in(text: str) -> tuple[int, int] | None:
    """Two numbers side by side are never a row of a puzzle that can be solved."""
    match = _SIZE.fullmatch(text)
    return (int(match[1]), int(match[2])) if match else None


def _lone_sides(text: str, lines: Lines) -> tuple[int, int] | None:
    """A number alone above a wider grid is its side. If there are two such lines, the second is taken."""
    is_side = re.compile(r"[2-9]|[1-9][0-9]{1,2}").fullmatch
    if not is_side(text.strip()) or len(text) > len(text.strip()) + 1:
        return None
    below = lines.peek(2)
    sides = [int(text), *(int(line) for line in below[:1] if is_side(line))]
    row = "".join(below[len(sides) - 1 : len(sides)])
    if len(row) < min(sides) or (row.strip("{}0123456789") == "" and len(row) not in sides):
        return None
    if len(sides) == 2:
        next(line for line in lines if line[1].strip())
    return sides[0], sides[-1]


def _may_begin(size: Size | None, body: list[Line]) -> bool:
    """Whether a new grid may begin: at the top, or once the last one is as tall as it said or has a gap."""
    if size is None:
        return not any(text.strip(" \t,;") for _, text in body)
    return bool(body) and (len(body) >= size[1] or not body[-1][1].strip())


def _parse(size: Size | None, body: list[Line], lettered: bool, by: _By) -> Puzzle:
    if size:
        check_size(size[2], size[1])
    rows = without_gaps(split(body, size), size is not None)
    if not rows:
        raise InputError("there is no grid of numbers")
    width = len(rows[0][1])
    check_size(width, len(rows))
    clues = []
    for number, cells in rows:
        clues.append([_clue(cell, number, lettered) for cell in cells])
        if len(cells) != width:
            raise InputError(f"this row has {len(cells)} cells, but the first has {width}", line=number)
    if size and sorted(size[1:]) != sorted((len(rows), width)):
        raise InputError(
            f"the size is given as {size[1]} by {size[2]}, but there are {len(rows)} rows of {width}"
        )
    puzzle = Nurikabe(clues)
    if by == "shape" and not lettered:
        _require_evidence(puzzle, rows, size is not None)
    if by != "name" and not size and any(re.search("[,;\t]", text) for _, text in body):
        _refuse_padding(puzzle, rows)
    return puzzle


def _require_evidence(puzzle: Nurikabe, rows: list[Row], sized: bool) -> None:
    clues, marks = puzzle.clues, {cell for _, cells in rows for cell in cells if cell in _BLANKS}
    if fault := evidence.side_by_side(clues):
        if 3 * np.count_nonzero(clues) > clues.size:  # too dense for a grid with a slip in it
            raise InputError(f"it holds no puzzle that fastgrid reads: as a Nurikabe's grid, {fault}")
        raise InputError(
            f"as a Nurikabe's grid, {fault}; --from numbers reads it even so", formats=("numbers",)
        )
    mixed = "its blanks have several marks" if len({mark.removesuffix(".0") for mark in marks}) > 1 else None
    if not sized and (fault := evidence.lack_of_evidence(clues) or mixed):
        raise UnlikelyError(
            f"it holds no puzzle that its shape shows: as a Nurikabe's grid, {fault}. If it is one, put its "
            "height and width on a line above it"
        )
    if marks and marks <= {"0", "0.0"} and clues.min() == 0 and evidence.may_be_a_picture(puzzle):
        raise AmbiguousError(
            "it is ambiguous whether this is a picture, or a Nurikabe with no solution; give --from picture "
            "or --from numbers",
            formats=("picture", "numbers"),
        )


def _refuse_padding(puzzle: Nurikabe, rows: list[Row]) -> None:
    """A spreadsheet may add empty fields to the right and below, and then they are no cells."""
    written = np.array([[bool(cell) for cell in cells] for _, cells in rows])
    spare_rows, spare_columns = (int(np.flip(written.any(axis)).argmax()) for axis in (1, 0))
    if (spare_rows or spare_columns) and not evidence.needs_every_cell(
        puzzle.clues, spare_rows, spare_columns
    ):
        raise AmbiguousError(
            f"it is ambiguous whether the empty last {'column' if spare_columns else 'row'} is padding or "
            "part of the grid; put the height and width on a line above the grid, or, if no field is "
            "padding, give --from numbers to keep every cell",
            formats=("numbers",),
        )


def _clue(cell: str, line: int, lettered: bool) -> int:
    if not cell or cell in _BLANKS:
        return 0
    if cell in ("?", "-1"):
        return ANY_SIZE
    if lettered and len(cell) == 1 and cell in ascii_letters:
        return 10 + ascii_letters.index(cell)
    if not (match := re.fullmatch(r"\{?([0-9]+)(\.0+|\})?", cell)):
        raise InputError(f"{short(cell)} is not a number, '?', or '.' for a cell with no number", line=line)
    if len(match[1]) > 20 or int(match[1]) > MAX_NUMBER:
        raise InputError(f"{short(cell)} is past the limit of {MAX_NUMBER:,}", line=line)
    return int(match[1])
