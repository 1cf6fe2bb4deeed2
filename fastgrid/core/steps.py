"""What explaining, hinting and grading return."""

from dataclasses import dataclass, field
from enum import StrEnum
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.result import Status
from fastgrid.core.stored import stored

Mark = tuple[int, int, int]
"""A row and a column, counted from 0, and the cell's value."""


@stored
@dataclass(frozen=True, slots=True)
class Step:
    """One deduction, or a remark that fixes no cell, such as `mistake` or `ambiguous`."""

    technique: str
    """A stable id, such as `overlap` or `no_pool`."""
    text: str
    """One sentence. It counts rows and columns from 1."""
    cells: tuple[Mark, ...] = ()
    """The cells that it fixes."""
    because: tuple[Mark, ...] = ()
    """The known cells that it rests on."""
    clues: tuple[tuple[Any, int], ...] = ()
    """The clues that it rests on: ("row", index), ("column", index), or a number's (row, column)."""
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    """What else a translation of the sentence needs."""
    chain: tuple["Step", ...] = ()
    """Of a what-if: the supposition, what follows from it, and the contradiction."""

    def __str__(self) -> str:
        return self.text

    def as_dict(self) -> dict[str, Any]:
        """Return the step as it is written in JSON."""
        return {
            "technique": self.technique,
            "text": self.text,
            "cells": [list(mark) for mark in self.cells],
            "because": [list(mark) for mark in self.because],
            "clues": [list(clue) for clue in self.clues],
            "params": self.params,
            "chain": [link.as_dict() for link in self.chain],
        }


class Level(StrEnum):
    EASY = "easy"
    """The plainest techniques are enough."""
    MEDIUM = "medium"
    """Direct reasoning is enough."""
    HARD = "hard"
    """It takes a short what-if."""
    EXPERT = "expert"
    """It takes a long what-if, or a guess."""


LEVELS = tuple(Level)


@stored
@dataclass(frozen=True, slots=True)
class Grade:
    """How hard a puzzle is for a person."""

    score: float
    """The whole effort. It grows with the size, and compares puzzles of one kind."""
    level: Level
    """How hard the reasoning gets, at any size."""
    technique: str | None
    """The hardest technique needed, or None if no step was taken."""
    guessing: bool
    """Whether what-ifs were shown not to be enough."""
    status: Status
    """As from `solve`. Only a `unique` puzzle is fair to set."""
    lower_bound: bool
    """Whether the call was stopped early, so that the puzzle may be harder than this."""


def level_named(name: object) -> Level:
    try:
        return Level(name.strip().lower() if isinstance(name, str) else "")
    except ValueError:
        raise InputError(f"the difficulty must be easy, medium, hard or expert, not {short(name)}") from None
