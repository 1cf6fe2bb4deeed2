"""Solve and mass-generate Nonogram and Nurikabe puzzles.

The public names are loaded on first use, so importing this package costs next to nothing.
"""

from typing import TYPE_CHECKING

from fastgrid.core import moved as _moved
from fastgrid.core.loading import require_build as _require_build

if TYPE_CHECKING:
    from fastgrid import lines
    from fastgrid.bulk.batch import Batch
    from fastgrid.bulk.fingerprints import fingerprint
    from fastgrid.bulk.generate.generating import generate, generate_batches
    from fastgrid.bulk.solve.checking import check_many
    from fastgrid.bulk.solve.grading import Grades, grade_many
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
    from fastgrid.packs.packing import pack
    from fastgrid.pictures import picture
    from fastgrid.render.drawing import draw
    from fastgrid.setting import forced, mend
    from fastgrid.single import check, propagate, solve
    from fastgrid.tutoring import explain, grade, hint

__version__ = "0.2.0"

__all__ = [
    "Batch",
    "Check",
    "Colour",
    "FastgridError",
    "Fault",
    "Grade",
    "Grades",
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
    "forced",
    "generate",
    "generate_batches",
    "grade",
    "grade_many",
    "hint",
    "lines",
    "mend",
    "pack",
    "picture",
    "propagate",
    "read",
    "solve",
    "solve_many",
    "write",
]

_require_build(__path__[0])
_moved.install()


def __getattr__(name: str) -> object:
    """Import a public name when it is first used."""
    match name:
        case "lines":
            import fastgrid.lines  # `from fastgrid import lines` would come back here

            return fastgrid.lines
        case "Batch":
            from fastgrid.bulk.batch import Batch
        case "fingerprint":
            from fastgrid.bulk.fingerprints import fingerprint
        case "generate" | "generate_batches":
            from fastgrid.bulk.generate.generating import generate, generate_batches
        case "check_many":
            from fastgrid.bulk.solve.checking import check_many
        case "Grades" | "grade_many":
            from fastgrid.bulk.solve.grading import Grades, grade_many
        case "Results" | "solve_many":
            from fastgrid.bulk.solve.solving import Results, solve_many
        case "write":
            from fastgrid.bulk.writing import write
        case "FastgridError" | "ImpossibleError" | "InputError" | "OutputError" | "StoppedError":
            from fastgrid.core.errors import (
                FastgridError,
                ImpossibleError,
                InputError,
                OutputError,
                StoppedError,
            )
        case "Colour":
            from fastgrid.core.palette import Colour
        case "Puzzle":
            from fastgrid.core.puzzle import Puzzle
        case "Check" | "Fault" | "Progress" | "Result" | "Status":
            from fastgrid.core.result import Check, Fault, Progress, Result, Status
        case "Grade" | "Level" | "Step":
            from fastgrid.core.steps import Grade, Level, Step
        case "read":
            from fastgrid.formats.reading import read
        case "Nonogram":
            from fastgrid.nonogram.model import Nonogram
        case "Nurikabe":
            from fastgrid.nurikabe.model import Nurikabe
        case "pack":
            from fastgrid.packs.packing import pack
        case "forced" | "mend":
            from fastgrid.setting import forced, mend
        case "picture":
            from fastgrid.pictures import picture
        case "draw":
            from fastgrid.render.drawing import draw
        case "check" | "propagate" | "solve":
            from fastgrid.single import check, propagate, solve
        case "explain" | "grade" | "hint":
            from fastgrid.tutoring import explain, grade, hint
        case _:
            raise AttributeError(f"module 'fastgrid' has no attribute {name!r}")
    globals()[name] = value = locals()[name]
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
