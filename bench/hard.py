"""Hard nonograms, beside plain Kissat, LalaFrogKK and pbnsolve."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import fastgrid as fg
from bench.nonogram_peers import kissat, lalafrog, pbnsolve
from bench.table import Row, judged, spread, versus
from fastgrid.bulk.timing import WORKLOADS, in_words, time_solving
from fastgrid.nonogram.workloads import DOMINOES, RANDOM
from fastgrid.render.cactus import draw_cactus

PARTS = ("tournament", "random30", "random50", "survey", "colour", "large")

_BESIDE_PBNSOLVE, _BESIDE_KISSAT = ("forever", "dom-9"), ("dom-12", "knotty")
_LALAFROG_LIMIT = 7200


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("hard")
    group.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    group.add_argument("--tournament", nargs="+", metavar="FILE", help="tournament sets")
    for name in ("random30", "random50", "survey"):
        group.add_argument(f"--{name}", metavar="FILE")
    group.add_argument("--kissat", action="store_true", help="run python-sat's Kissat as a peer")
    group.add_argument("--lalafrog", metavar="PATH", help="the LalaFrogKK binary")
    group.add_argument(
        "--every", type=int, default=1, metavar="N", help="give peers every Nth tournament puzzle"
    )
    group.add_argument(
        "--peer-limit", type=float, default=600, metavar="SECONDS", help="a peer's time for a puzzle"
    )
    group.add_argument("--cactus", metavar="FILE", help="draw the tournament times")


def colour_boards(count: int, seed: int) -> list[fg.Puzzle]:
    """Return `random` instances of 30 to 50 a side, 2 to 4 colours and 30 to 42% ink."""
    drawn = np.random.default_rng(seed).integers((30, 2, 30), (51, 5, 43), (count, 3)).tolist()
    return [
        next(RANDOM.instances(side, count=1, seed=seed, start=index, colours=colours, ink=ink / 100))
        for index, (side, colours, ink) in enumerate(drawn)
    ]


def rows(options: Namespace) -> Iterator[Row]:
    if "tournament" in options.parts:
        yield from _tournament(options)
    for name, peer, target in (("random30", "pbnsolve", 20), ("random50", "Kissat", 1)):
        if name in options.parts:
            path = getattr(options, name)
            puzzles = list(fg.read(path)) if path else WORKLOADS[f"nonogram-{name}"][1](options.seed)
            yield _beside(
                options, f"{name}: {len(puzzles)} puzzles, uniqueness checked", puzzles, peer, target
            )
    if "survey" in options.parts:
        seeded = (next(DOMINOES.instances(side, count=1, seed=options.seed)) for side in (21, 27))
        for puzzle in fg.read(options.survey) if options.survey else seeded:
            if str(puzzle.id).endswith(_BESIDE_PBNSOLVE) or str(puzzle.id).startswith("dominoes-21"):
                yield _beside(options, f"{puzzle.id}, uniqueness checked", [puzzle], "pbnsolve", 50)
            elif str(puzzle.id).endswith(_BESIDE_KISSAT) or not options.survey:
                yield _beside(options, f"{puzzle.id}, uniqueness checked", [puzzle], "Kissat", 1)
    if "colour" in options.parts:
        boards = colour_boards(20, options.seed)
        yield _found("random boards of 30 to 50 a side, 2 to 4 colours and 30 to 42% ink", boards, 3, 19)
    if "large" in options.parts:
        for side, seconds, least in ((80, 20, 9), (99, 60, 5)):
            boards = list(RANDOM.instances(side, count=10, seed=options.seed))
            yield _found(f"half-filled random {side}×{side}s", boards, seconds, least)


def _found(name: str, puzzles: Sequence[Any], seconds: float, least: int) -> Row:
    timing = time_solving(puzzles, 1, seconds)
    solved = len(puzzles) - timing.statuses.count("unknown")
    result = judged(f"{solved} of {len(puzzles)}", solved >= least)
    work = f"{name}, first solution in {in_words(seconds)}"
    return Row(work, spread(timing.seconds), "", result, f"{least} of {len(puzzles)}")


def _beside(options: Namespace, work: str, puzzles: Sequence[Any], peer: str, target: float) -> Row:
    ours, theirs = [], []
    for puzzle in puzzles:
        ours += time_solving([puzzle], 2, None).seconds
        if peer == "pbnsolve" and options.pbnsolve:
            theirs.append(pbnsolve(options.pbnsolve, puzzle, options.peer_limit)[0])
        elif peer == "Kissat" and options.kissat:
            theirs.append(kissat(puzzle, 2, options.peer_limit))
    note = spread(ours) if len(ours) > 1 else ""
    return versus(
        work, sum(ours), _named(peer, theirs, options.peer_limit), sum(theirs) or None, target, note
    )


def _named(peer: str, seconds: list[float], limit: float) -> str:
    cut = seconds.count(limit)
    return f"{peer}, {cut} cut off at {in_words(limit)}" if cut else peer


def _tournament(options: Namespace) -> Iterator[Row]:
    sets = {Path(path).stem: list(fg.read(path)) for path in options.tournament or ()}
    curves: dict[str, list[float]] = {"fastgrid": [], "Kissat": [], "LalaFrogKK": []}
    for name, puzzles in (sets or {"seeded set": WORKLOADS["nonogram-tournament"][1](options.seed)}).items():
        timing = time_solving(puzzles, 1, 60)
        solved, ours = timing.statuses.count("solved"), timing.seconds
        result = judged(f"{solved:,} of {len(puzzles):,}", solved == len(puzzles) and max(ours) <= 10)
        yield Row(
            f"{name}, first solution",
            f"{in_words(sum(ours))} ({spread(ours)})",
            "",
            result,
            "all, none over 10 s",
        )
        sample = puzzles[:: options.every]
        curves["fastgrid"] += ours[:: options.every]
        if options.kissat:
            curves["Kissat"] += [kissat(puzzle, 1, options.peer_limit) for puzzle in sample]
        if options.lalafrog:
            curves["LalaFrogKK"] += lalafrog(options.lalafrog, sample, _LALAFROG_LIMIT)
    work = f"tournament total, {len(curves['fastgrid']):,} puzzles"
    for peer, target in (("Kissat", 6), ("LalaFrogKK", 20)):
        name = _named(peer, curves[peer], options.peer_limit)
        yield versus(work, sum(curves["fastgrid"]), name, sum(curves[peer]) or None, target)
    if options.cactus:
        draw_cactus({name: seconds for name, seconds in curves.items() if seconds}, options.cactus)
