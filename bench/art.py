"""The style pictures: how many subjects the default art has, and the time beside `fastgrid picture`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words
from fastgrid.nonogram.art.fontawesome import FontAwesomeArt

SUBJECTS = {(15, None): 250, (20, None): 500, (30, None): 500}
SUBJECTS |= {(20, "easy"): 200, (20, "medium"): 200, (20, "hard"): 60, (20, "expert"): 60}
TIMED = ((None, 200, 3), ("easy", 200, 10), ("medium", 200, 10), ("hard", 60, 10), ("expert", 60, 10))
"""A level, how many puzzles, and the most that they may take, as a multiple of the peer's time."""


def add_arguments(parser: ArgumentParser) -> None:
    pass


def rows(options: Namespace) -> Iterator[Row]:
    yield from counts(options.seed)
    yield from timings(options.seed)


def counts(seed: int) -> Iterator[Row]:
    for (side, level), least in SUBJECTS.items():
        titles = set[str]()
        with suppress(fg.ImpossibleError):
            for batch in fg.generate_batches("nonogram", side, seed=seed, style="pictures", difficulty=level):
                titles |= {puzzle.meta["title"] for puzzle in batch}
        work, met = f"subjects at {side}×{side}, {level or 'any level'}", len(titles) >= least
        yield Row(work, judged(str(len(titles)), met), target=str(least))


def timings(seed: int) -> Iterator[Row]:
    art = FontAwesomeArt()
    files = {subject.title: art.path_of(subject) for subject in art.subjects}
    for level, count, most in TIMED:
        with TemporaryDirectory() as folder:
            made, common = Path(folder, "made.jsonl"), ["--size=20", "--jobs=1", "-o"]
            options = ["--style=pictures", f"--count={count}", f"--seed={seed}"]
            options += [f"--difficulty={level}"] if level else []
            ours = measure([*FASTGRID, "generate", "nonogram", *options, *common, made])[0]
            same = [files[puzzle.meta["title"]] for puzzle in fg.read(made)]
            peer = measure([*FASTGRID, "picture", *same, *common, Path(folder, "peer.jsonl")])[0]
        yield Row(
            f"{count} pictures of 20×20, {level or 'any level'}",
            in_words(ours),
            f"`fastgrid picture`: {in_words(peer)}",
            judged(f"{ours / peer:.1f} times as long", ours <= most * peer),
            f"at most {most}",
        )
