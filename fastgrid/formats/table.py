"""The formats, and how one is chosen."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from reprlib import repr as short

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.records import jsonl
from fastgrid.nonogram.formats import dimacs, non, olsak, sized, tatham, tournament, typed, webpbn
from fastgrid.nurikabe.formats import numbers
from fastgrid.parsing import janko, puzzlink, pzpr
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines, gather
from fastgrid.parsing.markup import LONGEST_PUZZLE

Reader = Callable[[Lines], Iterator[Entry]]
Writer = Callable[[Iterable[Puzzle]], Iterator[str]]


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[Lines], bool] | None = None
    """Whether the text bears this format's marks, which count for more than a suffix. It only peeks."""
    read: Reader | None = None
    """Yields an error in place of a bad record, and raises one if it cannot go on."""
    write: Writer | None = None
    """Yields the whole text of each record. Raises InputError for a puzzle that it cannot hold."""
    resembles: Callable[[Lines], bool] | None = None
    """Whether the text has this format's marks below a title, which counts for less than a suffix."""
    keeps: Callable[[str, object], bool] = lambda key, value: False
    """Whether it writes this key of a record, beyond the clues."""
    single: bool = False
    """Whether a file holds just one puzzle."""


def _whole(parse: Callable[[list[Line]], Puzzle]) -> Reader:
    """The reader of a format in which a file is one puzzle."""

    def read(lines: Lines) -> Iterator[Entry]:
        record = gather(lines)
        yield next((number for number, text in record if text.strip()), 1), attempt(parse, record)

    return read


def _by_line(looks: Callable[[str], bool], parse: Callable[[str], Puzzle]) -> Reader:
    """The reader of a format in which a line is one puzzle. A title and comments are passed over."""

    def read(lines: Lines) -> Iterator[Entry]:
        in_title = lines.opens_with(looks)
        for number, text in lines:
            in_title = in_title and not looks(text.strip()) and text.count("/") < TITLE_LINES
            if len(text) > MAX_RECORD:
                yield number, InputError(TOO_LONG)
            elif not in_title and text.strip(' \t",;') and not text.lstrip().startswith("#"):
                yield number, attempt(parse, text.strip())

    return read


def _each(text: Callable[[Puzzle], str]) -> Writer:
    return lambda puzzles: map(text, puzzles)


def _readable(writer: Writer, longest: int = MAX_RECORD - (1 << 20)) -> Writer:
    """Refuse to write a record whose texts make it too long to be read back."""

    def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
        for text in writer(puzzles):
            if len(text) > longest or (
                len(text) > MAX_RECORD and max(map(len, text.split("\n"))) > MAX_RECORD
            ):
                raise InputError(f"{TOO_LONG} in this format; use .jsonl")
            yield text

    return write


def _keys(*kept: str) -> Callable[[str, object], bool]:
    return lambda key, value: key in kept


def _everything(key: str, value: object) -> bool:
    return True


# The tolerant readers are imported on first use, as their patterns take milliseconds to compile.
def _rows_first(lines: list[Line]) -> Puzzle:
    from fastgrid.nonogram.formats import blocks

    return blocks.parse(lines, rows_first=True)


def _columns_first(lines: list[Line]) -> Puzzle:
    from fastgrid.nonogram.formats import blocks

    return blocks.parse(lines, rows_first=False)


def _margins(lines: list[Line]) -> Puzzle:
    from fastgrid.nonogram.formats import margins

    return margins.parse(lines)


def _labelled(lines: list[Line]) -> Puzzle:
    from fastgrid.formats import labelled

    return labelled.parse(lines)


# Content is tried in this order.
FORMATS = {
    "jsonl": Format(
        (".jsonl", ".ndjson"), jsonl.recognises, jsonl.read, jsonl.write, jsonl.resembles, keeps=_everything
    ),
    "json": Format((".json",), None, jsonl.read, jsonl.write_document, keeps=_everything),
    "puzzlink": Format(
        (".links",),
        lambda lines: puzzlink.is_link(lines.peek(1)[0]),
        _by_line(puzzlink.holds_link, puzzlink.parse),
        _each(puzzlink.text),
        lambda lines: lines.opens_with(puzzlink.holds_link),
    ),
    "tatham": Format(
        recognises=lambda lines: lines.opens_with(tatham.is_id),
        read=_by_line(tatham.is_id, tatham.parse),
        write=_each(tatham.text),
        keeps=_keys("givens"),
    ),
    "pzprv3": Format(
        (".pzprv3", ".pzprv"),
        pzpr.recognises,
        _whole(pzpr.parse),
        _each(pzpr.text),
        keeps=_keys("state"),
        single=True,
    ),
    "xml": Format(
        (".xml", ".pbn"),
        webpbn.recognises,
        webpbn.read,
        _readable(webpbn.write, LONGEST_PUZZLE),
        keeps=_keys("solution", "state", "palette", *webpbn.TEXTS),
    ),
    "tournament": Format((), tournament.recognises, tournament.read, tournament.write),
    "janko": Format((".janko", ".x-janko"), janko.recognises, janko.read),
    "olsak": Format(
        (".g",), olsak.recognises, _whole(olsak.parse), _each(olsak.text), keeps=_keys("palette"), single=True
    ),
    "non": Format((".non",), non.recognises, non.read, _readable(non.write), keeps=non.keeps, single=True),
    "nonpack": Format((".nonpack", ".nonopack"), None, non.read, _readable(non.write), keeps=non.keeps),
    "mk": Format((".mk",), sized.recognises_mk, _whole(sized.parse_mk)),
    "nin": Format((".nin",), None, _whole(sized.parse_nin), _each(sized.nin_text), single=True),
    "cwd": Format((".cwd",), None, _whole(sized.parse_cwd)),
    "puzzlekit": Format(read=_whole(sized.parse_puzzlekit)),
    "picture": Format(read=_whole(typed.parse)),
    "numbers": Format((".nurikabe",), None, numbers.read, numbers.write),
    "rows-columns": Format(read=_whole(_rows_first)),
    "columns-rows": Format(read=_whole(_columns_first)),
    "margins": Format(read=_whole(_margins)),
    "labelled": Format((".dzn", ".gno"), read=_whole(_labelled)),
    "dimacs": Format((".cnf",), write=dimacs.write, keeps=_keys("givens", "palette"), single=True),
}
READABLE = [name for name, entry in FORMATS.items() if entry.read]
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]

_ALIASES = {"webpbn": "xml", "taai": "tournament"}
_ALIASES |= {suffix[1:]: name for name, entry in FORMATS.items() for suffix in entry.suffixes}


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
    suffixed = by_suffix(path, READABLE)
    if suffixed != "jsonl" and _is_literal(lines):
        name: str | None = "labelled"
    else:
        marked = (name for name, entry in FORMATS.items() if entry.recognises and entry.recognises(lines))
        titled = (name for name, entry in FORMATS.items() if entry.resembles and entry.resembles(lines))
        name = next(marked, None) or suffixed or next(titled, None)
    if name is None:
        return None
    return _non_or_labelled if name == "non" and suffixed not in ("non", "nonpack") else FORMATS[name].read


def _is_literal(lines: Lines) -> bool:
    """Whether it opens like JSON, but with the keys of Python or JavaScript."""
    first = lines.peek(1)[0]
    if first.startswith('{"') or not first.startswith(("{", "[")):
        return False
    opening = "".join(lines.peek(3)) if first in ("{", "[", "[{") else first
    return re.match(r"\[?\s*+\{\s*+(?:'[\w ]++'|\w++)\s*+:", opening) is not None


def _non_or_labelled(lines: Lines) -> Iterator[Entry]:
    """Other files have the `rows` and `width` that mark a `.non`."""
    whole, entries = lines.whole(), non.read(lines)
    for number, first in entries:
        if isinstance(first, InputError) and whole:
            from fastgrid.formats import labelled

            with suppress(InputError):
                if puzzle := labelled.guess(whole):
                    yield number, puzzle
                    return
        yield number, first
        yield from entries
