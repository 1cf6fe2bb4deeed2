"""Parsing a plan's TOML, within limits that keep the parser quick."""

import re
import tomllib
from typing import Any

from fastgrid.core.decoding import read_text
from fastgrid.core.errors import InputError

_MOST_CHARACTERS = 1 << 20

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5} | "(?:[^"\\\n]|\\.)*+"? | \#[^\n]*+'''
    r"""| '''(?:[^']|'(?!''))*+'{0,5} | '[^'\n]*+'?""",
    re.VERBOSE | re.DOTALL,
)
_LIMITS = {
    r"(?:\.[ \t]*+[\w-]++[ \t]*+){8}": "a dotted key is past the limit of 8 parts",
    r"(?<!\w)\w{101}": "a key or a number is past the limit of 100 characters",
}
"""tomllib takes time and memory that are quadratic in the parts of a dotted key."""


def load(path: str) -> dict[str, Any]:
    text = read_text(path, _MOST_CHARACTERS, f"it is past a plan's limit of {_MOST_CHARACTERS >> 20} MiB")
    # Each string or comment shrinks to one letter, and keeps its line breaks.
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for pattern, cause in _LIMITS.items():
        if found := re.search(pattern, bare):
            raise InputError(cause, path, bare.count("\n", 0, found.start()) + 1)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"it is not valid TOML: {error}", path) from None
    except RecursionError:
        raise InputError("its lists or tables are nested past the limit of the TOML parser", path) from None
