"""The options of a book, checked."""

import os
from dataclasses import dataclass

from fastgrid.core.declaring import Choice, Flag
from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.extras import has_extra, missing_extra
from fastgrid.engine.catalogue import Catalogue, Language, catalogue_of
from fastgrid.render.fonts import Font
from fastgrid.render.pages import Geometry, length, page_size
from fastgrid.render.print_rules import LARGE_TYPE, PAGE_THICKNESS, SMALLEST_TYPE
from fastgrid.render.prose import Paragraph, read_prose

MOST_IN_A_BOOK = 10_000


class _Usual(str):
    """A default that can be told from the same text given by a caller."""


USUAL_GUTTER = _Usual("0.25in")
"""Unlike a gutter that was asked for, it grows with the thickness of the book."""


@dataclass(frozen=True)
class Design:
    title: str
    subtitle: str
    author: str
    copyright: list[str]
    """The lines of the author's own notice."""
    front: list[Paragraph]
    back: list[Paragraph]
    language: Language
    words: Catalogue
    font: Font
    large_print: bool
    paper: str | None
    """None unless the book is for print."""
    cover_puzzle: int | None
    geometry: Geometry
    gutter_may_grow: bool
    per_page: int | None
    min_cell: float
    answers: bool
    all_unique: bool

    @property
    def least_type(self) -> float:
        return LARGE_TYPE if self.large_print else SMALLEST_TYPE

    @property
    def has_title_page(self) -> bool:
        return bool(self.title or self.subtitle or self.author or self.copyright)

    def say(self, name: str, /, **values: object) -> str:
        """Fill one of the book's own templates."""
        return self.words.say("book", name, **values)


def design_of(
    *,
    title: str | None,
    subtitle: str | None,
    author: str | None,
    copyright: str | None,
    front: str | os.PathLike[str] | None,
    back: str | os.PathLike[str] | None,
    language: Language,
    font: str | os.PathLike[str] | None,
    large_print: bool,
    paper: str | None,
    cover: object,
    cover_puzzle: int | None,
    page: str,
    per_page: int | None,
    margin: str | float,
    gutter: str | float,
    min_cell: str | float,
    answers: bool,
    allow_ambiguous: bool,
    count: int,
) -> Design:
    """The arguments are those of `draw`, and the `count` of puzzles."""
    if count > MOST_IN_A_BOOK:
        raise InputError(f"the book is past the limit of {MOST_IN_A_BOOK:,} puzzles")
    if not has_extra("pdf"):
        raise missing_extra("a PDF", "pdf")
    margins, face = (length(margin, "the margin"), length(gutter, "the gutter")), Font(font)
    large_print = Flag().check(large_print, "large_print")
    design = Design(
        title=one_line(title),
        subtitle=one_line(subtitle),
        author=one_line(author),
        copyright=[one_line(line, len(line)) for line in str(copyright or "").strip().splitlines()],
        front=[] if front is None else read_prose(front, face),
        back=[] if back is None else read_prose(back, face),
        language=language,
        words=catalogue_of(language),
        font=face,
        large_print=large_print,
        paper=as_paper(paper) if paper is not None else None if cover is None else "white",
        cover_puzzle=None
        if cover_puzzle is None
        else whole_number(cover_puzzle, "the cover's puzzle", 1, count),
        geometry=Geometry(*page_size(page), *margins, footer=30 if large_print else 20),
        gutter_may_grow=gutter is USUAL_GUTTER,
        per_page=None if per_page is None else as_per_page(per_page),
        min_cell=as_min_cell(min_cell),
        answers=bool(answers),
        all_unique=not allow_ambiguous,
    )
    for name in ("title", "subtitle", "author", "copyright"):
        face.require("".join(getattr(design, name)), f"the book's {name}")
    face.require(design.say("answers") if design.answers else "", "the answers")
    return design


def as_per_page(value: object) -> int:
    return whole_number(value, "the puzzles a page", 1, 48)


def as_min_cell(value: object) -> float:
    return max(length(value, "the smallest cell"), 0.1)


def as_paper(value: object) -> str:
    return str(Choice(*PAGE_THICKNESS).check("colour" if value == "color" else value, "the paper"))
