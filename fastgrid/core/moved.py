"""Modules that have moved, by the names under which stored pickles look for them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_MOVED = {
    "fastgrid.bulk.solving": "fastgrid.bulk.solve.solving",
    "fastgrid.nonogram.generator": "fastgrid.nonogram.generate.generator",
    "fastgrid.nonogram.explain.generator": "fastgrid.nonogram.generate.graded",
    "fastgrid.nurikabe.generator": "fastgrid.nurikabe.generate.generator",
    "fastgrid.nurikabe.explain.generator": "fastgrid.nurikabe.generate.graded",
}


class _Forwarder:
    """An import hook that answers an old name with the module under its new one."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in _MOVED else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_MOVED[module.__name__])


def install() -> None:
    sys.meta_path.append(_Forwarder())
