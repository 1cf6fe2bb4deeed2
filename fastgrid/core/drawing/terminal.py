"""Cells and colours in a terminal."""

from collections.abc import Mapping

from fastgrid.core.palette import Palette, is_dark

BLOCKS = "·█?"
ASCII = ".#?"
"""The marks of a blank, a filled and an undecided cell."""

Notes = Mapping[tuple[int, int], str]
"""Characters to show in place of some cells, by row and column."""


def cell_text(value: int, width: int, marks: str) -> str:
    mark = marks[2 if value < 0 else value]
    return mark * width if mark == BLOCKS[1] else mark.rjust(width)


def on_colour(palette: Palette, colour: int, text: str) -> str:
    red, green, blue = bytes.fromhex(palette[colour].rgb[1:])
    return f"\x1b[{97 if is_dark(palette[colour].rgb) else 30};48;2;{red};{green};{blue}m{text}\x1b[0m"
