"""The script that draws SVGs for `svg.py`, with nothing loaded that they point to.

Run as `svg_worker.py RESVG_FOLDER SOCKET_DESCRIPTOR MEMORY_LIMIT`. Over the socket it takes the arguments of
`_reply`, one SVG at a time, and sends back what that returns. It imports none of fastgrid, to start fast.
"""

import fcntl
import marshal
import os
import re
import resource
import signal
import sys
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_DEEPEST = 100
_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,[\w+/=\s]*", re.ASCII)
_MAY_NAME_A_FILE = ("image", "feImage")  # to these, even `#name` can be a file's name


class _BadSvgError(Exception):
    """Its message is for the user."""


def main() -> None:
    sys.path.append(sys.argv[1])
    descriptor, memory_limit = map(int, sys.argv[2:])
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (memory_limit if soft < 0 else min(memory_limit, soft), hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Nothing is ever written to standard input. When the parent ends, however that happens, the pipe closes,
    # and the kernel then ends this process with SIGIO, even in the middle of a drawing.
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)
    with open(descriptor, "rb") as requests, open(descriptor, "wb", closefd=False) as replies:
        while requests.peek():
            marshal.dump(_reply(*marshal.load(requests)), replies)
            replies.flush()


def _reply(data: bytes, pixels: int, fonts: tuple[str, ...], cpu_seconds: float) -> bytes | str:
    """Return a PNG, or the reason why there is none."""
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process
    try:
        root = _self_contained(data)
        source = ElementTree.tostring(root, "unicode")
        png = _png(source, pixels, None)
        if not any("".join(text.itertext()).strip() for text in root.iter(f"{_NAMESPACE}text")):
            return png
        # Text for which resvg finds no font is silently left out.
        tries = (_png(source, pixels, family) for family in fonts)
        unlettered = "the SVG has text that is hidden, or has no font here; turn it into paths"
        return next((lettered for lettered in tries if lettered != png), unlettered)
    except _BadSvgError as error:
        return str(error)


def _png(source: str, pixels: int, font: str | None) -> bytes:
    from resvg_py import svg_to_bytes

    try:
        return bytes(
            svg_to_bytes(
                source, width=pixels, height=pixels, dpi=96, serif_family=font, skip_system_fonts=not font
            )
        )
    except BaseException as error:  # a panic in Rust is no Exception
        raise _BadSvgError(f"the SVG cannot be drawn: {error}") from None


def _self_contained(data: bytes) -> ElementTree.Element:
    """Parse it with no DTD or outside entity. Keep only the links to its own parts and embedded images."""
    try:
        root = ElementTree.fromstring(data.lstrip())
    except ElementTree.ParseError as error:
        raise _BadSvgError(f"not valid SVG: {ErrorString(error.code)}, on line {error.position[0]}") from None
    except (ValueError, LookupError) as error:
        raise _BadSvgError(f"not valid SVG: {error}") from None
    if root.tag not in ("svg", f"{_NAMESPACE}svg"):
        raise _BadSvgError("it is not an image: it is XML, but not SVG")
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
    raise _BadSvgError(f"the SVG is nested past the limit of {_DEEPEST} levels")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


if __name__ == "__main__":
    main()
