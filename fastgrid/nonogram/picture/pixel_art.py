"""Finding the pixels of pixel art that has been enlarged."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastgrid.nonogram.picture.layers import MAX_SIDE

_EDGE = 40  # the least step in shade, of 255, between two pixels that is no noise of compression
_LEAST_EDGES = 6
_LEAST_UNEVEN = 4  # blocks of this many pixels a side may differ in size by one


def at_own_size(image: Image.Image) -> Image.Image | None:
    """If every edge lies on a lattice of square blocks, return the image with a pixel for each block.

    A plain shape fits some lattice by chance, so half of the lattice's lines across it must have an edge.
    """
    if image.info.get("vector"):
        return None
    pixels = np.atleast_3d(np.asarray(image, np.int16))
    edges = [
        1 + np.flatnonzero((abs(np.diff(pixels, axis=axis)) >= _EDGE).any((1 - axis, 2))) for axis in (1, 0)
    ]
    if not all(map(len, edges)):
        return None
    for blocks in range(2, min(max(image.size) // 2, MAX_SIDE) + 1):
        pitch = max(image.size) / blocks
        width, height = (max(round(side / pitch), 1) for side in image.size)
        lines = [_lines(np.append(found, side), pitch) for found, side in zip(edges, image.size, strict=True)]
        if all(map(len, lines)):
            inner = [each[:-1] for each in lines if len(each) > 1]  # the last is the image's own side
            if sum(map(len, inner)) >= max(_LEAST_EDGES, sum(np.ptp(each) + 1 for each in inner) / 2):
                return image.resize((width, height), Image.Resampling.NEAREST)
    return None


def _lines(edges: NDArray[np.int64], pitch: float) -> NDArray[np.float64]:
    """Return the lines of the lattice that the edges lie on, or none if any lies off it."""
    lines = np.rint(edges / pitch)
    fits = abs(edges - lines * pitch).max() < (1 if pitch >= _LEAST_UNEVEN else 1e-6)
    return np.unique(lines if fits else [])
