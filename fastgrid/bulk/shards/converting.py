"""Converting any records into a folder of shards.

They are first spooled. Every shard can then be described alike, and a later run can tell that it has the same
records, even from a pipe: the manifest has a digest of them as JSON Lines.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from itertools import groupby, takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from fastgrid.bulk.chunks import gathered
from fastgrid.bulk.driver import drive
from fastgrid.bulk.shards.folder import MOST_SHARD, USUAL_SHARD, Folder, opened, write_file
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.parquet import writing
from fastgrid.formats.parquet.schema import Schema, for_tables
from fastgrid.formats.reading import files_of, read
from fastgrid.formats.records import block_lines
from fastgrid.formats.records.blocks import Item

_BYTES_A_TEXT = 1 << 20


def convert_folder(
    items: Iterable[Item],
    target: str,
    format: str,
    shard_size: int | None = None,
    *,
    jobs: int = 1,
    reject: Callable[[InputError], None] | None = None,
    inputs: Iterable[str] = (),
    source_format: str | None = None,
) -> None:
    """Write what was read from `inputs`, going on from an earlier run.

    `reject` is told of each bad record, and the folder is then left incomplete.
    """
    size = USUAL_SHARD if shard_size is None else whole_number(shard_size, "the shard size", 1, MOST_SHARD)
    digest, spoiled = sha256(), False

    def good(outcomes: Iterable[Any]) -> Iterator[Puzzle | Puzzles]:
        nonlocal spoiled
        for outcome in outcomes:
            if isinstance(outcome, InputError):
                spoiled = True
                if reject is not None:
                    reject(outcome)
                continue
            digest.update(outcome[0].data)
            spool.add_lines(outcome[0].data)
            yield outcome[1]

    with opened(target) as folder, TemporaryFile(dir=folder.path, prefix=".") as file:
        earlier = folder.earlier or {}
        folder.require_same("convert", earlier.get("options", {}))
        _refuse_own_shards(folder, inputs, source_format)
        spool = (_ParquetSpool if format == "parquet" else _TextSpool)(file, format)
        outcomes = drive(
            items,
            lambda block: [(block_lines.records(block), block)],
            lambda item: (block_lines.record(item), item.puzzle),
            jobs,
        )
        with closing(outcomes):
            for block in gathered(good(outcomes), whole=True):
                spool.add(block)
        if spoiled and not file.tell():
            return
        options = {"format": format, "shard_size": size, "content": digest.hexdigest()}
        if earlier.get("complete"):
            folder.require_same("convert", options)
        elif earlier and earlier["options"].get("content") != options["content"]:
            _refuse_losing_records(folder, spool.records())
        kept = (
            list(takewhile(folder.is_whole, earlier["shards"])) if earlier.get("options") == options else []
        )
        features = spool.features()
        folder.begin({"job": "convert", "options": options}, kept)
        folder.describe(features)
        folder.delete_unlisted()
        for number, shard in spool.shards(size):
            if number >= len(kept):
                counts: list[int] = []
                entry = write_file(
                    Path(folder.path, f"part-{number:06}.{format}"), spool.encoded(shard, counts)
                )
                folder.add({"name": entry["name"], "count": sum(counts), **entry})
        if spoiled:
            folder.save()
        else:
            folder.finish()


def _refuse_own_shards(folder: Folder, inputs: Iterable[str], source_format: str | None) -> None:
    shards = {path.resolve() for path in folder.earlier_files}
    for source in inputs if shards else ():
        for path in files_of("/dev/stdin" if source == "-" else source, source_format):
            if path.resolve() in shards:
                cause = f"the output would overwrite the input {path}; name another folder"
                raise InputError(cause, str(folder.path))


def _refuse_losing_records(folder: Folder, records: Iterable[dict[str, Any]]) -> None:
    """An incomplete folder's shards may be replaced only by all their records, as a mended input has."""

    def key(record: dict[str, Any]) -> int:
        return hash(
            json.dumps({key: part for key, part in record.items() if part is not None}, sort_keys=True)
        )

    new = set(map(key, records))
    for path in folder.earlier_files:
        if any(key(puzzle._record()) not in new for puzzle in read(path)):
            cause = f"it holds another run: {path.name} has records that this input does not"
            raise InputError(f"{cause}; name another folder, or delete this one", str(folder.path))


class _TextSpool:
    """Holds the records as their lines. Only a description is kept of their columns."""

    def __init__(self, file: IO[bytes], format: str) -> None:
        self._file, self._compressed, self._schema = file, format.endswith(".gz"), Schema()

    def add_lines(self, lines: memoryview) -> None:
        self._file.write(lines)

    def add(self, block: Puzzles) -> None:
        self._schema.add(for_tables(block))

    def features(self) -> list[dict[str, Any]]:
        return self._schema.features()

    def records(self) -> Iterator[dict[str, Any]]:
        self._file.seek(0)
        return map(json.loads, self._file)

    def shards(self, size: int) -> Iterator[tuple[int, Any]]:
        def numbered() -> Iterator[tuple[int, list[bytes]]]:
            done = 0
            while lines := self._file.readlines(_BYTES_A_TEXT):
                at = 0
                while some := lines[at : at + size - done % size]:
                    yield done // size, some
                    at, done = at + len(some), done + len(some)

        self._file.seek(0)
        return groupby(numbered(), lambda pair: pair[0])

    def encoded(self, shard: Any, counts: list[int]) -> Iterator[bytes | memoryview]:
        return encoded((memoryview(b"".join(lines)) for lines in _counted(shard, counts)), self._compressed)


class _ParquetSpool(writing.Spool):
    """Holds the records as their columns."""

    def __init__(self, file: IO[bytes], format: str) -> None:
        super().__init__(file)

    def add_lines(self, lines: memoryview) -> None:
        pass

    def features(self) -> list[dict[str, Any]]:
        """Parquet describes itself."""
        self.schema.check()
        return []

    def records(self) -> Iterator[dict[str, Any]]:
        return (block[at]._record() for block in self for at in range(len(block)))

    def shards(self, size: int) -> Iterator[tuple[int, Any]]:
        return writing.grouped(self, size, lambda block: np.ones(len(block), np.int64))

    def encoded(self, shard: Any, counts: list[int]) -> Iterator[bytes | memoryview]:
        return writing.write(_counted(shard, counts), self.schema)


def _counted(shard: Iterable[tuple[int, Any]], counts: list[int]) -> Iterator[Any]:
    for _, part in shard:
        counts.append(len(part))
        yield part
