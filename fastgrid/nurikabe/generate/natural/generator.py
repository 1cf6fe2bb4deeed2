"""The generators of the natural style, without and with a level."""

from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Packed
from fastgrid.core.errors import InputError, StoppedError
from fastgrid.core.graded import GradedGenerator
from fastgrid.core.steps import LEVELS
from fastgrid.nurikabe.explain.weights import WEIGHTS
from fastgrid.nurikabe.generate.natural import fitted
from fastgrid.nurikabe.generate.natural.setter import TALLIES, Setter
from fastgrid.nurikabe.generate.natural.themes import draw_theme, plain_theme, relaxed
from fastgrid.nurikabe.generate.natural.wishes import pattern_of, wishes_of
from fastgrid.nurikabe.generate.rows import ByteRows
from fastgrid.nurikabe.solve.solver import Solver

_SMALL_AREA, _BLEND = 100, 80  # over this many further cells, the fit for small boards gives way to the large
_PLAIN_EFFORTS = 1, 2, 4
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

        def finish(index: int) -> bool:
            if guessing:
                return setter.make_guessing(is_unique)
            return setter.make_unique() if level is None else setter.make_level(level, tallies[index])

        guessing, tallies = "guessing" in self.options, np.zeros((count, TALLIES), np.int64)
        stream = _GUESSING_STREAM if guessing else 0 if level is None else 1 + level
        area, wishes = self.width * self.height, self._wishes
        rows, made = np.zeros((count, area), np.uint8), np.zeros(count, np.bool_)
        setter = Setter(self.width, self.height, self._weights().tobytes(), deadline)
        plain = plain_theme(wishes)
        for index in range(count):
            setter.begin(seed, start + index, stream)
            odds = fitted.LARGE_ODDS if setter.pick(_BLEND) < self._largeness else fitted.SMALL_ODDS
            theme = draw_theme(odds, wishes, area, setter.pick)
            # A theme gets a second try, or the easy ones would crowd out the rest. Then it is given up.
            tries = (theme, 1), (theme, 1), (relaxed(theme, wishes), 1)
            for theme, effort in chain(tries, zip(repeat(plain), _PLAIN_EFFORTS)):
                if setter.sketch(theme, self._pattern, effort) and finish(index):
                    setter.pack(rows[index])
                    made[index] = True
                    break
        return rows, made, tallies

    def _weights(self) -> NDArray[np.int32]:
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
