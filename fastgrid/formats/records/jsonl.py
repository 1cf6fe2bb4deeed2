"""Our own records: JSON Lines, one puzzle a line."""

import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from reprlib import repr as short
from typing import Any

import numpy as np

from fastgrid.core import records
from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.records import dialects
from fastgrid.parsing.limits import check_length
from fastgrid.parsing.lines import Lines, gather

UNCLOSED = "the list is cut short: there is no closing `]`"


def recognises(lines: Lines) -> bool:
    first = lines.peek(1)[0]
    return first.startswith("{") or (first.startswith("[") and first[1:].lstrip()[:1] in ("", "{", "]"))


def resembles(lines: Lines) -> bool:
    return lines.opens_with(lambda text: text.startswith('{"'))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | InputError]]:
    return _entries(values(lines))


def values(lines: Lines) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value, or the InputError in its place, with its first line."""
    listed = is_list_of_lines(lines)
    if not listed and _is_spread_out(lines):
        return _values_of_document(lines)
    return _values_by_line(lines, listed)


def is_by_line(lines: Lines) -> bool:
    """Whether each line stands alone."""
    return is_list_of_lines(lines) or not _is_spread_out(lines)


def read_by_line(lines: Lines, listed: bool = False) -> Iterator[tuple[int, Puzzle | InputError]]:
    return _entries(_values_by_line(lines, listed))


def _values_by_line(lines: Lines, listed: bool) -> Iterator[tuple[int, Any]]:
    unclosed, number = False, 0
    for number, text in lines:
        text = text.strip()
        if listed and text in ("[", "]"):
            unclosed = text == "["
        elif text:
            try:
                check_length(text)
                value, end = _parse(text, 0, number)
                if text[end:].strip(" \t,"):
                    raise InputError(f"there is more after the record, at column {end + 1}")
                yield number, value
            except InputError as error:
                yield number, error
    if unclosed:
        raise InputError(UNCLOSED, line=number)


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    return map(line_of, puzzles)


def line_of(puzzle: Puzzle) -> str:
    return dumps(puzzle._record()) + "\n"


def write_document(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    """One JSON value: a record or, for any other number of puzzles, a list with a record on each line."""
    records = (line_of(puzzle)[:-1] for puzzle in puzzles)
    head = list(islice(records, 2))
    if len(head) < 2:
        yield f"{head[0] if head else []}\n"
        return
    for count, record in enumerate(chain(head, records)):
        yield (",\n" if count else "[\n") + record
    yield "\n]\n"


def dumps(value: Any) -> str:
    """One line of JSON. Characters that some readers take for a line's end are escaped.

    JSON has no NaN or infinity, so those become strings.
    """
    try:
        try:
            text = _ENCODER.encode(value)
        except ValueError:
            text = _ENCODER.encode(_finite(value))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the metadata cannot be written as JSON: {error}") from None
    return text if text.isascii() else _UNSAFE.sub(lambda char: f"\\u{ord(char[0]):04x}", text)


def from_record(record: Any) -> Puzzle:
    """Read one of our records, or another program's JSON."""
    if not isinstance(record, dict):
        raise InputError(f"a record must be a JSON object, not {short(record)}")
    record = records.without_nulls(records.decoded(record) if records.was_a_row(record) else record)
    records.check_version(record)
    ours = "kind" in record and ("columns" in record or isinstance(record.get("clues"), list))
    translated = record if ours else dialects.translate(record)
    return translated if isinstance(translated, Puzzle) else records.build(translated)


def from_row(row: Mapping[str, Any], as_json: Collection[str] = ()) -> Puzzle:
    """Read a row of a table, which has a null for each key that its record lacks."""
    cells = {key: value for key, value in row.items() if isinstance(key, str) and not records.is_null(value)}
    return from_record(records.decoded(cells, as_json))


def _entries(parsed: Iterator[tuple[int, Any]]) -> Iterator[tuple[int, Puzzle | InputError]]:
    for number, value in parsed:
        if isinstance(value, InputError):
            yield number, value
            continue
        for place, record in dialects.members(value):
            try:
                yield number, from_record(record)
            except InputError as error:
                yield number, InputError(place + error.cause)


def is_list_of_lines(lines: Lines) -> bool:
    """Whether it is a list with a whole record on each line, which can be read at any length."""
    if lines.peek(1) != ["["]:
        return False
    records = [text for text in lines.peek(50)[1:] if text != "]"]
    return all(text.startswith('{"kind":') and text.endswith(("}", "},")) for text in records)


def _is_spread_out(lines: Lines) -> bool:
    """Whether records span lines, as in a pretty-printed file, rather than the first being cut short."""
    first = lines.peek(1)[0]
    if first in ("{", "[", "[{"):
        return True
    if lines.live or first.rstrip(",").endswith(("}", "}]")) or not recognises(lines):
        return False
    return first.startswith("[") or not lines.peek(2)[-1].startswith("{")


def _values_of_document(lines: Lines) -> Iterator[tuple[int, Any]]:
    gathered = gather(lines)
    number, at = gathered[0][0], 0
    above = [number, *(line for line, _ in gathered)]
    text = "".join("\n" * (line - last) + part for (line, part), last in zip(gathered, above, strict=False))
    while (start := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
        number += text.count("\n", at, start)
        value, at = _parse(text, start, gathered[0][0])
        yield number, value
        number += text.count("\n", start, at)


def _parse(text: str, start: int, first_line: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise InputError(cause, line=first_line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise InputError(
            "the JSON is nested too deeply, or holds too long a number", line=first_line
        ) from None


def _finite(value: Any) -> Any:
    if isinstance(value, (np.generic, np.ndarray)):
        value = value.tolist()
    if isinstance(value, dict):
        return {_finite(key): _finite(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_finite(item) for item in value]
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


def _plain(value: Any) -> Any:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
