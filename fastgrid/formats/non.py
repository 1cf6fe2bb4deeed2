"""Steve Simpson's `.non` in black and white, and `.nonpack`: several, between lines of `====`."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, to_strings
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.clues import NO_COLOUR, clue_lines, only_nonogram, parse_clue, parse_side, total
from fastgrid.formats.source import Line, Lines, attempt, gather
from fastgrid.nonogram.model import Nonogram

_KEY = re.compile(r"([^\W\d][\w-]*)[\s:=,;]*(.*)")
_OPENS_LIST = re.compile(
    r"(rows|columns|cols)[\s:=,;]*+\d*+[\s,;]*|(width|height)[\s:=,;]++\S+", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w+;")
_ESCAPES = {ord("&"): "&amp;", ord('"'): "&quot;", ord("<"): "&lt;", ord(">"): "&gt;"}
_ESCAPES |= {code: f"&#{code};" for code in (9, 10, 13, 0x2028, 0x2029)}
_SYNONYMS = {"by": "author", "cols": "columns", "colour": "color"}
_SIDES = {"rows": "height", "columns": "width"}
_GRIDS = {"goal": "solution", "saved": "state"}
_RESERVED = {*_SIDES, *_SIDES.values(), *_GRIDS, *_SYNONYMS, "color", "maxrule"}


@dataclass
class _Section:
    """A keyword, the rest of its line, and the lines up to the next keyword."""

    line: int
    value: str
    body: list[Line] = field(default_factory=list)


def recognises(lines: Lines) -> bool:
    return any(_OPENS_LIST.fullmatch(text) for text in lines.peek(40))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | InputError]]:
    for divider, group in groupby(lines, lambda line: re.fullmatch(r"\s*={4,}\s*", line[1]) is not None):
        part = gather(group)
        start = next((number for number, text in part if text.strip()), 0)
        if start and not divider:
            yield start, attempt(_parse, part)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for count, puzzle in enumerate(puzzles):
        yield ("====\n" if count else "") + _text(puzzle)


def keeps(key: str, value: object) -> bool:
    return key in _GRIDS.values() or _is_property(key, value)


def _is_property(key: object, value: object) -> bool:
    named = re.fullmatch(r"[a-z][a-z0-9_-]*", str(key)) is not None and key not in _RESERVED
    return named and type(value) in (str, int)


def _text(puzzle: Puzzle) -> str:
    nonogram = only_nonogram(puzzle, ".non")
    lines = []
    for key, value in nonogram.meta.items():
        if _is_property(key, value):
            text = f'"{value.translate(_ESCAPES)}"' if isinstance(value, str) else value
            lines.append(f"{'by' if key == 'author' else key} {text}")
    lines += [f"width {nonogram.width}", f"height {nonogram.height}"]
    for key, clues in (("rows", nonogram.rows), ("columns", nonogram.columns)):
        lines += ["", key, *clue_lines(clues, ",", "0")]
    for key, name in _GRIDS.items():
        if (grid := getattr(nonogram, name)) is not None:
            lines += ["", f'{key} "{"".join(to_strings(grid)).replace("#", "1").replace(".", "0")}"']
    return "\n".join(lines) + "\n"


def _parse(lines: list[Line]) -> Nonogram:
    sections = _sections(lines)
    for key in _SIDES:
        if key not in sections:
            raise InputError(f"there is no `{key}` line to open the {key[:-1]} clues")
    rows, columns = _clues(sections, "rows"), _clues(sections, "columns")
    shape = len(rows), len(columns)
    grids = {name: _grid(sections[key], key, shape) for key, name in _GRIDS.items() if key in sections}
    meta = {key: _value(section.value) for key, section in sections.items() if key not in _RESERVED}
    return Nonogram(rows, columns, solution=grids.get("solution"), state=grids.get("state"), meta=meta)


def _sections(lines: list[Line]) -> dict[str, _Section]:
    sections: dict[str, _Section] = {}
    key, current = "", _Section(0, "")
    for index, (number, raw) in enumerate(lines):
        text = raw.strip().strip(",;")
        if text.startswith(("#", "//")):
            continue
        match = _KEY.fullmatch(text)
        word = _SYNONYMS.get(match[1].lower(), match[1].lower()) if match else ""
        if word == "color":
            raise InputError(NO_COLOUR, line=number)
        # A word amid a list of clues is a bad clue, not a property.
        amid = (
            key in _SIDES
            and word not in _RESERVED
            and index + 1 < len(lines)
            and lines[index + 1][1][:1].isdigit()
        )
        if match is None or amid:
            current.body.append((number, text))
            continue
        key, current = word, _Section(number, match[2])
        if (earlier := sections.get(key)) and key in _SIDES and not any(text for _, text in earlier.body):
            current.value = current.value or earlier.value  # `rows N` gave only the size
        elif earlier and key in (*_SIDES, *_SIDES.values()):
            raise InputError(f"a second `{key}`; put a line of ==== between puzzles", line=number)
        sections[key] = current
    return sections


def _size(section: _Section, name: str) -> int:
    return parse_side(section.value.split("#")[0].strip().strip('"'), f"the {name}", section.line)


def _clues(sections: dict[str, _Section], key: str) -> list[list[int]]:
    section, side = sections[key], _SIDES[key]
    body = section.body
    written = [line for line in body if line[1]]
    clues = {number: parse_clue(text.split("#")[0], number) for number, text in written}
    through_last = body.index(written[-1]) + 1 if written else 0
    if side in sections:
        expected = _size(sections[side], side)
    elif section.value:
        expected = _size(section, side)
        other = sections["columns" if key == "rows" else "rows"]
        if other.value == str(len(written)) and expected == sum(bool(text) for _, text in other.body):
            expected = len(written)  # Nonny has the two sizes the other way round
    elif through_last > len(written):
        raise InputError(
            f"blank lines among the {key} may be empty clues or not; give the {side}", line=section.line
        )
    else:
        expected = len(written)
    if len(written) == expected:
        return list(clues.values())
    if not through_last <= expected <= len(body):
        raise InputError(
            f"the {side} is {expected}, but there are {len(written)} {key[:-1]} clues", line=section.line
        )
    # Blank lines stand for empty clues. One that merely ends the list looks the same, so the totals decide.
    padded = [clues.get(number, []) for number, _ in body[:expected]]
    if through_last < expected and total(padded) != _total(sections["columns" if key == "rows" else "rows"]):
        raise InputError(
            f"the {side} is {expected}, but there are {through_last} {key[:-1]} clues", line=section.line
        )
    return padded


def _total(section: _Section) -> int:
    return sum(sum(parse_clue(text.split("#")[0], number)) for number, text in section.body)


def _grid(section: _Section, key: str, shape: tuple[int, int]) -> Grid:
    text = re.sub(r'[\s",]', "", section.value + "".join(text for _, text in section.body))
    if len(text) != shape[0] * shape[1]:
        raise InputError(
            f"the {key} has {len(text)} cells, but the grid has {shape[0] * shape[1]}", line=section.line
        )
    return np.array([0 if cell in "0." else -1 if cell == "?" else 1 for cell in text], np.int8).reshape(
        shape
    )


def _value(text: str) -> Any:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,29}", text):
        return int(text)
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”':
        text = text[1:-1]
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
