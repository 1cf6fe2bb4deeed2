"""Nonograms as tasks for models. It meets `core.tasks.Tasks`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nonogram.check.credit import nearness as nearness
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing.lines import Line

_RULES = (
    "Fill cells to show a picture. Each row and each column has a clue, which lists the lengths of its runs "
    "of filled cells, in order. Between two runs there is at least one blank cell."
)
_COLOUR_RULES = (
    "Paint cells to show a picture. Each row and each column has a clue, which lists its runs of painted "
    "cells in order, each as a length and a colour. Between two runs of one colour there is at least one "
    "blank cell. Runs of different colours may touch."
)
_COLOUR = re.compile(r'Colour (\S): (#[0-9a-f]{6})(?: (".*"))?')
_CLUE = re.compile(r"(Row|Column) ([0-9]{1,9}): (.*)")
_RUN = re.compile(r"([0-9]{1,9})(?: (\S))?(?:, |$)")


def statement(puzzle: Nonogram) -> Iterator[str]:
    chars, palette = puzzle._chars, puzzle.palette
    yield from (_COLOUR_RULES if palette else _RULES, "")
    if palette:
        yield "Each colour has a character, and the first is that of a blank cell:"
        for char, rgb, name in palette:
            quoted = "" if name is None else " " + json.dumps(name, ensure_ascii=not name.isprintable())
            yield f"Colour {char}: {rgb}{quoted}"
        yield ""
    yield "Rows are read from left to right, and columns from top to bottom. A clue of 0 is a blank line."
    for side, clues in (("Row", puzzle.rows), ("Column", puzzle.columns)):
        for number, clue in enumerate(clues, 1):
            runs = (f"{run[0]} {chars[run[1]]}" if palette else str(run) for run in clue)
            yield f"{side} {number}: {', '.join(runs) or 0}"


def key(puzzle: Nonogram) -> str:
    painted = "its colour's character for a painted cell" if puzzle.palette else "# for a filled cell"
    return f"{painted} and {puzzle._chars[0]} for a blank one"


def record_of(lines: list[Line]) -> dict[str, Any]:
    colours = [found for _, text in lines if (found := _COLOUR.fullmatch(text))]
    values = {found[1]: value for value, found in enumerate(colours)}
    record: dict[str, Any] = {"rows": [], "columns": []}
    for line, text in lines:
        if found := _CLUE.fullmatch(text):
            side, clues = found[1].lower(), record[f"{found[1].lower()}s"]
            if int(found[2]) != len(clues) + 1:
                raise InputError(f"{side} {len(clues) + 1} is due here, not {side} {found[2]}", line=line)
            runs = [] if found[3] == "0" else _RUN.findall(found[3])
            if _RUN.sub("", found[3]) or any(char not in (values or [""]) for _, char in runs):
                each = "a length and one of the colours" if values else "a length"
                raise InputError(f"each run must be {each}, with commas between runs", line=line)
            clues.append([[int(length), values[char]] if values else int(length) for length, char in runs])
    if colours:
        record["palette"] = [{"char": each[1], "rgb": each[2], "name": _name(each[3])} for each in colours]
    return record


def _name(quoted: str | None) -> Any:
    try:
        return quoted and json.loads(quoted)
    except ValueError:
        raise InputError("a colour's name must be a JSON string") from None
