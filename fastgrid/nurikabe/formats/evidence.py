"""Whether a grid that nothing names is really a Nurikabe, and the whole of one."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.result import Status
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.parsing.evidence import short_search

_MOST_TRIMS = 64


def side_by_side(clues: NDArray[Any]) -> str | None:
    """Say where two numbers touch, as they never do in a puzzle with a solution."""
    numbered = clues != 0
    for touching in (numbered[:, 1:] & numbered[:, :-1], numbered[1:] & numbered[:-1]):
        if touching.any():
            row, column = np.argwhere(touching)[0].tolist()
            return f"numbers lie side by side at row {row + 1}, column {column + 1}"
    return None


def lack_of_evidence(clues: NDArray[Any]) -> str | None:
    """Say why a grid with no stated size may as well be a rule, a date or any sparse table."""
    if clues.max() < 1:
        return "there is no number"
    if min(clues.shape) < 2:
        return "there is just one line"
    return f"{clues.max():,} is more than there are cells" if clues.max() > clues.size else None


def may_be_a_picture(puzzle: Nurikabe, colours: int = 1) -> bool:
    """Whether its numbers could be so many colours, and it is proved to have no solution."""
    return bool(puzzle.clues.max() <= colours) and short_search(puzzle) is Status.NONE


def needs_every_cell(clues: NDArray[Any], spare_rows: int, spare_columns: int) -> bool:
    """Whether it is proved unique, and proved not to be without any of its last few rows and columns."""
    trims = list(product(range(spare_rows + 1), range(spare_columns + 1)))[1:]
    if len(trims) > _MOST_TRIMS or short_search(Nurikabe(clues), 2) is not Status.UNIQUE:
        return False
    height, width = clues.shape
    trimmed = (Nurikabe(clues[: height - rows, : width - columns]) for rows, columns in trims)
    return all(short_search(puzzle) in (Status.NONE, Status.MULTIPLE) for puzzle in trimmed)
