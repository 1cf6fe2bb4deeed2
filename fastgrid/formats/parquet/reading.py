"""Reading Parquet, with PyArrow, a batch of rows at a time."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import IO, Any, NamedTuple

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra
from fastgrid.core.puzzles import Puzzles
from fastgrid.core.records import TYPES_KEY, is_clue_key
from fastgrid.formats.io.located import Located, placed
from fastgrid.formats.parquet import ALWAYS_JSON, MOST_VALUES
from fastgrid.formats.records import jsonl
from fastgrid.parsing.format import attempt

_VALUES_A_BATCH, _MOST_ROWS, _FEWEST_ROWS = 1 << 20, 4096, 2
_LISTED_AS_JSON = b"fastgrid.json"  # in the metadata of files from 0.2.0, in place of the column `TYPES_KEY`
_PUZZLE_KEYS = ("kind", "version", "id", "width", "height", "palette", "givens", TYPES_KEY)


class Rows(NamedTuple):
    """A batch of rows that are not yet checked. They are numbered as lines are."""

    source: str
    line: int
    batch: Any
    as_json: set[str]

    def _cut(self, first: int, end: int) -> "Rows":
        return self._replace(line=self.line + first, batch=self.batch.slice(first, end - first))

    def one_by_one(self) -> Iterator[Located | InputError]:
        """Read it with Python alone."""
        try:
            listed = _listed(self.batch)
        except (ValueError, OverflowError) as error:
            if len(self.batch) == 1:
                yield placed(self.source, self.line, _unreadable(error, self.line))
            for at in range(len(self.batch)) if len(self.batch) > 1 else ():
                yield from self._cut(at, at + 1).one_by_one()
            return
        for number, row in enumerate(listed, self.line):
            yield placed(self.source, number, attempt(jsonl.from_row, row, self.as_json))

    def parsed(self) -> Iterator[Puzzles | Located | InputError]:
        from fastgrid.formats.parquet.columns import runs_of

        for first, end in pairwise(runs_of(self.batch)):
            yield from self._cut(first, end)._parsed_run()

    def _parsed_run(self) -> Iterator[Puzzles | Located | InputError]:
        """Halve a run until the unusual rows are in small parts of their own."""
        from fastgrid.formats.parquet.columns import puzzles_of

        count = len(self.batch)
        if count >= _FEWEST_ROWS and (puzzles := puzzles_of(self.batch, self.as_json)):
            puzzles.source, puzzles.line_numbers = self.source, np.arange(self.line, self.line + count)
            yield puzzles
        elif count < 4 * _FEWEST_ROWS:
            yield from self.one_by_one()
        else:
            yield from self._cut(0, count // 2)._parsed_run()
            yield from self._cut(count // 2, count)._parsed_run()


def read(source: str, stream: IO[bytes], bare: bool = False) -> Iterator[Rows]:
    """With `bare`, leave out the columns that solving does not need, as decoding them takes longer."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile, read_metadata
    except ImportError:
        raise missing_extra("reading Parquet", "parquet") from None
    from fastgrid.formats.parquet.columns import SHARED, with_times_as_text
    from fastgrid.formats.parquet.limits import check_chunk

    number = 1
    try:
        metadata = read_metadata(stream)
        names = [
            name for name in metadata.schema.to_arrow_schema().names if not name.startswith("__index_level_")
        ]
        if bare and "kind" in names and any(map(is_clue_key, names)):
            names = [name for name in names if name in _PUZZLE_KEYS or is_clue_key(name)]
        shared = [name for name in SHARED if name in names]
        file = ParquetFile(
            stream, metadata=metadata, read_dictionary=shared, buffer_size=1 << 20, pre_buffer=False
        )
        as_json = {*ALWAYS_JSON, *_listed_as_json(metadata.metadata or {})}
        for group in range(metadata.num_row_groups):
            chunks = metadata.row_group(group)
            for at in range(chunks.num_columns):
                if (chunk := chunks.column(at)).path_in_schema.startswith(tuple(names)):
                    check_chunk(stream, chunk, metadata.schema.column(at).max_repetition_level)
            size = _rows_a_batch(chunks)
            for batch in file.iter_batches(size, [group], names, use_threads=False):
                if len(batch):
                    yield Rows(source, number, with_times_as_text(batch), as_json)
                number += len(batch)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError, RecursionError) as error:
        raise _unreadable(error, number) from None


def rows(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Yield each row as it is, whether or not it is a record."""
    for part in read("", stream):
        try:
            yield from _listed(part.batch)
        except (ValueError, OverflowError) as error:
            raise _unreadable(error, part.line) from None


def _listed(batch: Any) -> Any:
    """Return the rows as dicts, unless there is a cell past the limit that `check_chunk` did not see."""
    from fastgrid.formats.parquet.columns import largest_cell
    from fastgrid.formats.parquet.limits import past_the_limit

    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        if largest_cell(column) > MOST_VALUES:
            raise past_the_limit(name)
    return batch.to_pylist()


def _listed_as_json(metadata: dict[bytes, bytes]) -> list[str]:
    names = json.loads(metadata.get(_LISTED_AS_JSON, b"[]"))
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"its {_LISTED_AS_JSON.decode()} must list the names of columns")
    return names


def _rows_a_batch(group: Any) -> int:
    """Return how many of a row group's rows have about `_VALUES_A_BATCH` values."""
    chunks, count = [group.column(at) for at in range(group.num_columns)], max(group.num_rows, 1)
    values = sum(max(chunk.num_values, chunk.total_uncompressed_size // 4) for chunk in chunks)
    return int(min(max(_VALUES_A_BATCH * count // max(values, 1), 1), _MOST_ROWS))


def _unreadable(error: Exception, number: int) -> InputError:
    ours = isinstance(error, InputError)
    return InputError(str(error) if ours else f"cannot be read as Parquet: {str(error).strip()}", line=number)
