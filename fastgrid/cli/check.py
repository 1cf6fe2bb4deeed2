"""`fastgrid check`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from fastgrid.cli.answering import Answer, answer_each
from fastgrid.cli.options import FROM, INPUTS, INPUTS_HELP, JOBS, JSON, LANGUAGE, OUTPUT
from fastgrid.core.notices import notify

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle


@click.command(epilog=INPUTS_HELP)
@INPUTS
@click.option(
    "--answers", metavar="FILE", help="Judge the answers in this file, with the inputs as questions."
)
@JOBS
@LANGUAGE
@JSON
@OUTPUT
@FROM
def check(
    inputs: Sequence[str],
    answers: str | None,
    jobs: int | None,
    language: str | None,
    as_json: bool,
    output: str | None,
    source_format: str | None,
) -> None:
    """Judge each record's state, or else its solution, by the rules. Exit 1 unless all are solved."""
    if answers is not None:
        from fastgrid.cli.referee import referee

        referee(inputs, answers, as_json, output, source_format, language)
        return
    from fastgrid.bulk.solve.streaming import check_block

    answer_each(
        partial(_check, language=language),
        inputs,
        as_json,
        output,
        source_format,
        jobs=jobs,
        quick=check_block,
    )


def _check(puzzle: "Puzzle", timeout: float | None, language: str | None) -> Answer:
    from fastgrid import single
    from fastgrid.formats.records import answers

    if getattr(puzzle, "_from_picture", False):
        notify(
            "these clues were made from the answer itself, so this proves nothing; "
            "give the questions too: fastgrid check QUESTIONS --answers FILE"
        )
    verdict = single.check(puzzle, language=language)
    word = "solved" if verdict.solved else "wrong" if verdict.faults else "unfinished, no rule broken"
    text = "\n  ".join([word, *(fault.message for fault in verdict.faults)])
    return Answer(answers.checked(puzzle, verdict), text, failed=not verdict.solved)
