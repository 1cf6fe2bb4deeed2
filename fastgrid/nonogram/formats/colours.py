"""The colours that a file declares and uses, and the nonogram that they make."""

from collections.abc import Callable, Iterable
from reprlib import repr as short
from string import ascii_letters
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.palette import MAX_COLOURS, Colour, Palette, as_palette, is_char, usual_palette
from fastgrid.nonogram.model import Nonogram

Runs = list[tuple[int, str]]
"""A clue: each run's length, and the file's own key for its colour."""

_DARK = 0x40


class ColourTable:
    """A file's colours. Using just one makes it black and white, unless that is a non-black among several."""

    def __init__(self) -> None:
        self._declared: dict[str, Colour] = {}
        self._used: dict[str, None] = {}
        self._values: dict[str, int] = {}
        self.palette: Palette | None = None
        self.background = Colour(".", "#ffffff", "white")

    def declare(self, key: str, colour: Colour) -> None:
        self._declared[key] = colour

    def __contains__(self, key: str) -> bool:
        return key in self._declared

    def use(self, key: str, line: int | None) -> str:
        self._used[key] = None
        if len(self._used) > MAX_COLOURS:
            raise InputError(f"the colours are past the limit of {MAX_COLOURS} and a background", line=line)
        return key

    def settle(self) -> None:
        """Number the colours, once every use is noted. A declared one keeps its place, even unused."""
        keys = list(self._declared | self._used)
        keys = keys if len(keys) <= MAX_COLOURS else [key for key in keys if key in self._used]
        named = [self._declared.get(key) or Colour(key, "", key if len(key) > 1 else None) for key in keys]
        colours = [self.background, *named]
        only = colours[1 + keys.index(next(iter(self._used)))] if len(self._used) == 1 else None
        if len(self._used) < 2 and (only is None or len(keys) == 1 or _is_black(only)):
            self._values = dict.fromkeys(self._used, 1)
            return
        self._values = {key: value for value, key in enumerate(keys, 1)}
        shades = [rgb_of(colour.rgb) or rgb_of(colour.name or "") for colour in colours]
        shades[0] = shades[0] or "#ffffff"
        spare = (colour.rgb for colour in usual_palette(MAX_COLOURS)[1:] if colour.rgb not in shades)
        chars = [colour.char for colour in colours]
        self.palette = as_palette(
            [
                {
                    "char": char if is_char(char) and chars.index(char) == value else None,
                    "rgb": shades[value] or next(spare, "#ffffff"),
                    "name": name,
                }
                for value, (char, _, name) in enumerate(colours)
            ]
        )

    def grid(self, rows: list[list[str]], keys: dict[str, str], blank: str, name: str, line: int) -> Grid:
        """Read cells that are `?`, one of `blank`, or a colour's character in `keys`."""
        values = {char: self._values[key] for char, key in keys.items() if key in self._values}
        values |= dict.fromkeys(blank, 0) | {"?": -1}
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                cause = f"row {number} of {name} has {len(row)} cells, but row 1 has {len(rows[0])}"
                raise InputError(cause, line=line)
            if self.palette and (stray := set(row) - set(values)):
                raise InputError(f"{name} holds {short(min(stray))}, which is no colour's mark", line=line)
        cells = [[values.get(cell, 1) for cell in row] for row in rows]
        return np.array(cells, np.int8).reshape(len(rows), len(rows[0]) if rows else 0)

    def nonogram(self, rows: list[Runs], columns: list[Runs], **rest: Any) -> Nonogram:
        def clues(lines: list[Runs]) -> list[list[Any]]:
            if self.palette is None:
                return [[length for length, _ in runs] for runs in lines]
            return [[(length, self._values[key]) for length, key in runs] for runs in lines]

        return Nonogram(clues(rows), clues(columns), palette=self.palette, **rest)


def rgb_of(text: str) -> str | None:
    """Read hex digits or a colour's name. Two with a slash between, a cell's halves, give their blend."""
    from PIL import ImageColor

    parts = []
    for half in text.replace("\\", "/").split("/")[:2]:
        digits = half.strip().removeprefix("#")
        is_hex = len(digits) in (3, 6) and not digits.strip("0123456789abcdefABCDEF")
        if not is_hex and digits.lower() not in ImageColor.colormap:
            return None
        parts.append(ImageColor.getrgb(f"#{digits}" if is_hex else digits))
    return "#" + "".join(f"{sum(shade) // len(parts):02x}" for shade in zip(*parts, strict=True))


def letters_of(palette: Palette) -> str:
    """A letter for each colour, after a `0` for the background: its own, if all are letters."""
    own = "".join(colour.char for colour in palette[1:])
    return "0" + (own if own.isalpha() else ascii_letters[: len(own)])


def spelled(clues: Iterable[Any], spell: Callable[[int, int], str], separator: str, empty: str) -> list[str]:
    return [separator.join(spell(*run) for run in clue) or empty for clue in clues]


def _is_black(colour: Colour) -> bool:
    rgb = rgb_of(colour.rgb) or rgb_of(colour.name or "")
    return rgb is not None and max(bytes.fromhex(rgb[1:])) < _DARK
