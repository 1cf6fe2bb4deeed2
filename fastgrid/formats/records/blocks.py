"""JSON Lines in blocks of `Puzzles`, with no Python object for each record.

`read` only cuts a stream into texts, so that other threads can parse them. Any line that the compiled
parser does not know goes to `jsonl`, which makes every message.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from fastgrid.core.columns import Column, Texts
from fastgrid.core.decoding import READ_ERRORS, cannot_read
from fastgrid.core.errors import InputError
from fastgrid.core.palette import Palette, as_palette, chars_of
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.io._bytes import count
from fastgrid.formats.io.located import Located, placed
from fastgrid.formats.io.texts import texts_of
from fastgrid.formats.records import jsonl
from fastgrid.formats.records._parsing import Parser, Stop
from fastgrid.parsing.limits import MAX_VALUES
from fastgrid.parsing.lines import Lines

_CELLS_A_BLOCK = 400_000
_BEFORE_NO_RECORD = re.compile(rb"\n(?=[^{])")


class Unread(Protocol):
    """A part of a file, which any thread may read in either way, with the same results."""

    def one_by_one(self) -> Iterator[Located | InputError]: ...

    def parsed(self) -> Iterator[Puzzles | Located | InputError]: ...


class Text(NamedTuple):
    """Whole lines that are not yet parsed."""

    source: str
    line: int
    """The number of the first."""
    lines: int
    data: bytes

    def one_by_one(self) -> Iterator[Located | InputError]:
        """Read it with Python alone."""
        for number, item in jsonl.read_by_line(self._as_lines()):
            yield placed(self.source, number, item)

    def _as_lines(self) -> Lines:
        return Lines(io.BytesIO(self.data), self.line, records=True)

    def parsed(self) -> Iterator[Puzzles | Located | InputError]:
        if len(self.data) > MAX_VALUES:  # a line may be past a limit, and the parser's arrays would be huge
            yield from self.one_by_one()
            return
        parser = Parser(self.data, self.lines)
        spelt, palette = b"", None
        while parser.at < len(self.data):
            stop, columns = parser.take(spelt, chars_of(palette).encode(), _CELLS_A_BLOCK)
            if columns:
                yield self._puzzles(palette, *columns)
            if stop == Stop.OTHER_PALETTE and ((found := _palette(parser.palette)) or not parser.palette):
                spelt, palette = parser.palette, found
            elif stop != Stop.FULL:
                yield from Text(self.source, self.line + parser.line, 1, parser.skip()).one_by_one()

    def _puzzles(self, palette: Palette | None, kind: str, table: Any, *columns: Any) -> Puzzles:
        fields, grids, text, keys = columns
        meta: dict[str, Column] = {json.loads(key): Texts(text, spans, exact) for key, spans, exact in keys}
        puzzles = Puzzles(kind, palette, table[:, :2].copy(), fields, grids, meta)
        puzzles.source, puzzles.line_numbers = self.source, self.line + table[:, 2]
        return puzzles


Item = Unread | Located | InputError


def one_by_one(items: Iterable[Item]) -> Iterator[Located | InputError]:
    for item in items:
        yield from [item] if isinstance(item, (Located, InputError)) else item.one_by_one()


def read(source: str, lines: Lines) -> Iterator[Item]:
    """Read a stream with a record on each line, of which `lines` has only peeked at some."""
    texts, begun = _texts(source, lines), False
    for text in _inside_brackets(texts) if jsonl.is_list_of_lines(lines) else texts:
        # A lone record gains nothing in a block. And a file with no records must yield nothing.
        alone = text.lines < 8 and b"\n" not in text.data.strip()
        if alone or not (begun or (begun := any(True for _ in text.one_by_one()))):
            yield from text.one_by_one()
        else:
            yield text


def _texts(source: str, lines: Lines) -> Iterator[Text]:
    number = 1
    try:
        for data in texts_of(lines.rewound(), lines.live):
            text = Text(source, number, count(data, b"\n"), data)
            number += text.lines
            yield text
    except READ_ERRORS as error:
        raise cannot_read(error, number) from None


def _inside_brackets(texts: Iterator[Text]) -> Iterator[Text]:
    """Leave out the lines that open and close a list which has a record on each line."""
    unclosed, number = False, 1
    for text in texts:
        odd = [found.end() for found in _BEFORE_NO_RECORD.finditer(text.data)]
        starts = {0, *odd, *(text.data.index(b"\n", at) + 1 for at in [0, *odd]), len(text.data)}
        for start, end in pairwise(sorted(starts)):
            data = text.data[start:end]
            part = Text(text.source, number, count(data, b"\n"), data)
            number += part.lines
            if part.lines == 1 and (line := part._as_lines().peek(1)) in (["["], ["]"]):
                unclosed = line == ["["]
            else:
                yield part
    if unclosed:
        raise InputError(jsonl.UNCLOSED, line=number - 1)


@lru_cache(16)
def _palette(text: bytes) -> Palette | None:
    try:
        return as_palette(json.loads(text.decode()))
    except (InputError, ValueError):
        return None
