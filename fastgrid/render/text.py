"""Puzzles as text, for a terminal."""

from collections.abc import Mapping
from typing import Any

from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette, colour_names
from fastgrid.core.puzzle import Puzzle
from fastgrid.render.scene import is_dark

BLOCKS = "·█?"
ASCII = ".#?"
"""The marks of a blank, a filled and an undecided cell."""

Notes = Mapping[tuple[int, int], str]
"""Characters to show in place of some cells, by row and column."""


def draw(
    puzzle: Puzzle, cells: Grid | None, marks: str = BLOCKS, painted: bool = False, notes: Notes | None = None
) -> str:
    """Return the puzzle's clues, and the cells if there are any, with no newline at the end.

    Colours are shown by their characters or, if `painted`, by the terminal's own colours.
    """
    rows = [[0] * puzzle.width] * puzzle.height if cells is None else cells.tolist()
    lines = _DRAWERS[puzzle.kind](puzzle, rows, marks, painted, notes or {})
    return "\n".join(line.rstrip() for line in lines)


def printable(value: object) -> str:
    """Return a user's text with its control characters escaped, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value))


def _cell(value: int, width: int, marks: str) -> str:
    mark = marks[2 if value < 0 else value]
    return mark * width if mark == BLOCKS[1] else mark.rjust(width)


def _on(palette: Palette, colour: int, text: str) -> str:
    red, green, blue = bytes.fromhex(palette[colour].rgb[1:])
    return f"\x1b[{97 if is_dark(palette[colour].rgb) else 30};48;2;{red};{green};{blue}m{text}\x1b[0m"


def _nonogram(puzzle: Any, rows: list[list[int]], marks: str, painted: bool, notes: Notes) -> list[str]:
    palette = puzzle.palette

    def spell(run: Any) -> tuple[str, int]:
        return (f"{run[0]}{'' if painted else palette[run[1]].char}", run[1]) if palette else (str(run), 0)

    def paint(text: str, colour: int) -> str:
        return _on(palette, colour, text) if palette and painted and colour > 0 else text

    def cell(value: int, note: str | None) -> str:
        if note or (palette and value > 0):
            return paint((note or ("" if painted else palette[value].char)).rjust(width), value)
        return _cell(value, width, marks)

    clues = [list(map(spell, clue)) or [("0", 0)] for clue in puzzle._clues()]
    across, down = clues[: puzzle.height], clues[puzzle.height :]
    sizes = [sum(len(text) + 1 for text, _ in clue) for clue in across]
    margin, depth = max(sizes), max(map(len, down))
    width = 1 + max(len(text) for clue in down for text, _ in clue)
    down = [[("", 0)] * (depth - len(clue)) + clue for clue in down]
    lines = [
        " " * margin + "".join(paint(clue[level][0].rjust(width), clue[level][1]) for clue in down)
        for level in range(depth)
    ]
    for y, (clue, size, row) in enumerate(zip(across, sizes, rows, strict=True)):
        numbers = "".join(paint(f"{text} ", colour) for text, colour in clue)
        cells = "".join(cell(value, notes.get((y, x))) for x, value in enumerate(row))
        lines.append(" " * (margin - size) + numbers + cells)
    if palette and not painted:
        names = zip(palette[1:], colour_names(palette)[1:], strict=True)
        lines.append(", ".join(f"{c.char} is {name if name == c.name else c.rgb}" for c, name in names))
    return lines


def _nurikabe(puzzle: Any, rows: list[list[int]], marks: str, painted: bool, notes: Notes) -> list[str]:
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
