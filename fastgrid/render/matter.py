"""The pages of a book that hold no puzzle: its title, contents, rules, section openings and credits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from fastgrid.core.declaring import joined
from fastgrid.core.drawing.scene import scene_of
from fastgrid.core.drawing.words import one_line
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import declaration, puzzle_class
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS
from fastgrid.render.press import Press
from fastgrid.render.print_rules import SMALLEST_TYPE
from fastgrid.tutoring import explain

_COLOURS = (
    "Where numbers stand on colours, each run has the colour of its number. Runs of different colours may "
    "touch; only those of the same colour need a blank cell between them."
)
_GIVENS = "A cell that is printed dark is given, and so is one with a dot, which stays blank."
_READING = (
    "Rows count from the top and columns from the left. A dot marks a cell that is known to stay white."
)
_STEPS_SHOWN, _EXAMPLE_CELL, _LEADING = 3, 14.0, 1.4
_ANY_NUMBER = 10**6


class Page(NamedTuple):
    draw: Callable[[], None]
    bookmark: str | None = None
    """What the contents and the PDF's outline call the part that begins here."""
    numbered: bool = True
    on_the_right: bool = False


BLANK = Page(lambda: None, numbered=False)


class _Box(NamedTuple):
    """Something that stays on one page. It draws itself with its top at a given depth."""

    height: float
    draw: Callable[[float], None] | None = None
    """None for a space."""


def is_picture(puzzle: Puzzle) -> bool:
    """Whether a puzzle was made from art, so that its title names what the solution shows."""
    return bool(puzzle.meta.get("credit")) or "picture" in str(puzzle.meta.get("generator"))


def title_page(press: Press, title: str) -> Page:
    return Page(partial(_centred, press, [(title, min(34, press.paper.area[0] / 12))]), numbered=False)


def opening(press: Press, title: str, puzzles: Sequence[Puzzle], first: int) -> Page:
    """The first page of a section, whose puzzles are numbered from `first`."""
    kinds = joined(dict.fromkeys(declaration(puzzle.kind).title for puzzle in puzzles), "and")
    sizes = {f"{puzzle.width} x {puzzle.height}" for puzzle in puzzles}
    levels = [level for level in LEVELS if any(puzzle.meta.get("level") == level for puzzle in puzzles)]
    about = [kinds, *(sizes if len(sizes) == 1 else ()), " to ".join(dict.fromkeys(levels[:1] + levels[-1:]))]
    span = f"Puzzles {first} to {first + len(puzzles) - 1}" if len(puzzles) > 1 else f"Puzzle {first}"
    size = _text_size(press)
    lines = [(title, 2.4 * size), (", ".join(filter(None, about)), size), (span, size)]
    return Page(partial(_centred, press, lines), title, numbered=False, on_the_right=True)


def contents(press: Press, entries: list[str], numbers: list[int]) -> list[Page]:
    """List the entries. Their page numbers need not be in `numbers` until it is drawn."""
    size, width = _text_size(press), press.paper.area[0]
    room = width - press.measure(" 00000", size)

    def draw(at: int, lines: list[str], y: float) -> None:
        for line in lines[:-1]:
            press.line(line, size, 0, y, room)
            y += _LEADING * size
        dots = int((room - press.measure(lines[-1], size)) // press.measure(" .", size)) - 1
        press.line(lines[-1], size, 0, y, room)
        press.line(" ." * dots, size, 0, y, room, "R")
        press.line(str(numbers[at]), size, 0, y, width, "R")

    boxes = _heading(press, "Contents")
    for at, entry in enumerate(entries):
        lines = press.wrap(press.font.legible(entry, "the contents"), size, room, 3)
        boxes.append(_Box((_LEADING * len(lines) + 0.7) * size, partial(draw, at, lines)))
    return _flow(press, boxes, None)


def rules(press: Press, puzzles: Sequence[Puzzle]) -> list[Page]:
    """For each kind in the book, its rules and the first steps of a small puzzle."""
    pages = []
    for name in dict.fromkeys(puzzle.kind for puzzle in puzzles):
        kind, own = declaration(name), [puzzle for puzzle in puzzles if puzzle.kind == name]
        texts = [kind.rules, *filter(None, dict.fromkeys(map(kind.further_rule, own)))]
        texts += [_COLOURS] * any(puzzle.palette for puzzle in own)
        texts += [_GIVENS] * any(puzzle.givens is not None for puzzle in own)
        title = f"How to solve {kind.title} puzzles"
        boxes = _heading(press, title)
        for text in [*texts, f"Here is an example. {_READING}"]:
            boxes += _paragraph(press, text)
        boxes += _worked(press, puzzle_class(name)(**kind.example))
        pages += _flow(press, boxes, title)
    return pages


def credits(press: Press, puzzles: Sequence[Puzzle]) -> list[Page]:
    numbers: dict[str, list[int]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if credit := one_line(puzzle.meta.get("credit")):
            numbers.setdefault(credit, []).append(number)
    boxes = _heading(press, "Credits")
    boxes += _paragraph(press, "These puzzles were adapted from art, which was redrawn on a grid.")
    for credit, found in numbers.items():
        boxes += _paragraph(press, f"Puzzle{'s' * (len(found) > 1)} {joined(_spans(found), 'and')}: {credit}")
    return _flow(press, boxes, "Credits") if numbers else []


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first} to {rest[-1]}" if rest else str(first)


def _worked(press: Press, puzzle: Puzzle) -> Iterator[_Box]:
    grid, shown = np.full(puzzle._shape, -1, np.int8), 0
    scene = scene_of(puzzle, grid)
    for step in explain(puzzle):
        for row, column, value in step.cells:
            grid[row, column] = value
        # Some steps go without saying, such as that a number is on land, and they draw nothing.
        scene, before = scene_of(puzzle, grid), scene
        if scene != before and shown < _STEPS_SHOWN:
            shown += 1
            yield from _figure(press, puzzle, grid.copy(), f"{shown}. {step.text}")
    yield from _figure(press, puzzle, grid, "More steps like these finish the grid.")


def _figure(press: Press, puzzle: Puzzle, grid: Grid, caption: str) -> Iterator[_Box]:
    """A position with its caption beside it, or under it on a narrow page."""
    scene, size, width = scene_of(puzzle, grid, press.font.digit), _text_size(press), press.paper.area[0]
    cell = min(_EXAMPLE_CELL, min(press.paper.area) / max(scene.width, scene.height))
    height, indent = scene.height * cell + size, scene.width * cell + 1.5 * size
    if width - indent < 14 * size:
        yield _Box(height, lambda y: press.scene(scene, 0, y, cell))
        yield from _paragraph(press, caption)
        return
    lines = press.wrap(press.font.legible(caption, "the rules"), size, width - indent, _ANY_NUMBER)

    def draw(y: float) -> None:
        press.scene(scene, 0, y, cell)
        for at, line in enumerate(lines):
            press.line(line, size, indent, y + scene.top * cell + _LEADING * size * at, width - indent)

    yield _Box(max(height, scene.top * cell + _LEADING * size * (len(lines) + 1)), draw)


def _text_size(press: Press) -> float:
    width, height = press.paper.area
    return max(SMALLEST_TYPE, min(11, width / 33, height / 50))


def _heading(press: Press, text: str) -> list[_Box]:
    return _paragraph(press, text, 1.6)


def _paragraph(press: Press, text: str, scale: float = 1) -> list[_Box]:
    size = scale * _text_size(press)
    width = min(press.paper.area[0], 42 * size)

    def draw(line: str, y: float) -> None:
        press.line(line, size, 0, y, width)

    lines = press.wrap(press.font.legible(text, "the book's own text"), size, width, _ANY_NUMBER)
    return [*(_Box(_LEADING * size, partial(draw, line)) for line in lines), _Box(0.7 * size)]


def _centred(press: Press, texts: list[tuple[str, float]]) -> None:
    width, height = press.paper.area
    y = 0.3 * height
    for text, size in texts:
        size = max(size, SMALLEST_TYPE)
        for line in press.wrap(press.font.legible(text, "the book's own text"), size, width, 6):
            press.line(line, size, 0, y, width, "C")
            y += 1.3 * size
        y += 0.5 * size


def _flow(press: Press, boxes: Iterable[_Box], bookmark: str | None) -> list[Page]:
    """Fill as many pages as the boxes need."""
    pages: list[list[tuple[_Box, float]]] = [[]]
    y = 0.0
    for box in boxes:
        if y and y + box.height > press.paper.area[1] and box.draw:
            pages.append([])
            y = 0.0
        pages[-1].append((box, y))
        y += box.height

    def draw(placed: list[tuple[_Box, float]]) -> None:
        for box, top in placed:
            if box.draw:
                box.draw(top)

    return [Page(partial(draw, placed), None if at else bookmark) for at, placed in enumerate(pages)]
