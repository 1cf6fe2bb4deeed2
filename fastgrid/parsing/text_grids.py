"""Finding grids in free text: a model's reply, a solver's output or a typed answer.

The lines of the unfolded text are read from the last to the first, each once. Neighbouring rows make a
block, and a block is a grid unless it looks like something else, such as a list of clues or a timing.

Only the puzzle's size and symbols are consulted, never whether a reading would solve it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.unfolding import BREAK, plain_symbols, unfolded

Cells = Sequence[str]
"""The symbols of a row: a string if each is one character."""

_SEPARATORS = " \t\r\xa0,;|/&[](){}\"'`*$"
_FOREIGN = "OoBW@~\u25a0-\u25ff\u26aa\u26ab\U0001f7e0-\U0001f7eb"
"""Marks that other grids are drawn in. They have no meaning here, but such a grid is still the last one."""
_LABEL = r"""[\s>•|*`_"']*? (?:
    (?i:row|line|r) \ ? \d++ [*`"']*+                     # Row 1
        (?: \ ? [(\[] [\w\ ,:]*+ [)\]] [*`]*+ (?=\ ?:) )?  # its clue, in brackets
        (?: \ ? [:=→–—] | [.)]\  | \ -\ (?=\S\S) )?
    | \d++ (?: \ ?: | [.)] [*`]*+ \s | \ [-–—→]\ (?=\S\S) )  # 1: or 1. or 1) or 1 -
    | [A-Z] [:)]
)"""
_BULLET = r"(?:\s*+(?:[>•]\s|[-+]\s++(?=\S\S)))*+"
_RULE = re.compile(r"[\s|+:]*+[-_=\u2500-\u257f]{2}[-_=\s|+:\u2500-\u257f]*+|\s*+\|[-:|]++\s*+")
_NOTE = re.compile(r"""\s(?:[(←→⇒✓✔✅—–]|<-|-++>|=|//|-\ \w|\|[\d ,]++$)|",\s*+"\w++":""")
_MARGIN = re.compile(r"[\d ,]++\|(?=[^|]++$)|\s*+[-+] (?![-+])")  # a clue before a bar, or a bullet
_LEAD = re.compile(r"""(?i:answer|solution|grid|output|result)(?: is)?[*"']*+$""")
_WORDS = re.compile(r"[A-Za-z\s,]++\.?\s*+")
_NUMBER = re.compile(r"[0-9]+|.")
_FIGURES = re.compile(r"[0-9]++(?:\.[0-9]++)?")


class _Syntax(NamedTuple):
    """What depends on the puzzle's width and on the characters of its colours."""

    bare: str
    """The characters of a row with no label, gap or decoration."""
    values: frozenset[str]
    """The colours as numbers."""
    row: re.Pattern[str]
    word: re.Pattern[str]
    inline: re.Pattern[str]


class _Row(NamedTuple):
    cells: Cells
    words: Sequence[str]
    noted: bool = False
    """Whether a remark follows it, as when rows are checked one by one."""


def grids_in(text: str, puzzle: Puzzle, *, stacked: bool = False) -> Iterator[list[Cells]]:
    """Yield the rows of each grid, of whatever size, from the last grid to the first.

    `stacked` is for a program's output: grids may follow one another with no gap, among counts and banners.
    """
    return _Reader(puzzle, stacked).grids(text)


def cells_in(line: str, chars: str) -> str:
    """Return the characters of a line's cells, or "" if it is no row for any puzzle with these colours."""
    syntax = _syntax(chars, 1)
    found = syntax.row.fullmatch(plain_symbols(line))
    return "".join(syntax.word.findall(found[1])) if found else ""


def labels_of(puzzle: Puzzle) -> dict[int, str]:
    """Return the clues that stand within the grid, by the flat index of their cells."""
    grids = (getattr(puzzle, key) for key, layout in puzzle._CLUES.items() if layout == "numbers")
    numbered = (pair for grid in grids for pair in enumerate(grid.ravel().tolist()))
    return {at: "?" if number < 0 else str(number) for at, number in numbered if number}


@lru_cache
def _syntax(chars: str, width: int) -> _Syntax:
    values = frozenset(map(str, range(len(chars))))
    gaps = re.escape("".join(char for char in _SEPARATORS if char not in chars))
    cell = f"[{re.escape(chars + ''.join(values))}?]"
    rest = f"{cell}{{{max(width - 1, 1)},}}+"
    # Unspaced rows with short gaps between them, or a flat list. The first cell stands apart from the
    # rest, since a pattern that opens with a class of characters is searched for several times as fast.
    inline = rf"{cell}(?<!\w.)(?:{rest}(?:[{gaps}]{{1,4}}+{cell}{rest})*+|(?<=\[.)[0-9, ]++(?=\]))"
    letter = rf"|[\s|*]*+[A-WYZ][*]*+(?=\ (?:[|\d]|{cell}))" if chars == chars.lower() else ""  # X is a cell
    row = f"{_BULLET}(?:{_LABEL}{letter})?+([-+#.?_Xx0-9{_FOREIGN}{re.escape(chars)}{gaps}]++)"
    return _Syntax(
        chars + "01?", values, re.compile(row, re.VERBOSE), re.compile(f"[^{gaps}]++"), re.compile(inline)
    )


class _Reader:
    def __init__(self, puzzle: Puzzle, stacked: bool) -> None:
        self.puzzle, self.stacked = puzzle, stacked
        self.height, self.width = puzzle._shape
        self.syntax = _syntax(puzzle._chars, self.width)

    @cached_property
    def _shown(self) -> set[str]:
        """The clues that may stand in cells."""
        return set(labels_of(self.puzzle).values())

    def grids(self, text: str) -> Iterator[list[Cells]]:
        height, area = self.height, self.height * self.width
        for block in self._blocks(unfolded(text, self.puzzle)):
            rows = [row.cells for row in self._trimmed(block)]
            if self.stacked and len(rows) > 1 and all(len(row) == area for row in rows):
                yield from map(self._folded, reversed(rows))
            elif not self._is_grid(rows) or (len(rows) != height and all(row.noted for row in block)):
                continue
            elif len(rows) == 1:
                yield self._folded(rows[0])
            elif self.stacked and len(rows) % height == 0:
                yield from (rows[at : at + height] for at in reversed(range(0, len(rows), height)))
            else:
                yield rows

    def _blocks(self, text: str) -> Iterator[list[_Row]]:
        """Yield each run of rows. A gap parts two runs, unless both are too short to be a grid."""
        below: list[_Row] = []  # short runs that wait to be joined; both lists are from the last row up
        run: list[_Row] = []
        for item in self._rows(text):
            if isinstance(item, _Row):
                run.append(item)
                continue
            if len(run) < self.height:
                below += run
                run = []
            if below and (run or item == BREAK):
                yield below[::-1]
                below = []
            if run:
                yield run[::-1]
                run = []

    def _rows(self, text: str) -> Iterator[_Row | str]:
        """From the last line up, yield a row, "" for a blank line or a rule, or BREAK for any prose."""
        width, syntax, blanks = self.width, self.syntax, None
        in_prose = True  # so that a paragraph costs one BREAK, not one for each line
        for line in map(str.strip, reversed(text.splitlines())):
            row: _Row | None = None
            if not line or (len(line) <= 3 * width and (row := self._bare_row(line))):
                pass
            elif not line[0].isalnum() and _RULE.fullmatch(line):
                blanks = _blank_rows(text, width) if blanks is None else blanks
                row = _Row(line, (line,)) if line in blanks else None
            elif not (found := syntax.row.match(line)) or not (row := self._row(found)):
                if ":" in line and (row := self._led_row(line)):
                    yield from (row, BREAK)
                elif syntax.inline.search(line) and (row := self._inline(line)):
                    yield from (BREAK, row, BREAK)
                elif not in_prose:
                    yield BREAK
                in_prose = True
                continue
            if row and row.cells:
                in_prose = False
                yield row
            elif not in_prose:
                yield ""
        yield BREAK

    def _bare_row(self, line: str) -> _Row | None:
        """The usual row, with nothing but spaces or commas between its cells. This only saves time."""
        spaced = line if "," in self.puzzle._chars else line.replace(",", " ")
        cells = spaced.replace(" ", "")
        is_row = len(cells) == self.width and not cells.strip(self.syntax.bare)
        return _Row(cells, spaced.split()) if is_row else None

    def _led_row(self, line: str) -> _Row | None:
        """Return the row that follows words such as `Final answer:`."""
        lead, _, rest = line.rpartition(":")
        found = len(rest) >= self.width and self.syntax.row.match(rest)
        if not found or not _LEAD.search(lead[-20:]):
            return None
        row = self._row(found)
        return row if row and len(row.cells) >= self.width else None

    def _row(self, found: re.Match[str]) -> _Row | None:
        """Return the row of a line that opens with cells, if no more than a remark follows them."""
        line, body = found.string, found[1]
        whole = found.end() == len(line)
        if not whole and len(body) < self.width and '"' not in body:
            return None
        row = self._split(body) if whole else None
        if row is None or len(row.cells) > self.width:
            note = _NOTE.search(line, found.start(1), found.end() + 40)
            if note and note.start() <= found.end():
                before = self._split(line[found.start(1) : note.start()])
                if note[0][0] == '"':  # the next key of a JSON object
                    return before
                is_wider = len(before.cells) > self.width and "#" in before.cells
                if len(before.cells) == self.width or is_wider:
                    return before._replace(noted=True)
        elif len(row.cells) < self.width and _WORDS.fullmatch(body) and body.strip("Xx. "):
            return None  # words that happen to be spelt in the letters of colours
        return row

    def _split(self, body: str) -> _Row:
        if row := self._bare_row(body):
            return row
        if "|" in body and "|" not in self.puzzle._chars:
            fields = body.strip().split("|")[1:-1]
            if len(fields) >= self.width and body.strip().endswith("|"):  # an empty cell of a table is blank
                body = re.sub(r"\|\s++(?=\|)", "|_", body)
        words = ["?" if word == "-1" else word for word in self.syntax.word.findall(body)]
        row = _Row(self._cells(words), words)
        if len(row.cells) > self.width and (margin := _MARGIN.match(body)):
            rest = self._split(body[margin.end() :])
            return rest if len(rest.cells) == self.width else row
        return row

    def _cells(self, words: Sequence[str]) -> Cells:
        """Each character is a cell, unless that makes too many and another reading has the right width."""
        joined, width, area = "".join(words), self.width, self.width * self.height
        is_printed = self.stacked and len(words) == width
        if is_printed and (marks := {word for word in words if not word.isdigit()}) and marks <= {"##", ".."}:
            # A program has made its marks as wide as a number of two digits.
            return [word if word.isdigit() else word[0] for word in words]
        if len(joined) <= width or len(joined) == area:
            return joined
        if len(words) == width and all(len(word) == 1 or word.isdigit() for word in words):
            return words  # some are numbers of several digits
        if joined[-1] == "." and joined[:-1].isdigit() and len(joined) - 1 in (width, area):
            return joined[:-1]  # a full stop
        if joined[0] == joined[-1] == "_" and len(joined.strip("_")) == width:
            return joined.strip("_")  # emphasis
        if len(words) == 1 and self._shown and len(cells := _NUMBER.findall(joined)) == width:
            return cells
        return joined

    def _inline(self, line: str) -> _Row | None:
        """Return the last grid that stands within a sentence, as one long row."""
        for found in reversed(self.syntax.inline.findall(line)):
            words = self.syntax.word.findall(found[:-1] if found[-2:] in ("0.", "1.") else found)
            cells = self._cells(words)
            is_long = len(words) == 1 and len(cells) >= max(2 * self.width, 8) and len(set(cells)) > 1
            if (len(cells) == self.width * self.height > 3 or is_long) and not _WORDS.fullmatch(found):
                return _Row(cells, words)
        return None

    def _trimmed(self, block: list[_Row]) -> list[_Row]:
        """Return a block without its column numbers, stray lines and row labels."""
        height, width, head = self.height, self.width, block[0]
        if len(block) == height and all(len(row.cells) == width for row in block):
            return block
        heading = "".join(head.cells)
        is_header = len(heading) > 1 and heading != "01" and (_counts(head.words) or _counts(heading))
        if is_header and len(block) > 1 and (len(block) != height or len(head.cells) == width):
            block = block[1:]
        if len(block) != height:
            is_marked = 2 * sum(not "".join(row.cells).isdigit() for row in block) > len(block)
            kept = [row for row in block if not self._is_stray(row, block[len(block) // 2], is_marked)]
            if kept and (len(kept) % height == 0 if self.stacked else len(kept) == height):
                block = kept
        labels = [row.words[0] for row in block]
        if set(labels) not in ({"-"}, {"+"}) and not _counts(labels):
            return block
        rest = [_Row(self._cells(row.words[1:]), row.words[1:]) for row in block]
        fits = len(block) == height and all(len(row.cells) == width for row in block)
        # In a grid of 0 and 1, a first column of just those is no proof of labels.
        is_doubtful = set(labels) <= {"0", "1"} and "".join(rest[0].cells).isdigit()
        return block if fits or is_doubtful or not all(row.cells for row in rest) else rest

    def _is_stray(self, row: _Row, middle: _Row, is_marked: bool) -> bool:
        """Whether a line beside a grid is a number, a banner, an ellipsis or a remark, not a row too many.

        `is_marked` says that the grid is drawn in marks, not in digits.
        """
        text, fits = "".join(row.cells), len(row.cells) == self.width
        if _FIGURES.fullmatch(text):
            is_alike = len(row.words) == len(middle.words)
            if self.stacked:
                return is_marked or not (fits and is_alike and self._are_values(row.cells))
            return is_marked or not ((is_alike and len(row.words) > 1) or self._are_values(row.cells))
        if self.stacked and not (fits and is_marked):
            return set(text) != {"#", "."}
        return row.noted or (text in (".", "...") and not fits)

    def _is_grid(self, rows: list[Cells]) -> bool:
        """Whether a block is meant as a grid, if perhaps a malformed one."""
        height, width, first = self.height, self.width, rows[0]
        if len(rows) == height > 1 and all(len(row) == width for row in rows):
            return True
        text = "".join(map("".join, rows))
        is_numeric = text.replace(".", "").replace("-", "").isdigit() and text.count(".") <= len(rows)
        # Clues, coordinates and timings have other digits than a grid, or too many of a Nurikabe's numbers.
        others = (
            sum(map(text.count, set(text) - self.syntax.values - {*self.puzzle._chars})) if is_numeric else 0
        )
        if is_numeric and (3 * others > len(text) or not all(map(self._are_values, rows))):
            return False
        if len(rows) == 1:
            return len(first) == width * height or self._is_cut_short(text, len(first), is_numeric)
        is_even = len(first) > 1 and all(len(row) == len(first) for row in rows)
        if self.stacked:
            is_near = len(rows) == height or len(first) == width or min(len(rows), len(first)) > 2
            return (is_even and is_near) or (not is_numeric and {"#", "."} <= set(text))
        return not is_numeric or len(first) >= max(width - 1, 1) or (is_even and "0" in text)

    def _is_cut_short(self, text: str, cells: int, is_numeric: bool) -> bool:
        """Whether a lone row is the start of a grid, and not a banner, a count or an ellipsis."""
        if self.stacked:
            return cells == self.width and not is_numeric and len(set(text)) > 1
        if cells == self.width:
            return text not in ("...", "1", "0")
        if is_numeric or set(text) - {"#", ".", "?"}:
            return cells > max(self.width, 3) and (is_numeric or "#" in text)
        return "#" in text and ("." in text or cells < self.width)

    def _are_values(self, cells: Cells) -> bool:
        """Whether each is a colour's number or character, or a number that the puzzle shows."""
        others = set(cells) - self.syntax.values - set(self.puzzle._chars.replace(".", ""))
        return not others or others <= self._shown

    def _folded(self, cells: Cells) -> list[Cells]:
        """Cut a flat grid into rows. Not one that shows clues, as `12` may be one cell or two."""
        shows_clues = "#" in cells and not self._shown.isdisjoint(set(cells) - {"?"})
        if len(cells) != self.width * self.height or shows_clues:
            return [cells]
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]


def _blank_rows(text: str, width: int) -> list[str]:
    """Return the rules that are rows of this text, as its grids have a dash or an underscore for blank."""
    has_others = "." in text or "0" in text
    beside = {dash: (f"#{dash}", f"{dash}#", f"X{dash}", f"{dash}X") for dash in "-_"}
    return [dash * width for dash, pairs in beside.items() if not has_others or any(p in text for p in pairs)]


def _counts(words: Sequence[str]) -> bool:
    """Whether they count up from 0, 1 or A, perhaps showing only the last digit."""
    start = {"0": 0, "1": 1}.get(words[0])
    if start is None:
        return all(word.lower() == chr(ord("a") + at) for at, word in enumerate(words[:26]))
    return all(word in (str(at), str(at % 10)) for at, word in enumerate(words, start))
