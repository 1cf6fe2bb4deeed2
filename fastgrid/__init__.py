"""Solve and mass-generate Nonogram and Nurikabe puzzles.

The public names are loaded on first use, so importing this package costs next to nothing.
"""

from typing import TYPE_CHECKING

from fastgrid.core import moved as _moved
from fastgrid.core.loading import load as _load
from fastgrid.core.loading import require_build as _require_build

if TYPE_CHECKING:
    from fastgrid import lines
    from fastgrid.bulk.batch import Batch
    from fastgrid.bulk.fingerprints import fingerprint
    from fastgrid.bulk.generate.generating import generate, generate_batches
    from fastgrid.bulk.solve.checking import check_many
    from fastgrid.bulk.solve.solving import Results, solve_many
    from fastgrid.bulk.writing import write
    from fastgrid.core.errors import FastgridError, ImpossibleError, InputError, OutputError, StoppedError
    from fastgrid.core.palette import Colour
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.core.result import Check, Fault, Progress, Result, Status
    from fastgrid.core.steps import Grade, Level, Step
    from fastgrid.formats.reading import read
    from fastgrid.nonogram.model import Nonogram
    from fastgrid.nurikabe.model import Nurikabe
    from fastgrid.pictures import picture
    from fastgrid.render.drawing import draw
    from fastgrid.single import check, propagate, solve
    from fastgrid.tutoring import explain, grade, hint

__version__ = "0.1.0"

__all__ = [
    "Batch",
    "Check",
    "Colour",
    "FastgridError",
    "Fault",
    "Grade",
    "ImpossibleError",
    "InputError",
    "Level",
    "Nonogram",
    "Nurikabe",
    "OutputError",
    "Progress",
    "Puzzle",
    "Result",
    "Results",
    "Status",
    "Step",
    "StoppedError",
    "check",
    "check_many",
    "draw",
    "explain",
    "fingerprint",
    "generate",
    "generate_batches",
    "grade",
    "hint",
    "lines",
    "picture",
    "propagate",
    "read",
    "solve",
    "solve_many",
    "write",
]

_HOMES = {
    "bulk.batch": ("Batch",),
    "bulk.solve.checking": ("check_many",),
    "bulk.fingerprints": ("fingerprint",),
    "bulk.generate.generating": ("generate", "generate_batches"),
    "bulk.solve.solving": ("Results", "solve_many"),
    "bulk.writing": ("write",),
    "core.errors": ("FastgridError", "ImpossibleError", "InputError", "OutputError", "StoppedError"),
    "core.palette": ("Colour",),
    "core.puzzle": ("Puzzle",),
    "core.result": ("Check", "Fault", "Progress", "Result", "Status"),
    "core.steps": ("Grade", "Level", "Step"),
    "formats.reading": ("read",),
    "nonogram.model": ("Nonogram",),
    "nurikabe.model": ("Nurikabe",),
    "render.drawing": ("draw",),
    "single": ("check", "propagate", "solve"),
    "tutoring": ("explain", "grade", "hint"),
    "pictures": ("picture",),
}

_require_build(__path__[0])
_moved.install()


def __getattr__(name: str) -> object:
    if name == "lines":
        return _load("fastgrid.lines")
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = value = getattr(_load(f"fastgrid.{home}"), name)
            return value
    raise AttributeError(f"module 'fastgrid' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
