"""Any image that Pillow opens, as the darkness of its pixels."""

import os
from contextlib import nullcontext
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from fastgrid.core.errors import InputError

MAX_PIXELS = 80_000_000

_ENOUGH = 2048  # a JPEG is decoded at the least scale that leaves this many pixels a side
_FAINT = 8  # of 255: less of a range than this is a blank image


def darkness(source: Any) -> Image.Image:
    """Return an upright image of mode L, with 255 for black, from a path, an open file or a Pillow image."""
    if not isinstance(source, (str, os.PathLike, Image.Image)) and not hasattr(source, "read"):
        raise InputError(f"expected an image, its path or an open file, not {short(source)}")
    try:
        with nullcontext(source) if isinstance(source, Image.Image) else Image.open(source) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if image is not source:
                image.draft(None, (_ENOUGH, _ENOUGH))
            dark = _on_paper(ImageOps.exif_transpose(image))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"the image is past the limit of {MAX_PIXELS:,} pixels") from None
    except Image.UnidentifiedImageError:
        raise InputError("it is not an image that Pillow can open") from None
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders report a damaged file with errors of many types
        raise InputError(f"the image cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if _is_flat(dark):
        raise InputError("the image is blank: it is all one shade")
    return dark


def cell_darkness(dark: Image.Image, width: int, height: int) -> NDArray[np.float64]:
    """Return the mean of each cell, from 0 to 1."""
    if dark.width * dark.height > _ENOUGH**2:
        dark = dark.resize((min(dark.width, 8 * width), min(dark.height, 8 * height)), Image.Resampling.BOX)
    return np.asarray(dark.convert("F").resize((width, height), Image.Resampling.BOX), np.float64) / 255


def suffixes() -> set[str]:
    """Of the still images that Pillow opens."""
    others = ("BUFR", "GRIB", "HDF5", "MPEG")
    return {
        s for s, name in Image.registered_extensions().items() if name in Image.OPEN and name not in others
    }


def _is_flat(image: Image.Image) -> bool:
    pixels = np.asarray(image)
    return not pixels.size or np.ptp(pixels) < _FAINT


def _on_paper(image: Image.Image) -> Image.Image:
    """What is transparent shows white paper. A white shape on nothing is taken by its outline."""
    if image.mode.startswith(("I", "F")):  # more than 8 bits, which `convert` would clip
        levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        if "transparency" in image.info:
            levels[levels == image.info["transparency"]] = levels.max()
        span = float(np.ptp(levels)) or 1
        return Image.fromarray(((levels.max() - levels) * (255 / span)).round().astype(np.uint8))
    if image.mode == "LAB":
        image = image.getchannel("L")
    if not image.has_transparency_data:
        return ImageOps.invert(image.convert("L"))
    grey, alpha = image.convert("LA" if image.mode == "La" else "RGBA").convert("LA").split()
    dark = Image.composite(ImageOps.invert(grey), Image.new("L", image.size), alpha)
    return alpha if _is_flat(dark) else dark
