"""From the colours of an image to a palette, a picture and its tint: each cell's colour, were it filled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.core.palette import EYE_WEIGHTS, Palette, named_palette
from fastgrid.nonogram.picture.image import BlankImageError

_ALIKE = 9 * 20**2  # colours nearer than this could not be told apart in a clue
_OFF_WHITE = 224  # a background this pale is meant as white
_ROUNDS = 12  # of k-means


def quantise(samples: NDArray[np.uint8], colours: int) -> tuple[Palette, Grid, Grid, NDArray[np.float64]]:
    """Return a palette of at most so many colours and a background, the cells, their tint and certainty.

    `samples` has several colours for each cell, which vote on it: a mean would invent colours along edges.
    The background is the colour of most of the rim. The last two results are as `repair` takes them.
    """
    pixels = samples.reshape(-1, 3).astype(np.int64)
    _, which, counts = np.unique((pixels >> 3) @ (1024, 32, 1), return_inverse=True, return_counts=True)
    shades = (
        np.column_stack([np.bincount(which, part) for part in pixels.T]).astype(np.int64) // counts[:, None]
    )
    centres = _centres(shades, counts, colours + 1)
    nearest = distances(shades, centres).argmin(1)[which].reshape(samples.shape[:3])
    votes = np.stack([(nearest == centre).sum(2) for centre in range(len(centres))], 2)
    chosen = votes.argmax(2)
    rim = np.concatenate((chosen[0], chosen[-1], chosen[:, 0], chosen[:, -1]))
    shown, background = np.bincount(chosen.ravel(), minlength=len(centres)), int(np.bincount(rim).argmax())
    foreground = [at for at in np.argsort(-shown, kind="stable").tolist() if shown[at] and at != background]
    if not foreground:
        height, width = chosen.shape
        raise BlankImageError(f"the image is blank at {width}x{height}: every cell is the same colour")
    order = [background, *foreground]
    votes, means = votes[..., order], samples.sum(2, np.int64).reshape(-1, 3) // samples.shape[2]
    cells = np.argmax(chosen[..., None] == order, 2).astype(np.int8)
    runner_up = 1 + distances(means, centres[foreground]).argmin(1).reshape(cells.shape)
    tint = np.where(cells > 0, cells, runner_up).astype(np.int8)
    lead = abs(np.take_along_axis(votes, tint[..., None], 2)[..., 0] - votes[..., 0])
    if centres[background].min() >= _OFF_WHITE:
        centres[background] = 255
    return named_palette(centres[order].tolist()), cells, tint, lead / samples.shape[2]


def nearest_colours(pixels: NDArray[np.uint8], palette: Palette) -> NDArray[np.int64]:
    """Return the place in the palette of the colour that each pixel is most like."""
    centres = np.array([list(bytes.fromhex(colour.rgb[1:])) for colour in palette])
    return distances(pixels.reshape(-1, 3), centres).argmin(1).reshape(pixels.shape[:2])


def otsu(levels: NDArray[np.float64]) -> float:
    """The threshold with the most variance between its two sides (Otsu, 1979)."""
    ordered = np.sort(levels, axis=None)
    below, sums = np.arange(1, ordered.size), np.cumsum(ordered)
    above = ordered.size - below
    between = below * above * (sums[:-1] / below - (sums[-1] - sums[:-1]) / above) ** 2
    at = int(np.argmax(between * (np.diff(ordered) > 0)))
    return float(ordered[at] + ordered[at + 1]) / 2


def distances(shades: NDArray[Any], centres: NDArray[Any]) -> NDArray[np.int64]:
    return np.stack([(shades - centre) ** 2 @ EYE_WEIGHTS for centre in centres], 1)


def _centres(shades: NDArray[np.int64], counts: NDArray[np.int64], most: int) -> NDArray[np.int64]:
    """K-means in integers, seeded with the commonest shade, then each with the most pixels times distance."""
    centres = shades[[counts.argmax()]]
    while len(centres) < most:
        gaps = distances(shades, centres).min(1)
        if gaps.max() < _ALIKE:
            break
        centres = np.vstack((centres, shades[np.argmax(gaps * counts * (gaps >= _ALIKE))]))
    for _ in range(_ROUNDS):
        nearest = distances(shades, centres).argmin(1)
        for at in np.unique(nearest):
            own = counts * (nearest == at)
            # A flat colour of a drawing is kept exact, not pulled towards the blends at its edges.
            centres[at] = shades[own.argmax()] if 2 * own.max() > own.sum() else own @ shades // own.sum()
    return centres
