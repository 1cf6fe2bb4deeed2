"""Refusing to convert a file in place when the only copy of something in it would be lost."""

import html
import re
from collections.abc import Iterator

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS
from fastgrid.formats import table
from fastgrid.formats.reading import open_file, read
from fastgrid.formats.records import dialects, jsonl
from fastgrid.parsing import markup
from fastgrid.parsing.labels import meaning
from fastgrid.parsing.lines import Lines

_WORD = re.compile(r"(?<![\w#])[^\W\d_]{2,}+(?!\w)")
_ADDRESS = re.compile(r"(?<!\S)(?=\S*?[0-9][/:][0-9])\S++")  # a link or a game ID, whose letters are cells
_SYNTAX = {"begin", "end", "problem", "rlabels", "clabels", "by", "saved", "color", "colour", "background"}
_SYNTAX |= {"black", "white", "true", "false", "credit", *KINDS}
"""Words that the plain-text formats are made of, beside labels."""
_MOST_NAMED = 8


def refuse_losses(path: str, source_format: str | None, format: str) -> None:
    """Raise an InputError if the file, written again in `format`, would lose anything.

    That is a key that the format has no place for, or something that reading passes over.
    """
    try:
        with open_file(path) as file:
            found = _remarks(path, Lines(file), source_format)
            remarks = {text.lower() or f"\0{name}": name for name, text in found}  # no text: never kept
    except InputError:
        return  # converting will report it, and replace nothing
    lost: dict[str, None] = {}
    if remarks or table.FORMATS[format].keeps is not table.FORMATS["jsonl"].keeps:
        for puzzle in read(path, format=source_format, on_error=lambda error: None):
            lost |= dict.fromkeys(table.FORMATS[format].left_out(puzzle))
            texts = [*puzzle.meta, *puzzle.meta.values(), *(colour.name for colour in puzzle.palette or ())]
            for text in (str(text).strip().lower() for text in texts if remarks):
                for kept in filter(None, [text, *_WORD.findall(text)]):
                    remarks.pop(kept, None)
    if names := list(lost | dict.fromkeys(remarks.values())):
        listed = ", ".join(name[:40] for name in names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
        raise InputError(f"converting the input in place would lose {listed}; name another file", path)


def _remarks(path: str, lines: Lines, format: str | None) -> Iterator[tuple[str, str]]:
    """Yield a name for all that is no clue or grid, and the text that a puzzle has if it keeps that."""
    if format == "parquet" or not lines.peek(1) or lines.media_type:
        return
    reader = table.FORMATS[format].read if format else table.known_reader(path, lines)
    if reader is markup.read:
        yield from markup.remarks(lines)
    elif reader is jsonl.read:
        for _, value in jsonl.values(lines):
            yield from dialects.unread_keys(value)
    else:
        for number, line in lines:
            for word in _WORD.findall(html.unescape(_ADDRESS.sub("", line)).lower()):
                if word not in _SYNTAX and not meaning(word) and {*word} != {"x"}:
                    yield f"the words on line {number}", word
