"""What a candidate tries, from its own theme to the plainest that meets the options."""

from collections.abc import Iterator

from fastgrid.nurikabe.generate.natural.themes import (
    CAUTIOUS,
    EVERY_WHAT_IF,
    FEW_VALUES,
    LARGE_AREA,
    MOST_ISLAND,
    MOST_MIXED,
    MOST_SMALL,
    PLAIN_EASING,
    USUAL_MEAN,
    Theme,
    Wishes,
    plain_theme,
)

# The effort, and the largest island.
_PLAIN_TRIES = (1, MOST_SMALL), (2, MOST_SMALL), (4, MOST_SMALL)
_PATTERN_TRIES = (1, MOST_MIXED), (2, 16), (2, MOST_ISLAND), (2, MOST_MIXED), (4, 30), (4, MOST_ISLAND)
_MOST_LARGE_MEAN = 84  # in sixteenths of a cell: on a large board, no theme is tried for a higher mean


def suited(theme: Theme, wishes: Wishes, area: int, level: int | None) -> Theme:
    """Spare a theme what takes too long at one of the levels with no what-ifs: 0 is easy, and 1 medium."""
    if level in (0, 1) and area > LARGE_AREA:
        theme = theme._replace(symmetric=wishes.symmetric)
        if level == 0 and not wishes.mean:
            theme = theme._replace(easing=PLAIN_EASING)
    return theme


def gains_by_polish(theme: Theme, area: int) -> bool:
    """A strict theme allows few single moves, and on a large board they seldom leave the puzzle unique."""
    return area <= LARGE_AREA and theme.family != FEW_VALUES and not theme.symmetric


def attempts(theme: Theme, wishes: Wishes, area: int) -> Iterator[tuple[Theme, int]]:
    """Yield what to try in turn, each with its effort: the theme, then ever easier ones."""
    if wishes.mean > USUAL_MEAN and area > LARGE_AREA:  # failures are likely here, and slow
        yield from [(theme, 1)] * (wishes.mean <= _MOST_LARGE_MEAN)
        return
    yield theme, 1
    if theme.family != FEW_VALUES:
        yield theme, 1  # without a second try, the easy themes would crowd out the rest
    if theme.family == FEW_VALUES and not (wishes.numbers or wishes.mean or wishes.patterned):
        yield theme._replace(sizes=sorted({min(2, wishes.most), *theme.sizes[-2:]})), 1
    elif not wishes.patterned:
        largest = min(theme.largest, max(theme.largest - 3, MOST_SMALL))
        yield theme._replace(largest=largest, easing=0 if wishes.mean else PLAIN_EASING), 1
    for effort, most in _PATTERN_TRIES if wishes.patterned else _PLAIN_TRIES:
        theme = plain_theme(wishes, most)
        if wishes.patterned or wishes.numbers or wishes.mean or effort > 1:
            theme = theme._replace(manner=CAUTIOUS, what_ifs=EVERY_WHAT_IF)
        yield theme, effort
