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
from fastgrid.nonogram.art.licences import Licence
from fastgrid.nonogram.art.sets import Drawing, title_of
from fastgrid.nonogram.picture.svg import draw_svg

_LEAST_SIDES = {"+": 8, "": 13, "*": 18}  # by an icon's mark


class FontAwesomeArt:
    may_have_colour = False
    licence = Licence("CC BY 4.0")

    def __init__(self) -> None:
        _, self._release, notice = _installed()
        self.version = f"fontawesome-{self._release}"
        self.credit = self.licence.credit(
            f"Font Awesome Free {self._release} by Fonticons, Inc. (https://fontawesome.com)", notice
        )
        self.drawings = [
            _drawing(entry, theme) for theme, entries in THEMES.items() for entry in entries.split(",")
        ]

    def draw(self, drawing: Drawing, pixels: int, deadline: Deadline) -> Image.Image:
        return draw_svg(_read(self.path_of(drawing)), pixels, deadline)

    def path_of(self, drawing: Drawing) -> Path:
        folder, release, _ = _installed()
        if release != self._release:
            raise InputError(f"a worker has Font Awesome {release}, but this run's is {self._release}")
        return folder / f"{drawing.name}.svg"


def _drawing(entry: str, theme: str) -> Drawing:
    marked, _, title = entry.strip().partition(":")
    name = marked.rstrip("+*")
    return Drawing(name, title or title_of(name), (theme,), _LEAST_SIDES[marked[len(name) :]])


@cache
def _installed() -> tuple[Path, str, str]:
    """Return the folder of solid icons, and the release and the copyright notice that they carry."""
    package = find_spec("fontawesomefree")
    if package is None or not package.submodule_search_locations or find_spec("resvg_py") is None:
        raise missing_extra("the style pictures", "art")
    folder = Path(next(iter(package.submodule_search_locations)), "static/fontawesomefree/svgs/solid")
    release = re.search(rb"Font Awesome Free ([\w.]+).*?(Copyright .*?) ?-->", _read(folder / "cat.svg"))
    if release is None:
        raise missing_extra("the style pictures", "art")
    return folder, release[1].decode(), release[2].decode()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise missing_extra(f"the icon {path.stem}", "art") from None
