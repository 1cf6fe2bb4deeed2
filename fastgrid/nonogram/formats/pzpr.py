"""Nonograms in puzz.link's addresses and files. Each line has a slot for every run that could fit."""

from collections.abc import Iterable, Sequence

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats.clues import NO_HIDDEN, Clues, parse_clue
from fastgrid.nonogram.model import Nonogram, check_size
from fastgrid.parsing import puzzlink, pzpr

_LONGEST_RUN = 255


def from_link(width: int, height: int, body: str) -> Nonogram:
    """Columns come first. A line's slots go from the grid outwards."""
    check_size(width, height)
    down, across = (height + 1) // 2, (width + 1) // 2
    slots = np.array(puzzlink.decode(body, width * down + height * across))
    if (slots == puzzlink.UNKNOWN).any():
        raise InputError(NO_HIDDEN)
    columns, rows = slots[: width * down].reshape(width, down), slots[width * down :].reshape(height, across)
    return Nonogram(*([line[line > 0][::-1].tolist() for line in part] for part in (rows, columns)))


def to_link(puzzle: Nonogram) -> list[int]:
    lines = _in_slots(puzzle.columns, puzzle.height, "column") + _in_slots(puzzle.rows, puzzle.width, "row")
    slots = [slot for line in lines for slot in reversed(line)]
    if max(slots) > _LONGEST_RUN:
        raise InputError(f"puzz.link reads runs of up to {_LONGEST_RUN} cells, not {max(slots)}")
    return slots


def from_file(rows: pzpr.Rows, height: int, width: int) -> Nonogram:
    top, left = (height + 1) // 2, (width + 1) // 2
    rows = pzpr.table(rows, top + height, left + width)

    def numbers(words: list[str], line: int) -> Clues:
        # A `c` marks a number that the player has ticked off.
        return [[] if word == "." else parse_clue(word.removeprefix("c"), line) for word in words]

    levels = [numbers(words[left:], number) for number, words in rows[:top]]
    columns = [[run for slot in slots for run in slot] for slots in zip(*levels, strict=True)]
    across = [[run for slot in numbers(words[:left], number) for run in slot] for number, words in rows[top:]]
    return Nonogram(
        across, columns, state=pzpr.state([(number, words[left:]) for number, words in rows[top:]])
    )


def to_file(puzzle: Nonogram, marks: list[list[str]]) -> list[list[str]]:
    """Put the clues above and to the left of the player's marks."""
    left, top = (
        [[str(run or ".") for run in clue] for clue in _in_slots(*lines)]
        for lines in ((puzzle.rows, puzzle.width, "row"), (puzzle.columns, puzzle.height, "column"))
    )
    above = [["."] * len(left[0]) + list(level) for level in zip(*top, strict=True)]
    return above + [clue + row for clue, row in zip(left, marks, strict=True)]


def _in_slots(clues: Iterable[Sequence[int]], length: int, line: str) -> Clues:
    """Pad each clue with zeros in front, to as many numbers as a line of this length can have."""
    room, padded = (length + 1) // 2, []
    for number, clue in enumerate(clues, 1):
        if len(clue) > room:
            raise InputError(f"puzz.link has room for {room} numbers in {line} {number}, not {len(clue)}")
        padded.append([0] * (room - len(clue)) + list(clue))
    return padded
