"""The commands that give one answer for each record, in turn."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from fastgrid.cli.run import label, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.formats.reading import Located


class Answer(NamedTuple):
    record: dict[str, Any]
    text: str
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
) -> None:
    with running() as run:
        from fastgrid.core.options import check_stops
        from fastgrid.formats.records.jsonl import dumps

        check_stops(timeout, None)
        records = run.records(inputs, source_format, as_json or output == "-")
        with run.output(output) as sink, run.progress(None, lambda: "puzzles") as bar:
            write = run.writer(sink)
            for item in records:
                outcome = item if isinstance(item, InputError) else _attempt(answer, item, timeout)
                if isinstance(outcome, InputError):
                    run.reject(outcome)
                    outcome = Answer({"error": str(outcome)}, "")
                run.timed_out |= outcome.stopped
                run.check_failed |= outcome.failed
                write(dumps(outcome.record) + "\n" if as_json or output else outcome.text)
                bar.done += 1


def _attempt(answer: Answerer, item: "Located", timeout: float | None) -> Answer | InputError:
    try:
        found = answer(item.puzzle, timeout)
    except InputError as error:
        return InputError(error.cause, item.source, item.line)
    return found._replace(text=f"{label(item)}: {found.text}\n")
