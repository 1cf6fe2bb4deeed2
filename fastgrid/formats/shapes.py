"""Reading a text that has neither a format's marks nor its suffix. No reading is the default."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats import labelled
from fastgrid.formats.records import jsonl
from fastgrid.parsing import lists, sheets
from fastgrid.parsing.evidence import AmbiguousError, UnlikelyError
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.lines import Line, Lines
from fastgrid.parsing.tables import is_table

_TRIED = 4  # how many puzzles of a stream must be good, for its kind to be settled
_SCIENTIFIC = re.compile(r"\b[0-9]\.[0-9]{18}e\+[0-9]{2}\b")  # as NumPy's savetxt writes a number

_Guess = tuple[list[Entry], Iterator[Entry]]
"""The first entries, and the rest."""


def read(lines: Lines) -> Iterator[Entry] | None:
    """Return the entries of the text, or None if it is like no format."""
    whole = lines.whole()
    if whole is None:  # too long to be read twice
        return next(filter(None, (formats_of(kind).guess(lines) for kind in KINDS)), None)
    if any(_SCIENTIFIC.search(text) for _, text in whole[:2]):
        whole = [(n, _SCIENTIFIC.sub(lambda real: f"{float(real[0]):.10g}", text)) for n, text in whole]
    start = next(number for number, text in whole if text.strip())
    listed = attempt(labelled.guess, whole) or attempt(_bare_table, whole)
    if isinstance(listed, Puzzle):
        return iter([(start, listed)])
    guesses = _by_kind(whole)
    good = list(filter(_is_good, guesses))
    if not good and (cells := sheets.frame_cells(whole)):
        good = list(filter(_is_good, _by_kind(cells)))
    if len(good) > 1:
        raise InputError(
            f"it is ambiguous whether it is a {' or a '.join(KINDS)}; name its format", line=start
        )
    if not good and listed:
        guesses.insert(0, ([(start, listed)], iter(())))
    return chain(*min(good or guesses, key=_doubt)) if good or guesses else None


def _by_kind(lines: list[Line]) -> list[_Guess]:
    guesses = []
    for kind in KINDS:
        entries = _through_a_fault(formats_of(kind).guess(Lines.of(lines)) or iter(()), lines[0][0])
        if first := list(islice(entries, _TRIED)):
            guesses.append((first, entries))
    return guesses


def _through_a_fault(entries: Iterator[Entry], line: int) -> Iterator[Entry]:
    try:
        yield from entries
    except InputError as error:
        yield line, error


def _is_good(guess: _Guess) -> bool:
    return all(isinstance(item, Puzzle) for _, item in guess[0])


def _doubt(guess: _Guess) -> int:
    """The fault to tell is that of the guess that came nearest."""
    first = guess[0][0][1]
    return 0 if isinstance(first, AmbiguousError) else 2 if isinstance(first, UnlikelyError) else 1


def _bare_table(lines: list[Line]) -> Puzzle | None:
    """One grid in brackets, as Python or NumPy prints it."""
    text = "\n".join(text for _, text in lines)
    if not re.match(r"\s*+\[\s*+\[?\s*+-?[0-9]", text) or re.search(r"\]\s*?\n\s*?\n\s*+\[", text):
        return None
    rows = lists.nested(text)
    if len(rows) == 1 and all(isinstance(row, list) for row in rows[0]):
        rows = rows[0]
    return jsonl.from_record({"grid": rows}) if is_table(rows) else None
