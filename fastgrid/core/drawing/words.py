"""Titles and captions, made fit to set."""

import re
import unicodedata
from collections.abc import Callable

LONGEST_CREDIT = 100_000

# A line ends between words if it can, or else after a slash or a hyphen, or else anywhere.
_PIECES = re.compile(r" *[^ ]{1,300}"), re.compile(r"[^/-]{1,300}[/-]*|[/-]+"), re.compile(".", re.DOTALL)


def one_line(value: object, longest: int = 1000) -> str:
    """Return a user's text with its white space evened out, and without what cannot be printed."""
    text = unicodedata.normalize("NFC", " ".join(str("" if value is None else value)[:longest].split()))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def wrap(text: str, width: float, measure: Callable[[str], float], most: int) -> list[str]:
    """Break text into at most `most` lines that fit. Any excess becomes dots.

    The last word is not left alone on its line, if the word before it can come too.
    """
    lines: list[str] = []
    text, start = text.strip(" "), 0
    while start < len(text) and len(lines) < most:
        tail = "..." if len(lines) == most - 1 and measure(text[start:]) > width else ""
        end = _end_of_line(text, start, width - measure(tail), measure)
        lines.append(text[start:end].strip(" ") + tail)
        start = end + text.startswith(" ", end)
    if len(lines) > 1 and " " not in lines[-1] and text.endswith(f" {lines[-1]}"):
        head, _, word = lines[-2].rpartition(" ")
        if head and measure(last := f"{word} {lines[-1]}") <= width:
            lines[-2:] = head, last
    return lines


def _end_of_line(text: str, start: int, width: float, measure: Callable[[str], float]) -> int:
    end = start
    for pieces in _PIECES:
        for piece in pieces.finditer(text, start):
            if measure(text[start : piece.end()]) > width:
                break
            end = piece.end()
        if end > start:
            return end
    return start + 1
