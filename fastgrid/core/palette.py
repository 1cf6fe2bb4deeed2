"""The colours of a colour nonogram. A cell's value is its colour's place in the palette."""

import re
from collections.abc import Mapping
from reprlib import repr as short
from string import ascii_letters
from typing import Any, NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.grids import PLAIN

MAX_COLOURS = 31
"""Beside the background."""


class Colour(NamedTuple):
    char: str
    """What stands for it in a grid of strings."""
    rgb: str
    """As `#rrggbb`."""
    name: str | None = None


Palette = tuple[Colour, ...]
"""The background, and then the colours of the runs."""

EYE_WEIGHTS = 3, 4, 2
"""Roughly how much the eye makes of a difference in red, green and blue."""

_NEAR = sum(EYE_WEIGHTS) * 100**2
_CHARS = ".#" + ascii_letters
_USUAL = """
    ffffff white,1a1a1a black,d7263d red,1f6fd0 blue,f5c518 yellow,2e9e4f green,f28522 orange,7b3fb5 purple,
    f7a1c4 pink,8a5a2b brown,35c9dd cyan,8e8e8e grey,a6d93b lime,14286e navy,0f7b7b teal,7a1424 maroon,
    d62fc4 magenta,7d7d12 olive,c9b3f2 lavender,a8f0cf mint,e8d5a8 beige,ff7f6b coral,9ccbf7 sky,
    14501e forest,b8900f gold,4d5d70 slate,ffc9a0 peach,55204f plum,cfcfcf silver,a8431a rust,
    5a5af0 indigo,fff7a8 lemon
"""


def usual_palette(colours: int) -> Palette:
    """Return white, and so many colours that are easy to tell apart, starting with black."""
    entries = (entry.split() for entry in _USUAL.split(",")[: colours + 1])
    return tuple(Colour(char, f"#{rgb}", name) for char, (rgb, name) in zip(_CHARS, entries, strict=False))


def named_palette(shades: list[list[int]]) -> Palette:
    """Give each (red, green, blue) the name of the nearest usual colour that is still free, if it is near."""

    def distance(shade: list[int], colour: Colour) -> int:
        parts = zip(EYE_WEIGHTS, shade, bytes.fromhex(colour.rgb[1:]), strict=True)
        return sum(weight * (one - other) ** 2 for weight, one, other in parts)

    usual, names = usual_palette(MAX_COLOURS), dict[int, str | None]()
    pairs = [
        (distance(shade, colour), at, colour.name) for at, shade in enumerate(shades) for colour in usual
    ]
    for apart, at, name in sorted(pairs, key=lambda pair: pair[0]):
        if at not in names and name not in names.values():
            names[at] = name if apart < _NEAR else None
    return as_palette([{"rgb": bytes(shade).hex(), "name": names[at]} for at, shade in enumerate(shades)])


def chars_of(palette: Palette | None) -> str:
    """The character of each value."""
    return PLAIN if palette is None else "".join(colour.char for colour in palette)


def is_char(char: object) -> bool:
    """Whether a colour may have this character."""
    return isinstance(char, str) and len(char) == 1 and "!" <= char <= "~" and char not in '?"\\'


def as_palette(value: Any) -> Palette:
    """Validate a list of `Colour`, of mappings with its keys, or of `#rrggbb` strings.

    A colour with no character is given a free one.
    """
    if not isinstance(value, (list, tuple)) or len(value) < 2:
        raise InputError(f"the palette must list the background and then each colour, not {short(value)}")
    if len(value) > MAX_COLOURS + 1:
        raise InputError(f"{len(value) - 1:,} colours are past the limit of {MAX_COLOURS} and a background")
    colours = [_as_colour(entry, f"colour {index} of the palette") for index, entry in enumerate(value)]
    taken = [colour.char for colour in colours if colour.char]
    for char in taken:
        if taken.count(char) > 1:
            raise InputError(f"two colours of the palette have the character {char!r}")
    for index, colour in enumerate(colours):
        if not colour.char:
            taken.append(next(char for char in _CHARS[index:] + _CHARS if char not in taken))
            colours[index] = colour._replace(char=taken[-1])
    return tuple(colours)


def as_json(palette: Palette) -> list[dict[str, str]]:
    return [{key: part for key, part in colour._asdict().items() if part is not None} for colour in palette]


def _as_colour(entry: Any, what: str) -> Colour:
    if isinstance(entry, str):
        entry = {"rgb": entry}
    elif isinstance(entry, Colour):
        entry = entry._asdict()
    if not isinstance(entry, Mapping) or not set(entry) <= set(Colour._fields):
        raise InputError(f'{what} must have "char", "rgb" and perhaps "name", not {short(entry)}')
    char, rgb, name = (entry.get(key) for key in Colour._fields)
    if char is not None and not is_char(char):
        raise InputError(f'{what} has the character {short(char)}; use one ASCII mark other than ?, " and \\')
    found = re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", rgb.strip().lower()) if isinstance(rgb, str) else None
    if found is None:
        raise InputError(f'the "rgb" of {what} must be like "#ff8000", not {short(rgb)}')
    if name is not None and not isinstance(name, str):
        raise InputError(f'the "name" of {what} must be text, not {short(name)}')
    digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
    return Colour(char or "", f"#{digits}", name)


def is_dark(rgb: str) -> bool:
    """Whether white reads better on it than black."""
    red, green, blue = bytes.fromhex(rgb[1:])
    return 299 * red + 587 * green + 114 * blue < 140_000
