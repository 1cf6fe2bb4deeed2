"""Arguments that several commands share."""

import os
import re
from typing import Annotated

import typer

from fastgrid.core.errors import InputError

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
From = Annotated[
    str | None, typer.Option("--from", metavar="FORMAT", help="The inputs' format, if not the one detected.")
]
To = Annotated[
    str | None, typer.Option("--to", metavar="FORMAT", help="The output's format, if not that of its suffix.")
]
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write to this file, or - for standard output."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each puzzle.")]
First = Annotated[bool, typer.Option("--first", help="Stop at one solution: the same as --limit 1.")]
Colours = Annotated[
    int | None,
    typer.Option("--colours", "--colors", metavar="N", help="Nonograms: up to 31 colours and a background."),
]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="The time allowed for each puzzle.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="With -o FOLDER: do the work on this Dask cluster.")
]
FileOrFolder = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        help="A file, - for standard output, or a folder of shards.",
    ),
]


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


def parse_size(text: str) -> tuple[int, int]:
    """Return the width and the height."""
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:[xX×*]\s*([0-9]{1,18})\s*)?", text)
    if match is None:
        raise InputError(f"the size must be WIDTHxHEIGHT, or one number for a square, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
