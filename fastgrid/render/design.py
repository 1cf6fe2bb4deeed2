"""The options of a book, checked."""

import os
from dataclasses import dataclass

from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import whole_number
from fastgrid.core.extras import has_extra, missing_extra
from fastgrid.render.fonts import Font
from fastgrid.render.pages import Paper, length, paper


class _Usual(str):
    """A default that can be told from the same text given by a caller."""


USUAL_GUTTER = _Usual("0.25in")
"""Unlike a gutter that was asked for, it grows with the thickness of the book."""


@dataclass(frozen=True)
class Design:
    title: str
    font: Font
    paper: Paper
    gutter_may_grow: bool
    per_page: int | None
    min_cell: float
    answers: bool


def design_of(
    title: str | None,
    font: str | os.PathLike[str] | None,
    page: str,
    per_page: int | None,
    margin: str | float,
    gutter: str | float,
    min_cell: str | float,
    answers: bool,
) -> Design:
    if not has_extra("pdf"):
        raise missing_extra("a PDF", "pdf")
    margins = length(margin, "the margin"), length(gutter, "the gutter")
    design = Design(
        title=one_line(title),
        paper=Paper(*paper(page), *margins),
        gutter_may_grow=gutter is USUAL_GUTTER,
        per_page=None if per_page is None else as_per_page(per_page),
        min_cell=max(length(min_cell, "the smallest cell"), 0.1),
        answers=bool(answers),
        font=Font(font),
    )
    design.font.require(design.title, "the book's title")
    design.font.require("Answers" if design.answers else "", "the answers")
    return design


def as_per_page(value: object) -> int:
    return whole_number(value, "the puzzles a page", 1, 48)
