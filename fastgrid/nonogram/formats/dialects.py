"""Nonograms in the JSON of other programs: two lists of clues, or a picture."""

from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import is_text
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import parse_clue, unpadded
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing.labels import SIDES, meaning
from fastgrid.parsing.tables import cells_of, is_table, key_of

_CONTENT = {1: "#", -1: ".", 0: "?"}
_BITS = str.maketrans("10", "#.")


def translate(record: dict[str, Any]) -> dict[str, Any] | Puzzle | None:
    """Return our record, or the puzzle, for one whose labels have our names."""
    if not any(side in record for side in SIDES):
        return None if isinstance(record.get("clues"), list) else _from_picture(record)
    record = record | {key: _clues(record[key]) for key in SIDES if isinstance(record.get(key), list)}
    if all(isinstance(record.get(key), list) for key in SIDES):
        shape = len(record["rows"]), len(record["columns"])
        if "content" in record:
            record |= _content(record.pop("content"), *shape)
        if "solution" in record and "palette" not in record:
            record["solution"] = _picture(record["solution"], *shape)
    return record


def _from_picture(record: dict[str, Any]) -> dict[str, Any] | Puzzle | None:
    """A grid of 0 and 1 is a picture if its label or its record says so, or if two 1s touch."""
    record = dict(_typed(key, value) for key, value in record.items())
    if (key := key_of(record, "grid") or key_of(record, "picture")) is None:
        return None
    cells, rest = cells_of(record, key), {name: value for name, value in record.items() if name != key}
    if not all(cell in (0, 1) for row in cells for cell in row) or len(set(map(len, cells))) > 1:
        return None
    filled = np.array(cells, bool)
    touching = (filled[1:] & filled[:-1]).any() or (filled[:, 1:] & filled[:, :-1]).any()
    if not (touching or "kind" in record or meaning(key) == "picture"):
        return None
    meta = {name: value for name, value in rest.items() if name not in ("kind", *SIDES.values())}
    puzzle = Nonogram.from_grid(cells, meta=meta)
    sides = zip(SIDES.values(), puzzle._shape, strict=True)
    resized = any(str(rest.get(side, length)) != str(length) for side, length in sides)
    if resized or rest.keys() & {"givens", "solution", "state"}:
        return rest | puzzle._clue_fields() | {"solution": cells}  # to be checked as any record is
    return puzzle


def _typed(key: str, grid: Any) -> tuple[str, Any]:
    """Rows of text in `#` and `.` are a picture."""
    if meaning(key) == "grid" and is_text(grid) and {*"".join(grid)} == {*"#."}:
        return "solution", [[int(cell == "#") for cell in row] for row in grid]
    return key, grid


def _clues(clues: list[Any]) -> list[Any]:
    """Clues that all have one length may be padded with zeros."""
    if is_table(clues) and len(set(map(len, clues))) == 1 and len(clues) > 1:
        marks = {str(run) for clue in clues for run in clue}
        if {"-1", "1"} <= marks <= {"-1", "0", "1"} and any(clue.count(1) > 1 for clue in clues):
            raise InputError(
                "it is ambiguous whether each 1 is a run or, as in MiniZinc's unary form, one cell of a run; "
                "write the runs' lengths, with no -1"
            )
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
