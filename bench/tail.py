"""The hardest nonograms to prove, beside Kissat.

A single run of a hard puzzle is a lottery, so the survey is taken in its turns and mirrors.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import fastgrid as fg
from bench.nonogram_peers import kissat
from bench.table import Row, judged, spread
from fastgrid.bulk.timing import in_words, time_solving
from fastgrid.nonogram.workloads import DOMINOES, NEAR_MISS

_KISSAT_GRACE = 0.1


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("tail", "It also takes --kissat.")
    group.add_argument("--wolter", nargs="+", metavar="FILE", help="the puzzles of Jan Wolter's survey")
    group.add_argument(
        "--turns", nargs="+", type=int, choices=range(8), default=range(8), help="which turns and mirrors"
    )


def rows(options: Namespace) -> Iterator[Row]:
    if options.wolter:
        survey = [(Path(path).stem, puzzle) for path in options.wolter for puzzle in fg.read(path)]
        turned = [
            (f"{name} in turn {turn}", _turned(p, turn)) for name, p in survey for turn in options.turns
        ]
        yield from _rows(
            f"{len(survey)} of the survey, in {len(options.turns)} turns", turned, options.kissat
        )
        return
    for family in DOMINOES, NEAR_MISS:
        seeded = [(puzzle.id, puzzle) for puzzle in family.instances(25, count=8, seed=options.seed)]
        yield from _rows(f"{len(seeded)} `{family.name}` of 25×25", seeded, options.kissat)


def _turned(puzzle: Any, turn: int) -> fg.Puzzle:
    """The bits of `turn` mirror left and right, mirror top and bottom, and transpose."""
    across, down = puzzle.rows, puzzle.columns
    if turn & 1:
        across, down = [clue[::-1] for clue in across], down[::-1]
    if turn & 2:
        across, down = across[::-1], [clue[::-1] for clue in down]
    return fg.Nonogram(down, across) if turn & 4 else fg.Nonogram(across, down)


def _rows(work: str, named: list[tuple[str, fg.Puzzle]], with_kissat: bool) -> Iterator[Row]:
    """Kissat is stopped once it passes our time."""
    seconds = time_solving([puzzle for _, puzzle in named], 2, None).seconds
    yield Row(work, f"{in_words(sum(seconds))} ({spread(seconds)})")
    if with_kissat:
        slower = [
            f"{name}: {ours:.2f} s against {theirs:.2f} s"
            for (name, puzzle), ours in zip(named, seconds, strict=True)
            if ours > _KISSAT_GRACE and ours > (theirs := kissat(puzzle, 2, ours)) + _KISSAT_GRACE
        ]
        result = judged(f"{len(named) - len(slower)} of {len(named)}", not slower)
        yield Row("runs within Kissat's time plus 0.1 s", "; ".join(slower), "Kissat", result, "all")
