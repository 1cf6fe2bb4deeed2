"""The C library and the JavaScript package, beside the same calls from Python."""

import gzip
import json
import subprocess
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, judged, versus
from fastgrid.bulk.timing import in_words
from tests.embed import calling

_SCRIPT = Path(__file__).with_name("embedded.mjs")
_ROUNDS, _PUZZLES, _SECONDS = 3, 20, 0.05
_SORTS = {
    "15×15 nonogram": {"kind": "nonogram", "width": 15, "difficulty": "medium"},
    "15×15 in 3 colours": {"kind": "nonogram", "width": 15, "difficulty": "medium", "colours": 3},
    "10×10 Nurikabe": {"kind": "nurikabe", "width": 10, "difficulty": "medium"},
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--c-library", type=Path, metavar="FOLDER", help="what `embed/build c` made")
    parser.add_argument("--js-package", type=Path, metavar="FOLDER", help="what `embed/build js` made")
    parser.add_argument("--nonogrid", type=Path, metavar="FOLDER", help="with nono.js and nono_bg.wasm")


def rows(options: Namespace) -> Iterator[Row]:
    if not (options.c_library and options.js_package):
        yield Row("the C library and the JavaScript package", "not run: give both folders")
        return
    package = options.js_package.resolve()
    size = len(gzip.compress(b"".join(file.read_bytes() for file in sorted(package.iterdir()))))
    yield Row("the package, gzipped", f"{size / 1000:.0f} KB", "", judged("", size <= 300_000), "300 KB")
    first = median(_node(package, "first", None) for _ in range(9))
    empty = median(_seconds(partial(subprocess.run, ["node", "-e", ""], check=True)) for _ in range(9))
    yield versus("from `load()` to a first hint", first, "starting Node", empty, 1)
    if options.published and options.nonogrid:
        records = [{"rows": puzzle.rows, "columns": puzzle.columns} for puzzle in fg.read(options.published)]
        ours, theirs = _node(package, "published", [records, str(options.nonogrid.resolve())])
        yield versus(f"`solve` in Node, {len(records):,} published nonograms", ours, "nonogrid", theirs, 25)
    with TemporaryDirectory() as folder:
        runner = calling.compiled(
            calling.HERE / "runner.c", options.c_library, Path(folder, "run"), ("cc", "-O2")
        )
        for sort, request in _SORTS.items():
            for call, bodies, in_python in _calls(request, options.seed):
                yield _compared(f"`{call}`, a {sort}", call, bodies, in_python, runner, package)


def _calls(request: dict[str, Any], seed: int) -> Iterator[tuple[str, list[Any], Callable[[], object]]]:
    """Yield each call with its bodies. Python is given puzzles that are already made, which is quickest."""
    requests = [request | {"seed": seed + turn} for turn in range(_PUZZLES)]
    yield "generate", requests, lambda: [fg.generate(**each, jobs=1)[0] for each in requests]
    random, records = np.random.default_rng(seed), []
    for puzzle in fg.generate(**request, seed=seed, count=_PUZZLES):
        state = np.where(random.random(puzzle.solution.shape) < 0.5, puzzle.solution, -1).astype(np.int8)
        records.append(puzzle._replace(state=state).as_record())
    puzzles = list(map(fg.from_record, records))
    for call in ("solve", "check", "hint", "explain", "grade", "forced"):
        yield call, records, partial(lambda function: list(map(function, puzzles)), getattr(fg, call))


def _compared(
    name: str, call: str, bodies: list[Any], work: Callable[[], object], runner: Path, package: Path
) -> Row:
    work()
    repeats = 1 + int(_SECONDS / _seconds(work))
    calls = [(call, body, {}) for body in bodies]
    python = (
        min(_seconds(lambda: [work() and None for _ in range(repeats)]) for _ in range(_ROUNDS)) / repeats
    )
    c = min(sum(calling.run([runner, str(repeats)], calls)) for _ in range(_ROUNDS))
    node = _node(package, "calls", [call, bodies, repeats])
    times = [in_words(seconds / len(bodies)) for seconds in (c, node, python)]
    ratios = (
        judged(f"C takes {c / python:.2f} of Python's time", c <= python),
        judged(f"Node {node / python:.2f} of Python's", node <= 2.5 * python),
        judged(f"{node / c:.2f} of C's", node <= 2.5 * c),
    )
    return Row(
        name, f"C {times[0]}, Node {times[1]}", f"Python: {times[2]}", "; ".join(ratios), "1; 2.5; 2.5"
    )


def _seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def _node(package: Path, job: str, given: Any) -> Any:
    command = ["node", _SCRIPT, package, job]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))
