"""Generating nonograms, beside Simon Tatham's Pattern."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.nonogram_peers import pattern
from bench.table import Row, judged, times, versus
from fastgrid.bulk.timing import GENERATION, in_words, time_generating

_ROUNDS = 5
_MILLION = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--pattern", metavar="PATH", help="the sgt-pattern binary")


def rows(options: Namespace) -> Iterator[Row]:
    seeds = range(options.seed, options.seed + _ROUNDS)

    def peer(side: int, seed: int) -> float:
        return pattern(options.pattern, side, 4_000_000 // side**3, seed) if options.pattern else 0.0

    for kind, side, count in GENERATION:
        if kind == "nonogram":
            ours, theirs = zip(
                *[(time_generating(kind, side, count, s), peer(side, s)) for s in seeds], strict=True
            )
            work, slowest = f"`generate`, one {side}×{side}", f"slowest round {in_words(max(ours))}"
            yield versus(work, median(ours), "Pattern", median(theirs) or None, 50, slowest)

    gains = [
        time_generating("nonogram", 15, _MILLION, seed)
        / time_generating("nonogram", 15, _MILLION, seed, jobs=2)
        for seed in range(options.seed, options.seed + 3 * _ROUNDS)
    ]
    rounds = f"rounds from {min(gains):.2f}× to {max(gains):.2f}×"
    yield Row("two jobs against one, 15×15", rounds, "", times(median(gains), 1.8), "1.8×")

    before = peer(15, options.seed)
    one, _ = _to_file(_MILLION, options.seed)
    theirs_for_all = (before + peer(15, options.seed)) / 2 * _MILLION
    yield versus("a million 15×15s to a file, the whole command", one, "Pattern", theirs_for_all or None, 25)
    ten, peak = _to_file(10 * _MILLION, options.seed)
    result = judged(
        f"{peak / 1e6:.0f} MB, {ten / one:.1f} times a million's time", peak < 600e6 and ten < 12 * one
    )
    yield Row("ten million 15×15s to a file", in_words(ten), "", result, "under 600 MB, linear")


def _to_file(count: int, seed: int) -> tuple[float, int]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.jsonl")
        arguments = ["--size", 15, "--count", count, "--seed", seed, "--jobs", 1, "-o", path]
        figures = measure([*FASTGRID, "generate", "nonogram", *arguments])
        with open(path, "rb") as file:
            lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
        if lines != count or set(fg.solve_many(islice(fg.read(path), 1000)).statuses) != {"unique"}:
            raise AssertionError("the file does not hold that many unique puzzles")
    return figures
