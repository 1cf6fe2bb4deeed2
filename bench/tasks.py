"""`fastgrid.tasks`: environments, examples and scores, each beside what it must keep up with."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from importlib import import_module
from time import process_time
from typing import Any

import numpy as np

import fastgrid as fg
from bench.table import Row, versus
from fastgrid import tasks

_CASES = ("nonogram", {}), ("nonogram", {"colours": 3}), ("nurikabe", {})
_ENVS, _STEPS, _PUZZLES, _ROUNDS, _REPLY = 1024, 300, 100, 5, 2000
_THOUGHT = "Row 3 has 2 runs, so cell (3, 4) must be filled, and column 7 then leaves no choice.\n"


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    for kind, extra in _CASES:
        name = kind + " in 3 colours" * bool(extra)
        puzzles = list(fg.generate(kind, 10, count=_PUZZLES, seed=options.seed, difficulty="medium", **extra))
        yield _stepping(name, kind, extra, options.seed)
        yield _examples(name, puzzles)
        yield from _scoring(name, puzzles)


def _stepping(name: str, kind: str, extra: dict[str, Any], seed: int) -> Row:
    import gymnasium

    import_module("fastgrid.tasks.gymnasium")

    def run(envs: Any) -> Callable[[], object]:
        envs.reset(seed=seed)
        actions = np.random.default_rng(seed).integers(envs.single_action_space.n, size=(_STEPS, _ENVS))

        def steps() -> None:
            for action in actions:
                envs.step(action)

        return steps

    ours = gymnasium.make_vec(f"fastgrid/{kind.title()}-v0", _ENVS, size=10, **extra)
    own, peer = _best(_STEPS, run(ours), run(gymnasium.make_vec("CartPole-v1", _ENVS)))
    return versus(f"a step of 1,024 environments, 10×10 {name}", own, "CartPole", peer, 0.25)


def _examples(name: str, puzzles: list[fg.Puzzle]) -> Row:
    def explain() -> None:
        for puzzle in puzzles:
            fg.explain(puzzle)

    own, peer = _best(len(puzzles), lambda: tasks.examples(puzzles, jobs=1), explain)
    return versus(f"`examples`, a medium 10×10 {name}", own, "`explain`", peer, 1)


def _scoring(name: str, puzzles: list[fg.Puzzle]) -> Iterator[Row]:
    """Every other reply has a wrong cell."""
    records, replies = [puzzle.as_record() for puzzle in puzzles], []
    for index, record in enumerate(records):
        grid = "\n".join(record["solution"]).replace(".", "#", index % 2)
        replies.append(f"{_THOUGHT * 30}<answer>\n{grid}\n</answer>"[-_REPLY:])
    lines = list(map(json.dumps, records))
    for given, form in ((puzzles, name), (records, f"{name}, as a record")):
        own, peer = _best(
            len(lines),
            lambda given=given: list(map(tasks.score, given, replies)),
            lambda: [json.loads(line) and None for line in lines],
        )
        yield versus(f"`score`, 2,000 characters, 10×10 {form}", own, "`json.loads`", peer, 1 / 20)


def _best(count: int, *runs: Callable[[], object]) -> list[float]:
    """Take turns, and return each one's least time for one of `count` things."""
    seconds = np.empty((_ROUNDS, len(runs)))
    for turn, which in np.ndindex(seconds.shape):
        began = process_time()
        runs[which]()
        seconds[turn, which] = process_time() - began
    return (seconds.min(axis=0) / count).tolist()
