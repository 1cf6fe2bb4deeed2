"""The answers at the back of a book, in rows. Nobody writes in them, so they are as small as can be read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from fastgrid.core.drawing.scene import scene_of
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.render.flow import Block, Page, draw_down, flow, heading, title
from fastgrid.render.matter import is_picture
from fastgrid.render.press import Press, least_cell
from fastgrid.render.sheets import heading_of

_GAP, _UNDER_TITLE = 9.0, 3.0
_SIDE, _LEAST_CELL, _MOST_CELL = 76.0, 4.0, 9.0  # half as much again in large print
_TITLE_EMS, _TITLE_LINES = 10, 3  # a longer title takes more lines


class _Answer(NamedTuple):
    at: int
    puzzle: Puzzle
    solution: Grid
    cell: float
    width: float
    """With its title."""


def answer_pages(press: Press, puzzles: Sequence[Puzzle], solutions: Sequence[Grid]) -> list[Page]:
    answers: list[_Answer] = []
    measured = (_measured(press, at, puzzle, solutions[at]) for at, puzzle in enumerate(puzzles))
    # Answers of one size stand in the same columns, whatever their titles.
    for _, group in groupby(measured, lambda answer: max(answer.puzzle._shape)):
        run = list(group)
        widest = max(answer.width for answer in run)
        answers += [answer._replace(width=widest) for answer in run]
    rows: list[list[_Answer]] = []
    for answer in answers:
        if rows and len(rows[-1]) < _columns(press, [*rows[-1], answer]):
            rows[-1].append(answer)
        else:
            rows.append([answer])
    name = press.design.say("answers")
    return flow(press, [*heading(press, name), *(b for row in rows for b in _row(press, row))], name)


def _measured(press: Press, at: int, puzzle: Puzzle, solution: Grid) -> _Answer:
    (width, height), style, text = press.geometry.area, press.style(8), heading_of(at, puzzle.title)
    cell = min(max(_SIDE / max(puzzle._shape), _LEAST_CELL), _MOST_CELL) * (
        1.5 if press.design.large_print else 1
    )
    legible = least_cell(press.design, scene_of(puzzle, None, press.font.digit, bare=True))
    title_height = title(press, text, style, most=_TITLE_LINES).height + _UNDER_TITLE
    cell = min(
        max(cell, legible), width / (puzzle.width + 0.1), (height - title_height) / (puzzle.height + 0.1)
    )
    span = min(
        press.measure(text, style) + 0.01, max(_TITLE_EMS * style.size, press.unbroken_width(text, style))
    )
    while span < width and len(press.wrap(text, style, span)) > _TITLE_LINES:
        span *= 1.2
    # A title has the page's width if its grid leaves no height for a further line.
    roomy = cell * puzzle.height + 1.2 * _TITLE_LINES * style.size + _UNDER_TITLE < height
    return _Answer(at, puzzle, solution, cell, min(max(cell * puzzle.width, span), width) if roomy else width)


def _columns(press: Press, row: list[_Answer]) -> int:
    return max(int((press.geometry.area[0] + _GAP) // (max(answer.width for answer in row) + _GAP)), 1)


def _row(press: Press, row: list[_Answer]) -> list[Block]:
    pitch = (press.geometry.area[0] + _GAP) / _columns(press, row)
    titles = [
        title(
            press,
            heading_of(at, puzzle.title),
            press.style(8),
            "C",
            _TITLE_LINES,
            (place * pitch, pitch - _GAP),
        )
        for place, (at, puzzle, *_) in enumerate(row)
    ]
    top = max(block.height for block in titles) + _UNDER_TITLE

    def draw(y: float) -> None:
        for place, (answer, block) in enumerate(zip(row, titles, strict=True)):
            scene = scene_of(answer.puzzle, answer.solution, press.font.digit, bare=True)
            corner = place * pitch + (pitch - _GAP - scene.width * answer.cell) / 2, y + top
            draw_down([block], y + top - _UNDER_TITLE - block.height)
            press.scene(scene, *corner, answer.cell)
            if is_picture(answer.puzzle):  # filled again, as so many rules across it would hide it
                press.scene(replace(scene, rules=[]), *corner, answer.cell)

    height = top + max(answer.cell * answer.puzzle.height for answer in row)
    return [Block(height, draw, answers=[answer.at for answer in row]), Block(_GAP + 1)]
