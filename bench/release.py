"""Every kernel's job through the public calls, beside release 0.1.0."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing

from bench.interpreters import Interpreter, in_turns
from bench.table import Row, versus

_NO_SLOWER = 0.9
_NOISE = "p = [fg.Nonogram.from_grid(g) for g in np.random.default_rng(SEED).random(({0}, {1}, {1})) < {2}]"
_LINES = "k = np.full((20000, 25), -1, np.int8); c = np.tile([3, 1, 4, 2], (20000, 1))"


def _generate(size: int, count: int, options: str = "", kind: str = "nonogram") -> str:
    return f"fg.generate('{kind}', {size}, count={count}, seed=SEED, jobs=1, {options})"


_BATCH, _COLOUR = f"b = {_generate(15, 5000)}", f"b = {_generate(20, 1000, 'colours=4')}"

# A name, what is done beforehand, the work, and the least ratio of 0.1.0's time to ours.
_WORK = (
    (
        "10,000 calls of `lines.solve` on 15 cells",
        "c, k, s = [3, 1, 4], np.array([-1] * 6 + [1] + [-1] * 8, np.int8), fg.lines.solve",
        "for _ in range(10000): s(c, k)",
        4,
    ),
    ("`lines.solve_many`, 20,000 of 25 cells", _LINES, "fg.lines.solve_many(c, k)", _NO_SLOWER),
    ("generate 30,000 15×15s", "", _generate(15, 30000), _NO_SLOWER),
    ("generate 4,000 25×25s", "", _generate(25, 4000), _NO_SLOWER),
    ("generate 20 80×80 blobs", "", _generate(80, 20, "style='blobs'"), _NO_SLOWER),
    ("generate 1,000 20×20s in colour", "", _generate(20, 1000, "colours=4"), _NO_SLOWER),
    ("generate 300 medium 15×15s", "", _generate(15, 300, "difficulty='medium'"), _NO_SLOWER),
    ("`solve_many`, a batch of 5,000 15×15s", _BATCH, "fg.solve_many(b, jobs=1)", 4),
    (
        "`solve` on each of 2,000 15×15s",
        f"{_BATCH}; p = list(b[:2000])",
        "for q in p: fg.solve(q)",
        _NO_SLOWER,
    ),
    ("`check_many`, 5,000 15×15s", _BATCH, "fg.check_many(b, b.solutions)", _NO_SLOWER),
    ("`grade` on each of 300 15×15s", f"{_BATCH}; p = list(b[:300])", "for q in p: fg.grade(q)", _NO_SLOWER),
    ("`hint` on each of 100 15×15s", f"{_BATCH}; p = list(b[:100])", "for q in p: fg.hint(q)", _NO_SLOWER),
    ("`solve_many`, 1,000 20×20s in colour", _COLOUR, "fg.solve_many(b, jobs=1)", _NO_SLOWER),
    ("`solve_many`, 100 random 20×20s", _NOISE.format(100, 20, 0.5), "fg.solve_many(p, jobs=1)", _NO_SLOWER),
    ("`solve_many`, 10 random 30×30s", _NOISE.format(10, 30, 0.5), "fg.solve_many(p, jobs=1)", _NO_SLOWER),
    (
        "`picture`, 30×30 noise",
        "from PIL import Image; i = Image.fromarray(np.random.default_rng(SEED).random((30, 30)) < 0.55)",
        "fg.picture(i, 30)",
        _NO_SLOWER,
    ),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--release", metavar="PATH", help="the Python of an environment with 0.1.0, warmed up"
    )


def _published(path: str | None) -> Iterator[tuple[str, str, str, float]]:
    if path:
        setup = f"p = list(fg.read({os.path.abspath(path)!r}))"
        yield "`solve_many`, the published nonograms", setup, "fg.solve_many(p, jobs=1)", 1.7


def rows(options: Namespace) -> Iterator[Row]:
    with ExitStack() as stack:
        pythons = filter(None, (sys.executable, options.release))
        interpreters = [stack.enter_context(closing(Interpreter(python))) for python in pythons]
        for interpreter in interpreters:  # a second in the kernels, after which any tuned ones are in use
            interpreter.seconds(f"SEED = {options.seed}; {_generate(15, 800_000)}")
        for name, setup, work, target in (*_WORK, *_published(options.published)):
            ours, *theirs = in_turns(interpreters, setup, work)
            yield versus(name, ours, "0.1.0", theirs[0] if theirs else None, target)
