"""The answers in a file, as they stand, to be judged against puzzles from elsewhere."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import manifest, table
from fastgrid.formats.reading import files_below, files_of, open_file, read_located
from fastgrid.formats.records import dialects, jsonl
from fastgrid.nonogram.formats import tournament
from fastgrid.parsing.lines import Line, Lines

_KEYS = ("state", "solution", "answer", "grid")
_CELLS = re.compile(r"[#.0-9?\s,]++")
_TITLE = re.compile(r"[^\W\d]{3,}+[ :0-9]|^```|^\s*+$|^[A-Z][a-z]{2,}+$")


class Given(NamedTuple):
    """One answer."""

    source: str
    line: int
    id: Any = None
    grids: tuple[Any, ...] = ()
    """In any form that `replies.grid_in` takes."""
    says_none: bool = False
    """Whether it claims that there is no solution."""
    numbered: bool = False
    """Whether its id is a tournament's number, which may only count the questions."""


def read_answers(source: str) -> Iterator[Given | InputError]:
    """Yield the answers of a file, a folder or `-`. An error stands in the place of a bad one."""
    if os.path.isfile(os.path.join(source, manifest.NAME)):
        paths = files_below(
            Path(source), lambda path: path.name.startswith("part-") and path.suffix != ".partial"
        )
    else:
        paths = files_of(source, None)
    for path in map(str, paths):
        name = "standard input" if path == "-" else path
        try:
            if path.endswith(".parquet"):
                yield from (
                    item if isinstance(item, InputError) else _held(*item) for item in read_located(path)
                )
                continue
            with nullcontext(sys.stdin.buffer) if path == "-" else open_file(path) as file:
                yield from _answers(name, Lines(file))
        except InputError as error:
            raise InputError(error.cause, name, error.line) from None


def _answers(name: str, lines: Lines) -> Iterator[Given | InputError]:
    if not (head := lines.peek(1)):
        return
    if "\0" in head[0]:
        raise InputError("it is not a text file")
    if tournament.recognises(lines):
        for line, number, body in tournament.entries(lines):
            rows = [text for _, text in body if text.strip()]
            yield Given(name, line, number, (rows,) if rows else (), numbered=True)
    elif head[0].startswith(("{", "[", '"')) and (jsonl.recognises(lines) or _is_json(head[0])):
        for line, value in jsonl.values(lines):
            if isinstance(value, InputError):
                yield InputError(value.cause, name, value.line or line)
            else:
                yield from (_from_json(name, line, member) for member in _members(value))
    elif not all(map(_CELLS.fullmatch, lines.peek(5))) and (reader := table.known_reader(name, lines)):
        for line, item in reader(lines):
            if isinstance(item, InputError):
                yield InputError(item.cause, name, item.line or line)
            elif item is not None:
                yield _held(name, line, item)
    else:
        for grid in _typed(lines):
            yield Given(name, grid[0][0], grids=([text for _, text in grid],))


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _members(value: Any) -> list[Any]:
    """A list is one grid, unless it holds records or grids."""
    if isinstance(value, dict):
        return (
            [value] if value.keys() & {*_KEYS, "solutions"} else [item for _, item in dialects.members(value)]
        )
    if not isinstance(value, list):
        return [value]
    nested = all(isinstance(item, list) and item and isinstance(item[0], (list, str)) for item in value)
    cells = nested and all(isinstance(cell, str) and len(cell) == 1 for item in value for cell in item)
    return (
        value
        if any(isinstance(item, dict) for item in value) or (nested and not (cells and value))
        else [value]
    )


def _from_json(name: str, line: int, value: Any) -> Given:
    if not isinstance(value, dict):
        return Given(name, line, grids=() if value is None else (value,))
    if isinstance(value.get("solutions"), list):  # as `solve` writes it
        return Given(name, line, value.get("id"), tuple(value["solutions"]), value.get("status") == "none")
    if not isinstance(value.get("answer"), (str, list)) and not dialects.is_table(value.get("grid")):
        try:
            return _held(name, line, jsonl.from_record(value))
        except InputError:
            pass  # it needs no clues, and a malformed grid is for the referee to call wrong
    keys = ("answer", "grid", "state", "solution") if "answer" in value else _KEYS
    return Given(
        name, line, value.get("id"), tuple(value[key] for key in keys if value.get(key) is not None)[:1]
    )


def _held(name: str, line: int, puzzle: Puzzle) -> Given:
    grids = (grid for grid in (puzzle.state, puzzle.solution) if grid is not None)
    return Given(name, line, puzzle.id, tuple(grids)[:1])


def _typed(lines: Lines) -> list[list[Line]]:
    """Grids parted by blank lines or titles. Rows that all stand apart are one grid."""
    groups = groupby(lines, lambda line: _TITLE.search(line[1][:200]) is not None)
    grids = [list(group) for parting, group in groups if not parting]
    return [[grid[0] for grid in grids]] if grids and all(len(grid) == 1 for grid in grids) else grids
