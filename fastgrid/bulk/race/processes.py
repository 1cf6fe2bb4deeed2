"""One timed run of another program, which leaves nothing running."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from threading import TIMEOUT_MAX, Event, Thread
from time import perf_counter
from typing import IO, NamedTuple

_MOST_OUTPUT = 32 << 20
_DRAIN_SECONDS = 1  # a process that has left the group may hold the pipes open for ever


class ProcessResult(NamedTuple):
    seconds: float
    """By the wall clock, from start to exit; the timeout, if it ran out."""
    code: int | None
    """None if the time ran out."""
    output: str
    errors: str


def run_process(
    words: Sequence[str | os.PathLike[str]],
    timeout: float | None,
    *,
    folder: str | None = None,
    stdin: IO[bytes] | None = None,
) -> ProcessResult:
    """Run a command with no shell, and then end its whole process group. Raise OSError if it cannot start."""
    exited, ends, kept = Event(), list[float](), (bytearray(), bytearray())
    began = perf_counter()
    process = subprocess.Popen(
        words,
        bufsize=0,
        cwd=folder,
        stdin=stdin or subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )

    def wait() -> None:  # `Popen.wait` with a timeout polls, which would blur short times
        process.wait()
        ends.append(perf_counter())
        exited.set()

    pipes = zip((process.stdout, process.stderr), kept, strict=True)
    readers = [Thread(target=_drain, args=pair, daemon=True) for pair in pipes]
    try:
        for thread in (Thread(target=wait, daemon=True), *readers):
            thread.start()
        in_time = exited.wait(None if timeout is None else min(timeout, TIMEOUT_MAX))
    finally:
        with suppress(ProcessLookupError, PermissionError):
            if os.name == "posix":
                os.killpg(process.pid, signal.SIGKILL)
            else:
                process.kill()
    exited.wait()
    for reader in readers:
        reader.join(_DRAIN_SECONDS)
    output, errors = (bytes(data).decode(errors="replace") for data in kept)
    seconds = ends[0] - began
    if timeout is not None and (not in_time or seconds > timeout):
        return ProcessResult(timeout, None, output, errors)
    return ProcessResult(seconds, process.returncode, output, errors)


def _drain(pipe: IO[bytes], kept: bytearray) -> None:
    """Keep the end of what is written, where an answer would be."""
    with pipe:
        while data := pipe.read(1 << 16):
            kept += data
            del kept[:-_MOST_OUTPUT]
