"""Whole commands on a file of 15×15s, beside a process that only calls `json.loads` on each line of it."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.command import FASTGRID, measure
from bench.table import Row, judged, times, versus

_LOOP = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
_COMMANDS = {"solve --json": 2, "check --json": 3, "convert": 3, "grade --json": 0.7}
_PARTS = ("loop", "jobs", "other")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--records", type=int, default=200_000, help="two jobs get ten times as many")
    parser.add_argument("--file-rows", nargs="+", choices=_PARTS, default=_PARTS, help="by default all")
    parser.add_argument("--rounds", type=int, default=3, help="the runs of each command on a file")


def rows(options: Namespace) -> Iterator[Row]:
    count, seed = options.records, options.seed
    generate = ["generate", "nonogram", "--size", 15, "--seed", seed]

    def in_turns(*commands: list[object]) -> list[float]:
        turns = [[measure(command)[0] for command in commands] for _ in range(options.rounds)]
        return [median(seconds) for seconds in zip(*turns, strict=True)]

    with TemporaryDirectory() as folder:
        small, large, table = (Path(folder, name) for name in ("small.jsonl", "large.jsonl", "set.parquet"))
        measure([*FASTGRID, *generate, "--count", count, "-o", small])
        loop: list[object] = [sys.executable, "-c", _LOOP, small]
        if "loop" in options.file_rows:
            peer, *ours = in_turns(loop, *(_command(name, small, 1) for name in _COMMANDS))
            for (name, target), seconds in zip(_COMMANDS.items(), ours, strict=True):
                yield versus(f"`{name}`, {count:,} records", seconds, "the loop", peer, target)
        if "jobs" in options.file_rows:
            measure([*FASTGRID, *generate, "--count", 10 * count, "-o", large])
            for name in _COMMANDS:
                two, one = in_turns(_command(name, large, 2), _command(name, large, 1))
                yield versus(f"`{name} --jobs 2`, {10 * count:,} records", two, "one job", one, 1.7)
            before, after = (measure(_command("solve --json", path, 2))[1] for path in (small, large))
            growth = judged(times(after / before), after < 1.2 * before)
            yield Row(
                "its memory for `solve`", f"{after >> 20} MB", f"a tenth: {before >> 20} MB", growth, "flat"
            )
        if "other" in options.file_rows:
            seconds = measure([*_command("convert", small, 1), "-o", table])[0]
            exclude = [*FASTGRID, *generate, "--start", count, "--jobs", 1, "--exclude", small]
            peer, *ours = in_turns(loop, _command("solve --json", table, 1), exclude)
            names = "`convert` to Parquet", "`solve --json` from Parquet", "`generate --exclude` that file"
            for name, taken in zip(names, (seconds, *ours), strict=True):
                yield Row(name, f"{taken:.2f} s", f"the loop: {peer:.2f} s", times(peer / taken))


def _command(name: str, source: Path, jobs: int) -> list[object]:
    return [*FASTGRID, *name.split(), source, "--jobs", jobs]
