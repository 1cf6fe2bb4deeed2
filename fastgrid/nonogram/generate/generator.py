"""The generator of noise and blobs, for Python. `recipes.pxd` and `candidates.pxd` do its work."""

from math import inf
from typing import Any

from fastgrid.core.palette import usual_palette
from fastgrid.core.steps import LEVELS, Level, level_named
from fastgrid.engine import calls
from fastgrid.nonogram.model import check_size


class RandomNonograms:
    """A row is the solution: a bit a cell or, in colour, a byte. With a level, its score follows."""

    kind = "nonogram"

    def __init__(self, width: int, height: int, difficulty: object, options: dict[str, Any]) -> None:
        """The options have been checked, and differ from their defaults."""
        check_size(width, height)
        self.width, self.height, self.options = int(width), int(height), options
        self.level = None if difficulty is None else level_named(difficulty)
        numbers = options | {"style": "style" in options}  # the only other style here is blobs
        if self.level:
            numbers["difficulty"] = LEVELS.index(self.level)
        compiled = calls.Generator(self.kind, self.width, self.height, list(numbers.items()))
        self.version, self.chunk, self.candidates = compiled.version, compiled.chunk, compiled.candidates
        self.most_puzzles = most if (most := compiled.most_puzzles) == inf else round(most)
        self.palette = usual_palette(options["colours"]) if "colours" in options else None
        if "guessing" in options:
            self.level = Level.EXPERT
        elif self.level:
            self.options = options | {"difficulty": self.level.value}

    def __reduce__(self) -> tuple[Any, ...]:
        options = {name: value for name, value in self.options.items() if name != "difficulty"}
        return RandomNonograms, (self.width, self.height, self.level, options)
