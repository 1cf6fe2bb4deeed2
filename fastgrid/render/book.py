"""A collection as a PDF book, for print on demand: what goes on each page."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.scene import Scene, scene_of
from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.render import matter
from fastgrid.render.design import Design
from fastgrid.render.matter import BLANK, Page
from fastgrid.render.pages import HEADING, MM, SECTION, Item, Paper, Slot, paginate
from fastgrid.render.press import Press
from fastgrid.render.print_rules import breaches, inside_margin

_WANTED, _LARGEST, _LARGEST_ALONE = 4.5 * MM, 10 * MM, 14 * MM

_log = logging.getLogger("fastgrid.render")

Answerer = Callable[[Puzzle, str], Grid]
"""Gives the answer to a puzzle, which an error calls by the given name."""


def book(puzzles: Sequence[Puzzle], answer: Answerer, design: Design, deadline: Deadline) -> bytes:
    """Everything is laid out before anything is solved, and solved before anything is drawn."""
    layout = _Book(puzzles, design, deadline)
    press, paper = layout.press, design.paper
    pages = layout.pages(paper)
    # A thicker book needs a wider gutter, which may in turn make it thicker.
    while design.gutter_may_grow and (gutter := inside_margin(len(pages)) - paper.margin) > paper.gutter:
        try:
            wider = replace(paper, gutter=gutter)
            paper, pages = wider, layout.pages(wider)
        except InputError:
            pages = layout.pages(paper)
            break
    layout.solutions = [answer(puzzle, name_of(puzzle, number)) for number, puzzle in enumerate(puzzles, 1)]
    for page in pages:
        deadline.insist()
        press.new_page(page.bookmark, page.numbered)
        page.draw()
    for breach in breaches(paper, len(pages), press.smallest_type):
        _log.warning("fastgrid: print on demand may refuse this book: %s", breach)
    return press.finish()


def name_of(puzzle: Puzzle, number: int) -> str:
    """What a message calls a puzzle."""
    label = one_line(puzzle.title or puzzle.id)[:60]
    return f"puzzle {number} ({label + ', ' if label else ''}{puzzle.width}x{puzzle.height})"


class _Book:
    def __init__(self, puzzles: Sequence[Puzzle], design: Design, deadline: Deadline) -> None:
        self._puzzles, self._design, font = puzzles, design, design.font
        self.solutions: list[Grid] = []
        self._items, self._answer_items = list[Item](), list[Item]()
        self._answer_pages: dict[int, int] = {}
        for number, puzzle in enumerate(puzzles, 1):
            deadline.insist()
            scene, family = scene_of(puzzle, None, font.digit), (puzzle.kind, puzzle._shape)
            name, digits = name_of(puzzle, number), "".join(number.text for number in scene.numbers)
            font.require(f". {one_line(puzzle.title)}{_level(puzzle)}{digits}", name)
            self._items.append(Item(scene.width, scene.height, design.min_cell, _WANTED, family, name))
            # Nobody writes in an answer, so its cells may be smaller, the more so if they hold no numbers.
            least, wanted = (0.7, 0.8) if scene_of(puzzle, None, bare=True).numbers else (0.4, 0.4)
            cells = least * design.min_cell, wanted * _WANTED
            self._answer_items.append(
                Item(puzzle.width, puzzle.height, *cells, family, f"the answer to {name}")
            )
        runs = groupby(range(len(puzzles)), lambda at: one_line(puzzles[at].meta.get("section")))
        self._sections = [(font.legible(title, "a section's title"), list(places)) for title, places in runs]
        self.press = Press(font, design.paper, design.title)

    def pages(self, paper: Paper) -> list[Page]:
        press, design, puzzles = self.press, self._design, self._puzzles
        press.paper = paper
        sectioned = any(title for title, _ in self._sections)
        whole = bool(design.title) or sectioned  # or else it is just sheets of puzzles
        parts = [matter.rules(press, puzzles)] if whole else []
        for title, places in self._sections:
            sheets = [Page(partial(self._draw_puzzles, places[0], slots)) for slots in self._paginate(places)]
            if sectioned:
                within = [puzzles[at] for at in places]
                sheets.insert(0, matter.opening(press, title or "More puzzles", within, places[0] + 1))
            else:
                sheets[0] = sheets[0]._replace(bookmark="Puzzles", on_the_right=whole)
            parts.append(sheets)
        largest = max(_WANTED, design.min_cell)
        back = paginate(
            self._answer_items * design.answers, paper.area, [12, 9, 6, 4, 2, 1], largest, SECTION
        )
        answers = [
            Page(partial(self._draw_answers, slots), None if at else "Answers")
            for at, slots in enumerate(back)
        ]
        parts += [answers, matter.credits(press, puzzles)]

        entries = [page.bookmark for part in parts for page in part if page.bookmark]
        numbers: list[int] = []  # of those entries, known only once the contents have their own length
        pages = [matter.title_page(press, design.title), BLANK] if design.title else []
        pages += matter.contents(press, entries, numbers) if whole else []
        for part in parts:
            pages += [BLANK] * (bool(part) and part[0].on_the_right and len(pages) % 2)
            numbers += [len(pages) + at for at, page in enumerate(part, 1) if page.bookmark]
            if part is answers:
                self._answer_pages = {
                    slot.item: len(pages) + at for at, slots in enumerate(back, 1) for slot in slots
                }
            pages += part
        return pages + [BLANK] * (whole and len(pages) % 2)

    def _paginate(self, places: list[int]) -> list[list[Slot]]:
        design = self._design
        suitable = [count for count, fewer in ((6, 4), (4, 2), (2, 1), (1, 0)) if fewer < len(places)]
        largest = max(design.min_cell, _LARGEST_ALONE if design.per_page == 1 else _LARGEST)
        items = [self._items[at] for at in places]
        return paginate(
            items, self.press.paper.area, [design.per_page] if design.per_page else suitable, largest
        )

    def _draw_puzzles(self, first: int, slots: list[Slot]) -> None:
        press = self.press
        for slot in slots:
            puzzle = self._puzzles[at := first + slot.item]
            # The title of a picture would give it away.
            title = "" if matter.is_picture(puzzle) else puzzle.title
            scene = scene_of(puzzle, None, press.font.digit)
            right, foot = self._place(scene, slot, _heading(at, title), _level(puzzle), 12)
            if page := self._answer_pages.get(at):
                note = f"Answer on page {page}."
                note = press.font.legible(
                    note if press.measure(note, 7) < right - slot.x else f"p. {page}", "a note"
                )
                press.line(note, 7, slot.x, foot + 2.5, right - slot.x, "R")

    def _draw_answers(self, slots: list[Slot]) -> None:
        if slots[0].item == 0:
            self.press.line("Answers", 18, 0, 0, self.press.paper.area[0], "C")
        for slot in slots:
            puzzle = self._puzzles[slot.item]
            scene = scene_of(puzzle, self.solutions[slot.item], self.press.font.digit, bare=True)
            right, foot = self._place(scene, slot, _heading(slot.item, puzzle.title), "", 9)
            if matter.is_picture(puzzle):  # filled again, as so many rules across it would hide it
                corner = right - scene.width * slot.cell, foot - scene.height * slot.cell
                self.press.scene(replace(scene, rules=[]), *corner, slot.cell)

    def _place(self, scene: Scene, slot: Slot, heading: str, level: str, size: float) -> tuple[float, float]:
        """Centre a scene in its slot, under its heading. Return its bottom right corner."""
        press = self.press
        width, height = scene.width * slot.cell, scene.height * slot.cell
        x, y = slot.x + (slot.width - width) / 2, slot.y + HEADING
        if slot.height == press.paper.area[1]:  # alone on its page
            y += (slot.height - HEADING - height) / 3
        aside = press.measure(level, 9) + 8 if level else 0
        span = min(slot.width, max(width, press.measure(heading, size) + aside + 0.01))
        start = slot.x + (slot.width - span) / 2
        if press.measure(heading, size) > span - aside:
            size = 7.5
        lines = press.wrap(heading, size, span - aside, 2)
        for number, line in enumerate(lines):
            press.line(line, size, start, y - 5 - 1.1 * size * (len(lines) - number), span - aside)
        if level:
            press.line(level, 9, start, y - 14.5, span, "R")
        press.scene(scene, x, y, slot.cell)
        return x + width, y + height


def _heading(at: int, title: object) -> str:
    return f"{at + 1}. {one_line(title)}".removesuffix(". ")


def _level(puzzle: Puzzle) -> str:
    level = one_line(puzzle.meta.get("level"))[:24]
    return level[:1].upper() + level[1:]
