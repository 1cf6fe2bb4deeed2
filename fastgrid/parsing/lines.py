"""The numbered lines of a stream, with a look at those ahead."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any, Self

from fastgrid.core.decoding import READ_ERRORS, Decoded, cannot_read
from fastgrid.core.errors import InputError
from fastgrid.parsing.limits import MAX_LINE, MAX_RECORD, TOO_LONG, EndlessLineError, room_for_steps

TITLE_LINES = 8
"""How many lines of a title may stand above a puzzle."""

Line = tuple[int, str]
"""A line's number, from 1, and its text without the ending."""

_MOST_AHEAD, _GLIMPSE = 1 << 20, 1 << 14  # in characters: of a look ahead, and of each line in it
_MOST_BLANKS = 2100  # more than a puzzle's empty clues


class Lines(Iterator[Line]):
    """The lines of a stream, read as they are asked for.

    Of a very long run of blank lines only the start is given, and the numbers show the gap.
    """

    def __init__(self, stream: IO[Any], first: int = 1, *, records: bool = False) -> None:
        """`first` is the first line's number, and `records` is as for `Decoded`."""
        self.live = not stream.seekable()
        """Whether the writer may be waiting for an answer, so that reading ahead could hang."""
        self._decoded = None if isinstance(stream, io.TextIOBase) else Decoded(stream, records)
        decoded: Any = self._decoded
        self._text = io.TextIOWrapper(decoded, "utf-8") if decoded else stream
        self._ahead: deque[Line] = deque()
        self._number = first - 1
        self._blanks = self._blank_size = 0

    @property
    def media_type(self) -> str | None:
        """What the stream is, if a peek has shown that it is no text."""
        return self._decoded.media_type if self._decoded else None

    @property
    def can_rewind(self) -> bool:
        """Whether a peek has shown the bytes of records, and no line has been taken."""
        return bool(self._decoded and self._decoded.records and self._decoded.kept is not None)

    def rewound(self) -> Callable[[int], bytes]:
        """Give up the lines, and return a way to read the stream's bytes from the first."""
        self._ahead.clear()
        assert self._decoded is not None
        return self._decoded.replay()

    @classmethod
    def of(cls, lines: Iterable[Line]) -> Self:
        """Return lines that were gathered, to be read again."""
        again = cls(io.StringIO())
        again._ahead.extend(lines)
        return again

    def __next__(self) -> Line:
        if self._decoded:
            self._decoded.kept = None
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
            text = text.lstrip("\ufeff").rstrip("\r\n\x1a")  # files that were joined have a mark each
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
            text: str = self._text.readline(MAX_LINE)
            if len(text) == MAX_LINE and not text.endswith("\n"):
                rest = self._text.readline((room := room_for_steps(text)) + 1)
                if len(rest.removesuffix("\n")) > room:
                    raise EndlessLineError
                text += rest
        except (*READ_ERRORS, UnicodeError) as error:
            raise cannot_read(error, self._number + 1) from None
        return text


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
