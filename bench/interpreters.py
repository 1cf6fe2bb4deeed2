"""Timing the same Python statement in this environment and in an earlier release's, turn and turn about."""

import json
import os
import subprocess
import sys
from statistics import median
from tempfile import gettempdir

_SERVE = """
import json, sys, time
import numpy as np, fastgrid as fg
for line in sys.stdin:
    code = compile(json.loads(line), "<work>", "exec")
    began = time.perf_counter()
    exec(code)
    print(time.perf_counter() - began, flush=True)
"""


class Interpreter:
    """A Python process that keeps its variables, with `np` and `fg` imported."""

    def __init__(self, python: str) -> None:
        hidden = () if python == sys.executable else ("PYTHONPATH",)
        self._process = subprocess.Popen(
            [python, "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=gettempdir(),  # not the checkout, which would stand in for an installed fastgrid
            env={name: value for name, value in os.environ.items() if name not in hidden},
        )

    def seconds(self, code: str) -> float:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(code), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            raise OSError(f"this failed: {code}")
        return float(reply)

    def close(self) -> None:
        self._process.communicate()


def in_turns(interpreters: list[Interpreter], setup: str, work: str, rounds: int = 7) -> list[float]:
    """Return each interpreter's median seconds for the work, after an untimed first run."""
    for interpreter in interpreters:
        interpreter.seconds(f"{setup}\n{work}")
    turns = [[interpreter.seconds(work) for interpreter in interpreters] for _ in range(rounds)]
    return [median(seconds) for seconds in zip(*turns, strict=True)]
