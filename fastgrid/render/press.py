"""Drawing on the pages of a PDF: vector shapes, and text in an embedded font."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastgrid.core.drawing.scene import DOT, GREY, HEAVY, THIN, Number, Scene
from fastgrid.core.drawing.words import wrap
from fastgrid.core.errors import InputError
from fastgrid.render.fonts import Font
from fastgrid.render.pages import Paper
from fastgrid.render.print_rules import SMALLEST_TYPE, THINNEST_LINE

# A number is enlarged to SMALLEST_TYPE if that is no more than this share of its cell, and is then
# narrowed to fit across the cell, but not past legibility.
_TALLEST, _WIDEST, _NARROWEST = 0.8, 0.84, 0.6


class Press:
    """Sets text and scenes on pages. Places are in points, from the top left of the type area."""

    def __init__(self, font: Font, paper: Paper, title: str) -> None:
        from fpdf import FPDF

        logging.getLogger("fontTools").setLevel(logging.ERROR)  # it lists each table that it drops
        self.font, self.paper = font, paper
        self.smallest_type = SMALLEST_TYPE
        """The least size that a number has had to take."""
        self._widths: dict[tuple[str, float, float], float] = {}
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
        pdf.set_creation_date(datetime.fromtimestamp(0, UTC))  # so that the same book is the same file
        pdf.set_line_width(THINNEST_LINE)
        pdf.c_margin = 0
        if title:
            pdf.set_title(title)

    def finish(self) -> bytes:
        with self._folder:
            return bytes(self._pdf.output())

    def new_page(self, bookmark: str | None, numbered: bool) -> None:
        pdf, (width, height) = self._pdf, self.paper.area
        pdf.add_page()
        if bookmark:
            pdf.start_section(bookmark)
        if numbered:
            self.line(str(pdf.page), 9, 0, height + 10, width, "R" if pdf.page % 2 else "L")

    def scene(self, scene: Scene, x: float, y: float, cell: float) -> None:
        left, top = self.paper.left(self._pdf.page) + x, self.paper.margin + y
        pdf = self._pdf
        for box in scene.boxes:
            pdf.set_fill_color(*_components(box.colour))
            pdf.rect(left + box.x * cell, top + box.y * cell, box.width * cell, box.height * cell, "F")
        heavy = max(HEAVY * cell, min(2 * THINNEST_LINE, 0.2 * cell), THINNEST_LINE)
        for rule in scene.rules:
            pdf.set_draw_color(*_components(rule.colour))
            pdf.set_line_width(max(rule.weight * cell, THINNEST_LINE) if rule.weight == THIN else heavy)
            pdf.line(
                left + rule.x * cell, top + rule.y * cell, left + rule.to_x * cell, top + rule.to_y * cell
            )
        pdf.set_fill_color(*_components(GREY))
        for x, y in scene.dots:
            pdf.ellipse(left + (x - DOT) * cell, top + (y - DOT) * cell, 2 * DOT * cell, 2 * DOT * cell, "F")
        pdf.set_fill_color(0)
        for number in scene.numbers:
            self._number(number, left + number.x * cell, top + number.y * cell, cell)
        pdf.set_text_color(0)
        pdf.set_stretching(100)

    def _number(self, number: Number, x: float, y: float, cell: float) -> None:
        pdf, size = self._pdf, number.size * cell
        ems = len(number.text) * self.font.digit
        narrowing = min(1, max(ems * size, _WIDEST * cell) / (ems * SMALLEST_TYPE))
        if size < SMALLEST_TYPE <= _TALLEST * cell and narrowing >= _NARROWEST:
            size = SMALLEST_TYPE
        else:
            narrowing = 1
        self.smallest_type = min(self.smallest_type, size)
        pdf.set_font_size(size)
        pdf.set_stretching(round(100 * narrowing))
        pdf.set_text_color(*_components(number.colour))
        if (key := (number.text, size, narrowing)) not in self._widths:
            self._widths[key] = pdf.get_string_width(number.text)
        pdf.text(x - self._widths[key] / 2, y + self.font.digit_middle * size, number.text)

    def measure(self, text: str, size: float) -> float:
        self._pdf.set_font_size(size)
        self._pdf.set_text_shaping(not text.isascii())
        width: float = self._pdf.get_string_width(text)
        self._pdf.set_text_shaping(False)
        return width

    def wrap(self, text: str, size: float, width: float, most: int) -> list[str]:
        return wrap(text, width, lambda line: self.measure(line, size), most)

    def line(self, text: str, size: float, x: float, y: float, width: float, align: str = "L") -> None:
        """Set a line with its top at `y` in the type area. Shaping joins and orders scripts that need it."""
        pdf = self._pdf
        pdf.set_font_size(size)
        pdf.set_text_shaping(not text.isascii())
        pdf.set_xy(self.paper.left(pdf.page) + x, self.paper.margin + y)
        pdf.cell(width, 1.1 * size, text, align=align)
        pdf.set_text_shaping(False)


def _components(colour: str) -> tuple[int, ...]:
    """A grey is one number, so that a press uses black ink alone for it."""
    parts = tuple(bytes.fromhex(colour[1:]))
    return parts[:1] if len(set(parts)) == 1 else parts
