"""The cache of compiled code. It never fails a run: what cannot be read is made again."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

_CHECKSUM = sha256().digest_size


def user_folders() -> list[Path]:
    """Return the places for the JIT's code. All are read, and the first that can be is written."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, "fastgrid")]
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    beside = Path(__file__).parent / "__pycache__" / "kernels"
    return [beside] if home.startswith("~") else [beside, Path(home, "fastgrid")]


def read(folders: Iterable[Path], name: str) -> bytes | None:
    for folder in folders:
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            if sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
                return stored[_CHECKSUM:]
    return None


def write(folders: Iterable[Path], name: str, content: bytes) -> bool:
    """Store an entry whole or not at all, and return whether it was."""
    for folder in folders:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder) as aside:
                Path(aside, name).write_bytes(sha256(content).digest() + content)
                os.replace(Path(aside, name), folder / name)
            return True
    return False
