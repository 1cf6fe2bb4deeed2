"""Arguments that several commands share."""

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


def parse_size(text: str) -> tuple[int, int]:
    """Return the width and the height."""
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:[xX×*]\s*([0-9]{1,18})\s*)?", text)
    if match is None:
        raise InputError(f"the size must be WIDTHxHEIGHT, or one number for a square, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
