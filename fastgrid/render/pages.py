"""Where each puzzle of a book goes. Lengths are in points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from numbers import Real
from reprlib import repr as short
from typing import NamedTuple

from fastgrid.core.errors import InputError

MM = 72 / 25.4
HEADING, FOOTER, SECTION = 22.0, 20.0, 34.0
"""The heights kept for a puzzle's heading, the page number and a section's name."""

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72, '"': 72, "pt": 1}
_PAPERS = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm"}
_PAPERS |= {"letter": "8.5x11in", "legal": "8.5x14in"}
_NUMBER, _UNIT = r"\s*([0-9]{1,6}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})\s*", r'(mm|cm|in|"|pt)'
_LONGEST = 14400  # PDF's own limit
_GAP = 6 * MM


class Item(NamedTuple):
    """A puzzle or an answer to be placed."""

    width: float
    height: float
    """In cells, with the clues."""
    least: float
    wanted: float
    """The side of a cell that it must have, and that at which a page may take more items."""
    family: object
    """Items of one family that share a layout get the same size of cell."""
    name: str


class Slot(NamedTuple):
    """An item's share of a page, from the top left of the type area, and the side of its cells."""

    item: int
    x: float
    y: float
    width: float
    height: float
    cell: float


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    margin: float
    gutter: float
    """What the margin has more on the side of the binding."""

    def __post_init__(self) -> None:
        if min(self.area) < 72:
            raise InputError("the margins leave less than an inch of the page")

    @property
    def area(self) -> tuple[float, float]:
        return self.width - 2 * self.margin - self.gutter, self.height - 2 * self.margin - FOOTER

    def left(self, page: int) -> float:
        """Odd pages are on the right, so bound on their left."""
        return self.margin + (self.gutter if page % 2 else 0)


def length(value: object, name: str) -> float:
    """Read `4mm`, `0.5in`, `1cm` or `9pt`. A bare number is in millimetres."""
    text = f"{float(value):f}" if isinstance(value, Real) and not isinstance(value, bool) else str(value)
    if not (match := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*", text.lower())):
        raise InputError(f"{name} must be a length such as 5mm or 0.5in, not {short(value)}")
    return float(match[1]) * _UNITS[match[2] or "mm"]


def paper(value: object) -> tuple[float, float]:
    text = str(value).strip().lower()
    match = re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]{_NUMBER}{_UNIT}", _PAPERS.get(text, text))
    if match is None:
        raise InputError(
            f"the page must be {', '.join(_PAPERS)}, or a size and its unit, as in 6x9in, not {short(value)}"
        )
    size = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if max(size) > _LONGEST:
        raise InputError(f"the page is past the limit of {_LONGEST // 72} inches a side")
    return size


def paginate(
    items: Sequence[Item],
    area: tuple[float, float],
    counts: Sequence[int],
    most: float,
    first_top: float = 0,
) -> list[list[Slot]]:
    """Share the items out, in order. The first page begins `first_top` lower.

    Each page is laid out for the first of `counts` at which its items get the cells they want, or else
    for the last. No cell is larger than `most`.
    """
    pages: list[list[Slot]] = []
    start = 0
    while start < len(items):
        top = 0 if pages else first_top
        for count in counts:
            layouts = (_slots(items, start, count, across, area, top, most) for across in _divisions(count))
            slots = max(layouts, key=lambda slots: min(slot.cell for slot in slots))
            if all(slot.cell >= max(items[slot.item].wanted, items[slot.item].least) for slot in slots):
                break
        tightest = min(slots, key=lambda slot: slot.cell / items[slot.item].least)
        if tightest.cell < (least := items[tightest.item].least):
            remedy = "fewer puzzles a page, a larger page" if count > 1 else "a larger page"
            raise InputError(
                f"{items[tightest.item].name} does not fit: its cells would be "
                f"{max(tightest.cell, 0) / MM:.2f} mm, under the smallest of {least / MM:.2f} mm; "
                f"use {remedy} or a lower --min-cell"
            )
        pages.append(slots)
        start += len(slots)

    def kin(slot: Slot) -> object:
        return items[slot.item].family, slot.width, round(slot.height / area[1], 1)

    smallest: dict[object, float] = {}
    for slot in (slot for page in pages for slot in page):
        smallest[kin(slot)] = min(slot.cell, smallest.get(kin(slot), most))
    return [[slot._replace(cell=smallest[kin(slot)]) for slot in page] for page in pages]


def _divisions(count: int) -> list[int]:
    """How many columns a page of `count` may have, the most even layouts first."""
    return sorted(range(1, count + 1), key=lambda across: (-count % across, abs(across**2 * 1.4 - count)))


def _slots(
    items: Sequence[Item],
    start: int,
    count: int,
    across: int,
    area: tuple[float, float],
    top: float,
    most: float,
) -> list[Slot]:
    down = ceil(count / across)
    width, height = (area[0] + _GAP) / across - _GAP, (area[1] - top - _GAP * (down - 1)) / down
    slots = []
    for place, item in enumerate(items[start : start + count]):
        row, column = divmod(place, across)
        # A tenth of a cell is kept for the outer half of the rules.
        cell = min(most, width / (item.width + 0.1), (height - HEADING) / (item.height + 0.1))
        slots.append(
            Slot(start + place, column * (width + _GAP), top + row * (height + _GAP), width, height, cell)
        )
    return slots
