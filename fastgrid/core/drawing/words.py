"""Titles and captions, made fit to set."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate, takewhile

_LONGEST = 1000


def one_line(value: object) -> str:
    """Return a user's text with its white space evened out, and without what cannot be printed."""
    text = unicodedata.normalize("NFC", " ".join(str("" if value is None else value)[:_LONGEST].split()))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff")


def wrap(text: str, width: float, measure: Callable[[str], float], most: int) -> list[str]:
    """Break text into at most `most` lines that fit, between words where it can. Any excess becomes dots."""
    lines: list[str] = []
    while text and len(lines) < most:
        if measure(text) <= width:
            return [*lines, text]
        tail = "..." if len(lines) == most - 1 else ""
        for pieces in (re.findall(r"\s*\S+", text), list(text)):
            fitting = list(takewhile(lambda head: measure(head + tail) <= width, accumulate(pieces)))  # noqa: B023
            if fitting:
                break
        line = fitting[-1] if fitting else text[0]
        lines.append(line + tail)
        text = text[len(line) :].lstrip()
    return lines
