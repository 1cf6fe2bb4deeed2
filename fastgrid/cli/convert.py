"""`fastgrid convert`."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from fastgrid.cli.options import (
    FILE_OR_FOLDER,
    FROM,
    INPUTS,
    INPUTS_HELP,
    JOBS,
    TO,
    records_shard_format,
)
from fastgrid.cli.run import Run, pace, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.formats.reading import Located
    from fastgrid.formats.records.blocks import Item


@click.command(epilog=INPUTS_HELP)
@INPUTS
@JOBS
@FILE_OR_FOLDER
@TO
@click.option("--shard-size", type=int, metavar="N", help="With -o FOLDER: the records in a shard.")
@FROM
def convert(
    inputs: Sequence[str],
    jobs: int | None,
    output: str | None,
    to: str | None,
    shard_size: int | None,
    source_format: str | None,
) -> None:
    """Write puzzles in another format: JSON Lines, unless --to or the output's suffix says otherwise."""
    with running() as run:
        from fastgrid.bulk.writing import format_for
        from fastgrid.formats.overwriting import is_an_input

        threads, may_wait = pace(inputs, jobs)
        if output and (sharded := records_shard_format(output, to, shard_size)):
            from fastgrid.bulk.shards.converting import convert_folder

            run.resumable = True
            about: Any = {
                "jobs": threads,
                "reject": run.reject,
                "inputs": inputs,
                "source_format": source_format,
            }
            convert_folder(run.texts(inputs, source_format), output, sharded, shard_size, **about)
            return
        if shard_size is not None:
            raise InputError("--shard-size needs a folder for the shards: -o FOLDER")
        format = format_for(output or "-", to)
        if output and is_an_input(output, inputs):
            from fastgrid.formats.losses import refuse_losses

            refuse_losses(output, source_format, format)
        if format != "jsonl":
            _each_in_turn(run, run.records(inputs, source_format), output, format)
            return
        lines = _json_lines(run, run.texts(inputs, source_format), threads, may_wait)
        with run.output(output, in_place=True) as sink, closing(lines):
            for piece in lines:
                sink.write(piece)


def _json_lines(
    run: Run, items: "Iterator[Item]", jobs: int, may_wait: Callable[[], bool] | None
) -> Generator[str | memoryview, None, None]:
    from fastgrid.bulk.driver import drive
    from fastgrid.formats.records.block_lines import record, records

    with closing(drive(items, lambda block: [records(block)], record, jobs, None, may_wait)) as pieces:
        for piece in pieces:
            if isinstance(piece, InputError):
                run.reject(piece)
            else:
                yield piece.data


def _each_in_turn(
    run: Run, records: "Iterator[Located | InputError]", output: str | None, format: str
) -> None:
    from fastgrid.bulk.writing import write_to
    from fastgrid.formats.table import FORMATS

    last, lost = None, dict[str, None]()

    def puzzles() -> Iterator[Any]:
        nonlocal last
        for item in records:
            if isinstance(item, InputError):
                run.reject(item)
            else:
                last = item
                lost.update(dict.fromkeys(FORMATS[format].left_out(item.puzzle)))
                yield item.puzzle

    with run.output(output, in_place=True) as sink:
        try:
            write_to(sink.write, puzzles(), format)
        except InputError as error:
            raise InputError(error.cause, *(last or ())[:2]) from None
    if lost:
        run.say(f"{format} cannot hold these, so they were left out: {', '.join(lost)}")
