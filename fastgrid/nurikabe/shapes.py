"""A Nurikabe as shapes, for images and books."""

from typing import Any

import numpy as np

from fastgrid.core.drawing.scene import BLACK, PAPER, Number, Scene, grid_scene, type_size
from fastgrid.core.grids import Grid


def scene_of(puzzle: Any, cells: Grid, digit: float, bare: bool) -> Scene:
    clues = puzzle.clues
    scene = grid_scene(cells)
    scene.dots = [(x, y) for x, y in scene.dots if not clues[int(y), int(x)]]
    for row, column in np.argwhere(clues).tolist():
        text = "?" if clues[row, column] < 0 else str(clues[row, column])
        colour = PAPER if cells[row, column] == 1 else BLACK
        scene.numbers.append(Number(column + 0.5, row + 0.5, type_size(text, digit), text, colour))
    return scene
