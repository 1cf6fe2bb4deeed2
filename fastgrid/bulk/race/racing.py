"""Solvers on the same puzzles, one process at a time, ranked on the time that they spend in solving."""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastgrid.bulk.race.judging import (
    OUTCOMES,
    TIMED_OUT,
    UNJUDGED,
    Claim,
    claim_in,
    claim_of,
    judge,
    truth_of,
)
from fastgrid.bulk.race.processes import ProcessResult
from fastgrid.bulk.race.rivals import Solver, run_solver
from fastgrid.bulk.timing import spread_of
from fastgrid.core.kinds import start_up_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing import dimacs
from fastgrid.parsing.replies import read_answer

OURS = "fastgrid"
OWN, PROCESS = "own", "process"
"""Where a solving time comes from: the solver's own figure, or its process's time less its start-up."""

_START_UP_RUNS, _START_UP_SECONDS = 5, 1


class StartUp(NamedTuple):
    seconds: float
    """The least time of several runs on a trivial puzzle."""
    spread: float
    """How much longer the slowest of them took."""


@dataclass(frozen=True)
class Attempt:
    """How one solver did on one puzzle. If it timed out, both times are the timeout, and it has no timing."""

    seconds: float
    """From its process's start to its exit."""
    solving: float
    timing: str | None
    start_up: StartUp | None
    outcome: str
    reason: str = ""


class _Entry(NamedTuple):
    """What a solver said of a puzzle, in one run or two, and the time that it gave for each."""

    claim: Claim
    ends: list[ProcessResult]
    figures: list[float | None]


class Race:
    def __init__(self, rivals: Sequence[Solver], first: bool, timeout: float) -> None:
        words = [sys.executable, "-m", f"{__package__}.ours", "{}", "1" if first else "2"]
        self._solvers, self._first, self._timeout = [Solver(OURS, words), *rivals], first, timeout
        self._start_ups: dict[tuple[str, str], StartUp] = {}

    def run(self, puzzle: Puzzle) -> dict[str, Attempt]:
        """Run ours and then each rival on a puzzle, and judge them all once all have ended."""
        entries = [self._ours(puzzle), *(self._rival(rival, puzzle) for rival in self._solvers[1:])]
        stored = claim_of(None, [] if puzzle.solution is None else [puzzle.solution], puzzle)
        claims, attempts = [stored, *(entry.claim for entry in entries)], {}
        stated, proved = puzzle.meta.get("status"), entries[0].claim.verdict
        for solver, (claim, ends, figures) in zip(self._solvers, entries, strict=True):
            if (end := ends[-1]).code is None:
                attempts[solver.name] = Attempt(self._timeout, self._timeout, None, None, TIMED_OUT)
                continue
            trusted = (stated, proved) if solver.name == OURS else (proved, stated)
            outcome, reason = judge(claim, truth_of(claims, *trusted), self._first)
            if outcome == UNJUDGED and end.code and not claim.solutions:
                last = "".join(end.errors.strip().splitlines()[-1:])[:200]
                reason += f", and exited with {end.code}" + (f": {last}" if last else "")
            seconds = sum(end.seconds for end in ends)
            if None in figures:
                start_up = self._start_up(solver, puzzle.kind)
                solving = max(seconds - len(ends) * start_up.seconds, 0.0)
                attempts[solver.name] = Attempt(seconds, solving, PROCESS, start_up, outcome, reason)
            else:
                attempts[solver.name] = Attempt(
                    seconds, sum(filter(None, figures)), OWN, None, outcome, reason
                )
        return attempts

    def _ours(self, puzzle: Puzzle) -> _Entry:
        end = run_solver(self._solvers[0], puzzle, self._timeout)
        if end.code != 0:
            return _Entry(Claim(), [end], [None])
        answer = json.loads(end.output)
        verdict = None if answer["status"] == "solved" else answer["status"]
        grids = (read_answer(puzzle, rows) for rows in answer["solutions"])
        return _Entry(claim_of(verdict, grids, puzzle), [end], [answer["seconds"]])

    def _rival(self, rival: Solver, puzzle: Puzzle) -> _Entry:
        """A SAT solver knows nothing of uniqueness, so it is asked again with its solution ruled out."""
        ends = [run_solver(rival, puzzle, self._timeout)]
        claim = Claim() if ends[0].code is None else claim_in(ends[0].output, puzzle)
        is_open = len(claim.solutions) == 1 and not (self._first or claim.verdict or claim.fault)
        if is_open and rival.formats == {"dimacs"}:
            grid = np.frombuffer(min(claim.solutions), np.int8)
            edit = partial(dimacs.excluding, puzzle=puzzle, grid=grid)
            ends.append(run_solver(rival, puzzle, self._timeout - ends[0].seconds, edit))
            other = Claim() if ends[1].code is None else claim_in(ends[1].output, puzzle)
            found = claim.solutions | other.solutions
            verdict = "multiple" if len(found) > 1 else "unique" if other.verdict == "none" else None
            claim = Claim(verdict, found, other.fault)
        return _Entry(claim, ends, list(map(rival.own_seconds, ends)))

    def _start_up(self, solver: Solver, kind: str) -> StartUp:
        """Measure it when it is first needed. A solver that hangs on the trivial puzzle is allowed none."""
        if (solver.name, kind) not in self._start_ups:
            times: list[float] = []
            while len(times) < _START_UP_RUNS and sum(times[1:]) < _START_UP_SECONDS:
                if (end := run_solver(solver, start_up_of(kind)[0], self._timeout)).code is None:
                    break
                times.append(end.seconds)
            least = min(times, default=0.0)
            self._start_ups[solver.name, kind] = StartUp(least, max(times, default=0.0) - least)
        return self._start_ups[solver.name, kind]


def standings(attempts: Mapping[str, Sequence[Attempt]]) -> dict[str, dict[str, Any]]:
    """Sum up each solver. Any that was wrong ranks last; before that, the most solved, then the quickest."""
    rows = {name: _summary(own) for name, own in attempts.items()}
    ranked = sorted(rows.values(), key=lambda row: (row["wrong"] > 0, -row["solved"], row["total"]))
    for rank, row in enumerate(ranked, 1):
        row["rank"] = rank
    return rows


def _summary(attempts: Sequence[Attempt]) -> dict[str, Any]:
    counts = Counter(attempt.outcome for attempt in attempts)
    row: dict[str, Any] = {"puzzles": len(attempts)}
    row |= {outcome.replace(" ", "_"): counts[outcome] for outcome in OUTCOMES}
    row |= spread_of([attempt.solving for attempt in attempts])
    timings = {attempt.timing for attempt in attempts} - {None}
    row["timing"] = "mixed" if len(timings) > 1 else next(iter(timings), None)
    row["process"] = sum(attempt.seconds for attempt in attempts)
    if start_ups := [attempt.start_up.seconds for attempt in attempts if attempt.start_up]:
        row["start_up"] = sum(start_ups) / len(start_ups)
    return row
