"""Nonograms to a level, and those that need a guess. Its peers come from the other sections' options."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.nonogram_peers import pattern
from bench.table import Row, versus
from fastgrid.bulk.timing import in_words

_GUESSING = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--guessing-sides", type=int, nargs="*", default=(12, 15, 20, 25, 30, 35), metavar="N"
    )


def rows(options: Namespace) -> Iterator[Row]:
    yield from _commands(options)
    for side in options.guessing_sides:
        yield _guessing(side, options.seed)


def _guessing(side: int, seed: int) -> Row:
    began, solving = perf_counter(), []
    puzzles = list(fg.generate("nonogram", side, count=_GUESSING, seed=seed, jobs=1, guessing=True))
    making = (perf_counter() - began) / _GUESSING
    for puzzle in puzzles:
        began = perf_counter()
        fg.solve(puzzle)
        solving.append(perf_counter() - began)
    solved = f"`solve`: median {in_words(median(solving))}, worst {in_words(max(solving))}"
    return Row(f"`generate --guessing`, one {side}×{side}", f"{in_words(making)}; {solved}")


def _commands(options: Namespace) -> Iterator[Row]:
    with TemporaryDirectory() as folder:

        def each(count: int, *words: object) -> float:
            """Seconds for each puzzle, less the command's start-up."""
            command = [*FASTGRID, "generate", "nonogram", "--size", 15, *words]
            command += ["--seed", options.seed, "--jobs", 1, "-o", Path(folder, "puzzles.jsonl"), "--count"]
            start_up = measure([*command, 1])[0]
            return (measure([*command, count + 1])[0] - start_up) / count

        for level, count, target in zip(fg.Level, (60_000, 40_000, 4000, 3000), (10, 10, 1, 1), strict=True):
            turns = [
                (
                    each(count, "--difficulty", level),
                    pattern(options.pattern, 15, 2000, options.seed) if options.pattern else 0.0,
                )
                for _ in range(options.rounds)
            ]
            ours, theirs = map(median, zip(*turns, strict=True))
            yield versus(f"`generate`, one {level} 15×15", ours, "Pattern, ungraded", theirs or None, target)
        for count, flags in (
            (300, "--difficulty hard --colours 3"),
            *((800, f"--difficulty {level} --steps") for level in fg.Level),
        ):
            ours = median(each(count, *flags.split()) for _ in range(options.rounds))
            yield Row(f"`generate {flags}`, one 15×15", in_words(ours))
