"""A collection as a PDF book, for print on demand: vector shapes, and an embedded font."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.scene import DOT, GREY, THIN, Scene, scene_of
from fastgrid.core.drawing.words import one_line, wrap
from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import declaration
from fastgrid.core.puzzle import Puzzle
from fastgrid.render.fonts import Font
from fastgrid.render.pages import HEADING, MM, SECTION, Item, Paper, Slot, paginate

_WANTED, _LARGEST, _LARGEST_ALONE = 4.5 * MM, 10 * MM, 14 * MM
_THINNEST, _THINNEST_HEAVY = 0.4, 0.9  # points: finer rules break up on a digital press
_COLOURS = (
    "Where numbers stand on colours, each run has the colour of its number. Runs of different colours may "
    "touch; only those of the same colour need a blank cell between them."
)
_GIVENS = "A cell that is printed dark is given, and so is one with a dot, which stays blank."


@dataclass(frozen=True)
class Design:
    paper: Paper
    per_page: int | None
    min_cell: float
    answers: bool


def require_writer() -> None:
    if not (find_spec("fpdf") and find_spec("uharfbuzz")):
        raise missing_extra("a PDF", "pdf")


def book(
    puzzles: Sequence[Puzzle],
    answer: Callable[[Puzzle, str], Grid],
    title: str,
    font: Font,
    design: Design,
    deadline: Deadline,
) -> bytes:
    """`answer` takes a puzzle and its name. Everything is laid out and checked before anything is solved."""
    names = [name_of(puzzle, number) for number, puzzle in enumerate(puzzles, 1)]
    font.require(title, "the book's title")
    font.require("Answers" if design.answers else "", "the answers")
    items, answer_items = [], []
    for puzzle, name in zip(puzzles, names, strict=True):
        deadline.insist()
        scene, family = scene_of(puzzle, None, font.digit), (puzzle.kind, puzzle._shape)
        font.require(
            ". " + one_line(puzzle.title) + _level(puzzle) + "".join(n.text for n in scene.numbers), name
        )
        items.append(Item(scene.width, scene.height, design.min_cell, _WANTED, family, name))
        # Nobody writes in an answer, so its cells may be smaller, and smaller still if they hold no numbers.
        share = 0.7 if scene_of(puzzle, None, bare=True).numbers else 0.4
        cells = share * design.min_cell, share * _WANTED
        answer_items.append(Item(puzzle.width, puzzle.height, *cells, family, f"the answer to {name}"))
    suitable = [count for count, fewer in ((6, 4), (4, 2), (2, 1), (1, 0)) if fewer < len(puzzles)]
    counts = [design.per_page] if design.per_page else suitable
    largest = max(design.min_cell, _LARGEST_ALONE if design.per_page == 1 else _LARGEST)
    pages = paginate(items, design.paper.area, counts, largest)
    counts, largest = [12, 9, 6, 4, 2, 1], max(_WANTED, design.min_cell)
    back = paginate(answer_items * design.answers, design.paper.area, counts, largest, SECTION)

    press = _Press(font, design.paper, title)
    if title:
        press.front_matter(title, puzzles)
    for section, sheets in (("Puzzles", pages), ("Answers", back)):
        for slots in sheets:
            deadline.insist()
            press.new_page(section if slots is sheets[0] else None, shown=sheets is back)
            for slot in slots:
                puzzle, solved = puzzles[slot.item], sheets is back
                grid = answer(puzzle, names[slot.item]) if solved else None
                heading = f"{slot.item + 1}. {one_line(puzzle.title)}".removesuffix(". ")
                scene = scene_of(puzzle, grid, font.digit, bare=solved)
                press.place(scene, slot, heading, "" if solved else _level(puzzle), 9 if solved else 12)
    return press.finish(whole_leaves=bool(title))


def name_of(puzzle: Puzzle, number: int) -> str:
    """What a message calls a puzzle."""
    label = one_line(puzzle.title or puzzle.id)[:60]
    return f"puzzle {number} ({label + ', ' if label else ''}{puzzle.width}x{puzzle.height})"


def _level(puzzle: Puzzle) -> str:
    level = one_line(puzzle.meta.get("level"))[:24]
    return level[:1].upper() + level[1:]


class _Press:
    def __init__(self, font: Font, paper: Paper, title: str) -> None:
        from fpdf import FPDF

        logging.getLogger("fontTools").setLevel(logging.ERROR)  # it lists each table that it drops
        self._font, self._paper = font, paper
        self._pdf: Any = FPDF(unit="pt", format=(paper.width, paper.height))
        pdf, self._folder = self._pdf, TemporaryDirectory()
        path = Path(self._folder.name, "font.ttc" if font.data.startswith(b"ttcf") else "font.ttf")
        path.write_bytes(font.data)
        try:
            pdf.add_font("text", fname=path)
        except Exception as error:  # fontTools reports a damaged font with errors of many types
            self._folder.cleanup()
            raise InputError(f"the font cannot be embedded: {error}", font.name) from None
        pdf.set_font("text")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages(None)
        pdf.set_creator("fastgrid")
        pdf.c_margin = 0
        if title:
            pdf.set_title(title)

    def finish(self, whole_leaves: bool) -> bytes:
        if whole_leaves and self._pdf.page % 2:
            self._pdf.add_page()
        with self._folder:
            return bytes(self._pdf.output())

    def front_matter(self, title: str, puzzles: Sequence[Puzzle]) -> None:
        """A title page with the rules on its back, so that the puzzles begin on a right-hand page."""
        width, height = self._paper.area
        self._pdf.add_page()
        size = min(34, width / 12)
        for number, line in enumerate(self._wrap(title, size, width, 6)):
            self._line(line, size, 0, 0.3 * height + 1.3 * size * number, width, "C")
        self._pdf.add_page()
        kinds = map(declaration, dict.fromkeys(puzzle.kind for puzzle in puzzles))
        rules = [(kind.title, kind.rules) for kind in kinds]
        rules += [("Colours", _COLOURS)] * any(puzzle.palette for puzzle in puzzles)
        rules += [("Givens", _GIVENS)] * any(puzzle.givens is not None for puzzle in puzzles)
        size, y = min(11, width / 28, height / 30), 0.2 * height
        for name, text in rules:
            self._font.require(name + text, "the rules")
            self._line(name, 1.4 * size, 0, y, width, "L")
            for line in self._wrap(text, size, min(width, 36 * size), 12):
                y += 1.5 * size
                self._line(line, size, 0, y + size, width, "L")
            y += 5 * size

    def new_page(self, section: str | None, shown: bool) -> None:
        pdf, (width, height) = self._pdf, self._paper.area
        pdf.add_page()
        if section:
            pdf.start_section(section)
            if shown:
                self._line(section, 18, 0, 0, width, "C")
        self._line(str(pdf.page), 9, 0, height + 10, width, "R" if pdf.page % 2 else "L")

    def place(self, scene: Scene, slot: Slot, heading: str, level: str, size: float) -> None:
        """Centre a scene in its slot, under its heading."""
        width, height = scene.width * slot.cell, scene.height * slot.cell
        x, y = slot.x + (slot.width - width) / 2, slot.y + HEADING
        if slot.height == self._paper.area[1]:  # alone on its page
            y += (slot.height - HEADING - height) / 3
        aside = self._measure(level, 9) + 8 if level else 0
        span = min(slot.width, max(width, self._measure(heading, size) + aside + 0.01))
        start = slot.x + (slot.width - span) / 2
        if self._measure(heading, size) > span - aside:
            size = 7.5
        lines = self._wrap(heading, size, span - aside, 2)
        for number, line in enumerate(lines):
            self._line(line, size, start, y - 5 - 1.1 * size * (len(lines) - number), span - aside, "L")
        if level:
            self._line(level, 9, start, y - 14.5, span, "R")
        self._shapes(scene, self._paper.left(self._pdf.page) + x, self._paper.margin + y, slot.cell)

    def _shapes(self, scene: Scene, left: float, top: float, cell: float) -> None:
        pdf = self._pdf
        for box in scene.boxes:
            pdf.set_fill_color(*_components(box.colour))
            pdf.rect(left + box.x * cell, top + box.y * cell, box.width * cell, box.height * cell, "F")
        for rule in scene.rules:
            pdf.set_draw_color(*_components(rule.colour))
            pdf.set_line_width(max(rule.weight * cell, _THINNEST if rule.weight == THIN else _THINNEST_HEAVY))
            pdf.line(
                left + rule.x * cell, top + rule.y * cell, left + rule.to_x * cell, top + rule.to_y * cell
            )
        pdf.set_fill_color(*_components(GREY))
        for x, y in scene.dots:
            pdf.ellipse(left + (x - DOT) * cell, top + (y - DOT) * cell, 2 * DOT * cell, 2 * DOT * cell, "F")
        pdf.set_fill_color(0)
        widths: dict[tuple[str, float], float] = {}
        for number in scene.numbers:
            size = number.size * cell
            pdf.set_font_size(size)
            pdf.set_text_color(*_components(number.colour))
            if (number.text, size) not in widths:
                widths[number.text, size] = pdf.get_string_width(number.text)
            x = left + number.x * cell - widths[number.text, size] / 2
            pdf.text(x, top + number.y * cell + self._font.digit_middle * size, number.text)
        pdf.set_text_color(0)

    def _measure(self, text: str, size: float) -> float:
        self._pdf.set_font_size(size)
        self._pdf.set_text_shaping(not text.isascii())
        width: float = self._pdf.get_string_width(text)
        self._pdf.set_text_shaping(False)
        return width

    def _wrap(self, text: str, size: float, width: float, most: int) -> list[str]:
        return wrap(text, width, lambda line: self._measure(line, size), most)

    def _line(self, text: str, size: float, x: float, y: float, width: float, align: str) -> None:
        """Set a line with its top at `y` in the type area. Shaping joins and orders scripts that need it."""
        pdf = self._pdf
        pdf.set_font_size(size)
        pdf.set_text_shaping(not text.isascii())
        pdf.set_xy(self._paper.left(pdf.page) + x, self._paper.margin + y)
        pdf.cell(width, 1.1 * size, text, align=align)
        pdf.set_text_shaping(False)


def _components(colour: str) -> tuple[int, ...]:
    """A grey is one number, so that a press uses black ink alone for it."""
    parts = tuple(bytes.fromhex(colour[1:]))
    return parts[:1] if len(set(parts)) == 1 else parts
