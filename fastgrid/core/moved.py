"""Opening the pickles of releases 0.1.0 and 0.2.0, which name private classes and hold their attributes.

An import hook answers each such name, whether or not its module still exists. A public class is found under
`fastgrid`. A private one gets an empty stand-in, and `arguments_of` reads what the pickle has put in it.
Today's code must not define a private name of this table in the same module, as the pickle would get that.
"""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

OLD_NAMES = {
    "fastgrid.bulk.batch": "Batch",
    "fastgrid.bulk.solve.grading": "Grades",
    "fastgrid.bulk.solve.solving": "Results",
    "fastgrid.bulk.solving": "Results",
    "fastgrid.core.engine": "Block Graded",
    "fastgrid.core.errors": "FastgridError ImpossibleError InputError OutputError StoppedError",
    "fastgrid.core.palette": "Colour",
    "fastgrid.core.puzzle": "_rebuild",
    "fastgrid.core.result": "Check Fault Progress Result Status",
    "fastgrid.core.steps": "Grade Level Step",
    "fastgrid.nonogram.art.folder": "ArtFolder",
    "fastgrid.nonogram.art.fontawesome": "FontAwesome",
    "fastgrid.nonogram.art.generator": "PictureGenerator",
    "fastgrid.nonogram.art.iconify": "IconifySet",
    "fastgrid.nonogram.art.sets": "Subject",
    "fastgrid.nonogram.explain.generator": "GradedNonograms",
    "fastgrid.nonogram.generate.generator": "NonogramGenerator",
    "fastgrid.nonogram.generate.graded": "GradedNonograms",
    "fastgrid.nonogram.generate.guessing": "GuessingNonograms",
    "fastgrid.nonogram.generator": "NonogramGenerator",
    "fastgrid.nonogram.model": "Nonogram",
    "fastgrid.nurikabe.explain.generator": "GradedNurikabe",
    "fastgrid.nurikabe.generate.generator": "NurikabeGenerator",
    "fastgrid.nurikabe.generate.graded": "GradedNurikabe",
    "fastgrid.nurikabe.generate.natural.generator": "GradedNatural NaturalGenerator",
    "fastgrid.nurikabe.generate.natural.themes": "Wishes",
    "fastgrid.nurikabe.generator": "NurikabeGenerator",
    "fastgrid.nurikabe.model": "Nurikabe",
}
# A pickle's import of a module also imports the packages above it, which may have gone too.
_MODULES = {name.rsplit(".", cut)[0] for name in OLD_NAMES for cut in range(name.count("."))}

_VERSIONS = {  # of the generators that did not store their own
    "GradedNatural": "graded-natural-nurikabe/1",
    "GradedNonograms": "graded-nonogram/1",
    "GradedNurikabe": "graded-nurikabe/1",
    "GuessingNonograms": "guessing-nonogram/1",
    "NaturalGenerator": "natural-nurikabe/1",
    "NonogramGenerator": "nonogram/1",
    "NurikabeGenerator": "nurikabe/1",
    "PictureGenerator": "picture-nonogram/1",
}
_FIELDS = {  # of the frozen dataclasses, whose pickles list only the values
    "Check": "solved faults rows columns islands row_numbers column_numbers",
    "Fault": "rule message cells",
    "Grade": "score level technique guessing status lower_bound",
    "Step": "technique text cells because clues params chain",
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        loader: Any = _Loader(spec.loader)
        spec.loader = loader
        return spec


class _Loader:
    """Loads today's module, if there is one, and lets it answer to its old names."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._real and self._real.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in OLD_NAMES:
            vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        if self._real and module.__spec__:
            module.__loader__ = module.__spec__.loader = self._real
            self._real.exec_module(module)


def _old_name(module: str, name: str) -> Any:
    if name not in OLD_NAMES[module].split():
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    if name == "_rebuild":
        return lambda cls, arguments: cls(**arguments)
    package = import_module("fastgrid")
    return getattr(package, name) if name in package.__all__ else type(name, (_StandIn,), {})


class _StandIn:
    """It takes whatever attributes a pickle gives it, and keeps a named tuple's values as `values`."""

    blank_rows = None  # a method that the generators of a level held, bound
    values: tuple[Any, ...]

    def __new__(cls, *values: Any) -> "_StandIn":
        self = super().__new__(cls)
        self.values = values
        return self


def arguments_of(name: str, state: Any) -> dict[str, Any]:
    """Turn an old pickle's state into the arguments of today's class. See `core/stored.py`."""
    if name in _FIELDS:
        return dict(zip(_FIELDS[name].split(), state, strict=False))
    if name == "Result":
        return dict(state[1])  # a class with slots has its state second
    return {"Batch": _batch, "Results": _results, "Grades": _grades}[name](state)


def _results(state: dict[str, Any]) -> dict[str, Any]:
    parts = []
    for kind, block in state["_blocks"]:
        part = {
            key: getattr(block, key) for key in ("found", "complete", "shapes", "cells", "second", "known")
        }
        work = list(block.work.T)
        if not work:  # it was cancelled
            part["stats"] = None
        elif kind == "nonogram":
            counters = dict(zip(("line_solves", "probes", "guesses"), work, strict=True))
            part["stats"] = ("lines", "probes", "guesses"), (2 * (work[2] > 0)).clip(work[1] > 0), counters
        else:
            counters = dict(zip(("probes", "conflicts", "work"), work[1:], strict=True))
            part["stats"] = ("rules", "probing", "search"), work[0], counters
        parts.append(part)
    return {"parts": parts, "others": state["_others"], "limit": state["_limit"]}


def _grades(state: dict[str, Any]) -> dict[str, Any]:
    keys = "scores", "levels", "techniques", "names"
    parts = [{key: getattr(block, key) for key in keys} for block in state["_blocks"]]
    return {"parts": parts, "others": state["_others"]}


def _batch(state: dict[str, Any]) -> dict[str, Any]:
    import numpy as np

    generator, rows, indices = state["_generator"], state["_rows"], state["_indices"]
    name, palette = type(generator).__name__, getattr(generator, "palette", None)
    meta: dict[str, list[Any]] = {}
    if name == "PictureGenerator":
        rows, meta = _pictures(generator, rows)
    elif hasattr(generator, "level"):  # each row ends in its score, in hundredths
        scores = rows[:, -2:].copy().view("<u2").ravel() / 100
        rows, meta = rows[:, :-2], {"level": [generator.level.value] * len(rows), "score": scores.tolist()}
    if explained := state.get("_explained"):
        meta["steps"] = [explained[index] for index in indices.tolist()]
    return {
        "kind": state["_kind"],
        "shape": state["_shape"],
        "palette": palette,
        "version": vars(generator).get("version", _VERSIONS[name]),
        "options": generator.options,
        "seed": state["_seed"],
        "rows": rows,
        "indices": indices,
        "meta": {key: np.fromiter(values, object) for key, values in meta.items()},
        "steps": state["_steps"],
    }


def _pictures(generator: Any, rows: Any) -> tuple[Any, dict[str, list[Any]]]:
    import numpy as np

    from fastgrid.core.palette import named_palette

    grade = [("level", "u1"), ("score", "<u2")]
    palette = [("colours", "u1"), ("rgb", "u1", (generator._colours + 1, 3))]
    layout = np.dtype([("cells", "u1", (generator.identity,)), ("subject", "<u4"), *grade, *palette])
    fields = np.ascontiguousarray(rows).view(layout)[:, 0]
    subjects = [generator._subjects[number] for number in fields["subject"]]
    meta = {
        "title": [subject.values[1] for subject in subjects],
        "credit": [generator._art.credit] * len(rows),
        "level": [("easy", "medium", "hard", "expert")[level] for level in fields["level"]],
        "score": (fields["score"] / 100).tolist(),
    }
    if not generator.palette:
        return np.packbits(fields["cells"], axis=1, bitorder="little"), meta
    meta["palette"] = [named_palette(row["rgb"][: row["colours"]].tolist()) for row in fields]
    return fields["cells"], meta
