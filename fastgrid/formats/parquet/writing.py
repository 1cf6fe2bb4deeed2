"""Writing `Puzzles` as Parquet. The bytes depend on the records, not on the blocks that they come in."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.columns import Coded, Column, Lines, Texts, offsets
from fastgrid.core.puzzles import Puzzles, grouped
from fastgrid.core.records import TYPES_KEY
from fastgrid.formats.parquet import pages
from fastgrid.formats.parquet._pages import with_lengths
from fastgrid.formats.parquet.pages import Bytes, Chunk
from fastgrid.formats.parquet.schema import Schema, for_tables, own_columns
from fastgrid.formats.records.block_lines import as_texts, texts_of

CELLS_A_PAGE = 1 << 20
_PAGES_A_ROW_GROUP = 32
_DEPTHS = {"cells": 2, "numbers": 2, "pairs": 3}


def write_alike(blocks: Iterable[Puzzles]) -> Iterator[Bytes]:
    """Yield a file of records that all have the keys and types of the first, as a generator's do."""
    ready, schema = map(for_tables, blocks), Schema()
    schema.add(first := next(ready))
    return write(chain([first], ready), schema)


def write(blocks: Iterable[Puzzles], schema: Schema) -> Iterator[Bytes]:
    """Yield a file, a row group at a time. The blocks are from `for_tables`."""
    each = (list(page) for page in grouped(blocks, CELLS_A_PAGE, _weights))
    groups = (_row_group(chain([page], islice(each, _PAGES_A_ROW_GROUP - 1)), schema) for page in each)
    return pages.write(groups, [_chunk(key, schema) for key in schema.names()])


def _weights(block: Puzzles) -> NDArray[np.int64]:
    """A byte of JSON counts as a cell."""
    texts = [column for key, column in block.meta.items() if isinstance(column, Texts) and key != "id"]
    return sum((column.spans[:, 1] - column.spans[:, 0] for column in texts), block.areas)


def _row_group(group: Iterable[list[Puzzles]], schema: Schema) -> tuple[int, list[Chunk]]:
    """Lists are encoded a page at a time. Other values wait, as a column that has just one needs no pages."""
    types = {key: schema.type_of(key) for key in schema.names()}
    lists = {key: _chunk(key, schema) for key in types if types[key] in _DEPTHS}
    waiting: dict[str, list[list[Column]]] = {key: [] for key in types if key not in lists}
    rows = 0
    for page in group:
        rows += sum(map(len, page))
        for key, chunk in lists.items():
            (_add_grids if types[key] == "cells" else _add_clues)(chunk, page)
        columns = [block.meta | own_columns(block) for block in page]
        for key, held in waiting.items():
            held.append(
                [own.get(key) or _missing(block, key) for block, own in zip(page, columns, strict=True)]
            )
    chunks = [
        lists.get(key) or _scalars(_chunk(key, schema), sort, waiting[key], rows)
        for key, sort in types.items()
    ]
    if stated := schema.stated_types():
        chunks.append(
            _scalars(Chunk(TYPES_KEY, "text", False), "json", [[Coded.constant(stated, rows)]], rows)
        )
    return rows, chunks


def _chunk(key: str, schema: Schema) -> Chunk:
    sort = schema.type_of(key)
    stored = {"cells": "int8", "numbers": schema.clue_type, "pairs": schema.clue_type, "json": "text"}
    return Chunk(key, stored.get(sort, sort), schema.is_optional(key), _DEPTHS.get(sort, 0))


def _missing(block: Puzzles, key: str) -> Column:
    """A clue field is JSON text where colour is mixed with black and white."""
    return texts_of(block, key) if key in block.layouts else Coded([], np.full(len(block), -1))


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays or [np.empty(0, np.int8)])


def _add_clues(chunk: Chunk, page: list[Puzzles]) -> None:
    key = chunk.name
    counts = [block.sizes(key) if key in block.layouts else np.zeros(len(block), np.int64) for block in page]
    fields = [block.fields()[key] for block in page if key in block.layouts]
    if len(fields) != 1:
        starts = offsets(_joined([np.diff(field.starts) for field in fields]), np.int32)
        fields = [Lines(starts, _joined([field.numbers for field in fields]))]
    chunk.add_lists(_joined(counts), fields[0])


def _add_grids(chunk: Chunk, page: list[Puzzles]) -> None:
    shapes, cells = [], []
    for block in page:
        present, own = block.grids.get(chunk.name, (np.zeros(1, np.bool_), np.empty(0, np.int8)))
        shapes.append(block.shapes if present.all() else block.shapes * present[:, None])
        cells.append(own)
    chunk.add_grids(_joined(shapes), _joined(cells))


def _scalars(chunk: Chunk, sort: str, held: list[list[Column]], rows: int) -> Chunk:
    """`held` has the column's parts, page by page."""
    if sort != "bool" and (value := _only_value(list(chain.from_iterable(held)))):
        chunk.add_repeated(bytes(_plain(Coded.constant(value[0], 1), sort)[1]), rows)
        return chunk
    chunk.gzip = chunk.name != "id"  # compressing ids would slow generation
    for page in held:
        present, values = zip(*(_plain(column, sort) for column in page), strict=True)
        chunk.add_values(_joined(list(present)), _joined(list(values)))
    return chunk


def _only_value(columns: list[Column]) -> list[Any]:
    """Return the value that every record has, in a list that is empty if there is no such value."""
    found: dict[str, Any] = {}
    for column in columns:
        if isinstance(column, Texts) or (least := column.codes.min()) < 0:
            return []
        values = column.values
        for value in values if len(values) == 1 else values[least : column.codes.max() + 1]:
            found[repr(value)] = value
            if len(found) > 1:
                return []
    return list(found.values())


def _plain(column: Column, sort: str) -> tuple[NDArray[np.bool_], NDArray[np.uint8]]:
    """Return which records have a value, and the bytes of those values."""
    if isinstance(column, Coded) and sort != "json":
        present = column.codes >= 0
        if sort != "text":
            values = np.array(
                [0 if value is None else value for value in column.values], pages.TYPES[sort][2]
            )
            return present, values[column.codes[present]].view(np.uint8)
        encoded = [(value or "").encode() for value in column.values]
        bounds = offsets(np.fromiter(map(len, encoded), np.int64))
        spans = np.column_stack((bounds[:-1], bounds[1:]))[column.codes[present]]
        return present, with_lengths(np.frombuffer(b"".join(encoded), np.uint8), spans, 0)
    data, spans, _ = as_texts(column)
    present = spans[:, 1] > spans[:, 0]
    spans = spans if present.all() else spans[present]
    return present, with_lengths(data, spans, int(sort == "text"))  # a string loses its quotes
