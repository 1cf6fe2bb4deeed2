"""Arguments that several commands share."""

import os

import click

from fastgrid.core.errors import InputError

INPUTS_HELP = "An INPUT is a file, a folder, or - for standard input."

INPUTS = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
FROM = click.option(
    "--from", "source_format", metavar="FORMAT", help="The inputs' format, if not the one detected."
)
TO = click.option("--to", metavar="FORMAT", help="The output's format, if not that of its suffix.")
OUTPUT = click.option("--output", "-o", metavar="FILE", help="Write to this file, or - for standard output.")
FILE_OR_FOLDER = click.option(
    "--output", "-o", metavar="PATH", help="A file, - for standard output, or a folder of shards."
)
JSON = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle.")
FIRST = click.option("--first", is_flag=True, help="Stop at one solution: the same as --limit 1.")
JOBS = click.option("--jobs", type=int, help="Threads; by default, every core.")
TIMEOUT = click.option("--timeout", type=float, metavar="SECONDS", help="The time allowed for each puzzle.")
SCHEDULER = click.option(
    "--scheduler", metavar="ADDRESS", help="With -o FOLDER: do the work on this Dask cluster."
)


def _checked_language(context: click.Context, option: click.Parameter, language: str | None) -> str | None:
    """A bad catalogue is reported once, and not as a fault of every record."""
    if language is not None:
        from fastgrid.engine.catalogue import catalogue_of

        try:
            catalogue_of(language)
        except InputError as error:
            raise click.BadParameter(str(error)) from None
    return language


LANGUAGE = click.option(
    "--language",
    metavar="CODE|FILE",
    callback=_checked_language,
    help="The language of the sentences: a code, or the path of a catalogue.",
)


def shard_format(output: str | None, to: str | None, choices: tuple[str, ...]) -> str | None:
    """Return the format of the shards if the output is a folder, or is named like one."""
    if output is None or output == "-":
        return None
    suffix, format = os.path.splitext(output.rstrip("/"))[1].lower(), (to or "").lower().removeprefix(".")
    format = format or ("parquet" if suffix == ".parquet" else "jsonl")
    if os.path.isdir(output) or output.endswith("/"):
        if format not in choices:
            raise InputError(f"the format of shards must be one of {', '.join(choices)}, not {format!r}")
        return format
    folder_like = not os.path.lexists(output) and (not suffix or format == "parquet")
    return format if folder_like and format in choices else None


def records_shard_format(output: str, to: str | None, shard_size: int | None) -> str | None:
    """Unlike for `generate`, a new name with no suffix is a file, unless something else asks for shards."""
    format = shard_format(output, to, ("jsonl", "jsonl.gz", "parquet"))
    folder = shard_size is not None or output.endswith("/") or os.path.isdir(output)
    return format if folder or format != "jsonl" else None
