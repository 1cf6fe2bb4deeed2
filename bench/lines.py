"""The line kernels at each width, beside plain enumeration."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, times

WIDTHS = (15, 25, 62, 63, 64, 65, 128, 129, 250, 1000)

_MOST_PLACEMENTS = 2_000_000


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def workload(width: int, seed: int) -> tuple[Any, Any]:
    """Padded clues of half-filled lines, and the lines with a third of their cells known."""
    random = np.random.default_rng(seed)
    pictures = random.integers(0, 2, (256 * max(1000 // width, 2), width), np.int8)
    known = np.where(random.random(pictures.shape) < 1 / 3, pictures, -1).astype(np.int8)
    clues = [fg.lines.runs(picture) for picture in pictures]
    most = max(map(len, clues))
    return np.array([clue + [0] * (most - len(clue)) for clue in clues], np.int32), known


def rows(options: Namespace) -> Iterator[Row]:
    for width in WIDTHS:
        for method in ("overlap", "solve"):
            yield _row(method, width, *workload(width, options.seed))


def _row(method: str, width: int, clues: Any, known: Any) -> Row:
    from bench.line_loop import narrow_each

    one, many = getattr(fg.lines, method), getattr(fg.lines, f"{method}_many")
    pairs = [(clue[clue > 0].tolist(), line) for clue, line in zip(clues[:200], known, strict=False)]
    call, singles = _each(lambda: [one(clue, line) for clue, line in pairs], len(pairs))
    loop, looped = _each(lambda: narrow_each(clues, known, method == "overlap"), len(known))
    batch, (batched, _) = _each(lambda: many(clues, known), len(known))
    if (looped != batched).any() or (batched[: len(pairs)] != singles).any():
        raise AssertionError(f"the kernels disagree at width {width}")
    ours = f"{call:,.0f} ns called from Python, {loop:,.0f} ns from compiled code, {batch:,.1f} ns in a batch"
    few = pairs[:20]
    if method != "solve" or sum(comb(width + 1 - sum(c), len(c)) for c, _ in few) > _MOST_PLACEMENTS:
        return Row(f"`{method}`, width {width}", ours)
    plain, listed = _each(lambda: [_by_enumeration(clue, line.tolist()) for clue, line in few], len(few))
    if (batched[: len(few)] != listed).any():
        raise AssertionError(f"enumeration disagrees at width {width}")
    return Row(
        f"`{method}`, width {width}", ours, f"enumeration in Python: {plain:,.0f} ns", times(plain / call)
    )


def _each(work: Callable[[], Any], lines: int) -> tuple[float, Any]:
    """The median nanoseconds a line, and what the work returned."""
    seconds = []
    for _ in range(5):
        began = perf_counter()
        outcome = work()
        seconds.append(perf_counter() - began)
    return median(seconds) / lines * 1e9, outcome


def _by_enumeration(clue: list[int], known: list[int]) -> list[int]:
    filled, blank = (sum(1 << i for i, cell in enumerate(known) if cell == value) for value in (1, 0))
    always, ever = -1, 0
    for slots in combinations(range(len(known) + 1 - sum(clue)), len(clue)):
        line = before = 0
        for slot, run in zip(slots, clue, strict=True):
            line |= ((1 << run) - 1) << (slot + before)
            before += run
        if line & filled == filled and not line & blank:
            always, ever = always & line, ever | line
    return [1 if always >> i & 1 else -1 if ever >> i & 1 else 0 for i in range(len(known))]
