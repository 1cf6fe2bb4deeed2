"""Lists under labels, in any text: Python, JavaScript, MiniZinc, YAML, `[Row clues]`, or `Row 1: 3 1`.

It knows no one language. Words are labels, and the numbers up to the next word are a label's value. The
result is a record, which is then read as the JSON of other programs is.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.plausible import clue_fault
from fastgrid.formats.records import jsonl
from fastgrid.nonogram.formats.clues import unpadded
from fastgrid.nonogram.model import Nonogram
from fastgrid.parsing import lists
from fastgrid.parsing.labels import meaning
from fastgrid.parsing.lines import Line

_SIDES = {"rows": "height", "columns": "width"}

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
_INDEX = re.compile(r"[ #]{0,2}\[?([0-9]{1,4})\]?(?: clues?)?[\"']? *+(?:[:=)]|-+>?(?= )|\.(?= ))")
_LEAD = re.compile(r"""["']?\]?[ \t,;]*+(?:[:=]|->|<-)?""")
_NUMBERED = re.compile(r"[\s*-]*+([0-9]{1,4})(?:[:)]|\.(?= |$))(.*)")


class _Value(NamedTuple):
    line: int
    role: str
    text: str


def parse(lines: list[Line]) -> Puzzle:
    return _parse(lines)[0]


def guess(lines: list[Line]) -> Puzzle | None:
    """As `parse`, but None if there are no labelled lists. Lists with no clear end must add up."""
    roles = [value.role for value in _values(lines) if re.search(r"[0-9][^0-9]++[0-9]|\[", value.text)]
    gridded = any(value.role in ("grid", "picture") and "[" in value.text for value in _values(lines))
    if not gridded and roles.count("axis") < 2 and not {*_SIDES} <= {*roles}:
        return None
    puzzle, delimited = _parse(lines)
    if isinstance(puzzle, Nonogram) and not delimited and (fault := clue_fault(puzzle.rows, puzzle.columns)):
        raise InputError(f"as labelled lists, {fault}; --from labelled reads them even so")
    return puzzle


def _parse(lines: list[Line]) -> tuple[Puzzle, bool]:
    """Return the puzzle, and whether brackets or numbering showed where each list ends."""
    record: dict[str, Any] = {}
    bodies: dict[str, _Value] = {}
    numbered: dict[str, list[tuple[int, int, str]]] = {}
    sizes: list[int] = []
    for line, role, text in _values(lines):
        if role in _SIDES and (index := _INDEX.match(text)) and not _opens_list(text[index.end() :]):
            numbered.setdefault(role, []).append((line, int(index[1]), text[index.end() :]))
            continue
        text = _LEAD.sub("", text, 1)
        numbers = re.findall(r"[0-9]+", text[:200])
        if not numbers and "[" not in text:
            continue
        if role == "size":
            sizes = [int(number) for number in numbers[:2]]
        elif role in ("width", "height") or (role in _SIDES and _is_count(text)):
            record[_SIDES.get(role, role)] = int(numbers[0]) if numbers else text
        elif role == "more":
            raise InputError("givens and colours are not read from labelled lists; use .jsonl", line=line)
        elif role in bodies and role in _SIDES:
            raise InputError(f"a second list of {role}; labelled lists hold one puzzle", line=line)
        else:
            bodies[role] = _Value(line, role, text)
    delimited = True
    for role, side in _SIDES.items():
        if role in numbered:
            record[role] = _in_order(numbered[role], role)
        elif role in bodies:
            count = record.get(side, sizes[0] if len(set(sizes)) == 1 else None)
            record[role], clear = _located(bodies[role], count)
            delimited &= clear
    if "rows" not in record and "columns" not in record:
        record |= _grid(bodies)
    for role in _SIDES:
        if role not in record and not {"grid", "solution"} & {*record}:
            raise InputError(f"there is no list of clues under a label such as `{role}`")
    puzzle = jsonl.from_record(record)
    if len(sizes) == 2 and sorted(sizes) != sorted(puzzle._shape):
        raise InputError(
            f"the size is given as {sizes[0]} by {sizes[1]}, but the clues have {puzzle.height} rows and "
            f"{puzzle.width} columns"
        )
    return puzzle, delimited


def _values(lines: list[Line]) -> Iterator[_Value]:
    """Yield each label that means something, with the text up to the next word."""
    text = _NOISE.sub(_blanked, "\n".join(_uncommented(line) for _, line in lines))
    text = _NOTHING.sub("0", text)
    role, start, row = None, 0, 0
    for label in _LABEL.finditer(text):
        if role in _SIDES and label[0] in ("clue", "clues"):  # Row 1 clues:
            continue
        if role:
            yield _Value(lines[row][0], role, text[start : label.start()])
        row += text.count("\n", start, label.start())
        role, start = meaning(label[0]) or _ending(label[0]), label.end()
    if role:
        yield _Value(lines[row][0], role, text[start:])


def _ending(sentence: str) -> str | None:
    """The meaning of a sentence's last words, as in `Solve it with these row clues`."""
    words = sentence[-200:].split(" ")
    role = meaning(" ".join(words[-2:])) if len(words) > 2 else None
    return role if role in _SIDES else None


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


def _opens_list(text: str) -> bool:
    """Whether `rows 4:` counts the clues below it, and is not the number of one."""
    return len(re.findall(r"\n[^\n0-9]*+[0-9]", text)) > 1


def _is_count(text: str) -> bool:
    return re.fullmatch(r"""[ \t"']*+[0-9]{1,9}[^0-9]*+""", text) is not None


def _in_order(entries: list[tuple[int, int, str]], role: str) -> list[Any]:
    clues = []
    for expected, (line, index, text) in enumerate(entries, min(entries[0][1], 1)):
        if index != expected:
            raise InputError(f"{role[:-1]} {expected} is due here, not {role[:-1]} {index}", line=line)
        try:
            runs = lists.nested(text.strip().rstrip("#[{"))
        except InputError as error:
            raise InputError(error.cause, line=line) from None
        clues.append(runs[0] if len(runs) == 1 and isinstance(runs[0], list) else runs)
    return clues


def _located(value: _Value, count: int | None) -> tuple[list[Any], bool]:
    try:
        return _clues(value.text, value.role, count, value.line)
    except InputError as error:
        raise InputError(f"in the {value.role}, {error.cause}", line=value.line) from None


def _clues(text: str, role: str, count: int | None, line: int) -> tuple[list[Any], bool]:
    """Return a list's clues, and whether its end is marked."""
    text = _trimmed(text)
    rows = text.split("\n")
    written = [row for row in rows if row.strip(' \t,;"')]
    entries = [_NUMBERED.fullmatch(row) for row in written]
    if len(written) > 1 and all(entries):
        return _in_order([(line, int(entry[1]), entry[2]) for entry in entries if entry], role), False
    if "- - " in text:  # YAML, with a line for each number
        return [lists.nested(part) for part in text.replace("- []", "- - 0").split("- - ")[1:]], False
    if re.search(r"[\[({]", text):
        items = lists.nested(text)
        whole = len(items) == 1
        while len(items) == 1 and isinstance(items[0], list) and not (count == 1 and _is_flat(items[0])):
            if _is_flat(items[0]) and not _is_outermost(text):
                break
            items = items[0]
        if _is_flat(items):
            return _from_flat(items, count), False
        return [item if isinstance(item, list) else [item] for item in items], whole
    if len(written) == 1 and rows[0].strip():
        return lists.along(written[0]), False
    if re.fullmatch(rf"\s*+{len(written) - 1}:?\s*+", rows[0]):  # the label's own line counts them
        return [lists.nested(row) for row in written[1:]], False
    if len(written) != count and not any(row.strip() == "0" for row in written):
        inner = [row for row in text.strip().split("\n") if row != ";"]
        if len(inner) == count:
            written = inner
        elif len(written) < len(inner) != 2 * len(written) - 1 or len(inner) == 3 > len(written):
            raise InputError("blank lines may be empty clues or not; write each empty clue as 0")
    return [lists.nested(row) for row in written], False


def _trimmed(text: str) -> str:
    """Without rules, and whatever opens the next label."""
    rows = [";" if re.fullmatch(r"\s*+[-=_*~]{2,}+\s*+", row) else row for row in text.split("\n")]
    return "\n".join(rows).rstrip(" \t\n[{(#*-;,").removesuffix('\n"').rstrip()


def _is_flat(items: list[Any]) -> bool:
    return not any(isinstance(item, list) for item in items)


def _is_outermost(text: str) -> bool:
    """Whether just one list is opened, but for the parentheses of a call."""
    return text.count("[") + text.count("{") <= 1


def _from_flat(numbers: list[int], count: int | None) -> list[Any]:
    """One list of numbers is a table, padded with zeros, if the number of lines is known."""
    if not count or not numbers or len(numbers) % count:
        return [[number] for number in numbers]
    room = len(numbers) // count
    return [unpadded(numbers[at : at + room]) for at in range(0, len(numbers), room)]


def _grid(bodies: dict[str, _Value]) -> dict[str, Any]:
    """The record of a file with no lists of clues."""
    if "axis" in bodies:
        raise InputError(
            "it is ambiguous whether `horizontal` means the rows or the clues along the top; label the lists "
            "`rows` and `columns`",
            line=bodies["axis"].line,
        )
    for role, key in (("grid", "grid"), ("picture", "solution")):
        if role in bodies:
            items = lists.nested(_trimmed(bodies[role].text))
            while len(items) == 1 and isinstance(items[0], list) and not _is_flat(items[0]):
                items = items[0]
            return {key: items}
    return {}
