import struct
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageCms

import fastgrid as fg
from fastgrid.core.deadline import Deadline
from fastgrid.nonogram.picture.image import darkness, in_colour, suffixes
from tests.test_pictures import FLAG, image_of, saved

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_IS_GREEN = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


def profile(device, tag, data):
    """An ICC profile of one tag. `device` is its class, its colour space and its connection space."""
    head = struct.pack(">I4xI", 144 + len(data), 0x02100000) + device + SRGB[24:128]
    return head + struct.pack(">I4sII", 1, tag, 144, len(data)) + data


LINEAR_GREY = profile(b"mntrGRAYXYZ ", b"kTRC", b"curv" + bytes(8))
# A table from the corners of CMYK to Lab, in which cyan is the only ink that shows, and is black.
CYAN_IS_BLACK = profile(
    b"prtrCMYKLab ",
    b"A2B0",
    struct.pack(">4s4x4B9i", b"mft1", 4, 3, 2, 0, *np.eye(3, dtype=int).ravel() << 16)
    + bytes(range(256)) * 4
    + b"".join(bytes([255 - 255 * cyan, 128, 128]) for cyan, *_ in product((0, 1), repeat=4))
    + bytes(range(256)) * 3,
)


@pytest.mark.parametrize(
    "format", ["PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "JPEG2000", "QOI", "PCX", "TGA"]
)
def test_named_formats_are_read(format):
    image = saved(image_of(FLAG, 16).convert("RGB"), format)
    assert np.array_equal(fg.picture(image, longest=5).solution, FLAG)


@pytest.mark.parametrize("format", ["EPS", "SGI"])
def test_no_other_format_reaches_its_decoder(format):
    with pytest.raises(fg.InputError, match="not an image in a known format"):
        fg.picture(saved(image_of(FLAG, 16), format))
    assert not suffixes() & {".eps", ".ps", ".wmf", ".pdf"}


def test_a_slow_decoder_is_stopped_part_way():
    file = saved(Image.effect_noise((300, 300), 99), "BMP")
    ticks = iter(range(1000))
    with pytest.raises(fg.StoppedError):
        darkness(file, 100, Deadline(2, clock=lambda: next(ticks)))
    assert 0 < file.tell() < len(file.getvalue())


@pytest.mark.parametrize("scale", [1, 600])
@pytest.mark.parametrize(
    ("mode", "paper", "ink", "icc", "shown"),
    [
        ("RGB", "white", (255, 0, 0), RED_IS_GREEN, (0, 255, 0)),
        ("RGBA", (0, 0, 0, 0), (255, 0, 0, 255), RED_IS_GREEN, (0, 255, 0)),
        ("P", (255, 255, 255), (255, 0, 0), RED_IS_GREEN, (0, 255, 0)),
        ("L", 255, 55, LINEAR_GREY, (128, 128, 128)),  # 21.6% of the light is sRGB's middle grey
        ("LA", (0, 0), (55, 255), LINEAR_GREY, (128, 128, 128)),
        ("I;16", 65535, 55 * 257, LINEAR_GREY, (128, 128, 128)),
        ("CMYK", (0, 0, 0, 0), (255, 0, 0, 0), CYAN_IS_BLACK, (0, 0, 0)),
        ("RGB", "white", (255, 0, 0), b"damaged", (255, 0, 0)),
        ("RGB", "white", (255, 0, 0), CYAN_IS_BLACK, (255, 0, 0)),
    ],
    ids=lambda value: "icc" if isinstance(value, bytes) else None,
)
def test_the_colour_profile_is_honoured(mode, paper, ink, icc, shown, scale):
    image = Image.new(mode, (4, 3), paper)
    image.putpixel((0, 0), ink)
    file = saved(image.resize((4 * scale, 3 * scale), Image.Resampling.NEAREST), "TIFF", icc_profile=icc)
    pixels = np.asarray(in_colour(file, 100, Deadline()), int)
    assert abs(pixels[0, 0] - shown).max() <= 2 and pixels[-1, -1].min() >= 253


def test_a_palette_follows_the_profile():
    image = Image.fromarray(np.uint8([[255, 255, 255], [255, 0, 0]])[np.pad(FLAG, 1)])
    for icc, colour in ((SRGB, "#ff0000"), (RED_IS_GREEN, "#00ff00")):
        assert fg.picture(saved(image, icc_profile=icc), colours=2).palette[1].rgb == colour
