"""The generator of both styles, as the drivers see it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.palette import Palette
from fastgrid.core.steps import LEVELS, level_named
from fastgrid.engine import calls
from fastgrid.nurikabe.kind import KIND
from fastgrid.nurikabe.model import check_size


class CompiledGenerator:
    kind = "nurikabe"
    palette: Palette | None = None

    def __init__(self, width: int, height: int, options: dict[str, Any]) -> None:
        self.width, self.height = whole_number(width, "the width", 1), whole_number(height, "the height", 1)
        check_size(self.width, self.height)
        difficulty = options.get("difficulty")
        self.options = KIND.checked({name: value for name, value in options.items() if name != "difficulty"})
        self.level = None if difficulty is None else level_named(difficulty)
        if self.level is not None:
            self.options["difficulty"] = self.level.value
        self._arguments = self.width, self.height, dict(self.options)
        self._compiled = compiled = calls.Generator(self.kind, self.width, self.height, list(self._pairs()))
        self.version, self.chunk, self.most_puzzles = compiled.version, compiled.chunk, compiled.most_puzzles
        if self.options.pop("style", None) is None:  # the version tells the style
            self.quicker = 'for bulk work, the style "packed" is many times quicker'

    def __reduce__(self) -> tuple[Any, ...]:
        return CompiledGenerator, self._arguments

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        return self._compiled.candidates(seed, start, count, deadline)

    def _pairs(self) -> Iterator[tuple[str, float]]:
        """Yield the options as numbers."""
        for name, value in self.options.items():
            if name == "numbers":
                yield from ((name, number) for number in value)
            elif name == "pattern":
                yield from ((name, cell) for cell in self._marked_cells(value))
            elif name == "difficulty":
                yield name, LEVELS.index(value)
            else:
                yield name, value == "packed" if name == "style" else min(value, 2**31)

    def _marked_cells(self, rows: list[str]) -> list[int]:
        width, height, cells = len(rows[0]), len(rows), "".join(rows)
        if (width, height) != (self.width, self.height):
            raise InputError(f"the pattern is {width}x{height}, but the size is {self.width}x{self.height}")
        if stray := set(cells) - set("#."):
            raise InputError(f"the pattern may hold only '#', for a number, and '.', not {min(stray)!r}")
        if "#" not in cells:
            raise ImpossibleError("the pattern has no cell for a number")
        return [cell for cell, mark in enumerate(cells) if mark == "#"]
