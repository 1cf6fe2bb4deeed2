"""A collection as a PDF book, for print on demand: its parts, in order."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.render import matter
from fastgrid.render.answers import answer_pages
from fastgrid.render.design import Design
from fastgrid.render.flow import BLANK, Page
from fastgrid.render.instructions import instructions, techniques_of
from fastgrid.render.pages import Geometry
from fastgrid.render.press import Press
from fastgrid.render.print_rules import binding_breaches, inside_margin, page_breaches
from fastgrid.render.sheets import Sheets
from fastgrid.render.sheets import name_of as name_of

_log = logging.getLogger("fastgrid.render")

Answerer = Callable[[Puzzle, str], Grid]
"""Gives the answer to a puzzle, which an error calls by the given name."""


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    solutions: list[Grid]


class Book:
    """The puzzles are laid out before any is solved, and solved before anything is drawn."""

    def __init__(
        self, puzzles: Sequence[Puzzle], answer: Answerer, design: Design, deadline: Deadline
    ) -> None:
        self._puzzles, self._design, self._deadline = puzzles, design, deadline
        runs = groupby(range(len(puzzles)), lambda at: one_line(puzzles[at].meta.get("section")))
        self._sections = [(design.font.legible(title, "a section's title"), list(run)) for title, run in runs]
        self._sectioned = any(title for title, _ in self._sections)
        # A book that is not whole is just sheets of puzzles and their answers.
        self._whole = bool(
            self._sectioned or design.has_title_page or design.front or design.back or design.paper
        )
        self._press = Press(design, design.geometry, with_bold=self._whole)
        self._sheets = Sheets(self._press, puzzles, deadline)
        for _, places in self._sections:
            self._sheets.pages(places)
        self._solutions = [
            answer(puzzle, name_of(puzzle, number)) for number, puzzle in enumerate(puzzles, 1)
        ]
        self._techniques = techniques_of(puzzles, deadline) if self._whole else {}

    def printed(self) -> Printed:
        press, design, geometry = self._press, self._design, self._design.geometry
        pages = self._pages(geometry)
        # A thicker book needs a wider gutter, which may in turn make it thicker.
        while (
            design.gutter_may_grow
            and (gutter := inside_margin(len(pages)) - geometry.margin) > geometry.gutter
        ):
            try:
                wider = replace(geometry, gutter=gutter)
                geometry, pages = wider, self._pages(wider)
            except InputError:
                pages = self._pages(geometry)
                break
        self._sheets.answer_pages = {
            at: number for number, page in enumerate(pages, 1) for at in page.answers
        }
        for page in pages:
            self._deadline.insist()
            press.new_page(page.bookmark, page.numbered)
            page.draw()
        breaches = list(page_breaches(geometry, len(pages), press.smallest_type))
        if self._whole:
            breaches += binding_breaches(geometry, len(pages), design.paper or "white")
        if design.paper in ("white", "cream") and any(len(p.palette or ()) > 2 for p in self._puzzles):
            breaches.append(
                f"its colour puzzles would print grey on {design.paper} paper; give --paper colour"
            )
        for breach in breaches:
            _log.warning("fastgrid: print on demand may refuse this book: %s", breach)
        return Printed(press.finish(), len(pages), self._solutions)

    def _pages(self, geometry: Geometry) -> list[Page]:
        press, design, puzzles = self._press, self._design, self._puzzles
        press.geometry = geometry
        body = matter.own_text(press, design.front) + instructions(press, puzzles, self._techniques)
        for title, places in self._sections:
            sheets = self._sheets.pages(places)
            if self._sectioned:
                within = [puzzles[at] for at in places]
                body += matter.opening(press, title or design.say("more_puzzles"), within, places[0] + 1)
            else:
                sheets[0] = sheets[0]._replace(bookmark=design.say("puzzles"), on_the_right=self._whole)
            body += sheets
        body += answer_pages(press, puzzles, self._solutions) if design.answers else []
        body += matter.own_text(press, design.back) + matter.credits(press, puzzles)

        entries = [page.bookmark for page in body if page.bookmark]
        numbers: list[int] = []  # of those entries, known only once the contents have their own length
        pages = matter.title_pages(press, puzzles) if design.has_title_page else []
        pages += matter.contents(press, entries, numbers) if self._whole else []
        for page in body:
            pages += [BLANK] * (page.on_the_right and len(pages) % 2) + [page]
            numbers += [len(pages)] * bool(page.bookmark)
        return pages + [BLANK] * (self._whole and len(pages) % 2)
