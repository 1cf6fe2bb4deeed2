"""`fastgrid render`."""

import logging
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from fastgrid.cli.options import From, Inputs, Timeout
from fastgrid.cli.run import running
from fastgrid.core.errors import InputError, StoppedError


def _length(help: str) -> Any:
    return typer.Option(metavar="LENGTH", help=f"Books: {help}")


def render(
    inputs: Inputs,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .svg, .png, .gif or .pdf, or - for standard output. {n} is each puzzle's number.",
        ),
    ] = "-",
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="svg, png, gif or pdf, if not that of the suffix.")
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="SVG and PNG: draw the answer.")] = False,
    title: Annotated[str | None, typer.Option(help="Of the image, or of the book's title page.")] = None,
    font: Annotated[str | None, typer.Option(metavar="FILE", help="A TrueType or OpenType font.")] = None,
    cell: Annotated[int | None, typer.Option(metavar="PIXELS", help="Images: the side of a cell.")] = None,
    page: Annotated[
        str, typer.Option(metavar="SIZE", help="Books: a4, a5, letter, or a trim size such as 6x9in.")
    ] = "a4",
    per_page: Annotated[
        int | None, typer.Option(metavar="N", help="Books: puzzles a page; by default as many as suit.")
    ] = None,
    margin: Annotated[str, _length("the margin on every side.")] = "0.5in",
    gutter: Annotated[str, _length("what the margin has more at the binding.")] = "0.25in",
    min_cell: Annotated[str, _length("the smallest cell that may be printed.")] = "3.5mm",
    answers: Annotated[bool, typer.Option(help="Books: put the answers at the back.")] = True,
    timeout: Timeout = None,
    source_format: From = None,
) -> None:
    """Draw a puzzle as SVG or PNG, its solving as a GIF, or a collection as a PDF book."""
    with running() as run:
        from fastgrid.render.drawing import draw

        if output == "-" and sys.stdout.isatty():
            raise InputError("name a file to draw into, such as -o puzzle.png or -o book.pdf")
        logging.basicConfig(format="fastgrid: %(message)s", handlers=[_warnings()])

        def puzzles() -> Iterator[Any]:
            for item in run.records(inputs, source_format):
                if isinstance(item, InputError):
                    run.reject(item)
                else:
                    yield item.puzzle
            # A book without some of its puzzles is no book, and must not replace a whole one.
            if run.bad_input and "{n}" not in output:
                raise InputError("nothing was drawn")

        image: dict[str, Any] = {"solution": solution, "title": title, "font": font, "cell": cell}
        book: dict[str, Any] = {"page": page, "per_page": per_page, "margin": margin, "gutter": gutter}
        try:
            draw(
                puzzles(),
                output,
                format=to,
                min_cell=min_cell,
                answers=answers,
                timeout=timeout,
                **image,
                **book,
            )
        except StoppedError as error:
            run.timed_out = True
            run.say(error)


def _warnings() -> logging.Handler:
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    return handler
