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


def along(text: str) -> list[list[Any]]:
    """Return the lists on a line with no brackets, such as `3, 1 1, 5` or `3 | 1,1 | 5`."""
    text = text.strip().rstrip(";")
    separator = next((mark for mark in "|/;:\t," if mark in text), None)
    return [nested(part.replace(".", " ")) for part in text.split(separator)]
