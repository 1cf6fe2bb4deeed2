"""The files of the TAAI, TCGA and ICGA computer tournaments.

A puzzle is a line `$k`, then N column clues and N row clues. N is not stored, and an empty clue is
a blank line.
"""

import re
from collections.abc import Iterator

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.clues import parse_clue
from fastgrid.formats.source import Line, Lines
from fastgrid.nonogram.model import MAX_SIDE, Nonogram

_HEADER = re.compile(r'\s*"?\$\s*(\w*)[\s,;"]*')
_MOST_LINES = 8 * MAX_SIDE


def recognises(lines: Lines) -> bool:
    """By a `$` line near the top or, as one puzzle may come without it, by clues whose totals agree."""
    if any(_HEADER.fullmatch(text) for text in lines.peek(5)):
        return True
    head = lines.peek(2 * MAX_SIDE + 1)
    if not all(re.fullmatch(r"[1-9][0-9]{0,3}(\t[1-9][0-9]{0,3})*", text) for text in head):
        return False
    return any("\t" in text for text in head) and _balanced(
        [parse_clue(text, 0) for text in head], len(head) // 2
    )


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | InputError]]:
    titled = any(_HEADER.fullmatch(text) for text in lines.peek(5))
    name, start, body = None, 1, list[Line]()
    for number, text in lines:
        if header := _HEADER.fullmatch(text):
            if name is not None or (not titled and body):
                yield start, _parse(name, body)
            name, start, body = header[1], number, []
        elif len(body) < _MOST_LINES:
            body.append((number, text))
        else:
            raise InputError(f"the puzzle is past the limit of {MAX_SIDE:,} lines a side", line=start)
    yield start, _parse(name, body)


def answer(name: object, solution: Grid | None) -> str:
    """Return one entry of an answer file. With no solution it is the `$` line alone."""
    rows = [] if solution is None else ["\t".join(map(str, row)) for row in solution.tolist()]
    return "\n".join([f"${name}", *rows]) + "\n"


def _parse(name: str | None, body: list[Line]) -> Puzzle | InputError:
    try:
        clues = [parse_clue(text, number) for number, text in body]
        written = [clue for clue, (_, text) in zip(clues, body, strict=True) if text.strip(" \t,;")]
        last = max((at + 1 for at, clue in enumerate(clues) if clue), default=0)
        # Blank lines may be empty clues, padding or both, so take the first reading whose totals agree.
        readings = (
            [(written, len(written) // 2)]
            if 2 * len(written) <= len(clues) + 1 and last > len(clues) - 3
            else []
        )
        readings += [(clues, len(clues) // 2), (clues, (last + 1) // 2), (written, len(written) // 2)]
        for lines, side in readings:
            if side and _balanced(lines, side):
                break
        else:
            lines, side = clues, len(clues) // 2
            if len(written) % 2 == 0 and last == len(written):
                side = last // 2
            elif len(clues) % 2 or last < len(clues):
                side = 0
            if not side:
                raise InputError(f"the puzzle has {last} clue lines, but needs as many rows as columns")
        lines = lines + [[]] * (2 * side - len(lines))
        return Nonogram(lines[side : 2 * side], lines[:side], meta={"id": name} if name else {})
    except InputError as error:
        return error


def _balanced(clues: list[list[int]], side: int) -> bool:
    return not any(clues[2 * side :]) and sum(map(sum, clues[:side])) == sum(map(sum, clues[side:]))
