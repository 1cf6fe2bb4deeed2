"""The generators of the natural style, without and with a level."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import InputError, StoppedError
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS
from fastgrid.nurikabe.explain.weights import WEIGHTS
from fastgrid.nurikabe.generate.generator import NurikabeGenerator
from fastgrid.nurikabe.generate.natural import fitted
from fastgrid.nurikabe.generate.natural.attempts import attempts, gains_by_polish, suited
from fastgrid.nurikabe.generate.natural.setter import TALLIES, Setter
from fastgrid.nurikabe.generate.natural.themes import MOST_ISLAND, Theme, draw_theme, plain_theme
from fastgrid.nurikabe.generate.natural.wishes import pattern_of, wishes_of
from fastgrid.nurikabe.generate.rows import ByteRows
from fastgrid.nurikabe.solve.solver import Solver

_SMALL_AREA, _BLEND = 100, 80  # over this many further cells, the fit for small boards gives way to the large
_GUESSING_STREAM = 1 + len(LEVELS)  # stream 0 is the ungraded one, and the levels follow


class NaturalGenerator(ByteRows):
    version = "natural-nurikabe/1"
    quicker = 'for bulk work, the style "packed" is many times quicker'

    def __init__(self, width: int, height: int, **options: Any) -> None:
        super().__init__(width, height, options)
        area = self.width * self.height
        self._wishes = wishes_of(self.options, area)
        self._pattern = pattern_of(self.options, self.width, self.height)
        self._largeness = min(max(area - _SMALL_AREA, 0), _BLEND)
        self.chunk = 1 if "guessing" in self.options else max(1, 800 // max(area, 25))

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made, _ = self.make(seed, start, count, deadline, None)
        return rows, made

    def make(
        self, seed: int, start: int, count: int, deadline: Deadline, level: int | None
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        """As `candidates`, at one of LEVELS if it is given, and then with the grader's tallies."""

        def is_unique(numbers: bytes) -> bool:
            solutions, _, reason = Solver(numbers, (self.height, self.width)).solve(2, deadline)
            if reason is not None:
                raise StoppedError(reason)
            return len(solutions) == 1

        def finish(theme: Theme, index: int) -> bool:
            if guessing:
                return setter.make_guessing(is_unique)
            if level is not None:
                return setter.make_level(level, tallies[index])
            unique = setter.make_unique(theme.what_ifs)
            if unique and gains_by_polish(theme, area):
                setter.polish()
            return unique

        guessing, tallies = "guessing" in self.options, np.zeros((count, TALLIES), np.int64)
        stream = _GUESSING_STREAM if guessing else 0 if level is None else 1 + level
        area = self.width * self.height
        rows, made = np.zeros((count, area), np.uint8), np.zeros(count, np.bool_)
        setter = Setter(self.width, self.height, self.weights().tobytes(), deadline)
        for index in range(count):
            setter.begin(seed, start + index, stream)
            made[index] = any(finish(theme, index) for theme in self._solutions(setter, level, deadline))
            if made[index]:
                setter.pack(rows[index])
        return rows, made, tallies

    def _solutions(self, setter: Setter, level: int | None, deadline: Deadline) -> Iterator[Theme]:
        """Give the setter one solution after another, and yield the theme of each."""
        area, drawn = self.width * self.height, self.theme(setter)
        for theme, effort in attempts(suited(drawn, self._wishes, area, level), self._wishes, area):
            if setter.sketch(theme, self._pattern, effort):
                yield theme
        # Where islands must be large, only a tight packing may be unique.
        if self._wishes.mean and not (self._wishes.numbers or self._wishes.patterned):
            options = {name: value for name, value in self.options.items() if name != "guessing"}
            packed = NurikabeGenerator(self.width, self.height, **options)
            seed = setter.pick(1 << 30)
            rows, made = packed.candidates(seed, setter.pick(1 << 30), 1, deadline)
            if made[0] and setter.adopt(theme := plain_theme(self._wishes, MOST_ISLAND), rows[0]):
                yield theme

    def theme(self, setter: Setter) -> Theme:
        odds = fitted.LARGE_ODDS if setter.pick(_BLEND) < self._largeness else fitted.SMALL_ODDS
        return draw_theme(odds, self._wishes, self.width * self.height, setter.pick)

    def weights(self) -> NDArray[np.int32]:
        return (
            np.array(fitted.WEIGHTS, np.int32)
            + np.array(fitted.FOR_LARGE, np.int32) * self._largeness // _BLEND
        )


class GradedNatural(GradedGenerator):
    version = "graded-natural-nurikabe/1"
    quicker = NaturalGenerator.quicker
    weights = WEIGHTS

    def __init__(self, plain: NaturalGenerator, difficulty: object) -> None:
        super().__init__(plain, difficulty)
        if "guessing" in plain.options:
            raise InputError("a puzzle that needs a guess is always expert, so leave out the difficulty")
        self._natural, self.chunk = plain, 1 + plain.chunk // 2

    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        return self._natural.make(seed, start, count, deadline, LEVELS.index(self.level))
