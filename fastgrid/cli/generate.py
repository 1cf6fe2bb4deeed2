"""`fastgrid generate`."""

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fastgrid.cli.options import Colours, FileOrFolder, Scheduler, parse_size, shard_format
from fastgrid.cli.run import Run, running
from fastgrid.core.errors import InputError

if TYPE_CHECKING:
    from fastgrid.bulk.batch import Batch
    from fastgrid.bulk.generate.stream import Stream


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
    no_copies: Annotated[
        bool, typer.Option("--no-copies", help="Leave out turned and mirrored copies of earlier puzzles.")
    ] = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="INPUT", help="Leave out these puzzles and their copies. It may be repeated."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(help="Threads; by default, every core.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines: the same as -o -.")] = False,
    output: FileOrFolder = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="A file's format; or for shards jsonl, jsonl.gz or parquet."),
    ] = None,
    shard_size: Annotated[
        int | None, typer.Option(metavar="N", help="The most puzzles in a shard. By default up to 100,000.")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Make puzzles that are proved unique."""
    with running() as run:
        from fastgrid.bulk.generate.stream import Order, Stream
        from fastgrid.bulk.shards import generating as shards
        from fastgrid.bulk.writing import format_for
        from fastgrid.core.options import as_jobs

        options: dict[str, Any] = {"density": density, "style": style, "colours": colours}
        options |= {"mean_island": mean_island, "max_island": max_island, "symmetric": symmetric or None}
        options |= {"difficulty": difficulty, "steps": steps, "no_copies": no_copies}
        options = {name: value for name, value in options.items() if value is not None}
        order, threads = Order(kind, *parse_size(size), seed, start, options), as_jobs(jobs)
        sharded = shard_format(output, to, shards.FORMATS)
        if not sharded and (scheduler or shard_size is not None):
            raise InputError("--scheduler and --shard-size need a folder to write: -o FOLDER")
        format = format_for(output or "-", to) if not sharded and (output or to or as_json) else None
        stream = Stream(order, count, shards.exclusion_of(exclude) if exclude else None)
        if not (output and sharded):
            _to_file(run, stream, threads, output, format)
            return
        run.resumable = True
        with run.progress(count, lambda: "puzzles") as bar:
            found = shards.generate_folder(
                *(output, sharded, stream),
                seed_given=seed is not None,
                shard_size=shard_size,
                jobs=threads,
                scheduler=scheduler,
                progress=lambda done: setattr(bar, "done", done),
            )
        if found:
            run.say(f"{output} has {count:,} puzzles, of which {found:,} were kept from the earlier run")


def _to_file(run: Run, stream: "Stream", jobs: int, output: str | None, format: str | None) -> None:
    """With no format, the puzzles are drawn for people."""
    from fastgrid.bulk.writing import write_to

    batches, count = stream.batches(jobs, None, None), stream.sieve.count
    with closing(batches), run.output(output) as sink, run.progress(count, lambda: "puzzles") as bar:

        def counted() -> Iterator["Batch"]:
            for batch in batches:
                yield batch
                bar.done += len(batch)

        if format is not None:
            write_to(run.writer(sink), counted(), format, jobs)
            return
        for puzzle in (puzzle for batch in counted() for puzzle in batch):
            grade = ": {level}, score {score:.2f}".format_map(puzzle.meta) if "level" in puzzle.meta else ""
            told = "".join(f"{line}\n" for line in _sentences(puzzle.meta.get("steps", ())))
            run.writer(sink)(f"{puzzle.id}{grade}\n{run.draw(puzzle, None)}\n{told}\n")


def _sentences(steps: list[dict[str, Any]]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:4}. {step['text']}"
        yield from (f"        {link['text']}" for link in step["chain"])
