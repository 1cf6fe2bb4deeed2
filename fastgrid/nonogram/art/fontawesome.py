"""The default art: Font Awesome Free, from the package that its makers publish."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra
from fastgrid.nonogram.art.chosen import THEMES
from fastgrid.nonogram.art.sets import ArtSubject, title_of
from fastgrid.nonogram.picture.svg import draw_svg

_LEAST_SIDES = {"+": 8, "": 13, "*": 18}  # by an icon's mark


class FontAwesomeArt:
    may_have_colour = False

    def __init__(self) -> None:
        self._release = _installed()[1]
        self.version = f"fontawesome-{self._release}"
        self.credit = f"Font Awesome Free {self._release} by Fonticons, Inc. (fontawesome.com), CC BY 4.0"
        self.subjects = [
            _subject(entry, theme) for theme, entries in THEMES.items() for entry in entries.split(",")
        ]

    def draw(self, subject: ArtSubject, pixels: int, deadline: Deadline) -> Image.Image:
        return draw_svg(_read(self.path_of(subject)), pixels, deadline)

    def path_of(self, subject: ArtSubject) -> Path:
        folder, release = _installed()
        if release != self._release:
            raise InputError(f"a worker has Font Awesome {release}, but this run's is {self._release}")
        return folder / f"{subject.name}.svg"


def _subject(entry: str, theme: str) -> ArtSubject:
    marked, _, title = entry.strip().partition(":")
    name = marked.rstrip("+*")
    return ArtSubject(name, title or title_of(name), (theme,), _LEAST_SIDES[marked[len(name) :]])


@cache
def _installed() -> tuple[Path, str]:
    """Return the folder of solid icons, and the release that they name."""
    package = find_spec("fontawesomefree")
    if package is None or not package.submodule_search_locations or find_spec("resvg_py") is None:
        raise missing_extra("the style pictures", "art")
    folder = Path(next(iter(package.submodule_search_locations)), "static/fontawesomefree/svgs/solid")
    release = re.search(rb"Font Awesome Free ([\w.]+)", _read(folder / "cat.svg"))
    if release is None:
        raise missing_extra("the style pictures", "art")
    return folder, release[1].decode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise missing_extra(f"the icon {path.stem}", "art") from None
