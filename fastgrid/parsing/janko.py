"""The text inside the pages of janko.at, for both kinds: keys with values, then named sections."""

import re
from collections.abc import Iterator, Mapping
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import NO_COLOUR, parse_clue, parse_side, words_of
from fastgrid.nonogram.model import Nonogram
from fastgrid.nurikabe.model import ANY_SIZE, MAX_NUMBER, Nurikabe
from fastgrid.parsing.format import attempt
from fastgrid.parsing.lines import Line, Lines, gather

SECTIONS = ("problem", "solution", "rlabels", "clabels")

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


def build(keys: Mapping[str, Any], sections: Mapping[str, list[Line]]) -> Puzzle:
    """Make a puzzle from the header's keys and the lines of each section."""
    kind = str(keys.get("puzzle", "")).lower()
    meta = {key: keys[key] for key in ("id", *_TEXTS) if key in keys}
    puzzle: Puzzle
    if kind.startswith("nurikabe"):
        if "problem" not in sections:
            raise InputError("there is no `problem` section")
        clues = [[_number(word, number) for word in words_of(text)] for number, text in sections["problem"]]
        puzzle = Nurikabe(clues, solution=_picture(sections.get("solution"), True), meta=meta)
    elif not kind.startswith("nonogram"):
        raise InputError(f"the puzzle must be a nonogram or a nurikabe, not {short(kind)}")
    elif "rlabels" in sections and "clabels" in sections:
        rows, columns = (
            [[] if text.strip() == "-" else parse_clue(text, number) for number, text in sections[name]]
            for name in ("rlabels", "clabels")
        )
        puzzle = Nonogram(rows, columns, solution=_picture(sections.get("solution"), False), meta=meta)
    elif sections.get("solution"):
        puzzle = Nonogram.from_grid(_picture(sections["solution"], False), meta=meta)
    else:
        raise InputError("there is no `solution` section, nor `rlabels` and `clabels`")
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
    sections: dict[str, list[Line]] = {}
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


def _number(word: str, line: int) -> int:
    if word in ("-", ".", "0"):
        return 0
    return ANY_SIZE if word == "?" else parse_side(word, "a clue", line or None, MAX_NUMBER)


def _picture(lines: list[Line] | None, numbered: bool) -> list[str] | None:
    """`numbered` allows the numbers of a Nurikabe to stand in their cells."""
    rows = []
    for number, text in lines or []:
        words = words_of(text.lower())
        for word in words:
            if word not in ("x", "-") and not (numbered and (word.isdigit() or word == "?")):
                hint = f"; {NO_COLOUR}" if word.isalnum() and not numbered else ""
                raise InputError(
                    f"{short(word)} in the solution is not `x` or `-`{hint}", line=number or None
                )
        rows.append("".join("#" if word == "x" else "." for word in words))
    return rows or None
