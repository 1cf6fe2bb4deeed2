"""The hardest nonograms, beside release 0.1.0. Each puzzle is solved here and then there.

A single run of a hard puzzle is a lottery, so the survey is taken in its turns and mirrors.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import fastgrid as fg
from bench.interpreters import Interpreter
from bench.nonogram_peers import kissat
from bench.table import Row, judged, spread, versus
from fastgrid.nonogram.workloads import random_nonograms

_KISSAT_GRACE = 0.1
_WARM_UP = (
    "for g in np.random.default_rng(1).random((40, 25, 25)) < 0.4: fg.solve(fg.Nonogram.from_grid(g), 1)"
)


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "tail", "It also takes --release, --tournament, --random50, --kissat and --peer-limit."
    )
    group.add_argument("--wolter", nargs="+", metavar="FILE", help="the puzzles of Jan Wolter's survey")
    group.add_argument(
        "--turns", nargs="+", type=int, choices=range(8), default=range(8), help="which turns and mirrors"
    )


def rows(options: Namespace) -> Iterator[Row]:
    with ExitStack() as stack:
        pythons = filter(None, (sys.executable, options.release))
        both = [stack.enter_context(closing(Interpreter(python))) for python in pythons]
        for interpreter in both:
            interpreter.seconds(_WARM_UP)
        sets = []
        if options.tournament:
            sets.append(("tournament puzzles, first solution", _read(options.tournament), 1))
        if options.random50:
            sets.append(("random 50×50s", _read([options.random50]), 2))
        if not sets and not options.wolter:
            sets.append(
                ("seeded 25×25s, first solution", random_nonograms(1000, 25, 0.5, 0.35, options.seed), 1)
            )
        for name, puzzles, limit in sets:
            yield _race(both, f"{len(puzzles):,} {name}", puzzles, limit, 2, options.peer_limit)[0]
        if options.wolter:
            survey = [(Path(path).stem, puzzle) for path in options.wolter for puzzle in fg.read(path)]
            names = [f"{name} in turn {turn}" for name, _ in survey for turn in options.turns]
            puzzles = [_turned(puzzle, turn) for _, puzzle in survey for turn in options.turns]
            row, seconds = _race(
                both,
                f"{len(survey)} of the survey, in {len(options.turns)} turns",
                puzzles,
                2,
                3,
                options.peer_limit,
            )
            yield row
            if options.kissat:
                yield _beside_kissat(names, puzzles, seconds)


def _read(paths: Sequence[str]) -> list[Any]:
    return [puzzle for path in paths for puzzle in fg.read(path)]


def _turned(puzzle: Any, turn: int) -> fg.Nonogram:
    """The bits of `turn` mirror left and right, mirror top and bottom, and transpose."""
    across, down = puzzle.rows, puzzle.columns
    if turn & 1:
        across, down = [clue[::-1] for clue in across], down[::-1]
    if turn & 2:
        across, down = across[::-1], [clue[::-1] for clue in down]
    return fg.Nonogram(down, across) if turn & 4 else fg.Nonogram(across, down)


def _race(
    both: list[Interpreter], work: str, puzzles: Sequence[Any], limit: int, target: float, cut_off: float
) -> tuple[Row, list[float]]:
    """Only 0.1.0 is ever cut off, and such a run counts as if it had finished then."""
    seconds: list[list[float]] = [[], []]
    calls = f"assert fg.solve(p, {limit}).status != 'unknown'", f"fg.solve(p, {limit}, {cut_off})"
    for puzzle in puzzles:
        for interpreter, call, times in zip(both, calls, seconds, strict=False):
            interpreter.seconds(f"p = fg.Nonogram({puzzle.rows}, {puzzle.columns})")
            times.append(interpreter.seconds(call))
    ours, theirs = seconds
    cut = sum(time >= cut_off for time in theirs)
    peer = f"0.1.0, {cut} cut off at {cut_off:g} s" if cut else "0.1.0"
    return versus(work, sum(ours), peer, sum(theirs) or None, target, spread(ours)), ours


def _beside_kissat(names: list[str], puzzles: Sequence[Any], seconds: list[float]) -> Row:
    """Kissat is stopped once it passes our time."""
    slower = [
        f"{name}: {ours:.2f} s against {theirs:.2f} s"
        for name, puzzle, ours in zip(names, puzzles, seconds, strict=True)
        if ours > _KISSAT_GRACE and ours > (theirs := kissat(puzzle, 2, ours)) + _KISSAT_GRACE
    ]
    result = judged(f"{len(names) - len(slower)} of {len(names)}", not slower)
    return Row("runs within Kissat's time plus 0.1 s", "; ".join(slower), "Kissat", result, "all")
