"""A picture typed in `#` and `.`, which becomes the nonogram of its clues."""

import re

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats.clues import has_two_marks
from fastgrid.nonogram.model import Nonogram, check_size
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines
from fastgrid.parsing.sheets import is_underline
from fastgrid.parsing.words import words_of

_SOLID, _CROSSES, _BLANK = "#█■⬛●▓◼", "Xx×✕❌✗", ".-_·□⬜○░◻"
_FILLED = _SOLID + _CROSSES + "*"
_CELLS = str.maketrans(dict.fromkeys(_FILLED + "1", "#") | dict.fromkeys(_BLANK + "0", "."))
_SPACING = re.compile(r'[\s,;"|\ufe0f]')
_SIZE = re.compile(r'[\s"]*+([1-9][0-9]{0,3})[\s,;x×"]++([1-9][0-9]{0,3})[\s,;"]*+')


def resembles(lines: Lines) -> bool:
    """In 0 and 1 it could be a Nurikabe, but for two numbers side by side."""
    rows = [text for _, text in _rows(lines.peek_lines(TITLE_LINES + 1024))]
    packed = [_SPACING.sub("", text) for text in rows]
    cells = "".join(packed)
    if set(cells) == {"0", "1"} and len(set(map(len, packed))) == 1:
        width = len(packed[0])
        one_a_word = all(len(words_of(text)) in (1, width) for text in rows)
        stacked = width > 1 and any("11" in cells[at::width] for at in range(width))
        return one_a_word and not has_two_marks(rows[0]) and (stacked or any("11" in line for line in packed))
    if 2 * sum(map(_is_mostly_cells, rows)) <= sum(map(bool, packed)) or any(map(str.isdigit, cells)):
        return False
    titled = bool(rows) and rows[0].strip() != lines.peek(1)[0]
    rules = titled and all(len(set(row)) == 1 for row in packed)  # such as `*****` below a heading
    comments = all(re.match(r"# \S\S", text) for text in rows)
    return len(cells) > 2 and any(mark in cells for mark in _FILLED) and not (rules or comments)


def parse(lines: list[Line], guessed: bool = False) -> Nonogram:
    """`guessed` says that only its shape made it a picture, so that doubt is a reason to refuse."""
    above, lines = dict(lines), _rows(lines)
    titled = guessed and lines and above.get(lines[0][0] - 1, "").strip()
    if titled and is_underline(lines[0][1], [text.strip() for _, text in lines[1:]], lines[0][0]):
        del lines[0]
    if not lines:
        raise InputError("there is no row of `#` and `.`")
    used = set("".join(text for _, text in lines))
    marked = not used.isdisjoint(_BLANK + "0")
    if not marked and not used.isdisjoint(_SOLID) and not used.isdisjoint(_CROSSES):
        # Beside solid cells, a cross is how players mark a blank.
        lines, marked = [(number, re.sub(f"[{_CROSSES}]", ".", text)) for number, text in lines], True
        if any(re.search(r"(^|[,;\t])([,;\t]|$)", text.rstrip(",;\t")) for _, text in lines):
            marked = False
    elif guessed and len(marks := sorted({mark.lower() for mark in used.intersection(_FILLED)})) > 1:
        raise InputError(
            f"it is ambiguous whether both {marks[0]!r} and {marks[1]!r} are filled; type blank cells as "
            "`.`, or give --from picture if they are",
            formats=("picture",),
        )
    rows = []
    for number, text in lines:
        row = (_SPACING.sub("", text) if marked else _unmarked(text, number)).translate(_CELLS)
        if stray := row.strip("#."):
            raise InputError(f"{stray[0]!r} is not a cell: `#` is filled and `.` is blank", line=number)
        rows.append(row)
        if len(row) != len(rows[0]):
            raise InputError(f"the row has {len(row)} cells, but the first has {len(rows[0])}", line=number)
        check_size(len(row), len(rows))
    if guessed and not marked and ("#" not in rows[-1] or all(row.endswith(".") for row in rows)):
        raise InputError(
            "it is ambiguous whether the empty last row or column is padding or part of the picture; type "
            "blank cells as `.`, or, if no field is padding, give --from picture",
            formats=("picture",),
        )
    if guessed and "█" in used and _is_doubled(rows):
        raise InputError(
            "it is ambiguous whether a cell is one character wide or two; type each cell once, or give "
            "--from picture if it is one",
            formats=("picture",),
        )
    return Nonogram.from_grid(rows)


def _is_doubled(rows: list[str]) -> bool:
    """Whether it looks like a terminal's drawing, in which two characters make a square cell."""
    return len(rows[0]) >= 8 and all(row[::2] == row[1::2] for row in rows) and rows[::2] != rows[1::2]


def _rows(lines: list[Line]) -> list[Line]:
    """Without blank lines and the title. A line that is mostly cells is a row, even with a slip in it."""
    lines = [line for line in lines if not line[1].startswith("```")]
    start = next((at for at, (_, text) in enumerate(lines) if _is_mostly_cells(text)), len(lines))
    if start < len(lines) and (size := _SIZE.fullmatch(lines[start][1])) and size.groups() != ("1", "1"):
        below = sum(bool(_SPACING.sub("", text)) for _, text in lines[start + 1 :])
        start += str(below) in size.groups()
    if sum(bool(_SPACING.sub("", text)) for _, text in lines[:start]) > TITLE_LINES:
        return []
    if any(mark in text for _, text in lines[start:] for mark in _BLANK + "0"):
        return [line for line in lines[start:] if _SPACING.sub("", line[1])]
    # In a spreadsheet whose blank cells are empty, a line of commas is a blank row.
    if not any(_SPACING.sub("", text) for _, text in lines[:start]):  # under a title it is only a gap
        start = 0
    return [line for line in lines[start:] if line[1].strip(" ")]


def _is_mostly_cells(text: str) -> bool:
    cells = _SPACING.sub("", text).translate(_CELLS)
    return 2 * (cells.count("#") + cells.count(".")) > len(cells)


def _unmarked(text: str, line: int) -> str:
    """A row of a picture that has no mark for a blank cell."""
    if re.search("[,;\t]", text):
        return "".join(field.strip(' "') or "." for field in re.split("[,;\t]", text))
    if " " in text.rstrip():
        raise InputError("a space may be a blank cell or only a gap; type blank cells as `.`", line=line)
    return text.rstrip()
