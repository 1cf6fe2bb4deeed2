"""An SVG, or a raster image, as the darkness or the colour of its pixels."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from reprlib import repr as short
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageChops, ImageOps

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import FastgridError, InputError
from fastgrid.nonogram.picture.svg import MAX_BYTES, draw_svg, is_svg

MAX_PIXELS = 80_000_000

# By Pillow's names. It opens more, but hands some to other programs, such as EPS to Ghostscript.
# The commonest come first, which spares it loading its other plugins. TGA, with no signature, comes last.
_FORMATS = (
    *("PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF"),
    *("JPEG2000", "ICO", "PSD", "QOI", "PCX", "XBM", "XPM", "TGA"),
)

_WORKING_SIDE = 2048  # pixels a side: a larger image is shrunk to about this before any other work
_STRIP_PIXELS = 1 << 20
_FAINT = 8  # an image whose shades, from 0 to 255, span less than this is blank


class BlankImageError(InputError):
    """An image is well formed, but shows nothing."""


def darkness(source: Any, svg_pixels: int, deadline: Deadline) -> Image.Image:
    """Return an upright image of mode L, with 255 for black, from a path, an open file or a Pillow image.

    A large one comes back smaller, with about the same aspect.
    """
    return _opened(source, _on_paper, svg_pixels, deadline)


def in_colour(source: Any, svg_pixels: int, deadline: Deadline) -> Image.Image:
    """As `darkness`, of mode RGB. What is transparent shows white paper."""
    return _opened(source, _on_paper_in_colour, svg_pixels, deadline)


def _opened(
    source: Any, flatten: Callable[[Image.Image], Image.Image], svg_pixels: int, deadline: Deadline
) -> Image.Image:
    if not isinstance(source, (str, os.PathLike, Image.Image)) and not hasattr(source, "read"):
        raise InputError(f"expected an image, its path or an open file, not {short(source)}")
    try:
        with _decoded(source, svg_pixels, deadline) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if image is not source:
                image.draft(None, (_WORKING_SIDE, _WORKING_SIDE))
            upright = _zero_as_black(ImageOps.exif_transpose(_shrunk(image)), image)
            flat = flatten(_in_srgb(upright, image.info.get("icc_profile")))
            flat.info["vector"] = image.info.get("vector", False)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"the image is past the limit of {MAX_PIXELS:,} pixels") from None
    except Image.UnidentifiedImageError:
        raise InputError("it is not an image in a known format, such as PNG, JPEG or SVG") from None
    except (MemoryError, FastgridError):
        raise
    except Exception as error:  # Pillow's decoders report a damaged file with errors of many types
        raise InputError(f"the image cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if _is_flat(flat):
        raise BlankImageError("the image is blank: it is all one shade")
    return flat


@contextmanager
def _decoded(source: Any, svg_pixels: int, deadline: Deadline) -> Iterator[Image.Image]:
    if isinstance(source, Image.Image):
        yield source
        return
    with open(source, "rb") if isinstance(source, (str, os.PathLike)) else nullcontext(source) as file:
        try:
            file.seek(0)
        except (AttributeError, OSError):  # a pipe
            file = io.BytesIO(file.read())
        head = file.read(1024)
        file.seek(0)
        with (
            draw_svg(file.read(MAX_BYTES + 1), svg_pixels, deadline)
            if is_svg(head)
            else Image.open(io.BufferedReader(_Stoppable(file, deadline)), formats=_FORMATS)
        ) as image:
            yield image


class _Stoppable(io.RawIOBase):
    """A file that cannot be read past a deadline. That stops a slow decoder, which reads as it goes."""

    def __init__(self, file: IO[bytes], deadline: Deadline) -> None:
        self._file, self._deadline = file, deadline

    def readinto(self, buffer: Any) -> int:
        self._deadline.insist()
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(offset, whence)
        return self._file.tell()

    def readable(self) -> bool:
        return True

    seekable = readable


def cell_darkness(dark: Image.Image, width: int, height: int) -> NDArray[np.float64]:
    """Return the mean of each cell, from 0 to 1."""
    if dark.width * dark.height > _WORKING_SIDE**2:
        dark = dark.resize((min(dark.width, 8 * width), min(dark.height, 8 * height)), Image.Resampling.BOX)
    return np.asarray(dark.convert("F").resize((width, height), Image.Resampling.BOX), np.float64) / 255


def cell_samples(image: Image.Image, width: int, height: int, side: int) -> NDArray[np.uint8]:
    """Return `side` by `side` colours from each cell, with shape (height, width, samples, 3)."""
    size = side * width, side * height
    method = Image.Resampling.NEAREST if image.width <= size[0] else Image.Resampling.BOX
    pixels = np.asarray(image.resize(size, method)).reshape(height, side, width, side, 3)
    return pixels.transpose(0, 2, 1, 3, 4).reshape(height, width, side * side, 3)


def suffixes() -> set[str]:
    """Of the formats that are read."""
    return {".svg"} | {suffix for suffix, name in Image.registered_extensions().items() if name in _FORMATS}


def _shrunk(image: Image.Image) -> Image.Image:
    """Average a large image down by a whole factor, a strip at a time, so that it is never copied whole."""
    factor = min(-(-max(image.size) // _WORKING_SIDE), min(image.size))
    if image.width * image.height <= _WORKING_SIDE**2 or factor < 2:
        return image
    size = -(-image.width // factor), -(-image.height // factor)
    if image.mode.startswith(("I", "F", "LAB", "La")):  # their shades are not ones that Pillow averages
        return image.resize(size, Image.Resampling.NEAREST)
    mode = _plain_mode(image) + "A" * image.has_transparency_data
    small, rows = Image.new(mode, size), factor * max(_STRIP_PIXELS // (factor * image.width), 1)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste((strip if strip.mode == mode else strip.convert(mode)).reduce(factor), (0, top // factor))
    if (turn := image.getexif().get(ExifTags.Base.Orientation)) is not None:
        small.getexif()[ExifTags.Base.Orientation] = turn
    return small


def _plain_mode(image: Image.Image) -> str:
    """The mode of an image's colours, with no palette and no transparency."""
    return "CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode).replace("P", "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Give an image the colours that its profile means. As in a browser, a bad profile is ignored."""
    deep = image.mode.startswith("I;16") and not image.has_transparency_data
    if not profile or (image.mode.startswith(("I", "F", "LAB", "La")) and not deep):
        return image
    from PIL import ImageCms

    with_alpha = image.convert("RGBA") if image.has_transparency_data else None
    mode = _plain_mode(image)
    plain = Image.fromarray(np.asarray(image, "<u2")) if deep else (with_alpha or image).convert(mode)
    try:
        srgb = ImageCms.createProfile("sRGB")
        shown = ImageCms.profileToProfile(plain, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return image
    assert shown is not None
    if mode == "RGB" and np.max(ImageChops.difference(shown, plain).getextrema()) <= 1:
        return image  # the profile is sRGB's own, and rounding must not change a palette
    if with_alpha:
        shown.putalpha(with_alpha.getchannel("A"))
    return shown


def _zero_as_black(image: Image.Image, source: Image.Image) -> Image.Image:
    """A TIFF may have white as zero. Pillow turns such shades round only up to 8 bits."""
    tags = getattr(source, "tag_v2", {})
    if not image.mode.startswith(("I", "F")) or tags.get(ExifTags.Base.PhotometricInterpretation) != 0:
        return image
    return Image.fromarray(-np.asarray(image, np.float32))


def _is_flat(image: Image.Image) -> bool:
    if not image.width * image.height:
        return True
    spans = np.reshape(image.getextrema(), (-1, 2))
    return bool(np.ptp(spans, axis=1).max() < _FAINT)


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


def _on_paper_in_colour(image: Image.Image) -> Image.Image:
    if not image.mode.startswith(("I", "F", "LAB", "La")):
        paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        if not _is_flat(paper.convert("RGB")):
            return paper.convert("RGB")
    return ImageOps.invert(_on_paper(image)).convert("RGB")
