"""Writing any records as Parquet, with PyArrow. A first look at them all settles the columns."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow.parquet import ParquetWriter

from fastgrid.core.errors import InputError
from fastgrid.core.palette import as_json
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.parquet import MORE_AS_JSON
from fastgrid.formats.records import jsonl
from fastgrid.formats.records.blocks import Records
from fastgrid.formats.records.jsonl import AS_JSON
from fastgrid.nonogram.model import COLOUR_SHIFT, GAP_BIT

Part = Records | Puzzle

_MOST_COLUMNS, _BYTES_A_ROW_GROUP, _PUZZLES_AT_ONCE = 1000, 1 << 25, 64
_GRIDS = ("givens", "solution", "state")
_ORDER = ("kind", "version", "id", "width", "height", "palette", "rows", "columns", "clues", *_GRIDS)
_SORTS = {"kind": "text", "version": "int8", "width": "int16", "height": "int16", "palette": "json"}
_SCALARS = {
    "text": pa.string(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "int8": pa.int8(),
    "int16": pa.int16(),
}


class Survey:
    """The sorts of value that each key of some records has."""

    def __init__(self) -> None:
        self._sorts: dict[str, set[str]] = {}
        self._wide = False  # whether a clue may be too large for 16 bits

    def add(self, part: Part) -> None:
        if isinstance(part, Records):
            metas, grids = _metas(part), [key for key in _GRIDS[1:] if (part.index[key] >= 0).any()]
            numbers = part.clues if part.kind == "nurikabe" else _runs(part)[1]
        else:
            metas, grids = [part._meta], [key for key in _GRIDS if getattr(part, key) is not None]
            fields = part._clue_fields()
            numbers = np.array([np.max(line) for key in part._CLUES for line in fields[key] if line])
        self._wide |= bool(numbers.max(initial=0) >= 1 << 15)
        own = ["kind", "width", "height", *(("version", "palette") if part.palette else ())]
        found = [(key, _SORTS[key]) for key in own] + [(key, "cells") for key in grids]
        keys = ["clues"] if part.kind == "nurikabe" else ["rows", "columns"]
        found += [(key, "pairs" if part.palette else "numbers") for key in keys]
        found += dict.fromkeys(
            (key, _sort_of(value)) for meta in metas for key, value in meta.items() if value is not None
        )
        for key, sort in found:
            self._sorts.setdefault(key, set()).add(sort)
        if len(self._sorts) > _MOST_COLUMNS:
            raise InputError(
                f"the records have more keys than the limit of {_MOST_COLUMNS:,} Parquet columns"
            )

    def schema(self) -> Any:
        """A key whose values have no one type becomes a column of JSON text."""
        names = [key for key in _ORDER if key in self._sorts] + [
            key for key in self._sorts if key not in _ORDER
        ]
        if odd := [name for name in names if _sort_of(name) != "text"]:
            raise InputError(f"the key {odd[0]!a} cannot name a Parquet column")
        types = {name: self._type(name) for name in names}
        listed = json.dumps([name for name in names if types[name] is None and name not in AS_JSON])
        return pa.schema([(name, types[name] or pa.string()) for name in names], {MORE_AS_JSON: listed})

    def _type(self, name: str) -> Any:
        sorts, number = self._sorts[name], pa.int32() if self._wide else pa.int16()
        if name in AS_JSON:
            return None
        if sorts <= {"natural", "huge"} and (name == "seed" or "huge" in sorts):
            return pa.uint64()
        if sorts <= {"natural", "negative"}:
            return pa.int64()
        lists = {"cells": pa.int8(), "numbers": number, "pairs": pa.list_(number)}
        types = _SCALARS | {sort: pa.list_(pa.list_(item)) for sort, item in lists.items()}
        return types.get(next(iter(sorts))) if len(sorts) == 1 else None


def write(parts: Iterable[Part], schema: Any) -> Iterator[bytes]:
    """Yield a file, a row group at a time."""
    out, held, size = io.BytesIO(), [], 0
    with ParquetWriter(out, schema) as writer:
        for table in _tables(parts, schema):
            held.append(table)
            size += table.nbytes
            if size >= _BYTES_A_ROW_GROUP or len(held) >= 4096:
                writer.write_table(pa.concat_tables(held))
                yield out.getvalue()
                out.seek(0)
                out.truncate()
                held, size = [], 0
        if held:
            writer.write_table(pa.concat_tables(held))
    yield out.getvalue()


def _tables(parts: Iterable[Part], schema: Any) -> Iterator[Any]:
    in_json = {*AS_JSON, *json.loads(schema.metadata[MORE_AS_JSON])}
    rows: list[dict[str, Any]] = []
    for part in parts:
        if (
            isinstance(part, Records)
            and len(part) > 1
            and in_json.isdisjoint(set(_ORDER) - {"id", "palette"})
        ):
            if rows:
                yield _table(schema, in_json, rows, {})
                rows = []
            yield _of_block(schema, in_json, part)
            continue
        for puzzle in [part[at] for at in range(len(part))] if isinstance(part, Records) else [part]:
            grids = {key: grid.tolist() for key in _GRIDS if (grid := getattr(puzzle, key)) is not None}
            rows.append(jsonl.to_record(puzzle) | grids)
            if len(rows) == _PUZZLES_AT_ONCE:
                yield _table(schema, in_json, rows, {})
                rows = []
    if rows:
        yield _table(schema, in_json, rows, {})


def _table(schema: Any, in_json: set[str], rows: list[dict[str, Any]], ready: dict[str, Any]) -> Any:
    """`ready` has the columns that are not to be taken from the rows."""

    def column(field: Any) -> Any:
        if field.name in ready:
            return ready[field.name].cast(field.type)
        values = [row.get(field.name) for row in rows]
        if field.name in in_json:
            values = [None if v is None else jsonl.dumps(v).encode(errors="backslashreplace") for v in values]
        return pa.array(values, field.type)

    return pa.Table.from_arrays([column(field) for field in schema], schema=schema)


def _of_block(schema: Any, in_json: set[str], records: Records) -> Any:
    heights, widths = records.shapes.T
    same: dict[str, Any] = {"kind": records.kind}
    if records.palette:
        palette = jsonl.dumps(as_json(records.palette)).encode(errors="backslashreplace")
        same |= {"version": jsonl.VERSION, "palette": palette}
    ready = {key: pa.repeat(value, len(records)) for key, value in same.items()}
    ready |= {"width": pa.array(widths), "height": pa.array(heights)}
    for key in _GRIDS[1:]:
        if (present := records.index[key] >= 0).any():
            cells = records.grids(records.index[key])[np.repeat(present, records.areas)]
            lines = _lists(np.repeat(widths, heights * present), pa.array(cells))
            ready[key] = _lists(heights * present, lines, ~present)
    if records.kind == "nurikabe":
        ready["clues"] = _lists(heights, _lists(np.repeat(widths, heights), pa.array(records.clues)))
    else:
        counts, lengths, colours = _runs(records)
        across = np.repeat(np.tile([True, False], len(records)), records.shapes.ravel())
        for key, sides, chosen in (("rows", heights, across), ("columns", widths, ~across)):
            taken = np.repeat(chosen, counts)
            runs = pa.array(lengths[taken])
            if records.palette:
                pairs = np.column_stack((lengths[taken], colours[taken])).ravel()
                runs = _lists(np.full(len(runs), 2), pa.array(pairs))
            ready[key] = _lists(sides, _lists(counts[chosen], runs))
    return _table(schema, in_json, _metas(records), ready)


def _lists(sizes: NDArray[Any], items: Any, absent: NDArray[np.bool_] | None = None) -> Any:
    offsets = pa.array(np.concatenate(([0], np.cumsum(sizes))).astype(np.int32))
    return pa.ListArray.from_arrays(offsets, items, mask=None if absent is None else pa.array(absent))


def _runs(records: Records) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Return how many runs each line of some nonograms has, and the length and colour of each run."""
    clues, firsts, lines = records.clues, records.index["clues"], records.shapes.sum(axis=1)
    starts = _ranges(firsts + 2, lines)
    begins, ends = clues[firsts + 2], clues[firsts + 2 + lines]
    runs = clues[_ranges(firsts + begins, ends - begins)]
    return clues[starts + 1] - clues[starts], runs & ((1 << GAP_BIT) - 1), (runs >> COLOUR_SHIFT) + 1


def _ranges(starts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[Any]:
    """Return the numbers of several ranges, end to end."""
    numbers: NDArray[Any] = np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return numbers


def _metas(records: Records) -> list[dict[str, Any]]:
    starts, ends = records.index["meta"].tolist(), records.index["meta_end"].tolist()
    text = records.meta.data
    members = b"},{".join([text[start + 1 : end] for start, end in zip(starts, ends, strict=True)])
    metas: list[dict[str, Any]] = json.loads((b"[{%b}]" % members).decode())
    return metas


def _sort_of(value: Any) -> str:
    if isinstance(value, str):
        return "text" if value.isascii() or value == value.encode(errors="replace").decode() else "json"
    if type(value) is int and -(1 << 63) <= value < 1 << 64:
        return "negative" if value < 0 else "natural" if value < 1 << 63 else "huge"
    return {float: "float", bool: "bool"}.get(type(value), "json")
