"""`fastgrid convert`."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from fastgrid.cli.options import (
    FROM,
    INPUTS,
    INPUTS_HELP,
    OUTPUT,
    TO,
)
from fastgrid.cli.run import running
from fastgrid.core.errors import InputError


@click.command(epilog=INPUTS_HELP)
@INPUTS
@OUTPUT
@TO
@FROM
def convert(inputs: Sequence[str], output: str | None, to: str | None, source_format: str | None) -> None:
    """Write puzzles in another format: JSON Lines, unless --to or the output's suffix says otherwise."""
    with running() as run:
        from fastgrid.bulk.writing import format_for, left_out, write_to

        format = format_for(output or "-", to)
        records, last = run.records(inputs, source_format), None
        lost: dict[str, None] = {}

        def puzzles() -> Iterator[Any]:
            nonlocal last
            for item in records:
                if isinstance(item, InputError):
                    run.reject(item)
                else:
                    last = item
                    lost.update(dict.fromkeys(left_out(item.puzzle, format)))
                    yield item.puzzle

        with run.output(output, in_place=True) as sink:
            try:
                write_to(sink.write, puzzles(), format)
            except InputError as error:
                raise InputError(error.cause, *(last or ())[:2]) from None
        if lost:
            run.say(f"{format} cannot hold these, so they were left out: {', '.join(lost)}")
