"""What every set of art has: drawings with titles and themes, a licence and a credit."""

import re
from collections.abc import Sequence
from reprlib import repr as short
from typing import NamedTuple, Protocol

from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.declaring import joined
from fastgrid.core.errors import InputError
from fastgrid.nonogram.art.licences import Licence


class Drawing(NamedTuple):
    name: str
    """What its set finds it by."""
    title: str
    """In English. Its subject comes from this."""
    themes: tuple[str, ...]
    least_side: int = 0
    """On a grid with a shorter side, it cannot be made out."""


class Art(Protocol):
    """It is picklable, and shared by threads."""

    version: str
    """One word that changes whenever the drawings do."""
    credit: str
    licence: Licence
    drawings: list[Drawing]
    may_have_colour: bool

    def draw(self, drawing: Drawing, pixels: int, deadline: Deadline) -> Image.Image | str:
        """Return an image, or the path of one. A drawing that has no size gets `pixels` a side."""


def title_of(name: str) -> str:
    """Turn `hot-air_balloon` into `Hot air balloon`."""
    words = " ".join(re.split(r"[-_\s]+", name.encode(errors="replace").decode())).strip()
    return words[:1].upper() + words[1:]


def theme_of(name: str) -> str:
    """Turn `Food & Drink` into `food-drink`."""
    return "-".join(re.findall(r"\w+", name.lower()))


def check_theme(sets: Sequence[Art], theme: str) -> None:
    themes = sorted({theme for art in sets for drawing in art.drawings for theme in drawing.themes})
    if theme in themes:
        return
    if themes:
        raise InputError(f"there is no theme {short(theme)}; the themes are {joined(themes, 'and')}")
    raise InputError(
        f"there is no theme {short(theme)}: this art has none. "
        "A folder's themes are its subfolders, and an Iconify set's are its categories"
    )
