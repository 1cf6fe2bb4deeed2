"""`fastgrid check`."""

from typing import TYPE_CHECKING

from fastgrid.cli.answering import Answer, answer_each
from fastgrid.cli.options import From, Inputs, Json, Output

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle


def check(inputs: Inputs, as_json: Json = False, output: Output = None, source_format: From = None) -> None:
    """Judge each record's state, or else its solution, by the rules. Exit 1 unless all are solved."""
    answer_each(_check, inputs, None, as_json, output, source_format)


def _check(puzzle: "Puzzle", timeout: float | None) -> Answer:
    from fastgrid import single
    from fastgrid.formats.records import answers

    verdict = single.check(puzzle)
    word = "solved" if verdict.solved else "wrong" if verdict.faults else "unfinished, no rule broken"
    text = "\n  ".join([word, *(fault.message for fault in verdict.faults)])
    return Answer(answers.checked(puzzle, verdict), text, failed=not verdict.solved)
