"""The values under labels, in any text: Python, JavaScript, MiniZinc, YAML, `[Row clues]`, or `Row 1: 3 1`.

It knows no one language. Words are labels, and the numbers up to the next word are a label's value.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fastgrid.parsing.labels import SIDES, meaning
from fastgrid.parsing.lines import Line

_COMMENT = re.compile(r"#(?!const)|%|//")
_NOISE = re.compile(
    r"array[12]d\s*+\([^\[]{0,200}+"  # MiniZinc's index sets
    r"|(?:np|numpy)\.array|new int|\((?=[^\W\d])[^()0-9\n]{6,80}+\)"  # and asides: (top to bottom)
    r"|: *+(?:[Ll]ist|[Tt]uple|number|Vec)[\[<][A-Za-z\[\]<>., ]{0,60}+(?:\d\d?>>)?(?= *+=)"  # types
    r"|\bvec!|\b(?:list|c)(?=\()|(?<=\w)(?:\[\w{1,9}\]){2}(?= *+= *+\{)"
    r"|(?<=\w)(?:\[\])++|\*\*|`"
)
_NOTHING = re.compile(r"\b(?:empty|none|blank|null)\b", re.IGNORECASE)
_LABEL = re.compile(r"(?<![0-9])[^\W\d]++(?:[ .-][^\W\d]++)*+")
_LEAD = re.compile(r"""["']?\]?[ \t,;]*+(?:[:=]|->|<-)?""")


class Value(NamedTuple):
    line: int
    role: str
    """The label's `meaning`."""
    text: str

    @property
    def body(self) -> str:
        """The text without the `:` or `=` that leads to it."""
        return _LEAD.sub("", self.text, 1)

    @property
    def is_count(self) -> bool:
        """Whether it is one number, on its label's line."""
        return re.fullmatch(r"""[ \t"']*+[0-9]{1,9}[^0-9]*+""", self.body) is not None

    @property
    def numbers(self) -> list[int]:
        """The first few."""
        return [int(number) for number in re.findall(r"[0-9]+", self.body[:200])]


def values(lines: list[Line]) -> Iterator[Value]:
    """Yield each label that means something, with the text up to the next word."""
    text = _NOISE.sub(_blanked, "\n".join(_uncommented(line) for _, line in lines))
    text = _NOTHING.sub("0", text)
    role, start, row, amid_words = None, 0, 0, False
    for label in _LABEL.finditer(text):
        if role in SIDES and label[0] in ("clue", "clues"):  # Row 1 clues:
            continue
        value, following = text[start : label.start()], meaning(label[0]) or _ending(label[0])
        if role and not _is_a_mention(role, value, amid_words, following is None and "\n" not in value):
            yield Value(lines[row][0], role, value)
        row += value.count("\n")
        in_a_sentence = start > 0 and "\n" not in value and (role is None or amid_words)
        amid_words = in_a_sentence or label[0].count(" ") > 1 or label[0].startswith(("the ", "and "))
        role, start = following, label.end()
    if role and not _is_a_mention(role, text[start:], amid_words, False):
        yield Value(lines[row][0], role, text[start:])


def sides_in(values: list[Value]) -> dict[str, int]:
    """Return what is stated of the `width` and `height`, and under `square` a size with equal sides."""
    sides = {}
    for value in values:
        if value.role == "size" and len(set(value.numbers[:2])) == 1:
            sides["square"] = value.numbers[0]
        elif value.numbers and (value.role in SIDES.values() or (value.role in SIDES and value.is_count)):
            sides[SIDES.get(value.role, value.role)] = value.numbers[0]
    return sides


def _is_a_mention(role: str, value: str, after_words: bool, before_words: bool) -> bool:
    """Whether a sentence only speaks of rows or columns, as in `read row 1 first, then rows 2-5`."""
    first = value.partition("\n")[0]
    if role not in SIDES or re.search(r"[\[{]", first) or not re.search("[0-9]", first):
        return False
    if re.search("[:=]", first[:12]):
        return after_words and before_words
    return (after_words or before_words) and len(re.findall("[0-9]+", first)) <= 2


def trimmed(text: str) -> str:
    """Without rules, and whatever opens the next label."""
    rows = [";" if re.fullmatch(r"\s*+[-=_*~]{2,}+\s*+", row) else row for row in text.split("\n")]
    return "\n".join(rows).rstrip(" \t\n[{(#*-;,").removesuffix('\n"').rstrip()


def _ending(sentence: str) -> str | None:
    """The meaning of a sentence's last words, as in `Solve it with these row clues`."""
    words = sentence[-200:].split(" ")
    role = meaning(" ".join(words[-2:])) if len(words) > 2 else None
    return role if role in SIDES else None


def _blanked(match: re.Match[str]) -> str:
    return ("(" if match[0].startswith("array") else "") + "\n" * match[0].count("\n")


def _uncommented(line: str) -> str:
    """A comment that is a whole line and a label, as a Markdown heading is, stays."""
    if not (comment := _COMMENT.search(line)) or re.search(
        r"(?i)(row|column) $", line[: comment.start()][-8:]
    ):
        return line
    code, remark = line[: comment.start()], line[comment.start() :].strip("#%/ :")
    if code.strip():
        return code
    return remark if meaning(remark) and not any(map(str.isdigit, remark)) else ";"
