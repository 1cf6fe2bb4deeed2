"""Reading a text that has neither a format's marks nor its suffix, by the reading that is plausible."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import labelled
from fastgrid.formats.plausible import clue_fault
from fastgrid.formats.records import dialects, jsonl
from fastgrid.nonogram.formats import blocks, margins, sized, tournament, typed
from fastgrid.nonogram.model import Nonogram
from fastgrid.nurikabe.formats import numbers
from fastgrid.parsing import lists, sheets
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.lines import Line, Lines

_Reading = Puzzle | InputError | None
"""None if the text has not that shape at all."""

_TRIED = 4  # how many grids of a stream must be good, for it to be taken as Nurikabe without more ado
_SCIENTIFIC = re.compile(r"\b[0-9]\.[0-9]{18}e\+[0-9]{2}\b")  # as NumPy's savetxt writes a number
_PADDED = re.compile(r'^"?[,;\t]|\b0[ ,;\t]++[0-9]|[0-9][ ,;\t]++0\b')


def read(lines: Lines) -> Iterator[Entry] | None:
    """Return the entries of the text, or None if it is like no format."""
    whole = lines.whole()
    if whole is None:  # only grids of numbers come in such long streams
        return numbers.read(lines, guessed=True) if numbers.resembles(lines) else None
    if any(_SCIENTIFIC.search(text) for _, text in whole[:2]):
        whole = [(n, _SCIENTIFIC.sub(lambda real: f"{float(real[0]):.10g}", text)) for n, text in whole]
        lines = Lines.of(whole)
    start = next(number for number, text in whole if text.strip())
    listed = _attempt(labelled.guess, whole)
    if isinstance(listed, Puzzle):
        return iter([(start, listed)])
    pictured = typed.resembles(lines)
    grids = iter(()) if pictured or not numbers.resembles(lines) else _grids(whole)
    first = list(islice(grids, _TRIED))
    if first and all(isinstance(grid, Puzzle) for _, grid in first):
        return chain(first, grids)
    faults = [listed] if listed else []
    for reader in (_picture,) if pictured else (_bare_table, _data_frame, _margins, _bare_clues):
        reading = _attempt(reader, whole)
        if isinstance(reading, Puzzle):
            return iter([(start, reading)])
        faults += [reading] if reading else []
    if not faults and not first and blocks.resembles(whole):
        faults.append(
            InputError(
                "as bare clues, the row and column totals differ or a clue does not fit; it reads even "
                f"so with {blocks.FLAGS}. For a Nurikabe's grid give --from numbers"
            )
        )
    return iter([(start, faults[0])]) if faults else chain(first, grids) if first else None


def _attempt(reader: Callable[[list[Line]], Puzzle | None], lines: list[Line]) -> _Reading:
    try:
        return reader(lines)
    except InputError as error:
        return error


def _grids(lines: list[Line]) -> Iterator[Entry]:
    try:
        yield from numbers.read(Lines.of(lines), guessed=True)
    except InputError as error:
        yield lines[0][0], error


def _picture(lines: list[Line]) -> Puzzle:
    return typed.parse(lines, guessed=True)


def _margins(lines: list[Line]) -> Puzzle | None:
    try:
        puzzle = margins.parse(lines, guessed=True)
    except InputError as error:
        if error.line is None or not margins.resembles(lines):
            return None
        raise
    if not (fault := clue_fault(puzzle.rows, puzzle.columns)):
        if _frame_cells(lines):
            raise InputError(
                "it is ambiguous whether the numbers in the margins are clues or only count the lines; "
                "give --from margins, or remove them and type the cells as `#` and `.`"
            )
        return puzzle
    if not margins.resembles(lines):
        return None
    raise InputError(
        f"as a nonogram with clues in its margins, {fault}; --from margins reads it even so, and "
        "--from numbers reads it as a Nurikabe"
    )


def _frame_cells(lines: list[Line]) -> list[Line] | None:
    """A header and an index could pass for clues in margins, but those would stand round an empty grid."""
    cells = sheets.unlabelled(lines)
    return cells if any(text.strip(",.-_0") for _, text in cells or ()) else None


def _data_frame(lines: list[Line]) -> Puzzle | None:
    if (cells := _frame_cells(lines)) is None:
        return None
    if typed.resembles(Lines.of(cells)):
        reading = _attempt(_picture, cells)
    else:
        reading = next((grid for _, grid in _grids(cells)), None)
    return reading if isinstance(reading, Puzzle) else None


def _bare_clues(lines: list[Line]) -> Puzzle | None:
    readings, parted = blocks.plausible_readings(lines), blocks.is_parted(lines)
    if not parted and tournament.resembles(Lines.of(lines)):
        (_, puzzle), *_ = tournament.read(Lines.of(lines))
        if isinstance(puzzle, Puzzle):
            return puzzle
    if not parted and sized.resembles_cwd(Lines.of(lines)) and _is_plausible(sized.parse_cwd, lines):
        return sized.parse_cwd(lines)
    if not readings or not any(readings[0][0]):
        return None
    rows, columns = readings[0]
    if len(readings) == 1 and rows == columns and not any(_PADDED.search(t) for _, t in lines):
        return Nonogram(rows, columns)  # the order makes no difference
    others = "; so do --from nin and --from puzzlekit" if _is_plausible(sized.parse_nin, lines) else ""
    raise InputError(
        f"it is ambiguous which block of clues is the rows: it reads with {blocks.FLAGS}{others}"
    )


def _bare_table(lines: list[Line]) -> Puzzle | None:
    """A grid in brackets, as Python or NumPy prints it."""
    if blocks.is_parted(lines):
        return None
    text = "\n".join(text for _, text in lines)
    if not re.match(r"\s*+\[\s*+\[?\s*+-?[0-9]", text):
        return None
    rows = lists.nested(text)
    if len(rows) == 1 and all(isinstance(row, list) for row in rows[0]):
        rows = rows[0]
    return jsonl.from_record({"grid": rows}) if dialects.is_table(rows) else None


def _is_plausible(parse: Callable[[list[Line]], Nonogram], lines: list[Line]) -> bool:
    puzzle = attempt(parse, lines)
    return isinstance(puzzle, Nonogram) and not clue_fault(puzzle.rows, puzzle.columns)
