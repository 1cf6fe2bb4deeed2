"""Files that may show a puzzle but are no puzzle's text, and the next step for each."""

import re

from fastgrid.parsing.lines import Lines

_WORKBOOK = "it is a workbook; save the puzzle's sheet as CSV, and read that"
_IMAGE = "it is an image; `fastgrid picture`, or `fg.picture`, makes a nonogram from one"
_SVG = re.compile(r"(<[?!][^<]*+)*+<svg\b")


def advice(name: str, lines: Lines) -> str | None:
    """Say what the stream is and what to do with it, or return None for ordinary text."""
    first = lines.peek(1)[0]
    media_type = lines.media_type or ("binary" if "\0" in first else "")
    if "spreadsheet" in media_type or (media_type and re.search(r"(?i)\.(xls[xmb]?|ods|numbers)$", name)):
        return _WORKBOOK
    if media_type.startswith("image/") or (first.startswith("<") and _SVG.match("".join(lines.peek(9)))):
        return _IMAGE
    if media_type == "application/zip":
        return "it is a zip archive; unpack it, and read the folder"
    return "it is not a text file" if media_type else None
