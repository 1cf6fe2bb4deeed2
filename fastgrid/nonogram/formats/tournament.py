"""The files of the TAAI, TCGA and ICGA computer tournaments.

A puzzle is a line `$k`, then N column clues and N row clues. N is not stored, and an empty clue is
a blank line. An answer file has N rows of 0 and 1 instead, and is read as the puzzles of those pictures.
An answer that gives no solution is the `$` line alone.
"""

import re
from collections.abc import Iterable, Iterator

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import Clues, clue_lines, only_nonogram, parse_clue, total
from fastgrid.nonogram.model import MAX_SIDE, Nonogram
from fastgrid.parsing.format import Entry, attempt
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines
from fastgrid.parsing.words import words_of

_HEADER = re.compile(r'\s*"?\$\s*+(\w++)?[\s,;"]*+')
_MOST_LINES = _LONGEST_LINE = 8 * MAX_SIDE
_USUAL_SIDE = 25


def recognises(lines: Lines) -> bool:
    return lines.opens_with(_HEADER.fullmatch)


def resembles(lines: Lines) -> bool:
    """One puzzle may come without its `$` line. It is known by its tabs, its size, and totals that agree."""
    body = _untitled(lines.peek_lines(2 * MAX_SIDE + TITLE_LINES))
    clues = [words_of(text) for _, text in body]
    if not all(re.fullmatch(r"[1-9][0-9]{0,3}", word) for clue in clues for word in clue):
        return False
    if any(re.search(r"[,;\t]{2}[0-9]|^[,;]+[0-9]", text) for _, text in body):
        return False  # the empty cells of a Nurikabe's grid
    sides = [len(reading) // 2 for reading in _readings([list(map(int, clue)) for clue in clues])]
    return _USUAL_SIDE in sides and any("\t" in text for _, text in body)


def read(lines: Lines) -> Iterator[Entry]:
    side, questions = _USUAL_SIDE, False
    for start, name, body in entries(lines):
        if not body and name and name.isdigit() and not questions:
            if name == "1":  # so it is an answer file, even if no solution follows
                yield start, None
            continue
        yield start, (puzzle := attempt(_parse, name, body, side))
        if isinstance(puzzle, Puzzle):
            side, questions = puzzle.width, puzzle.solution is None


def entries(lines: Lines) -> Iterator[tuple[int, str | None, list[Line]]]:
    """Yield the first line's number, the name and the further lines of each question or answer."""
    titled = recognises(lines)
    name, start, body, written = None, 1, list[Line](), 0
    for number, text in lines:
        if header := _HEADER.fullmatch(text):
            if name is not None or (not titled and body):
                yield start, name, body if written else []
            name, start, body, written = header[1] or "", number, [], 0
        elif written < _MOST_LINES and len(text) < _LONGEST_LINE:
            body.append((number, text))
            written += bool(text.strip())
        else:
            raise InputError(f"the puzzle is past the limit of {MAX_SIDE:,} lines a side", line=start)
    yield start, name, body if written else []


def write(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    for number, puzzle in enumerate(puzzles, 1):
        nonogram = only_nonogram(puzzle, "a tournament file")
        if puzzle.width != puzzle.height:
            raise InputError(
                f"a tournament file holds only square puzzles, not {puzzle.width}x{puzzle.height}"
            )
        clues = [list(clue) for clue in nonogram.columns + nonogram.rows]
        if all(clue == [1] * len(clues) for clue in clues):
            raise InputError("in a tournament file, these clues would be read as an answer")
        # Blank lines are told from padding by the totals, so where those cannot tell, 0 is written.
        empty = "" if any(clues) and _is_plausible(clues) else "0"
        yield "\n".join([f"${number}", *clue_lines(clues, "\t", empty)]) + "\n"


def answer(name: object, solution: Grid | None) -> str:
    """Return one entry of an answer file. With no solution it is the `$` line alone."""
    rows = [] if solution is None else ["\t".join(map(str, row)) for row in solution.tolist()]
    return "\n".join([f"${name}", *rows]) + "\n"


def _untitled(body: list[Line]) -> list[Line]:
    """Without the words above the first number, and the blank lines that set them apart."""
    first = next(
        (at for at, (_, text) in enumerate(body) if re.fullmatch(r'[\s,;"]*[0-9][0-9\s,;"]*', text)), 0
    )
    return body[first:] if any(words_of(text) for _, text in body[:first]) else body


def _parse(name: str | None, body: list[Line], usual: int) -> Puzzle:
    meta = {"id": name} if name else {}
    body = _untitled(body) if name is None else body
    rows = [words for _, text in body if (words := words_of(text))]
    if rows and all(len(row) == len(rows) and set(row) <= {"0", "1"} for row in rows):
        return Nonogram.from_grid([[word == "1" for word in row] for row in rows], meta=meta)
    if ["0"] in rows:  # then blank lines are only padding
        body = [line for line in body if words_of(line[1])]
    clues = [parse_clue(text, number) for number, text in body]
    readings = [clues] if ["0"] in rows and len(clues) % 2 == 0 else _readings(clues)
    if len(readings) > 1:
        readings = [lines for lines in readings if len(lines) == 2 * usual] or readings
    if len(readings) > 1:
        sides = " or ".join(str(len(lines) // 2) for lines in readings)
        raise InputError(f"blank lines make the side ambiguous ({sides}); write each empty clue as 0")
    if not readings:  # it has no solution, however it is read
        lines = clues[: len(rows)] if not any(clues[len(rows) :]) and len(rows) % 2 == 0 else clues
        if len(lines) % 2 or not lines:
            raise InputError(f"the puzzle has {len(lines)} clue lines, but needs as many rows as columns")
        readings = [lines]
    side = len(readings[0]) // 2
    return Nonogram(readings[0][side:], readings[0][:side], meta=meta)


def _readings(clues: Clues) -> list[Clues]:
    """Return the ways to take the blank lines, as empty clues or as padding, that could have a solution."""
    if _is_plausible(clues):
        return [clues]
    last = max((at + 1 for at, clue in enumerate(clues) if clue), default=0)
    even = clues[: len(clues) // 2 * 2]
    if last <= len(even) and _is_plausible(even):
        return [even]
    found: list[Clues] = []
    for lines in (clues[:last] + [[]] * (last % 2), [clue for clue in clues if clue]):
        if _is_plausible(lines) and lines not in found:
            found.append(lines)
    return found


def _is_plausible(clues: Clues) -> bool:
    """Whether the totals agree, and no run is longer than any stretch of crossing lines with colour."""
    side = len(clues) // 2
    if len(clues) % 2 or not clues or total(clues[:side]) != total(clues[side:]):
        return False
    for own, crossing in ((clues[:side], clues[side:]), (clues[side:], clues[:side])):
        stretch = max(map(len, bytes(map(bool, crossing)).split(b"\0")))
        if any(run > stretch for clue in own for run in clue):
            return False
    return True
