"""Benchmarks of fastgrid alone: seeded workloads, timed, with the answers checked afterwards."""

import platform
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from fastgrid.bulk.generate.generating import generate
from fastgrid.bulk.solve.solving import solve_many
from fastgrid.core.kinds import KINDS, workloads
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Result
from fastgrid.single import check, solve


@dataclass(frozen=True)
class Timing:
    """The seconds that each puzzle took, and how they ended."""

    seconds: list[float]
    statuses: list[str]

    def summary(self) -> dict[str, Any]:
        return {
            "puzzles": len(self.seconds),
            **spread_of(self.seconds),
            "statuses": dict(Counter(self.statuses)),
        }


def spread_of(seconds: Sequence[float]) -> dict[str, float]:
    median, tail = np.percentile(seconds, (50, 99)).tolist()
    return {"total": sum(seconds), "median": median, "p99": tail, "worst": max(seconds)}


WORKLOADS: dict[str, tuple[int | None, Callable[[int], Sequence[Puzzle]]]] = {
    f"{kind}-{name}": (workload.limit, partial(workload.puzzles, partial(generate, kind)))
    for kind in KINDS
    for name, workload in workloads(kind)[0].items()
}
"""Each workload's solution limit, and its puzzles for a seed."""

GENERATION = [(kind, side, count) for kind in KINDS for side, count in workloads(kind)[1].items()]
"""The kind, the side and the count of each generation workload."""


def time_solving(puzzles: Sequence[Puzzle], limit: int | None, timeout: float | None) -> Timing:
    """Time `solve` on each puzzle, on one core."""
    solve(puzzles[0], limit, 0)
    seconds, results = [], []
    for puzzle in puzzles:
        began = perf_counter()
        results.append(solve(puzzle, limit, timeout))
        seconds.append(perf_counter() - began)
    verify(puzzles, results)
    return Timing(seconds, [result.status.value for result in results])


def time_generating(kind: str, side: int, count: int, seed: int, jobs: int = 1, **options: Any) -> float:
    """Return the seconds that `generate` takes for each puzzle."""
    generate(kind, side, seed=seed, **options)
    began = perf_counter()
    batch = generate(kind, side, count=count, seed=seed, jobs=jobs, **options)
    seconds = perf_counter() - began
    sample = batch[:: 1 + count // 200]
    results = solve_many(sample, jobs=1)
    if set(results.statuses) != {"unique"} or (results.solutions != sample.solutions).any():
        raise AssertionError("a generated puzzle does not have just its stored solution")
    return seconds / count


def verify(puzzles: Sequence[Puzzle], results: Sequence[Result]) -> None:
    """Raise AssertionError if a solution breaks a rule, or a verdict differs from the record's `status`."""
    verdicts = ("unique", "multiple", "none")
    for puzzle, result in zip(puzzles, results, strict=True):
        if not all(check(puzzle, solution).solved for solution in result.solutions):
            raise AssertionError(f"a solution of {puzzle!r} is wrong")
        stated = puzzle.meta.get("status")
        if result.status in verdicts and stated in verdicts and result.status != stated:
            raise AssertionError(f"{puzzle!r} came out {result.status}, but its record says {stated}")


def cpu_name() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def in_words(seconds: float) -> str:
    """Write a time with three figures and a unit."""
    for unit, scale in (("ns", 1e9), ("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999.5 else f"{seconds:,.0f} s"
