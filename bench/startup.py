"""How long one small solve takes as a whole command: warm, and on its first run ever."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "small.non")
        fg.write(fg.generate("nonogram", 10, seed=options.seed), path)
        solve, bare = [*FASTGRID, "solve", path], [sys.executable, "-c", "import numba"]
        cold, _ = measure(solve, NUMBA_CACHE_DIR=folder)
        pairs = [(measure(solve, NUMBA_CACHE_DIR=folder)[0], measure(bare)[0]) for _ in range(5)]
    warm, floor = map(median, zip(*pairs, strict=True))
    result = judged(f"{warm / floor:.1f} times as long", warm <= 3 * floor)
    yield Row(
        "`fastgrid solve`, warm", in_words(warm), f"`import numba`: {in_words(floor)}", result, "3 times"
    )
    yield Row(
        "`fastgrid solve`, first run ever", in_words(cold), "", judged(in_words(cold), cold <= 20), "20 s"
    )
