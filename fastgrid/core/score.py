"""From the tallies of a solve to a score."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple


class Scale(NamedTuple):
    """A score is `slope * log(1 + tallies · weights)`: 0 for no effort. `python -m bench grading` fits these."""

    weights: tuple[float, ...]
    slope: float

    def score(self, tallies: Sequence[int]) -> float:
        effort = sum(weight * tally for weight, tally in zip(self.weights, tallies, strict=True))
        return round(self.slope * log(1 + effort), 2)
