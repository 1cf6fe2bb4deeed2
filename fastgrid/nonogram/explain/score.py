"""The score of a nonogram, from the tallies of its waves."""

from collections.abc import Sequence
from math import log2


def score_of(tallies: Sequence[int], guessed: int) -> float:
    return round(log2(1 + sum(tallies) + 10 * guessed), 2)
