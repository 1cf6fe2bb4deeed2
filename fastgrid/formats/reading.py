"""Reading puzzles from a file, a folder or a stream, in any format."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from reprlib import repr as short
from typing import IO, Any, NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import puzzlink, table
from fastgrid.formats.source import Lines

Source = str | os.PathLike[str] | IO[Any]

_PLAIN = (".txt", ".csv", ".tsv")


class Located(NamedTuple):
    source: str
    line: int
    puzzle: Puzzle


def read(
    source: Source, *, format: str | None = None, on_error: Callable[[InputError], object] | None = None
) -> Iterator[Puzzle]:
    """Yield the puzzles of a file, a folder, a puzz.link URL, an open stream or `-` (standard input), lazily.

    The format is told from the content and the suffix, unless it is named. A bad record raises an
    InputError, or is passed to `on_error` and skipped.
    """
    for item in read_located(source, format):
        if isinstance(item, Located):
            yield item.puzzle
        elif on_error is None:
            raise item
        else:
            on_error(item)


def read_located(source: Source, format: str | None = None) -> Iterator[Located | InputError]:
    """Yield each record with its place, or an error that names its place."""
    if format is not None:
        format = table.named(format, table.READABLE)
    if not isinstance(source, (str, os.PathLike)):
        if not hasattr(source, "read"):
            raise InputError(f"expected a path or an open file, not {short(source)}")
        yield from _read_one(str(getattr(source, "name", "the stream")), source, format)
    elif source == "-":
        yield from _read_one("standard input", getattr(sys.stdin, "buffer", sys.stdin), format)
    elif isinstance(source, str) and puzzlink.is_link(source):
        yield from _read_one("the link", io.StringIO(source), "puzzlink")
    elif os.path.isdir(source):
        paths = _puzzle_files(Path(source), format)
        if not paths:
            yield InputError("the folder holds no puzzle files", os.fspath(source))
        for path in paths:
            yield from _read_one(str(path), None, format)
    else:
        yield from _read_one(os.fspath(source), None, format)


def files_below(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """Return the wanted files below a folder that are not hidden, in natural order."""

    def listed(path: Path) -> bool:
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return wanted(path) and not hidden and path.is_file()

    def natural(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))

    return sorted(filter(listed, folder.rglob("*")), key=natural)


def _puzzle_files(folder: Path, format: str | None) -> list[Path]:
    def wanted(path: Path) -> bool:
        name = path.name.lower()
        known = format or table.by_suffix(name, table.READABLE) or name.removesuffix(".gz").endswith(_PLAIN)
        return bool(known) and not name.endswith(".partial")

    return files_below(folder, wanted)


def _read_one(name: str, stream: IO[Any] | None, format: str | None) -> Iterator[Located | InputError]:
    try:
        with _open(name) if stream is None else nullcontext(stream) as opened:
            lines, empty = Lines(opened), True
            for number, item in _reader(name, lines, format)(lines):
                empty = False
                if isinstance(item, InputError):
                    yield InputError(item.cause, name, item.line or number)
                else:
                    yield Located(name, number, item)
            if empty:
                raise InputError("it holds no puzzles")
    except InputError as error:
        yield InputError(error.cause, name, error.line)


def _open(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be opened: {getattr(error, 'strerror', None) or error}") from None


def _reader(name: str, lines: Lines, format: str | None) -> table.Reader:
    if not lines.peek(1):
        raise InputError("it is empty")
    if "\0" in lines.peek(1)[0]:
        raise InputError("it is not a text file")
    reader = table.FORMATS[format].read if format else table.reader_for(name, lines)
    if reader is None:
        formats = ", ".join(table.READABLE)
        raise InputError(f"its format is not one that fastgrid reads ({formats})", line=next(lines)[0])
    return reader
