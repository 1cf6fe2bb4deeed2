"""The `pzprv3` files that the puzz.link editor saves. A player's marks are the state."""

import re
from reprlib import repr as short

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.lines import Line, Lines
from fastgrid.parsing.words import parse_side, words_of

_OPENING = re.compile(r'[\s"]*pzprv3(\.[0-9]+)?[\s",;]*(/|$)', re.IGNORECASE)
_MARKS = "+#."  # indexed by a cell
CELLS = {"+": 0, "#": 1, ".": -1}

Rows = list[tuple[int, list[str]]]


def recognises(lines: Lines) -> bool:
    return lines.opens_with(_OPENING.match)


def parse(lines: list[Line]) -> Puzzle:
    start = next((at for at, (_, text) in enumerate(lines) if _OPENING.match(text)), None)
    if start is None:
        raise InputError("there is no `pzprv3` line")
    parts = ((number, words_of(part.lower())) for number, text in lines[start:] for part in text.split("/"))
    rows = [(number, words) for number, words in parts if words][1:]
    for number, words in rows[:2]:
        if words[0].startswith("v:"):
            raise InputError("variant rules are not supported", line=number)
    if len(rows) < 3:
        raise InputError("the kind, the height and the width must follow `pzprv3`")
    kind, height, width = (" ".join(words) for _, words in rows[:3])
    if kind not in KINDS:
        raise InputError(f"the kind must be {' or '.join(KINDS)}, not {short(kind)}", line=rows[0][0])
    sides = parse_side(height, "the height", rows[1][0]), parse_side(width, "the width", rows[2][0])
    return formats_of(kind).from_pzpr(rows[3:], *sides)


def text(puzzle: Puzzle) -> str:
    cells = np.full(puzzle._shape, -1) if puzzle.state is None else puzzle.state
    rows = [[_MARKS[cell] for cell in row] for row in cells.tolist()]
    rows = formats_of(puzzle.kind).to_pzpr(puzzle, rows)
    grid = "".join(" ".join(row) + " \n" for row in rows)
    return f"pzprv3\n{puzzle.kind}\n{puzzle.height}\n{puzzle.width}\n{grid}"


def table(rows: Rows, height: int, width: int) -> Rows:
    """The grid, without the history or notes that may follow it."""
    for number, words in rows[:height]:
        if len(words) != width:
            raise InputError(f"the line has {len(words)} cells, but the size calls for {width}", line=number)
    if len(rows) < height:
        raise InputError(f"the grid has {len(rows)} lines, but the size calls for {height}")
    for number, words in rows[height:]:
        if _OPENING.match(words[0]):
            raise InputError("a second puzzle; a pzprv3 file holds one", line=number)
    return rows[:height]


def state(rows: Rows) -> Grid | None:
    """The player's marks, if there are any."""
    for number, words in rows:
        if stray := [word for word in words if word not in CELLS]:
            raise InputError(f"{short(stray[0])} is not a cell: `#`, `+` or `.`", line=number)
    cells = np.array([[CELLS[word] for word in words] for _, words in rows], np.int8)
    return cells if (cells >= 0).any() else None
