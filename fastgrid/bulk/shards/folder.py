"""A folder of shards that one run at a time writes, and that a later run can go on with."""

import errno
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from time import monotonic
from typing import IO, Any

from fastgrid.core.errors import InputError, OutputError
from fastgrid.formats import manifest
from fastgrid.formats.io.draft import PARTIAL, Draft, reporting
from fastgrid.formats.manifest import SHARD_NAME, Manifest
from fastgrid.formats.parquet.pages import Bytes

Entry = dict[str, Any]
"""A shard, as the manifest lists it."""

KEYS = ".keys"
"""Generation keeps the key of each puzzle in this file."""

_LOCK, _LOCK_MARKER = ".lock", ".running"
_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL  # as network file systems answer
# Without this file, Hugging Face's `load_dataset(folder)` takes the manifest for a shard.
_CARD_NAME = ".huggingface.yaml"
_CARD = """configs:
- config_name: default
  data_files:
  - split: train
    path: "part-*[0-9].{format}"
"""

_OWN_FILE = f"{SHARD_NAME.pattern}|{re.escape(manifest.NAME)}|{re.escape(_CARD_NAME)}"
_OWN_DRAFT = re.compile(rf"\.({_OWN_FILE})\.[0-9a-f]+{re.escape(PARTIAL)}")

USUAL_SHARD, MOST_SHARD = 100_000, 10_000_000

_REST = 100  # the manifest is saved again only after this many times the last save's duration


class Folder:
    def __init__(self, path: Path, keys: IO[bytes]) -> None:
        self.path, self.keys = path, keys
        self.earlier = manifest.load(path)
        self.earlier_files = self._earlier_files()
        """The shards that earlier runs wrote. No other file that a user can see is ever deleted."""
        self.manifest: Manifest = {}
        self._due = 0.0

    def _earlier_files(self) -> list[Path]:
        if self.earlier is None:
            return []
        names = {entry["name"] for entry in self.earlier["shards"]}
        if not self.earlier["complete"]:  # a killed run has written more shards than it has listed
            own = re.compile(r"part-[0-9]{6,}" + re.escape(f".{self.earlier['options'].get('format')}"))
            names.update(filter(own.fullmatch, os.listdir(self.path)))
        return [self.path / name for name in sorted(names) if (self.path / name).is_file()]

    def require_same(self, job: str, options: dict[str, Any]) -> None:
        """Refuse to go on from a run of another job, or with other options."""
        if self.earlier is None:
            return
        if self.earlier["job"] != job:
            raise InputError(
                f"it holds the output of `{self.earlier['job']}`; name another folder", str(self.path)
            )
        for name in self.earlier["options"] | options:
            before, now = (
                "not set" if o.get(name) is None else o[name] for o in (self.earlier["options"], options)
            )
            if before != now:
                raise self.mismatch(name.replace("_", " "), before, now)

    def mismatch(self, what: str, before: object, now: object) -> InputError:
        cause = f"it holds another run: its {what} is {before}, and this one's is {now}"
        return InputError(f"{cause}; repeat that run's options, or name another folder", str(self.path))

    def is_whole(self, entry: Entry) -> bool:
        try:
            return bool(checksum(self.path / entry["name"]) == entry["sha256"])
        except OSError:
            return False

    def begin(self, about: dict[str, Any], shards: list[Entry]) -> None:
        self._delete_drafts()
        self.manifest = {
            "version": manifest.VERSION,
            **about,
            "puzzles": 0,
            "complete": False,
            "shards": shards,
        }
        self.save()
        if not (self.path / _CARD_NAME).exists():
            self.describe([])

    def describe(self, features: list[dict[str, Any]]) -> None:
        """Write the card, with the records' features if they need stating. JSON is also YAML."""
        card = _CARD.format(format=self.manifest["options"]["format"])
        card += f"dataset_info: {json.dumps({'features': features})}\n" if features else ""
        write_file(self.path / _CARD_NAME, [card.encode()])

    def add(self, entry: Entry) -> None:
        if not (path := self.path / entry["name"]).is_file() or path.stat().st_size != entry["bytes"]:
            raise OutputError(f"{path} is not here, though a worker wrote it: workers must share this folder")
        self.manifest["shards"].append(entry)
        if monotonic() >= self._due:
            self.save()

    def finish(self) -> None:
        self.delete_unlisted()
        self._delete_drafts()
        self.manifest["complete"] = True
        self.save()

    def save(self) -> None:
        began = monotonic()
        self.manifest["puzzles"] = sum(entry["count"] for entry in self.manifest["shards"])
        write_file(self.path / manifest.NAME, [manifest.text(self.manifest).encode()], sync=True)
        self._due = monotonic() + _REST * (monotonic() - began)

    def delete_unlisted(self) -> None:
        """Delete the earlier runs' shards that this run's manifest does not list."""
        listed = {entry["name"] for entry in self.manifest["shards"]}
        for path in self.earlier_files:
            if path.name not in listed:
                path.unlink(missing_ok=True)

    def _delete_drafts(self) -> None:
        for name in filter(_OWN_DRAFT.fullmatch, os.listdir(self.path)):
            (self.path / name).unlink(missing_ok=True)


@contextmanager
def opened(target: str) -> Iterator[Folder]:
    """Make and lock a folder. However the run ends, its manifest lists shards that are whole."""
    path = Path(target)
    with reporting(path):
        path.mkdir(parents=True, exist_ok=True)
        names = [name for name in os.listdir(path) if not name.startswith(".") and name != "lost+found"]
        if names and manifest.NAME not in names:
            raise InputError("the folder is not empty, and has no manifest to go on from", target)
        with _locked(path), open(path / KEYS, "a+b", buffering=0) as keys:
            folder = Folder(path, keys)
            try:
                yield folder
            except BaseException:
                if folder.manifest:
                    with suppress(OSError):
                        folder.save()
                raise


def _locked(folder: Path) -> AbstractContextManager[object]:
    """Take the folder's lock. On a file system that has no locks, a file marks the folder as taken."""
    from filelock import FileLock, SoftFileLock, Timeout

    taken = "another run is writing to this folder"
    try:
        return FileLock(folder / _LOCK, fallback_to_soft=False).acquire(timeout=0)
    except Timeout:
        raise InputError(taken, str(folder)) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    try:
        return SoftFileLock(folder / _LOCK_MARKER).acquire(timeout=0)
    except Timeout:
        cause = f"{taken}, or was killed on another machine: if so, delete {folder / _LOCK_MARKER}"
        raise InputError(cause, str(folder)) from None


def write_file(path: Path, parts: Iterable[Bytes], *, sync: bool = False) -> Entry:
    """Write all of a file or none of it. Two workers may do so at once."""
    digest = sha256()
    with reporting(path):
        draft = Draft(str(path))
        try:
            for part in parts:
                digest.update(part)
                draft.file.write(part)
            size = draft.file.tell()
            draft.publish(sync=sync)
        except BaseException:
            draft.abandon()
            raise
    return {"name": path.name, "bytes": size, "sha256": digest.hexdigest()}


def checksum(path: Path) -> str:
    with open(path, "rb") as file:
        return file_digest(file, "sha256").hexdigest()
