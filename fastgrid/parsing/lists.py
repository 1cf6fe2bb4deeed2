"""Lists of numbers as programs and people write them: in any brackets, on one line, or one to a line."""

import re
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError

_QUOTED = re.compile(r"""(["'])([0-9 ,]*+)\1""")
_TOKEN = re.compile(r"[][(){}]|[,;]|[^][(){}\s,;]+")
_NUMBER = re.compile(r"(-?[0-9]{1,10})(?:\.0*)?")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_DEEPEST = 8


def nested(text: str) -> list[Any]:
    """Return the numbers and lists in a text. A closing bracket with no opening one ends it.

    Quotes round several numbers make a list of them, and so do MiniZinc's `[| 1, 2 | 3, 4 |]`.
    """
    text = _QUOTED.sub(lambda match: match[2] if match[2].isdigit() else f"[{match[2]}]", text)
    if "[|" in text:
        text = text.replace("[|", "[[").replace("|]", "]]").replace("|", "][")
    lists: list[list[Any]] = [[]]
    closers: list[str] = []
    for token in _TOKEN.findall(text):
        if token in _CLOSERS:
            if len(closers) == _DEEPEST:
                raise InputError("the lists are nested too deeply")
            closers.append(_CLOSERS[token])
            lists.append([])
            lists[-2].append(lists[-1])
        elif token in ")]}":
            if not closers:
                break
            if token != (expected := closers.pop()):
                raise InputError(f"a list ends with `{token}` where `{expected}` is due")
            lists.pop()
        elif number := _NUMBER.fullmatch(token):
            lists[-1].append(int(number[1]))
        elif "..." in token:
            raise InputError("`...` stands for numbers that were left out; write the whole list")
        elif token.strip(",;-*.\"'`"):
            raise InputError(f"{short(token)} in a list is not a whole number")
    if closers:
        raise InputError(f"a list is cut short: there is no closing `{closers[-1]}`")
    return lists[0]


def is_flat(items: list[Any]) -> bool:
    return not any(isinstance(item, list) for item in items)


def along(text: str) -> list[list[list[Any]]]:
    """Return the ways to take a line with no brackets as lists, the likeliest first.

    `3, 1 1, 5` and `3 | 1,1 | 5` have one way. In `1,1 3 2,2` either mark may part the lists.
    """
    text = text.strip(" \t\"'").rstrip(";")
    first = next((mark for mark in "|/;:\t," if mark in text), " ")
    spaced = first == "\t" or (
        first != " " and text.count(first) == text.count(f"{first} ") and "  " not in text
    )
    if spaced or (first == "|" and " | " in text):
        return [[_numbers(part) for part in text.split(first)]]
    partings = [text.split(mark) for mark in "|/;:," if mark in text]
    partings += [[part for part in re.split(gap, text) if part.strip("|/;:, ")] for gap in (" ", "  ")]
    ways: list[list[list[Any]]] = []
    for parts in [*partings, [text]]:
        if (way := list(map(_numbers, parts))) not in ways:
            ways.append(way)
    return ways


def _numbers(text: str) -> list[Any]:
    return nested(re.sub("[.|/:]", " ", text))
