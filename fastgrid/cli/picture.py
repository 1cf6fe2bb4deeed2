"""`fastgrid picture`."""

import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from fastgrid.cli.options import JOBS, JSON, OUTPUT, TIMEOUT, TO
from fastgrid.cli.run import Run, running
from fastgrid.core.declaring import DIFFICULTY
from fastgrid.core.errors import FastgridError, ImpossibleError, InputError, StoppedError
from fastgrid.core.options import as_size
from fastgrid.nonogram.kind import COLOURS

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle


@click.command(epilog="An IMAGE is a file, a folder of them, or - for standard input.")
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("--size", metavar="WIDTHxHEIGHT", help="Stretch to this many cells.")
@click.option("--longest", type=int, metavar="N", help="Keep the aspect, with N cells on the longer side.")
@click.option("--colours", "--colors", type=int, metavar="N", help=COLOURS.help.capitalize())
@click.option("--difficulty", metavar="NAME", help=DIFFICULTY.help)
@click.option("--givens", is_flag=True, help="Keep the picture exact, and reveal a few cells instead.")
@click.option(
    "--direct", is_flag=True, help="Need only line logic, with no what-if. It may change more cells."
)
@click.option(
    "--threshold", type=float, help="Fill cells darker than this, from 0 to 1. By default it is chosen."
)
@click.option("--invert", is_flag=True, help="Fill the light cells.")
@TIMEOUT
@JOBS
@JSON
@OUTPUT
@TO
def picture(
    images: Sequence[str],
    size: str | None,
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
    output: str | None,
    to: str | None,
    **options: Any,
) -> None:
    """Turn images into nonograms that are unique and need no guess."""
    with running() as run:
        from fastgrid import pictures
        from fastgrid.bulk.threads import ordered_map
        from fastgrid.bulk.writing import format_for, write_to
        from fastgrid.core.options import as_jobs, check_stops

        warnings.filterwarnings("ignore", module="PIL")
        width, height = (None, None) if size is None else as_size(size)
        pictures.check_options(width, height, **options)
        check_stops(timeout, None)
        format = format_for(output or "-", to) if output or to or as_json else None
        sources, stop = [found for name in images for found in _images_in(name)], Event()

        def work(source: str | InputError) -> Any:
            if isinstance(source, InputError):
                return source
            image = io.BytesIO(sys.stdin.buffer.read()) if source == "-" else source
            try:
                return pictures.picture(image, width, height, timeout=timeout, cancel=stop, **options)
            except InputError as error:
                return InputError(error.cause, error.source or "standard input")
            except ImpossibleError as error:
                return InputError(str(error), "standard input" if source == "-" else source)
            except StoppedError as error:
                return error

        made = closing(ordered_map(work, sources, min(as_jobs(jobs), len(sources)), stop))
        run.protect(output, [source for source in sources if isinstance(source, str)])
        with run.output(output) as sink, run.progress(len(sources), lambda: "pictures") as bar, made as each:

            def puzzles() -> Iterator["Puzzle"]:
                for source, outcome in zip(sources, each, strict=True):
                    bar.done += 1
                    if isinstance(outcome, StoppedError):
                        run.leave_out(f"{source}: {outcome}")
                    elif isinstance(outcome, FastgridError):
                        run.reject(outcome)
                    elif format is None:
                        run.writer(sink)(_as_text(str(source), outcome, run))
                    else:
                        run.say(f"{source}: {_summary(outcome)}")
                        yield outcome

            write_to(run.writer(sink), puzzles(), format or "jsonl")


def _images_in(name: str) -> "list[str | InputError]":
    from fastgrid.formats.reading import files_below
    from fastgrid.nonogram.picture.image import suffixes

    if not os.path.isdir(name):
        return [name]
    known = suffixes()
    found: list[str | InputError] = [*map(str, files_below(Path(name), lambda p: p.suffix.lower() in known))]
    return found or [InputError("the folder holds no images", name)]


def _summary(puzzle: "Puzzle") -> str:
    cells, size = puzzle.width * puzzle.height, f"{puzzle.width}x{puzzle.height}"
    count = len(puzzle.meta.get("changed", ())) if puzzle.givens is None else int((puzzle.givens >= 0).sum())
    size += f", {puzzle.meta['level']}" if "level" in puzzle.meta else ""
    if not count:
        return f"{size}, unique as drawn"
    verb = "changed" if puzzle.givens is None else "revealed"
    return f"{size}, unique with {count} of {cells} cells {verb} ({count / cells:.1%})"


def _as_text(source: str, puzzle: "Puzzle", run: Run) -> str:
    """The answer, with marks of their own for the cells that were changed or revealed."""
    from fastgrid.render.text import GIVEN_KEY, given_notes, printable

    cells = puzzle.solution
    assert cells is not None
    notes = {(y, x): "+" if cells[y, x] else "-" for y, x in puzzle.meta.get("changed", ())}
    key = "; + was added, - was taken away" if notes else ""
    if puzzle.givens is not None:
        notes, key = given_notes(puzzle), GIVEN_KEY
    return f"{printable(source)}: {_summary(puzzle)}{key}\n{run.draw(puzzle, cells, notes)}\n\n"
