"""`fastgrid check`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from fastgrid.cli.answering import Answer, answer_each
from fastgrid.cli.options import (
    FROM,
    INPUTS,
    INPUTS_HELP,
    JOBS,
    JSON,
    OUTPUT,
)

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle


@click.command(epilog=INPUTS_HELP)
@INPUTS
@JOBS
@JSON
@OUTPUT
@FROM
def check(
    inputs: Sequence[str], jobs: int | None, as_json: bool, output: str | None, source_format: str | None
) -> None:
    """Judge each record's state, or else its solution, by the rules. Exit 1 unless all are solved."""
    from fastgrid.bulk.solve.streaming import check_block

    answer_each(_check, inputs, as_json, output, source_format, jobs=jobs, quick=check_block)


def _check(puzzle: "Puzzle", timeout: float | None) -> Answer:
    from fastgrid import single
    from fastgrid.formats.records import answers

    verdict = single.check(puzzle)
    word = "solved" if verdict.solved else "wrong" if verdict.faults else "unfinished, no rule broken"
    text = "\n  ".join([word, *(fault.message for fault in verdict.faults)])
    return Answer(answers.checked(puzzle, verdict), text, failed=not verdict.solved)
