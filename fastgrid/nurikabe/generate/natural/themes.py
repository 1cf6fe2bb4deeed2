"""What one puzzle is about: only small numbers, one giant, few different values, symmetry."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

FEW_VALUES, SMALL_NUMBERS, MIXED_NUMBERS, WITH_A_GIANT = range(4)  # the families of looks.pxd
MOST_FEW, MOST_SMALL, MOST_MIXED = 3, 6, 10
NO_WHAT_IFS, SEA_AT_EXITS, EVERY_WHAT_IF = range(3)  # as in refining.pxd
MOST_ISLAND = 254
_PLAIN_EASING = 800
_LARGE_STRAIGHT = -500
_MOST_SYMMETRIC = 8  # the largest island of a symmetric theme
_PLAIN_TRIES = (1, MOST_SMALL), (2, MOST_SMALL), (4, MOST_SMALL)  # the effort, and the largest island
_PATTERN_TRIES = (1, MOST_MIXED), (2, 16), (2, MOST_ISLAND), (2, MOST_MIXED), (4, 30), (4, MOST_ISLAND)
_USUAL_MEAN, _MOST_LARGE_MEAN = 68, 84  # in sixteenths of a cell
_WHAT_IF_ODDS = {SMALL_NUMBERS: (4, 3, 3), MIXED_NUMBERS: (1, 6, 3), WITH_A_GIANT: (0, 7, 3)}
_LARGEST_SYMMETRIC = 340  # on a board of more cells, symmetry comes by chance ever less often
_LARGEST_STRICT = 150  # on a board of more cells, a theme of few values always has a 1 or a 2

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


_CAUTIOUS = Manner(corners=600, bars=200, thrift=700)  # less natural, but easier to make unique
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
    by_chance = (
        pick(1000) * max(area, _LARGEST_SYMMETRIC) // _LARGEST_SYMMETRIC < odds.symmetric[family]
        and not wishes.numbers
        and wishes.mean <= _USUAL_MEAN
    )
    by_chance &= (
        family != FEW_VALUES or sizes[0] <= 2 and sizes[-1] <= 5 or sizes[-1] <= 3
    )  # the rest take too long
    if area > _LARGEST_STRICT and not wishes.numbers and family == FEW_VALUES and sizes[0] > 2:
        sizes = [2, *sizes[1:]] if len(sizes) == MOST_FEW else [2, *sizes]
    manner = Manner(*(leanings[pick(len(leanings))] for leanings in _LEANINGS))
    symmetric = wishes.symmetric or by_chance
    if (
        symmetric or family == FEW_VALUES or wishes.mean > _USUAL_MEAN or area > _LARGEST_SYMMETRIC
    ):  # slow enough as it is
        manner, what_ifs = manner._replace(corners=manner.corners // 3), SEA_AT_EXITS
    else:
        what_ifs = _weighted(_WHAT_IF_ODDS[family], pick)
        if area > _LARGEST_STRICT:
            manner = manner._replace(corners=manner.corners // 3)
    if family == FEW_VALUES and sizes[0] > 2:
        manner = manner._replace(thrift=_CAUTIOUS.thrift)
    if area > _LARGEST_STRICT:  # the fit for large boards has not seen how repairs straighten islands
        manner = manner._replace(straight=_LARGE_STRAIGHT)
    if symmetric and largest > MOST_SMALL and not wishes.numbers:
        largest = min(largest, max(_MOST_SYMMETRIC, _room_for(wishes.mean)))
        sizes = range(1, largest + 1)
        family = family_of(sizes)
    return Theme(family, sizes, largest, symmetric, wishes.mean, 0, manner, what_ifs)


def suited(theme: Theme, wishes: Wishes, area: int, level: int | None) -> Theme:
    """Spare a theme what takes too long at one of the levels with no what-ifs: 0 is easy, and 1 medium."""
    if level in (0, 1) and area > _LARGEST_STRICT:
        theme = theme._replace(symmetric=wishes.symmetric)
        if level == 0 and not wishes.mean:
            theme = theme._replace(easing=_PLAIN_EASING)
    return theme


def gains_by_polish(theme: Theme, area: int) -> bool:
    """A strict theme allows few single moves, and on a large board they seldom leave the puzzle unique."""
    return area <= _LARGEST_STRICT and theme.family != FEW_VALUES and not theme.symmetric


def attempts(theme: Theme, wishes: Wishes, area: int) -> Iterator[tuple[Theme, int]]:
    """Yield what to try in turn, each with its effort: the theme, then ever easier ones."""
    if wishes.mean > _USUAL_MEAN and area > _LARGEST_STRICT:  # failures are likely here, and slow
        yield from [(theme, 1)] * (wishes.mean <= _MOST_LARGE_MEAN)
        return
    yield theme, 1
    if theme.family != FEW_VALUES:
        yield theme, 1  # without a second try, the easy themes would crowd out the rest
    if theme.family == FEW_VALUES and not (wishes.numbers or wishes.mean or wishes.patterned):
        yield theme._replace(sizes=sorted({min(2, wishes.most), *theme.sizes[-2:]})), 1
    elif not wishes.patterned:
        largest = min(theme.largest, max(theme.largest - 3, MOST_SMALL))
        yield theme._replace(largest=largest, easing=0 if wishes.mean else _PLAIN_EASING), 1
    for effort, most in _PATTERN_TRIES if wishes.patterned else _PLAIN_TRIES:
        theme = plain_theme(wishes, most)
        if wishes.patterned or wishes.numbers or wishes.mean or effort > 1:
            theme = theme._replace(manner=_CAUTIOUS, what_ifs=EVERY_WHAT_IF)
        yield theme, effort


def plain_theme(wishes: Wishes, most: int) -> Theme:
    """Return a theme that asks for only the wishes, and if they allow it for no island over `most`."""
    sizes = wishes.numbers or range(1, min(wishes.most, max(_room_for(wishes.mean), most)) + 1)
    easing = 0 if wishes.mean else _PLAIN_EASING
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
