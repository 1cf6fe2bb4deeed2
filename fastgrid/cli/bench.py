"""`fastgrid bench`."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from fastgrid import __version__
from fastgrid.cli.options import FIRST, FROM
from fastgrid.cli.run import Run, running
from fastgrid.core.errors import InputError, whole_number


@click.command(epilog="It times the puzzles of each INPUT or, with none, seeded workloads.")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@FIRST
@click.option("--timeout", default=60.0, metavar="SECONDS", help="The time allowed for each puzzle.")
@click.option("--seed", default=1, help="The seed of the workloads.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each workload.")
@FROM
@click.option(
    "--against",
    multiple=True,
    metavar="'NAME=COMMAND {}'",
    help="Race this solver, with {} for the puzzle's file, or such as {.nin} for one in that format.",
)
@click.option(
    "--timed",
    multiple=True,
    metavar="'NAME=PATTERN'",
    help="Take this rival's solving time from its output: the regular expression's group is the seconds.",
)
@click.option(
    "--against-format", default="jsonl", metavar="FORMAT", help="The format of {}; by default jsonl."
)
@click.option("--plot", metavar="FILE", help="Draw the race's cactus plot: .png, .svg or .pdf.")
@click.option("--save", metavar="FOLDER", help="Keep each time, and each solver's wrong and slowest puzzles.")
def bench(
    inputs: Sequence[str],
    first: bool,
    timeout: float,
    seed: int,
    as_json: bool,
    source_format: str | None,
    against: Sequence[str],
    timed: Sequence[str],
    against_format: str,
    plot: str | None,
    save: str | None,
) -> None:
    """Time solving and generating on one core, or race other solvers. All answers are checked."""
    with running() as run:
        from fastgrid.bulk.timing import cpu_name, in_words
        from fastgrid.core.options import check_stops
        from fastgrid.formats.records.jsonl import dumps
        from fastgrid.render.text import printable

        check_stops(timeout, None)
        whole_number(seed, "the seed", 0)
        if against or timed or plot or save:
            from fastgrid.cli.racing import Options, run_race

            run_race(
                run,
                inputs,
                source_format,
                Options(against, timed, against_format, first, timeout, as_json, plot, save),
            )
            return
        with run.output(None) as sink:
            if not as_json:
                sink.write(f"fastgrid {__version__} on one core of {cpu_name()}\n")
            for row in _rows(run, inputs, 1 if first else 2, timeout, seed, source_format):
                run.timed_out |= "unknown" in row.get("statuses", ())
                if as_json:
                    sink.write(dumps(row | {"fastgrid": __version__, "cpu": cpu_name()}) + "\n")
                    continue
                times = [
                    f"{key} {in_words(row[key])}"
                    for key in ("total", "mean", "median", "p99", "worst")
                    if key in row
                ]
                ends = [f"{count:,} {status}" for status, count in row.get("statuses", {}).items()]
                sink.write(
                    f"{printable(row['work']):<28} {row['puzzles']:>7,} puzzles: {', '.join(times + ends)}\n"
                )


def _rows(
    run: Run, inputs: Sequence[str], limit: int, timeout: float | None, seed: int, format: str | None
) -> Iterator[dict[str, Any]]:
    from fastgrid.bulk import timing
    from fastgrid.formats.reading import read

    for source in inputs:
        if puzzles := list(read(source, format=format, on_error=run.reject)):
            try:
                yield {"work": source, **timing.time_solving(puzzles, limit, timeout).summary()}
            except AssertionError as fault:
                run.check_failed = True
                run.say(InputError(str(fault), source))
    if not inputs:
        for kind, side, count in timing.GENERATION:
            mean = timing.time_generating(kind, side, count, seed)
            yield {
                "work": f"generate {kind} {side}x{side}",
                "puzzles": count,
                "total": mean * count,
                "mean": mean,
            }
        for name, (most, make) in timing.WORKLOADS.items():
            yield {"work": f"solve {name}", **timing.time_solving(make(seed), most, timeout).summary()}
