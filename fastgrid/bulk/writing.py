"""Writing puzzles in any format."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.chunks import Chunk, puzzles_in
from fastgrid.bulk.driver import drive
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Collection, Puzzles
from fastgrid.core.records import as_puzzle, is_clue_key
from fastgrid.formats import table
from fastgrid.formats.collection import Reading
from fastgrid.formats.io.draft import reporting
from fastgrid.formats.io.located import Located
from fastgrid.formats.io.sink import Sink, Target
from fastgrid.formats.records import block_lines, jsonl

_CELLS_A_PIECE, _CELLS_A_PIECE_WITH_STEPS = 1 << 19, 1 << 12


def write(
    puzzles: Puzzle | Collection | Iterable[Batch], target: Target, *, format: str | None = None
) -> None:
    """Write a puzzle, puzzles, records or batches to a file, an open stream or `-` (standard output).

    The format is told from the suffix, unless it is named; a stream gets JSON Lines. If anything
    fails, an existing file is left as it was, and the whole records are in FILE.partial.
    """
    format = "parquet" if _is_parquet(target, format) else format_for(target, format)
    if isinstance(puzzles, Reading) and format in ("jsonl", "parquet"):
        items: Iterator[Any] = puzzles._blocks()
    elif isinstance(puzzles, (Puzzle, Batch)):
        items = iter([puzzles])
    elif isinstance(puzzles, Mapping) and _is_record(puzzles):
        items = iter([as_puzzle(puzzles)])
    else:
        items = puzzles_in(puzzles, Batch, as_puzzle)  # which keeps the nulls in their metadata
    items = chain(list(islice(items, 1)), items)  # a lazy reader opens its file before ours is touched
    if format == "parquet":
        _write_parquet(items, target)
        return
    with Sink(target) as sink:
        write_to(sink.write, items, format)


def _is_record(mapping: Mapping[str, Any]) -> bool:
    """Tell a record from a dict of columns: by its kind or, with none, by whether its clues are stacks."""
    if "kind" in mapping:
        return isinstance(mapping["kind"], str)
    axes = 3 if "palette" in mapping else 2  # of one record's clues
    return not any(is_clue_key(key) and getattr(value, "ndim", 0) > axes for key, value in mapping.items())


def _is_parquet(target: Target, format: str | None) -> bool:
    return str(format or target).lower().rpartition(".")[2] == "parquet"


def _write_parquet(items: Iterable[Puzzle | Puzzles | Batch], target: Target) -> None:
    from fastgrid.bulk.spool import Spool
    from fastgrid.formats.parquet import writing

    with reporting("the temporary copy of the records"), TemporaryFile() as file:
        each = (part for item in items for part in (blocks_of(item) if isinstance(item, Batch) else [item]))
        spool = Spool(file, each, for_parquet=True)
        with Sink(target) as sink:
            for part in writing.write(spool, spool.schema):
                sink.write_whole(bytes(part))


def format_for(target: Target, format: str | None) -> str:
    """Return the format of text that a file is to have."""
    if _is_parquet(target, format):
        raise InputError(
            "commands write Parquet only as a folder of shards: `generate`, `convert` or `pack` with "
            "`-o FOLDER`"
        )
    if isinstance(format, str) and format.lower().endswith(".gz"):
        if not str(target).lower().endswith(".gz"):
            raise InputError(f"for {format}, name a file that ends in .gz")
        format = format[:-3]
    if format is not None:
        return table.named(format, table.WRITABLE)
    if not isinstance(target, (str, os.PathLike)):
        return "jsonl"
    path = os.fspath(target)
    if found := table.by_suffix(path, table.WRITABLE):
        return found
    if os.path.splitext(path.removesuffix(".gz"))[1]:
        suffixes = ", ".join(suffix for name in table.WRITABLE for suffix in table.FORMATS[name].suffixes[:1])
        raise InputError(
            f"cannot tell a format from this suffix; use one of {suffixes}, or name the format", path
        )
    return "jsonl"


def write_to(
    put: Callable[[str | memoryview], None], items: Iterable[Puzzle | Batch], format: str, jobs: int = 1
) -> None:
    writer = table.FORMATS[format].write
    assert writer is not None
    for piece in json_lines(items, jobs) if format == "jsonl" else writer(_held(items, format)):
        put(piece)


def json_lines(items: Iterable[Puzzle | Puzzles | Batch], jobs: int) -> Iterator[str | memoryview]:
    def unread() -> Iterator[Any]:
        for item in items:
            if isinstance(item, Batch):
                yield from (Chunk(len(part), part._records) for part in _parts(item, _CELLS_A_PIECE))
            else:
                yield Located("", 0, item) if isinstance(item, Puzzle) else item

    with closing(drive(unread(), lambda block: [block_lines.records(block).data], None, jobs)) as pieces:
        for piece in pieces:
            yield jsonl.line_of(piece.puzzle) if isinstance(piece, Located) else piece


def blocks_of(batch: Batch, cells: int = _CELLS_A_PIECE) -> Iterator[Puzzles]:
    """Yield a batch's whole records, about so many cells at a time."""
    return (block for part in _parts(batch, cells) for block in part._records())


def _parts(batch: Batch, cells: int) -> list[Batch]:
    cells = _CELLS_A_PIECE_WITH_STEPS if batch._steps else cells
    return batch._parts(-(-cells // (batch._shape[0] * batch._shape[1])))


def _held(items: Iterable[Puzzle | Batch], format: str) -> Iterator[Puzzle]:
    """Yield the puzzles, up to one that the format cannot hold without changing it."""
    entry = table.FORMATS[format]
    puzzles = (puzzle for item in items for puzzle in (item if isinstance(item, Batch) else [item]))
    for count, puzzle in enumerate(puzzles):
        if count and entry.single:
            raise InputError(f"a {format} file holds one puzzle; use .nonpack, .xml or .jsonl for more")
        if puzzle.givens is not None and not entry.keeps("givens", puzzle.givens):
            raise InputError(
                f"{format} cannot hold givens, and the puzzle would be another without them; use .jsonl"
            )
        if puzzle.palette is not None and not entry.keeps("palette", puzzle.palette):
            raise InputError(f"{format} cannot hold a colour puzzle; use .jsonl, .xml, .non or .g")
        yield puzzle
