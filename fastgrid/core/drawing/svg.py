"""Scenes as SVG. Titles and numbers stay text, in the viewer's own sans face."""

import unicodedata
from collections.abc import Sequence
from html import escape
from itertools import groupby

from fastgrid.core.drawing.scene import DIGIT_HEIGHT, DOT, GREY, PAPER, Scene
from fastgrid.core.drawing.words import wrap

_MARGIN, _TITLE, _LEADING, _LEAST_TITLE_WIDTH = 0.5, 0.7, 1.0, 10


def svg(scenes: Sequence[Scene], title: str, cell: int) -> str:
    """Return the scenes side by side under a title, at `cell` pixels a cell."""
    width = max(sum(scene.width + 1 for scene in scenes) - 1, min(_width_of(title), _LEAST_TITLE_WIDTH))
    lines = wrap(title, width, _width_of, 3)
    top = _MARGIN + _LEADING * len(lines) + (0.25 if lines else 0)
    size = width + 2 * _MARGIN, top + max((scene.height for scene in scenes), default=0) + _MARGIN

    def px(length: float) -> str:
        return f"{length * cell:.2f}".rstrip("0").rstrip(".")

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{px(size[0])}" height="{px(size[1])}" '
        f'viewBox="0 0 {px(size[0])} {px(size[1])}" font-family="Helvetica, Arial, sans-serif" '
        'text-anchor="middle">',
        *([f"<title>{escape(title)}</title>"] if title else []),
        *(f"<desc>{escape(scene.credit)}</desc>" for scene in scenes if scene.credit),
        f'<rect width="100%" height="100%" fill="{PAPER}"/>',
    ]
    for number, line in enumerate(lines):
        place = f'x="{px(size[0] / 2)}" y="{px(_MARGIN + _TITLE + _LEADING * number)}"'
        parts.append(f'<text {place} font-size="{px(_TITLE)}">{escape(line)}</text>')
    left = _MARGIN + (width - sum(scene.width + 1 for scene in scenes) + 1) / 2
    for scene in scenes:
        parts.append(f'<g transform="translate({px(left)} {px(top)})">')
        for colour, boxes in groupby(scene.boxes, lambda box: box.colour):
            path = "".join(f"M{px(b.x)} {px(b.y)}h{px(b.width)}v{px(b.height)}H{px(b.x)}z" for b in boxes)
            parts.append(f'<path fill="{colour}" d="{path}"/>')
        for (weight, colour), rules in groupby(scene.rules, lambda rule: rule[4:]):
            path = "".join(f"M{px(r.x)} {px(r.y)}L{px(r.to_x)} {px(r.to_y)}" for r in rules)
            pen = f'stroke="{colour}" stroke-width="{px(weight)}" stroke-linecap="square"'
            parts.append(f'<path {pen} d="{path}"/>')
        parts += [f'<circle cx="{px(x)}" cy="{px(y)}" r="{px(DOT)}" fill="{GREY}"/>' for x, y in scene.dots]
        for (points, colour), numbers in groupby(scene.numbers, lambda n: (n.size, n.colour)):
            drop = points * DIGIT_HEIGHT / 2
            texts = "".join(f'<text x="{px(n.x)}" y="{px(n.y + drop)}">{n.text}</text>' for n in numbers)
            parts.append(f'<g font-size="{px(points)}" fill="{colour}">{texts}</g>')
        parts.append("</g>")
        left += scene.width + 1
    return "\n".join([*parts, "</svg>\n"])


def _width_of(text: str) -> float:
    """A generous guess, as the viewer chooses the font."""
    wide = (letter in "MW@%mw" or unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return _TITLE * sum(1.0 if is_wide else 0.68 for is_wide in wide)
