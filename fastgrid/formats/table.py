"""Every format, and how one is chosen. The kinds declare their own in `formats/table.py` of each."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import prompts
from fastgrid.formats.records import jsonl
from fastgrid.parsing import dimacs, janko, puzzlink, pzpr
from fastgrid.parsing.format import Entry, Format, Marks, Reader, attempt, by_line, each, keys, whole_file
from fastgrid.parsing.lines import Line, Lines


def _labelled(lines: list[Line]) -> Puzzle:
    from fastgrid.formats import labelled  # its patterns take milliseconds to compile

    return labelled.parse(lines)


def _everything(key: str, value: object) -> bool:
    return True


FORMATS = {
    "jsonl": Format(
        (".jsonl", ".ndjson"),
        jsonl.recognises,
        jsonl.read,
        jsonl.write,
        jsonl.resembles,
        Marks.ONE_LINE,
        keeps=_everything,
    ),
    "json": Format((".json",), None, jsonl.read, jsonl.write_document, keeps=_everything),
    "puzzlink": Format(
        (".links",),
        lambda lines: puzzlink.is_link(lines.peek(1)[0]),
        by_line(puzzlink.holds_link, puzzlink.parse),
        each(puzzlink.text),
        lambda lines: lines.opens_with(puzzlink.holds_link),
        Marks.ONE_LINE,
    ),
    "pzprv3": Format(
        (".pzprv3", ".pzprv"),
        pzpr.recognises,
        whole_file(pzpr.parse),
        each(pzpr.text),
        keeps=keys("state"),
        single=True,
    ),
    "prompt": Format(
        recognises=lambda lines: prompts.is_opening(lines.peek(1)[0]),
        read=prompts.read,
        resembles=lambda lines: lines.opens_with(prompts.is_opening),
    ),
    "janko": Format((".janko", ".x-janko"), janko.recognises, janko.read, marks=Marks.SECTIONS),
    **{name: format for kind in KINDS for name, format in formats_of(kind).own.items()},
    "dimacs": Format((".cnf",), write=dimacs.write, keeps=keys("givens", "palette", "credit"), single=True),
    "labelled": Format((".dzn", ".gno"), read=whole_file(_labelled)),
}
READABLE = [name for name, entry in FORMATS.items() if entry.read]
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]

_BY_MARKS = sorted(FORMATS.values(), key=lambda entry: entry.marks)
_ALIASES = {
    alias.removeprefix("."): name
    for name, entry in FORMATS.items()
    for alias in entry.aliases + entry.suffixes
}


def named(name: object, choices: list[str]) -> str:
    """Return the format that a name or a suffix means."""
    word = name.lower().removeprefix(".") if isinstance(name, str) else ""
    word = _ALIASES.get(word, word)
    if word not in choices:
        raise InputError(f"the format must be one of {', '.join(choices)}, not {short(name)}")
    return word


def by_suffix(path: str, choices: list[str]) -> str | None:
    suffix = PurePath(path.lower().removesuffix(".partial").removesuffix(".gz")).suffix
    return next((name for name in choices if suffix in FORMATS[name].suffixes), None)


def reader_for(path: str, lines: Lines) -> Reader | None:
    """Choose by the marks of a format, or else by the suffix, or else by the shape of the text."""
    if reader := known_reader(path, lines):
        return reader
    from fastgrid.formats import shapes

    entries = shapes.read(lines)
    return None if entries is None else lambda _: entries


def known_reader(path: str, lines: Lines) -> Reader | None:
    """As `reader_for`, but not by shape."""
    suffixed = FORMATS.get(by_suffix(path, READABLE) or "")
    if suffixed is not FORMATS["jsonl"] and _is_literal(lines):
        return FORMATS["labelled"].read
    marked = (entry for entry in _BY_MARKS if entry.recognises and entry.recognises(lines))
    titled = (entry for entry in _BY_MARKS if entry.resembles and entry.resembles(lines))
    entry = next(marked, None) or suffixed or next(titled, None)
    if entry is None or entry.read is None:
        return None
    if entry.like_labels and not (suffixed and suffixed.like_labels):
        return partial(_or_labelled, entry.read)
    return entry.read_unnamed or entry.read


def opens_with_a_puzzle(lines: Lines) -> bool:
    """Whether it opens with a link or the like. A lone brace, which marks JSON, is no whole puzzle."""
    one_line = (
        entry for entry in _BY_MARKS if entry.marks is Marks.ONE_LINE and entry.read is not jsonl.read
    )
    return bool(lines.peek(1)) and any(entry.recognises and entry.recognises(lines) for entry in one_line)


def _is_literal(lines: Lines) -> bool:
    """Whether it opens like JSON, but with the keys of Python or JavaScript."""
    first = lines.peek(1)[0]
    if first.startswith('{"') or not first.startswith(("{", "[")):
        return False
    opening = "".join(lines.peek(3)) if first in ("{", "[", "[{") else first
    return re.match(r"\[?\s*+\{\s*+(?:'[\w ]++'|\w++)\s*+:", opening) is not None


def _or_labelled(read: Reader, lines: Lines) -> Iterator[Entry]:
    """Read labelled lists, if the format whose marks they have fails at once."""
    whole, entries = lines.whole(), read(lines)
    for number, first in entries:
        if isinstance(first, InputError) and whole:
            from fastgrid.formats import labelled

            listed = attempt(labelled.guess, whole)
            if isinstance(listed, Puzzle):
                yield number, listed
                return
        yield number, first
        yield from entries
