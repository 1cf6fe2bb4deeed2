"""An image as layers: for each colour but the background, which of its pixels have that colour."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastgrid.core.palette import Palette
from fastgrid.nonogram.picture.image import BlankImageError
from fastgrid.nonogram.picture.quantising import nearest_colours, otsu

MAX_SIDE = 200
"""In cells, for any picture."""

Layers = NDArray[np.bool_]
"""Its shape is (colours, height, width)."""


def pixels_for(side: int) -> int:
    """How many pixels a side are enough for a grid with so many cells on its longer side."""
    return min(max(8 * side, 160), 800)


def layers_of(dark: Image.Image, pixels: int, threshold: float | None = None, invert: bool = False) -> Layers:
    """`dark` has 255 for black. It is shrunk to at most twice `pixels` a side."""
    levels = shrunk(dark, 2 * pixels)
    if levels.min() == levels.max():
        raise BlankImageError("the image is blank: it is all one shade")
    step = 1 + max(levels.shape) // 64  # a sample of the pixels is enough to choose by
    sample = np.append(levels[::step, ::step], (levels.min(), levels.max())).astype(np.float64)
    layer: Layers = (levels > (otsu(sample) if threshold is None else 255 * threshold)) != invert
    return layer[None]


def layers_in_palette(image: Image.Image, palette: Palette, pixels: int) -> Layers:
    return nearest_colours(shrunk(image, pixels), palette) == np.arange(1, len(palette))[:, None, None]


def cropped(layers: Layers) -> Layers:
    """Cut away the margins."""
    rows, columns = (np.flatnonzero(layers.any((0, axis))) for axis in (2, 1))
    return layers[:, rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def shrunk(image: Image.Image, most: int) -> NDArray[Any]:
    if (side := max(image.size)) > most:
        size = max(image.width * most // side, 1), max(image.height * most // side, 1)
        image = image.resize(size, Image.Resampling.BOX)
    return np.asarray(image)
