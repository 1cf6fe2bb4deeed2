"""A puzzle as plain shapes, which SVG, PNG and PDF all draw alike. The unit is the side of a cell."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastgrid.core.drawing.words import LONGEST_CREDIT, one_line
from fastgrid.core.grids import Grid
from fastgrid.core.palette import MAX_COLOURS, Palette, usual_palette

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle

BLACK, FILLED, GREY, GUIDE, PAPER = "#000000", "#262626", "#707070", "#b4b4b4", "#ffffff"
NEW_FILLED, NEW_BLANK, REASON = "#1f5fbf", "#cfe2ff", "#fff0b8"

THIN, HEAVY = 0.035, 0.09
DOT = 0.1
"""The radius of the mark in a cell that is known to be blank."""
DIGIT_HEIGHT, DIGIT_WIDTH = 0.72, 0.64
"""In ems. The width is that of the widest common sans faces."""

_SIZE = 0.62  # the usual font size of a number, in cells
_ROOM = 0.84  # a long number shrinks to take no more than this share of a cell's width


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
    credit: str = ""
    """Whose art it shows, for the file's description."""


def scene_of(
    puzzle: "Puzzle", cells: Grid | None, digit: float = DIGIT_WIDTH, *, bare: bool = False
) -> Scene:
    """Lay out a puzzle with these cells, or else its givens, for a font whose digits are `digit` ems wide.

    A `bare` scene has no clues outside the grid.
    """
    cells = puzzle.givens if cells is None else cells
    scene = puzzle._scene(np.full(puzzle._shape, -1, np.int8) if cells is None else cells, digit, bare)
    scene.credit = one_line(puzzle.meta.get("credit"), LONGEST_CREDIT)
    return scene


def grid_scene(
    cells: Grid, left: float = 0, top: float = 0, fives: bool = False, palette: Palette | None = None
) -> Scene:
    """Lay out cells alone. Blank ones get a dot while any is undecided."""
    palette = palette or (usual_palette(MAX_COLOURS) if cells.max() > 1 else None)
    height, width = cells.shape
    scene = Scene(left + width, top + height, left=left, top=top, palette=palette)
    for value, rgb in enumerate([colour.rgb for colour in palette] if palette else [PAPER, FILLED]):
        if value or rgb != PAPER:
            rows, edges = np.nonzero(np.diff(cells == value, axis=1, prepend=False, append=False))
            runs = zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
            scene.boxes += [Box(left + start, top + row, end - start, 1, rgb) for row, start, end in runs]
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
            scene.boxes.append(Box(x, y, 1, 1, NEW_FILLED if value else NEW_BLANK))


def _lines_of_weight(size: int, weight: float, fives: bool) -> list[int]:
    return [at for at in range(size + 1) if (at in (0, size) or (fives and at % 5 == 0)) == (weight == HEAVY)]


def type_size(text: str, digit: float) -> float:
    """The size of type in which a number fits a cell."""
    return min(_SIZE, _ROOM / (len(text) * digit))
