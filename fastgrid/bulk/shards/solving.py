"""Solving a set of files into a folder: a shard of answers for each file."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from fastgrid.bulk.driver import drive
from fastgrid.bulk.shards.executors import executor_of
from fastgrid.bulk.shards.folder import Entry, Folder, checksum, opened, write_file
from fastgrid.bulk.solve.passes import solve_quickly
from fastgrid.core.errors import InputError
from fastgrid.core.puzzles import Puzzles
from fastgrid.core.result import Status
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.reading import Located, files_of, read_texts
from fastgrid.formats.records import answers, block_lines, jsonl
from fastgrid.formats.records.block_lines import Pieces, Written
from fastgrid.single import solve

_ERRORS_TOLD = 20


def solve_folder(
    inputs: list[str],
    target: str,
    format: str,
    options: dict[str, Any],
    *,
    jobs: int,
    scheduler: str | None,
    report: Callable[[Entry, list[str]], None],
) -> None:
    """Go on from an earlier run. `options` has `limit`, `timeout` and `from`.

    `report` is given each shard, and the first errors of its file.
    """
    sources = [path for source in inputs for path in files_of(source, options["from"], to_read=True)]
    if Path(target).resolve() in {path.resolve().parent for path in sources}:
        raise InputError("the answers need a folder of their own", target)
    with executor_of(jobs, scheduler) as executor, opened(target) as folder:
        about = {"job": "solve", "options": options | {"format": format}}
        folder.require_same("solve", options | {"format": format})
        kept = _whole_shards(folder, sources)
        folder.begin(about, kept)
        for entry in kept:
            report(entry, [])
        tasks = (
            (source.absolute(), folder.path.absolute() / f"part-{number:06}.{format}", options)
            for number, source in islice(enumerate(sources), len(kept), None)
        )
        with closing(executor.map(solve_shard, tasks)) as outcomes:
            for entry, errors in outcomes:
                folder.add(entry)
                report(entry, errors)
        folder.finish()


def _whole_shards(folder: Folder, sources: list[Path]) -> list[Entry]:
    """Return the earlier answers that still hold. Only the last input may differ, as when a set grows."""
    shards: list[Entry] = folder.earlier["shards"] if folder.earlier else []
    for at, entry in enumerate(shards):
        named = at < len(sources) and sources[at].name == entry["source"]
        if not named or _checksum(sources[at]) != entry["source_sha256"]:
            if not named or at + 1 < len(shards):
                cause = f"it holds the answers to another input, {entry['source']}; name another folder"
                raise InputError(cause, str(folder.path))
            shards = shards[:at]
    return list(takewhile(folder.is_whole, shards))


def solve_shard(source: Path, path: Path, options: dict[str, Any]) -> tuple[Entry, list[str]]:
    statuses, errors, digest = Counter[str](), list[str](), _checksum(source)

    limit, timeout = options["limit"], options["timeout"]

    def quick(puzzles: Puzzles) -> Pieces:
        block = solve_quickly(puzzles, limit)
        names = Status.SOLVED if limit == 1 else Status.UNIQUE, Status.MULTIPLE
        statuses.update(
            +Counter({name.value: int((block.found == n).sum()) for n, name in enumerate(names, 1)})
        )
        return block_lines.solved(puzzles, block, limit, {})

    def lines() -> Iterator[str | memoryview]:
        for piece in drive(read_texts(source, options["from"], bare=True), quick, None, 1):
            if isinstance(piece, Written):
                yield piece.data
                continue
            if isinstance(piece, Located):
                record = answers.solved(piece.puzzle, solve(piece.puzzle, limit, timeout))
            else:
                record = {"error": str(InputError(piece.cause, source.name, piece.line))}
                errors.extend([record["error"]] * (len(errors) < _ERRORS_TOLD))
            statuses[record.get("status", "error")] += 1
            yield jsonl.dumps(record) + "\n"

    entry = write_file(path, encoded(lines(), path.suffix == ".gz"))
    about = {"source": source.name, "source_sha256": digest, "statuses": dict(sorted(statuses.items()))}
    return {"name": path.name, "count": statuses.total(), **entry, **about}, errors


def _checksum(source: Path) -> str:
    try:
        return checksum(source)
    except OSError as error:
        raise InputError(f"cannot be opened: {error.strerror}", str(source)) from None
