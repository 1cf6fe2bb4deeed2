"""`fastgrid pack`."""

import click

from fastgrid.cli.options import JOBS, LANGUAGE, records_shard_format
from fastgrid.cli.run import running
from fastgrid.core.errors import StoppedError


@click.command()
@click.argument("source", metavar="PLAN")
@click.option(
    "--output", "-o", default="-", metavar="FILE", help="A .pdf for a book, or any file or folder of puzzles."
)
@click.option("--to", metavar="FORMAT", help="The output's format, if not that of its suffix.")
@click.option("--cover", metavar="FILE", help="A .pdf for the book's wraparound cover.")
@LANGUAGE
@click.option("--allow-ambiguous", is_flag=True, help="Take a file's puzzles that are not proved unique.")
@JOBS
@click.option("--timeout", type=float, metavar="SECONDS", help="The time allowed for making all the puzzles.")
def pack(
    source: str,
    output: str,
    to: str | None,
    cover: str | None,
    language: str | None,
    allow_ambiguous: bool,
    jobs: int | None,
    timeout: float | None,
) -> None:
    """Make a whole book or level pack from a plan in TOML."""
    with running() as run:
        from fastgrid.bulk.writing import format_for, write_to
        from fastgrid.core.deadline import Deadline
        from fastgrid.core.options import as_jobs, check_stops
        from fastgrid.formats import table
        from fastgrid.packs.books import check_book, draw_book
        from fastgrid.packs.packing import Packer
        from fastgrid.packs.plans import read_plan
        from fastgrid.render.drawing import FORMATS, draw, files_replaced

        check_stops(timeout, None)
        plan, drawn = read_plan(source, allow_ambiguous, language), (to or output).rpartition(".")[2].lower()
        sharded = None if drawn in FORMATS else records_shard_format(output, to, None)
        format = drawn if drawn in FORMATS else sharded or format_for(output, to)
        for target in files_replaced(output) if format in FORMATS else [output]:
            run.protect(target, plan.files)
        if cover is not None:
            run.protect(cover, plan.files)
        if format == "pdf" or cover is not None:
            check_book(plan, cover)
        try:
            with run.progress(sum(section.count for section in plan.sections), lambda: "puzzles") as bar:

                def found() -> None:
                    bar.done += 1

                puzzles = Packer(plan, as_jobs(jobs), Deadline(timeout), found).puzzles()
            if format in FORMATS or cover is not None:
                with run.progress(None, lambda: "drawing"):
                    if format == "pdf" or cover is not None:
                        draw_book(plan, puzzles, output if format == "pdf" else None, cover)
                    if format in FORMATS and format != "pdf":
                        draw(puzzles, output, format=format, **plan.book)
            if format in FORMATS:
                return
        except StoppedError as error:
            run.timed_out = True
            run.say(error)
            return
        if sharded:
            from fastgrid.bulk.shards.converting import convert_folder
            from fastgrid.formats.reading import Located

            convert_folder(
                (Located(source, 0, puzzle) for puzzle in puzzles), output, sharded, inputs=plan.files
            )
            return
        with run.output(output) as sink:
            write_to(sink.write, puzzles, format)
        if lost := dict.fromkeys(key for puzzle in puzzles for key in table.FORMATS[format].left_out(puzzle)):
            run.say(f"{format} cannot hold these, so they were left out: {', '.join(lost)}")
