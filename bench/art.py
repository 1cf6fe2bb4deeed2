"""The style pictures: how many subjects there are, how rich, and the time beside `fastgrid picture`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words
from fastgrid.nonogram.art.fontawesome import FontAwesomeArt

SUBJECTS = {(15, None): 250, (20, None): 500, (30, None): 500}
SUBJECTS |= {(20, "easy"): 200, (20, "medium"): 200, (20, "hard"): 60, (20, "expert"): 60}
TIMED = ((None, 200, 3), ("easy", 200, 10), ("medium", 200, 10), ("hard", 60, 10), ("expert", 60, 10))
"""A level, how many puzzles, and the most that they may take, as a multiple of the peer's time."""
RECOMMENDED, IN_COLOUR = ("emojione-monotone", "game-icons"), "fluent-emoji-flat"


def add_arguments(parser: ArgumentParser) -> None:
    sets = ", ".join((*RECOMMENDED, IN_COLOUR))
    parser.add_argument("--iconify", type=Path, help=f"a folder node_modules/@iconify-json with {sets}")


def rows(options: Namespace) -> Iterator[Row]:
    yield from counts(options.seed)
    if options.iconify:
        yield from other_art(options.iconify, options.seed)
    yield from timings(options.seed)


def pictures(side: int, seed: int, most: int | None = None, **options: Any) -> list[Any]:
    made: list[Any] = []
    with suppress(fg.ImpossibleError):
        batches = fg.generate_batches("nonogram", side, seed=seed, style="pictures", **options)
        made.extend(islice(chain.from_iterable(batches), most))
    return made


def numbers_a_line(puzzle: Any) -> float:
    clues = [*puzzle.rows, *puzzle.columns]
    return sum(map(len, clues)) / len(clues)


def quality(work: str, puzzles: list[Any], least: int) -> Iterator[Row]:
    subjects = len({puzzle.meta["subject"] for puzzle in puzzles})
    yield Row(f"subjects {work}", judged(str(subjects), subjects >= least), target=str(least))
    edges = [(p.rows[0], p.rows[-1], p.columns[0], p.columns[-1]) for p in puzzles]
    empty = sum(not all(map(len, four)) for four in edges) / len(puzzles)
    yield Row(f"with an empty edge {work}", judged(f"{empty:.1%}", empty <= 0.1), target="at most 10%")


def counts(seed: int) -> Iterator[Row]:
    for (side, level), least in SUBJECTS.items():
        made = pictures(side, seed, difficulty=level)
        yield from quality(f"at {side}×{side}, {level or 'any level'}", made, least)
        if side >= 25:
            rich = [numbers_a_line(puzzle) >= 2 for puzzle in made]
            figure = judged(str(sum(rich)), rich == sorted(rich, reverse=True))
            yield Row(f"with 2 numbers a line at {side}×{side}", figure, target="before all others")


def other_art(folder: Path, seed: int) -> Iterator[Row]:
    work = "in the first 1,500 of the recommended art at 30×30"
    made = pictures(30, seed, 1500, art=[folder / name for name in RECOMMENDED])
    yield from quality(work, made, 1500)
    middle = median(map(numbers_a_line, made))
    yield Row(f"median numbers a line {work}", judged(f"{middle:.2f}", middle >= 2.6), target="2.6")
    made = pictures(20, seed, 200, art=folder / IN_COLOUR, colours=5)
    yield from quality("in the first 200 in colour at 20×20", made, 200)
    good = sum(
        p.palette[0].rgb == "#ffffff" and len({0, *p.solution.flat}) == len({c.name for c in p.palette})
        for p in made
    )
    yield Row(
        "of those, on white, with a pencil for each colour", judged(str(good), good == 200), target="200"
    )


def timings(seed: int) -> Iterator[Row]:
    art = FontAwesomeArt()
    files = {drawing.title: art.path_of(drawing) for drawing in art.drawings}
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
