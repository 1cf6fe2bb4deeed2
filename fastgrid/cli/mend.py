"""`fastgrid mend`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from fastgrid.cli.options import FROM, INPUTS, INPUTS_HELP, JSON, OUTPUT, TIMEOUT, TO
from fastgrid.cli.run import Run, label, running
from fastgrid.core.errors import ImpossibleError, InputError, StoppedError

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.formats.reading import Located


@click.command(epilog=INPUTS_HELP)
@INPUTS
@click.option("--givens", is_flag=True, help="Keep an ambiguous draft's clues, and reveal a few cells.")
@JSON
@OUTPUT
@TO
@TIMEOUT
@FROM
def mend(
    inputs: Sequence[str],
    givens: bool,
    as_json: bool,
    output: str | None,
    to: str | None,
    timeout: float | None,
    source_format: str | None,
) -> None:
    """Make drafts unique with few changes, and list them."""
    with running() as run:
        from fastgrid.bulk.writing import format_for, write_to
        from fastgrid.core.options import check_stops
        from fastgrid.render.text import GIVEN_KEY, given_notes

        check_stops(timeout, None)
        format = format_for(output or "-", to) if output or to or as_json else None
        records = run.records(inputs, source_format, as_json)
        with run.output(output) as sink, run.progress(None, lambda: "puzzles") as bar:
            write = run.writer(sink)

            def mended() -> Iterator[tuple[str, "Puzzle"]]:
                for item in records:
                    if isinstance(item, InputError):
                        run.reject(item)
                    elif puzzle := _attempt(run, item, givens, timeout):
                        yield f"{label(item)}: {_changes(puzzle)}", puzzle
                    bar.done += 1

            def told() -> Iterator["Puzzle"]:
                for changes, puzzle in mended():
                    if format != "jsonl":  # only records have a place for the changes
                        run.say(changes)
                    yield puzzle

            if format is not None:
                write_to(write, told(), format)
                return
            for changes, puzzle in mended():
                notes = given_notes(puzzle)
                write(f"{changes}{GIVEN_KEY * bool(notes)}\n{run.draw(puzzle, puzzle.solution, notes)}\n\n")


def _attempt(run: Run, item: "Located", givens: bool, timeout: float | None) -> "Puzzle | None":
    from fastgrid import setting

    try:
        return setting.mend(item.puzzle, givens, timeout=timeout)
    except ImpossibleError as error:
        run.reject(InputError(str(error), item.source, item.line))
    except StoppedError as error:
        run.leave_out(f"{label(item)} is left out: {error}")
    return None


def _changes(puzzle: "Puzzle") -> str:
    cells = [f"row {row + 1}, column {column + 1}" for row, column in puzzle.meta["changed"]]
    return (
        f"unique after {len(cells)} change{'s' * (len(cells) != 1)}: {'; '.join(cells)}"
        if cells
        else "unique, with no cell changed"
    )
