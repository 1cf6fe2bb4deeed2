"""What a format and a kind declare, and the parts that readers and writers are made from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines, gather

Entry = tuple[int, Puzzle | InputError | None]
"""A record's first line, and what was made of it: None if it rightly holds no puzzle."""
Reader = Callable[[Lines], Iterator[Entry]]
Writer = Callable[[Iterable[Puzzle]], Iterator[str]]

CREDIT = "Credit: "
"""How a record's `credit` begins in a format that has only free text for it."""


class Marks(IntEnum):
    """What a format is recognised by. The first are tried first, and read least far into a pipe."""

    ONE_LINE = 0
    HEADER = 1
    SECTIONS = 2
    LAYOUT = 3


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
    marks: Marks = Marks.HEADER
    read_unnamed: Reader | None = None
    """Reads in place of `read` when the user has not named the format."""
    like_labels: bool = False
    """Whether labelled lists may have its marks too."""
    keeps: Callable[[str, object], bool] = lambda key, value: False
    """Whether it writes this key of a record, beyond the clues."""
    single: bool = False
    """Whether a file holds just one puzzle."""
    aliases: tuple[str, ...] = ()

    def left_out(self, puzzle: Puzzle) -> list[str]:
        """Return the keys of a puzzle's record that it has no place for."""
        extras = {"solution": puzzle.solution, "state": puzzle.state, **puzzle.meta}
        return [key for key, value in extras.items() if value is not None and not self.keeps(key, value)]


@dataclass(frozen=True, kw_only=True)
class KindFormats:
    """A kind's own formats, and its part in those that hold several kinds. Each of those calls its part."""

    own: dict[str, Format]
    from_link: Callable[[int, int, str], Puzzle]
    to_link: Callable[[Any], list[int]]
    from_pzpr: Callable[[Any, int, int], Puzzle]
    to_pzpr: Callable[[Any, list[list[str]]], list[list[str]]]
    from_janko: Callable[[Any, dict[str, Any]], Puzzle]
    to_cnf: Callable[[Any], tuple[int, Any, str]]
    """Returns the count of variables, an array of clauses that each end in 0, and what a true cell is."""
    # These return None for what is not of the kind.
    from_puzzlekit: Callable[[list[Line]], dict[str, list[Line]] | None]
    from_xml: Callable[[Any, dict[str, str]], Puzzle | None]
    from_json: Callable[[dict[str, Any]], dict[str, Any] | Puzzle | None]
    from_labels: Callable[[Any, bool], dict[str, Any] | None] = lambda values, guessed: None
    guess: Callable[[Lines], Iterator[Entry] | None]
    """Reads a text that only its shape can tell, where there is positive evidence of the kind."""


def attempt(parse: Callable[..., Any], *arguments: Any) -> Any:
    """Return what `parse` does, or the InputError that it raises."""
    try:
        return parse(*arguments)
    except InputError as error:
        return error


def whole_file(parse: Callable[[list[Line]], Puzzle]) -> Reader:
    """The reader of a format in which a file is one puzzle."""

    def read(lines: Lines) -> Iterator[Entry]:
        record = gather(lines)
        yield next((number for number, text in record if text.strip()), 1), attempt(parse, record)

    return read


def by_line(looks: Callable[[str], bool], parse: Callable[[str], Puzzle]) -> Reader:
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


def each(text: Callable[[Puzzle], str]) -> Writer:
    return lambda puzzles: map(text, puzzles)


def readable(writer: Writer, longest: int = MAX_RECORD - (1 << 20)) -> Writer:
    """Refuse to write a record whose texts make it too long to be read back."""

    def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
        for text in writer(puzzles):
            if len(text) > longest or (
                len(text) > MAX_RECORD and max(map(len, text.split("\n"))) > MAX_RECORD
            ):
                raise InputError(f"{TOO_LONG} in this format; use .jsonl")
            yield text

    return write


def keys(*kept: str) -> Callable[[str, object], bool]:
    return lambda key, value: key in kept
