"""The `pzprv3` files that the puzz.link editor saves, for both kinds. A player's marks are the state."""

import re
from reprlib import repr as short

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import Clues, in_slots, parse_clue, parse_side, words_of
from fastgrid.nonogram.model import Nonogram
from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, Nurikabe
from fastgrid.parsing.lines import Line, Lines

_OPENING = re.compile(r'[\s"]*pzprv3(\.[0-9]+)?[\s",;]*(/|$)', re.IGNORECASE)
_MARKS = "+#."  # indexed by a cell
_CELLS = {"+": 0, "#": 1, ".": -1}

_Rows = list[tuple[int, list[str]]]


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
    if kind not in ("nonogram", "nurikabe"):
        raise InputError(f"the kind must be nonogram or nurikabe, not {short(kind)}", line=rows[0][0])
    sides = parse_side(height, "the height", rows[1][0]), parse_side(width, "the width", rows[2][0])
    return (_nonogram if kind == "nonogram" else _nurikabe)(rows[3:], *sides)


def text(puzzle: Puzzle) -> str:
    state = np.full(puzzle._shape, -1) if puzzle.state is None else puzzle.state
    rows = [[_MARKS[cell] for cell in row] for row in state.tolist()]
    if isinstance(puzzle, Nurikabe):
        for (row, column), clue in np.ndenumerate(puzzle.clues):
            if clue:
                rows[row][column] = "-" if clue == ANY_SIZE else str(clue)
    else:
        assert isinstance(puzzle, Nonogram)
        left, top = _slots(puzzle.rows, puzzle.width, "row"), _slots(puzzle.columns, puzzle.height, "column")
        above = [["."] * len(left[0]) + list(level) for level in zip(*top, strict=True)]
        rows = above + [clue + row for clue, row in zip(left, rows, strict=True)]
    grid = "".join(" ".join(row) + " \n" for row in rows)
    return f"pzprv3\n{puzzle.kind}\n{puzzle.height}\n{puzzle.width}\n{grid}"


def _slots(clues: tuple[tuple[int, ...], ...], length: int, line: str) -> list[list[str]]:
    return [[str(run or ".") for run in clue] for clue in in_slots(clues, length, line)]


def _table(rows: _Rows, height: int, width: int) -> _Rows:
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


def _state(rows: _Rows) -> Grid | None:
    for number, words in rows:
        if stray := [word for word in words if word not in _CELLS]:
            raise InputError(f"{short(stray[0])} is not a cell: `#`, `+` or `.`", line=number)
    state = np.array([[_CELLS[word] for word in words] for _, words in rows], np.int8)
    return state if (state >= 0).any() else None


def _nurikabe(rows: _Rows, height: int, width: int) -> Nurikabe:
    rows, clues = _table(rows, height, width), np.zeros((height, width), np.int32)
    for row, (number, words) in enumerate(rows):
        for column, word in enumerate(words):
            if word not in _CELLS:
                unknown = word in ("-", "?")
                clues[row, column] = ANY_SIZE if unknown else parse_side(word, "a clue", number, MAX_NUMBER)
                words[column] = "."
    state = _state(rows)
    return Nurikabe(clues, state=None if state is None else np.where(clues, 0, state))


def _nonogram(rows: _Rows, height: int, width: int) -> Nonogram:
    top, left = (height + 1) // 2, (width + 1) // 2
    rows = _table(rows, top + height, left + width)

    def numbers(words: list[str], line: int) -> Clues:
        # A `c` marks a number that the player has ticked off.
        return [[] if word == "." else parse_clue(word.removeprefix("c"), line) for word in words]

    levels = [numbers(words[left:], number) for number, words in rows[:top]]
    columns = [[run for slot in slots for run in slot] for slots in zip(*levels, strict=True)]
    across = [[run for slot in numbers(words[:left], number) for run in slot] for number, words in rows[top:]]
    return Nonogram(across, columns, state=_state([(number, words[left:]) for number, words in rows[top:]]))
