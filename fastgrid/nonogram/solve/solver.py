"""Solving one puzzle. Most end in the search's first slices, with no more machinery than this."""

from collections import Counter
from functools import lru_cache
from typing import Any

from fastgrid.core.deadline import Deadline
from fastgrid.core.palette import colour_names
from fastgrid.core.result import Result, verdict
from fastgrid.nonogram.model import Nonogram, as_pairs, line_name, name_counts, spans_of
from fastgrid.nonogram.solve.search_kernels import first_work
from fastgrid.nonogram.solve.single_kernels import Search

_first_work = lru_cache(1024)(first_work)


def solve(puzzle: Nonogram, limit: int | None, deadline: Deadline, jobs: int) -> Result:
    search, solutions = Search(puzzle, puzzle._givens), []
    share = _first_work(puzzle._shape[0] * puzzle._shape[1])
    while True:
        search.advance(share)
        if search.found:
            solutions.append(search.cells)
        if search.over or not search.found or len(solutions) in (2, limit):
            break
    if solutions and (search.over or len(solutions) == limit):
        known = None if search.over and len(solutions) == 1 else search.proved_cells()
        return verdict(solutions, search.over, limit, known, None, name_counts(search.counts()))
    from fastgrid.nonogram.hard.findings import Findings
    from fastgrid.nonogram.hard.portfolio import finish

    found = Findings(puzzle, limit, deadline, solutions)
    finish(found, search, jobs)
    stats: dict[str, Any] = name_counts(search.counts()) | found.work
    if found.work:
        stats["method"] = "guesses"
    if found.complete and not found.solutions:
        found.reason = _why_none(puzzle, search.failed_line if stats["method"] == "lines" else -1)
    return verdict(found.solutions, found.complete, limit, found.known, found.reason, stats)


def _why_none(puzzle: Nonogram, failed_line: int) -> str:
    across, down = Counter[int](), Counter[int]()
    for line, clue in enumerate(puzzle._clues()):
        totals, size = (across, puzzle.width) if line < puzzle.height else (down, puzzle.height)
        if (needed := sum(spans_of(clue)) - 1) > size:
            return f"the clue of {line_name(puzzle.height, line)} needs {needed} cells, but there are {size}"
        for length, colour in as_pairs(clue):
            totals[colour] += length
    for colour in sorted(across | down):
        if across[colour] != down[colour]:
            which = f" for {colour_names(puzzle.palette)[colour]}" if puzzle.palette else ""
            return f"row totals {across[colour]}, column totals {down[colour]}{which}"
    if failed_line < 0:
        return "every way to fill the grid breaks a clue"
    causes = "the other lines" if puzzle.givens is None else "the givens and the other lines"
    return f"the clue of {line_name(puzzle.height, failed_line)} does not fit the cells that {causes} force"
