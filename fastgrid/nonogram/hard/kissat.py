"""Kissat, in a worker process: python-sat's binding holds the GIL and cannot be interrupted."""

import subprocess
import sys
from contextlib import suppress
from os import getpid
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

import pysat

from fastgrid.nonogram.hard import findings as limits
from fastgrid.nonogram.hard.findings import Findings
from fastgrid.nonogram.hard.learning import formula

_WORKER = Path(__file__).with_name("kissat_worker.py")


def run_kissat(found: Findings) -> None:
    """Find one more solution, or end the search. The worker never outlives this call."""
    blocks = [found.blocking_clause(solution) for solution in list(found.solutions)]
    found.work["kissat_calls"] += 1
    try:
        with TemporaryFile() as question, TemporaryFile() as answer:
            for part in (formula(found)[1], *blocks):
                question.write(part.data)
            question.seek(0)
            code = _wait_for_worker(found, question, answer)
            answer.seek(0)
            words = answer.read().split()
    except OSError as error:
        found.end(reason=f"the SAT worker could not run: {error.strerror}")
    if code != 0 or words[-1:] != [b"end"]:
        found.end(reason=f"the SAT worker stopped with code {code}, most likely for lack of memory")
    found.deadline.cpu_elsewhere += float(words[0])
    if words[1] == b"none":
        found.end(complete=True)
    found.add_model([int(word) for word in words[2:-1]])


def _wait_for_worker(found: Findings, question: IO[bytes], answer: IO[bytes]) -> int:
    # The worker is a script of its own, so the caller's main module is never imported again.
    arguments = Path(pysat.__file__).parent.parent, getpid(), limits.MEMORY_LIMIT, found.variables
    command = [sys.executable, "-I", "-S", str(_WORKER), *map(str, arguments)]
    began = monotonic()
    worker = subprocess.Popen(
        command, stdin=question, stdout=answer, stderr=subprocess.DEVNULL, start_new_session=True
    )
    try:
        while True:
            found.poll()
            with suppress(subprocess.TimeoutExpired):
                return worker.wait(0.01)
    finally:
        if worker.returncode is None:
            worker.kill()
            worker.wait()
            found.deadline.cpu_elsewhere += monotonic() - began
