"""`fastgrid generate`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from fastgrid.cli.options import FILE_OR_FOLDER, JOBS, LANGUAGE, SCHEDULER, shard_format
from fastgrid.cli.run import Run, running
from fastgrid.core.declaring import DIFFICULTY, NO_COPIES, STEPS, Flag, Option, joined, listed
from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, declaration, kind_named, options_by_name
from fastgrid.core.options import as_size

if TYPE_CHECKING:
    from fastgrid.bulk.batch import Batch
    from fastgrid.bulk.generate.stream import Stream


def _declared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command a flag for each declared option. Values stay text until the kind is known."""
    flags = [_flag(option, option.help) for option in (DIFFICULTY, STEPS)]
    for by_kind in options_by_name().values():
        help = " ".join(f"{declaration(kind).title}: {option.help}" for kind, option in by_kind.items())
        flags.append(_flag(next(iter(by_kind.values())), help))
    for flag in reversed([*flags, _flag(NO_COPIES, NO_COPIES.help)]):
        command = flag(command)
    return command


def _flag(option: Option, help: str) -> Any:
    names = [f"--{name.replace('_', '-')}" for name in (option.name, *option.spellings)]
    if isinstance(option.values, Flag):
        return click.option(*names, option.name, is_flag=True, help=help)
    values = option.values
    return click.option(*names, option.name, metavar=values.metavar, multiple=values.repeated, help=help)


def _parsed(kind: str, flags: dict[str, str | bool | None]) -> dict[str, Any]:
    """Return the options that were given. Another kind's are passed on as they are, to be refused."""
    own = {option.name: option for option in declaration(kind_named(kind)).options}
    return {
        name: own[name].parse(value) if name in own and isinstance(value, str) else value
        for name, value in flags.items()
        if value not in (None, False, ())
    }


def _files_named(kind: str, flags: dict[str, str | bool | None]) -> list[str]:
    """Return the files that the flags which take a path have it read."""
    from fastgrid.formats.option_files import files_at

    options = declaration(kind_named(kind)).options
    values = (flags[option.name] for option in options if option.values.metavar in ("FILE", "PATH"))
    return [file for value in values for path in listed(value) if path for file in files_at(path)]


@click.command(epilog=f"KIND is {joined(KINDS, 'or')}.")
@click.argument("kind")
@click.option("--size", default="10", metavar="WIDTHxHEIGHT", help="Or one number for a square.")
@click.option("--count", default=1, help="How many distinct puzzles.")
@click.option("--seed", type=int, help="Fixes the puzzles. By default one is drawn and recorded.")
@click.option("--start", default=0, help="Jump to this candidate of the seed.")
@_declared_flags
@LANGUAGE
@click.option(
    "--exclude",
    multiple=True,
    metavar="INPUT",
    help="Leave out these puzzles and their copies. It may be repeated.",
)
@JOBS
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines: the same as -o -.")
@FILE_OR_FOLDER
@click.option("--to", metavar="FORMAT", help="A file's format; or for shards jsonl, jsonl.gz or parquet.")
@click.option(
    "--shard-size", type=int, metavar="N", help="The most puzzles in a shard. By default up to 100,000."
)
@SCHEDULER
def generate(
    kind: str,
    size: str,
    count: int,
    seed: int | None,
    start: int,
    exclude: Sequence[str],
    jobs: int | None,
    as_json: bool,
    output: str | None,
    to: str | None,
    shard_size: int | None,
    scheduler: str | None,
    **declared: str | bool | None,
) -> None:
    """Make puzzles that are proved unique."""
    with running() as run:
        from fastgrid.bulk.generate.stream import Order, Stream
        from fastgrid.bulk.shards import SHARD_FORMATS
        from fastgrid.core.options import as_jobs

        order, threads = Order(kind, *as_size(size), seed, start, _parsed(kind, declared)), as_jobs(jobs)
        sharded = shard_format(output, to, SHARD_FORMATS)
        if not sharded and (scheduler or shard_size is not None):
            raise InputError("--scheduler and --shard-size need a folder to write: -o FOLDER")
        format = None
        if not sharded and (output or to or as_json):
            from fastgrid.bulk.writing import format_for

            format = format_for(output or "-", to)
        run.protect(output, [*exclude, *_files_named(kind, declared)])
        exclusion = None
        if exclude:
            from fastgrid.bulk.shards.generating import exclusion_of

            exclusion = exclusion_of(list(exclude))
        stream = Stream(order, count, exclusion)
        stream.remark = run.say
        if not (output and sharded):
            _to_file(run, stream, threads, output, format)
            return
        from fastgrid.bulk.shards.generating import generate_folder

        run.resumable = True
        with run.progress(count, lambda: "puzzles") as bar:
            found = generate_folder(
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
    batches, count = stream.batches(jobs, None, None), stream.repeats.count
    with closing(batches), run.output(output) as sink, run.progress(count, lambda: "puzzles") as bar:

        def counted() -> Iterator["Batch"]:
            for batch in batches:
                yield batch
                bar.done += len(batch)

        if format is not None:
            from fastgrid.bulk.writing import write_to

            write_to(run.writer(sink), counted(), format, jobs)
            return
        from fastgrid.render.text import printable

        for puzzle in (puzzle for batch in counted() for puzzle in batch):
            grade = ": {level}, score {score:.2f}".format_map(puzzle.meta) if "level" in puzzle.meta else ""
            told = "".join(f"{line}\n" for line in _sentences(puzzle.meta.get("steps", ())))
            title = f" {printable(puzzle.meta['title'])}" if "title" in puzzle.meta else ""
            run.writer(sink)(f"{puzzle.id}{title}{grade}\n{run.draw(puzzle, None)}\n{told}\n")


def _sentences(steps: list[dict[str, Any]]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:4}. {step['text']}"
        yield from (f"        {link['text']}" for link in step["chain"])
