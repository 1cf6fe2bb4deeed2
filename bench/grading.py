"""Grading and hints. It takes its peers and files from the other sections' options."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import fastgrid as fg
from bench import ratings
from bench.nonogram_peers import pbnsolve
from bench.nurikabe import semiexp
from bench.table import Row, judged, spread, versus
from fastgrid.bulk.timing import in_words

_LIMIT = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--replay", action="store_true", help="also explain and replay every graded puzzle")


def rows(options: Namespace) -> Iterator[Row]:
    for kind, source, side in (
        ("nonogram", options.published, 25),
        ("nurikabe", options.published_nurikabe, 15),
    ):
        seeded = [
            p
            for level in fg.Level
            for p in fg.generate(kind, side, count=5, seed=options.seed, difficulty=level)
        ]
        puzzles = list(fg.read(source)) if source else seeded
        name = f"{len(puzzles):,} {'published' if source else 'seeded'} {kind} puzzles"
        yield from _grading(name, puzzles, options)
        yield from ratings.rows(puzzles, options.seed)
        yield _hints(seeded)
        if options.replay:
            yield _replay(name, puzzles)


def _seconds(call: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    began = perf_counter()
    call(*arguments, **options)
    return perf_counter() - began


def _grading(name: str, puzzles: Sequence[fg.Puzzle], options: Namespace) -> Iterator[Row]:
    fg.solve(puzzles[0]), fg.grade(puzzles[0])
    ours = [_seconds(fg.grade, puzzle, timeout=_LIMIT) for puzzle in puzzles]
    work = f"`grade`, {name}"
    if puzzles[0].kind == "nonogram":
        peer = sum(pbnsolve(options.pbnsolve, p, _LIMIT)[0] for p in puzzles) if options.pbnsolve else None
        yield versus(work, sum(ours), "pbnsolve solving", peer, 1, spread(ours))
    elif not options.semiexp:
        yield versus(work, sum(ours), "semiexp/nurikabe solving", None, 1, spread(ours))
    else:
        theirs = [semiexp(options.semiexp, puzzle) for puzzle in puzzles]
        both = [(mine, peer) for mine, peer in zip(ours, theirs, strict=True) if peer is not None]
        mine, peer = map(sum, zip(*both, strict=True))
        yield versus(
            f"{work}: the {len(both)} that the peer finishes", mine, "semiexp/nurikabe solving", peer, 1
        )
        yield Row(f"{work}: all, with {_LIMIT} s allowed", f"{in_words(sum(ours))} ({spread(ours)})")


def _hints(puzzles: Sequence[fg.Puzzle]) -> Row:
    """From positions all through solves of every level."""
    seconds = []
    for puzzle in puzzles:
        state = np.full((puzzle.height, puzzle.width), -1, np.int8)
        for number, step in enumerate(fg.explain(puzzle)):
            if number % 5 == 0:
                seconds.append(_seconds(fg.hint, puzzle, state))
            for row, column, value in step.cells:
                state[row, column] = value
    result = judged(in_words(median(seconds)), median(seconds) < 0.005)
    return Row(
        f"`hint`, {puzzle.width}×{puzzle.height} {puzzle.kind}", spread(seconds), "", result, "under 5 ms"
    )


def _replay(name: str, puzzles: Sequence[fg.Puzzle]) -> Row:
    solved, began = 0, perf_counter()
    for puzzle in puzzles:
        state = np.full((puzzle.height, puzzle.width), -1, np.int8)
        for step in fg.explain(puzzle, timeout=60):
            for row, column, value in step.cells:
                state[row, column] = value
        solved += fg.check(puzzle, state).solved
    result = judged(f"{solved:,} solved", solved == len(puzzles))
    return Row(f"`explain` and replay, {name}", in_words(perf_counter() - began), "", result, "all")
