"""What solving and checking return."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from fastgrid.core.grids import Grid
from fastgrid.core.stored import stored


class Status(StrEnum):
    UNIQUE = "unique"
    """One solution, and a proof that there is no other."""
    MULTIPLE = "multiple"
    """Two or more were found, even if time then ran out."""
    NONE = "none"
    """Proved to have no solution."""
    SOLVED = "solved"
    """One was found, and no more were asked for."""
    UNKNOWN = "unknown"
    """Time or memory ran out, or the call was cancelled."""


@stored
@dataclass(slots=True, eq=False)
class Result:
    """The verdict on one puzzle."""

    status: Status
    solutions: list[Grid]
    complete: bool
    """Whether it is proved that there are no other solutions."""
    known: Grid | None
    """Cells proved to be the same in every solution, -1 elsewhere. None if there is no solution.

    If the result is `complete`, these are all the cells on which the solutions agree."""
    reason: str | None
    """Why there is no solution, or why the search stopped early."""
    stats: dict[str, Any]
    """How it was solved and the work done. The keys may change between releases."""
    fault: "Fault | None" = None
    """If there is no solution and the cause is simple: the `reason`, with its rule and cells."""

    def _repr_svg_(self) -> str | None:
        """The drawing that a notebook shows."""
        from fastgrid.core.drawing.notebook import result_svg

        return result_svg(self)


def agreement(grids: list[Grid]) -> Grid:
    """Return the cells on which the grids agree, with -1 elsewhere."""
    agreed = grids[0].copy()
    for grid in grids[1:]:
        agreed[grid != agreed] = -1
    return agreed


def verdict(
    solutions: list[Grid],
    complete: bool,
    limit: int | None,
    known: Grid | None,
    reason: str | None,
    stats: dict[str, Any],
) -> Result:
    """Return the result of a search that found `solutions`: the one place that names a status."""
    if len(solutions) > 1:
        status, known = Status.MULTIPLE, agreement(solutions) if complete else known
    elif not solutions:
        status, known = (Status.NONE, None) if complete else (Status.UNKNOWN, known)
    elif complete:
        status, known = Status.SOLVED if limit == 1 else Status.UNIQUE, solutions[0].copy()
    else:
        status = Status.SOLVED if limit == 1 else Status.UNKNOWN
    return Result(status, solutions, complete, known, reason, stats)


class Progress(StrEnum):
    DONE = "done"
    OPEN = "open"
    BROKEN = "broken"


@stored
@dataclass(frozen=True, slots=True)
class Fault:
    """A rule that a position breaks, however its undecided cells are filled in."""

    rule: str
    """A stable id, such as `row` or `pool`."""
    message: str
    cells: tuple[tuple[int, int], ...]
    """The (row, column) pairs concerned, counted from 0."""


@stored
@dataclass(frozen=True, slots=True)
class Check:
    """A position judged by the rules. A kind fills in the parts that it has."""

    solved: bool
    faults: tuple[Fault, ...]
    rows: tuple[Progress, ...] = ()
    columns: tuple[Progress, ...] = ()
    islands: dict[tuple[int, int], Progress] = field(default_factory=dict)
    """By the (row, column) of each island's number."""
    row_numbers: tuple[tuple[bool, ...], ...] = ()
    """For each number of each row's clue: whether its run is already filled in every placement."""
    column_numbers: tuple[tuple[bool, ...], ...] = ()
