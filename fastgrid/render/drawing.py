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
from fastgrid.engine.catalogue import Language, catalogue_of
from fastgrid.formats.io.draft import reporting
from fastgrid.formats.io.sink import Sink, Target
from fastgrid.render import raster
from fastgrid.render.book import Book
from fastgrid.render.cover import Cover
from fastgrid.render.design import MOST_IN_A_BOOK, USUAL_GUTTER, design_of
from fastgrid.render.fonts import Font
from fastgrid.render.proving import solution_of
from fastgrid.render.sheets import name_of
from fastgrid.tutoring import explain

FORMATS = ("svg", "png", "gif", "pdf")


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
    subtitle: str | None = None,
    author: str | None = None,
    copyright: str | None = None,
    front: str | os.PathLike[str] | None = None,
    back: str | os.PathLike[str] | None = None,
    large_print: bool = False,
    paper: str | None = None,
    cover: Target | None = None,
    cover_puzzle: int | None = None,
    language: Language = None,
    allow_ambiguous: bool = False,
    timeout: float | None = None,
    cancel: Cancel | None = None,
) -> None:
    """Draw a puzzle or its `solution` as SVG or PNG, its solving as a GIF, or many puzzles as a PDF book.

    The format is told from the target's suffix, unless it is named; a stream gets SVG. `{n}` in a path
    stands for each puzzle's number, for an image of each. `cell` is in pixels. The options from `page`
    to `cover_puzzle` shape a book, and take lengths such as "5mm" or "0.5in". By default the gutter is
    0.25 in, or what print on demand asks of a thick book. `front` and `back` are text files, and `cover`
    is a second PDF to write. Each puzzle of a book is proved unique, or
    InputError is raised, unless `allow_ambiguous`. `timeout` is for solving each puzzle;
    StoppedError is raised if it passes or `cancel` is set.
    """
    format = _format_for(target, format)
    check_stops(timeout, cancel)
    cell = None if cell is None else whole_number(cell, "the cell's pixels", 4, 1000)
    words = catalogue_of(language)
    if cover is not None:
        check_cover(cover, target, format)
    if solution and format in ("gif", "pdf"):
        raise InputError(f"only SVG and PNG show a solution alone; a {format.upper()} ends with it")
    deadline, items = Deadline(None, cancel), _each(puzzles)

    def answer(puzzle: Puzzle, name: str) -> Grid:
        return solution_of(puzzle, name, allow_ambiguous or format != "pdf", timeout, cancel)

    if format == "pdf":
        collection = list(islice(items, MOST_IN_A_BOOK + 1))
        design = design_of(
            title=title, subtitle=subtitle, author=author, copyright=copyright, front=front, back=back,
            language=language, font=font, large_print=large_print, paper=paper, cover=cover, page=page,
            per_page=per_page, margin=margin, gutter=gutter, min_cell=min_cell, answers=answers,
            cover_puzzle=cover_puzzle, allow_ambiguous=allow_ambiguous, count=len(collection),
        )  # fmt: skip
        with reporting("the book's temporary copy of its font"):
            book = Book(collection, answer, design, deadline).printed()
            wraparound = b"" if cover is None else Cover(collection, book, design).pdf()
        _save(book.pdf, target)
        if cover is not None:
            _save(wraparound, cover)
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
        cells = answer(puzzle, name_of(puzzle, number)) if solution else None
        data: str | bytes
        if typeface is None:
            data = svg([scene_of(puzzle, cells)], heading, cell or 24)
        elif format == "png":
            data = raster.png(scene_of(puzzle, cells, typeface.digit), heading, typeface, cell)
        else:
            steps = explain(puzzle, language=language, timeout=timeout, cancel=cancel)
            if steps and steps[-1].technique == "stopped":
                raise StoppedError(f"{name_of(puzzle, number)}: {steps[-1].params['reason']}")
            data = raster.gif(puzzle, steps, heading, typeface, cell, words, deadline)
        _save(data, pattern.replace("{n}", str(number)) or target)


def check_cover(cover: Target, book: Target | None = None, format: str = "pdf") -> None:
    """Refuse a cover that could not be written, or that would take the place of its book."""
    if format != "pdf":
        raise InputError(
            f"only a PDF book has a cover, not {'an' if format == 'svg' else 'a'} {format.upper()}"
        )
    if not isinstance(cover, (str, os.PathLike)):
        Sink(cover)  # which refuses what is no open file
    elif PurePath(cover).suffix.lower() != ".pdf":
        raise InputError("the name of a cover must end in .pdf", os.fspath(cover))
    elif not os.path.isdir(os.path.dirname(cover) or os.curdir):
        raise InputError("the cover's folder does not exist", os.fspath(cover))
    elif isinstance(book, (str, os.PathLike)) and os.path.realpath(cover) == os.path.realpath(book):
        raise InputError("the cover and the book need a file each", os.fspath(cover))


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
