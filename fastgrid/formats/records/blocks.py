"""JSON Lines in blocks: many records in a few arrays, with no Python object for each.

`read` only cuts a stream into texts, so that other threads can parse them. Any line that the compiled
parser does not know goes to `jsonl`, which also makes every puzzle object and every message.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette, as_palette, chars_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.io._bytes import count
from fastgrid.formats.io.located import Located, placed
from fastgrid.formats.io.texts import texts_of
from fastgrid.formats.records import jsonl
from fastgrid.formats.records._parsing import Parser, Stop, gather
from fastgrid.parsing.decoding import READ_ERRORS, cannot_read
from fastgrid.parsing.lines import Lines

_FIELDS = "line start end height width clues solution state meta id id_end meta_end exact"
INDEX = np.dtype([(name, np.int64) for name in _FIELDS.split()])
"""What is known of each record. `_index.pxd` describes the fields."""

_CELLS_A_BLOCK = 400_000
_BEFORE_NO_RECORD = re.compile(rb"\n(?=[^{])")


class Text(NamedTuple):
    """Whole lines that are not yet parsed."""

    source: str
    line: int
    """The number of the first."""
    lines: int
    data: bytes
    original: Callable[[int, int], Iterator[Located | InputError]] | None = None
    """If the lines stand for rows of a table: how Python reads so many rows from a number."""

    def one_by_one(self) -> Iterator[Located | InputError]:
        """Read it with Python alone."""
        if self.original is not None:
            yield from self.original(self.line, self.lines)
            return
        for number, item in jsonl.read_by_line(self._as_lines()):
            yield placed(self.source, number, item)

    def _as_lines(self) -> Lines:
        return Lines(io.BytesIO(self.data), self.line, records=True)

    def parsed(self) -> "Iterator[Records | Located | InputError]":
        parser = Parser(self.data, self.lines)
        spelt, palette = b"", None
        while parser.at < len(self.data):
            stop, kind, index, clues = parser.take(spelt, chars_of(palette).encode(), _CELLS_A_BLOCK)
            if len(index):
                numbers = clues.view(np.int64 if palette else np.int32)
                yield Records(self, kind, palette, index.view(INDEX), numbers, parser.cells, parser.meta)
            if stop == Stop.OTHER_PALETTE and ((found := _palette(parser.palette)) or not parser.palette):
                spelt, palette = parser.palette, found
            elif stop != Stop.FULL:
                yield from self._replace(
                    line=self.line + parser.line, lines=1, data=parser.skip()
                ).one_by_one()


@dataclass(frozen=True, slots=True, eq=False)
class Records:
    """Puzzles of one kind and palette, of any sizes, with no givens."""

    text: Text
    kind: str
    palette: Palette | None
    index: NDArray[Any]
    clues: NDArray[Any]
    """End to end, as the kind's engine takes them."""
    cells: Grid
    """The solutions and states, where the index says."""
    meta: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, at: int) -> Puzzle:
        return self.located(at).puzzle

    def located(self, at: int) -> Located:
        line, start, end = self.index[at].item()[:3]
        record = json.loads(self.text.data[start:end].decode())
        return Located(self.text.source, self.text.line + line, jsonl.from_record(record))

    @property
    def _chars(self) -> str:
        return chars_of(self.palette)

    @property
    def shapes(self) -> NDArray[np.int64]:
        return np.column_stack((self.index["height"], self.index["width"]))

    @property
    def areas(self) -> NDArray[np.int64]:
        areas: NDArray[np.int64] = self.index["height"] * self.index["width"]
        return areas

    def grids(self, starts: NDArray[np.int64]) -> Grid:
        """Return a grid of `cells` for each record, end to end. It is all -1 where its start is."""
        return gather(self.cells, np.ascontiguousarray(starts), self.index)


Item = Text | Located | InputError


def one_by_one(items: Iterable[Item]) -> Iterator[Located | InputError]:
    for item in items:
        yield from item.one_by_one() if isinstance(item, Text) else [item]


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
