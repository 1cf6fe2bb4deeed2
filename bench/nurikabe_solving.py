"""Solving Nurikabe beside release 0.1.0: the published median, and boards with giant islands."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from sys import executable
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import fastgrid as fg
from bench import giants
from bench.interpreters import Interpreter
from bench.table import Row, judged, spread, versus

_PACKED = "https://puzz.link/p?nurikabe/10/10/5ibj4zp7i9j6zz3i8ja"
_TIME_EACH = """
taken = []
for puzzle in [fg.Nurikabe(clues) for clues in {clues}]:
    start = time.perf_counter()
    status = fg.solve(puzzle, timeout={timeout}).status
    taken.append((time.perf_counter() - start, status == "unknown"))
with open({path!r}, "w") as file:
    json.dump(taken, file)
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--giants", type=int, default=12, help="seeded boards of each sort and size")


def rows(options: Namespace) -> Iterator[Row]:
    with ExitStack() as stack:
        pythons = filter(None, (executable, options.release))
        ours, *release = (stack.enter_context(closing(Interpreter(python))) for python in pythons)
        if options.published_nurikabe:
            published = [puzzle.clues for puzzle in _nurikabe(options.published_nurikabe)]
            rounds = [[_timed(each, published, 0.02)[0] for each in (ours, *release)] for _ in range(7)]
            mine, *theirs = np.median(np.median(rounds, axis=2), axis=0).tolist()
            work = f"`solve` on {len(published)} published Nurikabe, the median"
            yield versus(work, mine, "0.1.0", theirs[0] if theirs else None, 1.5)

        ring = np.zeros((10, 10), int)
        ring[1, 1], ring[2, 2] = 37, 36
        seconds, left = _timed(ours, _turned(ring), 30)
        verdict = judged(f"{left} open", left == 0)
        yield Row("janko-29 in eight turns", spread(seconds), "", verdict, "each within 30 s")

        packed = _turned(_nurikabe(_PACKED)[0].clues)
        mine, *theirs = (sum(_timed(each, packed, 60)[0]) for each in (ours, *release))
        yield versus(f"`{_PACKED}` in eight turns", mine, "0.1.0", theirs[0] if theirs else None, 5)

        sorts = product((giants.grown, giants.tight), (10, 13))
        boards = [board.clues for make, side in sorts for board in make(options.seed, options.giants, side)]
        results = (_timed(each, boards, 1) for each in (ours, *release))
        figures = [f"{left} open, {sum(seconds):.3g} s in all" for seconds, left in results]
        yield Row(f"{len(boards)} seeded boards with giant islands, 1 s each", *figures)


def _nurikabe(source: str) -> list[fg.Nurikabe]:
    return [puzzle for puzzle in fg.read(source) if isinstance(puzzle, fg.Nurikabe)]


def _turned(clues: Any) -> list[Any]:
    return [np.rot90(grid, turns) for grid in (clues, clues.T) for turns in range(4)]


def _timed(interpreter: Interpreter, boards: Sequence[Any], timeout: float) -> tuple[list[float], int]:
    """Solve each board once. Return the seconds, and how many were left open."""
    with TemporaryDirectory() as folder:
        path, clues = Path(folder, "times.json"), [board.tolist() for board in boards]
        interpreter.seconds(_TIME_EACH.format(clues=clues, timeout=timeout, path=str(path)))
        seconds, unknown = zip(*json.loads(path.read_text()), strict=True)
    return list(seconds), sum(unknown)
