"""Nurikabe as a plain grid of numbers, in the ways that people type, draw and export one.

There is no standard. Cells may be parted by spaces, commas, semicolons, tabs or bars, or not at all. A
line with the size may come first, and must if a file holds several grids.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, pairwise
from reprlib import repr as short
from string import ascii_letters
from unicodedata import normalize

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.plausible import number_fault
from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, MAX_SIDE, Nurikabe, check_size
from fastgrid.parsing.format import attempt
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import Line, Lines
from fastgrid.parsing.sheets import without_short_rule

_BLANKS = {"0", "0.0", ".", "-", "_", "·", "–", "—", "−"}
_BLANK = re.compile(r"(?<![0-9.])0|(?<![0-9])\.|\.(?![0-9])|[_·–—−]|-(?![0-9]\b)")
_SIZE = re.compile(r' ?"?([1-9][0-9]{0,8})"?(?: ?[,;\tx×] ?| )"?([1-9][0-9]{0,8})"? {0,2}[,;\t]*')
_RULED = re.compile(r"[\s|:]*[-=+]{3}[-=+|:\s]*")
_COMMENT = re.compile(r"\s*(#(?![^\s,;]*(?:[\s,;][-.#0-9?]*){3,}$)|%|//|```|\"?sep=)")
_PACKED_CELL = re.compile(r"\{[0-9]+\}|[1-9][0-9]*|\S")
_BOXES = str.maketrans(
    dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═", "-") | dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛", "+")
)
_MOST_LINES, _LONGEST_LINE = 8 * MAX_SIDE, 32 * MAX_SIDE
_TOO_LARGE = f"the grid is past the Nurikabe limit of {MAX_SIDE} a side"

Row = tuple[int, list[str]]
Size = tuple[int, int, int]
"""A line's number, and the two sides that it gives, in either order."""


def resembles(lines: Lines) -> bool:
    """By lines of cells, many of them without a number, which lists of nonogram clues do not have."""
    heads = [_plain(text[:_LONGEST_LINE]).replace('"', "") for _, text in lines.peek_lines(40)]
    named = (above.strip().lower() == "nurikabe" and _size_in(below) for above, below in pairwise(heads))
    if any(named):
        return True
    text = "\n".join(head for head in heads if not _is_prose(head) and not _size_in(head))
    blanks = len(_BLANK.findall(text)) + len(re.findall(r"[,;\t|](?= *[,;\t|])|  ", text))
    strange = len(re.findall(r'[^-0-9._·–—−?,;|+="\s]', text))
    return blanks > 0 and 2 * blanks >= len(re.findall(r"[1-9][0-9]*", text)) and 5 * strange <= len(text)


def read(lines: Lines, guessed: bool = False) -> Iterator[tuple[int, Puzzle | InputError]]:
    """`guessed` says that only its shape made it a Nurikabe, so that an implausible grid is refused."""
    size: Size | None = None
    body, lettered, titled = list[Line](), False, False
    for number, text in lines:
        if len(text) > MAX_RECORD:
            raise InputError(TOO_LONG, line=number)
        text = _plain(text[: _LONGEST_LINE + 1])
        if _COMMENT.match(text):
            continue
        if titled and not size and not body and re.fullmatch(r"[,;\t]+", text):
            raise InputError(
                "this empty row may be a gap below the title or the top of the grid; put the height and "
                "width on a line above the grid",
                line=number,
            )
        if _is_prose(text) and not _is_row_of_fields(text, bool(body)):
            titled = True
            lettered |= text.strip().lower() == "nurikabe"
            text = ""
        if len(text) > _LONGEST_LINE or (len(body) == _MOST_LINES and text.strip()):
            raise InputError(_TOO_LARGE, line=number)
        sides = _size_in(text)
        if not (sides or size or body) and _BLANK.search("".join(lines.peek(1))):
            sides = _size_in(" ".join(text.split()))  # spaces are not cells here, so they may be many
        if not (sides or size or body):
            sides = _lone_sides(text, lines)
        if sides and _may_begin(size, body):
            if size:
                yield size[0], attempt(_parse, size, body, lettered, guessed)
            size, body = (number, *sides), []
        elif len(body) < _MOST_LINES and (text or any(line for _, line in body[-2:])):
            body.append((number, text))
    if size or body:
        yield size[0] if size else body[0][0], attempt(_parse, size, body, lettered, guessed)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for count, puzzle in enumerate(puzzles):
        if not isinstance(puzzle, Nurikabe):
            raise InputError(f"a grid of numbers holds only Nurikabe, not {puzzle.kind}; use .jsonl")
        rows = [[{0: ".", ANY_SIZE: "?"}.get(n, str(n)) for n in row] for row in puzzle.clues.tolist()]
        widest = max(len(cell) for row in rows for cell in row)
        grid = "".join(" ".join(cell.rjust(widest) for cell in row) + "\n" for row in rows)
        doubtful = puzzle.clues.all() or number_fault(puzzle.clues)  # its shape would not show what it is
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


def _is_row_of_fields(text: str, below_a_row: bool) -> bool:
    """Whether a spreadsheet's line is a row for all its words, and so must not be passed over."""
    fields = [field.strip(' "') for field in re.split("[,;\t]", text)]
    is_cell = re.compile(r"[0-9]+|[-.?]").fullmatch
    return len(fields) > 2 and bool(is_cell(fields[0]) or (below_a_row and not fields[0]))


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


def _parse(size: Size | None, body: list[Line], lettered: bool, guessed: bool) -> Puzzle:
    if size:
        check_size(size[2], size[1])
    rows = _without_gaps(_split(body, size), size is not None)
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
    if guessed and not lettered and (fault := number_fault(puzzle.clues)):
        raise InputError(
            f"as a Nurikabe's grid, {fault}; --from numbers reads it even so. For a nonogram give --from "
            "rows-columns, columns-rows, margins or picture. A list of cells must be made a grid"
        )
    return puzzle


def _split(body: list[Line], size: Size | None) -> list[Row]:
    """Return the cells of each line, by the one way of parting them that the whole grid uses."""
    text = "\n".join(line for _, line in body)
    if "|" in text:
        inner = [
            (n, line.strip().removeprefix("|").removesuffix("|"))
            for n, line in without_short_rule(body)
            if line.strip()
        ]
        inner = [(number, line) for number, line in inner if not _RULED.fullmatch(line)]
        one_column = all(re.fullmatch(r" .{1,2} |.", line) for _, line in inner)
        if one_column or any("|" in line for _, line in inner):
            return [(number, _fields(line, "|")) for number, line in inner]
        return _split(inner, size)  # a frame round the whole grid
    separator = max(",;\t", key=text.count)
    spelt_out = _BLANK.search(text) is not None
    if separator in text:
        rows = [(n, _fields(line, separator) if line.strip(" ") else []) for n, line in body]
        indents = {next(at for at, cell in enumerate(cells) if cell) for _, cells in rows if any(cells)}
        if not spelt_out or len(indents) > 1 or any(_has_inner_gap(cells) for _, cells in rows):
            return _unpadded(rows, size) if size else rows
        # Cells with no number are written out, so empty fields at the ends are only padding.
        body = [(number, " ".join(cells)) for number, cells in rows]
    words = [(number, line.replace('"', " ").split()) for number, line in body]
    widths = [len(cells) for _, cells in words if cells]
    if size and widths and sorted(size[1:]) == sorted((len(widths), widths[0])):
        return words
    if not spelt_out:
        return _spaced(body)
    if any(len(cells) > 1 for _, cells in words):
        return words
    digits_alone = all(cells[0].replace("?", "0").isdigit() for _, cells in words if cells)
    return [(n, list("".join(c)) if digits_alone else _PACKED_CELL.findall("".join(c))) for n, c in words]


def _fields(line: str, separator: str) -> list[str]:
    return [field.strip().strip('"').strip() for field in line.split(separator)]


def _unpadded(rows: list[Row], size: Size) -> list[Row]:
    """Drop the empty fields that lie beyond the stated height and width."""
    _, height, width = size
    rows = [row for row in rows if row[1]]
    if any(any(cells[width if at < height else 0 :]) for at, (_, cells) in enumerate(rows)):
        return rows
    return [(number, cells[:width]) for number, cells in rows[:height]]


def _has_inner_gap(cells: list[str]) -> bool:
    filled = [at for at, cell in enumerate(cells) if cell]
    return bool(filled) and filled[-1] - filled[0] >= len(filled)


def _spaced(body: list[Line]) -> list[Row]:
    """Read a grid in which each space is a cell with no number."""
    rows = [(number, [cell.strip() for cell in re.findall(r"[0-9]+|.", line)]) for number, line in body]
    while rows and not rows[-1][1]:
        rows.pop()
    widths = [(number, len(cells)) for number, cells in dropwhile(lambda row: not row[1], rows)]
    for number, width in widths:
        if width != widths[0][1]:
            raise InputError(
                f"this row has {width} cells, but the first has {widths[0][1]}, if each space is a cell; "
                "write '.' for a cell with no number",
                line=number,
            )
    return rows


def _without_gaps(rows: list[Row], sized: bool) -> list[Row]:
    """Drop blank lines, unless they may part two grids, with several rows on each side."""
    filled = [at for at, (_, cells) in enumerate(rows) if cells]
    steps = [after - before for before, after in pairwise(filled)]
    gaps = "".join(" " if step > 1 else "x" for step in steps)
    if not sized and all(gaps.split(" ")) and " " in gaps:
        raise InputError(
            "a blank line or words amid the rows may end the grid or not; remove that line, or put one "
            "with the height and width before each grid",
            line=rows[filled[steps.index(max(steps))] + 1][0],
        )
    return [rows[at] for at in filled]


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
