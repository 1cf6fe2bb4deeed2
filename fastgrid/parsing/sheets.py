"""Tables of fields, as spreadsheets and data frames save them."""

import csv
import re
from itertools import dropwhile
from string import ascii_uppercase
from unicodedata import normalize

from fastgrid.core.errors import InputError
from fastgrid.parsing.lines import Line

Row = tuple[int, list[str]]
"""A line's number, and its fields."""

_MOST_ROWS = 5000  # the largest grid and its margin, double-spaced
_RULE = re.compile(r"[\s|:]*+[-=+]{3}[-=+|:\s]*+")
_SHORT_RULE = re.compile(r"\s*+\|?(?: ?:?-++:? ?\|)++(?: ?:?-++:?)?\s*+")
_TRUTHS = {"true": "1", "false": "0"}


def without_short_rule(lines: list[Line]) -> list[Line]:
    """Markdown's rule below the first row may be `|-|-|`. It is a row only if others have dashes too."""
    written = [line for line in lines if "|" in line[1]]
    if len(written) > 2 and _SHORT_RULE.fullmatch(written[1][1]):
        others = "".join(text for _, text in written[:1] + written[2:])
        if "-" not in others and re.search(r"\|\s*+[|.0]", others):
            return [line for line in lines if line is not written[1]]
    return lines


def is_underline(text: str, below: list[str], line: int) -> bool:
    """Whether a line below a title is a rule. If the rows below have its mark as a cell, that is in doubt."""
    if not (rule := re.fullmatch(r"\s*+([-=_*])\1{2,}+\s*+", text)):
        return False
    if any(rule[1] in row and len(row) == len(text.strip()) for row in below):
        cause = "it is ambiguous whether this line underlines the title or is a row; remove one of the two"
        raise InputError(cause, line=line)
    return True


def table_of(lines: list[Line]) -> list[Row]:
    """Part each line by the separator that the whole table uses. Blank and ruled lines are left out."""
    lines = [(number, normalize("NFKC", text)) for number, text in lines if text.strip(" ")]
    lines = [line for line in lines if not _RULE.fullmatch(line[1]) and not line[1].startswith("```")]
    lines = _unbroken(without_short_rule(lines))
    if len(lines) > _MOST_ROWS:
        return []
    separator = max(",;\t|", key=lambda mark: sum(mark in text for _, text in lines))
    if not any(separator in text for _, text in lines):
        return [(number, text.split()) for number, text in lines]
    if separator == "|" and all(text.lstrip().startswith("|") for _, text in lines if "|" in text):
        lines = [(number, text.strip().removeprefix("|").removesuffix("|")) for number, text in lines]
    try:
        return [
            (number, [field.strip() for field in next(csv.reader([text], delimiter=separator), [])])
            for number, text in lines
        ]
    except csv.Error:
        return []


def _unbroken(lines: list[Line]) -> list[Line]:
    """Join the lines of a quoted field, as when a column's clue is typed downwards in one cell."""
    groups, quoted = list[list[Line]](), False
    for line in lines:
        groups += [] if quoted else [[]]
        groups[-1].append(line)
        quoted ^= line[1].count('"') % 2 == 1
    return lines if quoted else [(group[0][0], " ".join(text for _, text in group)) for group in groups]


def frame_cells(lines: list[Line]) -> list[Line] | None:
    """Return a data frame's cells. Round an empty grid, a header and an index are rather clues in margins."""
    cells = _unlabelled(lines)
    return cells if any(text.strip(",.-_0") for _, text in cells or ()) else None


def _unlabelled(lines: list[Line]) -> list[Line] | None:
    """Return a data frame's cells without its header and index, or None if it has neither."""
    rows = list(dropwhile(lambda row: _is_title(row[1]), table_of(lines)))
    rows = [(number, [field.removesuffix(".0") for field in fields]) for number, fields in rows]
    if len(rows) < 3 or len(rows[0][1]) < 2 or not all(fields for _, fields in rows):
        return None
    written = [row for row in rows if any(row[1])]
    if len(written) > 2 and _counts([fields[0] for _, fields in written[1:]], (0, 1)):
        rows = written  # the index shows which rows are the grid's
    if len(rows[0][1]) > 3 and all(rows[0][1][1:-1]) and not any(fields[-1] for _, fields in rows):
        rows = [(number, fields[:-1] or [""]) for number, fields in rows]  # and the header which columns
    head, side = rows[0][1], [fields[0] for _, fields in rows]
    cornered = not head[0].isdigit() and _names_columns(head[1:])
    cornerless = len(head) + 1 == len(rows[1][1]) and _names_columns(head)
    # A header or an index alone must be three long, since a puzzle's own line may be `0, 1`.
    if _counts(side[1:], (0, 1)) and (cornered or cornerless):
        top, left = 1, 1
    elif len(head) > 2 and (_counts(head, (0,)) or "".join(head) == ascii_uppercase[: len(head)]):
        top, left = 1, 0
    elif len(side) > 2 and _counts(side, (0,)):
        top, left = 0, 1
    else:
        return None
    rows = [(number, [_TRUTHS.get(f.lower(), f) for f in fields[left:]]) for number, fields in rows[top:]]
    blank = "0" if any(field[:1].isdigit() for _, fields in rows for field in fields) else "."
    return [(number, ",".join(field or blank for field in fields)) for number, fields in rows]


def _is_title(fields: list[str]) -> bool:
    return bool(fields) and not any(fields[1:]) and any(map(str.isalpha, fields[0]))


def _counts(fields: list[str], starts: tuple[int, ...]) -> bool:
    return any(fields == list(map(str, range(start, start + len(fields)))) for start in starts)


def _names_columns(fields: list[str]) -> bool:
    named = all(field[:1].isalpha() for field in fields) and len(set(fields)) == len(fields)
    return named or _counts(fields, (0, 1))
