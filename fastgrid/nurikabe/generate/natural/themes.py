"""What one puzzle is about: only small numbers, one giant, few different values, symmetry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

FEW_VALUES, SMALL_NUMBERS, MIXED_NUMBERS, WITH_A_GIANT = range(4)  # the families of looks.pxd
MOST_FEW, MOST_SMALL, MOST_MIXED = 3, 6, 10
MOST_ISLAND = 254
_RELAXED_EASING = 800
_LARGEST_STRICT = 150  # on a board of more cells, a theme of few values always has a 1 or a 2

Pick = Callable[[int], int]
"""It returns a random number below its argument."""


class Theme(NamedTuple):
    family: int
    sizes: Sequence[int]
    """The sizes that an island may have."""
    largest: int
    """The size that the largest island is drawn towards."""
    symmetric: bool
    mean: int = 0
    """The mean island in sixteenths of a cell, or 0 for any."""
    easing: int = 0
    """A score for each island, as in sketch.pxd."""


class Odds(NamedTuple):
    """How often published puzzles have each theme. Shares are in thousandths."""

    few: int
    few_counts: tuple[int, ...]
    """The relative odds of one value, two and three."""
    few_values: tuple[tuple[int, ...], ...]
    """For each of those counts, the relative odds of the values from 1 up."""
    largest: tuple[int, ...]
    """Evenly spaced quantiles of the largest number, in the other puzzles."""
    no_ones: int
    symmetric: tuple[int, ...]
    """For each family."""


class Wishes(NamedTuple):
    """What the options ask of every theme."""

    most: int = MOST_ISLAND
    numbers: tuple[int, ...] = ()
    mean: int = 0
    symmetric: bool = False
    patterned: bool = False


def family_of(values: Sequence[int]) -> int:
    """Return the family of a puzzle with these different values."""
    if len(values) <= MOST_FEW:
        return FEW_VALUES
    return SMALL_NUMBERS + (max(values) > MOST_SMALL) + (max(values) > MOST_MIXED)


def draw_theme(odds: Odds, wishes: Wishes, area: int, pick: Pick) -> Theme:
    """Draw a theme that meets the wishes."""
    if wishes.patterned:
        return plain_theme(wishes)
    largest = max(min(odds.largest[pick(len(odds.largest))], area // 3 + 1), _room_for(wishes.mean))
    sizes: Sequence[int]
    if wishes.numbers:
        sizes, largest = wishes.numbers, wishes.numbers[-1]
    elif pick(1000) < odds.few and not wishes.mean and (few := _few_values(odds, wishes.most, pick)):
        sizes, largest = few, 0
    else:
        largest = min(largest, wishes.most)
        no_ones = pick(1000) < odds.no_ones and largest > 3 and not 0 < wishes.mean < 48
        sizes = range(1 + no_ones, largest + 1)
    family = family_of(sizes)
    by_chance = pick(1000) < odds.symmetric[family] and not wishes.numbers and wishes.mean <= 64
    if area > _LARGEST_STRICT and not wishes.numbers and family == FEW_VALUES and sizes[0] > 2:
        sizes = [2, *sizes[1:]] if len(sizes) == MOST_FEW else [2, *sizes]
    return Theme(family, sizes, largest, wishes.symmetric or by_chance, wishes.mean)


def relaxed(theme: Theme, wishes: Wishes) -> Theme:
    """Return a theme like one that has failed, but easier."""
    if theme.family != FEW_VALUES or wishes.numbers or wishes.mean:
        return theme._replace(
            largest=min(theme.largest, MOST_SMALL), easing=_RELAXED_EASING * (not wishes.mean)
        )
    sizes = sorted({min(2, wishes.most), *theme.sizes[-2:]})
    return theme._replace(sizes=sizes, symmetric=wishes.symmetric)


def plain_theme(wishes: Wishes) -> Theme:
    """Return the easiest theme that meets the wishes."""
    most = wishes.most if wishes.patterned else min(wishes.most, max(_room_for(wishes.mean), MOST_SMALL))
    sizes = wishes.numbers or range(1, most + 1)
    easing = 0 if wishes.mean else _RELAXED_EASING
    return Theme(min(family_of(sizes), MIXED_NUMBERS), sizes, 0, wishes.symmetric, wishes.mean, easing)


def _room_for(mean: int) -> int:
    """Return twice the mean island, in cells: a largest size that leaves room for a spread."""
    return (mean + 7) // 8


def _few_values(odds: Odds, most: int, pick: Pick) -> list[int]:
    count = 1 + _weighted(odds.few_counts, pick)
    left, values = list(odds.few_values[count - 1][:most]), list[int]()
    while len(values) < count and any(left):
        values.append(1 + _weighted(left, pick))
        left[values[-1] - 1] = 0
    return sorted(values)


def _weighted(odds: Sequence[int], pick: Pick) -> int:
    index, ticket = 0, pick(sum(odds))
    while (ticket := ticket - odds[index]) >= 0:
        index += 1
    return index
