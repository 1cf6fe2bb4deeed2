"""Whether a reading could be a real puzzle. It decides only where nothing but shape names the format."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.nonogram.formats.clues import total


def clue_fault(rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> str | None:
    """Say why these are unlikely to be the clues of a nonogram."""
    if total(rows) != total(columns):
        return f"the row and column totals differ ({total(rows):,} and {total(columns):,})"
    for name, clues, room in (("row", rows, len(columns)), ("column", columns, len(rows))):
        for number, clue in enumerate(clues, 1):
            if sum(clue) + len(clue) - 1 > room:
                return f"the clue of {name} {number} does not fit in {room} cells"
    return None


def number_fault(clues: NDArray[Any]) -> str | None:
    """Say why this is unlikely to be the grid of a Nurikabe."""
    numbered = clues != 0
    for touching in (numbered[:, 1:] & numbered[:, :-1], numbered[1:] & numbered[:-1]):
        if touching.any():
            row, column = np.argwhere(touching)[0].tolist()
            return f"numbers lie side by side at row {row + 1}, column {column + 1}"
    return None
