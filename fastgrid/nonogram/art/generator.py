"""Nonograms that show something: one candidate for each subject, in an order that the seed shuffles."""

import os
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.declaring import joined
from fastgrid.core.engine import Catalogue, Packed
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.palette import named_palette, usual_palette
from fastgrid.core.steps import LEVELS, Level, level_named
from fastgrid.nonogram.art.folder import FolderArt
from fastgrid.nonogram.art.fontawesome import FontAwesomeArt
from fastgrid.nonogram.art.iconify import IconifyArt
from fastgrid.nonogram.art.sets import Art, ArtSubject, of_theme, theme_of
from fastgrid.nonogram.model import Nonogram, check_size
from fastgrid.nonogram.picture.image import BlankImageError, darkness, in_colour
from fastgrid.nonogram.picture.layers import MAX_SIDE, cropped, layers_in_colour, layers_of, pixels_for
from fastgrid.nonogram.picture.levelling import most_faithful
from fastgrid.nonogram.picture.renditions import renditions, shows_something

_COLOUR_ART = (
    "for art in colour, fetch an Iconify set with `npm install @iconify-json/fluent-emoji-flat` and add "
    "`--art node_modules/@iconify-json/fluent-emoji-flat`, or name a folder of your own images"
)


class PictureNonograms(Catalogue):
    """A packed puzzle is its cells, a byte each, then its subject's number, its grade and its colours."""

    kind = "nonogram"
    version = "picture-nonogram/1"
    chunk = 8

    def __init__(self, width: int, height: int, difficulty: object, options: dict[str, Any]) -> None:
        check_size(width, height)
        self.width = whole_number(width, "a picture's width", 1, MAX_SIDE)
        self.height = whole_number(height, "a picture's height", 1, MAX_SIDE)
        if "density" in options:
            raise InputError("the style pictures takes no density: the subject decides it")
        self._level = None if difficulty is None else level_named(difficulty)
        self._art, self._colours = _art_at(options.get("art")), options.get("colours", 1)
        if self._colours > 1 and not self._art.may_have_colour:
            whose = "this" if "art" in options else "the default"
            raise InputError(f"{whose} art is black and white; {_COLOUR_ART}")
        self.palette = usual_palette(self._colours) if self._colours > 1 else None
        # The stream depends on what the art holds, and not on where it lies.
        self.options: dict[str, Any] = options | {"art": self._art.version}
        if self._level:
            self.options["difficulty"] = self._level.value
        subjects = self._art.subjects
        if "theme" in options:
            self.options["theme"] = theme_of(options["theme"])
            subjects = of_theme(subjects, self.options["theme"])
        self._subjects = [subject for subject in subjects if subject.least_side <= min(width, height)]
        self.most_puzzles: float = len(self._subjects)
        self.identity = self.width * self.height

    @property
    def _layout(self) -> np.dtype[np.void]:
        grade = [("level", "u1"), ("score", "<u2")]  # the score is in hundredths
        palette = [("colours", "u1"), ("rgb", "u1", (self._colours + 1, 3))]
        return np.dtype([("cells", "i1", (self.height, self.width)), ("subject", "<u4"), *grade, *palette])

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        rows, made = np.zeros(count, self._layout), np.zeros(count, np.bool_)
        for at, number in enumerate(_shuffled(len(self._subjects), seed)[start : start + count]):
            deadline.insist()
            rows[at]["subject"] = number
            made[at] = self._make(self._subjects[number], rows[at], deadline)
        return rows.view(np.uint8).reshape(count, self._layout.itemsize), made

    def _make(self, subject: ArtSubject, row: Any, deadline: Deadline) -> bool:
        pixels = pixels_for(max(self.width, self.height))
        source = self._art.draw(subject, pixels, deadline)
        try:
            image = (in_colour if self.palette else darkness)(source, pixels, deadline)
            if self.palette:
                palette, layers = layers_in_colour(image, self._colours, pixels)
                row["colours"] = len(palette)
                row["rgb"][: len(palette)] = [list(bytes.fromhex(colour.rgb[1:])) for colour in palette]
            else:
                layers = layers_of(image, pixels)
        except BlankImageError:
            return False
        except InputError as error:
            raise InputError(error.cause, source if isinstance(source, str) else subject.name) from None
        fitting = renditions(cropped(layers), self.width, self.height, stretch=False)
        if not shows_something(fitting):
            return False
        found = most_faithful(fitting, self._level, deadline)
        if found is None or (self.palette and np.count_nonzero(np.unique(found.cells)) < 2):
            return False
        row["cells"], row["level"], row["score"] = found.cells, found.rank, round(100 * found.score)
        return True

    def puzzle(self, row: Packed, meta: dict[str, Any]) -> Nonogram:
        fields = np.ascontiguousarray(row).view(self._layout)[0]
        palette = named_palette(fields["rgb"][: fields["colours"]].tolist()) if self.palette else None
        about = {"title": self._subjects[fields["subject"]].title, "credit": self._art.credit}
        grade = {"level": LEVELS[fields["level"]].value, "score": int(fields["score"]) / 100}
        return Nonogram.from_grid(fields["cells"], palette=palette, meta=meta | about | grade)

    def solutions(self, rows: Packed) -> Grid:
        return rows[:, : self.identity].astype(np.int8).reshape(len(rows), self.height, self.width)

    def shortage(self, found: int, proviso: str) -> str:
        theme, level = self.options.get("theme"), self._level
        what = f"{'subject' if found == 1 else 'subjects'}{f' of the theme {theme}' if theme else ''}"
        how = f"at {self.width}x{self.height}{f', level {level}' if level else ''}"
        remedies = [
            *(["a larger size"] if min(self.width, self.height) < 20 else []),
            *(["no theme"] if theme else []),
            *(["an easier level"] if level in (Level.HARD, Level.EXPERT) else []),
            *(["no level"] if level else []),
            "more art (--art takes a folder of images or an Iconify JSON set)",
        ]
        colour = f". Only subjects with two colours or more count: {_COLOUR_ART}" if self.palette else ""
        advice = f"for more, try {joined(remedies, 'or')}{colour}"
        return f"the art has {f'only {found:,}' if found else 'no'} {what} {how}{proviso}; {advice}"


def _art_at(path: str | None) -> Art:
    if path is None:
        return FontAwesomeArt()
    if os.path.isfile(packaged := os.path.join(path, "icons.json")):
        return IconifyArt(packaged)
    return FolderArt(path) if os.path.isdir(path) else IconifyArt(path)


@lru_cache(4)
def _shuffled(count: int, seed: int) -> list[int]:
    """By hashing, which no release of a library can change."""
    return sorted(range(count), key=lambda number: blake2b(b"%d %d" % (seed, number), digest_size=8).digest())
