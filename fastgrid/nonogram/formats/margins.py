"""A spreadsheet laid out like the printed puzzle: column clues above the grid, and row clues to its left.

A field holds one number or a whole clue. Marks in the grid itself are passed over.
"""

import re
from itertools import accumulate, pairwise

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats.clues import Clues, parse_clue
from fastgrid.nonogram.model import MAX_SIDE, Nonogram
from fastgrid.parsing.lines import Line
from fastgrid.parsing.sheets import Row, table_of

_CLUE = re.compile(r"[0-9][0-9\s,;]*+(\.0+)?")
_NO_MARGINS = "there is no empty grid with column clues above it and row clues to its left"


def parse(lines: list[Line], guessed: bool = False) -> Nonogram:
    """`guessed` says that only its shape made it such a sheet, so that doubt is a reason to refuse."""
    table = _untitled(table_of(lines))
    if len(table) > 2 * MAX_SIDE or any(len(fields) > 2 * MAX_SIDE for _, fields in table):
        raise InputError(f"the sheet is past the limit of {MAX_SIDE:,} cells a side")
    top, left = _corner(table)
    if guessed and any(re.fullmatch(r"[#*=-]{2,}", fields[0]) for _, fields in table[top:] if fields):
        raise InputError(_NO_MARGINS)  # a divider parts two lists
    width = max(len(fields) for _, fields in table)
    for number, fields in table:
        for field in fields:
            if any(map(str.isdigit, field)) and not _CLUE.fullmatch(field):
                parse_clue(field, number)
    across = [(number, _written(fields[:left])) for number, fields in table[top:]]
    down = [
        (table[0][0], _written([fields[at] for _, fields in table[:top] if at < len(fields)]))
        for at in range(left, width)
    ]
    texts = [text for _, text in across + down]
    if "0" in texts:  # empty clues are written out, so empty fields are only spacing
        across, down = ([line for line in part if line[1]] for part in (across, down))
    elif texts.count("") == 2 and not across[0][1] and not down[0][1]:
        raise InputError(
            "the empty row and column beside the clues may be a gap or part of the grid; remove them, or "
            "write each empty clue as 0",
            line=across[0][0],
        )
    elif guessed and "" in texts and not (down[-1][1] and any(map(_has_inner_blank, (across, down)))):
        raise InputError(
            "the empty rows or columns at the end may be padding or part of the grid; remove them, or write "
            "each empty clue as 0, or give --from margins to keep them",
            formats=("margins",),
            line=across[-1][0],
        )
    return Nonogram(_clues(across), _clues(down))


def _has_inner_blank(clues: list[Line]) -> bool:
    """Whether an empty clue is left blank where it cannot be padding."""
    return any(not text and following for (_, text), (_, following) in pairwise(clues))


def _untitled(table: list[Row]) -> list[Row]:
    """From the first row with a clue, and without notes below the grid."""
    start = next((at for at, (_, fields) in enumerate(table) if any(map(_CLUE.fullmatch, fields))), 0)
    end = len(table)
    while end > start and re.match(r"[^\W\d]{3}", "".join(table[end - 1][1][:1])):
        end -= 1
    return table[start:end]


def _corner(table: list[Row]) -> tuple[int, int]:
    """Return the least height and width of the margins that leave no number in the corner or the grid."""
    places = [[at for at, field in enumerate(fields) if _CLUE.fullmatch(field)] for _, fields in table]
    starts = list(accumulate((row[0] if row else 2 * MAX_SIDE for row in places), min))
    ends = list(accumulate((row[-1] + 1 if row else 0 for row in reversed(places)), max))[::-1]
    for top in range(1, len(table)):
        if 0 < ends[top] <= starts[top - 1]:
            return top, ends[top]
    raise InputError(_NO_MARGINS)


def _written(fields: list[str]) -> str:
    return " ".join(field.partition(".")[0] for field in fields if _CLUE.fullmatch(field))


def _clues(lines: list[Line]) -> Clues:
    return [parse_clue(text, number) for number, text in lines]


def resembles(lines: list[Line]) -> bool:
    """Whether the margins are mostly full, as those of a Nurikabe with two bare corners are not."""
    table = _untitled(table_of(lines))
    try:
        top, left = _corner(table)
    except InputError:
        return False
    beside = [bool(_written(fields[:left])) for _, fields in table[top:]]
    above = {at for _, fields in table[:top] for at, field in enumerate(fields) if _CLUE.fullmatch(field)}
    width = max(len(fields) for _, fields in table) - left
    return min(width, len(beside)) > 1 and 3 * (sum(beside) + len(above)) >= 2 * (len(beside) + width)
