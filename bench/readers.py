"""Whether every reader's cost is linear: CPU time on a text, and on one ten times the size."""

import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from time import process_time

import fastgrid as fg
from bench.table import Row, judged
from fastgrid.bulk.timing import in_words
from fastgrid.formats import table

_OPENINGS: dict[str | None, tuple[str, ...]] = {
    None: ("", "rows = [[1]]\ncolumns = ", ",1\n"),
    "jsonl": ('{"a":',),
    "json": ("[\n",),
    "puzzlink": ("https://puzz.link/p?nurikabe/9/9/",),
    "tatham": ("1x1:",),
    "pzprv3": ("pzprv3\nnurikabe\n1\n1\n",),
    "xml": ("<puzzleset>", '<puzzleset a="', "<puzzleset><!--"),
    "tournament": ("$1\n",),
    "janko": ("begin\npuzzle nurikabe\nproblem\n",),
    "olsak": (":\n",),
    "non": ("rows\n",),
    "mk": ("2 2\n",),
    "labelled": ("rows = [", "rows:\n"),
}
"""What leads each reader into its body. With no format named, every recogniser runs."""

_PIECES = {"one long line": ("1 ", "a"), "many lines": ("1\n", "a\n", "\n")}
_MOST_GROWTH = 20


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("readers")
    group.add_argument("--characters", type=int, default=20_000, help="the size of the smaller text")


def rows(options: Namespace) -> Iterator[Row]:
    for shape, pieces in _PIECES.items():
        growths, slowest = [], 0.0
        for format in (None, *table.READABLE):
            small, large = (
                sum(
                    _seconds(opening + piece * (size // len(piece)) + "x", format)
                    for opening in _OPENINGS.get(format, ("",))
                    for piece in pieces
                )
                for size in (options.characters, 10 * options.characters)
            )
            growths.append((large / small, format or "no format named"))
            slowest = max(slowest, large / len(pieces) / len(_OPENINGS.get(format, ("",))))
        growth, name = max(growths)
        yield Row(
            f"every reader, {shape}, ten times the text",
            f"the slowest takes {in_words(slowest)} for {10 * options.characters:,} characters",
            result=judged(f"at most {growth:.1f}× ({name})", growth <= _MOST_GROWTH),
            target="about 10×",
        )


def _seconds(text: str, format: str | None) -> float:
    began = process_time()
    list(fg.read(io.BytesIO(text.encode()), format=format, on_error=lambda error: None))
    return process_time() - began
