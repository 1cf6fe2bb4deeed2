"""A nonogram as text, for a terminal."""

from typing import Any

from fastgrid.core.drawing.terminal import Notes, cell_text, on_colour
from fastgrid.engine.catalogue import catalogue_of


def lines_of(puzzle: Any, rows: list[list[int]], marks: str, painted: bool, notes: Notes) -> list[str]:
    palette = puzzle.palette

    def spell(run: Any) -> tuple[str, int]:
        return (f"{run[0]}{'' if painted else palette[run[1]].char}", run[1]) if palette else (str(run), 0)

    def paint(text: str, colour: int) -> str:
        return on_colour(palette, colour, text) if palette and painted and colour > 0 else text

    def cell(value: int, note: str | None) -> str:
        if note or (palette and value > 0):
            return paint((note or ("" if painted else palette[value].char)).rjust(width), value)
        return cell_text(value, width, marks)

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
        names = zip(palette[1:], catalogue_of(None).colour_names(palette)[1:], strict=True)
        lines.append(", ".join(f"{c.char} is {name if name == c.name else c.rgb}" for c, name in names))
    return lines
