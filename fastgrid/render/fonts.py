"""The font of PNG, GIF and PDF output: the user's, or else one that the machine has."""

import io
import os
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from PIL import ImageFont

from fastgrid.core.errors import InputError
from fastgrid.core.notices import notify

_USUAL = {  # each with its bold
    "DejaVuSans.ttf": "DejaVuSans-Bold.ttf",
    "NotoSans-Regular.ttf": "NotoSans-Bold.ttf",
    "LiberationSans-Regular.ttf": "LiberationSans-Bold.ttf",
    "Arial.ttf": "Arial Bold.ttf",
    "arial.ttf": "arialbd.ttf",
}
_STAND_INS = {"×": "x", "’": "'", "–": "-", "·": "-", "…": "...", "©": "(c)", "\xa0": " "}
_PROBE, _NO_GLYPH = 100, "\U0010fffd"


class Font:
    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self.name = "the default font" if path is None else os.fspath(path)
        self._sizes: dict[int, ImageFont.FreeTypeFont] = {}
        self._covered: set[str] = set()
        self._lacking: set[str] = set()
        try:
            self.data, self._bold_path = _default() if path is None else (Path(path).read_bytes(), None)
            self.digit = max(self.at(_PROBE).getlength(digit) for digit in "0123456789") / _PROBE
            """The width of the widest digit, in ems."""
            self.digit_middle = -sum(self.at(_PROBE).getbbox("0", anchor="ls")[1::2]) / 2 / _PROBE
            """How far the middle of a digit is above the baseline, in ems."""
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "it is not a TrueType or OpenType font"
            raise InputError(f"the font cannot be read: {cause}", self.name) from None
        self.require("0123456789", "the clues")

    def bold(self) -> "Font | None":
        """Only a default font has one."""
        return Font(self._bold_path) if self._bold_path else None

    def covers(self, text: str) -> bool:
        return not self._missing(text)

    def at(self, pixels: int) -> ImageFont.FreeTypeFont:
        if pixels not in self._sizes:
            self._sizes[pixels] = ImageFont.truetype(io.BytesIO(self.data), max(pixels, 1))
        return self._sizes[pixels]

    def require(self, text: str, place: str) -> None:
        """Raise an InputError if any of the text would print as an empty box."""
        if missing := self._missing(text):
            raise InputError(self._lacks(missing[0], place))

    def legible(self, text: str, place: str) -> str:
        """Return text that a book can do without, with `?` for each missing letter, and a warning."""
        missing = self._missing(text)
        if lost := [letter for letter in missing if letter not in _STAND_INS]:
            notify(self._lacks(lost[0], place))
        for letter in missing:
            text = text.replace(letter, _STAND_INS.get(letter, "?"))
        return text

    def _lacks(self, letter: str, place: str) -> str:
        named = f"{letter!r} (U+{ord(letter):04X})"
        return f"{self.name} has no {named}, for {place}; give a font that has it with --font"

    def _missing(self, text: str) -> list[str]:
        for letter in set(text) - self._covered - self._lacking:
            invisible = letter.isspace() or unicodedata.category(letter) in ("Cf", "Mn", "Mc", "Me")
            if invisible or self._shape(letter) != self._shape(_NO_GLYPH):
                self._covered.add(letter)
            else:
                self._lacking.add(letter)
        return sorted(set(text) - self._covered, key=text.index)

    def _shape(self, letter: str) -> Any:
        mask = self.at(_PROBE).getmask(letter)
        return mask.size, bytes(mask)


@cache
def _default() -> tuple[bytes, Path | None]:
    """Return the font, and the path of its bold if the machine has that."""
    for name, bold in _USUAL.items():
        try:
            path = Path(str(ImageFont.truetype(name).path))
            return path.read_bytes(), path.with_name(bold) if path.with_name(bold).is_file() else None
        except OSError:
            continue
    built_in: Any = ImageFont.load_default(_PROBE)  # Aileron, which comes inside Pillow
    return bytes(built_in.font_bytes), None
