"""Solving and generating Nurikabe, beside semiexp/nurikabe."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any

import fastgrid as fg
from bench.table import Row, judged, spread, times, versus
from fastgrid.bulk.race.rivals import Solver, run_solver
from fastgrid.bulk.timing import WORKLOADS, in_words, time_generating, time_solving

QUICKEST = {"nurikabe": {"style": "packed"}}
"""By kind, the options for bulk work."""

_PEER = "semiexp/nurikabe"
_PEER_LIMIT, _LIMIT = 5, 10
_PARTS = _ROUNDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--semiexp", metavar="PATH", help=f"the {_PEER} binary")
    parser.add_argument("--published-nurikabe", metavar="FILE", help="published Nurikabe")


def rows(options: Namespace) -> Iterator[Row]:
    source = options.published_nurikabe
    every = list(fg.read(source) if source else WORKLOADS["nurikabe-generated"][1](options.seed))
    name = f"{len(every):,} {'published' if source else 'seeded'} Nurikabe"
    puzzles: list[fg.Puzzle] = []
    ours, statuses, theirs = list[float](), list[str](), list[float | None]()
    for part in range(min(_PARTS, len(every))):  # ours and the peer take turns, to meet the same noise
        some = every[part::_PARTS]
        timing = time_solving(some, 2, _LIMIT)
        puzzles += some
        ours += timing.seconds
        statuses += timing.statuses
        theirs += [semiexp(options.semiexp, puzzle) if options.semiexp else None for puzzle in some]
    both = [(p, mine, peer) for p, mine, peer in zip(puzzles, ours, theirs, strict=True) if peer is not None]
    if both:
        yield _ratio(f"`solve` on {name}, median ratio", both)
        if large := [entry for entry in both if entry[0].width * entry[0].height > 200]:
            yield _ratio(f"the same, {len(large)} boards over 200 cells", large)
        _, mine, peer = zip(*both, strict=True)
        yield versus(
            f"total of the {len(both)} that the peer finishes in 5 s", sum(mine), _PEER, sum(peer), 10
        )
    left = statuses.count("unknown")
    unfinished = f"{_PEER}: {len(every) - len(both)} at 5 s, or with a `?`" if both else f"{_PEER}: not run"
    yield Row(f"{name} open after 10 s", spread(ours), unfinished, judged(str(left), left == 0), "0")

    tens = [peer for puzzle, _, peer in both if (puzzle.width, puzzle.height) == (10, 10)]
    yield from _generating(options.seed, median(tens) if tens else None)


def semiexp(binary: str, puzzle: Any) -> float | None:
    """The time that it prints, which covers only its last depth of trial. None if it does not finish."""
    if puzzle.clues.min() < 0:
        return None
    solver = Solver(_PEER, [binary, "{.numbers}"], timed=re.compile(r"solved \((\S+)s\)"))
    return solver.own_seconds(run_solver(solver, puzzle, _PEER_LIMIT))


def _ratio(work: str, entries: Sequence[tuple[fg.Puzzle, float, float]]) -> Row:
    _, ours, theirs = zip(*entries, strict=True)
    ratio = median(peer / mine for _, mine, peer in entries)
    peer = f"{_PEER}: median {in_words(median(theirs))}"
    return Row(work, f"median {in_words(median(ours))}", peer, times(ratio, 10), "10×")


def _generating(first_seed: int, peer: float | None) -> Iterator[Row]:
    seeds = range(first_seed, first_seed + _ROUNDS)
    counts = {side: 1_200_000 // side**3 for side in (10, 20, 40)}
    timed = partial(time_generating, "nurikabe", style="packed")
    rounds = [{side: timed(side, n, seed) for side, n in counts.items()} for seed in seeds]
    seconds = {side: median(timings[side] for timings in rounds) for side in counts}
    yield versus(
        "`generate`, one packed 10×10 Nurikabe", seconds[10], f"{_PEER} solving the median 10×10", peer, 1
    )
    for side, most in ((20, 16), (40, 256)):
        growth = seconds[side] / seconds[10]
        result = judged(f"{growth:.3g} times the 10×10", growth <= most)
        yield Row(
            f"`generate`, one packed {side}×{side} Nurikabe",
            in_words(seconds[side]),
            "",
            result,
            f"at most {most}",
        )
    gains = [timed(10, 2 * counts[10], seed) / timed(10, 2 * counts[10], seed, jobs=2) for seed in seeds]
    span = f"rounds from {min(gains):.2f}× to {max(gains):.2f}×"
    yield Row("two jobs against one, 10×10 Nurikabe", span, "", times(median(gains), 1.8), "1.8×")
