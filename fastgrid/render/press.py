"""Drawing on the pages of a PDF: vector shapes, and text in an embedded font."""

import logging
import re
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from fastgrid.core.drawing.scene import BLACK, DOT, GREY, HEAVY, THIN, Number, Scene
from fastgrid.core.drawing.words import wrap
from fastgrid.core.errors import InputError
from fastgrid.render.design import Design
from fastgrid.render.fonts import Font
from fastgrid.render.pages import Geometry
from fastgrid.render.print_rules import THINNEST_LINE

ANY_NUMBER = 10**9

# A number is enlarged to the book's least type if that is no more than this share of its cell, and is then
# narrowed to fit across the cell, but not past legibility.
_TALLEST, _WIDEST, _NARROWEST = 0.89, 0.84, 0.6
# Anything but plain Latin, Greek, Cyrillic and punctuation, whose letters can be set one by one.
_NEEDS_SHAPING = re.compile("[^ -\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027\u20a0-\u20bf]")


class Style(NamedTuple):
    size: float
    bold: bool = False
    colour: str = BLACK


def least_cell(design: Design, scene: Scene) -> float:
    """The smallest cell at which a scene's numbers keep the book's least type; 0 if it has none."""
    ems = max((len(number.text) for number in scene.numbers), default=0) * design.font.digit
    return 1.001 * design.least_type * max(1 / _TALLEST, ems * _NARROWEST / _WIDEST) if ems else 0


class Press:
    """Sets text and scenes on pages. Places are in points, from the top left of the type area."""

    def __init__(self, design: Design, geometry: Geometry, with_bold: bool) -> None:
        from fpdf import FPDF

        logging.getLogger("fontTools").setLevel(logging.ERROR)  # it lists each table that it drops
        self.design, self.font, self.geometry = design, design.font, geometry
        self.smallest_type = design.least_type
        """The least size that a number has had to take."""
        self._widths: dict[str, dict[str, float]] = {"": {}, "B": {}}  # of each letter in ems, by face
        self._pdf: Any = FPDF(unit="pt", format=(geometry.width, geometry.height))
        pdf, self._folder = self._pdf, TemporaryDirectory()
        self._bold = self.font.bold() if with_bold else None
        self._embed(self.font, "")
        if self._bold:
            self._embed(self._bold, "B")
        pdf.set_font("text", size=design.least_type)
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages(None)
        pdf.set_creation_date(datetime.fromtimestamp(0, UTC))  # so that the same book is the same file
        pdf.set_line_width(THINNEST_LINE)
        pdf.c_margin = 0
        if not design.paper:  # printers list metadata and bookmarks among the causes of failure
            pdf.creator, pdf.title, pdf.author = "fastgrid", design.title or None, design.author or None

    def _embed(self, font: Font, face: str) -> None:
        path = Path(self._folder.name, f"font{face}.{'ttc' if font.data.startswith(b'ttcf') else 'ttf'}")
        path.write_bytes(font.data)
        try:
            self._pdf.add_font("text", face, path)
        except Exception as error:  # fontTools reports a damaged font with errors of many types
            self._folder.cleanup()
            raise InputError(f"the font cannot be embedded: {error}", font.name) from None

    def finish(self) -> bytes:
        from fpdf.output import OutputProducer, PDFInfo

        class Undated(OutputProducer):  # fpdf2 has no option to leave the date out
            def _add_info(self) -> PDFInfo:
                info: Any = super()._add_info()
                info.creation_date = None
                return cast(PDFInfo, info)

        with self._folder:
            return bytes(
                self._pdf.output(output_producer_class=Undated if self.design.paper else OutputProducer)
            )

    def new_page(self, bookmark: str | None = None, numbered: bool = False) -> None:
        pdf, (width, height), style = self._pdf, self.geometry.area, self.style(9)
        pdf.add_page()
        if bookmark and not self.design.paper:
            pdf.start_section(bookmark)
        if numbered:
            top = height + self.geometry.footer - 1.1 * style.size
            self.line(str(pdf.page), style, 0, top, width, "R" if pdf.page % 2 else "L")

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        return self.geometry.left(self._pdf.page) + x, self.geometry.margin + y

    def box(self, x: float, y: float, width: float, height: float, colour: str, framed: bool = False) -> None:
        self._pdf.set_fill_color(*_components(colour))
        if framed:
            self._pdf.set_draw_color(0)
            self._pdf.set_line_width(THINNEST_LINE)
        self._pdf.rect(*self._on_page(x, y), width, height, "DF" if framed else "F")

    def turned(self, x: float, y: float) -> AbstractContextManager[None]:
        """Turn what is drawn meanwhile a quarter clockwise about a point."""
        context: AbstractContextManager[None] = self._pdf.rotation(-90, *self._on_page(x, y))
        return context

    def scene(self, scene: Scene, x: float, y: float, cell: float) -> None:
        pdf, (left, top) = self._pdf, self._on_page(x, y)
        for box in scene.boxes:
            self.box(x + box.x * cell, y + box.y * cell, box.width * cell, box.height * cell, box.colour)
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
        pdf.set_stretching(100)

    def _number(self, number: Number, x: float, y: float, cell: float) -> None:
        pdf, size, least = self._pdf, number.size * cell, self.design.least_type
        ems = len(number.text) * self.font.digit
        narrowing = min(1, max(ems * size, _WIDEST * cell) / (ems * least))
        if size < least <= _TALLEST * cell and narrowing >= _NARROWEST:
            size = least
        else:
            narrowing = 1
        self.smallest_type = min(self.smallest_type, size)
        width = narrowing * self.measure(number.text, Style(size))
        pdf.set_font("text", "", size)
        pdf.set_stretching(round(100 * narrowing))
        pdf.set_text_color(*_components(number.colour))
        pdf.text(x - width / 2, y + self.font.digit_middle * size, number.text)

    def style(self, size: float, bold: bool = False, colour: str = BLACK) -> Style:
        """Return a style that is no smaller than the book allows."""
        return Style(max(size, self.design.least_type), bold, colour)

    def _face(self, text: str, style: Style) -> str:
        return "B" if style.bold and self._bold and self._bold.covers(text) else ""

    def measure(self, text: str, style: Style) -> float:
        text = self.font.legible(text, "the book's own text")
        pdf, face = self._pdf, self._face(text, style)
        if _NEEDS_SHAPING.search(text):
            pdf.set_font("text", face, style.size)
            pdf.set_text_shaping(True)
            width: float = pdf.get_string_width(text)
            pdf.set_text_shaping(False)
            return width
        widths = self._widths[face]
        for letter in set(text).difference(widths):
            pdf.set_font("text", face, style.size)
            widths[letter] = pdf.get_string_width(letter) / style.size * 100 / pdf.font_stretching
        return style.size * sum(map(widths.__getitem__, text))

    def wrap(self, text: str, style: Style, width: float, most: int = ANY_NUMBER) -> list[str]:
        return wrap(text, width, lambda line: self.measure(line, style), most)

    def unbroken_width(self, title: str, style: Style) -> float:
        """The least width at which a title breaks neither within a word nor before its last."""
        words = title.split(" ")
        return max(self.measure(piece, style) for piece in (*words, " ".join(words[-2:]))) + 0.01

    def fit(self, title: str, style: Style, width: float, most: int) -> tuple[Style, list[str]]:
        """Set a title on one line, a little smaller if need be, or else on `most` lines of even length."""

        def scaled(factor: float) -> Style:
            return self.style(style.size * min(max(factor, 0.5), 1), *style[1:])

        if (whole := self.measure(title, style)) <= width:
            return style, [title] if title else []
        if self.measure(title, smaller := scaled(max(0.999 * width / whole, 0.85))) <= width:
            return smaller, [title]
        style = scaled(0.999 * width / self.unbroken_width(title, style))
        while style.size > self.design.least_type and len(self.wrap(title, style, width, most + 1)) > most:
            style = scaled(0.9)
        lines, narrowest = self.wrap(title, style, width, most + 1), self.unbroken_width(title, style)
        if len(lines) > most:
            return style, self.wrap(title, style, width, most)
        while (width := 0.95 * width) >= narrowest:
            if len(evener := self.wrap(title, style, width)) > len(lines):
                break
            lines = evener
        return style, lines

    def line(self, text: str, style: Style, x: float, y: float, width: float, align: str = "L") -> None:
        """Set a line with its top at `y`. Shaping joins and orders the scripts that need it."""
        pdf, text = self._pdf, self.font.legible(text, "the book's own text")
        pdf.set_font("text", self._face(text, style), style.size)
        pdf.set_text_color(*_components(style.colour))
        pdf.set_text_shaping(bool(_NEEDS_SHAPING.search(text)))
        pdf.set_xy(*self._on_page(x, y))
        pdf.cell(width, 1.1 * style.size, text, align=align)
        pdf.set_text_shaping(False)


def _components(colour: str) -> tuple[int, ...]:
    """A grey is one number, so that a press uses black ink alone for it."""
    parts = tuple(bytes.fromhex(colour[1:]))
    return parts[:1] if len(set(parts)) == 1 else parts
