"""`fastgrid render`."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from fastgrid.cli.options import FROM, INPUTS, INPUTS_HELP, LANGUAGE, TIMEOUT
from fastgrid.cli.run import running
from fastgrid.core.errors import InputError, StoppedError


@click.command(epilog=INPUTS_HELP)
@INPUTS
@click.option(
    "--output",
    "-o",
    default="-",
    metavar="FILE",
    help="A .svg, .png, .gif or .pdf, or - for standard output. {n} is each puzzle's number.",
)
@click.option("--to", "format", metavar="FORMAT", help="svg, png, gif or pdf, if not that of the suffix.")
@click.option("--solution", is_flag=True, help="SVG and PNG: draw the answer.")
@click.option("--title", help="Of the image, or of the book's title page.")
@click.option("--font", metavar="FILE", help="A TrueType or OpenType font.")
@click.option("--cell", type=int, metavar="PIXELS", help="Images: the side of a cell.")
@click.option(
    "--page", default="a4", metavar="SIZE", help="Books: a4, a5, letter, or a trim size such as 6x9in."
)
@click.option("--per-page", type=int, metavar="N", help="Books: puzzles a page; by default as many as suit.")
@click.option("--margin", default="0.5in", metavar="LENGTH", help="Books: the margin on every side.")
@click.option(
    "--gutter", metavar="LENGTH", help="Books: what the margin has more at the binding; 0.25in or as needed."
)
@click.option(
    "--min-cell", default="3.5mm", metavar="LENGTH", help="Books: the smallest cell that may be printed."
)
@click.option("--answers/--no-answers", default=True, help="Books: put the answers at the back.")
@click.option("--subtitle", help="Books: for the title page and the cover.")
@click.option("--author", help="Books: for those, and for a copyright page.")
@click.option("--copyright", metavar="TEXT", help="Books: your own notice, for the copyright page.")
@click.option("--front", metavar="FILE", help="Books: your own text, to go before the rules.")
@click.option("--back", metavar="FILE", help="Books: your own text, to go after the answers.")
@click.option("--large-print", is_flag=True, help="Books: no type under 16 pt.")
@click.option("--paper", help="Books for print: white, cream or colour.")
@click.option("--cover", metavar="FILE", help="Books for print: a .pdf for the wraparound cover.")
@click.option("--cover-puzzle", type=int, metavar="N", help="Books for print: the puzzle on the cover.")
@LANGUAGE
@click.option("--allow-ambiguous", is_flag=True, help="Books: take puzzles that are not proved unique.")
@TIMEOUT
@FROM
def render(inputs: Sequence[str], output: str, source_format: str | None, **options: Any) -> None:
    """Draw a puzzle as SVG or PNG, its solving as a GIF, or a collection as a PDF book."""
    with running() as run:
        from fastgrid.render.drawing import draw, files_replaced

        if output == "-" and sys.stdout.isatty():
            raise InputError("name a file to draw into, such as -o puzzle.png or -o book.pdf")

        records = run.records(inputs, source_format)
        read = [options[name] for name in ("font", "front", "back", "language") if options[name]]
        for target in filter(None, [*files_replaced(output), options["cover"]]):
            run.protect(target, read)

        def puzzles() -> Iterator[Any]:
            for item in records:
                if isinstance(item, InputError):
                    run.reject(item)
                else:
                    yield item.puzzle
            # A book without some of its puzzles is no book, and must not replace a whole one.
            if run.bad_input and "{n}" not in output:
                raise InputError("nothing was drawn")

        try:
            draw(puzzles(), output, **{name: value for name, value in options.items() if value is not None})
        except StoppedError as error:
            run.timed_out = True
            run.say(error)
