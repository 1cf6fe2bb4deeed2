"""Parquet's pages and footer, straight from arrays: small numbers are packed into a few bits.

PyArrow's writer takes several times as long over nested lists as making the puzzles does. The numbers
of fields and enumerations here are those of the format's `parquet.thrift`. Lists are framed as Snappy, but
only the repeating levels of grids are compressed.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Lines
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.parquet import MAGIC, _pages
from fastgrid.formats.parquet.thrift import Byte, Long, Struct, encode, varint

Bytes = bytes | memoryview

_BOOLEAN, _INT32, _INT64, _DOUBLE, _BYTE_ARRAY = 0, 1, 2, 5, 6
_PLAIN, _RLE, _DICTIONARY = 0, 3, 8
_REQUIRED, _OPTIONAL, _REPEATED, _LIST = 0, 1, 2, 3
_DATA_PAGE, _DICTIONARY_PAGE, _SNAPPY, _GZIP = 0, 2, 1, 2
# Page headers are many, so they are templates of Thrift: the sort, both sizes, and then the count of
# entries with their encoding. Levels are always RLE.
_HEADER = b"\x15%c\x15%b\x15%b%b\0"
_OF_DATA, _OF_DICTIONARY = b"\x2c\x15%b\x15%c\x15\x06\x15\x06\0", b"\x4c\x15%b\x15\0\0"

TYPES: dict[str, tuple[int, Struct, str]] = {
    "bool": (_BOOLEAN, {}, "?"),
    "int8": (_INT32, {6: 15, 10: {10: {1: Byte(8), 2: True}}}, "<i4"),
    "int16": (_INT32, {6: 16, 10: {10: {1: Byte(16), 2: True}}}, "<i4"),
    "int32": (_INT32, {}, "<i4"),
    "int64": (_INT64, {}, "<i8"),
    "uint64": (_INT64, {6: 14, 10: {10: {1: Byte(64), 2: False}}}, "<u8"),
    "float": (_DOUBLE, {}, "<f8"),
    "text": (_BYTE_ARRAY, {6: 0, 10: {1: {}}}, ""),
}
"""Each type of value: its physical type, its converted (6) and logical (10) types, and NumPy's type."""


class Chunk:
    """One column of one row group, filled a page at a time. `depth` is how deep its lists are nested."""

    def __init__(self, name: str, type: str, optional: bool, depth: int = 0) -> None:
        self.name, self._type, self._optional, self._depth = name, type, optional, depth
        self.gzip = False
        """Whether to compress its pages. Set it before adding any."""
        self._parts: list[Bytes] = []
        self._entries = self._unpacked = 0
        self._dictionary = 0, b""  # how many values it has, and their bytes
        self._small = True  # whether the lists' numbers have all fitted the dictionary so far

    def add_repeated(self, value: bytes, count: int) -> None:
        """Fill the whole chunk with one value."""
        self._dictionary = 1, value
        levels = [_sized([_run(count, 1)])] * self._optional
        self._page(count, _DICTIONARY, [*levels, b"\1", _run(count, 0)])

    def add_values(self, present: NDArray[np.bool_], values: NDArray[np.uint8]) -> None:
        levels = [_sized(_packed(present, 1))] if self._optional else []
        values = np.packbits(values, bitorder="little") if self._type == "bool" else values
        self._page(len(present), _PLAIN, [*levels, values.data])

    def add_lists(self, counts: NDArray[np.int64], lines: Lines) -> None:
        """Add records of so many lines each. One with no lines is null."""
        entries, levels = _levels(counts, lines.starts, self._depth == 3, self._optional)
        encoding, numbers = self._numbers(lines.numbers.ravel())
        self._page(entries, encoding, [levels, *numbers])

    def add_grids(self, shapes: NDArray[np.int64], cells: NDArray[np.int8]) -> None:
        """Add grids that lie end to end. One with no rows is null."""
        if not len(cells) or (shapes[1:] != shapes[:-1]).any():
            self.add_lists(shapes[:, 0], Lines.of_rows(shapes, cells))
        else:
            levels = _grid_levels(len(shapes), *shapes[0].tolist(), self._optional)
            self._page(len(cells), *self._numbers(cells), levels)

    def _numbers(self, numbers: NDArray[Any]) -> tuple[int, list[Bytes]]:
        """A number is its own place in the dictionary, which counts up from 0, but for -1 at 255."""
        most = bits = int(np.bitwise_or.reduce(numbers))  # negative if any is, and quicker than a maximum
        if not 0 <= bits < 255:
            most = int(numbers.max())
        self._small &= most < 255
        if not self._small or not len(numbers):
            return _PLAIN, [numbers.astype("<i4").tobytes()]
        size = 256 if bits < 0 else most + 1
        if size > self._dictionary[0]:
            self._dictionary = size, np.array([*range(255), -1][:size], "<i4").tobytes()
        width = next(width for width in (1, 2, 4, 8) if size <= 1 << width)
        return _DICTIONARY, [bytes([width]), *_packed(numbers, width)]

    def _page(
        self, entries: int, encoding: int, body: list[Bytes], lead: tuple[int, bytes] = (0, b"")
    ) -> None:
        self._parts += self._framed(_DATA_PAGE, _OF_DATA % (varint(2 * entries), 2 * encoding), body, lead)
        self._entries += entries

    def _framed(self, sort: int, about: bytes, body: list[Bytes], lead: tuple[int, bytes]) -> list[Bytes]:
        """`lead` comes before the body: its size, and its bytes as Snappy's elements."""
        size = lead[0] + sum(map(len, body))
        if self.gzip:
            packed = list(encoded(map(memoryview, body), compressed=True))
        else:
            packed = [varint(size), lead[1], *_literal(body)]
        header = _HEADER % (2 * sort, varint(2 * size), varint(2 * sum(map(len, packed))), about)
        self._unpacked += len(header) + size
        return [header, *packed]

    def finished(self, offset: int) -> tuple[list[Bytes], Struct]:
        """Return the chunk's bytes, and its description for the footer."""
        count, values = self._dictionary
        head = (
            self._framed(_DICTIONARY_PAGE, _OF_DICTIONARY % varint(2 * count), [values], (0, b""))
            if count
            else []
        )
        parts = head + self._parts
        about: Struct = {
            1: TYPES[self._type][0],
            2: [_PLAIN, _RLE, _DICTIONARY][: 3 if count else 2],
            3: self._path(),
            4: _GZIP if self.gzip else _SNAPPY,
            5: Long(self._entries),
            6: Long(self._unpacked),
            7: Long(sum(map(len, parts))),
            9: Long(offset + sum(map(len, head))),
        }
        return parts, about | ({11: Long(offset)} if count else {})

    def schema(self) -> list[Struct]:
        physical, types, _ = TYPES[self._type]
        elements: list[Struct] = []
        *names, last = self._path()
        for outer, inner in zip(names[::2], names[1::2], strict=True):
            elements += [
                {3: _REQUIRED, 4: outer, 5: 1, 6: _LIST, 10: {3: {}}},
                {3: _REPEATED, 4: inner, 5: 1},
            ]
        elements.append({1: physical, 3: _REQUIRED, 4: last} | types)
        elements[0][3] = _OPTIONAL if self._optional else _REQUIRED
        return elements

    def _path(self) -> list[str]:
        return [self.name, *("list", "element") * self._depth]


def write(groups: Iterable[tuple[int, list[Chunk]]], chunks: list[Chunk]) -> Iterator[Bytes]:
    """Yield a file from row groups, each a count of rows and its columns. `chunks` serve if there is none."""
    yield MAGIC
    offset, total, described = len(MAGIC), 0, list[Struct]()
    for rows, chunks in groups:
        start, columns = offset, []
        for chunk in chunks:
            parts, about = chunk.finished(offset)
            columns.append({2: Long(0), 3: about})
            offset += about[7]
            yield from parts
        unpacked = sum(chunk._unpacked for chunk in chunks)
        described.append(
            {1: columns, 2: Long(unpacked), 3: Long(rows), 5: Long(start), 6: Long(offset - start)}
        )
        total += rows
    schema = [{4: "schema", 5: len(chunks)}, *(element for chunk in chunks for element in chunk.schema())]
    footer = encode({1: 1, 2: schema, 3: Long(total), 4: described, 6: "fastgrid"})
    yield footer + len(footer).to_bytes(4, "little") + MAGIC


def _run(count: int, value: int) -> bytes:
    return varint(2 * count) + bytes([value])


def _packed(values: NDArray[Any], width: int) -> list[Bytes]:
    """A run of values in 1, 2, 4 or 8 bits each, padded to a multiple of eight."""
    bits = np.packbits(values, bitorder="little") if width == 1 else _pages.pack(values, width)
    return [varint(2 * len(bits) // width + 1), bits.data]


def _sized(parts: list[Bytes]) -> bytes:
    return b"".join([sum(map(len, parts)).to_bytes(4, "little"), *parts])


def _levels(
    counts: NDArray[Any], starts: NDArray[np.int32], pairs: bool, optional: bool
) -> tuple[int, bytes]:
    """Return how many entries a page has, and their repetition and definition levels."""
    repetitions, definitions = _pages.list_levels(np.ascontiguousarray(counts), starts, pairs, optional)
    return len(repetitions), _sized(_packed(repetitions, 2)) + _sized([definitions.data])


@lru_cache(4)
def _grid_levels(count: int, height: int, width: int, optional: bool) -> tuple[int, bytes]:
    """Return the size of the levels, and the levels as Snappy's elements: every four grids repeat."""
    area = height * width
    starts = np.arange(0, count * area + 1, width, dtype=np.int32)
    levels = _levels(np.full(count, height), starts, False, optional)[1]
    head = 9 + area  # past the lengths in front, and one period
    copies = max(count * area // 4 - head, 0) // 64
    copy = bytes([63 << 2 | 3]) + area.to_bytes(4, "little")
    return len(levels), b"".join(
        [*_literal([levels[:head]]), copy * copies, *_literal([levels[head + 64 * copies :]])]
    )


def _literal(parts: list[Bytes]) -> list[Bytes]:
    size = sum(map(len, parts))
    return [bytes([63 << 2]) + (size - 1).to_bytes(4, "little"), *parts] if size else []
