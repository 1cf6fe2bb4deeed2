"""What one puzzle is about: only small numbers, one giant, few different values, symmetry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

FEW_VALUES, SMALL_NUMBERS, MIXED_NUMBERS, WITH_A_GIANT = range(4)  # the families of looks.pxd
MOST_FEW, MOST_SMALL, MOST_MIXED = 3, 6, 10
NO_WHAT_IFS, SEA_AT_EXITS, EVERY_WHAT_IF = range(3)  # as in refining.pxd
MOST_ISLAND = 254
USUAL_MEAN = 68  # in sixteenths of a cell; a higher mean island is hard to make unique
LARGE_AREA = 150  # a board of more cells is large
PLAIN_EASING = 800

_HUGE_AREA = 340  # on a board of more cells, symmetry comes by chance ever less often
_MOST_SYMMETRIC = 8  # the largest island of a symmetric theme
_LARGE_STRAIGHT, _LARGE_BARS = -400, -130  # the large boards' fit has not seen how repairs favour bars
_WHAT_IF_ODDS = {SMALL_NUMBERS: (4, 3, 3), MIXED_NUMBERS: (1, 6, 3), WITH_A_GIANT: (0, 7, 3)}

Pick = Callable[[int], int]
"""It returns a random number below its argument."""


class Manner(NamedTuple):
    """A setter's leanings, which are added to the fitted weights. Published puzzles differ much in these."""

    corners: int = 0
    """For numbers that meet at a corner."""
    lines: int = 0
    """For numbers that are in line, two apart."""
    bars: int = 0
    """For long, narrow islands."""
    straight: int = 0
    """For islands that are one straight line."""
    thrift: int = 0
    """Against each cell of land: what is not needed to end a pool can often lie elsewhere."""


CAUTIOUS = Manner(corners=600, bars=200, thrift=700)  # less natural, but easier to make unique
# What is drawn from, for corners, lines and bars.
_LEANINGS = (-1800, -1000, -550, -300, -100, 150), (-350, -200, -50, 0, 100, 300), (-130, -80, -40, 0, 0, 80)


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
    manner: Manner = Manner()
    what_ifs: int = SEA_AT_EXITS
    """Those that it may need, when no level is asked for."""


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
        return plain_theme(wishes, MOST_MIXED)._replace(what_ifs=EVERY_WHAT_IF)
    largest = odds.largest[pick(len(odds.largest))]
    largest += largest // 8  # repairs wear it down again
    largest = max(min(largest, area // 3 + 1), _room_for(wishes.mean))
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
    symmetric = pick(1000) * max(area, _HUGE_AREA) // _HUGE_AREA < odds.symmetric[family]
    symmetric = wishes.symmetric or (symmetric and _allows_symmetry(sizes, wishes))
    if area > LARGE_AREA and not wishes.numbers and family == FEW_VALUES and sizes[0] > 2:
        sizes = [2, *sizes[1 - MOST_FEW :]]  # with no small number at all, a large board takes too long
    if symmetric and largest > MOST_SMALL and not wishes.numbers:
        largest = min(largest, max(_MOST_SYMMETRIC, _room_for(wishes.mean)))
        sizes = range(1, largest + 1)
    return _with_manner(Theme(family_of(sizes), sizes, largest, symmetric, wishes.mean), area, pick)


def _allows_symmetry(sizes: Sequence[int], wishes: Wishes) -> bool:
    """Whether it can be had in a reasonable time."""
    if wishes.numbers or wishes.mean > USUAL_MEAN:
        return False
    return len(sizes) > MOST_FEW or sizes[-1] <= (5 if sizes[0] <= 2 else 3)


def _with_manner(theme: Theme, area: int, pick: Pick) -> Theme:
    """Numbers that meet at a corner are a solver's best openings, so a slow theme keeps more of them."""
    corners, lines, bars = (leanings[pick(len(leanings))] for leanings in _LEANINGS)
    few, large = theme.family == FEW_VALUES, area > LARGE_AREA
    slow = theme.symmetric or few or theme.mean > USUAL_MEAN or area > _HUGE_AREA
    manner = Manner(
        corners // 3 if slow else 2 * corners // 3 if large else corners,
        lines,
        min(bars, 0) + _LARGE_BARS if large else bars,
        straight=_LARGE_STRAIGHT if large else 0,
        thrift=CAUTIOUS.thrift if few and theme.sizes[0] > 2 else 0,
    )
    what_ifs = SEA_AT_EXITS if slow else _weighted(_WHAT_IF_ODDS[theme.family], pick)
    return theme._replace(manner=manner, what_ifs=what_ifs)


def plain_theme(wishes: Wishes, most: int) -> Theme:
    """Return a theme that asks for only the wishes, and if they allow it for no island over `most`."""
    sizes = wishes.numbers or range(1, min(wishes.most, max(_room_for(wishes.mean), most)) + 1)
    easing = 0 if wishes.mean else PLAIN_EASING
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
