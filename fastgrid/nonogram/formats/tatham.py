"""Game IDs of Simon Tatham's Pattern, one to a line: `WxH:`, column and row clues, then any givens."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import clue_lines, only_nonogram, parse_clue
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing.words import parse_side

_ID = re.compile(r"([0-9]+)(?:x([0-9]+))?([:#])(.*)", re.IGNORECASE)
_LOOKS = re.compile(r"[0-9]+(x[0-9]+)?(:[0-9. ]*/|#\S+$)", re.IGNORECASE)
_LONGEST_SKIP = 25


def is_id(text: str) -> bool:
    return _LOOKS.match(_bare(text)) is not None


def parse(text: str) -> Nonogram:
    match = _ID.fullmatch(_bare(text))
    if match is None:
        raise InputError("a game ID is WIDTHxHEIGHT, a colon and the clues")
    if match[3] == "#":
        raise InputError("this is a random seed, which holds no clues; copy the game ID, with a colon")
    width, height = (
        parse_side(match[1], "the width", None),
        parse_side(match[2] or match[1], "the height", None),
    )
    body, _, givens = match[4].partition(",")
    fields = body.split("/")
    if len(fields) != width + height:
        raise InputError(f"a {width}x{height} game ID needs {width + height} clues, but has {len(fields)}")
    clues = [parse_clue(field.replace(".", " "), None) for field in fields]
    return Nonogram(clues[width:], clues[:width], givens=_givens(givens, height, width) if givens else None)


def text(puzzle: Puzzle) -> str:
    nonogram = only_nonogram(puzzle, "a Pattern game ID")
    clues = "/".join(clue_lines(nonogram.columns + nonogram.rows, ".", ""))
    givens = "" if puzzle.givens is None else "," + _letters(puzzle.givens)
    return f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _bare(text: str) -> str:
    """Without a spreadsheet's quotes, or the address of the game's web page."""
    text = text.strip(' \t",;')
    return unquote(text.partition("#")[2]) if text.lower().startswith("http") else text


def _givens(letters: str, height: int, width: int) -> Grid:
    cells, at = np.full(height * width, -1, np.int8), 0
    for letter in letters:
        skip = ascii_lowercase.find(letter.lower()) if letter.isascii() else -1
        if skip < 0:
            raise InputError(f"the givens after the comma must be letters, not {letter!r}")
        if at >= len(cells) or at + skip > len(cells):
            raise InputError(f"the givens run past the grid's {len(cells)} cells")
        at += skip
        if skip < _LONGEST_SKIP and at < len(cells):
            cells[at] = letter.isupper()
            at += 1
    if at < len(cells):
        raise InputError(f"the givens cover {at} of the grid's {len(cells)} cells")
    return cells.reshape(height, width)


def _letters(givens: Grid) -> str:
    cells, letters, at = givens.ravel(), [], 0
    for cell in np.flatnonzero(cells >= 0).tolist():
        whole, skip = divmod(cell - at, _LONGEST_SKIP)
        letters.append("z" * whole + chr(ord("A" if cells[cell] else "a") + skip))
        at = cell + 1
    whole, skip = divmod(len(cells) - at, _LONGEST_SKIP)
    return "".join(letters) + "z" * whole + (ascii_lowercase[skip] if skip else "")
