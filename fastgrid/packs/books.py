"""What a plan says of its book: the table `[book]`, and each section's layout."""

import io
from collections.abc import Callable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any

from fastgrid.core.declaring import Flag, Values
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.engine.catalogue import catalogue_of, is_code
from fastgrid.formats.io.sink import Target
from fastgrid.render.design import as_min_cell, as_paper, as_per_page, design_of
from fastgrid.render.drawing import check_cover, draw
from fastgrid.render.fonts import Font
from fastgrid.render.pages import length, page_size
from fastgrid.render.prose import read_prose
from fastgrid.render.sheets import LAYOUT_KEYS as LAYOUT_KEYS
from fastgrid.render.sheets import check_size

if TYPE_CHECKING:
    from fastgrid.packs.plans import Plan, Section

_LONGEST_TITLE = 1000


def as_title(value: object) -> str:
    if len(title := Values().check(value, "the title")) > _LONGEST_TITLE:
        raise InputError(f"the title is past the limit of {_LONGEST_TITLE:,} characters")
    return str(title)


BOOK_KEYS: dict[str, Callable[[Any], object]] = {
    "title": as_title,
    "subtitle": as_title,
    "author": as_title,
    "copyright": lambda value: Values().check(value, "the notice"),
    "front": read_prose,
    "back": read_prose,
    "large_print": lambda value: Flag().check(value, "large_print"),
    "paper": as_paper,
    "cover_puzzle": lambda value: whole_number(value, "the cover's puzzle", 1),
    "language": catalogue_of,
    "font": Font,
    "page": page_size,
    "per_page": as_per_page,
    "margin": lambda value: length(value, "the margin"),
    "gutter": lambda value: length(value, "the gutter"),
    "min_cell": as_min_cell,
    "answers": lambda value: Flag().check(value, "answers"),
    "allow_ambiguous": lambda value: Flag().check(value, "allow_ambiguous"),
    "solution": lambda value: Flag().check(value, "solution"),
    "cell": lambda value: whole_number(value, "the cell's pixels", 4, 1000),
    "timeout": lambda value: check_stops(value, None),
}
"""Each key, and what checks its value."""


def read_book(plan: "Plan", table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        with plan.about("[book]", key):
            is_path = key in ("font", "front", "back") or (key == "language" and not is_code(value))
            plan.book[key] = plan.path(value) if is_path else value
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
    if cover is not None:
        check_cover(cover)
    with plan.about("[book]"):
        options = {name: part.default for name, part in signature(draw).parameters.items()} | plan.book
        options |= {"cover": cover, "count": sum(section.count for section in plan.sections)}
        design = design_of(**{name: options[name] for name in signature(design_of).parameters})
    for section in plan.sections:
        with plan.about(section.name, "title"):
            design.font.require(section.title, "the title")
        for sides in section.sizes:
            with plan.about(section.name, "size"):
                check_size(design, section.kind, sides, section.layout)


def draw_book(plan: "Plan", puzzles: list[Puzzle], target: Target | None, cover: Target | None) -> None:
    """Write the book, its cover, or both. Even a cover alone needs the book made, for its thickness."""
    draw(puzzles, io.BytesIO() if target is None else target, format="pdf", cover=cover, **plan.book)
