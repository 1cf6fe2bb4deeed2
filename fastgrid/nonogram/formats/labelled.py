"""A nonogram's two lists of clues, from the values under labels."""

import re
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats import evidence
from fastgrid.nonogram.formats.clues import has_two_marks, unpadded
from fastgrid.nonogram.formats.dialects import translate
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing import lists
from fastgrid.parsing.labelled import Value, sides_in, trimmed
from fastgrid.parsing.labels import SIDES
from fastgrid.parsing.lists import is_flat

_INDEX = re.compile(r"[ #]{0,2}\[?([0-9]{1,4})\]?(?: clues?)?[\"']? *+(?:[:=)]|-+>?(?= )|\.(?= ))")
_PLACEHOLDER = re.compile(r" *+(\[?\.\.\.|[…<#?_])")  # `Row 1: ...` shows the form of an answer
_NUMBERED = re.compile(r"[\s*-]*+([0-9]{1,4})(?:[:)]|\.(?= |$))(.*)")

_Ways = list[list[Any]]
"""The ways to take a text as a list of clues."""


def record_of(values: list[Value], guessed: bool) -> dict[str, Any] | None:
    """Return the clues, or None if no label has any. If `guessed`, lists with no clear end must add up."""
    bodies: dict[str, Value] = {}
    numbered: dict[str, list[tuple[int, int, str]]] = {}
    others = []
    for value in values:
        line, role, text = value
        if role in SIDES and (index := _INDEX.match(text)) and not _opens_list(text[index.end() :]):
            if not _PLACEHOLDER.match(text, index.end()):
                numbered.setdefault(role, []).append((line, int(index[1]), text[index.end() :]))
        elif role not in SIDES or value.is_count:
            others.append(value)
        elif re.search(r"[0-9]", value.body[:200]) or "[" in text:
            if role in bodies:
                raise InputError(f"a second list of {role}; labelled lists hold one puzzle", line=line)
            bodies[role] = value
    if not bodies and not numbered:
        return None
    sides, ways, delimited = sides_in(others), list[_Ways](), True
    two_marks = any(has_two_marks(value.body) for value in bodies.values())
    for role, side in SIDES.items():
        if role in numbered:
            ways.append([_in_order(numbered[role], role)])
        elif role in bodies:
            found, clear = _located(bodies[role], sides.get(side, sides.get("square")), two_marks)
            ways, delimited = [*ways, found], delimited and clear
        else:
            raise InputError(f"there is no list of clues under a label such as `{role}`")
    record = dict(zip(SIDES, evidence.only_solvable(*ways), strict=True))
    if guessed and not delimited:
        _require_evidence(record, two_marks)
    return record | {side: sides[side] for side in SIDES.values() if side in sides}


def _require_evidence(record: dict[str, Any], two_marks: bool) -> None:
    clues: Any = translate(record)
    puzzle = Nonogram(clues["rows"], clues["columns"])
    if fault := evidence.clue_fault(puzzle.rows, puzzle.columns):
        advice = (
            "" if evidence.misfit(puzzle.rows, puzzle.columns) else "; --from labelled reads them even so"
        )
        raise InputError(f"as labelled lists, {fault}{advice}", formats=("labelled",) if advice else ())
    if two_marks and not evidence.is_consistent(puzzle.rows, puzzle.columns):
        raise InputError("it is ambiguous where each clue ends; put each on a line of its own")


def _opens_list(text: str) -> bool:
    """Whether `rows 4:` counts the clues below it, and is not the number of one."""
    return len(re.findall(r"\n[^\n0-9]*+[0-9]", text)) > 1


def _in_order(entries: list[tuple[int, int, str]], role: str) -> list[Any]:
    clues = []
    for expected, (line, index, text) in enumerate(entries, min(entries[0][1], 1)):
        if index != expected:
            raise InputError(f"{role[:-1]} {expected} is due here, not {role[:-1]} {index}", line=line)
        first = text.partition("\n")[0]
        if re.search("[0-9]", first) and sum(map(first.count, "[({")) <= sum(map(first.count, "])}")):
            text = first  # what follows is the next paragraph, which may begin with a number
        try:
            runs = lists.nested(text.strip().rstrip("#[{"))
        except InputError as error:
            raise InputError(error.cause, line=line) from None
        clues.append(runs[0] if len(runs) == 1 and isinstance(runs[0], list) else runs)
    return clues


def _located(value: Value, count: int | None, two_marks: bool) -> tuple[_Ways, bool]:
    try:
        return _clues(value.body, value.role, count, value.line, two_marks)
    except InputError as error:
        raise InputError(f"in the {value.role}, {error.cause}", line=value.line) from None


def _clues(text: str, role: str, count: int | None, line: int, two_marks: bool) -> tuple[_Ways, bool]:
    """Return the ways to take a list, and whether its end is marked."""
    text = trimmed(text)
    rows = text.split("\n")
    written = [row for row in rows if row.strip(' \t,;"')]
    entries = [_NUMBERED.fullmatch(row) for row in written]
    if len(written) > 1 and all(entries):
        return [_in_order([(line, int(entry[1]), entry[2]) for entry in entries if entry], role)], False
    if "- - " in text:  # YAML, with a line for each number
        return [[lists.nested(part) for part in text.replace("- []", "- - 0").split("- - ")[1:]]], False
    if re.search(r"[\[({]", text):
        items = lists.nested(text)
        whole = len(items) == 1
        while len(items) == 1 and isinstance(items[0], list) and not (count == 1 and is_flat(items[0])):
            if is_flat(items[0]) and not _is_outermost(text):
                break
            items = items[0]
        if is_flat(items) and len(written) == 1 and two_marks:
            return lists.along(text.strip(" \n[](){};")), False
        if is_flat(items):
            return [_from_flat(items, count)], False
        return [[item if isinstance(item, list) else [item] for item in items]], whole
    if len(written) == 1 and (rows[0].strip() or two_marks):
        return lists.along(written[0]), False
    if re.fullmatch(rf"\s*+{len(written) - 1}:?\s*+", rows[0]):  # the label's own line counts them
        return [[lists.nested(row) for row in written[1:]]], False
    if len(written) != count and not any(row.strip() == "0" for row in written):
        inner = [row for row in text.strip().split("\n") if row != ";"]
        if len(inner) == count:
            written = inner
        elif len(written) < len(inner) != 2 * len(written) - 1 or len(inner) == 3 > len(written):
            raise InputError("blank lines may be empty clues or not; write each empty clue as 0")
    return [[lists.nested(row) for row in written]], False


def _is_outermost(text: str) -> bool:
    """Whether just one list is opened, but for the parentheses of a call."""
    return text.count("[") + text.count("{") <= 1


def _from_flat(numbers: list[int], count: int | None) -> list[Any]:
    """One list of numbers is a table, padded with zeros, if the number of lines is known."""
    if not count or not numbers or len(numbers) % count:
        return [[number] for number in numbers]
    room = len(numbers) // count
    return [unpadded(numbers[at : at + room]) for at in range(0, len(numbers), room)]
