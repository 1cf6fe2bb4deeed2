"""What the generators that steer to a level have in common."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Generator, Layout, Packed
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import level_named
from fastgrid.core.tutor import scores_of

_SCORE = np.dtype("<u2")  # a packed puzzle's score, in hundredths


class GradedGenerator(ABC):
    """A generator of one level. A packed puzzle is that of its kind's plain generator, then its score."""

    version: str
    weights: tuple[float, ...]
    chunk: int

    def __init__(self, plain: Generator, difficulty: object) -> None:
        self._plain, self.level = plain, level_named(difficulty)
        self.kind, self.width, self.height = plain.kind, plain.width, plain.height
        self.options = {**plain.options, "difficulty": self.level.value}
        self.most_puzzles = plain.most_puzzles
        self.palette = plain.palette

    @abstractmethod
    def _steer(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_], NDArray[np.int64]]:
        """As `candidates` of the plain generator, with each one's tallies."""

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made, tallies = self._steer(seed, start, count, deadline)
        scores = (100 * scores_of(tallies, self.weights)).round().astype(_SCORE)
        return np.hstack((rows, scores[:, None].view(np.uint8))), made

    def scores(self, rows: Packed) -> list[float]:
        scores: list[float] = (rows[:, -_SCORE.itemsize :].copy().view(_SCORE).ravel() / 100).tolist()
        return scores

    def puzzle(self, row: Packed, meta: dict[str, Any]) -> Puzzle:
        grade = {"level": self.level.value, "score": self.scores(row[None])[0]}
        return self._plain.puzzle(_bare(row), meta | grade)

    def solutions(self, rows: Packed) -> Grid:
        return self._plain.solutions(_bare(rows))

    def clue_fields(self, rows: Packed, solutions: Grid) -> list[tuple[str, Layout, NDArray[Any]]]:
        return self._plain.clue_fields(_bare(rows), solutions)

    def solve_quickly(self, rows: Packed, limit: int | None) -> Block:
        return self._plain.solve_quickly(_bare(rows), limit)

    def judge(self, rows: Packed, answers: Grid) -> NDArray[np.bool_]:
        return self._plain.judge(_bare(rows), answers)


def seed_for(seed: int, purpose: str) -> int:
    """Return a seed whose streams are unrelated to those of `seed` itself, and of any other purpose."""
    from hashlib import blake2b  # not at the top, as it loads OpenSSL

    return int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest())


def _bare(rows: Packed) -> Packed:
    return np.ascontiguousarray(rows[..., : -_SCORE.itemsize])
