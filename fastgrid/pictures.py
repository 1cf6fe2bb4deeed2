"""From an image to a nonogram."""

import os
from numbers import Real
from pathlib import PurePath
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.options import check_stops
from fastgrid.core.palette import MAX_COLOURS
from fastgrid.formats.image import cell_darkness, cell_samples, darkness, in_colour
from fastgrid.nonogram.model import Nonogram
from fastgrid.nonogram.picture.quantising import quantise
from fastgrid.nonogram.picture.repair import repair, reveal

MAX_SIDE = 200

_PIXEL_ART, _USUAL_SIDE, _SAMPLES_A_SIDE = 64, 30, 4


def picture(
    image: Any,
    width: int | None = None,
    height: int | None = None,
    *,
    longest: int | None = None,
    colours: int | None = None,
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
    Raises StoppedError if `timeout` seconds pass or `cancel` is set.
    """
    check_options(width, height, longest, threshold, colours, invert)
    check_stops(timeout, cancel)
    deadline, path = (
        Deadline(timeout, cancel),
        os.fspath(image) if isinstance(image, (str, os.PathLike)) else None,
    )
    try:
        opened = in_colour(image) if (colours or 1) > 1 else darkness(image)
        size = (width, height or width) if width else _keeping_aspect(opened.width, opened.height, longest)
        if colours and colours > 1:
            palette, cells, tint, certainty = quantise(cell_samples(opened, *size, _SAMPLES_A_SIDE), colours)
        else:
            drawn, certainty = _divide(cell_darkness(opened, *size), threshold)
            palette, cells, tint = (
                None,
                (drawn != bool(invert)).astype(np.int8),
                np.ones(drawn.shape, np.int8),
            )
    except InputError as error:
        raise InputError(error.cause, path) from None
    meta: dict[str, Any] = {"id": PurePath(path).stem} if path else {}
    if givens:
        exact = Nonogram.from_grid(cells, palette=palette, meta=meta)
        return exact._replace(givens=reveal(cells, direct, deadline))
    mended = repair(cells, tint, certainty, direct, deadline)
    meta["changed"] = np.argwhere(mended != cells).tolist()
    return Nonogram.from_grid(mended, palette=palette, meta=meta)


def check_options(
    width: object, height: object, longest: object, threshold: Any, colours: object, invert: object
) -> None:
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
        threshold = _otsu(levels)
    elif not least <= threshold < most:
        raise InputError(
            f"the image is blank at a threshold of {threshold}: its cells run from {least:.2f} to {most:.2f}"
        )
    dark = levels > threshold
    reach = np.where(dark, most - threshold, max(threshold - least, 1e-9))
    return dark, abs(levels - threshold) / reach


def _otsu(levels: NDArray[np.float64]) -> float:
    """The threshold with the most variance between its two sides (Otsu, 1979)."""
    ordered = np.sort(levels, axis=None)
    below, sums = np.arange(1, ordered.size), np.cumsum(ordered)
    above = ordered.size - below
    between = below * above * (sums[:-1] / below - (sums[-1] - sums[:-1]) / above) ** 2
    at = int(np.argmax(between * (np.diff(ordered) > 0)))
    return float(ordered[at] + ordered[at + 1]) / 2
