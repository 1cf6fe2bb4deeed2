"""The table of kinds: the one place that lists them, and finds their modules by name.

A kind is a package with these modules, each imported when it is first needed:

- `kind` declares its options and its rules in words (see `core.declaring`);
- `model` holds its Puzzle class, which also draws itself;
- `engine` meets `core.engine.Engine`, and has the compiled `_engine`, which meets `engine/kind.pxd`;
- `formats.table` declares how it is read from and written to other programs' files (see `parsing.format`);
- `tasks` has its part of a prompt, and its partial credit (see `core.tasks`);
- `workloads` has what `fastgrid bench` times, and the families that `fastgrid instances` writes.
"""

from functools import cache
from importlib import import_module
from reprlib import repr as short
from typing import TYPE_CHECKING, Any

from fastgrid.core.engine import Engine, Workload
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle

if TYPE_CHECKING:
    from fastgrid.core.declaring import Kind, Option
    from fastgrid.core.families import Family
    from fastgrid.core.tasks import Tasks
    from fastgrid.parsing.format import KindFormats

KINDS = {"nonogram": "Nonogram", "nurikabe": "Nurikabe"}
"""Each kind's package, and the class in its `model`."""

PICTURE_KIND = "nonogram"
"""The kind that a bare picture stands for."""


def kind_named(name: object) -> str:
    kind = name.strip().lower() if isinstance(name, str) else ""
    if kind not in KINDS:
        raise InputError(f"the kind must be {' or '.join(KINDS)}, not {short(name)}")
    return kind


def declaration(kind: str) -> "Kind":
    declared: Kind = _module(kind, "kind").KIND
    return declared


def options_by_name() -> "dict[str, dict[str, Option]]":
    """Return every kind's options, by name and then by kind. Two kinds may give a name different values."""
    options: dict[str, dict[str, Option]] = {}
    for kind in KINDS:
        for option in declaration(kind).options:
            options.setdefault(option.name, {})[kind] = option
    return options


def workloads(kind: str) -> tuple[dict[str, Workload], dict[int, int]]:
    """Return the sets of puzzles to solve, by name, and how many puzzles to generate of each side."""
    module = _module(kind, "workloads")
    return module.SOLVING, module.GENERATING


def families() -> "dict[str, Family]":
    return {family.name: family for kind in KINDS for family in _module(kind, "workloads").FAMILIES}


def start_up_of(kind: str) -> tuple[Puzzle, str]:
    """Return a puzzle that costs any solver only its start-up, and the module that ours loads if stalled."""
    module = _module(kind, "workloads")
    return module.TRIVIAL, module.PORTFOLIO


@cache
def puzzle_class(kind: str) -> type[Puzzle]:
    cls: type[Puzzle] = getattr(_module(kind, "model"), KINDS[kind])
    return cls


@cache
def engine_named(kind: str) -> Engine:
    engine: Engine = _module(kind, "engine")
    return engine


@cache
def formats_of(kind: str) -> "KindFormats":
    formats: KindFormats = _module(kind, "formats.table").FORMATS
    return formats


@cache
def tasks_of(kind: str) -> "Tasks":
    tasks: Tasks = _module(kind, "tasks")
    return tasks


def _module(kind: str, name: str) -> Any:
    return import_module(f"fastgrid.{kind}.{name}")
