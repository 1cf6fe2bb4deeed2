"""Where each puzzle of a book goes. Lengths are in points."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from numbers import Real
from reprlib import repr as short
from typing import NamedTuple

from fastgrid.core.declaring import joined
from fastgrid.core.errors import InputError

INCH, MM = 72, 72 / 25.4

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72, '"': 72, "pt": 1}
_PAGES = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm"}
_PAGES |= {"letter": "8.5x11in", "legal": "8.5x14in"}
_NUMBER, _UNIT = r"\s*([0-9]{1,6}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})\s*", r'(mm|cm|in|"|pt)'
_LONGEST = 14400  # PDF's own limit
_GAP = 6 * MM


class Item(NamedTuple):
    """A puzzle to be placed."""

    width: float
    height: float
    """In cells, with the clues."""
    grid: tuple[int, int]
    """Its width and height without them."""
    least: float
    wanted: float
    """The side of a cell that it must have, and that at which a page may take more items."""
    kind: str
    """Items of one kind and longer side that share a layout get the same size of cell."""
    name: str
    words: Callable[[float], float] = lambda width: 0
    """The height of what stands over and under it, in a slot of a given width."""
    large_type: float = 0
    """The size of its numbers at the least cell, if large print is what sets that."""


class Slot(NamedTuple):
    """An item's share of a page, from the top left of the type area, and the side of its cells."""

    item: int
    x: float
    y: float
    width: float
    height: float
    cell: float


@dataclass(frozen=True)
class Geometry:
    width: float
    height: float
    margin: float
    gutter: float
    """What the margin has more on the side of the binding."""
    footer: float
    """The height kept for the page number."""

    def __post_init__(self) -> None:
        if min(self.area) < 72:
            raise InputError("the margins leave less than an inch of the page")

    @property
    def area(self) -> tuple[float, float]:
        return self.width - 2 * self.margin - self.gutter, self.height - 2 * self.margin - self.footer

    def left(self, page: int) -> float:
        """Odd pages are on the right, so bound on their left."""
        return self.margin + (self.gutter if page % 2 else 0)


def length(value: object, name: str) -> float:
    """Read `4mm`, `0.5in`, `1cm` or `9pt`. A bare number is in millimetres."""
    text = f"{float(value):f}" if isinstance(value, Real) and not isinstance(value, bool) else str(value)
    if not (match := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*", text.lower())):
        raise InputError(f"{name} must be a length such as 5mm or 0.5in, not {short(value)}")
    return float(match[1]) * _UNITS[match[2] or "mm"]


def page_size(value: object) -> tuple[float, float]:
    text = str(value).strip().lower()
    match = re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*[x×]{_NUMBER}{_UNIT}", _PAGES.get(text, text))
    if match is None:
        raise InputError(
            f"the page must be {', '.join(_PAGES)}, or a size and its unit, as in 6x9in, not {short(value)}"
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
) -> list[list[Slot]]:
    """Share the items out, in order.

    Each page is laid out for the first of `counts` at which its items get the cells they want, or else
    for the last. No cell is larger than `most`.
    """
    pages: list[list[Slot]] = []
    start = 0
    while start < len(items):
        for count in counts:
            layouts = (_slots(items, start, count, across, area, most) for across in _divisions(count))
            slots = max(layouts, key=lambda slots: min(slot.cell for slot in slots))
            if all(slot.cell >= max(items[slot.item].wanted, items[slot.item].least) for slot in slots):
                break
        tightest = min(slots, key=lambda slot: slot.cell / items[slot.item].least)
        if tightest.cell < items[tightest.item].least:
            raise InputError(_why_too_large(items, tightest, count))
        pages.append(slots)
        start += len(slots)

    def kin(slot: Slot) -> object:
        return items[slot.item].kind, max(items[slot.item].grid), slot.width, round(slot.height / area[1], 1)

    smallest: dict[object, float] = {}
    for slot in (slot for page in pages for slot in page):
        smallest[kin(slot)] = min(slot.cell, smallest.get(kin(slot), most))
    return [
        [slot._replace(cell=max(smallest[kin(slot)], items[slot.item].least)) for slot in page]
        for page in pages
    ]


def _why_too_large(items: Sequence[Item], slot: Slot, count: int) -> str:
    item, remedies = items[slot.item], ["fewer puzzles a page"] * (count > 1) + ["a larger page"]
    cell, largest = max(slot.cell, 0), _largest_grid(items, slot)
    cause = f": its cells would be {cell / MM:.2f} mm, under the smallest of {item.least / MM:.2f} mm"
    if item.large_type:
        size = floor(10 * item.large_type * cell / item.least) / 10
        cause = f" in large print: its numbers would be {size:.1f} pt, under {item.large_type:g} pt"
    else:
        remedies.append("a lower --min-cell")
    instead = f". The largest size that fits is {largest[0]}x{largest[1]}; or" if largest else ";"
    return f"{item.name} does not fit{cause}{instead} use {joined(remedies, 'or')}"


def _largest_grid(items: Sequence[Item], slot: Slot) -> tuple[int, int] | None:
    """The largest grid that a slot holds, in the proportions of the items, with clues as long as theirs.

    The longest clue shrinks more slowly than its grid does: at worst, about as the square root of the side.
    """
    least = items[slot.item].least
    room = slot.width / least, (slot.height - items[slot.item].words(slot.width)) / least
    sides = [max(item.grid[axis] for item in items) for axis in (0, 1)]
    clues = [
        max(((item.width, item.height)[axis] - item.grid[axis]) / sqrt(item.grid[axis]) for item in items)
        for axis in (0, 1)
    ]
    for longer in range(max(items[slot.item].grid) - 1, 0, -1):
        width, height = grid = [max(side * longer // max(sides), 1) for side in sides]
        if all(
            side + 1.1 * clue * sqrt(side) + 0.1 <= most
            for side, clue, most in zip(grid, clues, room, strict=True)
        ):
            return width, height
    return None


def _divisions(count: int) -> list[int]:
    """How many columns a page of `count` may have, the most even layouts first."""
    return sorted(range(1, count + 1), key=lambda across: (-count % across, abs(across**2 * 1.4 - count)))


def _slots(
    items: Sequence[Item],
    start: int,
    count: int,
    across: int,
    area: tuple[float, float],
    most: float,
) -> list[Slot]:
    down = ceil(count / across)
    width, height = (area[0] + _GAP) / across - _GAP, (area[1] - _GAP * (down - 1)) / down
    slots = []
    for place, item in enumerate(items[start : start + count]):
        row, column = divmod(place, across)
        # A tenth of a cell is kept for the outer half of the rules.
        cell = min(most, width / (item.width + 0.1), (height - item.words(width)) / (item.height + 0.1))
        slots.append(Slot(start + place, column * (width + _GAP), row * (height + _GAP), width, height, cell))
    return slots
