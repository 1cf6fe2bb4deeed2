"""The pages that teach a book's reader: each kind's rules, and the techniques that its puzzles need."""

from collections.abc import Iterator, Sequence, Set
from itertools import chain

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.drawing.scene import GUIDE, Box, Scene, scene_of
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import declaration, puzzle_class
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import Step
from fastgrid.render.flow import LEADING, Block, Page, flow, heading, paragraph, text_style
from fastgrid.render.press import Press, least_cell
from fastgrid.tutoring import explain

_STEPS_SHOWN = 3
_SECONDS_TO_EXPLAIN = 10  # only a puzzle that needs a search takes so long


def techniques_of(puzzles: Sequence[Puzzle], deadline: Deadline) -> dict[str, set[str]]:
    """Return, for each kind, the techniques that explain its puzzles."""
    used: dict[str, set[str]] = {}
    for puzzle in puzzles:
        steps = explain(puzzle, timeout=_SECONDS_TO_EXPLAIN, cancel=deadline)
        deadline.insist()
        own = used.setdefault(puzzle.kind, set())
        own.update(link.technique for step in steps for link in (step, *step.chain))
        if own & {"search", "stopped"}:
            own |= {"search", "what_if"}
    return used


def instructions(press: Press, puzzles: Sequence[Puzzle], techniques: dict[str, set[str]]) -> list[Page]:
    pages = []
    for kind, used in techniques.items():
        pages += _rules(press, kind, [puzzle for puzzle in puzzles if puzzle.kind == kind])
        pages += _techniques(press, kind, used)
    return pages


def _rules(press: Press, kind: str, puzzles: list[Puzzle]) -> list[Page]:
    """A kind's rules, and the first steps of a small puzzle."""
    design, declared = press.design, declaration(kind)
    names = "how_to_solve", "rules", *filter(None, dict.fromkeys(map(declared.further_rule, puzzles)))
    title, *texts = (design.words.say(f"{kind}_book", name) for name in names)
    texts += [design.say("colours_rule")] * any(puzzle.palette for puzzle in puzzles)
    texts += [design.say("givens_rule")] * any(puzzle.givens is not None for puzzle in puzzles)
    blocks = heading(press, title)
    for text in [*texts, design.say("example")]:
        blocks += paragraph(press, text)
    example, figures = puzzle_class(kind)(**declared.example), list[list[Block]]()
    scene = scene_of(example, None, press.font.digit)
    for step, grid in _positions(press, example):
        # Some steps go without saying, such as that a number is on land, and they draw nothing.
        scene, before = scene_of(example, grid, press.font.digit), scene
        if scene != before and len(figures) < _STEPS_SHOWN:
            figures.append(_figure(press, scene, [f"{len(figures) + 1}. {step.text}"]))
    last = _figure(press, scene, [design.say("more_steps")])
    # A step is dropped if that saves a page.
    choices = (chain(blocks, *figures[:count], last) for count in (_STEPS_SHOWN, _STEPS_SHOWN - 1))
    return min((flow(press, choice, title) for choice in choices), key=len)


def _techniques(press: Press, kind: str, used: Set[str]) -> list[Page]:
    design = press.design
    own, common = design.words.sections[f"{kind}_book"], design.words.sections["book"]
    described = own | {name: common[name] for name in ("what_if", "search")}
    needed = [name for name in described if name in used]
    title = str(own["techniques"])
    blocks = heading(press, title) + paragraph(press, design.say("techniques_needed"))
    for name in needed:
        *entry, last_line, space = heading(press, described[name][0], 1) + paragraph(
            press, described[name][1]
        )
        blocks += [*(block._replace(keep=True) for block in entry), last_line, space]
        blocks += _worked_what_if(press, kind) if name == "what_if" else []
    return flow(press, blocks, title) if needed else []


def _worked_what_if(press: Press, kind: str) -> list[Block]:
    """The position at which a small puzzle first needs one, with the cell in question shaded."""
    example = puzzle_class(kind)(**declaration(kind).hard_example)
    step, grid = next(pair for pair in _positions(press, example) if pair[0].technique == "what_if")
    row, column, _ = step.cells[0]
    grid[row, column] = -1
    scene = scene_of(example, grid, press.font.digit)
    scene.boxes.append(Box(scene.left + column, scene.top + row, 1, 1, GUIDE))
    return _figure(press, scene, [link.text for link in (*step.chain[:-1], step)])


def _positions(press: Press, puzzle: Puzzle) -> Iterator[tuple[Step, Grid]]:
    """Yield each step, and the grid after it."""
    grid = np.full(puzzle._shape, -1, np.int8)
    for step in explain(puzzle, language=press.design.language):
        for row, column, value in step.cells:
            grid[row, column] = value
        yield step, grid


def _figure(press: Press, scene: Scene, captions: list[str]) -> list[Block]:
    """A position with its captions beside it, or under it on a narrow page."""
    style, (width, height) = text_style(press), press.geometry.area
    cell = min(max(14, 1.1 * least_cell(press.design, scene)), width / scene.width, height / scene.height)
    depth, indent, leading = (
        scene.height * cell + style.size,
        scene.width * cell + 1.5 * style.size,
        LEADING * style.size,
    )
    lines = [
        line for text in captions for line in press.wrap(text, style, max(width - indent, 14 * style.size))
    ]
    needed = scene.top * cell + leading * len(lines) + style.size
    if width - indent < 14 * style.size or needed > height:
        return [
            Block(depth, lambda y: press.scene(scene, 0, y, cell), keep=True),
            *paragraph(press, *captions),
        ]

    def draw(y: float) -> None:
        press.scene(scene, 0, y, cell)
        for at, line in enumerate(lines):
            press.line(line, style, indent, y + scene.top * cell + leading * at, width - indent)

    return [Block(max(depth, needed), draw)]
