"""Reading Parquet. Its columns become the text of records, which is parsed in blocks like any other."""

import json
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra
from fastgrid.formats.io.located import Located, placed
from fastgrid.formats.parquet import MORE_AS_JSON
from fastgrid.formats.records import jsonl
from fastgrid.formats.records.blocks import Item, Text
from fastgrid.formats.records.jsonl import AS_JSON
from fastgrid.parsing.format import attempt

_VALUES_A_BATCH, _MOST_ROWS = 1 << 19, 2048


def read(source: str, stream: IO[bytes]) -> Iterator[Item]:
    """Rows are numbered as lines are."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra("reading Parquet", "parquet") from None
    from fastgrid.formats.parquet.columns import text_of

    number = 1
    try:
        file = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        as_json = {*AS_JSON, *_listed_as_json(file.metadata.metadata or {})}
        for rows in file.iter_batches(_rows_a_batch(file.metadata), use_threads=False):
            original = partial(_one_by_one, source, rows, as_json, number)
            if len(rows) > 1 and (text := text_of(rows, as_json)):
                yield Text(source, number, len(rows), text, original)
            else:
                yield from original(number, len(rows))
            number += len(rows)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise _unreadable(error, number) from None


def rows(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Yield each row as it stands, with its nulls, whether or not it is a puzzle."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra("reading Parquet", "parquet") from None
    number = 1
    try:
        file = ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        for batch in file.iter_batches(_rows_a_batch(file.metadata), use_threads=False):
            yield from batch.to_pylist()
            number += len(batch)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise _unreadable(error, number) from None


def _listed_as_json(metadata: dict[bytes, bytes]) -> list[str]:
    names = json.loads(metadata.get(MORE_AS_JSON, b"[]"))
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"its {MORE_AS_JSON.decode()} must list the names of columns")
    return names


def _rows_a_batch(metadata: Any) -> int:
    if not metadata.num_row_groups:
        return 1
    group = metadata.row_group(0)
    values = sum(group.column(at).num_values for at in range(group.num_columns))
    return int(min(max(_VALUES_A_BATCH * group.num_rows // max(values, 1), 1), _MOST_ROWS))


def _one_by_one(
    source: str, rows: Any, as_json: set[str], first: int, start: int, count: int
) -> Iterator[Located | InputError]:
    """Read so many of a batch's rows from the number `start`. The batch's own first is `first`."""
    try:
        listed = rows.slice(start - first, count).to_pylist()
    except (ValueError, OverflowError) as error:
        if count == 1:
            yield placed(source, start, _unreadable(error, start))
        for number in range(start, start + count) if count > 1 else ():
            yield from _one_by_one(source, rows, as_json, first, number, 1)
        return
    for number, row in enumerate(listed, start):
        yield placed(source, number, attempt(jsonl.from_row, row, as_json))


def _unreadable(error: Exception, number: int) -> InputError:
    return InputError(f"cannot be read as Parquet: {str(error).strip()}", line=number)
