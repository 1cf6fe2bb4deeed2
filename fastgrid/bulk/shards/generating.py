"""Generating into a folder. Shard k has what is kept of the k-th range of candidates."""

import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from fastgrid.bulk.fingerprints import Keys, fingerprints
from fastgrid.bulk.generate.repeats import Exclusion
from fastgrid.bulk.generate.stream import Order, Piece, Stream, rows_at
from fastgrid.bulk.shards.executors import executor_of
from fastgrid.bulk.shards.folder import KEYS, MOST_SHARD, USUAL_SHARD, Entry, Folder, opened, write_file
from fastgrid.bulk.stacks import compacted
from fastgrid.bulk.threads import ordered_map
from fastgrid.bulk.writing import blocks_of, json_lines
from fastgrid.core.declaring import DIFFICULTY
from fastgrid.core.errors import FastgridError, ImpossibleError, InputError, whole_number
from fastgrid.core.kinds import declaration, engine_named
from fastgrid.formats import manifest
from fastgrid.formats.io.compressing import encoded
from fastgrid.formats.parquet.writing import CELLS_A_PAGE, write_alike
from fastgrid.formats.reading import read


def generate_folder(
    target: str,
    format: str,
    stream: Stream,
    *,
    seed_given: bool,
    shard_size: int | None,
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int], None],
) -> int:
    """Write a stream's shards, going on from an earlier run. Return how many puzzles that had left."""
    order = stream.order
    if shard_size is not None:
        whole_number(shard_size, "the shard size", 1, MOST_SHARD)
    with executor_of(jobs, scheduler) as executor, opened(target) as folder:
        if folder.earlier is not None and folder.earlier["job"] == "generate":
            order.seed = order.seed if seed_given else folder.earlier["seed"]
            shard_size = shard_size or whole_number(
                folder.earlier["options"].get("shard_size"), "its shard size", 1
            )
        repeats = stream.repeats
        size = shard_size or min(10 ** (len(str(200 * order.generator.chunk)) - 1), USUAL_SHARD)
        about = _about(stream, format, size)
        whole = _whole_shards(folder, about, jobs)
        if folder.earlier and folder.earlier["complete"] and sum(e["count"] for e in whole) == repeats.count:
            return sum(entry["count"] for entry in whole)
        kept = _restore(folder, stream, whole[:-1])  # the last may have been cut short by the count
        folder.begin(about, kept)
        progress(done := repeats.kept)
        before, waiting, failures = done, deque[Keys](), list[ImpossibleError]()

        def possible_pieces() -> Generator[Piece, None, None]:
            try:
                yield from stream.pieces(executor.source(stream, size))
            except ImpossibleError as error:  # raised once what was found is written
                failures.append(error)

        def orders(shards: Iterator[tuple[int, list[Piece]]]) -> Iterator[tuple[Any, ...]]:
            for number, pieces in shards:
                waiting.append(np.concatenate([piece.keys for piece in pieces]).astype("<u8", copy=False))
                path = folder.path.absolute() / f"part-{number:06}.{format}"
                yield order, path, [[piece.rows, piece.start, piece.kept] for piece in pieces]

        with (
            closing(possible_pieces()) as pieces,
            closing(executor.map(write_shard, orders(_by_shard(pieces, order.start, size)))) as entries,
        ):
            for entry in entries:
                keys = rest = waiting.popleft().view(np.uint8).data
                while rest := rest[folder.keys.write(rest) :]:
                    pass
                folder.add(entry | {"keys_crc32": zlib.crc32(keys)})
                progress(done := done + entry["count"])
        if failures:
            raise failures[0]
        folder.finish()
    return before


def write_shard(order: Order, path: Path, pieces: list[list[Any]]) -> Entry:
    # On a cluster, Dask has replaced each future with its result: a pair of rows and outcomes.
    parts = [
        rows_at(rows[0] if isinstance(rows, tuple) else rows, start, kept) for rows, start, kept in pieces
    ]
    batch = order.batch(np.concatenate(parts), np.concatenate([kept for _, _, kept in pieces]))
    if path.suffix == ".parquet":
        data = write_alike(map(compacted, blocks_of(batch, CELLS_A_PAGE)))
    else:
        data = encoded(json_lines([batch], 1), path.suffix == ".gz")
    return {"name": path.name, "count": len(batch), "last": int(batch._indices[-1]), **write_file(path, data)}


def exclusion_of(sources: list[str]) -> Exclusion:
    """Read the fingerprints of puzzle files. A run with no copies has them ready, as its keys."""

    def parts(source: str) -> Iterator[Keys]:
        about = manifest.load(Path(source)) if Path(source).is_dir() else None
        if (
            about
            and about["job"] == "generate"
            and about["options"].get("no_copies")
            and Path(source, KEYS).is_file()
        ):
            with open(Path(source, KEYS), "rb") as file:
                for entry in about["shards"]:
                    if (keys := _keys_of(entry, file)) is None:
                        break
                    yield keys
                else:
                    manifest.warn_if_incomplete(about, Path(source))
                    return
        yield from fingerprints(read(source))

    return Exclusion(keys for source in sources for keys in parts(source))


def _about(stream: Stream, format: str, size: int) -> dict[str, Any]:
    order, generator, left_out = stream.order, stream.order.generator, stream.exclusion
    options = {
        "kind": generator.kind,
        "width": generator.width,
        "height": generator.height,
        **generator.options,
    }
    options |= {"start": order.start, "steps": order.steps, "no_copies": order.no_copies}
    if order.language not in (None, "en"):
        options["language"] = order.language
    if left_out is not None:
        options["exclusion"] = f"{left_out.seen.count} puzzles, {left_out.digest:016x}"
    options |= {"format": format, "shard_size": size}
    versions = {"seed": order.seed, "generator": generator.version, "count": stream.repeats.count}
    return {"job": "generate", "options": options, **versions}


def _whole_shards(folder: Folder, about: dict[str, Any], jobs: int) -> list[Entry]:
    """Return an earlier run's shards, up to the first that is not as it was written."""
    folder.require_same("generate", about["options"])
    if (earlier := folder.earlier) is None:
        return []
    if earlier["generator"] != about["generator"]:
        advice = _advice_on(earlier["generator"], about["options"])
        raise InputError(f"its generator version is {earlier['generator']}, {advice}", str(folder.path))
    if earlier["seed"] != about["seed"]:
        raise folder.mismatch("seed", earlier["seed"], about["seed"])
    shards: list[Entry] = earlier["shards"]
    if (held := sum(entry["count"] for entry in shards)) > about["count"]:
        raise InputError(f"it already holds {held:,} puzzles, so the count cannot be lower", str(folder.path))
    with closing(ordered_map(folder.is_whole, shards, jobs)) as verdicts:
        return shards[: next((at for at, whole in enumerate(verdicts) if not whole), len(shards))]


def _advice_on(version: str, options: dict[str, Any]) -> str:
    """Say what to do about a folder from another generator than the one that `options` give."""
    kind, size = options["kind"], (options["width"], options["height"])
    declared = {option.name: option for option in (DIFFICULTY, *declaration(kind).options)}
    given = {name: value for name, value in options.items() if name in declared}
    for style in declared["style"].values.schema()["enum"]:
        with suppress(FastgridError):  # the style does not take these options
            if engine_named(kind).generator(*size, **given | {"style": style}).version == version:
                return f"which is of another style; add --style {style} to go on, or name another folder"
    changed = "the levels have" if version.startswith("graded-") else "the generator has"
    return (
        f"and {changed} changed since, so this run cannot go on from it. "
        "Its puzzles still open; for more, name another folder, and --exclude this one"
    )


def _restore(folder: Folder, stream: Stream, shards: list[Entry]) -> list[Entry]:
    """Give the filter the keys of the shards. Return those for which it got them."""
    folder.keys.seek(0)
    kept = []
    for entry in shards:
        if (keys := _keys_of(entry, folder.keys)) is None:
            break
        stream.repeats.restore(keys, entry["last"])
        kept.append(entry)
    folder.keys.truncate(8 * stream.repeats.kept)
    return kept


def _keys_of(entry: Entry, file: Any) -> Keys | None:
    data = file.read(8 * min(entry["count"], MOST_SHARD))
    whole = len(data) == 8 * entry["count"] and zlib.crc32(data) == entry["keys_crc32"]
    return np.frombuffer(data, "<u8") if whole else None


def _by_shard(pieces: Iterable[Piece], first: int, size: int) -> Iterator[tuple[int, list[Piece]]]:
    number, held = 0, list[Piece]()
    for rows, start, kept, keys in pieces:
        while len(kept):
            number = number if held else (int(kept[0]) - first) // size
            end = first + (number + 1) * size
            if cut := int(kept.searchsorted(end)):
                held.append(Piece(rows, start, kept[:cut], keys[:cut]))
            if cut < len(kept) or kept[-1] == end - 1:
                yield number, held
                held = []
            kept, keys = kept[cut:], keys[cut:]
    if held:
        yield number, held
