"""The commands that give one answer for each record, in turn."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from fastgrid.cli.run import Run, label, pace, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.bulk.driver import Quick
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.formats.reading import Located


class Answer(NamedTuple):
    record: dict[str, Any]
    text: Any
    """A string, or what makes one from the record's number."""
    stopped: bool = False
    failed: bool = False


Answerer = Callable[["Puzzle", float | None], Answer]


def answer_each(
    answer: Answerer,
    inputs: Sequence[str],
    as_json: bool,
    output: str | None,
    source_format: str | None,
    timeout: float | None = None,
    jobs: int | None = 1,
    quick: "Quick | None" = None,
    stop: Event | None = None,
) -> None:
    """`quick` writes the JSON of what it can in a block. `answer` gets threads if it heeds a `stop`."""
    with running() as run:
        from fastgrid.bulk.driver import drive
        from fastgrid.core.options import check_stops

        check_stops(timeout, None)
        (threads, may_wait), in_json = pace(inputs, jobs), as_json or output
        source = run.texts if quick and in_json else run.records
        records = source(inputs, source_format, as_json or output == "-")
        attempt = partial(_attempt, answer, timeout=timeout)
        outcomes = drive(records, quick, attempt, threads, stop, may_wait)
        write_answers(run, outcomes, output, bool(in_json), lambda: "puzzles")


def write_answers(
    run: Run,
    outcomes: Generator[Any, None, None],
    output: str | None,
    in_json: bool,
    describe: Callable[[], str],
) -> None:
    """Write the driver's outcomes: finished lines, answers and errors."""
    from fastgrid.formats.records.block_lines import Written
    from fastgrid.formats.records.jsonl import dumps

    with run.output(output) as sink, run.progress(None, describe) as bar, closing(outcomes):
        write = run.writer(sink)
        for outcome in outcomes:
            if isinstance(outcome, Written):
                write(outcome.data)
                bar.done += outcome.records
                continue
            bar.done += 1
            if isinstance(outcome, InputError):
                run.reject(outcome)
                outcome = Answer({"error": str(outcome)}, "")
            run.timed_out |= outcome.stopped
            run.check_failed |= outcome.failed
            text = dumps(outcome.record) + "\n" if in_json else outcome.text
            write(text if isinstance(text, str) else text(bar.done))


def _attempt(answer: Answerer, item: "Located", timeout: float | None) -> Answer | InputError:
    try:
        found = answer(item.puzzle, timeout)
    except InputError as error:
        return InputError(error.cause, item.source, item.line)
    return found._replace(text=f"{label(item)}: {found.text}\n")
