"""The protocol by which each kind of puzzle reasons as a person would."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.core.steps import Level, Mark, Step

SOLVED, STUCK, BROKEN, UNFINISHED = range(4)
"""How reasoning ended: with every cell, with nothing more on offer, in a contradiction, or not yet."""


@dataclass(slots=True)
class Effort:
    """What a solve by named techniques took."""

    outcome: int
    tallies: list[int]
    level: Level
    technique: str | None


class Tutor(Protocol):
    """A position of one puzzle. It starts blank, and takes its deadline when it is made."""

    colours: tuple[str, ...]
    """What people call each value, from 0 up."""
    weights: tuple[float, ...]
    """What each tally adds to the effort."""

    def opening(self) -> list[Step]:
        """Return the steps that only restate the clues."""

    def fix(self, marks: tuple[Mark, ...]) -> None:
        """Decide cells that are undecided."""

    def step(self) -> Step | None:
        """Return the easiest step without taking it, a `contradiction`, or None if there is neither.

        Raises StoppedError when the deadline says so.
        """

    def effort(self) -> Effort:
        """Reason to the end, or until the deadline says to stop. The tutor is then used up."""


class QuickTutor(ABC):
    """A tutor that can also take many steps in one call."""

    @abstractmethod
    def take_steps(self, grid: Grid) -> list[Step]:
        """Take some of the steps that `step` would give in turn, perhaps none, and mark them in `grid`."""


def score_of(tallies: Sequence[int], weights: Sequence[float]) -> float:
    """One point more is about twice the effort."""
    return round(log2(1 + sum(tally * weight for tally, weight in zip(tallies, weights, strict=True))), 2)


def scores_of(tallies: NDArray[np.int64], weights: Sequence[float]) -> NDArray[np.float64]:
    """Return `score_of` each row."""
    effort = sum(column * weight for column, weight in zip(tallies.T, weights, strict=True))
    scores: NDArray[np.float64] = np.log2(1 + effort).round(2)
    return scores
