"""A puzzle as lists under labels. They make a record, which is read as the JSON of other programs is."""

import re
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.records import jsonl
from fastgrid.parsing import labelled, lists
from fastgrid.parsing.labels import SIDES
from fastgrid.parsing.lines import Line


def guess(lines: list[Line]) -> Puzzle | None:
    """As `parse`, but None unless there are two labelled lists, or a labelled grid in brackets."""
    values = list(labelled.values(lines))
    roles = [value.role for value in values if re.search(r"[0-9][^0-9]++[0-9]|\[", value.text)]
    gridded = any(value.role in ("grid", "picture") and "[" in value.text for value in values)
    return parse(lines, True) if gridded or roles.count("axis") > 1 or {*SIDES} <= {*roles} else None


def parse(lines: list[Line], guessed: bool = False) -> Puzzle:
    """`guessed` says that only its shape chose this format, so that doubt is a reason to refuse."""
    values = list(labelled.values(lines))
    stated = {value.role: value for value in values if value.numbers or "[" in value.body}
    if more := stated.get("givens") or stated.get("palette"):
        raise InputError("givens and colours are not read from labelled lists; use .jsonl", line=more.line)
    records = (formats_of(kind).from_labels(values, guessed) for kind in KINDS)
    puzzle = jsonl.from_record(next(filter(None, records), None) or _grid(stated, lines))
    sizes = stated["size"].numbers[:2] if "size" in stated else []
    if len(sizes) == 2 and sorted(sizes) != sorted(puzzle._shape):
        raise InputError(
            f"the size is given as {sizes[0]} by {sizes[1]}, but the clues have {puzzle.height} rows and "
            f"{puzzle.width} columns"
        )
    return puzzle


def _grid(stated: dict[str, labelled.Value], lines: list[Line]) -> dict[str, Any]:
    """The record of a file with no lists of clues."""
    if "axis" in stated:
        raise InputError(
            "it is ambiguous whether `horizontal` means the rows or the clues along the top; label the lists "
            "`rows` and `columns`",
            line=stated["axis"].line,
        )
    text = " ".join(text for _, text in lines)
    if all(re.search(rf"[\[,] *+{blank} *+[,\]]", text) for blank in ("0", "(?i:null|none)")):
        raise InputError(
            "it is ambiguous whether 0 is a blank cell, as the grid also has nulls; use just one"
        )
    sides = labelled.sides_in(list(stated.values()))
    for role, key in (("grid", "grid"), ("picture", "solution")):
        if role in stated:
            items = lists.nested(labelled.trimmed(stated[role].body))
            while len(items) == 1 and isinstance(items[0], list) and not lists.is_flat(items[0]):
                items = items[0]
            return {key: items} | {side: sides[side] for side in SIDES.values() if side in sides}
    raise InputError("there is no list of clues under a label such as `rows`")
