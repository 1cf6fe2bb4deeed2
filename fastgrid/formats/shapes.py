"""Reading a text that has neither a format's marks nor its suffix, by the reading that is plausible."""

from collections.abc import Callable, Iterator
from itertools import chain

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.both import labelled
from fastgrid.formats.io import sheets
from fastgrid.formats.io.source import Entry, Line, Lines, attempt
from fastgrid.formats.nonogram import blocks, margins, sized, tournament, typed
from fastgrid.formats.nurikabe import numbers
from fastgrid.formats.plausible import clue_fault
from fastgrid.nonogram.model import Nonogram

_Reading = Puzzle | InputError | None
"""None if the text has not that shape at all."""


def read(lines: Lines) -> Iterator[Entry] | None:
    """Return the entries of the text, or None if it is like no format."""
    whole = lines.whole()
    if whole is None:  # only grids of numbers come in such long streams
        return numbers.read(lines, guessed=True) if numbers.resembles(lines) else None
    start = next(number for number, text in whole if text.strip())
    listed = _attempt(labelled.guess, whole)
    if isinstance(listed, Puzzle):
        return iter([(start, listed)])
    pictured = typed.resembles(lines)
    grids = None if pictured or not numbers.resembles(lines) else _grids(whole)
    if grids and isinstance(grids[0][1], Puzzle):
        return chain([grids[0]], grids[1])
    faults = [listed] if listed else []
    for reader in (_picture,) if pictured else (_margins, _data_frame, _bare_clues):
        reading = _attempt(reader, whole)
        if isinstance(reading, Puzzle):
            return iter([(start, reading)])
        faults += [reading] if reading else []
    if faults:
        return iter([(start, faults[0])])
    if grids:
        return chain([grids[0]], grids[1])
    if blocks.resembles(whole):
        cause = f"as bare clues, the row and column totals differ or a clue does not fit; even so, give {blocks.FLAGS}"
        return iter([(start, InputError(f"{cause}; for a Nurikabe, --from numbers"))])
    return None


def _attempt(reader: Callable[[list[Line]], Puzzle | None], lines: list[Line]) -> _Reading:
    try:
        return reader(lines)
    except InputError as error:
        return error


def _grids(lines: list[Line]) -> tuple[Entry, Iterator[Entry]] | None:
    """The first Nurikabe, and the rest."""
    entries = numbers.read(Lines.of(lines), guessed=True)
    try:
        first = next(entries, None)
    except InputError as error:
        first = lines[0][0], error
    return None if first is None else (first, entries)


def _picture(lines: list[Line]) -> Puzzle:
    return typed.parse(lines, guessed=True)


def _margins(lines: list[Line]) -> Puzzle | None:
    try:
        puzzle = margins.parse(lines)
    except InputError as error:
        if error.line is None or blocks.plausible_readings(lines) or not margins.resembles(lines):
            return None
        raise
    if not (fault := clue_fault(puzzle.rows, puzzle.columns)):
        return puzzle
    if not margins.resembles(lines):
        return None
    raise InputError(
        f"as a nonogram with clues in its margins, {fault}; --from margins reads it even so, and "
        "--from numbers reads it as a Nurikabe"
    )


def _data_frame(lines: list[Line]) -> Puzzle | None:
    if (cells := sheets.unlabelled(lines)) is None:
        return None
    if typed.resembles(Lines.of(cells)):
        reading = _attempt(_picture, cells)
    else:
        reading = grids[0][1] if (grids := _grids(cells)) else None
    return reading if isinstance(reading, Puzzle) else None


def _bare_clues(lines: list[Line]) -> Puzzle | None:
    readings, parted = blocks.plausible_readings(lines), blocks.is_parted(lines)
    if not parted and tournament.resembles(Lines.of(lines)):
        (_, puzzle), *_ = tournament.read(Lines.of(lines))
        if isinstance(puzzle, Puzzle):
            return puzzle
    if not parted and sized.resembles_cwd(Lines.of(lines)) and _is_plausible(sized.parse_cwd, lines):
        return sized.parse_cwd(lines)
    if not readings:
        return None
    if len(readings) == 1 and readings[0][0] == readings[0][1]:
        return Nonogram(*readings[0])
    others = "; so do --from nin and --from puzzlekit" if _is_plausible(sized.parse_nin, lines) else ""
    raise InputError(f"it is ambiguous which block of clues is the rows: it reads with {blocks.FLAGS}{others}")


def _is_plausible(parse: Callable[[list[Line]], Nonogram], lines: list[Line]) -> bool:
    puzzle = attempt(parse, lines)
    return isinstance(puzzle, Nonogram) and not clue_fault(puzzle.rows, puzzle.columns)
