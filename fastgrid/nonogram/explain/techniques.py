"""The one table of techniques and levels, for any number of colours."""

from typing import NamedTuple

from fastgrid.core.steps import LEVELS, Level


class Technique(NamedTuple):
    id: str
    """What steps and grades call it."""
    level: Level
    search_cost: int = 0
    """How hard it is to find where it applies, with trying one line's placements as 1."""


TECHNIQUES = (
    Technique("empty_line", Level.EASY),
    Technique("full_line", Level.EASY),
    Technique("finished_line", Level.EASY),
    Technique("overlap", Level.EASY),
    Technique("finished_run", Level.EASY),
    Technique("gap_too_small", Level.EASY),
    Technique("crossing", Level.EASY),
    Technique("out_of_reach", Level.MEDIUM),
    Technique("all_placements_agree", Level.MEDIUM, 1),
    Technique("elimination", Level.MEDIUM, 1),
    Technique("what_if", Level.HARD, 3),
    Technique("what_if", Level.EXPERT, 12),
)
"""Easiest first. With one colour, `crossing` and `elimination` never have anything to add."""

# Compiled code knows a technique by its place in the table, which `names.pxd` follows.
(
    EMPTY_LINE,
    FULL_LINE,
    FINISHED_LINE,
    OVERLAP,
    FINISHED_RUN,
    GAP_TOO_SMALL,
    CROSSING,
    OUT_OF_REACH,
    ALL_PLACEMENTS,
    ELIMINATION,
    SHORT_WHAT_IF,
    LONG_WHAT_IF,
) = range(len(TECHNIQUES))

PLAIN = ALL_PLACEMENTS
"""The techniques before this one are plain: a person sees them without trying a line's placements."""

SEARCH_COSTS = tuple(technique.search_cost for technique in TECHNIQUES)
HARDEST_OF_LEVEL = tuple(
    max(number for number, technique in enumerate(TECHNIQUES) if technique.level is level) for level in LEVELS
)

SOLVED, STUCK, BROKEN, UNFINISHED = range(4)
"""How reasoning ended, as `Outcome` in `engine/kind.pxd`."""

WEIGHTS = 39, 1100, 190
"""What each tally of `grading_kernels.py` adds to the effort. `python -m bench grading` fits them."""

WEIGHT_UNIT = 100_000
"""The weights are whole numbers of parts of this, so that their sum is exact on every CPU."""
