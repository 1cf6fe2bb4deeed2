"""A Nurikabe as text, for a terminal."""

from typing import Any

from fastgrid.core.drawing.terminal import Notes, cell_text


def lines_of(puzzle: Any, rows: list[list[int]], marks: str, painted: bool, notes: Notes) -> list[str]:
    clues = [["?" if number < 0 else str(number or "") for number in row] for row in puzzle.clues.tolist()]
    width = max(2, *(len(number) for row in clues for number in row))
    return [
        "".join(
            number.rjust(width) if number else cell_text(value, width, marks)
            for number, value in zip(*pair, strict=True)
        )
        for pair in zip(clues, rows, strict=True)
    ]
