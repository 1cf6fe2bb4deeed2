"""`fastgrid generate`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any

import typer

from fastgrid.cli.options import Colours, Output, To, parse_size
from fastgrid.cli.run import running


def generate(
    kind: Annotated[str, typer.Argument(help="nonogram or nurikabe.")],
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="Or one number for a square.")] = "10",
    count: Annotated[int, typer.Option(help="How many distinct puzzles.")] = 1,
    seed: Annotated[
        int | None, typer.Option(help="Fixes the puzzles. By default one is drawn and recorded.")
    ] = None,
    start: Annotated[int, typer.Option(help="Jump to this candidate of the seed.")] = 0,
    difficulty: Annotated[str | None, typer.Option(help="easy, medium, hard or expert.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Add each puzzle's explanation.")] = False,
    density: Annotated[float | None, typer.Option(help="Nonograms: the exact share of filled cells.")] = None,
    style: Annotated[str | None, typer.Option(help="Nonograms: noise (the default) or blobs.")] = None,
    colours: Colours = None,
    mean_island: Annotated[float | None, typer.Option(help="Nurikabe: the mean island, 1 to 7.")] = None,
    max_island: Annotated[int | None, typer.Option(help="Nurikabe: the largest island allowed.")] = None,
    symmetric: Annotated[
        bool, typer.Option("--symmetric", help="Nurikabe: place the numbers with half-turn symmetry.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(help="Threads; by default, every core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines: the same as -o -.")] = False,
    output: Output = None,
    to: To = None,
) -> None:
    """Make puzzles that are proved unique."""
    with running() as run:
        from fastgrid.bulk.batch import Batch
        from fastgrid.bulk.generating import generate_batches
        from fastgrid.core.options import as_jobs
        from fastgrid.bulk.writing import format_for, write_to

        options: dict[str, Any] = {"density": density, "style": style, "colours": colours}
        options |= {"mean_island": mean_island, "max_island": max_island, "symmetric": symmetric or None}
        options |= {"difficulty": difficulty, "steps": steps}
        options = {name: value for name, value in options.items() if value is not None}
        batches: Any = generate_batches(kind, *parse_size(size), count, seed, jobs, start=start, **options)
        format = format_for(output or "-", to) if output or to or as_json else None
        with closing(batches), run.output(output) as sink, run.progress(count, lambda: "puzzles") as bar:

            def counted() -> Iterator[Batch]:
                for batch in batches:
                    yield batch
                    bar.done += len(batch)

            if format is not None:
                write_to(run.writer(sink), counted(), format, as_jobs(jobs))
                return
            for batch in counted():
                for puzzle in batch:
                    grade = ": {level}, score {score:.2f}".format_map(puzzle.meta) if difficulty else ""
                    told = "".join(f"{line}\n" for line in _sentences(puzzle.meta.get("steps", ())))
                    run.writer(sink)(f"{puzzle.id}{grade}\n{run.draw(puzzle, None)}\n{told}\n")


def _sentences(steps: list[dict[str, Any]]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:4}. {step['text']}"
        yield from (f"        {link['text']}" for link in step["chain"])
