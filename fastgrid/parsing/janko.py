"""The text inside the pages of janko.at: keys with values, then named sections."""

import re
from collections.abc import Iterator, Mapping
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.format import attempt
from fastgrid.parsing.lines import Line, Lines, gather
from fastgrid.parsing.words import parse_side, words_of

SECTIONS = ("problem", "solution", "rlabels", "clabels")
Sections = dict[str, list[Line]]

_HEADING = re.compile(r'[\s"]*\[?(begin|end|moves|problem|solution|[rc]labels)\]?[\s",;]*', re.IGNORECASE)
_KEY = re.compile(r'[\s"]*(\w+)[\s",;]*(.*)')
_TEXTS = ("title", "author", "source")


def recognises(lines: Lines) -> bool:
    head = lines.peek(200)
    return any(map(_HEADING.fullmatch, head)) and any(re.match(r'"?puzzle\b', text.lower()) for text in head)


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | InputError]]:
    def through_end() -> Iterator[Line]:
        for line in lines:
            yield line
            if _heading(line[1]) == "end":
                return

    while record := gather(through_end()):
        start = next((number for number, text in record if _heading(text)), None)
        if start is not None:
            yield start, attempt(_parse, record)


def build(keys: Mapping[str, Any], sections: Sections) -> Puzzle:
    """Make a puzzle from the header's keys and the lines of each section."""
    name = str(keys.get("puzzle", "")).lower()
    if (kind := next((kind for kind in KINDS if name.startswith(kind)), None)) is None:
        raise InputError(f"the puzzle must be a {' or a '.join(KINDS)}, not {short(name)}")
    puzzle = formats_of(kind).from_janko(sections, {key: keys[key] for key in ("id", *_TEXTS) if key in keys})
    for key, lines, found in (("rows", "rows", puzzle.height), ("cols", "columns", puzzle.width)):
        stated = keys.get(key, keys.get("size"))
        if stated is not None and parse_side(str(stated).strip('", ;\t'), f"`{key}`", None) != found:
            raise InputError(f"the header gives {stated} {lines}, but there are {found}")
    return puzzle


def _heading(text: str) -> str | None:
    match = _HEADING.fullmatch(text)
    return match[1].lower() if match else None


def _parse(lines: list[Line]) -> Puzzle:
    keys: dict[str, str] = {}
    sections: Sections = {}
    section = "begin"
    for number, text in lines:
        if heading := _heading(text):
            if heading in sections:
                raise InputError(f"a second `{heading}`; end each puzzle with `end`", line=number)
            section = heading
            if heading == "begin":
                keys.clear()
        elif section in SECTIONS and words_of(text):
            sections.setdefault(section, []).append((number, text))
        elif section == "begin" and (key := _KEY.match(text)):
            keys.setdefault(key[1].lower(), key[2].strip())
    return build(keys, sections)


def solution(sections: Sections, numbered: bool = False, hint: str = "") -> list[str] | None:
    """`numbered` lets clues stand in their cells. `hint` ends the message about any other mark."""
    rows = []
    for number, text in sections.get("solution", []):
        words = words_of(text.lower())
        for word in words:
            if word not in ("x", "-") and not (numbered and (word.isdigit() or word == "?")):
                raise InputError(
                    f"{short(word)} in the solution is not `x` or `-`{hint}", line=number or None
                )
        rows.append("".join("#" if word == "x" else "." for word in words))
    return rows or None
