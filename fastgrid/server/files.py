"""Files that come in a request, and files that the page downloads."""

import gzip
import io
import zlib
from threading import Event
from typing import Any

from fastgrid.bulk.writing import write
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.server.limits import UNZIPPED_BYTES, Refusal

_GZIP = b"\x1f\x8b"


def uploaded(body: bytes, name: str) -> io.BytesIO:
    """Return a body as an open file. Its name only tells the format, and is what errors call it."""
    if body.startswith(_GZIP):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(UNZIPPED_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("it is a damaged gzip file", name) from None
        if len(body) > UNZIPPED_BYTES:
            raise Refusal(413, f"{name} unzips to more than the limit of {UNZIPPED_BYTES >> 20} MiB")
        if body.startswith(_GZIP):
            raise InputError("it is compressed twice", name)
    stream: Any = io.BytesIO(body)
    stream.name = name
    return stream


def file_of(puzzle: Puzzle, format: str, timeout: float, cancel: Event) -> bytes:
    """Return a puzzle in any format that is written or drawn."""
    from fastgrid.render import drawing  # Pillow is slow to import

    file = io.BytesIO()
    if format in drawing.FORMATS:
        # A picture's title would give it away.
        title = "" if puzzle.meta.get("credit") else None
        drawing.draw(puzzle, file, format=format, title=title, timeout=timeout, cancel=cancel)
    else:
        write(puzzle, file, format=format)
    return file.getvalue()
