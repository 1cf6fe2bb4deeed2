"""`fastgrid pack`."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from fastgrid.cli.options import JOBS, LANGUAGE, records_shard_format
from fastgrid.cli.run import Run, running
from fastgrid.core.errors import InputError, StoppedError

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle


@click.command()
@click.argument("source", metavar="PLAN")
@click.option(
    "--output",
    "-o",
    "outputs",
    multiple=True,
    default=["-"],
    metavar="FILE",
    help="A .pdf for a book, or any file or folder of puzzles. It may be repeated.",
)
@click.option("--to", metavar="FORMAT", help="The output's format, if not that of its suffix.")
@click.option("--cover", metavar="FILE", help="A .pdf for the book's wraparound cover.")
@LANGUAGE
@click.option("--allow-ambiguous", is_flag=True, help="Take a file's puzzles that are not proved unique.")
@JOBS
@click.option("--timeout", type=float, metavar="SECONDS", help="The time allowed for making all the puzzles.")
def pack(
    source: str,
    outputs: Sequence[str],
    to: str | None,
    cover: str | None,
    language: str | None,
    allow_ambiguous: bool,
    jobs: int | None,
    timeout: float | None,
) -> None:
    """Make a whole book or level pack from a plan in TOML."""
    with running() as run:
        from fastgrid.bulk.writing import format_for
        from fastgrid.core.deadline import Deadline
        from fastgrid.core.options import as_jobs, check_stops
        from fastgrid.packs.books import check_book, draw_book
        from fastgrid.packs.packing import Packer
        from fastgrid.packs.plans import read_plan
        from fastgrid.render.drawing import FORMATS, draw, files_replaced

        check_stops(timeout, None)
        if to and len(outputs) > 1:
            raise InputError("--to is for one output; with several, their suffixes give their formats")
        targets = [*outputs, *filter(None, [cover])]
        for at, target in enumerate(targets):
            if os.path.realpath(target) in map(os.path.realpath, targets[:at]):
                raise InputError("it is named for two outputs", target)
        plan, drawings, records = read_plan(source, allow_ambiguous, language), {}, {}
        for output in outputs:
            if (drawn := (to or output).rpartition(".")[2].lower()) in FORMATS:
                drawings[output] = drawn
            else:
                sharded = records_shard_format(output, to, None)
                records[output] = sharded or format_for(output, to), bool(sharded)
        for target in targets:
            for replaced in files_replaced(target) if target in drawings else [target]:
                run.protect(replaced, plan.files)
        books = [output for output, format in drawings.items() if format == "pdf"]
        if books or cover is not None:
            check_book(plan, cover)
        try:
            with run.progress(sum(section.count for section in plan.sections), lambda: "puzzles") as bar:

                def found() -> None:
                    bar.done += 1

                puzzles = Packer(plan, as_jobs(jobs), Deadline(timeout), found).puzzles()
            # The drawings go first: if one is refused, the records of the last good book are kept.
            with run.progress(None, lambda: "drawing"):
                for book in books:
                    draw_book(plan, puzzles, book, cover)
                if cover is not None and not books:
                    draw_book(plan, puzzles, None, cover)
                for output, format in drawings.items():
                    if format != "pdf":
                        draw(puzzles, output, format=format, **plan.book)
        except StoppedError as error:
            run.timed_out = True
            run.say(error)
            return
        for output, (format, in_shards) in records.items():
            if in_shards:
                from fastgrid.bulk.shards.converting import convert_folder
                from fastgrid.formats.reading import Located

                located = (Located(source, 0, puzzle) for puzzle in puzzles)
                convert_folder(located, output, format, inputs=plan.files)
            else:
                _write(run, puzzles, output, format)


def _write(run: Run, puzzles: "list[Puzzle]", output: str, format: str) -> None:
    from fastgrid.bulk.writing import write_to
    from fastgrid.formats import table

    with run.output(output) as sink:
        write_to(sink.write, puzzles, format)
    if lost := dict.fromkeys(key for puzzle in puzzles for key in table.FORMATS[format].left_out(puzzle)):
        run.say(f"{format} cannot hold these, so they were left out: {', '.join(lost)}")
