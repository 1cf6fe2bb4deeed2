"""The pages of a book that hold no puzzle: its title, contents, section openings, credits and so on."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from fastgrid.core.drawing.scene import BLACK
from fastgrid.core.drawing.words import LONGEST_CREDIT, capitalised, one_line
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS
from fastgrid.render.design import Design
from fastgrid.render.flow import BLANK, LEADING, Block, Page, flow, heading, paragraph, text_style, title
from fastgrid.render.press import Press
from fastgrid.render.prose import Paragraph


def is_picture(puzzle: Puzzle) -> bool:
    """Whether a puzzle was made from art, so that its title names what the solution shows."""
    meta = puzzle.meta
    return bool(meta.get("credit") or meta.get("subject")) or "picture" in str(meta.get("generator"))


def title_pages(press: Press, puzzles: Sequence[Puzzle]) -> list[Page]:
    """The title page, and the copyright page on its back."""
    design, (width, height) = press.design, press.geometry.area
    blocks = _titled(press, design.title, min(40, width / 11))
    blocks += [title(press, design.subtitle, text_style(press, 1.4), most=12), Block(0.1 * height)]
    blocks += [title(press, design.author, text_style(press, 1.4, bold=True))]
    pages = _placed(press, blocks, 0.35)
    if not design.author and not design.copyright:
        return [*pages, BLANK]
    texts = [
        list(filter(None, [design.title, design.subtitle])),
        design.copyright or [design.say("copyright", author=design.author), design.say("rights")],
        [design.say("art_rights")] * any(puzzle.meta.get("credit") for puzzle in puzzles),
    ]
    blocks = [block for lines in texts if lines for block in paragraph(press, *lines, scale=0.85)]
    return pages + _placed(press, blocks, 1)


def opening(press: Press, name: str, puzzles: Sequence[Puzzle], first: int) -> list[Page]:
    """The first page of a section, whose puzzles are numbered from `first`."""
    design, style = press.design, text_style(press, 1.1)
    lines = kinds_of(design, puzzles), sizes_of(design, puzzles), levels_of(design, puzzles)
    blocks = _titled(press, name, 2.4 * text_style(press).size)
    for line in filter(None, (*lines, _numbered(design, range(first, first + len(puzzles))))):
        blocks += [title(press, capitalised(line), style), Block(0.5 * style.size)]
    page, *rest = _placed(press, blocks, 0.35)
    return [page._replace(bookmark=name, on_the_right=True), *rest]


def kinds_of(design: Design, puzzles: Sequence[Puzzle]) -> str:
    kinds = dict.fromkeys(puzzle.kind for puzzle in puzzles)
    return design.words.all_of([design.words.say(f"{kind}_book", "name") for kind in kinds])


def sizes_of(design: Design, puzzles: Sequence[Puzzle]) -> str:
    """A picture's grid may have shrunk on one side, so it counts as the frame of all that are as long."""
    frames: dict[object, tuple[int, int]] = {}
    for puzzle in puzzles:
        key = max(puzzle._shape) if is_picture(puzzle) else puzzle._shape
        width, height = frames.get(key, (0, 0))
        frames[key] = max(width, puzzle.width), max(height, puzzle.height)
    sides = sorted(set(frames.values()), key=lambda size: (size[0] * size[1], size))
    smallest, largest = (f"{width}×{height}" for width, height in (sides[0], sides[-1]))
    return design.say("sizes", smallest=smallest, largest=largest) if len(sides) > 1 else smallest


def levels_of(design: Design, puzzles: Sequence[Puzzle]) -> str:
    levels = [design.say(level) for level in LEVELS if any(p.meta.get("level") == level for p in puzzles)]
    return design.say("levels", easiest=levels[0], hardest=levels[-1]) if len(levels) > 1 else "".join(levels)


def contents(press: Press, entries: list[str], numbers: list[int]) -> list[Page]:
    """List the entries. Their page numbers need not be in `numbers` until it is drawn."""
    style, width = text_style(press), press.geometry.area[0]
    room = width - press.measure(" 0000", style)

    def draw(at: int, lines: list[str], y: float) -> None:
        for line in lines[:-1]:
            press.line(line, style, 0, y, room)
            y += LEADING * style.size
        dots = int((room - press.measure(lines[-1], style)) // press.measure(" .", style)) - 1
        press.line(lines[-1], style, 0, y, room)
        press.line(" ." * dots, style, 0, y, room, "R")
        press.line(str(numbers[at]), style, 0, y, width, "R")

    blocks = heading(press, press.design.say("contents"))
    for at, entry in enumerate(entries):
        lines = press.wrap(entry, style, room, 3) or [""]
        blocks.append(Block((LEADING * len(lines) + 0.7) * style.size, partial(draw, at, lines)))
    return flow(press, blocks, None)


def own_text(press: Press, paragraphs: list[Paragraph]) -> list[Page]:
    """The author's text. A heading at its start is its entry in the contents."""
    if not paragraphs:
        return []
    blocks = []
    for at, (lines, is_heading) in enumerate(paragraphs):
        blocks += heading(press, lines[0], 1.2 if at else 1.6) if is_heading else paragraph(press, *lines)
    return flow(press, blocks, paragraphs[0].lines[0] if paragraphs[0].is_heading else None)


def credits(press: Press, puzzles: Sequence[Puzzle]) -> list[Page]:
    design, numbers = press.design, dict[str, list[int]]()
    for number, puzzle in enumerate(puzzles, 1):
        if credit := str(puzzle.meta.get("credit") or "").strip():
            numbers.setdefault(credit, []).append(number)
    if not numbers:
        return []
    blocks = heading(press, design.say("credits")) + paragraph(press, design.say("adapted"))
    for credit, found in numbers.items():
        first, *rest = (one_line(line, LONGEST_CREDIT) for line in credit[:LONGEST_CREDIT].splitlines())
        first = design.say("credit", puzzles=_numbered(design, found), credit=first)
        blocks += paragraph(press, first, *rest, scale=0.85)
    return flow(press, blocks, design.say("credits"))


def _numbered(design: Design, numbers: Sequence[int]) -> str:
    """Name puzzles, as in "Puzzles 1 to 9 and 11"."""
    if len(numbers) == 1:
        return design.say("numbered_one", number=numbers[0])
    spans = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(design.say("span", first=first, last=rest[-1]) if rest else str(first))
    return design.say("numbered_many", numbers=design.words.all_of(spans))


def _titled(press: Press, text: str, size: float) -> list[Block]:
    """A large title over a short rule."""
    width = press.geometry.area[0]
    rule = Block(size, lambda y: press.box(0.42 * width, y, 0.16 * width, 1.5, BLACK))
    return [title(press, text, press.style(size, bold=True), most=8), Block(0.6 * size), rule]


def _placed(press: Press, blocks: list[Block], share: float) -> list[Page]:
    """An unnumbered page, with such a share of its spare height above the blocks."""
    spare = max(press.geometry.area[1] - sum(block.height for block in blocks), 0)
    return [page._replace(numbered=False) for page in flow(press, [Block(share * spare), *blocks], None)]
