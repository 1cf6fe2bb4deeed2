"""Files that come in a request, and files that the page downloads."""

import gzip
import io
import zlib
from contextlib import suppress
from threading import Event
from typing import Any

from fastgrid.bulk.writing import write
from fastgrid.core.errors import InputError
from fastgrid.core.extras import has_extra
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import table
from fastgrid.server.limits import FILE_BYTES, Refusal

_GZIP = b"\x1f\x8b"


def uploaded(body: bytes, name: str) -> io.BytesIO:
    """Return a body as an open file. Its name only tells the format, and is what errors call it."""
    if body.startswith(_GZIP):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("it is a damaged gzip file", name) from None
        if len(body) > FILE_BYTES:
            raise Refusal(413, f"{name} unzips to more than the limit of {FILE_BYTES >> 20} MiB")
        if body.startswith(_GZIP):
            raise InputError("it is compressed twice", name)
    stream: Any = io.BytesIO(body)
    stream.name = name
    return stream


def formats_for(puzzle: Puzzle) -> dict[str, str]:
    """Return each format that can hold this puzzle, with its suffix."""
    formats = {name: f".{name}" for name in ("png", "svg", *["pdf"] * has_extra("pdf"))}
    for name in table.WRITABLE:
        with suppress(InputError):
            write(puzzle, io.BytesIO(), format=name)
            formats[name] = (*table.FORMATS[name].suffixes, ".txt")[0]
    return formats


def file_of(puzzle: Puzzle, format: str, timeout: float, cancel: Event) -> bytes:
    """Return a puzzle in any format that is written or drawn."""
    from fastgrid.render import drawing  # Pillow is slow to import

    file = io.BytesIO()
    if format not in drawing.FORMATS:
        write(puzzle, file, format=format)
        return file.getvalue()
    title = "" if puzzle.meta.get("credit") else None  # a picture's title would give it away
    try:
        drawing.draw(puzzle, file, format=format, title=title, min_cell="1mm", timeout=timeout, cancel=cancel)
    except InputError as error:
        # The advice after the semicolon is about the command's flags, which the page lacks.
        cause = str(error).rsplit("; ", 1)[0]
        raise InputError(f"there is no {format.upper()} of this: {cause}. SVG takes any puzzle") from None
    return file.getvalue()
