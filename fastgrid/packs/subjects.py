"""The subjects of a pack's pictures: which a record has, and which a plan means by a name."""

import logging
from collections.abc import Collection
from difflib import get_close_matches
from reprlib import repr as short

from fastgrid.core.puzzle import Puzzle
from fastgrid.core.subjects import subject_named
from fastgrid.nonogram.art.titles import translations
from fastgrid.render.matter import is_picture


def subject_of(puzzle: Puzzle, any_title: bool = False) -> str | None:
    """A picture's record from 0.2.0 has only its title to go by. So has one that lost its credit."""
    if subject := puzzle.meta.get("subject"):
        return str(subject)
    titled = puzzle.title and (any_title or is_picture(puzzle))
    return subject_named(str(puzzle.title)) if titled else None


def subject_meant(name: str, known: Collection[str], place: str) -> str:
    """A name is a subject or its English title, or else its title in any language that fastgrid has."""
    if (subject := subject_named(name)) in known:
        return subject
    for titles in translations().values():
        for english, title in titles.items():
            if title.casefold() == name.casefold() and subject_named(english) in known:
                return subject_named(english)
    # It is no error, as the volumes of a series may share one list and differ in their art.
    advice = "".join(f"; did you mean {close}?" for close in get_close_matches(subject, sorted(known), 1))
    message = "fastgrid: %s: there is no subject %s%s"
    logging.getLogger("fastgrid.pack").warning(message, place, short(name), advice)
    return subject
