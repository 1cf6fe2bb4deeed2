"""Choosing puzzles whose scores are spread evenly over a range.

The range is cut into bins, each with its share of the count. Generators steer to a level, not to a
score, so each level is a source, and the next puzzles come from the one most likely to fill a bin.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from statistics import NormalDist

from fastgrid.core.errors import ImpossibleError
from fastgrid.core.puzzle import Puzzle

_NARROWEST_BIN, _MOST_BINS = 0.05, 200
_DRAWS_A_TURN = 12
_LEAST_CHANCE = 1e-5
_MOST_MISSES, _MORE_MISSES_A_BIN = 600, 40  # a source is dropped after so many draws in a row fill no bin


class _Source:
    def __init__(self, puzzles: Iterator[Puzzle]) -> None:
        self.puzzles, self.scores, self.misses = puzzles, list[float](), 0

    def chance(self, spans: list[tuple[float, float]]) -> float:
        """Roughly how likely its next score is to lie in one of the spans."""
        if len(self.scores) < _DRAWS_A_TURN:
            return 1.0
        fitted = NormalDist.from_samples(self.scores[-200:])
        # Real scores have longer tails than a normal curve.
        curve = NormalDist(fitted.mean, 1.3 * fitted.stdev + 0.02)
        return round(sum(curve.cdf(high) - curve.cdf(low) for low, high in spans), 9)


def spread(
    sources: list[Iterator[Puzzle]], low: float, high: float, count: int, found: Callable[[], None]
) -> tuple[list[Puzzle], bool]:
    """Return the puzzles, and whether they cover the range. `found` is called for each that fills a bin."""
    bins = max(min(count, int((high - low) / _NARROWEST_BIN), _MOST_BINS), 1)
    step = (high - low) / bins
    vacancies = [count * (at + 1) // bins - count * at // bins for at in range(bins)]
    chosen, spares = list[Puzzle](), [list[Puzzle]() for _ in range(bins)]
    every = [_Source(puzzles) for puzzles in sources]
    live, failure = every.copy(), None
    while live and any(vacancies):
        spans = [(low + at * step, low + (at + 1) * step) for at in range(bins) if vacancies[at]]
        source = max(live, key=lambda source: source.chance(spans))
        if source.chance(spans) < _LEAST_CHANCE or source.misses > _MOST_MISSES + _MORE_MISSES_A_BIN * bins:
            live.remove(source)
            continue
        drawn = len(source.scores)
        try:
            for puzzle in islice(source.puzzles, _DRAWS_A_TURN):
                source.scores.append(score := puzzle.meta["score"])
                source.misses += 1
                if low <= score <= high:
                    at = min(int((score - low) / step), bins - 1)
                    if vacancies[at]:
                        chosen.append(puzzle)
                        vacancies[at], source.misses = vacancies[at] - 1, 0
                        found()
                    elif len(spares[at]) < count:
                        spares[at].append(puzzle)
        except ImpossibleError as error:
            failure = error
        if len(source.scores) < drawn + _DRAWS_A_TURN:
            live.remove(source)

    # A bin that stayed empty takes a spare puzzle from the nearest bin that has one.
    covered = True
    for at in [empty for empty in range(bins) for _ in range(vacancies[empty])]:
        with_spares = [other for other in range(bins) if spares[other]]
        if not with_spares:
            scores = [score for source in every for score in source.scores]
            if failure and not scores:
                raise failure
            raise ImpossibleError(
                f"{f'only {len(chosen):,}' if chosen else 'none'} of {len(scores):,} puzzles scored from "
                f"{low:g} to {high:g}; they ran from {min(scores):g} to {max(scores):g}, and a larger size "
                "scores higher"
            )
        nearest = min(with_spares, key=lambda other: abs(other - at))
        chosen.append(spares[nearest].pop())
        covered &= abs(nearest - at) <= 1 + bins // 10
        found()
    return chosen, covered
