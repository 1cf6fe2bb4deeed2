"""What every set of art has: subjects, each with a title, themes, a credit and a way to be drawn."""

import re
from collections.abc import Sequence
from reprlib import repr as short
from typing import NamedTuple, Protocol

from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.declaring import joined
from fastgrid.core.errors import InputError


class ArtSubject(NamedTuple):
    name: str
    """What its set finds it by."""
    title: str
    themes: tuple[str, ...]
    least_side: int = 0
    """On a grid with a shorter side, it cannot be made out."""


class Art(Protocol):
    """It is picklable, and shared by threads."""

    version: str
    """One word that changes whenever the drawings do."""
    credit: str
    subjects: list[ArtSubject]
    may_have_colour: bool

    def draw(self, subject: ArtSubject, pixels: int, deadline: Deadline) -> Image.Image | str:
        """Return an image, or the path of one. A drawing that has no size gets `pixels` a side."""


def title_of(name: str) -> str:
    """Turn `hot-air_balloon` into `Hot air balloon`."""
    words = " ".join(re.split(r"[-_\s]+", name.encode(errors="replace").decode())).strip()
    return words[:1].upper() + words[1:]


def theme_of(name: str) -> str:
    """Turn `Food & Drink` into `food-drink`."""
    return "-".join(re.findall(r"\w+", name.lower()))


def of_theme(subjects: Sequence[ArtSubject], theme: str) -> list[ArtSubject]:
    if chosen := [subject for subject in subjects if theme in subject.themes]:
        return chosen
    if themes := sorted({theme for subject in subjects for theme in subject.themes}):
        raise InputError(f"there is no theme {short(theme)}; the themes are {joined(themes, 'and')}")
    raise InputError(
        f"there is no theme {short(theme)}: this art has none. "
        "A folder's themes are its subfolders, and an Iconify set's are its categories"
    )
