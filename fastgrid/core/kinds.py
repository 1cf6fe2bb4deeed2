"""The kinds of puzzle. Their modules are loaded when first used."""

from functools import cache
from reprlib import repr as short

from fastgrid.core.engine import Engine
from fastgrid.core.errors import InputError
from fastgrid.core.loading import load
from fastgrid.core.puzzle import Puzzle

KINDS = {"nonogram": "Nonogram", "nurikabe": "Nurikabe"}
"""Each kind's package, and the class in its `model`."""


def kind_named(name: object) -> str:
    kind = name.strip().lower() if isinstance(name, str) else ""
    if kind not in KINDS:
        raise InputError(f"the kind must be {' or '.join(KINDS)}, not {short(name)}")
    return kind


@cache
def puzzle_class(kind: str) -> type[Puzzle]:
    cls: type[Puzzle] = getattr(load(f"fastgrid.{kind}.model"), KINDS[kind])
    return cls


@cache
def engine_named(kind: str) -> Engine:
    engine: Engine = load(f"fastgrid.{kind}.engine")
    return engine


def engine_of(puzzle: object) -> Engine:
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a puzzle, not {short(puzzle)}")
    return engine_named(puzzle.kind)
