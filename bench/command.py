"""Timing a whole process."""

import os
import subprocess
import sys
from time import perf_counter

FASTGRID = [sys.executable, "-m", "fastgrid"]

# A child starts with its parent's peak memory, so a small process stands between.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def measure(command: list[object], **environment: str) -> tuple[float, int]:
    """Return a command's wall seconds and its peak resident bytes."""
    began = perf_counter()
    done = subprocess.run(
        [sys.executable, "-S", "-c", _PEAK, *map(str, command)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise OSError(f"{command} failed: {done.stderr}")
    return perf_counter() - began, int(done.stdout) * (1 if sys.platform == "darwin" else 1024)
