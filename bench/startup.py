"""How long small jobs take as whole commands, beside importing the libraries that they need."""

import compileall
import os
import re
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import fastgrid as fg
from bench.command import FASTGRID, measure
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words
from fastgrid.core.kinds import KINDS

_ROUNDS, _MOST_RATIO, _MOST_MEGABYTES = 7, 2, 70


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    compileall.compile_dir(Path(fg.__file__).parent, quiet=2)  # as installing does
    with TemporaryDirectory() as folder:
        # The JIT's cache is empty, as on the first run after installing.
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        for kind in KINDS:
            path = Path(folder, f"{kind}.jsonl")
            fg.write(fg.generate(kind, 10, seed=options.seed), path)
            easy = ["generate", kind, "--difficulty", "easy", "--seed", options.seed]
            for words in (["solve", path], ["hint", path], easy):
                yield _command(f"`fastgrid {words[0]}`, one 10×10 {kind}", words, environment)
        bare = [sys.executable, "-c", "import fastapi, uvicorn"]
        pairs = [(_until_it_answers(environment), _seconds(bare, environment)) for _ in range(_ROUNDS)]
    ours, floor = map(median, zip(*pairs, strict=True))
    yield Row(
        "`fastgrid serve`, until it answers",
        in_words(ours),
        f"importing FastAPI and uvicorn: {in_words(floor)}",
        judged(f"{ours / floor:.2f} times as long", ours <= _MOST_RATIO * floor),
        f"{_MOST_RATIO} times",
    )


def _command(work: str, words: list[object], environment: dict[str, str]) -> Row:
    command, bare = [*FASTGRID, *map(str, words)], [sys.executable, "-c", "import numpy"]
    megabytes = measure([*command], **environment)[1] / 1e6
    pairs = [(_seconds(command, environment), _seconds(bare, environment)) for _ in range(_ROUNDS)]
    ours, floor = map(median, zip(*pairs, strict=True))
    return Row(
        work,
        f"{in_words(ours)}, {megabytes:.0f} MB",
        f"`import numpy`: {in_words(floor)}",
        judged(
            f"{ours / floor:.2f} times as long", ours <= _MOST_RATIO * floor and megabytes < _MOST_MEGABYTES
        ),
        f"{_MOST_RATIO} times, {_MOST_MEGABYTES} MB",
    )


def _seconds(command: list[str], environment: dict[str, str]) -> float:
    began = perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def _until_it_answers(environment: dict[str, str]) -> float:
    """Start a server on a free port, and have it solve a puzzle."""
    began = perf_counter()
    command = [*FASTGRID, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            ports = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stderr or ())
            connection = HTTPConnection("127.0.0.1", int(next(filter(None, ports))[1]))
            connection.request("POST", "/solve", '{"rows":[[2],[1]],"columns":[[2],[1]]}')
            if b'"unique"' not in connection.getresponse().read():
                raise AssertionError("the server's answer is wrong")
            return perf_counter() - began
        finally:
            server.terminate()
