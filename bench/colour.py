"""Solving colour nonograms with uniqueness proved, beside pbnsolve."""

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import numpy as np

import fastgrid as fg
from bench.nonogram_peers import pbnsolve
from bench.table import Row, spread, versus
from fastgrid.bulk.timing import in_words, time_generating, time_solving, verify
from fastgrid.nonogram.workloads import RANDOM

_PARTS, _PEER_LIMIT, _TARGET = 5, 10, 10
_FEW = 100  # the peer solves so few in every round; of more, it solves a part


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--colour-samples", nargs="+", metavar="FILE", help="published colour nonograms")


def rows(options: Namespace) -> Iterator[Row]:
    if options.colour_samples:
        samples = [puzzle for path in options.colour_samples for puzzle in fg.read(path) if puzzle.palette]
        yield from _compare(f"{len(samples)} published colour nonograms", samples, options.pbnsolve)
    for ink in (0.5, 0.65, 0.8):
        puzzles = [
            next(RANDOM.instances(25, count=1, seed=options.seed, start=n, colours=3 + n % 3, ink=ink))
            for n in range(1000)
        ]
        yield from _compare(
            f"1,000 random 25×25s of 3 to 5 colours, {ink:.0%} ink", puzzles, options.pbnsolve
        )
    for style in ("noise", "blobs"):
        seconds = time_generating("nonogram", 25, 20_000, options.seed, colours=4, style=style)
        yield Row(f"`generate`, one 25×25 in four colours, {style}", in_words(seconds))
        puzzles = []
        for colours, count in ((3, 334), (4, 333), (5, 333)):
            puzzles += fg.generate("nonogram", 25, 25, count, options.seed, colours=colours, style=style)
        yield from _compare(f"1,000 generated 25×25s, {style}", puzzles, options.pbnsolve)


def _compare(name: str, puzzles: list[fg.Puzzle], peer: str | None) -> Iterator[Row]:
    totals, rounds, verdicts, peer_times = [], [], {}, defaultdict(list)
    step = _PARTS if len(puzzles) > _FEW else 1
    for part in range(_PARTS):  # ours and the peer take turns, so that both meet the same noise
        rounds.append(time_solving(puzzles, 2, None).seconds)
        fg.solve_many(puzzles[:9], jobs=1)
        began = perf_counter()
        results = fg.solve_many(puzzles, jobs=1)
        totals.append(perf_counter() - began)
        for at in range(part % step, len(puzzles) if peer else 0, step):
            seconds, verdicts[at] = pbnsolve(str(peer), puzzles[at], _PEER_LIMIT)
            peer_times[at].append(seconds)
    theirs = sum(map(median, peer_times.values()))
    verify(puzzles, results)
    for at, verdict in verdicts.items():
        if verdict not in ("unknown", results[at].status):
            raise AssertionError(f"{name}: puzzle {at} is {results[at].status}, but pbnsolve says {verdict}")
    note = ", ".join(f"{count:,} {status}" for status, count in Counter(results.statuses).most_common())
    cut = list(verdicts.values()).count("unknown")
    peer_name = f"pbnsolve, with {cut} cut off at {_PEER_LIMIT} s" if cut else "pbnsolve"
    yield versus(f"`solve_many`, {name}", median(totals), peer_name, theirs or None, _TARGET, note)
    singles = np.median(rounds, axis=0).tolist()
    yield versus("`solve` on each", sum(singles), peer_name, theirs or None, _TARGET, spread(singles))
