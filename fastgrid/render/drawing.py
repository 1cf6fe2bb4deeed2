"""The one call that draws puzzles, in any of the picture formats."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import PurePath
from reprlib import repr as short

from fastgrid.core.deadline import Cancel, Deadline
from fastgrid.core.drawing.scene import scene_of
from fastgrid.core.drawing.svg import svg
from fastgrid.core.drawing.words import one_line
from fastgrid.core.errors import InputError, StoppedError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import as_puzzle
from fastgrid.engine.catalogue import Language
from fastgrid.formats.io.draft import reporting
from fastgrid.formats.io.sink import Sink, Target
from fastgrid.render import book, raster
from fastgrid.render.design import USUAL_GUTTER, design_of
from fastgrid.render.fonts import Font
from fastgrid.render.proving import solution_of
from fastgrid.tutoring import explain

FORMATS = ("svg", "png", "gif", "pdf")
MOST_IN_A_BOOK = 10_000


def draw(
    puzzles: Puzzle | Iterable[Puzzle],
    target: Target,
    *,
    format: str | None = None,
    solution: bool = False,
    title: str | None = None,
    font: str | os.PathLike[str] | None = None,
    cell: int | None = None,
    page: str = "a4",
    per_page: int | None = None,
    margin: str | float = "0.5in",
    gutter: str | float = USUAL_GUTTER,
    min_cell: str | float = "3.5mm",
    answers: bool = True,
    cover: Target | None = None,
    language: Language = None,
    allow_ambiguous: bool = False,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> None:
    """Draw a puzzle or its `solution` as SVG or PNG, its solving as a GIF, or many puzzles as a PDF book.

    The format is told from the target's suffix, unless it is named; a stream gets SVG. `{n}` in a path
    stands for each puzzle's number, for an image of each. `cell` is in pixels. The options from `page`
    to `answers` shape a book, and take lengths such as "5mm" or "0.5in". By default the gutter is
    0.25 in, or what print on demand asks of a thick book. Each puzzle of a book is proved unique, or
    InputError is raised, unless `allow_ambiguous`. `timeout` is for solving each puzzle;
    StoppedError is raised if it passes or `cancel` is set.
    """
    format = _format_for(target, format)
    check_stops(timeout, cancel)
    cell = None if cell is None else whole_number(cell, "the cell's pixels", 4, 1000)
    if cover is not None:
        raise InputError("a cover cannot be drawn yet")
    if solution and format in ("gif", "pdf"):
        raise InputError(f"only SVG and PNG show a solution alone; a {format.upper()} ends with it")
    deadline, items = Deadline(None, cancel), _each(puzzles)

    def answer(puzzle: Puzzle, name: str) -> Grid:
        return solution_of(puzzle, name, allow_ambiguous or format != "pdf", timeout, cancel)

    if format == "pdf":
        design = design_of(title, font, page, per_page, margin, gutter, min_cell, answers)
        collection = list(islice(items, MOST_IN_A_BOOK + 1))
        if len(collection) > MOST_IN_A_BOOK:
            raise InputError(f"the book is past the limit of {MOST_IN_A_BOOK:,} puzzles")
        with reporting("the book's temporary copy of its font"):
            pdf = book.book(collection, answer, design, deadline)
        _save(pdf, target)
        return

    pattern = os.fspath(target) if isinstance(target, (str, os.PathLike)) else ""
    if "{n}" not in pattern:
        head = list(islice(items, 2))
        if len(head) > 1:
            raise InputError(f"one {format.upper()} shows one puzzle; put {{n}} in its name, or make a .pdf")
        items = iter(head)
    if format == "svg" and font is not None:
        raise InputError("an SVG is shown in the viewer's fonts; a font is for PNG, GIF and PDF")
    typeface = None if format == "svg" else Font(font)
    for number, puzzle in enumerate(items, 1):
        deadline.insist()
        heading = one_line(puzzle.title if title is None else title)
        cells = answer(puzzle, book.name_of(puzzle, number)) if solution else None
        data: str | bytes
        if typeface is None:
            data = svg([scene_of(puzzle, cells)], heading, cell or 24)
        elif format == "png":
            data = raster.png(scene_of(puzzle, cells, typeface.digit), heading, typeface, cell)
        else:
            steps = explain(puzzle, language=language, timeout=timeout, cancel=cancel)
            if steps and steps[-1].technique == "stopped":
                raise StoppedError(f"{book.name_of(puzzle, number)}: {steps[-1].params['reason']}")
            data = raster.gif(puzzle, steps, heading, typeface, cell, deadline)
        _save(data, pattern.replace("{n}", str(number)) or target)


def files_replaced(target: str) -> list[str]:
    """Return the paths that drawing to a target may replace: with `{n}`, all that match."""
    numbered = glob.glob(glob.escape(target).replace("{n}", "[1-9]*")) if "{n}" in target else []
    return numbered or [target]


def _format_for(target: Target, format: object) -> str:
    if format is None:
        named = isinstance(target, (str, os.PathLike)) and target != "-"
        format = PurePath(str(target)).suffix[1:] if named else "svg"
    if str(format).lower() not in FORMATS:
        raise InputError(f"the suffix or the format must be one of {', '.join(FORMATS)}, not {short(format)}")
    return str(format).lower()


def _each(puzzles: object) -> Iterator[Puzzle]:
    empty = True
    for puzzle in (
        puzzles if isinstance(puzzles, Iterable) and not isinstance(puzzles, (str, Mapping)) else [puzzles]
    ):
        empty = False
        yield as_puzzle(puzzle)
    if empty:
        raise InputError("there are no puzzles to draw")


def _save(data: str | bytes, target: Target) -> None:
    with Sink(target) as sink:
        if isinstance(data, str):
            sink.write(data)
        else:
            sink.write_whole(data)
