"""Running the nonogram peers, each timed in the way that flatters it most."""

import multiprocessing
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

import numpy as np

import fastgrid as fg

_LALAFROG_PUZZLES = 1000


def pattern(binary: str, side: int, count: int, seed: int) -> float:
    """Seconds for each puzzle of Simon Tatham's Pattern, less its start-up."""

    def run(puzzles: int) -> float:
        began = perf_counter()
        command = [binary, "--generate", str(puzzles), f"{side}x{side}#{seed}"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return perf_counter() - began

    start_up = min(run(1), run(1))
    return (run(count + 1) - start_up) / count


def pbnsolve(binary: str, puzzle: Any, limit: float) -> tuple[float, str]:
    """Its own "Processing Time" with uniqueness checked, which leaves out parsing, and its verdict."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.nin" if puzzle.palette is None else "puzzle.xml")
        fg.write(fg.Nonogram(puzzle.rows, puzzle.columns), path)
        try:
            done = subprocess.run(
                [binary, "-u", "-b", "-t", path], capture_output=True, text=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            return limit, "unknown"
    if not (found := re.search(r"Processing Time: ([\d.]+)", done.stdout)):
        raise OSError(f"pbnsolve printed no time for {puzzle!r}: {done.stderr}")
    verdicts = (word for word in ("multiple", "unique") if word in done.stdout)
    return float(found[1]), next(verdicts, "none")


def lalafrog(binary: str, puzzles: Sequence[Any], limit: float) -> list[float]:
    """The times in its log for up to 1,000 25×25s, in one process. Past `limit`, the rest are free."""
    clues = [puzzle.columns + puzzle.rows for puzzle in puzzles]
    clues += [((25,),) * 50] * (_LALAFROG_PUZZLES - len(puzzles))  # it always reads a whole set
    with TemporaryDirectory() as folder:
        with open(Path(folder, "input.txt"), "w") as file:
            for number, lines in enumerate(clues, 1):
                print(f"${number}", *("\t".join(map(str, clue)) for clue in lines), sep="\n", file=file)
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [Path(binary).resolve()], cwd=folder, capture_output=True, timeout=limit, check=True
            )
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
