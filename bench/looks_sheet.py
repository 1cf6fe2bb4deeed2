"""A sheet of solved natural Nurikabe, for a person to judge, beside any published ones."""

from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

import fastgrid as fg

_CELL, _GAP, _LABEL, _ACROSS = 14, 12, 80, 75  # in pixels, but the last is the cells in a row of the sheet
_ROWS = [(10, 10, level) for level in (None, *fg.Level)] + [(18, 10, None), (24, 14, None), (36, 20, None)]


def draw_sheet(path: str, published: Sequence[Any], seed: int) -> None:
    rows: list[tuple[str, list[Any]]] = []
    for width, height, level in _ROWS:
        count = _ACROSS // width
        ours = fg.generate("nurikabe", width, height, count, seed, difficulty=level)
        rows.append((level or "any level", list(ours)))
        theirs = [p for p in published if (p.width, p.height) == (width, height) and p.solution is not None]
        theirs = [
            puzzle for puzzle in theirs if level is None or fg.grade(puzzle, timeout=0.2).level == level
        ]
        if theirs:
            rows.append(("published", theirs[:: max(len(theirs) // count, 1)][:count]))
    right = max(sum(puzzle.width * _CELL + _GAP for puzzle in puzzles) for _, puzzles in rows)
    bottom = sum(puzzles[0].height * _CELL + _GAP for _, puzzles in rows)
    image = Image.new("L", (_LABEL + right, _GAP + bottom), "white")
    pen, font, top = ImageDraw.Draw(image), ImageFont.load_default(12), _GAP
    for label, puzzles in rows:
        pen.text((_GAP, top + puzzles[0].height * _CELL / 2), label, "black", font, "lm")
        for index, puzzle in enumerate(puzzles):
            _draw(pen, font, puzzle, _LABEL + index * (puzzle.width * _CELL + _GAP), top)
        top += puzzles[0].height * _CELL + _GAP
    image.save(path, optimize=True)


def _draw(pen: Any, font: Any, puzzle: Any, left: int, top: int) -> None:
    for row in range(puzzle.height):
        for column in range(puzzle.width):
            x, y = left + column * _CELL, top + row * _CELL
            if puzzle.solution[row, column]:
                pen.rectangle((x, y, x + _CELL, y + _CELL), 80)
            elif number := puzzle.clues[row, column]:
                pen.text((x + _CELL / 2, y + _CELL / 2), str(number), "black", font, "mm")
    pen.rectangle((left, top, left + puzzle.width * _CELL, top + puzzle.height * _CELL), outline="black")
