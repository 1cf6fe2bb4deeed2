"""Solving published nonograms with uniqueness proved, beside pbnsolve."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import fastgrid as fg
from bench.nonogram_peers import pbnsolve
from bench.table import Row, spread, versus
from fastgrid.bulk.timing import WORKLOADS, time_solving, verify

_PARTS = 6


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--pbnsolve", metavar="PATH", help="the pbnsolve binary")
    parser.add_argument("--published", metavar="FILE", help="published nonograms")


def rows(options: Namespace) -> Iterator[Row]:
    puzzles = list(
        fg.read(options.published) if options.published else WORKLOADS["nonogram-easy"][1](options.seed)
    )
    name = f"{len(puzzles):,} {'published' if options.published else 'seeded'} nonograms"
    fg.solve_many(puzzles, jobs=1)
    totals, singles, theirs = [], [], []
    for part in range(_PARTS):  # ours and the peer take turns, so that both meet the same noise
        began = perf_counter()
        results = fg.solve_many(puzzles, jobs=1)
        totals.append(perf_counter() - began)
        singles += time_solving(puzzles[part::_PARTS], 2, None).seconds
        if options.pbnsolve:
            theirs += [pbnsolve(options.pbnsolve, puzzle, 60)[0] for puzzle in puzzles[part::_PARTS]]
    verify(puzzles, results)
    yield versus(f"`solve_many`, {name}", median(totals), "pbnsolve", sum(theirs) or None, 15)
    peer = median(theirs) if theirs else None
    yield versus("`solve` on each, the median", median(singles), "pbnsolve", peer, 4, spread(singles))
