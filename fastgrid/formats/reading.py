"""Reading puzzles from a file, a folder or a stream, in any format."""

import io
import os
import re
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from reprlib import repr as short
from typing import IO, Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import manifest, not_puzzles, table
from fastgrid.formats.collection import Reading
from fastgrid.formats.io.located import Located as Located
from fastgrid.formats.io.located import placed
from fastgrid.formats.parquet import MAGIC
from fastgrid.formats.records import blocks, jsonl
from fastgrid.formats.records.blocks import Item, one_by_one
from fastgrid.parsing import puzzlink
from fastgrid.parsing.lines import Lines

Source = str | os.PathLike[str] | IO[Any]

_PLAIN = (".txt", ".csv", ".tsv", ".parquet")


def read(
    source: Source, *, format: str | None = None, on_error: Callable[[InputError], object] | None = None
) -> Iterator[Puzzle]:
    """Yield the puzzles of a file, a folder, a puzz.link URL, an open stream or `-` (standard input), lazily.

    The format is told from the content and the suffix, unless it is named. A bad record raises an
    InputError, or is passed to `on_error` and skipped.
    """
    return Reading(partial(read_texts, source, format), on_error)


def read_located(source: Source, format: str | None = None) -> Iterator[Located | InputError]:
    """Yield each record with its place, or an error that names its place."""
    return one_by_one(read_texts(source, format))


def read_texts(source: Source, format: str | None = None, bare: bool = False) -> Generator[Item, None, None]:
    """As `read_located`, but records that can be parsed in blocks come unread.

    With `bare`, a reader may leave out all of a record but its puzzle and its id.
    """
    if format is not None:
        format = table.named(format, [*table.READABLE, "parquet"])
    if not isinstance(source, (str, os.PathLike)):
        if not hasattr(source, "read"):
            raise InputError(f"expected a path or an open file, not {short(source)}")
        yield from _read_one(str(getattr(source, "name", "the stream")), source, format, bare)
    elif source == "-":
        yield from _read_one("standard input", getattr(sys.stdin, "buffer", sys.stdin), format, bare)
    elif isinstance(source, str) and puzzlink.is_link(source):
        yield from _read_one("the link", io.StringIO(source), "puzzlink", bare)
    elif os.path.isdir(source):
        try:
            for path in files_of(os.fspath(source), format, to_read=True):
                yield from _read_one(str(path), None, format, bare)
        except InputError as error:
            yield error
    else:
        yield from _read_one(os.fspath(source), None, format, bare)


def files_below(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """Return the wanted files below a folder that are not hidden, in natural order."""

    def listed(path: Path) -> bool:
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return wanted(path) and not hidden and path.is_file()

    def natural(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))

    return sorted(filter(listed, folder.rglob("*")), key=natural)


def files_of(source: str, format: str | None, *, to_read: bool = False) -> list[Path]:
    """Return a file, or the puzzle files below a folder. Of shards, only those that a manifest lists.

    If they are `to_read`, and not just to be listed, there is a warning for each incomplete run.
    """

    def wanted(path: Path) -> bool:
        name = path.name.lower()
        known = format or table.by_suffix(name, table.READABLE) or name.removesuffix(".gz").endswith(_PLAIN)
        return bool(known) and not name.endswith(".partial")

    if not os.path.isdir(source):
        return [Path(source)]
    found = files_below(Path(source), wanted)
    runs = {path.parent for path in found if path.name == manifest.NAME}
    paths = []
    for path in found:
        if path.parent not in runs:
            paths.append(path)
        elif path.name == manifest.NAME:
            paths += manifest.puzzle_shards(path.parent, to_read)
    if not paths:
        raise InputError("the folder holds no puzzle files", source)
    return paths


def _read_one(name: str, stream: IO[Any] | None, format: str | None, bare: bool) -> Iterator[Item]:
    try:
        with open_file(name) if stream is None else nullcontext(stream) as opened:
            empty = True
            for item in _entries(name, opened, format, bare):
                empty = False
                if item is not None:
                    yield item
            if empty:
                raise InputError("it holds no puzzles")
    except InputError as error:
        yield InputError(error.cause, name, error.line)


def open_file(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be opened: {getattr(error, 'strerror', None) or error}") from None


def _entries(name: str, stream: Any, format: str | None, bare: bool) -> Iterator[Item | None]:
    marked = hasattr(stream, "peek") and stream.seekable() and stream.peek(4).startswith(MAGIC)
    if format == "parquet" or (marked and b"\0" in stream.peek(64)[:64]):
        from fastgrid.formats.parquet import reading

        parts = reading.read(name, stream, bare)  # a lone row is read at once, so that jobs can race on it
        return (item for part in parts for item in ([part] if len(part.batch) > 1 else part.one_by_one()))
    lines = Lines(stream)
    if not lines.peek(1):
        raise InputError("it is empty")
    if advice := not_puzzles.advice(name, lines):
        raise InputError(advice)
    reader = table.FORMATS[format].read if format else table.reader_for(name, lines)
    if reader is None:
        formats = ", ".join(table.READABLE)
        cause = f"it holds no puzzle, or its format is not one that fastgrid reads ({formats})"
        raise InputError(cause, line=next(lines)[0])
    if reader is jsonl.read and lines.can_rewind and jsonl.is_by_line(lines):
        return blocks.read(name, lines)
    return (None if item is None else placed(name, number, item) for number, item in reader(lines))
