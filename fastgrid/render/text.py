"""Puzzles as text, for a terminal."""

from typing import Any

from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle

BLOCKS = "·█?"
ASCII = ".#?"
"""The marks of a blank, a filled and an undecided cell."""


def draw(puzzle: Puzzle, cells: Grid | None, marks: str = BLOCKS) -> str:
    """Return the puzzle's clues, and the cells if there are any, with no newline at the end."""
    rows = [[0] * puzzle.width] * puzzle.height if cells is None else cells.tolist()
    return "\n".join(line.rstrip() for line in _DRAWERS[puzzle.kind](puzzle, rows, marks))


def printable(value: object) -> str:
    """Return a user's text with its control characters escaped, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value))


def _cell(value: int, width: int, marks: str) -> str:
    """Cells of 3 and up take any further marks that the caller has added."""
    mark = marks[2 if value < 0 else value]
    return mark * width if mark == BLOCKS[1] else mark.rjust(width)


def _nonogram(puzzle: Any, rows: list[list[int]], marks: str) -> list[str]:
    across = [" ".join(map(str, clue)) or "0" for clue in puzzle.rows]
    down = [list(map(str, clue)) or ["0"] for clue in puzzle.columns]
    margin, depth = max(map(len, across)), max(map(len, down))
    width = 1 + max(len(number) for clue in down for number in clue)
    down = [[""] * (depth - len(clue)) + clue for clue in down]
    lines = [
        " " * (margin + 1) + "".join(clue[level].rjust(width) for clue in down) for level in range(depth)
    ]
    for clue, row in zip(across, rows, strict=True):
        lines.append(f"{clue.rjust(margin)} {''.join(_cell(value, width, marks) for value in row)}")
    return lines


def _nurikabe(puzzle: Any, rows: list[list[int]], marks: str) -> list[str]:
    clues = [["?" if number < 0 else str(number or "") for number in row] for row in puzzle.clues.tolist()]
    width = max(2, *(len(number) for row in clues for number in row))
    return [
        "".join(
            number.rjust(width) if number else _cell(value, width, marks)
            for number, value in zip(*pair, strict=True)
        )
        for pair in zip(clues, rows, strict=True)
    ]


_DRAWERS = {"nonogram": _nonogram, "nurikabe": _nurikabe}
