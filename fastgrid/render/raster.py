"""Scenes as pixels: a PNG, or the solving as an animated GIF."""

import io
from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from PIL.PngImagePlugin import PngInfo

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.scene import (
    BLACK,
    DOT,
    GREY,
    NEW_BLANK,
    NEW_FILLED,
    PAPER,
    REASON,
    THIN,
    Scene,
    highlight,
    scene_of,
)
from fastgrid.core.drawing.words import wrap
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import Step
from fastgrid.engine.catalogue import Catalogue
from fastgrid.render.fonts import Font

_MOST_PIXELS, _MOST_FRAME_PIXELS = 80_000_000, 400_000_000
_MOST_FRAMES, _FRAME_MS, _LAST_FRAME_MS = 200, 800, 4000
_CAPTION_LINES, _CAPTION_PIXELS, _LEAST_CAPTION_WIDTH = 4, 15, 440


def image(scene: Scene, title: str, font: Font, cell: int | None) -> Image.Image:
    cell = cell or max(6, min(32, int(8000 / max(scene.width, scene.height))))
    return _Canvas(scene, title, font, cell, captioned=False).paint(scene, "RGB" if scene.palette else "L")


def png(scene: Scene, title: str, font: Font, cell: int | None) -> bytes:
    data, texts = io.BytesIO(), PngInfo()
    if scene.credit:
        texts.add_text("Copyright", scene.credit)
    image(scene, title, font, cell).save(data, "PNG", pnginfo=texts)
    return data.getvalue()


def gif(
    puzzle: Puzzle,
    steps: Sequence[Step],
    title: str,
    font: Font,
    cell: int | None,
    words: Catalogue,
    deadline: Deadline,
) -> bytes:
    """One frame for each step or, where there are very many, for each few."""
    blank = scene_of(puzzle, None, font.digit)
    cell = cell or max(8, min(28, int(900 / max(blank.width, blank.height))))
    canvas = _Canvas(blank, title, font, cell, captioned=True)
    most = min(_MOST_FRAMES, _MOST_FRAME_PIXELS // (canvas.size[0] * canvas.size[1]))
    stride, palette = max(1, ceil(len(steps) / most)), _palette(puzzle)
    last = words.say("book", "solved_one" if len(steps) == 1 else "solved_many", count=len(steps))
    font.require("".join(step.text for step in steps) + last, "the captions")

    def frames() -> Iterator[tuple[Scene, str]]:
        cells = np.full(puzzle._shape, -1, np.int8)
        yield blank, ""
        for start in range(0, len(steps), stride):
            deadline.insist()
            some = steps[start : start + stride]
            marks = [mark for step in some for mark in step.cells]
            for row, column, value in marks:
                cells[row, column] = value
            scene = scene_of(puzzle, cells, font.digit)
            highlight(scene, marks, some[-1].clues)
            numbers = {
                "number": start + 1,
                "first": start + 1,
                "last": start + len(some),
                "count": len(steps),
            }
            which = words.say("book", "step_one" if len(some) == 1 else "step_many", **numbers)
            yield scene, f"{font.legible(which, 'the captions')} {some[-1].text}"
        if cells.min() >= 0:
            yield scene_of(puzzle, cells, font.digit), last

    first, *rest = (
        canvas.paint(scene, "RGB", caption).quantize(palette=palette, dither=Image.Dither.NONE)
        for scene, caption in frames()
    )
    data, durations = io.BytesIO(), [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.info["comment"] = blank.credit
    first.save(data, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    return data.getvalue()


def _palette(puzzle: Puzzle) -> Image.Image:
    """Each colour in use, and its blends with black for the edges of type."""
    colours = [PAPER, REASON, NEW_BLANK, NEW_FILLED]
    shades = [round(part * step / 15) for c in colours for step in range(16) for part in ImageColor.getrgb(c)]
    for rgb in (ImageColor.getrgb(colour.rgb) for colour in puzzle.palette or ()):
        for edge, share in ((0, 0), (0, 1), (0, 2), (255, 1), (255, 2)):
            shades += [part + (edge - part) * share // 3 for part in rgb]
    palette = Image.new("P", (1, 1))
    palette.putpalette(shades)
    return palette


class _Canvas:
    """The place of a scene, its title and its caption in an image."""

    def __init__(self, scene: Scene, title: str, font: Font, cell: int, captioned: bool) -> None:
        font.require(title, "the title")
        self._font, self._cell, self._margin = font, cell, max(cell // 2, 8)
        self._title_font = font.at(max(round(0.7 * cell), 14))
        least = _LEAST_CAPTION_WIDTH if captioned else min(self._title_font.getlength(title), 10 * cell)
        self._width = ceil(max(scene.width * cell, least))
        self._title = wrap(title, self._width, self._title_font.getlength, 3)
        self._leading = round(1.4 * self._title_font.size)
        self._left = self._margin + round((self._width - scene.width * cell) / 2)
        self._top = self._margin + self._leading * len(self._title) + (cell // 4 if title else 0)
        self._bottom = self._top + ceil(scene.height * cell) + self._margin
        below = round(1.35 * _CAPTION_PIXELS) * _CAPTION_LINES + self._margin if captioned else 0
        self.size = self._width + 2 * self._margin, self._bottom + below
        self._stamps: dict[tuple[str, int], Image.Image] = {}
        if self.size[0] * self.size[1] > _MOST_PIXELS:
            raise InputError(
                f"the image would be {self.size[0]}x{self.size[1]}, past the limit of {_MOST_PIXELS:,} "
                "pixels; use a smaller --cell, or SVG"
            )

    def paint(self, scene: Scene, mode: str, caption: str = "") -> Image.Image:
        image, cell = Image.new(mode, self.size, PAPER), self._cell
        pen = ImageDraw.Draw(image)
        # The grid's corner is put on a whole pixel, so that every cell has the same size.
        left, top = (
            start + round(at * cell) - at * cell
            for start, at in ((self._left, scene.left), (self._top, scene.top))
        )

        def at(x: float, y: float) -> tuple[int, int]:
            return round(left + x * cell), round(top + y * cell)

        for box in scene.boxes:
            image.paste(box.colour, (*at(box.x, box.y), *at(box.x + box.width, box.y + box.height)))
        for rule in scene.rules:
            weight = max(round(rule.weight * cell), 1 if rule.weight == THIN else 2)
            (x, y), (to_x, to_y), back = at(rule.x, rule.y), at(rule.to_x, rule.to_y), weight // 2
            image.paste(rule.colour, (x - back, y - back, to_x - back + weight, to_y - back + weight))
        for x, y in (at(*dot) for dot in scene.dots):
            radius = max(1, int(DOT * cell))
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), GREY)
        for number in scene.numbers:
            stamp, (x, y) = self._stamp(number.text, int(number.size * cell)), at(number.x, number.y)
            image.paste(number.colour, (x - stamp.width // 2, y - stamp.height // 2), stamp)
        for line, text in enumerate(self._title):
            pen.text(
                (self.size[0] / 2, self._margin + line * self._leading), text, BLACK, self._title_font, "ma"
            )
        small = self._font.at(_CAPTION_PIXELS)
        for line, text in enumerate(wrap(caption, self._width, small.getlength, _CAPTION_LINES)):
            pen.text((self._margin, self._bottom + line * round(1.35 * _CAPTION_PIXELS)), text, BLACK, small)
        return image

    def _stamp(self, text: str, pixels: int) -> Image.Image:
        """A number, centred in a mask. The same few are drawn again and again."""
        if (text, pixels) not in self._stamps:
            font = self._font.at(pixels)
            half = ceil(font.getlength(text) / 2) + 2, pixels + 1
            stamp = self._stamps[text, pixels] = Image.new("L", (2 * half[0], 2 * half[1]))
            baseline = half[1] + ceil(self._font.digit_middle * pixels)
            ImageDraw.Draw(stamp).text((half[0] + 0.5, baseline), text, 255, font, "ms")
        return self._stamps[text, pixels]
