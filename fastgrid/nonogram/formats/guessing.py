"""Telling a nonogram by its shape: a picture, a sheet with clues in its margins, or bare clues."""

import re
from collections.abc import Callable, Iterator

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats import blocks, margins, sized, tournament, typed
from fastgrid.nonogram.formats.evidence import clue_fault, is_consistent, misfit
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing import sheets
from fastgrid.parsing.evidence import UnlikelyError
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.lines import Line, Lines

_PADDED = re.compile(r'^"?[,;\t]|[,;\t]{2}|\b0[ ,;\t]++[0-9]|[0-9][ ,;\t]++0\b')


def guess(lines: Lines) -> Iterator[Entry] | None:
    if (whole := lines.whole()) is None:
        return None
    start = next(number for number, text in whole if text.strip())
    if typed.resembles(lines):
        return iter([(start, attempt(typed.parse, whole, True))])
    faults = []
    for reader in (_margins, _bare_clues):
        if isinstance(reading := attempt(reader, whole), Puzzle):
            return iter([(start, reading)])
        faults += [reading] if reading else []
    return iter([(start, faults[0])]) if faults else None


def _margins(lines: list[Line]) -> Puzzle | None:
    try:
        puzzle = margins.parse(lines, guessed=True)
    except InputError as error:
        if error.line is None or not margins.resembles(lines):
            return None
        raise
    if not (fault := clue_fault(puzzle.rows, puzzle.columns)):
        if sheets.frame_cells(lines):
            raise InputError(
                "it is ambiguous whether the numbers in the margins are clues or only count the lines; "
                "give --from margins, or remove them and type the cells as `#` and `.`",
                formats=("margins",),
            )
        return puzzle
    if not margins.resembles(lines):
        return None
    advice = "" if misfit(puzzle.rows, puzzle.columns) else "; --from margins reads it even so"
    raise InputError(
        f"as a nonogram with clues in its margins, {fault}{advice}", formats=("margins",) if advice else ()
    )


def _bare_clues(lines: list[Line]) -> Puzzle | None:
    readings, parted = blocks.plausible_readings(lines), blocks.is_parted(lines)
    if not parted and tournament.resembles(Lines.of(lines)):
        (_, puzzle), *_ = tournament.read(Lines.of(lines))
        if isinstance(puzzle, Puzzle):
            return puzzle
    if not parted and sized.resembles_cwd(Lines.of(lines)) and _is_plausible(sized.parse_cwd, lines):
        return sized.parse_cwd(lines)
    readings = [reading for reading in readings if parted or is_consistent(*reading)]
    if not readings and blocks.resembles(lines):
        raise _not_bare_clues(lines)
    if not readings or not any(readings[0][0]):
        return None
    if len(readings) > 1 and isinstance(fault := attempt(blocks.rows_first, lines), InputError):
        raise InputError(f"{fault.cause}; then give {blocks.FLAGS}")
    rows, columns = readings[0]
    if (
        len(readings) == 1
        and len(rows) > 1
        and rows == columns
        and not any(_PADDED.search(t) for _, t in lines)
    ):
        return Nonogram(rows, columns)  # the order makes no difference
    others = "; so do --from nin and --from puzzlekit" if _is_plausible(sized.parse_nin, lines) else ""
    raise InputError(
        f"it is ambiguous which block of clues is the rows: it reads with {blocks.FLAGS}{others}",
        formats=(*blocks.ORDERS, "nin", "puzzlekit") if others else blocks.ORDERS,
    )


def _not_bare_clues(lines: list[Line]) -> UnlikelyError:
    puzzle = attempt(blocks.rows_first, lines)
    slip = isinstance(puzzle, Nonogram) and clue_fault(puzzle.rows, puzzle.columns)
    if not slip or misfit(puzzle.rows, puzzle.columns) or not blocks.has_a_gap(lines):
        return UnlikelyError(
            "it holds no puzzle that its shape shows: as bare clues, the rows and the columns do not "
            "agree. Put each clue on a line, under the labels `rows` and `columns`"
        )
    cause = f"as bare clues, {slip}; it reads even so with {blocks.FLAGS}"
    return UnlikelyError(cause, formats=blocks.ORDERS)


def _is_plausible(parse: Callable[[list[Line]], Nonogram], lines: list[Line]) -> bool:
    puzzle = attempt(parse, lines)
    return isinstance(puzzle, Nonogram) and is_consistent(puzzle.rows, puzzle.columns)
