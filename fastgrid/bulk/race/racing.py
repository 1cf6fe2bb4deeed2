"""Solvers on the same puzzles, one process at a time. Ours is a process too, so start-up counts alike."""

import json
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from reprlib import repr as short
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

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
from fastgrid.bulk.race.processes import ProcessResult, run_process
from fastgrid.bulk.timing import spread_of
from fastgrid.bulk.writing import write_to
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import table
from fastgrid.formats.io.draft import reporting
from fastgrid.parsing.replies import read_answer

OURS = "fastgrid"
PATH = "{}"
"""Stands in a command for the puzzle's file. A command without it gets the puzzle as standard input."""


class Solver(NamedTuple):
    name: str
    words: Sequence[str]


@dataclass(frozen=True)
class Attempt:
    """How one solver did on one puzzle."""

    seconds: float
    outcome: str
    reason: str = ""
    solving: float | None = None
    """The part of the seconds that ours says it spent in solving."""


def rival_of(text: str) -> Solver:
    """Read `NAME=COMMAND {}`. The command is split as a shell would, but no shell runs it."""
    name, _, command = text.partition("=")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(
            f"the command of {short(name)} cannot be split into words: {error}".lower()
        ) from None
    if not name.strip() or not words or PATH in name:
        raise InputError(f"--against takes NAME=COMMAND {PATH}, not {short(text)}")
    if shutil.which(words[0]) is None:
        raise InputError(f"the command of {short(name)} cannot be run: there is no program {words[0]!r}")
    return Solver(name.strip(), words)


def question_text(puzzle: Puzzle, format: str) -> bytes:
    """Write a puzzle with nothing that gives its answer away."""
    pieces: list[Any] = []
    write_to(pieces.append, [puzzle._replace(solution=None, state=None, meta=None)], format)
    return "".join(pieces).encode()


def run_solver(solver: Solver, puzzle: Puzzle, format: str, timeout: float | None) -> ProcessResult:
    suffix = (*table.FORMATS[format].suffixes, ".txt")[0]
    with reporting("the puzzle's file"), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, f"puzzle{suffix}")
        path.write_bytes(question_text(puzzle, format))
        words = [word.replace(PATH, str(path)) for word in solver.words]
        with path.open("rb") as file:
            try:
                return run_process(words, timeout, stdin=file if words == list(solver.words) else None)
            except OSError as error:
                raise InputError(f"{short(solver.name)} cannot be run: {error.strerror or error}") from None


def race(
    puzzle: Puzzle, rivals: Sequence[Solver], format: str, first: bool, timeout: float | None
) -> dict[str, Attempt]:
    """Run ours and then each rival on a puzzle, and judge them all once all have ended."""
    own_format = format if format in table.READABLE else "jsonl"
    words = [sys.executable, "-m", "fastgrid", "solve", PATH, "--from", own_format, "--json", "--jobs", "1"]
    ends = {OURS: run_solver(Solver(OURS, words + ["--first"] * first), puzzle, own_format, timeout)}
    ends |= {rival.name: run_solver(rival, puzzle, format, timeout) for rival in rivals}
    ours, solving = _our_claim(ends[OURS], puzzle)
    claims = {
        name: ours if name == OURS else Claim() if end.code is None else claim_in(end.output, puzzle)
        for name, end in ends.items()
    }
    stated, attempts = puzzle.meta.get("status"), {}
    for name, end in ends.items():
        trusted = (stated, ours.verdict) if name == OURS else (ours.verdict, stated)
        outcome, reason = judge(claims[name], truth_of(claims.values(), *trusted), first)
        if end.code is None:
            outcome, reason = TIMED_OUT, ""
        elif outcome == UNJUDGED and end.code and not claims[name].solutions:
            last = "".join(end.errors.strip().splitlines()[-1:])[:200]
            reason += f", and exited with {end.code}" + (f": {last}" if last else "")
        attempts[name] = Attempt(end.seconds, outcome, reason, solving if name == OURS else None)
    return attempts


def summary(attempts: Sequence[Attempt]) -> dict[str, Any]:
    """Count the outcomes. The times are of every attempt, and one that timed out counts as the timeout."""
    counts = Counter(attempt.outcome for attempt in attempts)
    row: dict[str, Any] = {"puzzles": len(attempts)}
    row |= {outcome.replace(" ", "_"): counts[outcome] for outcome in OUTCOMES}
    row |= spread_of([attempt.seconds for attempt in attempts])
    if solving := [attempt.solving for attempt in attempts if attempt.solving is not None]:
        row["solving"] = sum(solving)
    return row


def _our_claim(end: ProcessResult, puzzle: Puzzle) -> tuple[Claim, float | None]:
    if end.code != 0:
        return Claim(), None
    answer = json.loads(end.output)
    verdict = None if answer["status"] == "solved" else answer["status"]
    grids = (read_answer(puzzle, rows) for rows in answer["solutions"])
    return claim_of(verdict, grids, puzzle), answer["wall_seconds"]
