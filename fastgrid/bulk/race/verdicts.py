"""Finding a solver's verdict among the other things that it prints."""

import re

VERDICTS = ("unique", "multiple", "none")

_LONGEST_LINE = 200
_WORD = re.compile(r"(?<![\w/-])(?:unique|multiple|none)(?:ly)?(?![\w/-]|\.\w)")
_DOUBT = re.compile(
    r"(?<![\w.])(?:no|not|non|never|cannot|unable|failed|without|whether|if|may|maybe|might|possibly|probably|assum\w+"
    r"|checking|searching|looking|testing|proving|expected|other|second|more|further)\b|n['’]t\b"
)
_SUBJECT = re.compile(
    r"(?:^|\b(?:status|verdict|result|outcome|answer|solutions?|puzzle|uniqueness|solved|it|there)"
    r"(?: is| are)?|\w\.\w++|\d|\d ?m?s)\W*+$"
)
_OF_SOLUTIONS = re.compile(
    r"(?: [\w-]++)? (?:solutions?|solvable|solved)\b(?!\W*[:=?]\W*(?:no|false|0|unknown)\b)(?!\?)"
)
_ENDING = re.compile(
    r"""["']?\s*+[:=?]\s*+(?:yes|true)\b|["'*)\]]*+\s*+(?:$|[.,;!(}]|:$|(?:in |after )?\d)"""
)
_NO_SOLUTION = re.compile(
    r"^ *+(?:no solutions?(?: found| exists?)?|unsolvable|inconsistent(?: problem)?"
    r"|(?:s )?unsat(?:isfiable)?)"
    r"[.!]?[ \r]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_DEDUCED = re.compile(r"^Successfully solved \(\S+s\)", re.MULTILINE)
"""semiexp/nurikabe says this only once it has deduced every cell, which proves the solution unique."""


def implied_verdict(output: str, has_grid: bool) -> str | None:
    """Return the verdict of a solver that has its own words for it."""
    if has_grid:
        return "unique" if _DEDUCED.search(output) else None
    return "none" if _NO_SOLUTION.search(output) else None


def verdict_in(output: str) -> str | None:
    """Return the one verdict that the output asserts. A line that is a verdict alone outranks any other."""
    lines = {line.strip() for line in output.lower().splitlines()}
    said = lines.intersection(VERDICTS) or {
        word[0].removesuffix("ly")
        for line in lines
        if len(line) <= _LONGEST_LINE
        for word in _WORD.finditer(line)
        if _is_asserted(line[: word.start()], line[word.end() :])
    }
    return said.pop() if len(said) == 1 else None


def _is_asserted(before: str, after: str) -> bool:
    """Whether a verdict's word is said of the puzzle, unlike in `errors: none` or `no unique solution`."""
    if _DOUBT.search(re.split("[,;]", before)[-1]):
        return False
    if of_solutions := _OF_SOLUTIONS.match(after):
        return not _DOUBT.search(re.split("[,;(]", after[of_solutions.end() :])[0])
    return bool(_SUBJECT.search(before) and _ENDING.match(after))
