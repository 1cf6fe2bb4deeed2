"""The pages of a book that hold its puzzles: each has a heading, a grid, and perhaps a colour key."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.scene import PAPER, Number, Scene, scene_of
from fastgrid.core.drawing.words import capitalised, one_line
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import declaration
from fastgrid.core.palette import named_palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS
from fastgrid.render.design import Design, as_min_cell, as_per_page
from fastgrid.render.flow import Page
from fastgrid.render.matter import is_picture
from fastgrid.render.pages import MM, Item, Slot, paginate
from fastgrid.render.press import Press, Style, least_cell

LAYOUT_KEYS = ("per_page", "min_cell")
"""The options of a book that a section may set for itself. Its records hold them."""

_WANTED, _WANTED_IN_LARGE_PRINT, _LARGEST, _LARGEST_ALONE = 4.5 * MM, 8 * MM, 10 * MM, 14 * MM
_NOTE_SIZE = 8
_FREE_BELOW = 10  # the gap between puzzles holds this much of the note under one

_Key = list[tuple[str, str]]
"""Each colour as #rrggbb, and its name."""


def name_of(puzzle: Puzzle, number: int) -> str:
    """What a message calls a puzzle."""
    label = one_line(puzzle.title or puzzle.id)[:60]
    return f"puzzle {number} ({label + ', ' if label else ''}{puzzle.width}x{puzzle.height})"


def heading_of(at: int, title: object) -> str:
    return f"{at + 1}. {one_line(title)}".removesuffix(". ")


def check_size(design: Design, kind: str, grid: tuple[int, int], layout: Mapping[str, Any]) -> None:
    """Refuse a size at which no puzzle could fit, whatever its clues."""
    if design.large_print and not declaration(kind).board.clues_in_cells:
        return  # only real clues can tell what size would fit in its place
    per_page, min_cell = _layout(design, layout)
    words = _height_of_heading(_heading_size(design), 1) + _height_below(design, 0)
    item = Item(*grid, grid, min_cell, 0, kind, "the grid", lambda width: words)
    item = _in_type(design, item, Scene(1, 1, numbers=[Number(0, 0, 0, "1")]))
    paginate([item], design.geometry.area, [per_page or 1], item.least)


def _in_type(design: Design, item: Item, scene: Scene) -> Item:
    """In large print, an item's cells must hold its numbers at that size."""
    if not design.large_print:
        return item
    item, least = item._replace(wanted=_WANTED_IN_LARGE_PRINT), least_cell(design, scene)
    return item._replace(least=least, large_type=design.least_type) if least > item.least else item


class Sheets:
    def __init__(self, press: Press, puzzles: Sequence[Puzzle], deadline: Deadline) -> None:
        self._press, self._puzzles, self._keys, self._items = press, puzzles, list[_Key](), list[Item]()
        self._per_page: list[int | None] = []
        self._small = press.style(_NOTE_SIZE)
        self.answer_pages: dict[int, int] = {}
        """By each puzzle's place. They need not be known until the pages are drawn."""
        for at, puzzle in enumerate(puzzles):
            deadline.insist()
            scene, name = scene_of(puzzle, None, press.font.digit), name_of(puzzle, at + 1)
            digits = "".join(number.text for number in scene.numbers)
            press.font.require(f". {one_line(puzzle.title)}{self._level(puzzle)}{digits}", name)
            try:
                per_page, least = _layout(press.design, puzzle.meta)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            self._keys.append(self._key(puzzle, scene))
            self._per_page.append(per_page)
            grid, around = (puzzle.width, puzzle.height), partial(self._height_of_words, at)
            item = Item(scene.width, scene.height, grid, least, _WANTED, puzzle.kind, name, around)
            self._items.append(_in_type(press.design, item, scene))

    def pages(self, places: list[int]) -> list[Page]:
        """Lay out the puzzles at these places, which follow one another."""
        pages, large_print = [], self._press.design.large_print
        for per_page, run in groupby(places, self._per_page.__getitem__):
            first, *rest = run
            items = self._items[first : first + 1 + len(rest)]
            suitable = [count for count, fewer in ((6, 4), (4, 2), (2, 1), (1, 0)) if fewer < len(items)]
            largest = _LARGEST_ALONE if per_page == 1 or large_print else _LARGEST
            largest = max(largest, *(item.least for item in items))
            counts, area = [per_page] if per_page else suitable, self._press.geometry.area
            for slots in paginate(items, area, counts, largest):
                pages.append(Page(partial(self._draw, first, slots)))
        return pages

    def _level(self, puzzle: Puzzle) -> str:
        level = one_line(puzzle.meta.get("level"))[:24]
        return capitalised(self._press.design.say(level) if level in LEVELS else level)

    def _key(self, puzzle: Puzzle, scene: Scene) -> _Key:
        """The colours that the clues use. One with no name of its own gets that of the nearest usual one."""
        shown, names = (
            {box.colour for box in scene.boxes} | {PAPER},
            self._press.design.words.sections["colours"],
        )
        if not (used := [colour for colour in (puzzle.palette or ())[1:] if colour.rgb in shown]):
            return []
        nearest = named_palette([list(bytes.fromhex(rgb[1:])) for rgb in (PAPER, *(c.rgb for c in used))])
        own = (
            one_line(colour.name, 24) or near.name or colour.rgb
            for colour, near in zip(used, nearest[1:], strict=True)
        )
        return [
            (colour.rgb, str(names.get(name.lower(), name))) for colour, name in zip(used, own, strict=True)
        ]

    def _heading(self, at: int, width: float) -> tuple[Style, list[str], float]:
        """Return its style and its lines, and the width that the level takes beside it."""
        press, puzzle = self._press, self._puzzles[at]
        aside = press.measure(level, press.style(9)) + 8 if (level := self._level(puzzle)) else 0
        # The title of a picture would give it away.
        text = heading_of(at, "" if is_picture(puzzle) else puzzle.title)
        style = Style(_heading_size(press.design), bold=True)
        return *press.fit(text, style, max(width - aside, 1), 2), aside

    def _key_lines(self, at: int, width: float) -> list[list[tuple[float, str, str]]]:
        """Break a key into lines. Each entry has its offset in its line."""
        lines: list[list[tuple[float, str, str]]] = []
        x, size = 0.0, self._small.size
        for rgb, name in self._keys[at]:
            span = 1.7 * size + self._press.measure(name, self._small)
            if not lines or x + span > width:
                lines.append([])
                x = 0
            lines[-1].append((x, rgb, name))
            x += span + size
        return lines

    def _height_of_words(self, at: int, width: float) -> float:
        """The height of all that stands over and under a puzzle, in a slot of this width."""
        style, lines, _ = self._heading(at, width)
        return _height_of_heading(style.size, len(lines)) + _height_below(
            self._press.design, len(self._key_lines(at, width))
        )

    def _draw(self, first: int, slots: list[Slot]) -> None:
        press = self._press
        for slot in slots:
            puzzle = self._puzzles[at := first + slot.item]
            scene = scene_of(puzzle, None, press.font.digit)
            width, height = scene.width * slot.cell, scene.height * slot.cell
            style, lines, aside = self._heading(at, slot.width)
            x, y = slot.x + (slot.width - width) / 2, slot.y + _height_of_heading(style.size, len(lines))
            if slot.height == press.geometry.area[1]:  # alone on its page
                y += (slot.height - self._height_of_words(at, slot.width) - height) / 3
            span = min(slot.width, max(width, *(press.measure(line, style) + aside for line in lines)))
            start, baseline = slot.x + (slot.width - span) / 2, y - 7 - 0.1 * style.size
            for above, line in enumerate(lines, 1 - len(lines)):
                press.line(line, style, start, baseline + (1.15 * above - 0.85) * style.size, span)
            if aside:
                level = press.style(9)
                press.line(self._level(puzzle), level, start, baseline - 0.85 * level.size, span, "R")
            press.scene(scene, x, y, slot.cell)
            self._draw_below(at, slot, x + width, y + height + 0.3 * self._small.size)

    def _draw_below(self, at: int, slot: Slot, right: float, y: float) -> None:
        """The key and the page of the answer, which end at the grid's right edge if they can."""
        press, small = self._press, self._small
        for line in self._key_lines(at, slot.width):
            start = max(slot.x, right - line[-1][0] - 1.7 * small.size - press.measure(line[-1][2], small))
            for x, rgb, name in line:
                press.box(
                    start + x, y + 0.2 * small.size, 1.3 * small.size, 1.3 * small.size, rgb, framed=True
                )
                press.line(name, small, start + x + 1.7 * small.size, y + 0.3 * small.size, slot.width)
            y += 1.7 * small.size
        if page := self.answer_pages.get(at):
            note = press.design.say("answer_page", page=page)
            if press.measure(note, small) > right - slot.x:
                note = press.design.say("answer_page_short", page=page)
            press.line(note, small, slot.x, y, right - slot.x, "R")


def _layout(design: Design, own: Mapping[str, Any]) -> tuple[int | None, float]:
    """Return the puzzles a page and the smallest cell: a section's own, or else the book's."""
    per_page, min_cell = map(own.get, LAYOUT_KEYS)
    return (
        design.per_page if per_page is None else as_per_page(per_page),
        design.min_cell if min_cell is None else as_min_cell(min_cell),
    )


def _heading_size(design: Design) -> float:
    return max(12, 1.15 * design.least_type)


def _height_of_heading(size: float, lines: int) -> float:
    return 1.15 * size * lines + 7


def _height_below(design: Design, key_lines: int) -> float:
    return max((1.7 * key_lines + 1.4 * design.answers) * max(_NOTE_SIZE, design.least_type) - _FREE_BELOW, 0)
