"""Text as people save it: any usual encoding and line ending, compressed or not."""

import codecs
import gzip
import io
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any, Self

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle

MAX_RECORD = 16 << 20
TOO_LONG = f"the record is past the limit of {MAX_RECORD >> 20} MiB"
TITLE_LINES = 8
"""How many lines of a title may stand above a puzzle."""

READ_ERRORS = (OSError, EOFError, zlib.error)

Line = tuple[int, str]
"""A line's number, from 1, and its text without the ending."""

Entry = tuple[int, Puzzle | InputError | None]
"""A record's first line, and what was made of it: None if it rightly holds no puzzle."""

OUR_RECORD = '{"kind":'  # how each record that we write begins; with its steps it may be of any length
_MOST_AHEAD, _GLIMPSE = 1 << 20, 1 << 14
_MOST_BLANKS = 2100  # more than a puzzle's empty clues
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = re.compile("[\udc80-\udcff]")


class Lines(Iterator[Line]):
    """The lines of a stream, read as they are asked for. One that is `too_long` is cut short.

    Of a very long run of blank lines only the start is given, and the numbers show the gap.
    """

    def __init__(self, stream: IO[Any], first: int = 1) -> None:
        self.live = not stream.seekable()
        """Whether the writer may be waiting for an answer, so that reading ahead could hang."""
        self._text = stream if isinstance(stream, io.TextIOBase) else _decoded(stream)
        self._ahead: deque[Line] = deque()
        self._number, self._unfinished = first - 1, False
        below = getattr(self._text, "buffer", None)
        self._recording = below if isinstance(below, _Recording) else None
        self._blanks = self._blank_size = 0

    @property
    def can_rewind(self) -> bool:
        """Whether it is a stream of UTF-8 bytes, from which no line has been taken."""
        return self._recording is not None

    def rewound(self) -> Callable[[int], bytes]:
        """Give up the lines, and return a way to read the stream's bytes from the first."""
        assert self._recording is not None
        self._ahead.clear()
        return self._recording.replay()

    @classmethod
    def of(cls, lines: Iterable[Line]) -> Self:
        """Return lines that were gathered, to be read again."""
        again = cls(io.StringIO())
        again._ahead.extend(lines)
        return again

    def __next__(self) -> Line:
        if self._recording is not None:
            self._recording.parts, self._recording = None, None
        if self._ahead or self._read():
            return self._ahead.popleft()
        raise StopIteration

    def peek_lines(self, count: int) -> list[Line]:
        """Return the lines ahead, through `count` that are not blank, each cut to what shows its shape."""
        return [(number, text[:_GLIMPSE]) for number, text in self._look_ahead(count)]

    def whole(self) -> list[Line] | None:
        """Return all the lines ahead, without taking them, unless they pass the limit of a record."""
        size = sum(map(_weight, self._ahead))
        while size <= MAX_RECORD and self._read():
            size += _weight(self._ahead[-1])
        return list(self._ahead) if size <= MAX_RECORD else None

    def _look_ahead(self, count: int) -> list[Line]:
        lines, found, size = list[Line](), 0, 0
        for line in chain(self._ahead, self._further()) if count else ():
            lines.append(line)
            written = bool(line[1]) and not line[1].isspace()
            found, size = found + written, size + (len(line[1]) + 16 if written else 1)
            if found == count or size > _MOST_AHEAD:
                break
        return lines

    def _further(self) -> Iterator[Line]:
        while self._read():
            yield self._ahead[-1]

    def peek(self, count: int) -> list[str]:
        """Return the next `count` lines that are not blank, or as many as there are, stripped."""
        return [text.strip() for _, text in self._look_ahead(count) if text.strip()]

    def opens_with(self, test: Callable[[str], object]) -> bool:
        """Whether the first line, or one under a title, passes the test. It reads no further than that."""
        return any(test(text) for count in range(TITLE_LINES + 1) for text in self.peek(count + 1)[count:])

    def _read(self) -> bool:
        while text := self._next_text():
            self._number += 1
            if not text.isascii():
                if _UNDECODED.search(text):  # not UTF-8, so most likely from Windows
                    text = text.encode(errors="surrogateescape").decode("cp1252", "replace")
                text = text.lstrip("\ufeff")  # also where files were joined
            text = text.rstrip("\r\n\x1a")
            if text and not text.isspace():
                self._blanks = self._blank_size = 0
            elif self._blanks == _MOST_BLANKS or self._blank_size > _MOST_AHEAD:
                continue
            else:
                self._blanks, self._blank_size = self._blanks + 1, self._blank_size + len(text)
            self._ahead.append((self._number, text))
            return True
        return False

    def _next_text(self) -> str:
        try:
            while self._unfinished:
                self._unfinished = self._text.readline(MAX_RECORD)[-1:] not in ("", "\n")
            text = self._text.readline(MAX_RECORD + 2)
            if len(text) > MAX_RECORD and not text.endswith("\n"):
                self._unfinished = too_long(text)
                text += "" if self._unfinished else self._text.readline()
        except (*READ_ERRORS, UnicodeError) as error:
            raise cannot_read(error, self._number + 1) from None
        return text


def cannot_read(error: Exception, line: int) -> InputError:
    return InputError(f"cannot read further: {getattr(error, 'strerror', None) or error}", line=line)


def too_long(text: str) -> bool:
    return len(text) > MAX_RECORD and not text.startswith(OUR_RECORD)


def gather(lines: Iterator[Line]) -> list[Line]:
    """Return all the lines of one record, or raise an InputError if they pass its limit."""
    gathered, size = list[Line](), 0
    for line in lines:
        gathered.append(line)
        size += _weight(line)
        if size > MAX_RECORD:
            raise InputError(TOO_LONG, line=gathered[0][0])
    return gathered


def _weight(line: Line) -> int:
    return len(line[1]) + 8


def attempt(parse: Callable[..., Puzzle], *arguments: Any) -> Puzzle | InputError:
    """Return a record's puzzle, or the error that stands in its place."""
    try:
        return parse(*arguments)
    except InputError as error:
        return error


class _Borrowed(io.RawIOBase):
    """Reads whatever a stream has ready, and never closes it."""

    def __init__(self, stream: Any) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self._direct = stream.readinto1 if type(stream) is io.BufferedReader and stream.seekable() else None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._direct is not None:
            return self._direct(buffer)
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Recording(io.BufferedIOBase):
    """Keeps what is read in `parts`, unless that is None."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self.parts: list[bytes] | None = []

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1) -> bytes:
        data = self._stream.read1(size)
        if self.parts is not None:
            self.parts.append(data)
        return data

    def replay(self) -> Callable[[int], bytes]:
        again, self.parts = io.BytesIO(b"".join(self.parts or ())), None
        return lambda size: again.read() or self._stream.read1(size)


def _decoded(stream: IO[bytes]) -> IO[str]:
    data = io.BufferedReader(_Borrowed(stream), 1 << 16)
    try:
        if data.peek(2).startswith(b"\x1f\x8b"):
            data = io.BufferedReader(_Borrowed(gzip.GzipFile(fileobj=data)), 1 << 16)
        head = data.peek(4)[:4]
    except READ_ERRORS as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    if encoding is None and [byte == 0 for byte in head] in ([False, True] * 2, [True, False] * 2):
        encoding = "utf-16-le" if head[0] else "utf-16-be"
    if encoding:
        return io.TextIOWrapper(data, encoding)
    recording: Any = _Recording(data)
    return io.TextIOWrapper(recording, "utf-8", "surrogateescape")
