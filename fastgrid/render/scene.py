"""A puzzle as plain shapes, which SVG, PNG and PDF all draw alike. The unit is the side of a cell."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fastgrid.core.grids import Grid
from fastgrid.core.palette import MAX_COLOURS, Palette, usual_palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.model import as_pairs

BLACK, INK, GREY, GUIDE, PAPER = "#000000", "#262626", "#707070", "#b4b4b4", "#ffffff"
NEW_INK, NEW_BLANK, REASON = "#1f5fbf", "#cfe2ff", "#fff0b8"

THIN, HEAVY = 0.035, 0.09
DOT = 0.1
"""The radius of the mark in a cell that is known to be blank."""
DIGIT_HEIGHT, DIGIT_WIDTH = 0.72, 0.64
"""In ems. The width is that of the widest common sans faces."""

_SIZE, _ROOM = 0.62, 0.84  # of a number's type, and the most of a cell's width that it may take


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Rule(NamedTuple):
    """A level or upright line, with square ends."""

    x: float
    y: float
    to_x: float
    to_y: float
    weight: float
    colour: str


class Number(NamedTuple):
    """Placed by its centre."""

    x: float
    y: float
    size: float
    text: str
    colour: str = BLACK


@dataclass
class Scene:
    """The shapes, in the order in which they are drawn. Rules reach half their weight past the edges."""

    width: float
    height: float
    boxes: list[Box] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    left: float = 0
    top: float = 0
    """Where the grid begins."""
    palette: Palette | None = None


def scene_of(puzzle: Puzzle, cells: Grid | None, digit: float = DIGIT_WIDTH, *, bare: bool = False) -> Scene:
    """Lay out a puzzle with these cells, or else its givens, for a font whose digits are `digit` ems wide.

    A `bare` scene has no clues outside the grid.
    """
    cells = puzzle.givens if cells is None else cells
    return _LAYOUTS[puzzle.kind](puzzle, np.full(puzzle._shape, -1) if cells is None else cells, digit, bare)


def grid_scene(
    cells: Grid, left: float = 0, top: float = 0, fives: bool = False, palette: Palette | None = None
) -> Scene:
    """Lay out cells alone. Blank ones get a dot while any is undecided."""
    palette = palette or (usual_palette(MAX_COLOURS) if cells.max() > 1 else None)
    height, width = cells.shape
    scene = Scene(left + width, top + height, left=left, top=top, palette=palette)
    for value, ink in enumerate([colour.rgb for colour in palette] if palette else [PAPER, INK]):
        if value or ink != PAPER:
            rows, edges = np.nonzero(np.diff(cells == value, axis=1, prepend=False, append=False))
            runs = zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
            scene.boxes += [Box(left + start, top + row, end - start, 1, ink) for row, start, end in runs]
    if cells.min() < 0:
        scene.dots = [(left + x + 0.5, top + y + 0.5) for y, x in np.argwhere(cells == 0).tolist()]
    for weight, colour in ((THIN, GREY), (HEAVY, BLACK)):
        for row in _lines_of_weight(height, weight, fives):
            scene.rules.append(Rule(left, top + row, scene.width, top + row, weight, colour))
        for column in _lines_of_weight(width, weight, fives):
            scene.rules.append(Rule(left + column, top, left + column, scene.height, weight, colour))
    return scene


def highlight(scene: Scene, marks: Iterable[tuple[int, int, int]], clues: Iterable[tuple[Any, int]]) -> None:
    """Colour the cells that a step fixes, and the clues that it rests on. A colour cell gets a frame."""
    for line, index in clues:
        if line == "row":
            box = Box(0, scene.top + index, scene.width, 1, REASON)
        elif line == "column":
            box = Box(scene.left + index, 0, 1, scene.height, REASON)
        else:
            box = Box(scene.left + index, scene.top + line, 1, 1, REASON)
        scene.boxes.insert(0, box)
    for row, column, value in marks:
        x, y = scene.left + column, scene.top + row
        if value and scene.palette:
            scene.boxes += [
                Box(x, y, 1, 1, NEW_BLANK),
                Box(x + 0.2, y + 0.2, 0.6, 0.6, scene.palette[value].rgb),
            ]
        else:
            scene.boxes.append(Box(x, y, 1, 1, NEW_INK if value else NEW_BLANK))


def is_dark(rgb: str) -> bool:
    """Whether white reads better on it than black."""
    red, green, blue = bytes.fromhex(rgb[1:])
    return 299 * red + 587 * green + 114 * blue < 140_000


def _lines_of_weight(size: int, weight: float, fives: bool) -> list[int]:
    return [at for at in range(size + 1) if (at in (0, size) or (fives and at % 5 == 0)) == (weight == HEAVY)]


def _fitted(text: str, digit: float) -> float:
    return min(_SIZE, _ROOM / (len(text) * digit))


def _nonogram(puzzle: Any, cells: Grid, digit: float, bare: bool) -> Scene:
    if bare:
        return grid_scene(cells, fives=True, palette=puzzle.palette)
    # Each clue runs outwards from the grid. Row clues stand in columns as wide as their widest number.
    palette, clues = puzzle.palette, puzzle._clues()
    runs = [
        [(str(length), colour) for length, colour in as_pairs(clue)[::-1]] or [("0", 0)] for clue in clues
    ]
    across, down = runs[: puzzle.height], runs[puzzle.height :]
    size, slots = _fitted("00", digit), [0.0] * max(map(len, across))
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
            add(x, y, 0.9, 0.79, text, colour, min(size, _fitted(text, digit)))
    guides = []
    for rule in scene.rules:
        outside = rule._replace(x=0, to_x=left) if rule.y == rule.to_y else rule._replace(y=0, to_y=top)
        guides.append(outside._replace(weight=THIN, colour=GUIDE if rule.weight == THIN else BLACK))
    scene.rules[:0] = guides
    return scene


def _nurikabe(puzzle: Any, cells: Grid, digit: float, bare: bool) -> Scene:
    clues = puzzle.clues
    scene = grid_scene(cells)
    scene.dots = [(x, y) for x, y in scene.dots if not clues[int(y), int(x)]]
    for row, column in np.argwhere(clues).tolist():
        text = "?" if clues[row, column] < 0 else str(clues[row, column])
        colour = PAPER if cells[row, column] == 1 else BLACK
        scene.numbers.append(Number(column + 0.5, row + 0.5, _fitted(text, digit), text, colour))
    return scene


_LAYOUTS = {"nonogram": _nonogram, "nurikabe": _nurikabe}
