"""Puzzles as text, for a terminal."""

from fastgrid.core.drawing.terminal import BLOCKS, Notes
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle

GIVEN_KEY = "; @ is given filled, o is given blank"


def given_notes(puzzle: Puzzle) -> dict[tuple[int, int], str]:
    """Return a mark for each given cell, as `GIVEN_KEY` explains."""
    rows = [] if puzzle.givens is None else puzzle.givens.tolist()
    return {
        (y, x): "@" if cell else "o" for y, row in enumerate(rows) for x, cell in enumerate(row) if cell >= 0
    }


def draw(
    puzzle: Puzzle, cells: Grid | None, marks: str = BLOCKS, painted: bool = False, notes: Notes | None = None
) -> str:
    """Return the puzzle's clues, and the cells if there are any, with no newline at the end.

    Colours are shown by their characters or, if `painted`, by the terminal's own colours.
    """
    rows = [[0] * puzzle.width] * puzzle.height if cells is None else cells.tolist()
    lines = puzzle._text(rows, marks, painted, notes or {})
    return "\n".join(line.rstrip() for line in lines)


def printable(value: object) -> str:
    """Return a user's text with its control characters escaped, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value))
