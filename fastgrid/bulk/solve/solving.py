"""Solving many puzzles."""

from functools import cached_property
from threading import Event
from time import perf_counter, thread_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.chunks import chunks_of
from fastgrid.bulk.driver import drive
from fastgrid.bulk.solve.outcomes import HeldInBlocks, collected
from fastgrid.bulk.solve.passes import solve_quickly
from fastgrid.core.deadline import CANCELLED, AnyOf, Cancel, Deadline
from fastgrid.core.engine import blank_block
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named
from fastgrid.core.options import as_jobs, as_limit, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Collection, Puzzles
from fastgrid.core.result import Result, Status, verdict
from fastgrid.core.stored import stored
from fastgrid.engine import calls
from fastgrid.formats.io.located import Located


@stored
class Results(HeldInBlocks[Result]):
    """The results of `solve_many`, in order. A Python object is made only when one is indexed."""

    def __init__(self, parts: list[dict[str, Any]], others: dict[int, Result], limit: int | None) -> None:
        """A part has the arrays of the engine's `solve_packed`, and its `stats_table` as "stats"."""
        super().__init__(parts, others, (len(part["found"]) for part in parts))
        self._limit = limit

    def _arguments(self) -> dict[str, Any]:
        def cleared(part: dict[str, Any]) -> dict[str, Any]:
            """Cells that the engine did not write hold whatever was in memory, which must not be stored."""
            found, areas = part["found"], part["shapes"].prod(axis=1)
            written = {"cells": found > 0, "second": found > 1, "known": (found > 0) & ~part["complete"]}
            return part | {key: part[key] * np.repeat(which, areas) for key, which in written.items()}

        return {"parts": list(map(cleared, self._parts)), "others": self._others, "limit": self._limit}

    @cached_property
    def _ends(self) -> list[NDArray[np.int64]]:
        return [np.cumsum(part["shapes"].prod(axis=1)) for part in self._parts]

    @property
    def statuses(self) -> NDArray[np.str_]:
        """Each status, as an array of strings."""
        names = np.array(["", Status.SOLVED if self._limit == 1 else Status.UNIQUE, Status.MULTIPLE], "U8")
        statuses = names[np.concatenate([np.empty(0, np.int8), *(part["found"] for part in self._parts)])]
        statuses[list(self._others)] = [result.status.value for result in self._others.values()]
        return statuses

    @property
    def solutions(self) -> Grid:
        """Each first solution, with shape (count, height, width). It is all -1 where none was found."""
        if not self._parts:
            return np.empty((0, 0, 0), np.int8)
        shape = self._parts[0]["shapes"][0]
        if any((part["shapes"] != shape).any() for part in self._parts):
            raise InputError("the puzzles differ in size, so their solutions do not make one array")
        solutions: Grid = np.concatenate([part["cells"] for part in self._parts]).reshape(len(self), *shape)
        for index, result in self._others.items():
            solutions[index] = result.solutions[0] if result.solutions else -1
        return solutions

    def _from_block(self, part: int, at: int) -> Result:
        arrays, end = self._parts[part], self._ends[part][at]
        height, width = arrays["shapes"][at].tolist()
        first, second, known = (
            arrays[key][end - height * width : end].reshape(height, width).copy()
            for key in ("cells", "second", "known")
        )
        methods, method, counters = arrays["stats"]
        stats = {"method": methods[method[at]]} | {name: int(counts[at]) for name, counts in counters.items()}
        solutions = [first, second][: arrays["found"][at]]
        return verdict(solutions, bool(arrays["complete"][at]), self._limit, known, None, stats)


def solve_many(
    puzzles: Collection,
    limit: int | None = 2,
    timeout: float | None = None,
    jobs: int | None = None,
    *,
    cancel: Cancel | None = None,
) -> Results:
    """Solve each puzzle as `solve` would, on all cores by default. The timeout is for each puzzle.

    `puzzles` may be records, or a dict of their columns. An array of shape (count, height, width) is a
    stack of pictures, and stands for their nonograms.
    """
    check_stops(timeout, cancel)
    limit, jobs, stop = as_limit(limit), as_jobs(jobs), Event()
    either = AnyOf(cancel, stop)

    def quick(block: Puzzles) -> list[Any]:
        if either.is_set():
            unknown = (np.full(shape, -1, np.int8) for shape in block.shapes.tolist())
            solved, stats = blank_block(block.shapes, np.empty(block.areas.sum(), np.int8), 0), None
            rest: list[Any] = [verdict([], False, limit, grid, CANCELLED, {}) for grid in unknown]
        else:
            solved = solve_quickly(block, limit)
            stats, rest = (
                engine_named(block.kind).stats_table(solved.work),
                np.flatnonzero(solved.found == 0).tolist(),
            )
        arrays = {
            key: getattr(solved, key) for key in ("found", "complete", "shapes", "cells", "second", "known")
        }
        return [arrays | {"stats": stats}, *rest]

    def slow(item: Located) -> Result:
        if either.is_set():
            return verdict([], False, limit, np.full(item.puzzle._shape, -1, np.int8), CANCELLED, {})
        return calls.solve(item.puzzle, limit, Deadline(timeout, either))

    outcomes = drive(chunks_of(puzzles), quick, slow, jobs, stop, ahead=1000)
    return Results(*collected(outcomes, lambda part: part["found"] == 0), limit)


def solve_timed(
    puzzle: Puzzle, limit: int | None, deadline: Deadline, jobs: int, language: str | None = None
) -> tuple[Result, float, float]:
    """Return a result with its wall and CPU seconds, helpers included and compiling not."""
    engine_named(puzzle.kind)  # so that the clocks do not count its import
    wall, cpu = perf_counter(), thread_time()
    result = calls.solve(puzzle, limit, deadline, jobs, language)
    wall, cpu = perf_counter() - wall - deadline.loading, thread_time() - cpu + deadline.cpu_elsewhere
    return result, max(wall, 0.0), max(cpu, 0.0)
