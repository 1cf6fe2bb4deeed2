"""The font of PNG, GIF and PDF output: the user's, or else one that the machine has."""

import io
import os
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from PIL import ImageFont

from fastgrid.core.errors import InputError

_USUAL = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf")
_PROBE, _NO_GLYPH = 100, "\U0010fffd"


class Font:
    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self.name = "the default font" if path is None else os.fspath(path)
        self._sizes: dict[int, ImageFont.FreeTypeFont] = {}
        self._covered: set[str] = set()
        try:
            self.data = _default() if path is None else Path(path).read_bytes()
            self.digit = max(self.at(_PROBE).getlength(digit) for digit in "0123456789") / _PROBE
            """The width of the widest digit, in ems."""
            self.digit_middle = -sum(self.at(_PROBE).getbbox("0", anchor="ls")[1::2]) / 2 / _PROBE
            """How far the middle of a digit is above the baseline, in ems."""
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "it is not a TrueType or OpenType font"
            raise InputError(f"the font cannot be read: {cause}", self.name) from None
        self.require("0123456789", "the clues")

    def at(self, pixels: int) -> ImageFont.FreeTypeFont:
        if pixels not in self._sizes:
            self._sizes[pixels] = ImageFont.truetype(io.BytesIO(self.data), max(pixels, 1))
        return self._sizes[pixels]

    def require(self, text: str, place: str) -> None:
        """Raise an InputError if any of the text would print as an empty box."""
        for letter in sorted(set(text) - self._covered, key=text.index):
            invisible = letter.isspace() or unicodedata.category(letter) in ("Cf", "Mn", "Mc", "Me")
            if not invisible and self._shape(letter) == self._shape(_NO_GLYPH):
                raise InputError(
                    f"{self.name} has no {letter!r} (U+{ord(letter):04X}), for {place}; "
                    "give a font that has it with --font"
                )
            self._covered.add(letter)

    def _shape(self, letter: str) -> Any:
        mask = self.at(_PROBE).getmask(letter)
        return mask.size, bytes(mask)


@cache
def _default() -> bytes:
    for name in _USUAL:
        try:
            return Path(str(ImageFont.truetype(name).path)).read_bytes()
        except OSError:
            continue
    built_in: Any = ImageFont.load_default(_PROBE)  # Aileron, which comes inside Pillow
    return bytes(built_in.font_bytes)
