"""The answers in a file, as they stand, to be judged against puzzles from elsewhere."""

import json
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import nullcontext, suppress
from itertools import dropwhile, groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.grids import PLAIN
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import decoded, is_clue_key
from fastgrid.formats import manifest, table
from fastgrid.formats.parquet import MAGIC
from fastgrid.formats.reading import files_below, files_of, open_file
from fastgrid.formats.records import dialects, jsonl
from fastgrid.nonogram.formats import tournament
from fastgrid.parsing import dimacs
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines
from fastgrid.parsing.replies import ANSWER_KEYS, answer_of, is_tagged
from fastgrid.parsing.text_grids import cells_in

_COMMENT = re.compile(r"\s*+(?://|%|;|--\s|#|```)")
_OPENS_ROW = re.compile(r"\s*+#++(?! [^\W\d]{2}| \d{3})")
_TITLE = re.compile(r"[^\W\d]{3,}+[ :0-9]|^```|^\s*+$|^[A-Z][a-z]{2,}+$")


class Submission(NamedTuple):
    """One answer."""

    source: str
    line: int
    id: Any = None
    grids: tuple[Any, ...] = ()
    """In any form that `replies.read_position` takes."""
    status: Any = None
    """What it claims of the puzzle, such as `unique`."""
    numbered: bool = False
    """Whether its id is a tournament's number, which may only count the questions."""


def read_answers(source: str, questions: Collection[Puzzle]) -> Iterator[Submission | InputError]:
    """Yield the answers of a file, a folder or `-`. An error stands in the place of a bad one.

    Typed grids are told from titles, and from each other, by the sizes and colours of the `questions`.
    """
    if os.path.isfile(os.path.join(source, manifest.NAME)):
        manifest.puzzle_shards(Path(source))  # which says so if the folder is incomplete
        paths = files_below(Path(source), lambda path: bool(manifest.SHARD_NAME.fullmatch(path.name)))
    else:
        paths = files_of(source, None)
    chars = "".join(sorted(set(PLAIN).union(*{puzzle._chars for puzzle in questions})))
    flat = {puzzle.width * puzzle.height for puzzle in questions} - {
        p.width for p in questions if p.height > 1
    }
    for path in map(str, paths):
        name = "standard input" if path == "-" else path
        try:
            file: Any
            with nullcontext(sys.stdin.buffer) if path == "-" else open_file(path) as file:
                if file.seekable() and file.peek(len(MAGIC)).startswith(MAGIC):
                    yield from _from_parquet(name, file)
                else:
                    yield from _from_text(name, list(Lines(file)), chars, flat)
        except InputError as error:
            raise InputError(error.cause, name, error.line) from None


def _from_parquet(name: str, file: IO[bytes]) -> Iterator[Submission]:
    from fastgrid.formats.parquet.reading import rows

    return (_from_json(name, number, decoded(row)) for number, row in enumerate(rows(file), 1))


def _from_text(name: str, whole: list[Line], chars: str, flat: set[int]) -> Iterator[Submission | InputError]:
    kept = _without_comments(whole, chars)
    lines = Lines.of(kept)
    if not (head := lines.peek(TITLE_LINES + 1)):
        return
    if "\0" in head[0]:
        raise InputError("it is not a text file")
    opens_json = head[0].startswith(("{", "[", '"')) and (jsonl.recognises(lines) or _is_json(head[0]))
    if not opens_json and any(is_tagged(text) for _, text in kept if not text.startswith("{")):
        yield Submission(name, kept[0][0], grids=("\n".join(text for _, text in kept),))  # one model's reply
    elif not opens_json and (reports := dimacs.reports_in(kept)):
        for line, model in reports:
            yield Submission(name, line, None, (model,) if model else (), "none" if model is None else None)
    elif tournament.recognises(lines):
        for line, number, body in tournament.entries(lines):
            grid = "\n".join(text for _, text in body)
            yield Submission(name, line, number, (grid,) if body else (), numbered=True)
    elif opens_json or (_TITLE.search(head[0]) and any(text.startswith('{"') for text in head)):
        titles = dropwhile(lambda line: not opens_json and not line[1].lstrip().startswith("{"), kept)
        for line, value in jsonl.values(Lines.of(titles)):
            if isinstance(value, InputError):
                yield InputError(value.cause, name, value.line or line)
            else:
                yield from (_from_json(name, line, member) for member in _members(value))
    elif not all(cells_in(text, chars) for text in head[:5]) and (
        reader := table.known_reader(name, lines := Lines.of(whole))
    ):
        for line, item in reader(lines):
            if isinstance(item, InputError):
                yield InputError(item.cause, name, item.line or line)
            elif item is not None:
                yield _from_puzzle(name, line, item)
    else:
        for typed in _typed(kept, chars, flat):
            yield Submission(name, typed[0][0], grids=("\n".join(text for _, text in typed),))


def _without_comments(lines: list[Line], chars: str) -> list[Line]:
    """A `#` opens a row as well, so outside JSON such a line is a comment only if it has more than cells."""
    first = next((text.strip() for _, text in lines if text.strip() and not _COMMENT.match(text)), "")
    has_rows = not first.startswith(("{", "["))

    def is_kept(text: str) -> bool:
        return has_rows and ("```" in text or bool(_OPENS_ROW.match(text) and cells_in(text, chars)))

    return [(number, text) for number, text in lines if not _COMMENT.match(text) or is_kept(text)]


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _members(value: Any) -> list[Any]:
    """A list is one grid, unless it holds records or grids."""
    if isinstance(value, dict):
        is_one = value.keys() & {*ANSWER_KEYS, "solutions"}
        return [value] if is_one else [item for _, item in dialects.members(value)]
    if not isinstance(value, list):
        return [value]
    nested = all(isinstance(item, list) and item and isinstance(item[0], (list, str)) for item in value)
    cells = nested and all(isinstance(cell, str) and len(cell) == 1 for item in value for cell in item)
    is_many = any(isinstance(item, dict) for item in value) or (nested and not (cells and value))
    return value if is_many else [value]


def _from_json(name: str, line: int, value: Any) -> Submission:
    if not isinstance(value, dict):
        return Submission(name, line, grids=() if value is None else (value,))
    id, status = value.get("id"), value.get("status")
    if "answer" in value:
        # Beside the clues, all else is the question's own record: its solution and its status.
        value, status = (
            value["answer"],
            None if any(map(is_clue_key, value)) and not value["answer"] else status,
        )
        if not isinstance(value, dict):
            return Submission(name, line, id, () if value is None else (value,), status)
        status = value.get("status") or status
    elif not isinstance(value.get("solutions"), list) and not dialects.is_table(value.get("grid")):
        with suppress(InputError):  # it needs no clues, and a malformed grid is for the referee to call wrong
            return _from_puzzle(name, line, jsonl.from_record(value))
    if isinstance(value.get("solutions"), list):  # as `solve` writes it
        return Submission(name, line, id, tuple(value["solutions"]), status)
    grid = answer_of(value)
    return Submission(name, line, id, () if grid is None else (grid,), status)


def _from_puzzle(name: str, line: int, puzzle: Puzzle) -> Submission:
    grids = (grid for grid in (puzzle.state, puzzle.solution) if grid is not None)
    return Submission(name, line, puzzle.id, tuple(grids)[:1], puzzle.meta.get("status"))


def _typed(lines: list[Line], chars: str, flat: set[int]) -> list[list[Line]]:
    """Part grids at blank lines and titles. A line of as many cells as `flat` lists is a whole grid."""

    def is_parting(line: Line) -> bool:
        return bool(_TITLE.search(line[1][:200])) and not cells_in(line[1], chars)

    groups = [list(group) for parting, group in groupby(lines, is_parting) if not parting]
    are_flat = [any(len(cells_in(text, chars)) in flat for _, text in group) for group in groups]
    if groups and not any(are_flat) and all(len(group) == 1 for group in groups):
        return [[group[0] for group in groups]]  # rows that all stand apart are one grid
    grids = list[list[Line]]()
    for group, is_flat in zip(groups, are_flat, strict=True):
        grids += [[line] for line in group] if is_flat else [group]
    return grids
