"""Tables of fields, as spreadsheets and data frames save them."""

import csv
import re
from itertools import dropwhile
from unicodedata import normalize

from fastgrid.formats.io.source import Line

Row = tuple[int, list[str]]
"""A line's number, and its fields."""

_MOST_ROWS = 5000  # the largest grid and its margin, double-spaced
_RULE = re.compile(r"[\s|:]*+[-=+]{3}[-=+|:\s]*+")


def table_of(lines: list[Line]) -> list[Row]:
    """Part each line by the separator that the whole table uses. Blank and ruled lines are left out."""
    lines = [(number, normalize("NFKC", text)) for number, text in lines if text.strip(" ")]
    lines = [line for line in lines if not _RULE.fullmatch(line[1]) and not line[1].startswith("```")]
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


def unlabelled(lines: list[Line]) -> list[Line] | None:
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
    elif len(head) > 2 and _counts(head, (0,)):
        top, left = 1, 0
    elif len(side) > 2 and _counts(side, (0,)):
        top, left = 0, 1
    else:
        return None
    return [(number, ",".join(field or "0" for field in fields[left:])) for number, fields in rows[top:]]


def _is_title(fields: list[str]) -> bool:
    return bool(fields) and not any(fields[1:]) and any(map(str.isalpha, fields[0]))


def _counts(fields: list[str], starts: tuple[int, ...]) -> bool:
    return any(fields == list(map(str, range(start, start + len(fields)))) for start in starts)


def _names_columns(fields: list[str]) -> bool:
    named = all(field[:1].isalpha() for field in fields) and len(set(fields)) == len(fields)
    return named or _counts(fields, (0, 1))
