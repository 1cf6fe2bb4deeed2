"""Writing puzzles in any format."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from reprlib import repr as short

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import jsonl, table
from fastgrid.formats.sink import Sink, Target

_CELLS_A_PIECE = 1 << 19


def write(
    puzzles: Puzzle | Iterable[Puzzle] | Iterable[Batch], target: Target, *, format: str | None = None
) -> None:
    """Write a puzzle, puzzles or batches to a file, an open stream or `-` (standard output).

    The format is told from the suffix, unless it is named; a stream gets JSON Lines. If anything
    fails, an existing file is left as it was, and the whole records are in FILE.partial.
    """
    format = format_for(target, format)
    if not isinstance(puzzles, (Puzzle, Iterable)):
        raise InputError(f"expected puzzles, not {short(puzzles)}")
    items = iter([puzzles] if isinstance(puzzles, (Puzzle, Batch)) else puzzles)
    head = list(islice(items, 1))  # a lazy reader opens its file before ours is touched
    with Sink(target) as sink:
        write_to(sink.write, chain(head, items), format)


def format_for(target: Target, format: str | None) -> str:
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
    if format == "jsonl":
        pieces: Iterable[str | memoryview] = ordered_map(_json_lines, _pieces(items), jobs)
    else:
        pieces = writer(
            puzzle for item in _pieces(items) for puzzle in (item if isinstance(item, Batch) else [item])
        )
    for piece in pieces:
        put(piece)


def _pieces(items: Iterable[object]) -> Iterator[Puzzle | Batch]:
    for item in items:
        if isinstance(item, Batch):
            yield from item._parts(_CELLS_A_PIECE)
        elif isinstance(item, Puzzle):
            yield item
        else:
            raise InputError(f"expected a puzzle, not {short(item)}")


def _json_lines(item: Puzzle | Batch) -> str | memoryview:
    if isinstance(item, Batch):
        return jsonl.encode_packed(item._generator, item.generator, item.seed, item._rows, item._indices)
    return next(jsonl.write([item]))
