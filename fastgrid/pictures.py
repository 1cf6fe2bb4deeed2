"""From an image to a nonogram."""

import os
from numbers import Real
from pathlib import PurePath
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.options import check_stops
from fastgrid.core.palette import MAX_COLOURS
from fastgrid.core.steps import LEVELS, Level, level_named
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.picture.image import cell_darkness, cell_samples, darkness, in_colour
from fastgrid.nonogram.picture.layers import MAX_SIDE, Layers, layers_in_palette, layers_of, pixels_for
from fastgrid.nonogram.picture.levelling import Graded, graded, most_faithful
from fastgrid.nonogram.picture.pixel_art import at_own_size
from fastgrid.nonogram.picture.quantising import otsu, quantise
from fastgrid.nonogram.picture.renditions import renditions
from fastgrid.nonogram.picture.repair import repair, reveal

_PIXEL_ART, _USUAL_SIDE, _SAMPLES_A_SIDE = 64, 30, 4
_MARGINS = (0, 3, 6, 10, 14)  # percent on each side; with more room in its lines, a puzzle is harder


def picture(
    image: Any,
    width: int | None = None,
    height: int | None = None,
    *,
    longest: int | None = None,
    colours: int | None = None,
    difficulty: str | None = None,
    givens: bool = False,
    direct: bool = False,
    threshold: float | None = None,
    invert: bool = False,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> Nonogram:
    """Return a unique nonogram, which needs no guess, of a path, an open file or a Pillow image.

    Give `width` and `height` (by default the width), or `longest` to keep the aspect. Cells darker than
    `threshold`, from 0 to 1, are filled; by default it is chosen to suit. Where the picture is
    ambiguous a few cells are flipped, and listed as [row, column] in `meta["changed"]`; with `givens`
    a few are revealed instead. With `direct` the puzzle needs no what-if either, which may take more.
    With `colours`, it has up to so many, taken from the image, on the colour of the image's rim.
    With `difficulty`, it is the most faithful puzzle of that level, or there is an ImpossibleError.
    Raises StoppedError if `timeout` seconds pass or `cancel` is set.
    """
    level = check_options(width, height, longest, colours, difficulty, givens, direct, threshold, invert)
    check_stops(timeout, cancel)
    deadline = Deadline(timeout, cancel)
    path = os.fspath(image) if isinstance(image, (str, os.PathLike)) else None
    try:
        pixels = pixels_for(max(width or 0, height or 0, longest or 0) or _USUAL_SIDE)
        opened = (in_colour if (colours or 1) > 1 else darkness)(image, pixels, deadline)
        if not (width or longest) and (sprite := at_own_size(opened)):
            opened, longest = sprite, max(sprite.size)
        size = (width, height or width) if width else _keeping_aspect(opened.width, opened.height, longest)
        if colours and colours > 1:
            palette, cells, tint, certainty = quantise(cell_samples(opened, *size, _SAMPLES_A_SIDE), colours)
        else:
            drawn, certainty = _divide(cell_darkness(opened, *size), threshold)
            palette, cells = None, (drawn != bool(invert)).astype(np.int8)
            tint = np.ones_like(cells)
    except InputError as error:
        raise InputError(error.cause, path) from None
    meta: dict[str, Any] = {"id": PurePath(path).stem} if path else {}
    if givens:
        exact = Nonogram.from_grid(cells, palette=palette, meta=meta)
        return exact._replace(givens=reveal(cells, direct, deadline))
    mended = repair(cells, tint, certainty, direct or level in LEVELS[:2], deadline)
    if level is not None:
        layers = (
            layers_in_palette(opened, palette, pixels)
            if palette
            else layers_of(opened, pixels, threshold, invert)
        )
        found = _at_level(level, mended, layers, deadline)
        mended, meta["level"], meta["score"] = found.cells, level.value, found.score
    meta["changed"] = np.argwhere(mended != cells).tolist()
    if palette and mended.any():  # a repair may have taken a colour's last cell
        used = np.union1d(mended, [0])
        palette, mended = tuple(palette[at] for at in used), used.searchsorted(mended).astype(np.int8)
    return Nonogram.from_grid(mended, palette=palette, meta=meta)


def _at_level(level: Level, mended: Grid, layers: Layers, deadline: Deadline) -> Graded:
    """Take the usual puzzle if it has the level, or else another rendition, with ever wider margins."""
    (height, width), usual = mended.shape, graded(mended, deadline)
    if usual and LEVELS[usual.rank] is level:
        return usual
    down, across = layers.shape[1:]
    for margin in _MARGINS if (down, across) != mended.shape else ():  # pixel art is never scaled
        padding = (0, 0), (down * margin // 100,) * 2, (across * margin // 100,) * 2
        fitting = renditions(np.pad(layers, padding), width, height)
        if any(fitting) and (found := most_faithful(fitting, level, deadline)):
            return found
    natural = f", where it is {LEVELS[usual.rank]}" if usual else ""
    raise ImpossibleError(
        f"no faithful puzzle of the image is {level} at {width}x{height}{natural}; "
        "try another size or level. Solid shapes make easy puzzles, and thin lines hard ones"
    )


def check_options(
    width: object,
    height: object,
    longest: object,
    colours: object,
    difficulty: object,
    givens: bool,
    direct: bool,
    threshold: Any,
    invert: object,
) -> Level | None:
    """Refuse bad options of `picture`, before any image is opened. Return the level."""
    level = None if difficulty is None else level_named(difficulty)
    if level and givens:
        raise InputError("a difficulty is reached by changing cells, so it does not go with givens")
    if direct and level in LEVELS[2:]:
        raise InputError(f"the level {level} needs what-ifs, so it does not go with direct")
    in_colours = colours is not None and whole_number(colours, "the number of colours", 1, MAX_COLOURS) > 1
    if in_colours and (threshold is not None or invert):
        raise InputError("a threshold and inverting are for black and white, not for colours")
    for name, side in (("the width", width), ("the height", height), ("the longest side", longest)):
        if side is not None:
            whole_number(side, name, 1, MAX_SIDE)
    if longest is not None and (width, height) != (None, None):
        raise InputError("give the size or the longest side, not both")
    if width is None and height is not None:
        raise InputError("a height needs a width")
    if threshold is not None and not (isinstance(threshold, Real) and 0 < float(threshold) < 1):
        raise InputError(f"the threshold must be between 0 and 1, not {short(threshold)}")
    return level


def _keeping_aspect(width: int, height: int, longest: int | None) -> tuple[int, int]:
    side = max(width, height)
    longest = longest or (side if side <= _PIXEL_ART else _USUAL_SIDE)
    return max(1, round(width * longest / side)), max(1, round(height * longest / side))


def _divide(levels: NDArray[np.float64], threshold: float | None) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Return which cells are dark, and how far each is from the threshold, from 0 to 1."""
    size, least, most = f"{levels.shape[1]}x{levels.shape[0]}", levels.min(), levels.max()
    if most - least < 1 / 512:
        raise InputError(f"the image is blank at {size}: every cell is the same shade")
    if threshold is None:
        threshold = otsu(levels)
    elif not least <= threshold < most:
        raise InputError(
            f"the image is blank at a threshold of {threshold}: its cells run from {least:.2f} to {most:.2f}"
        )
    dark = levels > threshold
    reach = np.where(dark, most - threshold, max(threshold - least, 1e-9))
    return dark, abs(levels - threshold) / reach
