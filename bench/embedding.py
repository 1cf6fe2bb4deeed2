"""Solving 15×15s for another program: over an open pipe, and over HTTP."""

import asyncio
import io
import re
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import fastgrid as fg
from bench.command import FASTGRID
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words

_ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)), flush=True)"
_ROUNDS, _CLIENTS, _REQUESTS = 10, 32, 100_000


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    text = io.BytesIO()
    fg.write(
        (fg.Nonogram(p.rows, p.columns) for p in fg.generate("nonogram", 15, count=1000, seed=options.seed)),
        text,
    )
    lines = text.getvalue().splitlines(keepends=True)
    yield _over_a_pipe(lines)
    with subprocess.Popen([*FASTGRID, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(
                int(found[1]) for line in server.stderr or () if (found := re.search(r":(\d+)/", line))
            )
            yield from _over_http(lines, port, server.pid)
        finally:
            server.terminate()


def _over_a_pipe(lines: list[bytes]) -> Row:
    def trips(process: Any, expected: bytes) -> Iterator[float]:
        for line in lines:
            began = perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            answer = process.stdout.readline()
            yield perf_counter() - began
            if expected not in answer:
                raise AssertionError(f"the answer is {answer!r}")

    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    ours, theirs = list[float](), list[float]()
    with (
        subprocess.Popen([*FASTGRID, "solve", "-", "--json"], **pipes) as solver,
        subprocess.Popen([sys.executable, "-c", _ECHO], **pipes) as echo,
    ):
        for _ in range(_ROUNDS):
            ours += trips(solver, b'"unique"')
            theirs += trips(echo, b'"rows"')
    ratio = median(ours) / median(theirs)
    peer, result = (
        f"parse and echo: {in_words(median(theirs))}",
        judged(f"{ratio:.1f} times as long", ratio <= 5),
    )
    return Row("a round trip over the open pipe", in_words(median(ours)), peer, result, "5 times")


def _over_http(lines: list[bytes], port: int, server: int) -> Iterator[Row]:
    solves = [
        b"POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b" % (len(line), line)
        for line in lines
    ]
    empties, count = [b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"], _REQUESTS // _ROUNDS
    asyncio.run(_load(port, solves, count, b'"unique"'))
    before, rounds = _resident(server), []
    for _ in range(_ROUNDS):
        rounds.append(
            [
                asyncio.run(_load(port, *load))
                for load in ((solves, count, b'"unique"'), (empties, count, b"{"))
            ]
        )
    ours, theirs = (median(pair[side] for pair in rounds) for side in (0, 1))
    share, grown = median(solving / empty for solving, empty in rounds), _resident(server) - before
    work, result = f"`/solve`, {_CLIENTS} clients", judged(f"{share:.0%} of the rate", share >= 0.5)
    yield Row(work, f"{ours:,.0f} a second", f"`/health`: {theirs:,.0f} a second", result, "50%")
    result = judged(f"no errors; memory grew by {grown / 1e6:.1f} MB", grown < 5e6)
    yield Row(f"{_REQUESTS:,} of them", f"{before / 1e6:.0f} MB", "", result, "flat")


async def _load(port: int, requests: list[bytes], count: int, expected: bytes) -> float:
    """Return the requests answered in a second. Each client waits for its reply before it asks again."""
    left = islice(cycle(requests), count)

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in left:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            if not head.startswith(b"HTTP/1.1 200") or expected not in body:
                raise AssertionError(f"the reply is {head + body!r}")
        writer.close()

    began = perf_counter()
    await asyncio.gather(*(client() for _ in range(_CLIENTS)))
    return count / (perf_counter() - began)


def _resident(process: int) -> int:
    return 1024 * int(Path(f"/proc/{process}/status").read_text().partition("VmRSS:")[2].split()[0])
