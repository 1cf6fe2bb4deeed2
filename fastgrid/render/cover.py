"""A book's wraparound cover: its back, spine and front on one page, with a bleed all round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from zlib import crc32

import numpy as np

from fastgrid.core.drawing.scene import FILLED, PAPER, scene_of
from fastgrid.core.drawing.words import capitalised, one_line
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.render.book import Printed
from fastgrid.render.design import Design
from fastgrid.render.flow import Block, draw_down, title
from fastgrid.render.matter import is_picture, kinds_of, levels_of, sizes_of
from fastgrid.render.pages import INCH, Geometry
from fastgrid.render.press import Press, Style, least_cell
from fastgrid.render.print_rules import (
    BARCODE_TOP,
    BLEED,
    PAGE_THICKNESS,
    PAGES_FOR_SPINE_TEXT,
    SMALLEST_TYPE,
    SPINE_MARGIN,
)

_GROUNDS, _ACCENT = ("#1b3558", "#0c5557", "#701f32", "#1f4d36", "#432f6b", "#8a3516"), "#f4c95d"


class Cover:
    """A deep colour, which the title chooses, over a white foot for the author's name and the barcode."""

    def __init__(self, puzzles: Sequence[Puzzle], book: Printed, design: Design) -> None:
        self._puzzles, self._book, self._design = puzzles, book, design
        self._width, self._height = design.geometry.width, design.geometry.height
        self._spine = book.pages * PAGE_THICKNESS[design.paper or "white"]
        size = 2 * (self._width + BLEED) + self._spine, self._height + 2 * BLEED
        self._press = Press(design, Geometry(*size, margin=0, gutter=0, footer=0), with_bold=True)
        self._title = design.title or kinds_of(design, puzzles)
        self._ground = _GROUNDS[crc32(f"{design.title}{design.subtitle}".encode()) % len(_GROUNDS)]
        self._foot = BLEED + self._height - BARCODE_TOP - INCH / 4
        self._margin = max(0.09 * self._width, 0.375 * INCH)
        self._unit = min(self._width / 36, self._height / 48)  # the size of small text

    def pdf(self) -> bytes:
        press = self._press
        press.new_page()
        press.box(0, 0, press.geometry.width, self._foot, self._ground)
        press.box(0, self._foot - 6, press.geometry.width, 6, _ACCENT)
        self._front(BLEED + self._width + self._spine)
        if self._book.pages >= PAGES_FOR_SPINE_TEXT:
            self._spine_text(BLEED + self._width + self._spine / 2)
        self._back(BLEED)
        return press.finish()

    def _text(self, left: float, text: str, scale: float, bold: bool = False, colour: str = PAPER) -> Block:
        """Centre text on the side that begins at `left`."""
        style, most = self._press.style(scale * self._unit, bold, colour), 3 if len(text) < 60 else 6
        return title(
            self._press, text, style, "C", most, (left + self._margin, self._width - 2 * self._margin)
        )

    def _count(self, puzzles: Sequence[Puzzle]) -> str:
        return self._design.say("count_many" if len(puzzles) > 1 else "count_one", count=len(puzzles))

    def _front(self, left: float) -> None:
        design, unit = self._design, self._unit
        head = [self._text(left, self._title, 3.6, bold=True), Block(0.6 * unit)]
        head += [self._text(left, design.subtitle, 1.45, colour=_ACCENT)]
        facts = [self._count(self._puzzles), capitalised(levels_of(design, self._puzzles))]
        facts += [design.say("large_print")] * design.large_print
        line = self._text(left, " · ".join(filter(None, facts)), 1.25, bold=True)
        top = draw_down(head, BLEED + self._margin + 0.5 * unit) + 1.5 * unit
        draw_down([line], bottom := self._foot - 6 - 1.5 * unit - line.height)
        self._sample(left + self._width / 2, top, self._width - 2 * self._margin, bottom - 1.5 * unit - top)
        author = self._text(left, design.author or kinds_of(design, self._puzzles), 1.9, True, self._ground)
        draw_down([author], (self._foot + BLEED + self._height - author.height) / 2 - 0.3 * unit)

    def _sample(self, middle: float, top: float, width: float, height: float) -> None:
        """One of the book's puzzles on a white panel: a picture whole, and any other half solved."""
        press, border = self._press, self._unit
        pairs, chosen = list(zip(self._puzzles, self._book.solutions, strict=True)), self._design.cover_puzzle
        puzzle, cells = pairs[chosen - 1] if chosen else min(pairs, key=lambda pair: _plainness(*pair))
        if not is_picture(puzzle):
            rows, columns = np.indices(cells.shape)
            cells = np.where(rows / puzzle.height + columns / puzzle.width < 1, cells, np.int8(-1))
        for bare in (False, True):
            scene = replace(scene_of(puzzle, cells, press.font.digit, bare=bare), dots=[])
            cell = min((width - 2 * border) / scene.width, (height - 2 * border) / scene.height)
            if cell >= least_cell(press.design, scene):
                break
        else:
            scene.numbers = []
        if cell > 2:
            x, y = middle - scene.width * cell / 2, top + (height - scene.height * cell) / 2
            press.box(
                x - border,
                y - border,
                scene.width * cell + 2 * border,
                scene.height * cell + 2 * border,
                PAPER,
            )
            scene.boxes = [
                box._replace(colour=self._ground) if box.colour == FILLED else box for box in scene.boxes
            ]
            press.scene(scene, x, y, cell)

    def _spine_text(self, middle: float) -> None:
        press, start = self._press, BLEED + self._margin
        room = self._foot - self._margin / 2 - start
        size = min(max(self._spine - 2 * SPINE_MARGIN, SMALLEST_TYPE), 20)
        bold, plain = Style(size, True, PAPER), Style(size, False, _ACCENT)
        author = self._design.author
        if press.measure(f"{self._title}    {author}", bold) > room:
            author, shrink = "", min(0.99 * room / press.measure(self._title, bold), 1)
            bold = bold._replace(size=max(shrink * size, SMALLEST_TYPE))
        with press.turned(middle, start):
            y = start - 0.58 * bold.size
            press.line(press.wrap(self._title, bold, room, 1)[0], bold, middle, y, room)
            press.line(author, plain, middle, y, room, "R")

    def _back(self, left: float) -> None:
        design, unit, puzzles = self._design, self._unit, self._puzzles
        head = [self._text(left, self._title, 2, bold=True), Block(0.6 * unit)]
        head += [self._text(left, self._summary(puzzles), 1.1, colour=_ACCENT), Block(2.2 * unit)]
        sections = []
        for name, run in groupby(puzzles, lambda puzzle: one_line(puzzle.meta.get("section"))):
            sections += [
                self._text(left, name or design.say("more_puzzles"), 1.2, bold=True),
                Block(0.2 * unit),
            ]
            sections += [self._text(left, self._summary(list(run)), 1), Block(1.2 * unit)]
        promises = [design.say("all_unique")] * design.all_unique + [
            design.say("with_answers")
        ] * design.answers
        tail = [
            block
            for text in promises
            for block in (Block(0.5 * unit), self._text(left, text, 1.1, colour=_ACCENT))
        ]
        top = BLEED + self._margin
        several = len({one_line(puzzle.meta.get("section")) for puzzle in puzzles}) > 1
        for blocks in (head + sections * several + tail, head + tail, head):
            if (spare := self._foot - 2 * unit - top - sum(block.height for block in blocks)) >= 0:
                draw_down(blocks, top + 0.45 * spare)
                break

    def _summary(self, puzzles: Sequence[Puzzle]) -> str:
        facts = self._count(puzzles), sizes_of(self._design, puzzles), levels_of(self._design, puzzles)
        return ", ".join(filter(None, facts))


def _plainness(puzzle: Puzzle, solution: Grid) -> tuple[bool, int, int]:
    """A cover shows a picture if it can, of a size that reads well, with many curves and few specks."""
    picture = is_picture(puzzle)
    off_size = abs(max(puzzle._shape) - (20 if picture else 10)) // 3
    around = np.pad(solution, 1, "edge")
    above, below, left, right = (
        solution != other
        for other in (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:])
    )
    corners, specks = (above ^ below) & (left ^ right), (above & below) | (left & right)
    return not picture, off_size, int(np.count_nonzero(specks) - np.count_nonzero(corners))
