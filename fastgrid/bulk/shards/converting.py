"""Converting any records into a folder of shards.

They are first spooled as JSON Lines. Every Parquet shard can then have the same columns, and a later run
can tell that it has the same records, even from a pipe.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from hashlib import file_digest
from itertools import groupby, takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from fastgrid.bulk.shards.folder import MOST_SHARD, USUAL_SHARD, Folder, opened, write_file
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.extras import missing_extra
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.reading import files_of, read
from fastgrid.formats.records.blocks import Records, Text
from fastgrid.formats.records.jsonl import to_record

_BYTES_A_TEXT = 1 << 20


def convert_folder(
    lines: Iterable[str | memoryview],
    target: str,
    format: str,
    shard_size: int | None,
    spoiled: Callable[[], bool],
    inputs: Iterable[str] = (),
    source_format: str | None = None,
) -> None:
    """Write the lines of `inputs`, going on from an earlier run. A `spoiled` run is left incomplete."""
    size = USUAL_SHARD if shard_size is None else whole_number(shard_size, "the shard size", 1, MOST_SHARD)
    if format == "parquet":
        try:
            from fastgrid.formats.parquet import tables
        except ImportError:
            raise missing_extra("converting to Parquet", "parquet") from None
    with opened(target) as folder, TemporaryFile(dir=folder.path, prefix=".") as spool:
        earlier = folder.earlier or {}
        folder.require_same("convert", earlier.get("options", {}))
        _refuse_own_shards(folder, inputs, source_format)
        spool.writelines(encoded(lines, compressed=False))
        if spoiled() and not spool.tell():
            return
        spool.seek(0)
        options = {"format": format, "shard_size": size, "content": file_digest(spool, "sha256").hexdigest()}
        if earlier.get("complete"):
            folder.require_same("convert", options)
        elif earlier and earlier["options"].get("content") != options["content"]:
            _refuse_losing_records(folder, spool)
        kept = (
            list(takewhile(folder.is_whole, earlier["shards"])) if earlier.get("options") == options else []
        )
        if format == "parquet":
            survey = tables.Survey()
            for part in _parts(text for _, text in _texts(spool, size, target)):
                survey.add(part)
            schema = survey.schema()
        folder.begin({"job": "convert", "options": options}, kept)
        folder.delete_unlisted()
        for number, shard in groupby(_texts(spool, size, target), lambda pair: pair[0]):
            if number >= len(kept):
                counts: list[int] = []
                texts = _counted(shard, counts)
                if format == "parquet":
                    data: Iterable[Any] = tables.write(_parts(texts), schema)
                else:
                    data = encoded((memoryview(text.data) for text in texts), format.endswith(".gz"))
                entry = write_file(Path(folder.path, f"part-{number:06}.{format}"), data)
                folder.add({"name": entry["name"], "count": sum(counts), **entry})
        if spoiled():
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


def _refuse_losing_records(folder: Folder, spool: IO[bytes]) -> None:
    """An incomplete folder's shards may be replaced only by all their records, as a mended input has."""

    def key(record: dict[str, Any]) -> int:
        return hash(json.dumps(record, sort_keys=True))

    spool.seek(0)
    new = {key(json.loads(line)) for line in spool}
    for path in folder.earlier_files:
        if any(key(to_record(puzzle)) not in new for puzzle in read(path)):
            cause = f"it holds another run: {path.name} has records that this input does not"
            raise InputError(f"{cause}; name another folder, or delete this one", str(folder.path))


def _texts(spool: IO[bytes], size: int, name: str) -> Iterator[tuple[int, Text]]:
    """Yield the spool's lines in texts, each with the number of its shard."""
    spool.seek(0)
    done = 0
    while lines := spool.readlines(_BYTES_A_TEXT):
        at = 0
        while some := lines[at : at + size - done % size]:
            yield done // size, Text(name, done + 1, len(some), b"".join(some))
            at, done = at + len(some), done + len(some)


def _counted(shard: Iterable[tuple[int, Text]], counts: list[int]) -> Iterator[Text]:
    for _, text in shard:
        counts.append(text.lines)
        yield text


def _parts(texts: Iterable[Text]) -> Iterator[Any]:
    for text in texts:
        for part in text.parsed():
            if isinstance(part, InputError):
                raise part
            yield part if isinstance(part, Records) else part.puzzle
