"""Two blocks of bare clues, perhaps under a size. Nothing in such a file says which block is the rows.

The blocks may be parted by blank lines, a rule or a word, or by nothing if there is a size. Every way to
take the lines is tried, and the file is read if just one is plausible.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from reprlib import repr as short
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.nonogram.formats.clues import Clues, parse_clue, unpadded
from fastgrid.nonogram.formats.evidence import clue_fault, is_consistent, only_solvable
from fastgrid.nonogram.model import MAX_SIDE, Nonogram
from fastgrid.parsing import lists
from fastgrid.parsing.lines import TITLE_LINES, Line
from fastgrid.parsing.words import words_of

ORDERS = "rows-columns", "columns-rows"
FLAGS = "--from rows-columns if the rows come first, or --from columns-rows if the columns do"

Blocks = tuple[Clues, Clues]

_NUMBERS = re.compile(r'[\s,;"\[\]()]*+[0-9][0-9\s,;"\[\]()]*+|\s*+\[\s*+\][\s,]*+')
_SIZE = re.compile(r'[\s"]*+([0-9]{1,4})\s*+[x×*]\s*+([0-9]{1,4})[\s",;]*+', re.IGNORECASE)
_BRACKETS = str.maketrans("[]()", "    ")
_GROUP = 5  # long lists are often typed in fives


@dataclass
class _Text:
    """The clues that are written out, and what stands between them."""

    clues: Clues = field(default_factory=list)
    blanks: dict[int, int] = field(default_factory=dict)
    """How many blank lines stand above the clue with this index."""
    dividers: set[int] = field(default_factory=set)
    """The indices of the clues that stand below a rule or a word."""


def rows_first(lines: list[Line]) -> Nonogram:
    return Nonogram(*_only_reading(lines))


def columns_first(lines: list[Line]) -> Nonogram:
    return Nonogram(*_only_reading(lines)[::-1])


def plausible_readings(lines: list[Line]) -> list[Blocks]:
    """Return the ways to take the lines as two blocks that could have a solution."""
    try:
        return _plausible(_listed(lines) or list(_readings(_scan(lines))))
    except InputError:
        return []


def resembles(lines: list[Line]) -> bool:
    """Whether it is bare clues at all, though they may not add up."""
    try:
        return bool(_listed(lines)) or len(_scan(lines).clues) > 1
    except InputError:
        return False


def has_a_gap(lines: list[Line]) -> bool:
    """Whether blank lines or a divider stand amid the clues."""
    return bool(_listed(lines) or _gaps(_scan(lines)))


def is_parted(lines: list[Line]) -> bool:
    """Whether a blank line or a divider parts it into two blocks that could be a puzzle."""
    try:
        text = _scan(lines)
    except InputError:
        return False
    return bool(
        _plausible([(text.clues[:at], text.clues[at:]) for at in _balances(text) if at in _gaps(text)])
    )


def _only_reading(lines: list[Line]) -> Blocks:
    if listed := _listed(lines):
        return listed[0]
    text = _scan(lines)
    found = _plausible(list(_readings(text))) or _unsolvable(text)
    if len(found) == 1:
        return found[0]
    if not found:
        raise InputError(
            "no way to part these clues into rows and columns gives equal totals; put one blank line between "
            "the two blocks, and write each empty clue as 0"
        )
    sizes = " or ".join(f"{len(first)} and {len(second)}" for first, second in found[:3])
    raise InputError(
        f"it is ambiguous whether the blocks have {sizes} clues; put one blank line between them, and write "
        "each empty clue as 0"
    )


def _plausible(readings: list[Blocks]) -> list[Blocks]:
    found: list[Blocks] = []
    for reading in readings:
        if all(reading) and reading not in found and not clue_fault(*reading):
            found.append(reading)
    return found


def _unsolvable(text: _Text) -> list[Blocks]:
    """With no reading that adds up, only the layout can decide."""
    clues, gaps = text.clues, _gaps(text)
    for skip, sides in _sizes(clues):
        splits = sorted({skip + side for side in sides})
        if len(clues) - skip == sum(sides) and gaps <= {skip, *splits}:
            return [(clues[skip:at], clues[at:]) for at in [at for at in splits if at in gaps] or splits]
    return [(clues[:at], clues[at:]) for at in gaps] if len(gaps) == 1 else []


def _listed(lines: list[Line]) -> list[Blocks]:
    """The reading of two lists in brackets, or of two lines that each hold a whole block."""
    written = [text.strip() for _, text in lines if text.strip()]
    values: list[Any]
    if re.match(r"[\[(]\s*+[\[(]", "".join(written[:2])):
        values = lists.nested("\n".join(written))
        values = values[0] if len(values) == 1 else values
    elif len(written) == 2 and all(re.fullmatch(r"[0-9\s]++[,;|/][0-9\s,;|/]*+", text) for text in written):
        values = list(only_solvable(*map(lists.along, written)))
    else:
        return []
    if len(values) != 2 or not all(
        isinstance(block, list) and all(isinstance(clue, list) for clue in block) for block in values
    ):
        raise InputError("expected two lists of clues")
    first, second = ([parse_clue(" ".join(map(str, unpadded(c))), None) for c in block] for block in values)
    return [(first, second)]


def _scan(lines: list[Line]) -> _Text:
    text, words = _Text(), list[Line]()
    dashes = sum(line.strip() == "-" for _, line in lines)
    for number, line in lines:
        at = len(text.clues)
        if not at and (size := _SIZE.fullmatch(line)):
            line = f"{size[1]} {size[2]}"
        elif dashes > 1 and line.strip() == "-":  # one alone is a divider
            line = "0"
        if _NUMBERS.fullmatch(line):
            for place, stray in words:
                if at and re.match(r'[\s"]*+-?[0-9]', stray):
                    parse_clue(stray, place)  # a mistyped clue is no divider
            if at == 2 * MAX_SIDE + 2:
                raise InputError(f"the clues are past the limit of {MAX_SIDE:,} lines a side", line=number)
            runs = unpadded([word.lstrip("0") or 0 for word in words_of(line.translate(_BRACKETS))])
            text.clues.append(parse_clue(" ".join(map(str, runs)), number))
            if words:
                text.dividers.add(at)
                words.clear()
        elif not words_of(line):
            text.blanks[at] = text.blanks.get(at, 0) + 1
        elif len(words) < TITLE_LINES:
            words.append((number, line))
        else:
            raise InputError(f"{short(line)} is not a clue", line=number)
    if not text.clues:
        raise InputError("there is no line of clues")
    if words and re.match(r'[\s"]*+-?[0-9]', words[0][1]):
        parse_clue(words[0][1], words[0][0])
    return text


def _gaps(text: _Text) -> set[int]:
    return {at for at in (*text.blanks, *text.dividers) if 0 < at < len(text.clues)}


def _balances(text: _Text) -> range:
    """The places at which the clues above add up to as much as those below."""
    sums = [2 * total for total in accumulate(map(sum, text.clues), initial=0)]
    return range(bisect_left(sums, sums[-1] // 2), bisect_right(sums, sums[-1] // 2))


def _readings(text: _Text) -> Iterator[Blocks]:
    clues, gaps = text.clues, _gaps(text)
    sized = [reading for skip, sides in _sizes(clues) for reading in _under_size(text, skip, *sides)]
    yield from sized
    at = sum(clues[0]) + 1
    if len(clues[0]) == 1 and clues[at : at + 1] == [[len(clues) - at - 1]] and gaps <= {at}:
        yield clues[1:at], clues[at + 1 :]  # each block stands under its own count
    if not _plausible(sized):
        yield from _counted(clues)
    if not gaps and not _plausible(sized):
        # Nothing marks a split, so one is believed only if the clues agree cell by cell.
        splits = ((clues[:at], clues[at:]) for at in _balances(text)[:3])
        yield from (split for split in splits if is_consistent(*split))
    for at in [at for at in _balances(text) if at in gaps][:3]:
        yield clues[:at], clues[at:]
        if [] not in clues and not _is_grouped(text, at):
            yield _with_blanks(text, 0, at), _with_blanks(text, at, len(clues))


def _counted(clues: Clues) -> Iterator[Blocks]:
    """The readings in which each clue begins with how many runs it has, as in programming contests."""
    for skip, sides in _sizes(clues):
        if len(clues) - skip == sum(sides) and all(clue[0] == len(clue) - 1 for clue in clues[skip:] if clue):
            runs = [clue[1:] for clue in clues[skip:]]
            yield from ((runs[:side], runs[side:]) for side in sides)


def _sizes(clues: Clues) -> Iterator[tuple[int, list[int]]]:
    """Yield how many lines a size might take, and its two sides."""
    if len(clues[0]) in (1, 2):
        yield 1, [clues[0][0], clues[0][-1]]
    if [len(clue) for clue in clues[:2]] == [1, 1]:
        yield 2, clues[0] + clues[1]


def _under_size(text: _Text, skip: int, one: int, other: int) -> Iterator[Blocks]:
    clues, count = text.clues, one + other
    gaps = {at - skip for at in _gaps(text) if at > skip}
    if len(clues) - skip == count:
        for first in [side for side in (one, other) if side in gaps] or (one, other):
            yield clues[skip : skip + first], clues[skip + first :]
    elif skip < len(clues) < skip + count <= 2 * MAX_SIDE + 2 and [] not in clues and not _is_halved(text):
        # Blank lines must stand for empty clues. One more may part the blocks.
        body: Clues = [[]] * text.blanks.get(skip, 0) + _with_blanks(text, skip, len(clues))
        spare = text.blanks.get(len(clues), 0)
        for first in (one, other):
            parted = body[:first] + body[first + 1 :] if body[first : first + 1] == [[]] else body
            for lines in (body, parted):
                if len(lines) <= count <= len(lines) + spare:
                    yield lines[:first], lines[first:] + [[]] * (count - len(lines))


def _is_halved(text: _Text) -> bool:
    """Whether its one gap parts plausible blocks, so that its first lines are clues and no size."""
    gaps = _gaps(text)
    return len(gaps) == 1 and bool(_plausible([(text.clues[:at], text.clues[at:]) for at in gaps]))


def _with_blanks(text: _Text, start: int, end: int) -> Clues:
    """The clues in a range, with an empty one for each blank line between them."""
    clues = text.clues[start : start + 1]
    for at in range(start + 1, end):
        clues += [[]] * text.blanks.get(at, 0) + [text.clues[at]]
    return clues


def _is_grouped(text: _Text, split: int) -> bool:
    """Whether the blank lines within the blocks follow every clue, or every fifth."""
    inner = {at for at in text.blanks if 0 < at < len(text.clues) and at != split}
    return len(inner) > 1 and any(
        inner == {*range(step, split, step), *range(split + step, len(text.clues), step)}
        for step in (1, _GROUP)
    )
