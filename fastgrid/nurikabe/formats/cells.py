"""Parting the lines of a typed or exported grid into cells."""

import re
from itertools import dropwhile, pairwise

from fastgrid.core.errors import InputError
from fastgrid.parsing.lines import Line
from fastgrid.parsing.sheets import Row, without_short_rule

BLANK = re.compile(r"(?<![0-9.])0|(?<![0-9])\.|\.(?![0-9])|[_·–—−]|-(?![0-9]\b)")
"""A mark that stands for a cell with no number."""
RULED = re.compile(r"[\s|:]*[-=+]{3}[-=+|:\s]*")

_PACKED_CELL = re.compile(r"\{[0-9]+\}|[1-9][0-9]*|\S")

Size = tuple[int, int, int]
"""A line's number, and the two sides that it gives, in either order."""


def split(body: list[Line], size: Size | None) -> list[Row]:
    """Return the cells of each line, by the one way of parting them that the whole grid uses."""
    text = "\n".join(line for _, line in body)
    if "|" in text:
        inner = [
            (n, line.strip().removeprefix("|").removesuffix("|"))
            for n, line in without_short_rule(body)
            if line.strip()
        ]
        inner = [(number, line) for number, line in inner if not RULED.fullmatch(line)]
        one_column = all(re.fullmatch(r" .{1,2} |.", line) for _, line in inner)
        if one_column or any("|" in line for _, line in inner):
            return [(number, _fields(line, "|")) for number, line in inner]
        return split(inner, size)  # a frame round the whole grid
    separator = max(",;\t", key=text.count)
    spelt_out = BLANK.search(text) is not None
    if separator in text:
        rows = [(n, _fields(line, separator) if line.strip(" ") else []) for n, line in body]
        indents = {next(at for at, cell in enumerate(cells) if cell) for _, cells in rows if any(cells)}
        if not spelt_out or len(indents) > 1 or any(_has_inner_gap(cells) for _, cells in rows):
            return _unpadded(rows, size) if size else rows
        # Cells with no number are written out, so empty fields at the ends are only padding.
        body = [(number, " ".join(cells)) for number, cells in rows]
    words = [(number, line.replace('"', " ").split()) for number, line in body]
    widths = [len(cells) for _, cells in words if cells]
    if size and widths and sorted(size[1:]) == sorted((len(widths), widths[0])):
        return words
    if not spelt_out:
        return _spaced(body)
    if any(len(cells) > 1 for _, cells in words):
        return words
    digits_alone = all(cells[0].replace("?", "0").isdigit() for _, cells in words if cells)
    return [(n, list("".join(c)) if digits_alone else _PACKED_CELL.findall("".join(c))) for n, c in words]


def _fields(line: str, separator: str) -> list[str]:
    return [field.strip().strip('"').strip() for field in line.split(separator)]


def _unpadded(rows: list[Row], size: Size) -> list[Row]:
    """Drop the empty fields that lie beyond the stated height and width."""
    _, height, width = size
    rows = [row for row in rows if row[1]]
    if any(any(cells[width if at < height else 0 :]) for at, (_, cells) in enumerate(rows)):
        return rows
    return [(number, cells[:width]) for number, cells in rows[:height]]


def _has_inner_gap(cells: list[str]) -> bool:
    filled = [at for at, cell in enumerate(cells) if cell]
    return bool(filled) and filled[-1] - filled[0] >= len(filled)


def _spaced(body: list[Line]) -> list[Row]:
    """Read a grid in which each space is a cell with no number."""
    rows = [(number, [cell.strip() for cell in re.findall(r"[0-9]+|.", line)]) for number, line in body]
    while rows and not rows[-1][1]:
        rows.pop()
    widths = [(number, len(cells)) for number, cells in dropwhile(lambda row: not row[1], rows)]
    for number, width in widths:
        if width != widths[0][1]:
            raise InputError(
                f"this row has {width} cells, but the first has {widths[0][1]}, if each space is a cell; "
                "write '.' for a cell with no number",
                line=number,
            )
    return rows


def without_gaps(rows: list[Row], sized: bool) -> list[Row]:
    """Drop blank lines, unless they may part two grids, with several rows on each side."""
    filled = [at for at, (_, cells) in enumerate(rows) if cells]
    steps = [after - before for before, after in pairwise(filled)]
    gaps = "".join(" " if step > 1 else "x" for step in steps)
    if not sized and all(gaps.split(" ")) and " " in gaps:
        raise InputError(
            "a blank line or words amid the rows may end the grid or not; remove that line, or put one "
            "with the height and width before each grid",
            line=rows[filled[steps.index(max(steps))] + 1][0],
        )
    return [rows[at] for at in filled]
