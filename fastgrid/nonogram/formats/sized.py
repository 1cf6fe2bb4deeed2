"""Nonograms as a size and then bare clues, one to a line: `.nin`, `.mk`, `.cwd` and puzzlekit's text.

They differ in the order of the sizes and of the clues. A `.nin` read as puzzlekit's text is the same
picture mirrored in its diagonal, so content alone cannot tell those two apart.
"""

import re

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.nonogram.formats.clues import Clues, clue_lines, only_nonogram, parse_clue, total
from fastgrid.nonogram.model import MAX_SIDE, Nonogram
from fastgrid.parsing.format import attempt
from fastgrid.parsing.lines import TITLE_LINES, Line, Lines
from fastgrid.parsing.words import is_number, parse_side, words_of

_MOST_LINES = 2 * MAX_SIDE + 2 * TITLE_LINES
_DIVIDER = re.compile(r'\s*"?#')


def recognises_mk(lines: Lines) -> bool:
    head = _untitled(lines.peek_lines(_MOST_LINES))
    marks = [at for at, (_, text) in enumerate(head) if not all(map(is_number, words_of(text)))]
    if len(marks) != 1 or not _is_size(head[0], 2) or marks[0] < 2 or words_of(head[marks[0]][1]) != ["#"]:
        return False
    from fastgrid.nonogram.formats import blocks

    # Other files part their blocks with `#` too, and open with a clue or with the width.
    puzzle = attempt(parse_mk, head)
    return (
        isinstance(puzzle, Nonogram) and total(puzzle.rows) == total(puzzle.columns)
    ) or not blocks.plausible_readings(head)


def resembles_cwd(lines: Lines) -> bool:
    """Whether the top two lines hold a number each, and as many clues follow as they promise."""
    head = _written(_untitled(lines.peek_lines(_MOST_LINES)))
    if len(head) <= 2 or not all(_is_size(line, 1) for line in head[:2]):
        return False
    return len(head) - 2 == sum(int(words_of(text)[0][:9]) for _, text in head[:2])


def parse_nin(lines: list[Line]) -> Nonogram:
    width, height, body = _split(lines, "width", "height")
    return Nonogram(*_two_lists(body, height, width))


def parse_puzzlekit(lines: list[Line]) -> Nonogram:
    height, width, body = _split(lines, "height", "width")
    columns, rows = _two_lists(body, width, height)
    return Nonogram(rows, columns)


def parse_mk(lines: list[Line]) -> Nonogram:
    height, width, body = _split(lines, "height", "width")
    at = next((at for at, (_, text) in enumerate(body) if _DIVIDER.match(text)), None)
    if at is None:
        raise InputError("there is no line of `#` between the rows and the columns")
    if not len(_written(body[:at])) <= height <= at:
        raise InputError(f"the height is {height}, but {len(_written(body[:at]))} row clues come before `#`")
    return Nonogram(*_two_lists(body[:at] + body[at + 1 :], height, width))


def parse_cwd(lines: list[Line]) -> Nonogram:
    height, width, body = _split(lines, "height", "width")
    if len(body) > height and not words_of(body[height][1]):
        del body[height]
    return Nonogram(*_two_lists(body, height, width))


def nin_text(puzzle: Puzzle) -> str:
    nonogram = only_nonogram(puzzle, ".nin")
    clues = clue_lines(nonogram.rows + nonogram.columns, " ", "0")
    return "\n".join([f"{puzzle.width} {puzzle.height}", *clues]) + "\n"


def _written(lines: list[Line]) -> list[Line]:
    return [line for line in lines if words_of(line[1])]


def _is_size(line: Line, count: int) -> bool:
    words = words_of(line[1])
    return len(words) == count and all(map(is_number, words))


def _untitled(lines: list[Line]) -> list[Line]:
    """From the first line of numbers on."""
    for at, (_, text) in enumerate(lines):
        if (words := words_of(text)) and all(is_number(word.removeprefix("-")) for word in words):
            return lines[at:]
    return []


def _split(lines: list[Line], first: str, second: str) -> tuple[int, int, list[Line]]:
    """Return the two sizes, from one line or two, and the lines after them."""
    lines, sizes = _untitled(lines), list[Line]()
    for at, (number, text) in enumerate(lines):
        sizes += [(number, word) for word in words_of(text)]
        if len(sizes) == 2:
            one = parse_side(sizes[0][1], f"the {first}", sizes[0][0])
            return one, parse_side(sizes[1][1], f"the {second}", number), lines[at + 1 :]
        if len(sizes) > 2:
            break
    raise InputError(f"it must begin with the {first} and the {second}", line=sizes[0][0] if sizes else None)


def _two_lists(body: list[Line], first: int, second: int) -> tuple[Clues, Clues]:
    """Blank lines mean nothing if the clues are all there without them, and empty clues otherwise."""
    written, count = _written(body), first + second
    if len(written) <= count:
        lines = written if len(written) == count else body[:count]
        clues = [parse_clue(text, number) for number, text in lines]
        clues += [[]] * (count - len(clues))
        if len(written) == count or (
            _written(lines) == written and total(clues[:first]) == total(clues[first:]) and written
        ):
            return clues[:first], clues[first:]
    for number, text in written[: count + 1]:
        parse_clue(text, number)
    raise InputError(f"the size calls for {count} clues, but there are {len(written)}; an empty clue is 0")
