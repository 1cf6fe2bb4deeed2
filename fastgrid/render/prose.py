"""An author's own text, read from a plain file."""

import io
import os
import re
from typing import NamedTuple

from fastgrid.core.declaring import LocalPath
from fastgrid.core.decoding import READ_ERRORS, Decoded
from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import InputError
from fastgrid.render.fonts import Font

_MOST_BYTES = 1 << 20
_WRAPPED = range(50, 121)  # a line of such a length was broken only to fit an editor's window
_HEADING, _LIST_ITEM = re.compile(r"#{1,6} (.+)"), re.compile(r"([-*•]|[0-9]+[.)]) ")


class Paragraph(NamedTuple):
    lines: list[str]
    """Each begins a new line in print."""
    is_heading: bool = False


def read_prose(source: str | os.PathLike[str], font: Font | None = None) -> list[Paragraph]:
    """A blank line ends a paragraph, and `# ` begins a heading. The font must have every letter."""
    path = LocalPath().check(source, "the author's text")
    try:
        with open(path, "rb") as file:
            data = io.BytesIO(file.read(_MOST_BYTES + 1))
        decoded, text = Decoded(data), b""
        while len(text) <= _MOST_BYTES and (piece := decoded.read1()):
            text += piece
    except (*READ_ERRORS, ValueError) as error:
        raise InputError(f"the text cannot be read: {getattr(error, 'strerror', error)}", path) from None
    if decoded.media_type or text.startswith(b"{\\rtf"):
        raise InputError("it is not plain text; save it as a .txt file", path)
    if max(len(text), len(data.getvalue())) > _MOST_BYTES:
        raise InputError(f"the text is past the limit of {_MOST_BYTES >> 20} MiB", path)

    paragraphs, before = list[Paragraph](), ""
    for number, raw in enumerate(text.decode("utf-8-sig").splitlines(), 1):
        line = one_line(raw, _MOST_BYTES)
        if font:
            font.require(line, f"line {number} of {path}")
        if heading := _HEADING.fullmatch(line):
            paragraphs.append(Paragraph([heading[1]], is_heading=True))
        elif line and not before:
            paragraphs.append(Paragraph([line]))
        elif line and len(before) in _WRAPPED and not _LIST_ITEM.match(line):
            paragraphs[-1].lines[-1] += f" {line}"
        elif line:
            paragraphs[-1].lines.append(line)
        before = "" if heading else line
    if not paragraphs:
        raise InputError("it holds no text", path)
    return paragraphs
