"""A section that rises through several sizes and levels, in stages whose scores do not overlap."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from fastgrid.core.errors import ImpossibleError
from fastgrid.core.puzzle import Puzzle

_SPARE_DRAWS, _SPARE_DRAWS_A_PUZZLE = 10, 2  # for each stage


class Stage(NamedTuple):
    size: int
    level: int
    """Both are places in the section's lists."""
    puzzles: int


def stages(count: int, sizes: int, levels: int) -> list[Stage]:
    """Give each size an equal share of the count, and each level too. Neither ever falls."""
    places = ((at * sizes // count, at * levels // count) for at in range(count))
    return [Stage(*place, sum(1 for _ in run)) for place, run in groupby(places)]


def score_of(puzzle: Puzzle) -> float:
    return float(puzzle.meta["score"])


def rise(
    sources: list[Iterator[Puzzle]],
    counts: list[int],
    found: Callable[[], None],
    is_plain: Callable[[Puzzle], bool],
) -> list[Puzzle]:
    """Take so many from each source. Where two stages overlap, swap the puzzles that stray for better ones.

    The spare draws are few, and none may be plain, so some overlap can remain.
    """
    drawn: list[list[Puzzle]] = [[] for _ in sources]
    for stage, source, count in zip(drawn, sources, counts, strict=True):
        for puzzle in islice(source, count):
            stage.append(puzzle)
            found()
        stage.sort(key=score_of)

    def spares(source: Iterator[Puzzle], count: int) -> Iterator[Puzzle]:
        with suppress(ImpossibleError):
            for puzzle in islice(source, _SPARE_DRAWS + _SPARE_DRAWS_A_PUZZLE * count):
                if is_plain(puzzle):
                    return
                yield puzzle

    for (lower, below), (upper, above) in pairwise(zip(drawn, map(spares, sources, counts), strict=True)):
        while score_of(lower[-1]) > score_of(upper[0]):
            low, high = next(below, None), next(above, None)
            if low is None and high is None:
                break
            # A spare for the lower stage must not sink into the one before it.
            if low is not None and (lower is drawn[0] or score_of(low) >= score_of(lower[0])):
                lower[:] = sorted([*lower, low], key=score_of)[:-1]
            if high is not None:
                upper[:] = sorted([*upper, high], key=score_of)[1:]
    return [puzzle for stage in drawn for puzzle in stage]
