"""`fastgrid solve`."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from fastgrid import __version__
from fastgrid.cli.answering import Answer, write_answers
from fastgrid.cli.options import (
    FILE_OR_FOLDER,
    FIRST,
    FROM,
    INPUTS,
    INPUTS_HELP,
    JSON,
    LANGUAGE,
    SCHEDULER,
    TIMEOUT,
    shard_format,
)
from fastgrid.cli.run import Run, label, pace, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.core.result import Result
    from fastgrid.formats.reading import Located


@click.command(epilog=INPUTS_HELP)
@INPUTS
@FIRST
@click.option("--limit", metavar="N", help="Stop at N solutions, or `all`. By default 2.")
@TIMEOUT
@click.option(
    "--jobs", type=int, help="Threads; by default, every core. If given for one puzzle, they race on it."
)
@JSON
@FILE_OR_FOLDER
@click.option("--to", metavar="FORMAT", help="jsonl; tournament for an answer file; jsonl.gz for shards.")
@FROM
@SCHEDULER
@LANGUAGE
def solve(
    inputs: Sequence[str],
    first: bool,
    limit: str | None,
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
    output: str | None,
    to: str | None,
    source_format: str | None,
    scheduler: str | None,
    language: str | None,
) -> None:
    """Solve puzzles, and prove whether each has just one solution."""
    with running() as run:
        from fastgrid.bulk.driver import drive
        from fastgrid.bulk.solve.solving import solve_timed
        from fastgrid.bulk.solve.streaming import solve_block, timing
        from fastgrid.core.deadline import Deadline
        from fastgrid.core.options import as_jobs, check_stops
        from fastgrid.core.result import Status
        from fastgrid.formats import table
        from fastgrid.formats.reading import Located
        from fastgrid.formats.records import answers

        check_stops(timeout, None)
        most, threads, racers = _limit(first, limit), as_jobs(jobs), 1
        if output and (sharded := shard_format(output, to, ("jsonl", "jsonl.gz"))):
            if language:
                raise InputError("a folder of answers is always in English; leave out --language")
            options = {"limit": most, "timeout": timeout, "from": source_format}
            _to_folder(run, list(inputs), output, sharded, options, threads, scheduler)
            return
        if scheduler:
            raise InputError("--scheduler needs a folder for the answers: -o FOLDER")
        format = table.named(to, ["jsonl", "tournament"]) if to else "jsonl" if as_json or output else None
        source = partial(run.texts, bare=True) if format == "jsonl" and not language else run.records
        records: Iterator[Any] = source(inputs, source_format, as_json or output == "-")
        threads, may_wait = pace(inputs, jobs)
        if threads > 1 and ("-" not in inputs or jobs is not None):
            head = list(islice(records, 1))
            if head and isinstance(head[0], (Located, InputError)) and not (may_wait and may_wait()):
                head += islice(records, 1)
                if len(head) < 2:
                    threads, racers = 1, jobs or 1
            records = chain(head, records)
        stop, busy = Event(), dict[Deadline, Located]()

        def work(item: Located) -> Answer:
            deadline = Deadline(timeout, stop)
            busy[deadline] = item
            try:
                result, wall, cpu = solve_timed(item.puzzle, most, deadline, racers, language)
            finally:
                del busy[deadline]
            stopped = result.status is Status.UNKNOWN or (not result.complete and result.reason is not None)
            if format == "jsonl":
                times = timing(round(wall, 6), round(cpu, 6), racers, __version__)
                return Answer(answers.solved(item.puzzle, result) | times, "", stopped)
            text = partial(_as_tournament, item, result) if format else _as_text(item, result, run)
            return Answer({}, text, stopped)

        def describe() -> str:
            return "solved" + "".join(
                f"; {label(item)}: {deadline.stage or 'solving'}" for deadline, item in list(busy.items())[:1]
            )

        quick = partial(solve_block, limit=most, version=__version__)
        outcomes = drive(records, quick, work, threads, stop, may_wait)
        write_answers(run, outcomes, output, format == "jsonl", describe)


def _to_folder(
    run: Run,
    inputs: list[str],
    target: str,
    format: str,
    options: dict[str, Any],
    jobs: int,
    scheduler: str | None,
) -> None:
    from fastgrid.bulk.shards.solving import solve_folder

    for source in inputs:
        if not os.path.isfile(source) and not os.path.isdir(source):
            raise InputError("it is no file or folder, as an input must be for a folder of answers", source)
    run.resumable = True
    with run.progress(None, lambda: "solved") as bar:

        def report(entry: dict[str, Any], errors: list[str]) -> None:
            bar.done += entry["count"]
            run.timed_out |= "unknown" in entry["statuses"]
            for error in errors:
                run.reject(InputError(error))
            if (bad := entry["statuses"].get("error", 0)) > len(errors):
                run.reject(InputError(f"{bad:,} bad records are named in {entry['name']}", entry["source"]))

        solve_folder(inputs, target, format, options, jobs=jobs, scheduler=scheduler, report=report)


def _limit(first: bool, limit: str | None) -> int | None:
    if limit is None:
        return 1 if first else 2
    if first:
        raise InputError("give --first or --limit, not both")
    if limit.lower() == "all":
        return None
    if not (limit.isascii() and limit.isdigit() and len(limit) < 19 and int(limit) > 0):
        raise InputError(f"the limit must be a whole number, at least 1, or `all`, not {limit!r}")
    return int(limit)


def _as_tournament(item: "Located", result: "Result", number: int) -> str:
    from fastgrid.nonogram.formats import tournament

    if item.puzzle.palette:
        raise InputError("a tournament answer cannot hold colours", item.source, item.line)
    name = str(item.puzzle.id) if str(item.puzzle.id).isdigit() else number
    return tournament.answer(name, result.solutions[0] if result.solutions else None)


def _as_text(item: "Located", result: "Result", run: Run) -> str:
    note = result.reason or f"by {result.stats['method']}"
    if len(result.solutions) > 1:
        count = f"{'' if result.complete else 'at least '}{len(result.solutions):,} solutions"
        note = f"{count}; {result.reason}" if result.reason else count
    grids = result.solutions or ([] if result.known is None else [result.known])
    drawings = "".join(f"{run.draw(item.puzzle, grid)}\n\n" for grid in grids)
    return f"{label(item)}: {result.status} ({note})\n{drawings}"
