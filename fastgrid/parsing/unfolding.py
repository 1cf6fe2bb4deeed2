"""Rewriting LaTeX, HTML and JSON as plain text, in which each row of a grid has a line of its own."""

import re
from functools import partial

from fastgrid.core.puzzle import Puzzle

BREAK = "\n§\n"
"""A line that is no row, and so ends a grid."""
_END = BREAK.rstrip()  # makes prose of the rest of its line, such as a full stop

_SYMBOLS = (
    dict.fromkeys("█■⬛◼◾▓", "#") | dict.fromkeys("·□⬜◻◽░", ".") | {"\ufe0f": "", "\ufe0e": "", "│": "|"}
)
_ESCAPES = {"\\\\": "\n", r"\#": "#", r"\_": "_", r"\blacksquare": "#", r"\square": ".", r"\cdot": "."}
_ESCAPES |= {f"\\u{ord(symbol):04x}": mark for symbol, mark in _SYMBOLS.items()} | {r"\n": "\n"}
_ENVIRONMENT = re.compile(r"\\(begin|end)\{\w++\*?\}(?:\{[lcr| ]++\})?")
_COMMAND = re.compile(r"\\(?:[A-Za-z]++|.)")
_TAG = re.compile(r"</?[A-Za-z_]{2,}+ ?/?>")
_LIST = re.compile(
    r"""\[ \s*+ (?:
        (?P<lists> (?:
            \[ [^\[\]]++ (?:\]|\Z) [\s,]*+
            (?: (?:\#|//) \ ? [A-Za-z]{2} [^\[\]\n]*+ \s*+ )?  # a comment on the row
        )++ )
        | (?P<strings> (?: (?:"[^"\n]*+"|'[^'\n]*+') [\s,]*+ )++ )
    ) (?P<closed>\])?""",
    re.VERBOSE,
)
_INNER_LIST, _STRING = re.compile(r"\[([^\[\]]++)"), re.compile(r"""["']([^"'\n]*+)["']""")
_LITERALS = {"true": "1", "True": "1", "false": "0", "False": "0", "null": "?", "None": "?", "\n": " "}
_ZERO_FRACTION = re.compile(r"\.(?<=\d\.)0*+(?=[\s,\]])")


def unfolded(text: str, puzzle: Puzzle) -> str:
    """A mark that is one of the puzzle's colours is never taken for markup."""
    text, chars = plain_symbols(text), puzzle._chars
    if "\\" in text:
        text = _ENVIRONMENT.sub(
            lambda found: BREAK if found[1] == "begin" else _END, text.replace("\\boxed", BREAK)
        )
        text = _COMMAND.sub("", _replaced(text, _ESCAPES))
    if "<" in text and "<" not in chars:
        text = _TAG.sub("\n", text)
    if "[" in text and "[" not in chars:
        text = _LIST.sub(partial(_unfolded_list, puzzle), text)
    return text if "`" in chars else text.replace("```", BREAK)


def _unfolded_list(puzzle: Puzzle, found: re.Match[str]) -> str:
    if lists := found["lists"]:
        rows = _INNER_LIST.findall(_ZERO_FRACTION.sub("", _replaced(lists, _LITERALS)))
    else:
        rows = _STRING.findall(found["strings"])
        if puzzle.width > 1 and all(len(row) == 1 for row in rows):
            return found[0]  # the cells of one row
    if not found["closed"] and found.end() == len(found.string):
        rows += ["?"] * (puzzle.height + 1)  # so that a list that is cut short cannot be of the right size
    return BREAK + "\n".join(rows) + _END


def plain_symbols(text: str) -> str:
    return text if text.isascii() else _replaced(text, _SYMBOLS)


def _replaced(text: str, table: dict[str, str]) -> str:
    """Many times as quick as `str.translate` or a pattern with a callback."""
    for old, new in table.items():
        text = text.replace(old, new)
    return text
