"""From the bytes of a file or a pipe, perhaps gzipped, to text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable
from typing import IO, Any, cast

from fastgrid.core.errors import InputError

READ_ERRORS = (OSError, EOFError, zlib.error)

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", *_WIDE)
_PIECE = 1 << 16
_RECORDS = re.compile(rb'(\xef\xbb\xbf)?[\s\[]*+\{\s*+"')


class Decoded(io.BufferedIOBase):
    """A stream's text, as UTF-8. It reads only what the stream has ready, so that it serves a pipe.

    chardet names the encoding of each piece, since the first accent may come anywhere. Records in UTF-8
    are taken as they are, which keeps that import off their start-up.
    """

    def __init__(self, stream: IO[bytes], records: bool = False) -> None:
        """`records` says that the bytes were cut from a stream of records, whatever they begin with."""
        self._stream = io.BufferedReader(_Borrowed(stream), _PIECE)
        self._encoding = "utf-8"
        self._decoder: codecs.IncrementalDecoder = codecs.getincrementaldecoder("utf-8")()
        self.records = records
        self.media_type: str | None = None
        """What it is, if its first piece is no text."""
        self.kept: list[bytes] | None = []
        """The bytes read so far, for `replay`. Set it to None to keep no more."""
        self._begun = records

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1) -> bytes:
        if not self._begun and self._stream.peek(2).startswith(b"\x1f\x8b"):
            self._stream = io.BufferedReader(_Borrowed(gzip.GzipFile(fileobj=self._stream)), _PIECE)
        while True:
            piece = self._piece()
            text = self._decode(piece)
            self._begun = True
            if text or not piece:
                return text.encode()

    def replay(self) -> Callable[[int], bytes]:
        """Return a way to read the bytes as they are, from the first."""
        again, self.kept = io.BytesIO(b"".join(self.kept or ())), None
        return lambda size: again.read() or self._stream.read1(size)

    def _piece(self) -> bytes:
        piece = more = self._stream.read1(_PIECE)
        # Half a line, or half a character, may be too little to show the encoding.
        while more and len(piece) < 2 * _PIECE and self._encoding not in _WIDE and _is_cut(piece):
            piece += (more := self._stream.read1(_PIECE))
        if self.kept is not None:
            self.kept.append(piece)
        self.records |= not self._begun and _RECORDS.match(piece) is not None
        return piece

    def _decode(self, piece: bytes) -> str:
        if piece and self._encoding not in _WIDE:  # a wide encoding is named only at the start
            piece = self._decoder.getstate()[0] + piece  # with any character that the last piece cut
            self._encoding = "utf-8" if self.records and _is_utf8(piece) else self._detect(piece)
            self._decoder = codecs.getincrementaldecoder(self._encoding)("replace")
        return self._decoder.decode(piece, not piece)

    def _detect(self, piece: bytes) -> str:
        import chardet

        found = chardet.detect(piece, include_encodings=_ENCODINGS, compat_names=False, prefer_superset=False)
        if found["encoding"] is None and not self._begun:
            self.media_type = found["mime_type"]
        return found["encoding"] or "ascii"


def read_text(path: str, most: int, refusal: str) -> str:
    """Return the whole text of a small file. One of more than `most` characters is refused."""
    try:
        with open(path, "rb") as file:
            text = io.TextIOWrapper(cast(IO[bytes], Decoded(file)), "utf-8").read(most + 1)
    except READ_ERRORS as error:
        raise InputError(f"cannot be opened: {getattr(error, 'strerror', None) or error}", path) from None
    if len(text) > most:
        raise InputError(refusal, path)
    return text.removeprefix("\ufeff")


def cannot_read(error: Exception, line: int) -> InputError:
    return InputError(f"cannot read further: {getattr(error, 'strerror', None) or error}", line=line)


def _is_cut(piece: bytes) -> bool:
    return piece[-1] > 127 or not (b"\n" in piece or b"\r" in piece)


def _is_utf8(piece: bytes) -> bool:
    try:
        codecs.utf_8_decode(piece)
    except UnicodeDecodeError:
        return False
    return True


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
