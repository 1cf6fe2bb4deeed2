"""The JSON of other programs, turned into our records or straight into puzzles."""

from collections.abc import Iterator
from reprlib import repr as short
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import is_text
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.plausible import number_fault
from fastgrid.nonogram.formats import sized
from fastgrid.nonogram.formats.clues import is_number, parse_clue, unpadded, words_of
from fastgrid.nonogram.model import Nonogram
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.parsing import janko
from fastgrid.parsing.labels import meaning
from fastgrid.parsing.lines import Line

_OURS = {"kind", "id", "title", "author", "width", "height", "rows", "columns", "clues"}
_OURS |= {"givens", "solution", "state", "content", "palette"}
_SYNONYMS = {"cols": "columns", "num_rows": "height", "num_cols": "width"}
_CONTENT = {1: "#", -1: ".", 0: "?"}
_SIDES = {"rows": "height", "columns": "width"}
_SHAPE = ("kind", "width", "height")
_BITS = str.maketrans("10", "#.")
_DEEPEST_WRAPPER = 3


def members(value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Yield the records in a JSON value, each with the words that say which it is."""
    if is_table(value):
        yield "", {"grid": value}
    elif isinstance(value, list):
        for place, item in enumerate(value, 1):
            yield f"item {place}: ", {"grid": item} if is_table(item) and len(value) != 2 else item
    elif _is_data_set(value):
        for name, record in value["data"].items():
            yield f"{short(name)}: ", {"id": name, "puzzle": value.get("name"), **record}
    elif wrapped := _wrapped(value, depth):
        for key, inner in wrapped.items():
            yield from ((f"{short(key)}: {place}", record) for place, record in members(inner, depth + 1))
    else:
        yield "", value


def translate(record: dict[str, Any]) -> dict[str, Any] | Puzzle:
    """Read a record that has no "kind", or lacks our keys for its clues."""
    if _is_janko(record):
        data = record["data"]
        keys = {"id": record["file"], **data} if "file" in record else data
        return janko.build(keys, {name: _lines(data[name]) for name in janko.SECTIONS if name in data})
    if isinstance(record.get("problem"), str):
        return _from_puzzlekit(record)
    record = {_our_name(key): value for key, value in record.items()}
    if isinstance(record.get("clues"), dict):
        record |= {_our_name(key): value for key, value in record.pop("clues").items()}
    if not all(isinstance(record.get(key), list) for key in _SIDES):
        record = _relabelled(record)
    for key in _SIDES:
        if isinstance(record.get(key), list):
            record[key] = _clues(record[key])
    if all(isinstance(record.get(key), list) for key in _SIDES):
        shape = len(record["rows"]), len(record["columns"])
        if "content" in record:
            record |= _content(record.pop("content"), *shape)
        if "solution" in record and "palette" not in record:
            record["solution"] = _picture(record["solution"], *shape)
    elif not isinstance(record.get("clues"), list):
        return _from_grid(record)
    return record


def _wrapped(value: Any, depth: int) -> dict[str, Any]:
    """The members of an object that hold puzzles, if it is no puzzle itself."""
    if not isinstance(value, dict) or depth == _DEEPEST_WRAPPER or _is_record(value):
        return {}
    return {
        key: inner
        for key, inner in value.items()
        if any(
            isinstance(item, dict) and (_is_record(item) or _wrapped(item, depth + 1))
            for item in (inner if isinstance(inner, list) else [inner])
        )
    }


def _is_record(value: dict[str, Any]) -> bool:
    if "kind" in value or "problem" in value or _is_janko(value):
        return True
    return any(
        key.lower() in ("clues", "hints")
        or (meaning(key) in (*_SIDES, "axis") and isinstance(item, list))
        or (meaning(key) in ("grid", "picture") and is_table(item))
        for key, item in value.items()
    )


def _is_janko(record: dict[str, Any]) -> bool:
    data = record.get("data")
    return isinstance(data, dict) and not isinstance(data.get("puzzle", {}), dict)


def is_table(value: Any) -> bool:
    """Whether it is rows of plain cells."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(row, list) and row for row in value)
        and not any(isinstance(cell, (list, dict)) for row in value for cell in row)
    )


def _relabelled(record: dict[str, Any]) -> dict[str, Any]:
    """Give our names to the lists of clues, and to the numbers that count them."""
    if isinstance(record.get("clues"), list):
        return record
    if isinstance(record.get("hints"), dict):
        record = {**record, **record["hints"]}
        del record["hints"]
    named: dict[str, Any] = {}
    for key, value in record.items():
        role, name = meaning(key), key
        if role in _SIDES and isinstance(value, list):
            if role in named:
                raise InputError(f"it is ambiguous whether {short(key)} or another key holds the {role}")
            name = role
        elif role in (*_SIDES, *_SIDES.values()) and (type(value) is int or str(value).isdigit()):
            name = _SIDES.get(role, role)
        named[name] = value
    axes = [key for key, value in named.items() if meaning(key) == "axis" and isinstance(value, list)]
    if len(axes) > 1 and "rows" not in named:
        one, other = (key[:40] for key in sorted(axes, key=str.lower, reverse=True)[:2])
        raise InputError(
            f'it is ambiguous which of "{one}" and "{other}" holds the rows; rename them "rows" and "columns"'
        )
    return named


def _from_grid(record: dict[str, Any]) -> dict[str, Any] | Puzzle:
    """A record with only a grid is a Nurikabe if it could be one, or else a picture if it is in 0 and 1."""
    if record.get("kind") != "nurikabe":
        record = dict(_typed(key, value) for key, value in record.items())
    grids = {meaning(key): key for key, value in record.items() if is_table(value)}
    key = grids.get("grid", grids.get("picture"))
    if key is None or any(side in record for side in _SIDES):
        return record
    kind, rest = record.get("kind"), {name: value for name, value in record.items() if name != key}
    cells = [[_cell(cell) for cell in row] for row in record[key]]
    bits = all(cell in (0, 1) for row in cells for cell in row) and len(set(map(len, cells))) == 1
    if "grid" not in grids or kind == "nonogram":
        if not bits or kind == "nurikabe":
            return record
    elif not (bits and kind is None and number_fault(np.array(cells))):
        if kind is None and (fault := number_fault(Nurikabe(cells).clues)):
            raise InputError(f'as a Nurikabe\'s grid, {fault}; if it is one, put it under the key "clues"')
        return rest | {"clues": cells}
    puzzle = Nonogram.from_grid(
        cells, meta={name: value for name, value in rest.items() if name not in _SHAPE}
    )
    if rest.keys() & {"givens", "solution", "state", "palette"} or any(
        str(rest.get(side, length)) != str(length)
        for side, length in zip(_SIDES.values(), puzzle._shape, strict=True)
    ):
        return rest | puzzle._clue_fields() | {"solution": cells}  # to be checked as any record is
    return puzzle


def _typed(key: str, grid: Any) -> tuple[str, Any]:
    """Rows of text in `#` and `.` are a picture. Those in 1 and 0 are as any grid of numbers."""
    marks = {*"".join(grid)} if meaning(key) == "grid" and isinstance(grid, list) and is_text(grid) else set()
    if marks not in ({*"#."}, {*"10"}):
        return key, grid
    return "solution" if "#" in marks else key, [[int(cell in "#1") for cell in row] for row in grid]


def _cell(cell: Any) -> Any:
    if isinstance(cell, str) and is_number(cell) and len(cell) < 10:
        return int(cell)
    return 0 if cell in (None, "", ".") else cell


def _clues(clues: list[Any]) -> list[Any]:
    """Clues that all have one length may be padded with zeros."""
    if is_table(clues) and len(set(map(len, clues))) == 1 and len(clues) > 1:
        clues = [unpadded(clue) for clue in clues]
    if any(isinstance(clue, list) for clue in clues):  # a lone run may have lost its brackets
        clues = [[clue] if type(clue) is int else clue for clue in clues]
    return [_clue(clue) for clue in clues]


def _picture(cells: Any, height: int, width: int) -> Any:
    """A solution may be flat, and its text may be in 1 and 0."""
    if isinstance(cells, str):
        cells = "".join(cells.replace(",", " ").split()).translate(_BITS)
    elif not isinstance(cells, list) or any(isinstance(cell, list) for cell in cells):
        return cells
    elif all(isinstance(row, str) for row in cells):
        return [row.translate(_BITS) for row in cells]
    if len(cells) != height * width or not cells:
        raise InputError(f"the solution has {len(cells)} cells, but the grid has {height * width}")
    return [cells[at : at + width] for at in range(0, len(cells), width)]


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
