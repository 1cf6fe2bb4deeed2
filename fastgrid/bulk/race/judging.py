"""What a solver claims in its output, and whether that is so."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.replies import grid_in, is_row
from fastgrid.single import check

OUTCOMES = SOLVED, WRONG, TIMED_OUT, UNJUDGED = "solved", "wrong", "timed out", "unjudged"
VERDICTS = ("unique", "multiple", "none")

_VERDICT = re.compile(r"(?<!not )(?<![\w-])(unique|multiple|none)\b")
_PLAIN_ROW = re.compile(r"[#. ]++|[01 \t]++")
_MOST_GRIDS = 100


@dataclass
class Claim:
    verdict: str | None = None
    solutions: set[bytes] = field(default_factory=set)
    """The different grids that obey the rules."""
    fault: str | None = None
    """What is wrong with a grid that does not."""

    def add(self, puzzle: Puzzle, rows: list[str]) -> None:
        try:
            grid: Grid = grid_in(rows, puzzle)
        except InputError as error:
            self.fault = error.cause
            return
        if (checked := check(puzzle, grid)).solved:
            self.solutions.add(grid.tobytes())
        else:
            self.fault = checked.faults[0].message if checked.faults else "its grid is unfinished"


def claim_in(output: str, puzzle: Puzzle) -> Claim:
    """Find the grids and the verdict among whatever else a solver prints."""
    lines = [line.strip() for line in output.splitlines()]
    alone = {line.lower() for line in lines}.intersection(VERDICTS)
    said = alone or set(_VERDICT.findall(output.lower()))
    claim = Claim(said.pop() if len(said) == 1 else None)
    for rows in _runs(lines, (is_row(line, puzzle) for line in lines))[:_MOST_GRIDS]:
        if len(rows) == 1 < puzzle.height and not {"#", " "} & {*rows[0]}:
            continue  # a count or a time that happens to be as long as a row
        step = puzzle.height if len(rows) % puzzle.height == 0 else len(rows)
        for at in range(0, len(rows), step)[:_MOST_GRIDS]:
            claim.add(puzzle, rows[at : at + step])
    if not claim.solutions and not claim.fault:
        for rows in _runs(lines, (bool(_PLAIN_ROW.fullmatch(line)) for line in lines)):
            if len(rows) > 1 and len(set(map(len, rows))) == 1:
                claim.fault = f"its grid is not {puzzle.width}x{puzzle.height}"
    return claim


def truth_of(claims: Iterable[Claim], *verdicts: object) -> str | None:
    """Return one of VERDICTS, or `solved` if it is only known that there is a solution, or None.

    Grids that obey the rules count for most, and then the first of the trusted `verdicts` that they allow.
    """
    found = len(set().union(*(claim.solutions for claim in claims)))
    if found > 1:
        return "multiple"
    allowed = VERDICTS[:2] if found else VERDICTS
    return next((str(verdict) for verdict in verdicts if verdict in allowed), SOLVED if found else None)


def judge(claim: Claim, truth: str | None, first: bool) -> tuple[str, str]:
    """Return the outcome, and the reason for any but SOLVED. With `first`, uniqueness is not asked."""
    said = claim.verdict
    if claim.fault:
        return WRONG, claim.fault
    if said == "none" and truth not in (None, "none"):
        return WRONG, "it says none, but there is a solution"
    if said and truth in VERDICTS and said != truth and (not first or truth == "none"):
        return WRONG, f"it says {said}, but the verdict is {truth}"
    if said != "none" and not claim.solutions:
        return UNJUDGED, "it printed no grid"
    if first and claim.solutions:
        return SOLVED, ""
    if said is None:
        return UNJUDGED, "its grid is right, but it printed no verdict (unique, multiple or none)"
    return (SOLVED, "") if said == truth else (UNJUDGED, f"it says {said}, which nothing here has proved")


def _runs(lines: list[str], wanted: Iterable[bool]) -> list[list[str]]:
    groups = groupby(zip(wanted, lines, strict=True), lambda pair: pair[0])
    return [[line for _, line in group] for kept, group in groups if kept]
