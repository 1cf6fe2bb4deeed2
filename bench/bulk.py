"""Generating into folders of shards: each format, a long run, and a local Dask cluster."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.command import FASTGRID, measure
from bench.nurikabe import QUICKEST
from bench.table import Row, judged
from fastgrid.bulk.generate.stream import Order, Stream
from fastgrid.bulk.shards.generating import generate_folder
from fastgrid.bulk.timing import in_words, time_generating

_ROUNDS, _SHORT_RUN, _CLUSTER_SECONDS = 7, 5_000_000, 60
_WORKLOADS = (
    ("nonogram", 10, 2_000_000),
    ("nonogram", 15, 1_000_000),
    ("nonogram", 25, 300_000),
    ("nurikabe", 10, 3000),
)


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options. It needs some 10 GB in the folder for temporary files."""


def rows(options: Namespace) -> Iterator[Row]:
    for kind, side, count in _WORKLOADS:
        yield _beside_memory(kind, side, count, "parquet", options.seed)
    for format in ("jsonl", "jsonl.gz"):
        yield _beside_memory("nonogram", 15, 300_000, format, options.seed)

    (short, low), (long, high) = (
        _command(count, options.seed, "--jobs", 2) for count in (_SHORT_RUN, 10 * _SHORT_RUN)
    )
    each = (high - low) / (9 * _SHORT_RUN)
    result = judged(
        f"{long / short:.1f} times the time, {each:.1f} bytes a puzzle", long <= 10.5 * short and each <= 16
    )
    ours, peer = (
        f"{in_words(long)}, {high / 1e6:.0f} MB",
        f"{_SHORT_RUN:,}: {in_words(short)}, {low / 1e6:.0f} MB",
    )
    yield Row(f"{10 * _SHORT_RUN:,} 15×15s to Parquet, two jobs", ours, peer, result, "10 times, 16 bytes")
    yield _on_a_cluster(round(10 * _SHORT_RUN * _CLUSTER_SECONDS / long), options.seed)


def _beside_memory(kind: str, side: int, count: int, format: str, seed: int) -> Row:
    pairs, style = [], QUICKEST.get(kind, {})
    for _ in range(_ROUNDS):
        in_memory = time_generating(kind, side, count, seed, **style)
        with TemporaryDirectory() as folder:
            began, stream = perf_counter(), Stream(Order(kind, side, side, seed, 0, style), count, None)
            generate_folder(
                folder,
                format,
                stream,
                seed_given=True,
                shard_size=None,
                jobs=1,
                scheduler=None,
                progress=lambda _: None,
            )
            pairs.append(((perf_counter() - began) / count, in_memory))
            size = sum(shard["bytes"] for shard in _shards(folder, count)) / count
    (ours, theirs), share = (
        map(median, zip(*pairs, strict=True)),
        median(memory / disk for disk, memory in pairs),
    )
    targeted = format == "parquet"
    return Row(
        f"one {side}×{side} {kind} to {format}",
        f"{in_words(ours)}, {size:.0f} bytes",
        f"in memory: {in_words(theirs)}",
        judged(f"{share:.0%} of the rate", share >= 0.7 or not targeted),
        "70%" if targeted else "",
    )


def _on_a_cluster(count: int, seed: int) -> Row:
    from distributed import LocalCluster

    before = _command(count, seed, "--jobs", 2)[0]
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        ours = _command(count, seed, "--scheduler", cluster.scheduler_address)[0]
    threads = (before + _command(count, seed, "--jobs", 2)[0]) / 2
    result = judged(f"{threads / ours:.0%} of the rate", threads / ours >= 0.8)
    return Row(
        f"{count:,} on two Dask workers", in_words(ours), f"two threads: {in_words(threads)}", result, "80%"
    )


def _command(count: int, seed: int, *options: object) -> tuple[float, int]:
    with TemporaryDirectory() as folder:
        arguments = [
            "--size",
            15,
            "--count",
            count,
            "--seed",
            seed,
            "--to",
            "parquet",
            "-o",
            folder,
            *options,
        ]
        figures = measure([*FASTGRID, "generate", "nonogram", *arguments])
        _shards(folder, count)
    return figures


def _shards(folder: str, count: int) -> list[dict[str, int]]:
    shards: list[dict[str, int]] = json.loads(Path(folder, "_manifest.json").read_text())["shards"]
    if sum(shard["count"] for shard in shards) != count:
        raise AssertionError("the folder does not hold that many puzzles")
    return shards
