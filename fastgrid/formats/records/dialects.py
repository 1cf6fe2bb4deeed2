"""The JSON of other programs, turned into our records or straight into puzzles."""

from collections.abc import Iterator
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of, kind_named
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing import janko, puzzlink
from fastgrid.parsing.labels import SIDES, meaning
from fastgrid.parsing.lines import Line
from fastgrid.parsing.tables import is_table as is_table
from fastgrid.parsing.words import words_of

_OURS = {"kind", "id", "title", "author", "width", "height", "rows", "columns", "clues"}
_OURS |= {"givens", "solution", "state", "content", "palette"}
_SYNONYMS = {"cols": "columns", "num_rows": "height", "num_cols": "width"}
_HOLDERS = {
    "data",
    "items",
    "levels",
    "puzzle",
    "puzzles",
    "records",
    *KINDS,
    *(f"{kind}s" for kind in KINDS),
}
"""Keys of a wrapper that say nothing about what they hold."""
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
    if not all(isinstance(record.get(key), list) for key in SIDES):
        record = _relabelled(record)
    for kind in [kind_named(record["kind"])] if "kind" in record else KINDS:
        if (translated := formats_of(kind).from_json(record)) is not None:
            return translated
    return _from_link(record) if "clues" not in record and _links(record) else record


def unread_keys(value: Any, depth: int = 0) -> Iterator[tuple[str, str]]:
    """Yield each key that reading may drop, and its name again if a puzzle may keep it."""
    if isinstance(value, list):
        yield from (found for item in value if isinstance(item, dict) for found in unread_keys(item, depth))
    elif _is_data_set(value):
        yield from ((key, "") for key in value if key != "data")
        yield from unread_keys(list(value["data"].values()))
    elif wrapped := _wrapped(value, depth):
        yield from (
            (key, "")
            for key in value
            if len(wrapped) > 1 or key not in wrapped or key.lower() not in _HOLDERS
        )
        yield from (found for inner in wrapped.values() for found in unread_keys(inner, depth + 1))
    elif isinstance(value, dict) and (_is_janko(value) or isinstance(value.get("problem"), str)):
        keys = [*value, *value["data"]] if _is_janko(value) else value
        yield from (
            (key, key) for key in keys if not meaning(key) and key not in ("data", "file", *janko.SECTIONS)
        )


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
    if _links(value) and not any(
        isinstance(item, list) and item and isinstance(item[0], dict) for item in value.values()
    ):
        return True
    return any(
        key.lower() in ("clues", "hints")
        or (meaning(key) in (*SIDES, "axis") and isinstance(item, list))
        or (meaning(key) in ("grid", "picture") and is_table(item))
        for key, item in value.items()
    )


def _is_janko(record: dict[str, Any]) -> bool:
    data = record.get("data")
    return isinstance(data, dict) and not isinstance(data.get("puzzle", {}), dict)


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
        if role in SIDES and isinstance(value, list):
            if role in named:
                raise InputError(f"it is ambiguous whether {short(key)} or another key holds the {role}")
            name = role
        elif role in (*SIDES, *SIDES.values()) and (type(value) is int or str(value).isdigit()):
            name = SIDES.get(role, role)
        named[name] = value
    axes = [key for key, value in named.items() if meaning(key) == "axis" and isinstance(value, list)]
    if len(axes) > 1 and "rows" not in named:
        one, other = (key[:40] for key in sorted(axes, key=str.lower, reverse=True)[:2])
        raise InputError(
            f'it is ambiguous which of "{one}" and "{other}" holds the rows; rename them "rows" and "columns"'
        )
    return named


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
    """Its problem and its solution are texts that begin with the height and the width."""
    problem, solution = _lines(record["problem"]), _lines(record.get("solution") or "")
    size = words_of(problem[0][1]) if problem else []
    if len(size) != 2:
        raise InputError('the "problem" must begin with the height and the width')
    named = str(record.get("puzzle") or "").lower()
    for kind in KINDS:
        if named in ("", kind) and (sections := formats_of(kind).from_puzzlekit(problem)):
            keys = {**record, "puzzle": kind, "rows": size[0], "cols": size[1]}
            return janko.build(keys, sections | {"solution": solution[1:]})
    raise InputError(f'the "problem" is not a {" or a ".join(KINDS)} of the size on its first line')


def _from_link(record: dict[str, Any]) -> dict[str, Any]:
    """A data set may give a puzzle only by its address at puzz.link."""
    puzzles = {puzzlink.parse(link) for link in _links(record)}
    if len(puzzles) > 1:
        raise InputError("it is ambiguous which of its links is the puzzle")
    return record | {"kind": (puzzle := puzzles.pop()).kind, **puzzle._clue_fields()}


def _links(record: dict[str, Any]) -> list[str]:
    return [value for value in record.values() if isinstance(value, str) and puzzlink.is_puzzle_link(value)]
