"""The public calls and the commands, beside another install of fastgrid."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory

from bench.interpreters import Interpreter, in_turns
from bench.table import Row, versus

Work = tuple[str, str, str, float]
"""A name, what is done beforehand, the work, and the least ratio of release 0.2.0's time to ours."""

_NO_SLOWER = 0.85
_HELPERS = """
import subprocess

def made(kind, size, count, **options):
    return fg.generate(kind, size, count=count, seed=SEED, jobs=1, **options)

def noise(count, side):
    return [fg.Nonogram.from_grid(g) for g in np.random.default_rng(SEED).random((count, side, side)) < 0.5]

def half_filled(kind):
    random = np.random.default_rng(SEED)
    shown = random.random((50, 10, 10)) < 0.5
    return [(p, np.where(s, p.solution, -1).astype(np.int8)) for p, s in zip(made(kind, 10, 50), shown)]

def command(words):
    line = [sys.executable, "-m", "fastgrid", *words.split()]
    subprocess.run(line, check=True, cwd=FOLDER, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
"""
_READ_CHECK = (
    "for p, s in q * 10: c = fg.check(p, s); [f.message for f in c.faults], c.rows, c.columns, c.islands"
)
_FILE = "fg.write(made('nonogram', 15, 100_000), FOLDER + '/p.jsonl'); from shutil import rmtree"
_TO_PARQUET = "rmtree(FOLDER + '/p.parquet', True); command('convert p.jsonl -o p.parquet/')"


def _calls() -> Iterator[Work]:
    for kind in ("nonogram", "nurikabe"):
        positions = f"q = half_filled('{kind}')"
        yield f"`check`, 500 half-filled 10×10 {kind} puzzles", positions, _READ_CHECK, 10
        yield (
            f"`hint`, 200 half-filled 10×10 {kind} puzzles",
            positions,
            "for p, s in q * 4: fg.hint(p, s)",
            4,
        )
        medium = f"q = list(made('{kind}', 10, 20, difficulty='medium'))"
        least = 8 if kind == "nurikabe" else _NO_SLOWER
        yield f"`explain`, 20 medium 10×10 {kind} puzzles", medium, "for p in q: fg.explain(p)", least
        for call in ("solve", "grade", "forced"):
            yield f"`{call}` on each of those, ten times", "", f"for p in q * 10: fg.{call}(p)", _NO_SLOWER
    yield (
        "200 10×10 nonograms, each from a new seed",
        "",
        "for s in range(200): fg.generate('nonogram', 10, seed=s)[0]",
        3,
    )
    line = "c, k = [3, 1, 4], np.array([-1] * 6 + [1] + [-1] * 8, np.int8)"
    yield "10,000 calls of `lines.solve`", line, "for _ in range(10000): fg.lines.solve(c, k)", _NO_SLOWER


def _batches() -> Iterator[Work]:
    for order in (
        "'nonogram', 15, 30000",
        "'nonogram', 25, 4000",
        "'nonogram', 80, 20, style='blobs'",
        "'nonogram', 25, 500, colours=4",
        "'nonogram', 15, 2000, difficulty='medium'",
        "'nonogram', 15, 200, difficulty='expert'",
        "'nurikabe', 10, 200",
        "'nurikabe', 10, 10, difficulty='hard'",
        "'nurikabe', 10, 200, style='packed'",
    ):
        yield f"`generate({order})`", "", f"made({order})", _NO_SLOWER
    for name, puzzles in (
        ("a batch of 5,000 15×15s", "made('nonogram', 15, 5000)"),
        ("a list of 2,000 15×15s", "list(made('nonogram', 15, 2000))"),
        ("1,000 20×20s in colour", "made('nonogram', 20, 1000, colours=4)"),
        ("300 packed Nurikabe", "made('nurikabe', 10, 300, style='packed')"),
    ):
        yield f"`solve_many`, {name}", f"q = {puzzles}", "fg.solve_many(q, jobs=1)", _NO_SLOWER
        yield "`grade_many`, 300 of those", "", "fg.grade_many(q[:300], jobs=1)", _NO_SLOWER
        answers = "a = np.array([p.solution for p in q])"
        yield "`check_many`, all of those", answers, "fg.check_many(q, a, jobs=1)", _NO_SLOWER
    yield "`solve_many`, 100 random 20×20s", "q = noise(100, 20)", "fg.solve_many(q, jobs=1)", _NO_SLOWER
    yield "`solve_many`, 30 random 30×30s", "q = noise(30, 30)", "fg.solve_many(q, jobs=1)", _NO_SLOWER


def _commands() -> Iterator[Work]:
    for kind in ("nonogram", "nurikabe"):
        make = f"generate {kind} --size 10 --seed 1 --difficulty easy -o one.jsonl"
        for words in (make, "solve one.jsonl", "hint one.jsonl"):
            yield f"`fastgrid {words}`", "", f"command({words!r})", _NO_SLOWER
    for words in ("solve p.jsonl --json", "check p.jsonl --json", "grade p.jsonl --json"):
        yield f"`fastgrid {words}`, 100,000 15×15s", _FILE, f"command('{words} --jobs 1')", _NO_SLOWER
    yield "`fastgrid convert` to Parquet, the same", "", _TO_PARQUET, 4
    yield (
        "`fastgrid solve --json` from Parquet, the same",
        "",
        "command('solve p.parquet --json --jobs 1')",
        2,
    )


def _published(options: Namespace) -> Iterator[Work]:
    for path in filter(None, (options.published, options.published_nurikabe)):
        name, setup = os.path.basename(path), f"q = list(fg.read({os.path.abspath(path)!r}))"
        yield f"`solve_many`, {name}", setup, "fg.solve_many(q, jobs=1)", _NO_SLOWER
        yield "`solve` on each of those", "", "for p in q: fg.solve(p)", _NO_SLOWER


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--release", metavar="PATH", help="the Python of an environment with another fastgrid"
    )
    parts = ("calls", "batches", "commands", "published")
    parser.add_argument("--release-parts", nargs="+", choices=parts, default=parts)


def rows(options: Namespace) -> Iterator[Row]:
    parts = {
        "calls": _calls(),
        "batches": _batches(),
        "commands": _commands(),
        "published": _published(options),
    }
    with ExitStack() as stack:
        pythons = filter(None, (sys.executable, options.release))
        interpreters = [stack.enter_context(closing(Interpreter(python))) for python in pythons]
        for interpreter in interpreters:
            folder = stack.enter_context(TemporaryDirectory())
            interpreter.seconds(f"SEED, FOLDER = {options.seed}, {folder!r}\n{_HELPERS}")
        for part in options.release_parts:
            for name, setup, work, target in parts[part]:
                ours, *theirs = in_turns(interpreters, setup, work, 3 if part == "commands" else 7)
                yield versus(name, ours, "the other", theirs[0] if theirs else None, target)
