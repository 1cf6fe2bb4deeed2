"""Nonograms that show something, one for each subject.

The seed shuffles the subjects. The candidates go through that order once for each tier, best first, and a
subject succeeds only in its own tier. So a candidate still depends on nothing but its number.
"""

import os
from collections.abc import Collection
from copy import copy
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.declaring import joined
from fastgrid.core.engine import Catalogue, Packed
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.palette import usual_palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import LEVELS, Level, level_named
from fastgrid.core.subjects import subject_named
from fastgrid.nonogram.art.fitting import Frame, centred, fitted, numbers_a_line, trimmed
from fastgrid.nonogram.art.folder import FolderArt
from fastgrid.nonogram.art.fontawesome import FontAwesomeArt
from fastgrid.nonogram.art.iconify import IconifyArt
from fastgrid.nonogram.art.sets import Art, Drawing, check_theme, theme_of
from fastgrid.nonogram.art.titles import titles_in
from fastgrid.nonogram.model import Nonogram, check_size
from fastgrid.nonogram.picture.image import BlankImageError
from fastgrid.nonogram.picture.layers import MAX_SIDE
from fastgrid.nonogram.picture.pencils import palette_of
from fastgrid.nonogram.picture.renditions import has_empty_edge

_COLOUR_ART = (
    "for art in colour, fetch an Iconify set with `npm install @iconify-json/fluent-emoji-flat` and add "
    "`--art node_modules/@iconify-json/fluent-emoji-flat`, or name a folder of your own images"
)
_RICHER_ART = (
    "for richer art, `npm install @iconify-json/emojione-monotone @iconify-json/game-icons`, and give "
    "their folders in node_modules as `art`"
)

# A subject's tier is the sum of its faults.
_EMPTY_EDGE, _PLAIN, _TIERS = 1, 2, 4
# A picture is plain with fewer numbers a line than this. Below that side, the bar falls with the side.
_RICH_NUMBERS, _RICH_SIDE = 2, 25


class _Source(NamedTuple):
    subject: str
    art: Art
    drawing: Drawing


class PictureNonograms(Catalogue):
    """A packed puzzle is its cells, a byte each, then its drawing's number, its grade and its colours."""

    kind = "nonogram"
    version = "picture-nonogram/2"
    chunk = 8

    def __init__(self, width: int, height: int, difficulty: object, options: dict[str, Any]) -> None:
        check_size(width, height)
        self.width = whole_number(width, "a picture's width", 1, MAX_SIDE)
        self.height = whole_number(height, "a picture's height", 1, MAX_SIDE)
        if "density" in options:
            raise InputError("the style pictures takes no density: the subject decides it")
        level, colours = None if difficulty is None else level_named(difficulty), options.get("colours", 1)
        self._frame = Frame(self.width, self.height, colours, level)
        self.palette = usual_palette(colours) if colours > 1 else None
        self.options = dict(options)
        accepted = self.options.pop("accept_licence", ())
        sets = (
            [_art_at(path, accepted) for path in options["art"]] if "art" in options else [FontAwesomeArt()]
        )
        # The stream depends on what the art holds, and not on where it lies.
        self.options["art"] = "+".join(art.version for art in sets)
        if not (sets := [art for art in sets if colours == 1 or art.may_have_colour]):
            whose = "this" if "art" in options else "the default"
            raise InputError(f"{whose} art is black and white; {_COLOUR_ART}")
        if level:
            self.options["difficulty"] = level.value
        if "theme" in options:
            self.options["theme"] = theme_of(options["theme"])
            check_theme(sets, self.options["theme"])
        self._list(sets, self.options.get("theme"))
        self.identity = self.width * self.height
        self._left_out: Collection[str] = ()
        self._made: dict[str, tuple[int, Any]] = {}
        """The tier and packed puzzle of each subject that has been tried."""

    def _list(self, sets: list[Art], theme: str | None) -> None:
        self._sources = list[_Source]()
        self._drawn_by: dict[str, list[int]] = {}
        """Each subject's places in `_sources`."""
        self.subjects, by_set = set[str](), list[tuple[str, ...]]()
        for art in sets:
            known = len(self._drawn_by)
            for drawing in art.drawings:
                self.subjects.add(subject := subject_named(drawing.title))
                if theme in (None, *drawing.themes) and drawing.least_side <= min(self.width, self.height):
                    self._drawn_by.setdefault(subject, []).append(len(self._sources))
                    self._sources.append(_Source(subject, art, drawing))
            by_set.append(tuple(self._drawn_by)[known:])
        self._by_set = tuple(by_set)
        self.most_puzzles: float = _TIERS * len(self._drawn_by)
        self.first_plain = _PLAIN * len(self._drawn_by)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_made": {}}

    def for_a_pack(self, left_out: Collection[str]) -> "PictureNonograms":
        other = copy(self)
        other._frame, other._left_out = self._frame._replace(shrinks=True), left_out
        other.options = self.options | {"grid": "shrunk"}
        return other

    def shrunk(self, puzzle: Puzzle) -> Nonogram:
        assert puzzle.solution is not None
        return Nonogram.from_grid(trimmed(puzzle.solution), palette=puzzle.palette, meta=puzzle.meta)

    @property
    def _layout(self) -> np.dtype[np.void]:
        grade = [("level", "u1"), ("score", "<u2")]  # the score is in hundredths
        palette = [("colours", "u1"), ("inks", "u1", (self._frame.colours, 4))]
        return np.dtype([("cells", "i1", (self.height, self.width)), ("source", "<u4"), *grade, *palette])

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made = np.zeros(count, self._layout), np.zeros(count, np.bool_)
        order = _shuffled(self._by_set, seed)
        for at in range(min(count, _TIERS * len(order) - start)):
            deadline.insist()
            tier, place = divmod(start + at, len(order))
            if (subject := order[place]) not in self._left_out:
                if subject not in self._made:
                    self._made[subject] = self._best(subject, deadline)
                if self._made[subject][0] == tier:
                    rows[at], made[at] = self._made[subject][1], True
        return rows.view(np.uint8).reshape(count, self._layout.itemsize), made

    def _best(self, subject: str, deadline: Deadline) -> tuple[int, Any]:
        """Of the subject's drawings, take the first in the best tier. With none, it is in no tier."""
        best: tuple[int, Any] = _TIERS, None
        frame = self._frame
        least = 1 + (_RICH_NUMBERS - 1) * min(min(self.width, self.height) / _RICH_SIDE, 1) ** 2
        for number in self._drawn_by[subject]:
            _, art, drawing = self._sources[number]
            source = art.draw(drawing, frame.pixels, deadline)
            try:
                if not (fit := fitted(source, frame, deadline)):
                    continue
            except BlankImageError:
                continue
            except InputError as error:
                raise InputError(error.cause, source if isinstance(source, str) else drawing.name) from None
            (cells, rank, score), inks = fit
            tier = _PLAIN * (numbers_a_line(cells) < least) + _EMPTY_EDGE * bool(has_empty_edge(cells))
            if tier < best[0]:
                padded = np.pad(inks, ((0, frame.colours - len(inks)), (0, 0)))
                row = centred(cells, frame), number, rank, round(100 * score), len(inks), padded
                best = tier, np.array(row, self._layout)
            if tier == 0:
                break
        return best

    def puzzle(self, row: Packed, language: str | None) -> Nonogram:
        fields = np.ascontiguousarray(row).view(self._layout)[0]
        palette = palette_of(fields["inks"][: fields["colours"]]) if self.palette else None
        subject, art, drawing = self._sources[fields["source"]]
        titles = titles_in(language) if isinstance(art, FontAwesomeArt) else {}
        about = {"title": titles.get(drawing.title, drawing.title), "subject": subject, "credit": art.credit}
        grade = {"level": LEVELS[fields["level"]].value, "score": int(fields["score"]) / 100}
        return Nonogram.from_grid(fields["cells"], palette=palette, meta=about | grade)

    def plainness(self) -> str | None:
        if min(self.width, self.height) < _RICH_SIDE:
            return None
        return (
            f"the subjects that are left are plain at {self.width}x{self.height}, with under {_RICH_NUMBERS} "
            f"numbers a line; {_COLOUR_ART if self.palette else _RICHER_ART}"
        )

    def shortage(self, found: int, proviso: str) -> str:
        theme, level = self.options.get("theme"), self._frame.level
        what = f"{'subject' if found == 1 else 'subjects'}{f' of the theme {theme}' if theme else ''}"
        how = f"at {self.width}x{self.height}{f', level {level}' if level else ''}"
        remedies = [
            *(["a larger size"] if min(self.width, self.height) < 20 else []),
            *(["no theme"] if theme else []),
            *(["an easier level"] if level in (Level.HARD, Level.EXPERT) else []),
            *(["no level"] if level else []),
            "more art (--art takes folders of images and Iconify JSON sets)",
        ]
        colour = f". Only subjects with two colours or more count: {_COLOUR_ART}" if self.palette else ""
        proviso += ", apart from those that the plan has or leaves out" * bool(self._left_out)
        advice = f"for more, try {joined(remedies, 'or')}{colour}"
        return f"the art has {f'only {found:,}' if found else 'no'} {what} {how}{proviso}; {advice}"


def _art_at(path: str, accepted: list[str]) -> Art:
    file = packaged if os.path.isfile(packaged := os.path.join(path, "icons.json")) else path
    art = FolderArt(path) if os.path.isdir(file) else IconifyArt(file)
    if cause := art.licence.objection(accepted):
        raise InputError(cause, path)
    return art


@lru_cache(4)
def _shuffled(by_set: tuple[tuple[str, ...], ...], seed: int) -> list[str]:
    """By hashing, which no release of a library can change. The sets take turns, so none swamps another."""
    orders = (
        sorted(subjects, key=lambda subject: blake2b(f"{seed} {subject}".encode(), digest_size=8).digest())
        for subjects in by_set
    )
    return [subject for subject in chain(*zip_longest(*orders)) if subject is not None]
