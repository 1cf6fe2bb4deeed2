"""What a plan says of its book: the table `[book]`, and each section's layout."""

import io
from collections.abc import Callable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any

from fastgrid.core.declaring import Flag, Values
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine.catalogue import catalogue_of
from fastgrid.formats.io.sink import Target
from fastgrid.render.design import as_per_page, design_of
from fastgrid.render.drawing import MOST_IN_A_BOOK, draw
from fastgrid.render.fonts import Font
from fastgrid.render.pages import MM, Item, length, paginate, paper

if TYPE_CHECKING:
    from fastgrid.packs.plans import Plan, Section

_LONGEST_TITLE = 1000


def as_title(value: object) -> str:
    if len(title := Values().check(value, "the title")) > _LONGEST_TITLE:
        raise InputError(f"the title is past the limit of {_LONGEST_TITLE:,} characters")
    return str(title)


BOOK_KEYS: dict[str, Callable[[Any], object]] = {
    "title": as_title,
    "language": catalogue_of,
    "font": Font,
    "page": paper,
    "per_page": as_per_page,
    "margin": lambda value: length(value, "the margin"),
    "gutter": lambda value: length(value, "the gutter"),
    "min_cell": lambda value: length(value, "the smallest cell"),
    "answers": lambda value: Flag().check(value, "answers"),
    "allow_ambiguous": lambda value: Flag().check(value, "allow_ambiguous"),
    "solution": lambda value: Flag().check(value, "solution"),
    "cell": lambda value: whole_number(value, "the cell's pixels", 4, 1000),
    "timeout": lambda value: check_stops(value, None),
}
"""Each key, and what checks its value."""
LAYOUT_KEYS = ("per_page", "min_cell")
"""The keys of `[book]` that a section may set for itself."""


def read_book(plan: "Plan", table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        with plan.about("[book]", key):
            plan.book[key] = plan.path(value) if key == "font" else value
            BOOK_KEYS[key](plan.book[key])


def read_layout(plan: "Plan", section: "Section", keys: Mapping[str, Any]) -> None:
    section.layout = {key: keys[key] for key in LAYOUT_KEYS if key in keys}
    for key, value in section.layout.items():
        with plan.about(section.name, key):
            BOOK_KEYS[key](value)


def with_layout(puzzle: Puzzle, section: "Section") -> Puzzle:
    """A record holds its section's layout, so that the same book can be drawn from the records alone."""
    meta = {key: value for key, value in puzzle.meta.items() if key not in LAYOUT_KEYS} | section.layout
    return puzzle if meta == puzzle.meta else puzzle._replace(meta=meta)


def check_book(plan: "Plan", cover: Target | None) -> None:
    """Refuse now what is sure to stop the book or its cover, and not after its puzzles are made."""
    with plan.about("[book]"):
        options = {name: part.default for name, part in signature(draw).parameters.items()} | plan.book
        design = design_of(**{name: options[name] for name in signature(design_of).parameters})
        if sum(section.count for section in plan.sections) > MOST_IN_A_BOOK:
            raise InputError(f"the book is past the limit of {MOST_IN_A_BOOK:,} puzzles")
    for section in plan.sections:
        with plan.about(section.name, "title"):
            design.font.require(section.title, "the title")
        for sides in section.sizes:
            with plan.about(section.name, "size"):
                bare = Item(*sides, design.min_cell, 0, None, "the grid")
                paginate([bare], design.paper.area, [design.per_page or 1], 1000 * MM)


def draw_book(plan: "Plan", puzzles: list[Puzzle], target: Target | None, cover: Target | None) -> None:
    """Write the book, its cover, or both. Even a cover alone needs the book made, for its thickness."""
    draw(puzzles, io.BytesIO() if target is None else target, format="pdf", cover=cover, **plan.book)
