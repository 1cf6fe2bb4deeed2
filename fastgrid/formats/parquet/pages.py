"""Writing Parquet straight from arrays: small numbers are packed into a few bits.

PyArrow's writer takes several times as long over nested lists as making the puzzles does. The numbers
of fields and enumerations here are those of the format's `parquet.thrift`. Pages are framed
as Snappy, but only the repeating levels of grids are compressed.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.formats.parquet import MAGIC, _pages
from fastgrid.formats.parquet.thrift import Byte, Long, Struct, encode, varint

Bytes = bytes | memoryview

_INT32, _INT64, _DOUBLE, _BYTE_ARRAY = 1, 2, 5, 6
_PLAIN, _RLE, _DICTIONARY = 0, 3, 8
_REQUIRED, _REPEATED, _LIST = 0, 2, 3
_DATA_PAGE, _DICTIONARY_PAGE, _SNAPPY = 0, 2, 1
# Page headers are many, so they are templates of Thrift: the sort, both sizes, and then the count of
# entries with their encoding. Levels are always RLE.
_HEADER = b"\x15%c\x15%b\x15%b%b\0"
_OF_DATA, _OF_DICTIONARY = b"\x2c\x15%b\x15%c\x15\x06\x15\x06\0", b"\x4c\x15%b\x15\0\0"
# Each sort of value: its physical type, its converted (6) and logical (10) types, and how NumPy writes it.
_SORTS: dict[str, tuple[int, Struct, str]] = {
    "int8": (_INT32, {6: 15, 10: {10: {1: Byte(8), 2: True}}}, "<i4"),
    "int16": (_INT32, {6: 16, 10: {10: {1: Byte(16), 2: True}}}, "<i4"),
    "uint64": (_INT64, {6: 14, 10: {10: {1: Byte(64), 2: False}}}, "<u8"),
    "float": (_DOUBLE, {}, "<f8"),
    "text": (_BYTE_ARRAY, {6: 0, 10: {1: {}}}, ""),
}


class Column:
    """One column of one row group, filled a page at a time. `depth` is how deep its lists are nested."""

    def __init__(self, name: str, sort: str, depth: int = 0, dictionary: Iterable[Any] | None = None) -> None:
        self.name, self.sort, self.depth = name, sort, depth
        self.parts: list[Bytes] = []
        self.entries = self._width = self.unpacked = 0
        if dictionary is not None:
            values = list(dictionary)
            self._width = next(width for width in (1, 2, 4, 8) if len(values) <= 1 << width)
            self._frame(_DICTIONARY_PAGE, _OF_DICTIONARY % varint(2 * len(values)), [self._plain(values)])
        self._first_page = sum(map(len, self.parts))

    def repeat(self, count: int) -> None:
        """Add the dictionary's first value, so many times."""
        self._page(count, [bytes([self._width]), _run(count, 0)])

    def add(self, values: list[Any]) -> None:
        self._page(len(values), [self._plain(values)])

    def add_numbered(self, head: str, numbers: NDArray[np.int64]) -> None:
        self._page(len(numbers), [_pages.numbered(head.encode(), np.ascontiguousarray(numbers))])

    def add_grids(self, grids: NDArray[Any]) -> None:
        """Add a stack of grids. With a dictionary, it must list the numbers from 0 up."""
        self._page(grids.size, self._numbers(grids.ravel()), _grid_levels(*grids.shape))

    def add_lines(self, starts: NDArray[np.int32], lines: int, numbers: NDArray[Any]) -> None:
        """Add records of so many lines each, of any length. At depth 3, their items are pairs."""
        entries, levels = _levels(starts, lines, self.depth)
        self._page(entries, [levels, *self._numbers(numbers.ravel())])

    def schema(self) -> list[Struct]:
        physical, types, _ = _SORTS[self.sort]
        elements: list[Struct] = []
        *names, last = self._path()
        for outer, inner in zip(names[::2], names[1::2], strict=True):
            elements += [
                {3: _REQUIRED, 4: outer, 5: 1, 6: _LIST, 10: {3: {}}},
                {3: _REPEATED, 4: inner, 5: 1},
            ]
        return [*elements, {1: physical, 3: _REQUIRED, 4: last} | types]

    def describe(self, offset: int) -> Struct:
        size, encodings = (
            Long(sum(map(len, self.parts))),
            [_PLAIN, _RLE, _DICTIONARY][: 3 if self._width else 2],
        )
        about: Struct = {
            1: _SORTS[self.sort][0],
            2: encodings,
            3: self._path(),
            4: _SNAPPY,
            5: Long(self.entries),
        }
        about |= {6: Long(self.unpacked), 7: size, 9: Long(offset + self._first_page)}
        return {2: Long(0), 3: about | ({11: Long(offset)} if self._width else {})}

    def _path(self) -> list[str]:
        return [self.name, *("list", "element") * self.depth]

    def _plain(self, values: Any) -> bytes:
        if self.sort == "text":
            return b"".join(_sized([value.encode()]) for value in values)
        return np.asarray(values).astype(_SORTS[self.sort][2]).tobytes()

    def _numbers(self, numbers: NDArray[Any]) -> list[Bytes]:
        if not self._width:
            return [self._plain(numbers)]
        return [bytes([self._width]), *_packed(numbers, self._width)]

    def _page(self, entries: int, body: list[Bytes], lead: tuple[int, bytes] = (0, b"")) -> None:
        encoding = _DICTIONARY if self._width else _PLAIN
        self._frame(_DATA_PAGE, _OF_DATA % (varint(2 * entries), 2 * encoding), body, lead)
        self.entries += entries

    def _frame(self, sort: int, about: bytes, body: list[Bytes], lead: tuple[int, bytes] = (0, b"")) -> None:
        """`lead` comes before the body: its size, and its compressed bytes."""
        size = lead[0] + sum(map(len, body))
        packed = [varint(size), lead[1], *_literal(body)]
        header = _HEADER % (2 * sort, varint(2 * size), varint(2 * sum(map(len, packed))), about)
        self.parts += [header, *packed]
        self.unpacked += len(header) + size


def write(groups: Iterable[tuple[int, list[Column]]]) -> Iterator[Bytes]:
    """Yield a file, from one or more row groups: how many rows each has, and its columns."""
    yield MAGIC
    offset, total, described = len(MAGIC), 0, list[Struct]()
    for rows, columns in groups:
        start, chunks = offset, []
        for column in columns:
            chunks.append(column.describe(offset))
            offset += sum(map(len, column.parts))
            yield from column.parts
        unpacked = sum(column.unpacked for column in columns)
        described.append(
            {1: chunks, 2: Long(unpacked), 3: Long(rows), 5: Long(start), 6: Long(offset - start)}
        )
        total += rows
    schema = [{4: "schema", 5: len(columns)}, *(element for column in columns for element in column.schema())]
    footer = encode({1: 1, 2: schema, 3: Long(total), 4: described, 6: "fastgrid"})
    yield footer + len(footer).to_bytes(4, "little") + MAGIC


def _run(count: int, value: int) -> bytes:
    return varint(2 * count) + bytes([value]) if count else b""


def _packed(values: NDArray[Any], width: int) -> list[Bytes]:
    """A run of values in 1, 2, 4 or 8 bits each, padded to a multiple of eight."""
    bits = np.packbits(values, bitorder="little") if width == 1 else _pages.pack(values, width)
    return [varint(2 * len(bits) // width + 1), bits.data]


def _sized(parts: list[Bytes]) -> bytes:
    return b"".join([sum(map(len, parts)).to_bytes(4, "little"), *parts])


def _levels(starts: NDArray[np.int32], lines: int, depth: int) -> tuple[int, bytes]:
    """Return how many entries a page has, and their repetition and definition levels."""
    repetitions, definitions = _pages.list_levels(starts, lines, depth == 3)
    return len(repetitions), _sized(_packed(repetitions, 2)) + _sized([definitions.data])


@lru_cache(4)
def _grid_levels(count: int, height: int, width: int) -> tuple[int, bytes]:
    """Return the size of the levels, and the levels as Snappy's elements: every four grids repeat."""
    area = height * width
    levels = _levels(np.arange(0, count * area + 1, width, dtype=np.int32), height, 2)[1]
    head = 9 + area  # past the lengths in front, and one period
    copies = max(count * area // 4 - head, 0) // 64
    copy = bytes([63 << 2 | 3]) + area.to_bytes(4, "little")
    return len(levels), b"".join(
        [*_literal([levels[:head]]), copy * copies, *_literal([levels[head + 64 * copies :]])]
    )


def _literal(parts: list[Bytes]) -> list[Bytes]:
    size = sum(map(len, parts))
    return [bytes([63 << 2]) + (size - 1).to_bytes(4, "little"), *parts] if size else []
