"""Steve Simpson's `.non`, and `.nonpack`: several, between lines of `====`.

A run's colour is a letter after its number, as in nonogram-db, or a name before it, as in Nonny.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid, to_strings
from fastgrid.core.palette import Colour
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import clue_lines, has_two_marks, only_nonogram, parse_clue
from fastgrid.nonogram.formats.colours import ColourTable, Runs, letters_of, rgb_of, spelled
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing.format import attempt
from fastgrid.parsing.lines import Line, Lines, gather
from fastgrid.parsing.words import parse_side, words_of

_KEY = re.compile(r"([^\W\d][\w-]*)[\s:=,;]*(.*)")
_OPENS_LIST = re.compile(
    r"(rows|columns|cols)[\s:=,;]*+\d*+[\s,;]*|(width|height)[\s:=,;]++\S+", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w+;")
_ESCAPES = {ord("&"): "&amp;", ord('"'): "&quot;", ord("<"): "&lt;", ord(">"): "&gt;"}
_ESCAPES |= {code: f"&#{code};" for code in (*range(32), 0x2028, 0x2029)}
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
    return key in ("palette", *_GRIDS.values()) or _is_property(key, value)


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
    palette = nonogram.palette or ()
    letters = letters_of(palette) if palette else "01"
    lines += [
        f"color {letter} {colour.rgb}" for letter, colour in zip(letters[1:], palette[1:], strict=False)
    ]
    for key, clues in (("rows", nonogram.rows), ("columns", nonogram.columns)):
        if palette:
            lines += ["", key, *spelled(clues, lambda length, colour: f"{length}{letters[colour]}", ",", "0")]
        else:
            lines += ["", key, *clue_lines(clues, ",", "0")]
    for key, name in _GRIDS.items():
        if (grid := getattr(nonogram, name)) is not None:
            lines += ["", f'{key} "{"".join(to_strings(grid, letters))}"']
    return "\n".join(lines) + "\n"


def _parse(lines: list[Line]) -> Nonogram:
    table, keys = ColourTable(), {"1": "black"}
    sections = _sections(lines, table, keys)
    for key in _SIDES:
        if key not in sections:
            raise InputError(f"there is no `{key}` line to open the {key[:-1]} clues")
    rows, columns = _clues(sections, "rows", table), _clues(sections, "columns", table)
    table.settle()
    keys |= {key: key for runs in rows + columns for _, key in runs if len(key) == 1}
    shape = len(rows), len(columns)
    grids = {
        name: _grid(sections[key], key, shape, table, keys) for key, name in _GRIDS.items() if key in sections
    }
    meta = {key: _value(section.value) for key, section in sections.items() if key not in _RESERVED}
    return table.nonogram(rows, columns, solution=grids.get("solution"), state=grids.get("state"), meta=meta)


def _sections(lines: list[Line], table: ColourTable, keys: dict[str, str]) -> dict[str, _Section]:
    """Colours are declared to `table`, and `keys` gets the character of each."""
    sections: dict[str, _Section] = {}
    key, current = "", _Section(0, "")
    for index, (number, raw) in enumerate(lines):
        text = raw.strip().strip(",;")
        if text.startswith(("#", "//")):
            continue
        match = _KEY.fullmatch(text)
        word = _SYNONYMS.get(match[1].lower(), match[1].lower()) if match else ""
        if match and word == "color":
            _declare(match[2], number, table, keys)
            continue
        # A word amid a list of clues is a bad clue, not a property.
        amid = (
            key in _SIDES
            and word not in _RESERVED
            and index + 1 < len(lines)
            and lines[index + 1][1][:1].isdigit()
        )
        if match is None or amid or (key in _SIDES and (word in table or word == "black")):
            current.body.append((number, text))
            continue
        key, current = word, _Section(number, match[2])
        if (earlier := sections.get(key)) and key in _SIDES and not any(text for _, text in earlier.body):
            current.value = current.value or earlier.value  # `rows N` gave only the size
        elif earlier and key in (*_SIDES, *_SIDES.values()):
            raise InputError(f"a second `{key}`; put a line of ==== between puzzles", line=number)
        sections[key] = current
    return sections


def _declare(text: str, line: int, table: ColourTable, keys: dict[str, str]) -> None:
    words = text.split()
    if len(words) < 2 or rgb_of(words[1]) is None:
        raise InputError(
            "a colour needs a letter or a name and then hex digits: `color a #ff0000`", line=line
        )
    name = words[0].strip('"') if len(words[0]) > 1 else None
    key, char = name.lower() if name else words[0], words[2] if len(words) > 2 and name else words[0]
    if key == "background":
        table.background = Colour(".", words[1])
    else:
        table.declare(key, Colour(char, words[1], name))
        keys[char] = key


def _runs(text: str, line: int, table: ColourTable) -> Runs:
    lengths, keys, colour = [], [], "black"
    for word in words_of(text.split("#")[0].replace(":", " ")):
        if len(word) > 1 and (word.lower() in table or word.lower() == "black"):
            colour = word.lower()
        elif len(word) > 1 and word.isalpha() and rgb_of(word):
            raise InputError(f"the colour {short(word)} has no `color` line above it", line=line)
        else:
            suffixed = re.fullmatch(r"[0-9]+[A-Za-z]", word)
            lengths.append(word[:-1] if suffixed else word)
            keys.append(word[-1] if suffixed else colour)
    runs = zip(parse_clue(" ".join(lengths), line), keys, strict=False)
    return [(length, table.use(key, line)) for length, key in runs]


def _size(section: _Section, name: str) -> int:
    return parse_side(section.value.split("#")[0].strip().strip('"'), f"the {name}", section.line)


def _clues(sections: dict[str, _Section], key: str, table: ColourTable) -> list[Runs]:
    section, side = sections[key], _SIDES[key]
    body = section.body
    written = [line for line in body if line[1]]
    clues = {number: _runs(text, number, table) for number, text in written}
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
    elif any(has_two_marks(text) for _, text in written):
        raise InputError(f"a line of the {key} may be several clues; give the {side}", line=section.line)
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
    crossing = (
        _runs(text, number, table) for number, text in sections["columns" if key == "rows" else "rows"].body
    )
    if through_last < expected and _total(padded) != _total(crossing):
        raise InputError(
            f"the {side} is {expected}, but there are {through_last} {key[:-1]} clues", line=section.line
        )
    return padded


def _total(clues: Iterable[Runs]) -> int:
    return sum(length for runs in clues for length, _ in runs)


def _grid(
    section: _Section, key: str, shape: tuple[int, int], table: ColourTable, keys: dict[str, str]
) -> Grid:
    text = re.sub(r'[\s",]', "", section.value + "".join(text for _, text in section.body))
    if len(text) != shape[0] * shape[1]:
        raise InputError(
            f"the {key} has {len(text)} cells, but the grid has {shape[0] * shape[1]}", line=section.line
        )
    rows = [list(text[at : at + shape[1]]) for at in range(0, len(text), max(shape[1], 1))]
    return table.grid(rows, keys, "0.", f"the {key}", section.line)


def _value(text: str) -> Any:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,29}", text):
        return int(text)
    if len(text) > 1 and text[0] in '"“' and text[-1] in '"”':
        text = text[1:-1]
    return _ENTITY.sub(_unescaped, text)


def _unescaped(entity: re.Match[str]) -> str:
    """HTML drops control characters, which a title may hold."""
    if re.fullmatch(r"&#([12]?[0-9]|3[01]);", entity[0]):
        return chr(int(entity[0][2:-1]))
    return html.unescape(entity[0]) if len(entity[0]) < 40 else entity[0]
