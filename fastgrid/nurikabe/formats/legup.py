"""Nurikabe in LEGUP's XML: a board's size, and the cells that hold a number."""

from reprlib import repr as short

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.nurikabe.model import MAX_NUMBER, MAX_SIDE, Nurikabe
from fastgrid.parsing.markup import Element
from fastgrid.parsing.words import is_number, parse_side

_MARKS = {"0": 0, "-1": 1, "-2": -1}


def parse(puzzle: Element, inherited: dict[str, str]) -> Nurikabe | None:
    if not puzzle.all("board"):
        return None
    if puzzle.word("name") != "nurikabe":
        raise InputError(f"of LEGUP's puzzles only Nurikabe is read, not {short(puzzle.word('name'))}")
    board = puzzle.all("board")[0]
    height, width = (
        parse_side(board.word(side, board.word("size")), f"the {side}", board.line, MAX_SIDE)
        for side in ("height", "width")
    )
    clues, state = np.zeros((height, width), np.int32), np.full((height, width), -1, np.int8)
    for cell in (cell for cells in board.all("cells") for cell in cells.all("cell")):
        x, y, value = cell.word("x"), cell.word("y"), cell.word("value")
        if not (is_number(x + y) and 0 < len(x) < 9 > len(y) > 0 and int(x) < width and int(y) < height):
            raise InputError(f"x={short(x)}, y={short(y)} is not on the board", line=cell.line)
        if value in _MARKS:
            state[int(y), int(x)] = _MARKS[value]
        else:
            clues[int(y), int(x)] = parse_side(value, "a cell's value", cell.line, MAX_NUMBER)
    return Nurikabe(clues, state=np.where(clues, 0, state) if (state >= 0).any() else None)
