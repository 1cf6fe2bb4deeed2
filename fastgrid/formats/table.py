"""The formats, and how one is chosen."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import dimacs, jsonl, non, tournament
from fastgrid.formats.source import Lines

Entry = tuple[int, Puzzle | InputError]
"""A record's first line, and what was made of it."""


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    recognises: Callable[[Lines], bool] | None = None
    """Whether the text looks like this format. It only peeks."""
    read: Callable[[Lines], Iterator[Entry]] | None = None
    """Yields an error in place of a bad record, and raises one if it cannot go on."""
    write: Callable[[Iterable[Puzzle]], Iterator[str]] | None = None
    """Yields the whole text of each record. Raises InputError for a puzzle that it cannot hold."""


# Content is tried in this order.
FORMATS = {
    "jsonl": Format((".jsonl", ".ndjson", ".json"), jsonl.recognises, jsonl.read, jsonl.write),
    "non": Format((".non",), non.recognises, non.read, non.write_one),
    "nonpack": Format((".nonpack", ".nonopack"), None, non.read, non.write_pack),
    "tournament": Format((), tournament.recognises, tournament.read),
    "dimacs": Format((".cnf",), write=dimacs.write),
}
READABLE = [name for name, entry in FORMATS.items() if entry.read]
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]


def named(name: object, choices: list[str]) -> str:
    if not isinstance(name, str) or name.lower() not in choices:
        raise InputError(f"the format must be one of {', '.join(choices)}, not {short(name)}")
    return name.lower()


def by_suffix(path: str, choices: list[str]) -> str | None:
    suffix = PurePath(path.lower().removesuffix(".partial").removesuffix(".gz")).suffix
    return next((name for name in choices if suffix in FORMATS[name].suffixes), None)


def by_content(lines: Lines) -> str | None:
    return next(
        (name for name, entry in FORMATS.items() if entry.recognises and entry.recognises(lines)), None
    )
