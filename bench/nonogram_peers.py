"""Running the nonogram peers, each timed in the way that flatters it most."""

import multiprocessing
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np

from fastgrid.bulk.race.processes import run_process
from fastgrid.bulk.race.rivals import Solver, run_solver

_LALAFROG_PUZZLES = 1000


def pattern(binary: str, side: int, count: int, seed: int) -> float:
    """Seconds for each puzzle of Simon Tatham's Pattern, less its start-up."""

    def run(puzzles: int) -> float:
        ended = run_process([binary, "--generate", str(puzzles), f"{side}x{side}#{seed}"], None)
        if ended.code:
            raise OSError(f"Pattern failed: {ended.errors}")
        return ended.seconds

    start_up = min(run(1), run(1))
    return (run(count + 1) - start_up) / count


def pbnsolve(binary: str, puzzle: Any, limit: float) -> tuple[float, str]:
    """Its own "Processing Time" with uniqueness checked, which leaves out parsing, and its verdict."""
    solver = Solver("pbnsolve", [binary, "-u", "-b", "-t", "{.nin}" if puzzle.palette is None else "{.xml}"])
    ended = run_solver(solver, puzzle, limit)
    if ended.code is None:
        return limit, "unknown"
    if not (found := re.search(r"Processing Time: ([\d.]+)", ended.output)):
        raise OSError(f"pbnsolve printed no time for {puzzle!r}: {ended.errors}")
    verdicts = (word for word in ("multiple", "unique") if word in ended.output)
    return float(found[1]), next(verdicts, "none")


def lalafrog(binary: str, puzzles: Sequence[Any], limit: float) -> list[float]:
    """The times in its log for up to 1,000 25×25s, in one process. Past `limit`, the rest are free."""
    clues = [puzzle.columns + puzzle.rows for puzzle in puzzles]
    clues += [((25,),) * 50] * (_LALAFROG_PUZZLES - len(puzzles))  # it always reads a whole set
    with TemporaryDirectory() as folder:
        with open(Path(folder, "input.txt"), "w") as file:
            for number, lines in enumerate(clues, 1):
                print(f"${number}", *("\t".join(map(str, clue)) for clue in lines), sep="\n", file=file)
        if (ended := run_process([Path(binary).resolve()], limit, folder=folder)).code:
            raise OSError(f"LalaFrogKK failed: {ended.errors}")
        log = Path(folder, "log.txt").read_text()
    seconds = [float(time) for time in re.findall(r"#\d+\t([\d.]+)", log)][: len(puzzles)]
    return seconds if len(seconds) == len(puzzles) else [*seconds, max(limit - sum(seconds), 0)]


def kissat(puzzle: Any, solutions: int, limit: float) -> float:
    """Kissat's solving time alone on our encoding, with nothing proved beforehand; at most `limit`."""
    from pysat.solvers import Kissat404

    from fastgrid.nonogram.hard.cnf_kernels import encode

    literals = encode(puzzle, None, prune=False)[1]
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def solve() -> None:
        clauses = [part[:-1].tolist() for part in np.split(literals, np.flatnonzero(literals == 0)[:-1] + 1)]
        solvers, seconds = [Kissat404(bootstrap_with=clauses) for _ in range(solutions)], 0.0
        sender.send(None)
        for index, solver in enumerate(solvers):  # one Kissat cannot be called twice
            began = process_time()
            satisfied = solver.solve()
            seconds += process_time() - began
            if not satisfied:
                break
            for later in solvers[index + 1 :]:
                later.add_clause([-lit for lit in solver.get_model()[: puzzle.width * puzzle.height]])
        sender.send(seconds)

    worker = multiprocessing.get_context("fork").Process(target=solve, daemon=True)
    worker.start()
    sender.close()
    try:
        receiver.recv()
        return min(receiver.recv(), limit) if receiver.poll(limit) else limit
    finally:
        worker.kill()
        worker.join()
