"""Drawing an SVG, with nothing loaded that it points to."""

import io
import re
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from PIL import Image

from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra

MAX_BYTES = 20_000_000

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_DEEPEST = 100
_FALLBACK_FONTS = ("DejaVu Sans", "Arial", "Liberation Sans", "Noto Sans")
_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,[\w+/=\s]*", re.ASCII)
_MAY_NAME_A_FILE = ("image", "feImage")  # to these, even `#name` can be a file's name


def is_svg(head: bytes) -> bool:
    """Whether a file that starts so is XML, as no other image is."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<")


def draw_svg(data: bytes, pixels: int) -> Image.Image:
    """Return an image with `pixels` on its longer side."""
    root = _self_contained(data)
    source = ElementTree.tostring(root, "unicode")
    png = _png(source, pixels, skip_system_fonts=True)
    if any("".join(text.itertext()).strip() for text in root.iter(f"{_NAMESPACE}text")):
        # Text for which resvg finds no font is silently left out.
        tries = (_png(source, pixels, serif_family=family) for family in _FALLBACK_FONTS)
        if not (png := next((lettered for lettered in tries if lettered != png), b"")):
            raise InputError("the SVG has text that is hidden, or has no font here; turn it into paths")
    return Image.open(io.BytesIO(png))


def _png(source: str, pixels: int, **fonts: Any) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise missing_extra("reading SVG", "art") from None
    try:
        return svg_to_bytes(source, width=pixels, height=pixels, dpi=96, **fonts)
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise InputError(f"the SVG cannot be drawn: {error}") from None


def _self_contained(data: bytes) -> ElementTree.Element:
    """Parse it with no DTD or outside entity. Keep only the links to its own parts and embedded images."""
    if len(data) > MAX_BYTES:
        raise InputError(f"the SVG is past the limit of {MAX_BYTES:,} bytes")
    try:
        root = ElementTree.fromstring(data.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"not valid SVG: {ErrorString(error.code)}, on line {error.position[0]}") from None
    except (ValueError, LookupError) as error:
        raise InputError(f"not valid SVG: {error}") from None
    if root.tag not in ("svg", f"{_NAMESPACE}svg"):
        raise InputError("it is not an image: it is XML, but not SVG")
    elements = [root]
    for _ in range(_DEEPEST):
        for element in elements:
            if not element.tag.startswith("{"):
                element.tag = _NAMESPACE + element.tag
            for key in [key for key in element.attrib if _local(key) == "href"]:
                link = element.attrib[key]
                inward = link.startswith("#") and _local(element.tag) not in _MAY_NAME_A_FILE
                if not (inward or _EMBEDDED.fullmatch(link)):
                    del element.attrib[key]
        if not (elements := [child for element in elements for child in element]):
            return root
    raise InputError(f"the SVG is nested past the limit of {_DEEPEST} levels")


def _local(name: str) -> str:
    return name.rpartition("}")[2]
