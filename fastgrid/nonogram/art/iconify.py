"""An Iconify JSON set: a file of icons, with `info.json` and `metadata.json` beside it if from npm."""

import json
import re
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.subjects import subject_named, without_tone
from fastgrid.nonogram.art.licences import Licence
from fastgrid.nonogram.art.sets import Drawing, theme_of, title_of
from fastgrid.nonogram.picture.svg import draw_svg

_MOST_BYTES = 200_000_000
_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}

# A set has no mark for what makes a poor puzzle, so that is told from words in names and categories.
_POOR_NAME = re.compile(
    r"(^|-)(arrows?|chevrons?|carets?|logos?|brand|letters?|alpha|alphabet(ical)?|numeric|digits?|keycap"
    r"|button|badge|signs?|symbols?|abstract|format|align|sort|border|slash|oclock|thirty|middle-finger|poo|love-hotel)(-|$)"
    r"|(^|-)\w$"
    r"|-(off|plus|minus|check|remove|alert|cog|edit|sync|search|refresh|cancel|circle|square|\d+x)(-|$)"
    r"|^flag-|^(circle|square|file|folder)(-|$)"
)
_POOR_THEME = re.compile(r"arrow|brand|logo|alpha|letter|numer|symbol|flags|format|math|shape|currency")
_VARIANT = re.compile(
    r"(-(outlined?|line|fill(ed)?|solid|bold|thin|light|medium|dark|regular|duotone|twotone|sharp"
    r"|round(ed)?|variant|alt|facing-right|\d+))+$"
)
_LOGOS = re.compile(r"logo|brand|social|programming|cryptocurrenc|simple-icons", re.IGNORECASE)
_COLOURED = re.compile(r"""(fill|stroke|stop-color)\s*[=:]\s*["']?(?!currentColor|none)[#\w]""")


class IconifyArt:
    def __init__(self, path: str) -> None:
        file, digest = Path(path), sha256()
        self._path, document = path, dict[str, Any]()
        beside = ("metadata.json", "info.json") if file.name == "icons.json" else ()
        for part in [*(file.with_name(name) for name in beside if file.with_name(name).is_file()), file]:
            data, content = _load(part)
            digest.update(data)
            document |= {"info": content} if part != file and part.name == "info.json" else content
        icons = _table(document, "icons")
        if not icons:
            raise InputError('it is not an Iconify set: it has no "icons"', path)
        prefix, info = theme_of(str(document.get("prefix", "iconify"))), _table(document, "info")
        self.version = f"{prefix}-{digest.hexdigest()[:12]}"
        self.licence, self.credit = _terms(info, prefix)
        self.drawings = _drawings(icons, _table(document, "categories"))
        self._svgs = {name: self._svg(name, icons[name], document) for name, *_ in self.drawings}
        self.may_have_colour = any(map(_COLOURED.search, self._svgs.values()))

    def _svg(self, name: str, icon: Any, document: dict[str, Any]) -> str:
        if not isinstance(icon, dict) or not isinstance(icon.get("body"), str):
            raise InputError(f'the icon {name!r} has no "body"', self._path)
        box = [icon.get(key, document.get(key, usual)) for key, usual in _BOX.items()]
        if not all(isinstance(number, (int, float)) for number in box):
            raise InputError(f"the size of the icon {name!r} is not in numbers", self._path)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="{" ".join(map(str, box))}">{icon["body"]}</svg>'
        )

    def draw(self, drawing: Drawing, pixels: int, deadline: Deadline) -> Image.Image:
        try:
            return draw_svg(self._svgs[drawing.name].encode(errors="replace"), pixels, deadline)
        except InputError as error:
            raise InputError(f"the icon {drawing.name!r}: {error.cause}", self._path) from None


def _load(file: Path) -> tuple[bytes, dict[str, Any]]:
    try:
        with open(file, "rb") as opened:
            data = opened.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be opened: {error.strerror}", str(file)) from None
    if len(data) > _MOST_BYTES:
        raise InputError(f"it is past the limit of {_MOST_BYTES:,} bytes", str(file))
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        cause = "it is not valid JSON; art is a folder of images, or an Iconify JSON set"
        raise InputError(cause, str(file), getattr(error, "lineno", None)) from None
    if not isinstance(content, dict):
        raise InputError("it is not an Iconify set, which is a JSON object", str(file))
    return data, content


def _table(owner: dict[str, Any], key: str) -> dict[str, Any]:
    return owner[key] if isinstance(owner.get(key), dict) else {}


def _terms(info: dict[str, Any], prefix: str) -> tuple[Licence, str]:
    """Return the licence and the credit. A set states no copyright notice, so its author's name makes one."""

    def text(*keys: str) -> str:
        value: Any = info
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else value if key in ("name", "title") else None
        return " ".join(str(value or "").encode(errors="replace").decode().split())

    name, author, home = text("name") or prefix, text("author", "name"), text("author", "url")
    of_logos = bool(_LOGOS.search(f"{prefix} {name} {text('category')}"))
    licence = Licence(text("license", "title"), text("license", "spdx"), text("license", "url"), of_logos)
    work = name + f" by {author}" * bool(author) + f" ({home})" * bool(home)
    return licence, licence.credit(work, f"Copyright © {author}" if author else "")


def _drawings(icons: dict[str, Any], categories: dict[str, Any]) -> list[Drawing]:
    """Of `cat`, `cat-outline` and `cat-2`, the first stands for all; so too for a man and a woman running."""
    themes, by_subject = defaultdict[str, list[str]](list), dict[str, Drawing]()
    for category, names in categories.items():
        for name in names if isinstance(names, list) else ():
            themes[str(name)].append(theme_of(category))
    named = set(map(subject_named, icons))
    for name in sorted(icons, key=lambda name: (len(name), name)):
        plain = _VARIANT.sub("", without_tone(name))
        hidden = isinstance(icons[name], dict) and icons[name].get("hidden")
        if not (hidden or _POOR_NAME.search(plain) or any(map(_POOR_THEME.search, themes[name]))):
            # `traffic-light` is no variant: there is no `traffic`.
            whole = name.endswith("-light") and subject_named(plain) not in named
            title = title_of(name if whole else plain)
            by_subject.setdefault(subject_named(title), Drawing(name, title, tuple(themes[name])))
    return list(by_subject.values())
