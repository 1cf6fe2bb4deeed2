"""Art in colours that a solver can tell apart in pencil, on white paper."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.palette import MAX_COLOURS, Palette, as_palette, usual_palette
from fastgrid.nonogram.picture.image import BlankImageError
from fastgrid.nonogram.picture.layers import Layers
from fastgrid.nonogram.picture.quantising import distances

# The paper and a box of twelve pencils. Each also stands for the shades that follow its name.
_STANDS_FOR = """
    white, black 3e4347 321b41 533566 5a5a5a, grey cfcfcf e6e6e6 b4acbc 708090, red ff7f6b ff3030,
    orange ffc9a0 e8d5a8 d3883e f3ad61 d99e82, yellow fff7a8 b8a80f, lime a8f0cf 7d7d12 77b255,
    green 0f7b7b 14501e 00d26a, sky 35c9dd c5e6ff, blue 14286e 5a5af0 00a6ed,
    purple c9b3f2 6b438b aa8dd8, pink d62fc4 f70a8d ffd5e0, brown a8431a 7a1424 a56953 6d4534 c1694f
"""
_BOX = [entry.split() for entry in _STANDS_FOR.split(",")]
_LAST_NEUTRAL = 2
_USUAL = {colour.name: colour.rgb[1:] for colour in usual_palette(MAX_COLOURS)}
_PENCILS = np.array([list(bytes.fromhex(_USUAL[name])) for name, *_ in _BOX])
_SHADES = np.array([list(bytes.fromhex(_USUAL.get(shade, shade))) for entry in _BOX for shade in entry])
_PENCIL_OF_SHADE = np.array([pencil for pencil, entry in enumerate(_BOX) for _ in entry])
_APART = 9 * 55**2  # the art's own shade is kept only if it is this far from the puzzle's other colours
_LEAST_SHARE = 0.003  # of the pixels, for a colour to be worth a pencil

Inks = NDArray[np.uint8]
"""A row for each colour but the background: its pencil's number, then red, green and blue."""


def in_pencil(pixels: NDArray[np.uint8], most: int, smooth: bool) -> tuple[Inks, Layers]:
    """Choose up to `most` colours. In a `smooth` image, the blends along edges get no say."""
    packed, which = np.unique(pixels.astype(np.int32) @ np.array((1 << 16, 1 << 8, 1)), return_inverse=True)
    shades, which = packed[:, None] >> np.array((16, 8, 0)) & 255, which.reshape(pixels.shape[:2])
    pencils = _PENCIL_OF_SHADE[distances(shades, _SHADES).argmin(1)]
    drawn = pencils[which]
    # An even ground of another colour becomes the paper, unless something white would be lost on it.
    rim = np.concatenate((drawn[0], drawn[-1], drawn[:, 0], drawn[:, -1]))
    if np.mean(rim == (ground := np.bincount(rim).argmax())) > 0.6 and not (drawn == 0).any():
        pencils[pencils == ground] = 0
        drawn = pencils[which]
    solid = (drawn[1:-1, 1:-1] == drawn[2:, 2:]) & (drawn[1:-1, 1:-1] == drawn[:-2, 2:])
    solid &= (drawn[1:-1, 1:-1] == drawn[2:, :-2]) & (drawn[1:-1, 1:-1] == drawn[:-2, :-2])
    counts = np.bincount(which[1:-1, 1:-1][solid] if smooth else which.ravel(), minlength=len(shades))
    chosen = _most_needed(np.bincount(pencils, counts, len(_BOX)), most)
    if not chosen:
        raise BlankImageError("the image is blank: it is all one colour")
    own = shades[[np.argmax(counts * (pencils == pencil)) for pencil in chosen]]
    # A shade whose pencil was not chosen takes the nearest that was, or the paper if it is only a blend.
    places = distances(shades, np.vstack((_PENCILS[:1], own)))
    places = np.where(counts > 0, 1 + places[:, 1:].argmin(1), places.argmin(1))
    for place, pencil in enumerate([0, *chosen]):
        places[pencils == pencil] = place
    layers = places[which] == np.arange(1, len(chosen) + 1)[:, None, None]
    return np.column_stack((chosen, _told_apart(chosen, own))).astype(np.uint8), layers


def palette_of(inks: Inks) -> Palette:
    rows = [[0, 255, 255, 255], *inks.tolist()]
    return as_palette([{"rgb": bytes(rgb).hex(), "name": _BOX[pencil][0]} for pencil, *rgb in rows])


def _most_needed(areas: NDArray[Any], most: int) -> list[int]:
    """Take in turn the pencil with the most area times distance from those already taken."""
    chosen, areas = [0], areas * (areas >= _LEAST_SHARE * areas.sum())
    while len(chosen) <= most and (need := areas * distances(_PENCILS, _PENCILS[chosen]).min(1)).any():
        chosen.append(int(need.argmax()))
    return chosen[1:]


def _told_apart(chosen: list[int], own: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the art's own shades, but the pencil's for black, grey, and any too near another or white."""
    shown = _PENCILS[[*chosen, 0]]
    for at, shade in enumerate(own):
        if chosen[at] > _LAST_NEUTRAL and distances(np.delete(shown, at, 0), shade[None]).min() >= _APART:
            shown[at] = shade
    return shown[:-1]
