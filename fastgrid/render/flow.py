"""Running text: headings, paragraphs and figures as blocks, which flow from page to page."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from fastgrid.render.press import Press, Style

LEADING = 1.4


class Page(NamedTuple):
    draw: Callable[[], None]
    bookmark: str | None = None
    """What the contents and the PDF's outline call the part that begins here."""
    numbered: bool = True
    on_the_right: bool = False
    answers: Sequence[int] = ()
    """The places of the puzzles whose answers it holds."""


BLANK = Page(lambda: None, numbered=False)


class Block(NamedTuple):
    """Something that stays on one page. It draws itself with its top at a given depth."""

    height: float
    draw: Callable[[float], None] | None = None
    """None for a space."""
    keep: bool = False
    """Whether the next block must be on the same page."""
    answers: Sequence[int] = ()


def text_style(press: Press, scale: float = 1, bold: bool = False) -> Style:
    """The style of running text, which suits the page, or a multiple of it."""
    width, height = press.geometry.area
    return press.style(scale * press.style(min(11, width / 33, height / 50)).size, bold)


def title(
    press: Press, text: str, style: Style, align: str = "C", most: int = 6, span: tuple[float, float] = (0, 0)
) -> Block:
    """`span` is its left edge and its width, if not those of the type area."""
    x, width = span[0], span[1] or press.geometry.area[0]
    style, lines = press.fit(text, style, width, most)

    def draw(y: float) -> None:
        for at, line in enumerate(lines):
            press.line(line, style, x, y + 1.2 * style.size * at, width, align)

    return Block(1.2 * style.size * len(lines), draw, keep=True)


def heading(press: Press, text: str, scale: float = 1.6) -> list[Block]:
    style = text_style(press, scale, bold=True)
    return [title(press, text, style, "L", 20), Block((scale - 0.85) * text_style(press).size, keep=True)]


def paragraph(press: Press, *texts: str, scale: float = 1) -> list[Block]:
    """Each text begins a new line. Neither the first line nor the last is left alone on a page."""
    style = text_style(press, scale)
    width = min(press.geometry.area[0], 42 * text_style(press).size)
    lines = [line for text in texts for line in press.wrap(text, style, width) or [""]]

    def draw(line: str, y: float) -> None:
        press.line(line, style, 0, y, width)

    blocks = [
        Block(LEADING * style.size, partial(draw, line), len(lines) > 1 and at in (0, len(lines) - 2))
        for at, line in enumerate(lines)
    ]
    return [*blocks, Block(0.7 * style.size)]


def draw_down(blocks: Iterable[Block], y: float) -> float:
    """Draw blocks one under another, and return the depth that they reach."""
    for block in blocks:
        if block.draw:
            block.draw(y)
        y += block.height
    return y


def flow(press: Press, blocks: Iterable[Block], bookmark: str | None) -> list[Page]:
    """Fill as many pages as the blocks need."""
    pages: list[list[Block]] = [[]]
    depth = 0.0
    for block in blocks:
        if depth and block.draw and depth + block.height > press.geometry.area[1]:
            last = pages[-1]
            staying = next((at for at in range(len(last), 0, -1) if not last[at - 1].keep), len(last))
            if sum(kept.height for kept in last[staying:]) + block.height > press.geometry.area[1]:
                staying = len(last)
            pages[-1:] = last[:staying], last[staying:]
            depth = sum(kept.height for kept in pages[-1])
        pages[-1].append(block)
        depth += block.height

    def draw(placed: list[Block]) -> None:
        draw_down(placed, 0)

    return [
        Page(partial(draw, placed), None if at else bookmark, answers=[n for b in placed for n in b.answers])
        for at, placed in enumerate(pages)
    ]
