"""A nonogram as shapes, for images and books."""

from typing import Any

import numpy as np

from fastgrid.core.drawing.scene import BLACK, GUIDE, PAPER, THIN, Box, Number, Scene, grid_scene, type_size
from fastgrid.core.grids import Grid
from fastgrid.core.palette import is_dark
from fastgrid.nonogram.model import as_pairs


def scene_of(puzzle: Any, cells: Grid, digit: float, bare: bool) -> Scene:
    if bare:
        return grid_scene(cells, fives=True, palette=puzzle.palette)
    # Each clue runs outwards from the grid. Row clues stand in columns as wide as their widest number.
    palette, clues = puzzle.palette, puzzle._clues()
    runs = [
        [(str(length), colour) for length, colour in as_pairs(clue)[::-1]] or [("0", 0)] for clue in clues
    ]
    across, down = runs[: puzzle.height], runs[puzzle.height :]
    size, slots = type_size("00", digit), [0.0] * max(map(len, across))
    for clue in across:
        for place, (text, _) in enumerate(clue):
            slots[place] = max(slots[place], len(text) * digit * size + 0.42)
    left, top = sum(slots) + 0.15, 0.85 * max(map(len, down)) + 0.15
    centres = (left - 0.1 - np.cumsum(slots) + np.divide(slots, 2)).tolist()
    scene = grid_scene(cells, left, top, True, palette)

    def add(x: float, y: float, width: float, height: float, text: str, colour: int, points: float) -> None:
        """In colour, a number stands on a patch of its colour."""
        patch = palette[colour].rgb if palette and colour else PAPER
        if patch != PAPER:
            scene.boxes.append(Box(x - width / 2, y - height / 2, width, height, patch))
        scene.numbers.append(Number(x, y, points, text, PAPER if is_dark(patch) else BLACK))

    for row, clue in enumerate(across):
        for x, slot, (text, colour) in zip(centres, slots, clue, strict=False):
            add(x, top + row + 0.5, slot - 0.06, 0.86, text, colour, size)
    for column, clue in enumerate(down):
        for place, (text, colour) in enumerate(clue):
            x, y = left + column + 0.5, top - 0.55 - 0.85 * place
            add(x, y, 0.9, 0.79, text, colour, min(size, type_size(text, digit)))
    guides = []
    for rule in scene.rules:
        outside = rule._replace(x=0, to_x=left) if rule.y == rule.to_y else rule._replace(y=0, to_y=top)
        guides.append(outside._replace(weight=THIN, colour=GUIDE if rule.weight == THIN else BLACK))
    scene.rules[:0] = guides
    return scene
