"""The one way that a file is written: aside, and then renamed into place."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from fastgrid.core.errors import OutputError

PARTIAL = ".partial"


class Draft:
    """The next content of the file at `path`. Write to `file`, and end with `publish` or `abandon`.

    A `shown` draft grows as FILE.partial, where it is still found if the process is killed. Any other
    has a hidden name of its own.

    Several writers of one path need no lock. The latest takes the name FILE.partial, but each keeps its own
    file open, and checks that a name still leads to that file before it trusts the name.
    """

    def __init__(self, path: str, *, shown: bool = False) -> None:
        self.path, self._shown = path, shown
        folder, name = os.path.split(path)
        self._private = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}{PARTIAL}")
        self.file: IO[bytes] = open(self._private, "x+b", buffering=0 if shown else 1 << 19)  # noqa: SIM115
        try:
            with suppress(FileNotFoundError, PermissionError):  # some file systems have no modes
                shutil.copymode(path, self._private)
            if shown:
                os.replace(self._private, path + PARTIAL)
        except BaseException:
            self._discard()
            raise

    def publish(self, *, sync: bool = False) -> None:
        """Replace the file with the draft."""
        self._move_to(self.path, sync)

    def abandon(self) -> str | None:
        """Leave the file as it was. Return FILE.partial, if a shown draft has left anything there."""
        if self._shown and not self.file.closed and os.fstat(self.file.fileno()).st_size:
            if not self._is_at(self.path + PARTIAL):
                self._move_to(self.path + PARTIAL, False)
            self.file.close()
            return self.path + PARTIAL
        if self._shown and not self.file.closed:
            self._withdraw()
        self._discard()
        return None

    def _move_to(self, path: str, sync: bool) -> None:
        self.file.flush()
        self._withdraw()
        if not self._is_at(self._private):  # another writer took the name, so the content is copied
            with suppress(FileNotFoundError):
                os.unlink(self._private)
            with open(self._private, "xb") as copy:
                self.file.seek(0)
                shutil.copyfileobj(self.file, copy)
            with suppress(PermissionError):
                os.chmod(self._private, os.fstat(self.file.fileno()).st_mode)
        if sync:
            os.fsync(self.file.fileno())
        os.replace(self._private, path)
        self.file.close()

    def _withdraw(self) -> None:
        """Take FILE.partial to the private name, where no other writer can change what it leads to."""
        if self._shown and self._is_at(self.path + PARTIAL):
            with suppress(FileNotFoundError):
                os.replace(self.path + PARTIAL, self._private)

    def _is_at(self, path: str) -> bool:
        try:
            return os.path.samestat(os.fstat(self.file.fileno()), os.lstat(path))
        except FileNotFoundError:
            return False

    def _discard(self) -> None:
        with suppress(OSError):  # closing tries once more to write what a full disk refused
            self.file.close()
        with suppress(FileNotFoundError):
            os.unlink(self._private)


@contextmanager
def reporting(name: object) -> Iterator[None]:
    """Turn a failure to write, such as a full disk, into an OutputError that names the file."""
    try:
        yield
    except (BrokenPipeError, OutputError):
        raise
    except OSError as error:
        raise OutputError(f"{name}: cannot be written: {error.strerror or error}") from None
