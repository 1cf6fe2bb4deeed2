"""Output that never holds half a record, and never replaces a file with less than a whole run."""

import os
import re
import select
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, Self

from fastgrid.core.errors import InputError
from fastgrid.formats.io._bytes import write_lines
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.io.draft import PARTIAL, Draft, reporting

Target = str | os.PathLike[str] | IO[Any]

_LINE_END = re.compile(rb"\n")
_BUFFER = 1 << 16
_ATOMIC = getattr(select, "PIPE_BUF", 512)  # a pipe takes this much whole, or none of it


class Sink:
    """A context that takes whole records, for a file, an open stream or `-` (standard output).

    A file is written as FILE.partial, and renamed when the context ends with no error, unless
    `spoiled` was set. A name that ends in .gz is compressed.
    """

    def __init__(self, target: Target) -> None:
        self.spoiled = False
        self.partial: str | None = None
        """Where the whole records are, if the run has not replaced its file."""
        self._stream: Any = None
        self._draft: Draft | None = None
        self._path: str | None = None
        self._pending, self._size = bytearray(), 0
        self._name = "standard output" if target == "-" else str(getattr(target, "name", "the stream"))
        if isinstance(target, (str, os.PathLike)) and target != "-":
            self._name = self._path = os.fspath(target)
        elif target != "-" and not hasattr(target, "write"):
            raise InputError(f"expected a path or an open file, not {target!r}")
        else:
            self._stream = target
        self._compress = self._path is not None and self._path.lower().endswith(".gz")

    def __enter__(self) -> Self:
        with reporting(self._name):
            if self._path is not None:
                if os.path.isfile(self._path) or not os.path.exists(self._path):
                    self._path = os.path.realpath(self._path) if os.path.islink(self._path) else self._path
                    self._draft, self.partial = Draft(self._path, shown=True), self._path + PARTIAL
                self._file = self._draft.file if self._draft else open(self._path, "wb", buffering=0)
            elif self._stream == "-" and not _redirected():
                sys.stdout.flush()
                self._stream, self._file = None, open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)
            elif self._stream == "-":
                self._stream = sys.stdout
            self._regular = self._stream is None and stat.S_ISREG(os.fstat(self._file.fileno()).st_mode)
        return self

    def write(self, records: str | memoryview) -> None:
        """Take one whole record as text, or several of one line each as bytes."""
        data = records.encode(errors="backslashreplace") if isinstance(records, str) else records
        if isinstance(records, str) and self._regular:
            self._pending += data
            if len(self._pending) >= _BUFFER:
                self._flush()
            return
        self._flush()
        with reporting(self._name):
            if self._stream is not None:
                self._stream.write(str(data, "utf-8") if hasattr(self._stream, "encoding") else data)
            elif self._regular or self._compress or isinstance(records, str):
                self._put(data, lines=not isinstance(records, str))
            else:
                self._put_lines(records)

    def write_whole(self, data: bytes) -> None:
        """Take a whole binary file as one record."""
        with reporting(self._name):
            if self._stream is None:
                self._put(data, lines=False)
            elif hasattr(self._stream, "encoding") and not hasattr(self._stream, "buffer"):
                raise InputError(f"{self._name} takes only text; open it in binary mode")
            else:
                getattr(self._stream, "buffer", self._stream).write(data)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with reporting(self._name):
            try:
                self._flush()
                if self._draft and failure is None and not self.spoiled:
                    self._draft.publish()
                    self._draft = None
            finally:
                self.partial = None
                if self._draft:
                    self.partial = self._draft.abandon()
                elif self._stream is None:
                    self._file.close()

    def _flush(self) -> None:
        if self._pending:
            data, self._pending = self._pending, bytearray()
            with reporting(self._name):
                self._put(data, lines=False)

    def _put(self, data: Any, lines: bool) -> None:
        """Write all of it or, to a file of ours, only whole records."""
        view, done = memoryview(b"".join(encoded([data], True)) if self._compress else data), 0
        if len(view) <= _ATOMIC and not self._regular:
            self._write_from(view, 0)
            return
        with _uninterrupted():
            try:
                while done < len(view):
                    done = self._write_from(view, done)
            except OSError:
                if self.partial:
                    done = bytes(view[:done]).rfind(b"\n") + 1 if lines and not self._compress else 0
                    self._file.truncate(self._size + done)
                raise
            finally:
                self._size += done

    def _write_from(self, view: memoryview, done: int) -> int:
        while (count := self._file.write(view[done:])) is None:  # someone has made the pipe non-blocking
            select.select([], [self._file], [])
        return done + count

    def _put_lines(self, data: memoryview) -> None:
        at = 0
        while (at := write_lines(self._file.fileno(), data, at, _ATOMIC)) < len(data):
            found = _LINE_END.search(data, at)
            self._put(data[at : (at := found.end() if found else len(data))], lines=True)


def _redirected() -> bool:
    """Whether Python's standard output has been replaced, as in a notebook."""
    return sys.stdout is not sys.__stdout__


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off a first Ctrl-C until the block ends. A second one is heard at once."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    heard: list[Any] = []

    def put_off(number: int, frame: Any) -> None:
        heard.append(frame)
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, put_off)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if heard:
            usual(signal.SIGINT, heard[0])
