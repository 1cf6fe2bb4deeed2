"""An answer's grid as a person, a model or another solver writes it.

Each text has one reading, chosen without looking at whether it is right.
"""

import json
import re
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import PLAIN, Grid, is_text
from fastgrid.core.puzzle import Puzzle
from fastgrid.nurikabe.model import ANY_SIZE, Nurikabe

_FENCE = re.compile(r"```(?:[A-Za-z]*+[ \t\r]*+\n)?(.*?)```", re.DOTALL)
_WRAPPED = re.compile(r"""\{\s*+["'](?:solution|answer|grid)["']\s*+:\s*+(\[[^:]*)\}""")
_PUNCTUATION = re.compile(r"""[\s,;|\[\]()"']++""")
_SQUARES = str.maketrans(dict.fromkeys("█■⬛", "#") | dict.fromkeys("·□⬜", ".") | {"\ufe0f": None})
_TOKEN = re.compile(r"[0-9]+|.")

_Rows = list[list[str]]


def grid_in(answer: Any, puzzle: Puzzle) -> Grid:
    """Return the grid that an answer gives for a puzzle, or raise an InputError that says why it has none.

    In a grid of only 0 and 1, a 1 is filled or sea. Otherwise a Nurikabe's numbers may stand in their cells.
    """
    if isinstance(answer, np.ndarray) and answer.dtype.kind in "UO":
        answer = answer.tolist()
    if isinstance(answer, bytes):
        answer = answer.decode(errors="replace")
    if isinstance(answer, str):
        if len(tagged := answer.split("<answer>")) == 2:
            answer = tagged[1].partition("</answer>")[0]
        return _from_text(answer, puzzle) if "```" not in answer else _from_fences(answer, puzzle)
    try:
        grid = puzzle._grid(answer, "the answer")
        if grid.min() >= 0 or not isinstance(puzzle, Nurikabe):  # whose `?` may be a number
            return grid
    except InputError:
        pass
    if is_text(answer):
        return _from_rows([_cells(_words(row), puzzle.width) for row in answer], puzzle)
    rows = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(rows, (list, tuple)) or not all(
        isinstance(row, (list, tuple, np.ndarray)) for row in rows
    ):
        raise InputError("the answer is not a list of rows")
    cells = [
        [_spelled(cell) for cell in (np.atleast_1d(row).tolist() if isinstance(row, np.ndarray) else row)]
        for row in rows
    ]
    return _from_rows(cells, puzzle)


def is_row(text: str, puzzle: Puzzle) -> bool:
    """Whether a line has the width of the puzzle, and nothing but cells."""
    cells = _cells(_words(text), puzzle.width) if len(text) <= 16 * puzzle.width else []
    return len(cells) == puzzle.width and all(
        cell.isdigit() or cell in (*puzzle._chars, "?") for cell in cells
    )


def _from_fences(text: str, puzzle: Puzzle) -> Grid:
    """The last block of Markdown is the answer. To offer two different grids is to give none."""
    *others, last = _FENCE.findall(text) or [text]
    grid = _from_text(last, puzzle)
    for block in others:
        try:
            other = _from_text(block, puzzle)
        except InputError:
            continue
        if other.min() >= 0 and not np.array_equal(other, grid):
            raise InputError("the answer holds two different grids")
    return grid


def _from_text(text: str, puzzle: Puzzle) -> Grid:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if lines and re.fullmatch(r"[^\W\d][\w ,']*+:", lines[0]) and len(lines) != puzzle.height:
        del lines[0]  # Here is the answer:
    if not lines:
        raise InputError("the answer is empty")
    text = "\n".join(lines)
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1].strip()
    if text.startswith("[") and "[" not in puzzle._chars:
        if text.count("[") != text.count("]"):
            raise InputError("the answer's list is cut short")
        try:
            value = json.loads(text.replace("'", '"').replace("True", "true").replace("False", "false"))
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, list) and value and isinstance(value[0], (list, str)):
            return grid_in(value, puzzle)
        lines = [row for row in re.split(r"[\]\n]", text) if _words(row)]  # as NumPy prints one
    return grid_in(lines, puzzle)


def _words(row: str) -> list[str]:
    return [word for word in _PUNCTUATION.split(row.translate(_SQUARES)) if word]


def _cells(words: list[str], width: int) -> list[str]:
    """A row with no gaps has a character for each cell, unless it holds a number of several digits."""
    if len(words) != 1 or width == 1:
        return words
    return list(words[0]) if len(words[0]) == width else _TOKEN.findall(words[0])


def _spelled(cell: Any) -> str:
    if isinstance(cell, (bool, np.bool_)) or (isinstance(cell, float) and cell.is_integer()):
        return str(int(cell))
    if isinstance(cell, (str, np.integer)) or (isinstance(cell, int) and abs(cell) < 1 << 32):
        return str(cell).translate(_SQUARES)
    raise InputError(f"a cell of the answer is a {type(cell).__name__}")


def _from_rows(rows: _Rows, puzzle: Puzzle) -> Grid:
    if len(rows) != puzzle.height:
        raise InputError(f"the answer has {len(rows)} rows, but the puzzle has {puzzle.height}")
    clues = puzzle.clues.tolist() if isinstance(puzzle, Nurikabe) else None
    for at, row in enumerate(rows):
        if len(row) != puzzle.width:
            raise InputError(f"row {at + 1} of the answer has {len(row)} cells, not {puzzle.width}")
    if puzzle.palette is None:
        rows = _in_our_marks(rows)
    used = {cell for row in rows for cell in row}
    values = {char: value for value, char in enumerate(puzzle._chars)}
    if not used <= {*values} and used <= {*map(str, range(len(values)))}:
        values = {str(value): value for value in range(len(values))}
    elif clues is not None:
        _remove_numbers(rows, clues)
        values = dict(zip(PLAIN if "#" in used else "01", (0, 1), strict=True)) | {".": 0, "0": 0}
    values |= {"?": -1, "-1": -1}
    if stray := {cell for row in rows for cell in row} - {*values}:
        raise InputError(f"the answer holds {min(stray)[:20]!r}, which is no cell")
    return np.array([[values[cell] for cell in row] for row in rows], np.int8)


def _in_our_marks(rows: _Rows) -> _Rows:
    """As in a typed picture, `X` is filled beside a mark for blank, and blank beside `#` alone."""
    used = {cell for row in rows for cell in row}
    blanks, crosses = used & {".", "_", "-"}, used & {"X", "x"}
    if len(blanks) > 1 or len(crosses) > 1 or (crosses and bool(blanks) == ("#" in used)):
        return rows
    ours = dict.fromkeys(blanks, ".") | dict.fromkeys(crosses, "#" if blanks else ".")
    return [[ours.get(cell, cell) for cell in row] for row in rows]


def _remove_numbers(rows: _Rows, clues: list[list[int]]) -> None:
    """Make island of each cell that shows its own number."""
    numbered = [
        (row, at, clue) for row, line in zip(rows, clues, strict=True) for at, clue in enumerate(line) if clue
    ]
    shown = [row[at] == str(clue) or (clue == ANY_SIZE and row[at] == "?") for row, at, clue in numbered]
    # Where 1 also means sea, it is a number only if no number was taken out.
    ones = all(shown) or any("#" in row for row in rows)
    for (row, at, clue), kept in zip(numbered, shown, strict=True):
        if kept and (clue != 1 or ones):
            row[at] = "."
