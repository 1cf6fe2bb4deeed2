"""A puzzle as a prompt for a language model, and back. Each kind states its own rules and clues."""

import re
from collections.abc import Iterator
from itertools import takewhile

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import declaration, kind_named, tasks_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import build
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.limits import MAX_RECORD, TOO_LONG
from fastgrid.parsing.lines import Line, Lines, gather

_OPENING = r"Solve this (\w+), whose grid is ([0-9]{1,9}) wide and ([0-9]{1,9}) high\."
_GIVENS = "Some cells are given, in the characters of the answer. The others are shown as ?:"
_CLOSING = "Give the finished grid between answer tags"


def text(puzzle: Puzzle) -> str:
    tasks, width, height = tasks_of(puzzle.kind), puzzle.width, puzzle.height
    lines = [
        f"Solve this {declaration(puzzle.kind).title}, whose grid is {width} wide and {height} high.",
        "",
    ]
    lines += [*tasks.statement(puzzle), ""]
    if puzzle.givens is not None:
        lines += [_GIVENS, *puzzle._strings(puzzle.givens), ""]
    lines.append(
        f"{_CLOSING}, as in <answer>GRID</answer>. Write a line for each row and a character for each cell: "
        f"{tasks.key(puzzle)}."
    )
    return "\n".join(lines)


def is_opening(line: str) -> bool:
    return line.startswith("Solve this ") and re.fullmatch(_OPENING, line) is not None


def read(lines: Lines) -> Iterator[Entry]:
    """Whatever stands between prompts, such as a reply, is passed over."""
    stripped = ((number, line.strip()) for number, line in lines)
    for number, line in stripped:
        if len(line) > MAX_RECORD:
            raise InputError(TOO_LONG, line=number)
        if opening := re.fullmatch(_OPENING, line):
            body = gather(takewhile(lambda each: not each[1].startswith(_CLOSING), stripped))
            yield number, attempt(_parse, opening, body)


def _parse(opening: re.Match[str], body: list[Line]) -> Puzzle:
    kind, texts = kind_named(opening[1]), [line for _, line in body]
    if any(map(is_opening, texts)):
        raise InputError(f"another prompt begins before this one's last line, `{_CLOSING}`")
    end = texts.index(_GIVENS) if _GIVENS in texts else len(body)
    about = {"kind": kind, "width": int(opening[2]), "height": int(opening[3])}
    givens = list(filter(None, texts[end + 1 :])) if end < len(body) else None
    return build({**about, **tasks_of(kind).record_of(body[:end]), "givens": givens})
