"""Standard input from a program that waits for each line's answer.

Telling a format may take several lines, which such a program would never send. So until a record has
come, a line that is followed by silence is read on its own.
"""

import io
import os
import select
import stat
import sys
from collections.abc import Iterator
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.formats import table
from fastgrid.formats.reading import Located, read_texts
from fastgrid.formats.records.blocks import Item, Text
from fastgrid.parsing.format import attempt
from fastgrid.parsing.limits import MAX_RECORD
from fastgrid.parsing.lines import TITLE_LINES, Lines

_SILENCE_SECONDS = 0.5


class _Rest:
    """Some bytes that were read from a descriptor, and then whatever it has ready."""

    name = "standard input"

    def __init__(self, head: bytes, descriptor: int | None) -> None:
        self._head, self._descriptor = io.BytesIO(head), descriptor

    def seekable(self) -> bool:
        return False

    def read(self, size: int) -> bytes:
        return self._head.read(size) or (b"" if self._descriptor is None else os.read(self._descriptor, size))


def read_requests() -> Iterator[Item]:
    """As `read_texts("-")`."""
    if os.name != "posix" or not is_piped():
        yield from read_texts("-")
        return
    descriptor, passed = sys.stdin.fileno(), 0
    while True:
        head = _through_a_line(descriptor)
        lines = [line.strip() for line in head.split(b"\n", TITLE_LINES + 1)]
        if any(line.startswith(b'{"') for line in lines):
            yield from _read(head, descriptor, "jsonl", passed)
            return
        alone = len(lines) == 2 and not lines[1] and not _is_a_puzzle(head)
        if not alone or select.select([descriptor], [], [], _SILENCE_SECONDS)[0]:
            if head or not passed:
                yield from _read(head, descriptor, None, passed)
            return
        if lines[0]:
            yield from _read(head, None, None, passed)
        passed += 1


def may_wait() -> bool:
    """Whether reading standard input might block, while its writer waits for an answer."""
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (TypeError, OSError, ValueError):
        return True


def is_piped() -> bool:
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)


def _is_a_puzzle(line: bytes) -> bool:
    return attempt(table.opens_with_a_puzzle, Lines(io.BytesIO(line))) is True


def _through_a_line(descriptor: int) -> bytes:
    parts = [os.read(descriptor, 1 << 16)]
    while parts[-1] and b"\n" not in parts[-1] and sum(map(len, parts)) <= MAX_RECORD:
        parts.append(os.read(descriptor, 1 << 16))
    return b"".join(parts)


def _read(head: bytes, descriptor: int | None, format: str | None, passed: int) -> Iterator[Item]:
    stream: Any = _Rest(head, descriptor)
    for item in read_texts(stream, format):
        if isinstance(item, InputError):
            yield InputError(item.cause, item.source, item.line and item.line + passed)
        else:
            yield item._replace(line=item.line + passed) if isinstance(item, (Text, Located)) else item
