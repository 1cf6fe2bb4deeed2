"""puzz.link and pzv.jp addresses, one to a line. The puzzle is in the address: nothing is fetched."""

import re
from reprlib import repr as short
from urllib.parse import unquote

from fastgrid.core.errors import InputError
from fastgrid.core.kinds import KINDS, formats_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing import pzpr

UNKNOWN = -1
"""The slot of a number that is shown as `?`."""

_PENPA = re.compile(r"penpa[-\w]{0,20}/[^\s?#]{0,99}[?#]", re.IGNORECASE)
_START = r"(?:https?://|puzz\.link/p|pzv\.jp/p)"
_LINK = re.compile(_START + r"[^\s?]{0,200}\?([^\s\"'<>()\[\],;#]*)", re.IGNORECASE)
_SLOT = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}")
_PREFIXES = {
    "": (1, 0),
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "@": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}
"""How many hexadecimal digits follow each prefix, and what is added to them."""
_LONGEST_GAP = 20  # `g` leaves one slot empty, and `z` twenty


def is_link(line: str) -> bool:
    return re.match(r"\s*" + _START, line, re.IGNORECASE) is not None


def holds_link(line: str) -> bool:
    """Whether a line that is not a comment has a link anywhere in it."""
    return not line.startswith(("#", "%", "//")) and bool(_LINK.search(line) or _PENPA.search(line))


def is_puzzle_link(value: str) -> bool:
    """Whether a value is the address of a puzzle, and not of a page that tells of one."""
    return is_link(value) and bool(re.search(r"\?\w++/(\w:?/)?[0-9]++/[0-9]", value) or _PENPA.search(value))


def text(puzzle: Puzzle) -> str:
    body = _encode(formats_of(puzzle.kind).to_link(puzzle))
    return f"https://puzz.link/p?{puzzle.kind}/{puzzle.width}/{puzzle.height}/{body}\n"


def parse(line: str) -> Puzzle:
    if _PENPA.search(line):
        raise InputError(
            "a Penpa+ link holds a drawing, which is not read; enter the clues in the editor at puzz.link, "
            "and give that link"
        )
    queries = _LINK.findall(line)
    if not queries:
        raise InputError(f"{short(line)} is not a link like https://puzz.link/p?nurikabe/3/3/1l5g")
    if len(set(queries)) > 1:
        raise InputError("there are several links; put each on a line of its own")
    query = queries[0]
    if query.lower().startswith("pzprv3"):  # a whole file may stand in a link
        return pzpr.parse([(0, text) for text in unquote(query).splitlines()])
    if re.search("%2[abf]", query, re.IGNORECASE):
        query = unquote(query)
    path = next((part for part in query.split("&") if re.match(r"[^=/]*/", part)), query)
    name, *parts = path.lower().split("/")
    kind = re.sub(r"_(edit|play)$", "", name)
    if kind not in KINDS:
        raise InputError(f"the link is for {short(name)}; fastgrid reads links for {' and '.join(KINDS)}")
    if parts and parts[0].startswith("v:"):
        raise InputError("the link is for a variant with other rules")
    if parts and parts[0].isalpha():  # display flags
        del parts[0]
    if len(parts) < 2 or not all(re.fullmatch(r"[0-9]{1,9}", side) for side in parts[:2]):
        raise InputError(f"the link has no size: it must go on as {kind}/WIDTH/HEIGHT/CELLS")
    return formats_of(kind).from_link(int(parts[0]), int(parts[1]), "/".join(parts[2:]).rstrip("/"))


def decode(body: str, count: int) -> list[int]:
    """Return `count` slots: 0 if empty, and UNKNOWN for an unknown number."""
    slots, at = list[int](), 0
    while at < len(body):
        if not (match := _SLOT.match(body, at)):
            raise InputError(f"cannot read the link's cells from {short(body[at:])} on")
        if len(slots) >= count:
            raise InputError(f"the link has more cells than its size allows: {short(body[at:])} is left over")
        code, at = match[0].replace("%", "@"), match.end()
        if "g" <= code <= "z":
            slots += [0] * (ord(code) - ord("f"))
        elif code == ".":
            slots.append(UNKNOWN)
        else:
            digits, offset = _PREFIXES[code[0] if len(code) > 1 else ""]
            slots.append(int(code[-digits:], 16) + offset)
            if slots[-1] == 0:
                raise InputError("the link has the number 0")
    return slots[:count] + [0] * (count - len(slots))


def _encode(slots: list[int]) -> str:
    codes, gap = [], 0
    for slot in slots:
        if gap and (slot or gap == _LONGEST_GAP):
            codes.append(chr(ord("f") + gap))
            gap = 0
        if slot:
            codes.append("." if slot == UNKNOWN else _number(slot))
        else:
            gap += 1
    return "".join(codes) + (chr(ord("f") + gap) if gap else "")


def _number(value: int) -> str:
    for prefix, (digits, offset) in _PREFIXES.items():
        if value - offset < 16**digits:
            return f"{prefix}{value - offset:0{digits}x}"
    raise InputError(f"{value} is too large for a link")
