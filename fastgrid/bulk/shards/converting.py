"""Converting any records into a folder of shards.

They are first spooled. Every shard can then be described alike, and a later run can tell that it has the same
records, even from a pipe: the manifest has a digest of them as JSON Lines.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np

from fastgrid.bulk.driver import drive
from fastgrid.bulk.shards.folder import MOST_SHARD, USUAL_SHARD, Entry, Folder, opened, write_file
from fastgrid.bulk.spool import Spool
from fastgrid.bulk.writing import json_lines
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Puzzles, grouped
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.parquet import writing
from fastgrid.formats.parquet.schema import Schema
from fastgrid.formats.reading import files_of, read
from fastgrid.formats.records import block_lines
from fastgrid.formats.records.blocks import Item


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
            yield outcome[1]

    with opened(target) as folder, TemporaryFile(dir=folder.path, prefix=".") as file:
        earlier = folder.earlier or {}
        folder.require_same("convert", earlier.get("options", {}))
        _refuse_own_shards(folder, inputs, source_format)
        outcomes = drive(
            items,
            lambda block: [(block_lines.records(block), block)],
            lambda item: (block_lines.record(item), item.puzzle),
            jobs,
        )
        with closing(outcomes):
            spool = Spool(file, good(outcomes), for_parquet=format == "parquet")
        if spoiled and not spool.blocks:
            return
        options = {"format": format, "shard_size": size, "content": digest.hexdigest()}
        if earlier.get("complete"):
            folder.require_same("convert", options)
        elif earlier and earlier["options"].get("content") != options["content"]:
            _refuse_losing_records(folder, spool)
        kept = (
            list(takewhile(folder.is_whole, earlier["shards"])) if earlier.get("options") == options else []
        )
        folder.begin({"job": "convert", "options": options}, kept)
        folder.describe([] if format == "parquet" else spool.schema.features())
        folder.delete_unlisted()
        for number, shard in enumerate(grouped(spool, size, lambda block: np.ones(len(block), np.int64))):
            if number >= len(kept):
                folder.add(_write_shard(folder.path / f"part-{number:06}.{format}", shard, spool.schema))
        if spoiled:
            folder.save()
        else:
            folder.finish()


def _write_shard(path: Path, blocks: Iterable[Puzzles], schema: Schema) -> Entry:
    count = 0

    def counted() -> Iterator[Puzzles]:
        nonlocal count
        for block in blocks:
            count += len(block)
            yield block

    if path.suffix == ".parquet":
        entry = write_file(path, writing.write(counted(), schema))
    else:
        entry = write_file(path, encoded(json_lines(counted(), 1), path.suffix == ".gz"))
    return {"name": path.name, "count": count, **entry}


def _refuse_own_shards(folder: Folder, inputs: Iterable[str], source_format: str | None) -> None:
    shards = {path.resolve() for path in folder.earlier_files}
    for source in inputs if shards else ():
        for path in files_of("/dev/stdin" if source == "-" else source, source_format):
            if path.resolve() in shards:
                cause = f"the output would overwrite the input {path}; name another folder"
                raise InputError(cause, str(folder.path))


def _refuse_losing_records(folder: Folder, spool: Spool) -> None:
    """An incomplete folder's shards may be replaced only by all their records, as a mended input has."""

    def key(puzzle: Puzzle) -> int:
        kept = {name: value for name, value in puzzle._record().items() if value is not None}
        return hash(json.dumps(kept, sort_keys=True))

    new = {key(block[at]) for block in spool for at in range(len(block))}
    for path in folder.earlier_files:
        if any(key(puzzle) not in new for puzzle in read(path)):
            cause = f"it holds another run: {path.name} has records that this input does not"
            raise InputError(f"{cause}; name another folder, or delete this one", str(folder.path))
