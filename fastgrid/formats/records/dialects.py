"""The JSON of other programs, turned into our records or straight into puzzles."""

from collections.abc import Iterator
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.both import janko
from fastgrid.formats.io.source import Line
from fastgrid.formats.nonogram import sized
from fastgrid.formats.nonogram.clues import parse_clue, words_of

_OURS = {"kind", "id", "title", "author", "width", "height", "rows", "columns", "clues"}
_OURS |= {"givens", "solution", "state", "content", "palette"}
_SYNONYMS = {"cols": "columns", "num_rows": "height", "num_cols": "width"}
_CONTENT = {1: "#", -1: ".", 0: "?"}


def members(value: Any) -> Iterator[tuple[str, Any]]:
    """Yield the records in a JSON value, each with the words that say which it is."""
    if isinstance(value, list):
        yield from ((f"item {place}: ", record) for place, record in enumerate(value, 1))
    elif _is_data_set(value):
        for name, record in value["data"].items():
            yield f"{short(name)}: ", {"id": name, "puzzle": value.get("name"), **record}
    else:
        yield "", value


def translate(record: dict[str, Any]) -> dict[str, Any] | Puzzle:
    """Read a record that has no "kind"."""
    if isinstance(data := record.get("data"), dict) and "puzzle" in data:
        keys = {"id": record["file"], **data} if "file" in record else data
        return janko.build(keys, {name: _lines(data[name]) for name in janko.SECTIONS if name in data})
    if isinstance(record.get("problem"), str):
        return _from_puzzlekit(record)
    record = {_our_name(key): value for key, value in record.items()}
    if isinstance(record.get("clues"), dict):
        record |= {_our_name(key): value for key, value in record.pop("clues").items()}
    if "ver" in record and "hor" in record and "rows" not in record:
        raise InputError(
            'it is ambiguous which of "ver" and "hor" holds the rows; rename them "rows" and "columns"'
        )
    for key in ("rows", "columns"):
        if isinstance(record.get(key), list):
            record[key] = [_clue(clue) for clue in record[key]]
    if "content" in record and all(isinstance(record.get(key), list) for key in ("rows", "columns")):
        record |= _content(record.pop("content"), len(record["rows"]), len(record["columns"]))
    return record


def _our_name(key: str) -> str:
    name = _SYNONYMS.get(key.lower(), key.lower())
    return name if name in _OURS else key


def _is_data_set(value: Any) -> bool:
    data = value.get("data") if isinstance(value, dict) and "kind" not in value else None
    return isinstance(data, dict) and all(isinstance(v, dict) and "problem" in v for v in data.values())


def _lines(value: Any) -> list[Line]:
    """A grid given as text or as lists, as lines that have no number."""
    rows = value.splitlines() if isinstance(value, str) else value
    if not isinstance(rows, list):
        raise InputError(f"expected a grid, not {short(value)}")
    return [(0, " ".join(map(str, row)) if isinstance(row, list) else str(row)) for row in rows if row != ""]


def _from_puzzlekit(record: dict[str, Any]) -> Puzzle:
    """Its text begins with the height and the width. Only a Nurikabe then has a line for each row."""
    problem, solution = _lines(record["problem"]), _lines(record.get("solution") or "")
    size = words_of(problem[0][1]) if problem else []
    if len(size) != 2:
        raise InputError('the "problem" must begin with the height and the width')
    kind = str(record.get("puzzle") or ("nurikabe" if size[0] == str(len(problem) - 1) else "nonogram"))
    sections = {"problem": problem[1:], "solution": solution[1:]}
    if kind.lower() == "nonogram":
        clues = sized.parse_puzzlekit(problem)
        sections |= {
            "rlabels": _lines(list(map(list, clues.rows))),
            "clabels": _lines(list(map(list, clues.columns))),
        }
    return janko.build({**record, "puzzle": kind, "rows": size[0], "cols": size[1]}, sections)


def _clue(clue: Any) -> Any:
    """Numbers may be written as strings, or with a decimal point."""
    if isinstance(clue, list):
        clue = [int(run) if isinstance(run, float) and run.is_integer() else run for run in clue]
    if isinstance(clue, list) and any(isinstance(run, str) for run in clue):
        clue = " ".join(map(str, clue))
    return parse_clue(clue, None) if isinstance(clue, str) else clue


def _content(content: Any, height: int, width: int) -> dict[str, list[str]]:
    """A flat list, in which -1 is blank and 0 undecided."""
    if not (isinstance(content, list) and all(type(cell) is int and cell in _CONTENT for cell in content)):
        raise InputError('"content" must be a flat list of 1 (filled), -1 (blank) and 0 (undecided)')
    if len(content) != height * width or not content:
        raise InputError(f'"content" has {len(content)} cells, but the grid has {height * width}')
    cells = "".join(_CONTENT[cell] for cell in content)
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return {"state" if "?" in cells else "solution": rows} if any(content) else {}
