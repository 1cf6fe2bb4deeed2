"""`forced` and `mend` on drafts that are one spoilt number away from a good 10×10 Nurikabe."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import numpy as np

import fastgrid as fg
from bench.table import Row, judged, spread


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--drafts-from", metavar="FILE", help="published Nurikabe, to spoil")


def rows(options: Namespace) -> Iterator[Row]:
    path, random = options.drafts_from, np.random.default_rng(options.seed)
    good = fg.read(path) if path else fg.generate("nurikabe", 10, count=100, seed=options.seed)
    drafts = [_spoilt(puzzle, random) for puzzle in good if (puzzle.width, puzzle.height) == (10, 10)]
    for call in (fg.forced, fg.mend):
        seconds, changes = [], []
        for draft in drafts:
            began = perf_counter()
            try:
                outcome = call(draft, timeout=1)
            except fg.StoppedError:
                outcome = None
            seconds.append(perf_counter() - began)
            changes.append(len(outcome.meta["changed"]) if isinstance(outcome, fg.Puzzle) else np.inf)
        work = f"`{call.__name__}`, {len(drafts)} spoilt 10×10s, stopped at 1 s"
        yield Row(work, spread(seconds), "", judged("under 50 ms", median(seconds) < 0.05), "median 50 ms")
    tally = ", ".join(f"{changes.count(n)} with {n:g}" for n in sorted(set(changes)) if n < np.inf)
    yield Row(
        "the changes of `mend`", tally, "", judged(f"median {median(changes):g}", median(changes) <= 2), "2"
    )


def _spoilt(puzzle: fg.Nurikabe, random: np.random.Generator) -> fg.Nurikabe:
    clues = puzzle.clues.copy()
    cell = tuple(random.choice(np.argwhere(clues > 0)))
    clues[cell] = random.choice([n for n in range(clues[cell] - 3, clues[cell] + 4) if 0 < n != clues[cell]])
    return fg.Nurikabe(clues)
