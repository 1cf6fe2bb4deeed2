"""What a solver claims in its output, and whether that is so."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fastgrid.bulk.race.verdicts import VERDICTS, implied_verdict, verdict_in
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.puzzle import Puzzle
from fastgrid.parsing.dimacs import without_comments
from fastgrid.parsing.replies import read_output
from fastgrid.single import check

OUTCOMES = SOLVED, WRONG, TIMED_OUT, UNJUDGED = "solved", "wrong", "timed out", "unjudged"


@dataclass
class Claim:
    verdict: str | None = None
    solutions: set[bytes] = field(default_factory=set)
    """The different grids that obey the rules."""
    fault: str | None = None
    """What is wrong with a grid that does not."""


def claim_in(output: str, puzzle: Puzzle) -> Claim:
    """Find the grids and the verdict among whatever else a solver prints."""
    claim = claim_of(verdict_in(without_comments(output)), read_output(puzzle, output), puzzle)
    claim.verdict = claim.verdict or implied_verdict(output, bool(claim.solutions or claim.fault))
    return claim


def claim_of(verdict: str | None, grids: Iterable[Grid | InputError], puzzle: Puzzle) -> Claim:
    """Judge every grid, up to the first that is wrong."""
    claim = Claim(verdict)
    for grid in grids:
        if isinstance(grid, InputError):
            claim.fault = grid.cause
        elif grid.tobytes() in claim.solutions or (checked := check(puzzle, grid)).solved:
            claim.solutions.add(grid.tobytes())
        else:
            claim.fault = checked.faults[0].message if checked.faults else "its grid is unfinished"
        if claim.fault:
            break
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
        return (
            UNJUDGED,
            "its grid is right, but it printed no verdict (unique, multiple or none)",
        )
    return (SOLVED, "") if said == truth else (UNJUDGED, f"it says {said}, which nothing here has proved")
