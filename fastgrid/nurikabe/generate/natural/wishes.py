"""A setter's options: what they ask of every theme, and why some cannot be met."""

from typing import Any

import numpy as np

from fastgrid.core.engine import Packed
from fastgrid.core.errors import ImpossibleError, InputError
from fastgrid.nurikabe.check.positions import check
from fastgrid.nurikabe.generate.natural.themes import MOST_ISLAND, Wishes
from fastgrid.nurikabe.model import Nurikabe

_TOLERANCE = 0.15  # of the mean island, as in sketch.pxd


def wishes_of(options: dict[str, Any], area: int) -> Wishes:
    mean = round(16 * options.get("mean_island", 0))
    most = min(options.get("max_island", MOST_ISLAND), MOST_ISLAND)
    numbers = tuple(number for number in sorted(set(options.get("numbers", ()))) if number <= most)
    if "numbers" in options and not numbers:
        raise ImpossibleError(f"every one of the numbers is over the largest island, {most}")
    if numbers and numbers[0] >= area:
        raise ImpossibleError(f"a board of {area} cells has no room for an island of {numbers[0]} and a sea")
    if numbers and mean:
        if 16 * numbers[0] > (1 + _TOLERANCE) * mean or 16 * numbers[-1] < (1 - _TOLERANCE) * mean:
            span = f"{numbers[0]} to {numbers[-1]}" if numbers[1:] else numbers[0]
            raise ImpossibleError(f"islands of {span} cannot have a mean of {options['mean_island']:g}")
    elif mean == 16:
        most = 1
    return Wishes(most, numbers, mean, "symmetric" in options, "pattern" in options)


def pattern_of(options: dict[str, Any], width: int, height: int) -> Packed | None:
    """Return the pattern as a packed puzzle whose numbers are all 1."""
    if (rows := options.get("pattern")) is None:
        return None
    if (len(rows[0]), len(rows)) != (width, height):
        raise InputError(f"the pattern is {len(rows[0])}x{len(rows)}, but the size is {width}x{height}")
    if stray := set("".join(rows)) - set("#."):
        raise InputError(f"the pattern may hold only '#', for a number, and '.', not {min(stray)!r}")
    marks = np.array([[cell == "#" for cell in row] for row in rows])
    if not marks.any():
        raise ImpossibleError("the pattern has no cell for a number")
    for down, across in ((0, 1), (1, 0)):
        pairs = np.argwhere(marks[: height - down, : width - across] & marks[down:, across:]) + 1
        for row, column in pairs[:1].tolist():
            raise ImpossibleError(
                f"numbers cannot be side by side, as the pattern has them at row {row}, column {column} "
                f"and row {row + down}, column {column + across}; leave a gap between them"
            )
    if "symmetric" in options and (marks != marks[::-1, ::-1]).any():
        raise ImpossibleError("the pattern does not have half-turn symmetry")
    _require_one_sea(marks)
    return marks.astype(np.uint8).ravel()


def _require_one_sea(marks: Any) -> None:
    """Cells that the numbers cut off could be land, but not those between two numbers."""
    for fault in check(Nurikabe(marks.astype(np.int32)), (~marks).astype(np.int8)).faults:
        if fault.rule == "split_sea":
            row, column = fault.cells[0]
            raise ImpossibleError(
                f"the pattern's numbers, meeting at corners, cut off the sea at row {row + 1}, "
                f"column {column + 1}; leave a gap in their line"
            )
