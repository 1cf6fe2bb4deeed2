"""From one drawing to a puzzle that fills its grid."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Level
from fastgrid.nonogram.picture.image import darkness, in_colour
from fastgrid.nonogram.picture.layers import Layers, cropped, layers_of, pixels_for, shrunk
from fastgrid.nonogram.picture.levelling import Graded, graded, most_faithful
from fastgrid.nonogram.picture.pencils import Inks, in_pencil
from fastgrid.nonogram.picture.pixel_art import at_own_size
from fastgrid.nonogram.picture.renditions import renditions, shows_something

_MOST_STRETCH = 1.45  # to fill a grid that cannot shrink
_USUAL_STRETCH = 1.15  # which is hardly seen
_LEAST_SPRITE = 5  # cells on the longer side; fewer are a plain shape, which may be scaled


class Frame(NamedTuple):
    """What a picture must fit."""

    width: int
    height: int
    colours: int
    level: Level | None
    shrinks: bool = False
    """Whether a picture of another shape gets a smaller grid, and not empty lines."""

    @property
    def pixels(self) -> int:
        return pixels_for(max(self.width, self.height))


def fitted(source: Image.Image | str, frame: Frame, deadline: Deadline) -> tuple[Graded, Inks] | None:
    """Return None if the drawing makes no good puzzle. In black and white there are no inks."""
    image = (in_colour if frame.colours > 1 else darkness)(source, frame.pixels, deadline)
    sprite = at_own_size(image)
    if frame.colours > 1:
        pixels = shrunk(sprite or image, frame.pixels)
        inks, layers = in_pencil(pixels, frame.colours, sprite is None and max(image.size) > 64)
    else:
        inks, layers = np.empty((0, 4), np.uint8), layers_of(sprite or image, frame.pixels)
    layers = cropped(layers)
    fitting = renditions(layers, *_size(layers, frame, image.info["vector"]), to_edges=True)
    if not shows_something(fitting) or not (found := most_faithful(fitting, frame.level, deadline)):
        return None
    cells = trimmed(found.cells) if frame.shrinks else centred(found.cells, frame)
    if frame.colours > 1:
        used = np.union1d(cells, [0])
        if len(used) < 3:
            return None
        cells, inks = used.searchsorted(cells).astype(np.int8), inks[used[1:] - 1]
    # Margins, and the number of colours, count in the grade.
    final = found if np.array_equal(cells, found.cells) else graded(cells, deadline)
    return (final, inks) if final and (frame.level is None or final.rank == found.rank) else None


def trimmed(cells: Grid) -> Grid:
    rows, columns = np.flatnonzero(cells.any(1)), np.flatnonzero(cells.any(0))
    return cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()


def centred(cells: Grid, frame: Frame) -> Grid:
    spare = frame.height - cells.shape[0], frame.width - cells.shape[1]
    return np.pad(cells, [(lines // 2, lines - lines // 2) for lines in spare])


def numbers_a_line(cells: Grid) -> float:
    """The mean count of numbers in a clue."""
    runs = sum(np.count_nonzero((np.diff(side, prepend=0) != 0) & (side != 0)) for side in (cells, cells.T))
    return float(runs / sum(cells.shape))


def _size(layers: Layers, frame: Frame, vector: bool) -> tuple[int, int]:
    """Return how many cells the picture takes, across and down."""
    down, across = layers.shape[1:]
    fit = min(frame.width / across, frame.height / down)
    if fit >= 1 and max(down, across) >= _LEAST_SPRITE and not vector:
        return across, down
    needed = max(frame.width / across, frame.height / down) / fit
    fit *= needed if needed <= _MOST_STRETCH and not frame.shrinks else _USUAL_STRETCH
    return min(max(round(fit * across), 1), frame.width), min(max(round(fit * down), 1), frame.height)
