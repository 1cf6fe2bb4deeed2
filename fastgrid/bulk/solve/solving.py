"""Solving many puzzles: a quick compiled pass over chunks, then the rest one by one."""

from collections.abc import Iterable
from contextlib import closing
from functools import cached_property
from threading import Event
from time import perf_counter, thread_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.solve.chunks import Chunk, chunks_of, clues_of, kind_of, shapes_of
from fastgrid.bulk.solve.outcomes import HeldInBlocks
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import CANCELLED, AnyOf, Cancel, Deadline
from fastgrid.core.engine import Block, Stack, blank_block
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named, engine_of
from fastgrid.core.options import as_jobs, as_limit, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Result, Status, verdict
from fastgrid.core.stored import stored
from fastgrid.formats.records.blocks import Records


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
            written = {"cells": found > 0, "second": found > 1, "known": found > part["complete"]}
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
    puzzles: Iterable[Puzzle] | NDArray[Any],
    limit: int | None = 2,
    timeout: float | None = None,
    jobs: int | None = None,
    *,
    cancel: Cancel | None = None,
) -> Results:
    """Solve each puzzle as `solve` would, on all cores by default. The timeout is for each puzzle.

    An array of shape (count, height, width) is a stack of pictures, and stands for their nonograms.
    """
    check_stops(timeout, cancel)
    limit, jobs = as_limit(limit), as_jobs(jobs)
    chunks = chunks_of(puzzles)

    def quick_pass(chunk: Chunk) -> tuple[str, Block, list[Puzzle]]:
        kind = kind_of(chunk)
        if cancel is not None and cancel.is_set():
            shapes = shapes_of(chunk)
            block = blank_block(shapes, np.empty(shapes.prod(axis=1).sum(), np.int8), 0)
        elif isinstance(chunk, Stack):
            block = chunk._solve_quickly(limit)
        elif isinstance(chunk, Records):
            block = engine_named(kind).solve_packed(chunk.clues, chunk.shapes, limit)
        else:
            givens = None
            if any(puzzle._givens is not None for puzzle in chunk):
                grids = [np.full(p._shape, -1, np.int8) if p._givens is None else p._givens for p in chunk]
                givens = np.concatenate(grids, axis=None)
            block = engine_named(kind).solve_packed(clues_of(chunk), shapes_of(chunk), limit, givens)
        return kind, block, [chunk[at] for at in (block.found == 0).nonzero()[0].tolist()]

    with closing(ordered_map(quick_pass, chunks, jobs)) as mapped:
        passes = list(mapped)
    parts = [
        {key: getattr(block, key) for key in ("found", "complete", "shapes", "cells", "second", "known")}
        | {"stats": engine_named(kind).stats_table(block.work) if block.work.size else None}
        for kind, block, _ in passes
    ]
    results = Results(parts, {}, limit)
    if rest := [puzzle for _, _, left in passes for puzzle in left]:
        stop = Event()
        either = AnyOf(cancel, stop)

        def solve_fully(puzzle: Puzzle) -> Result:
            if either.is_set():
                return verdict([], False, limit, np.full(puzzle._shape, -1, np.int8), CANCELLED, {})
            return engine_of(puzzle).solve(puzzle, limit, Deadline(timeout, either), 1)

        indices = np.flatnonzero(np.concatenate([block.found for _, block, _ in passes]) == 0).tolist()
        with closing(ordered_map(solve_fully, rest, min(jobs, len(rest)), stop, ahead=1000)) as solved:
            results._others = dict(zip(indices, solved, strict=True))
    return results


def solve_timed(
    puzzle: Puzzle, limit: int | None, deadline: Deadline, jobs: int
) -> tuple[Result, float, float]:
    """Return a result with its wall and CPU seconds, helpers included and compiling not."""
    engine = engine_of(puzzle)
    wall, cpu = perf_counter(), thread_time()
    result = engine.solve(puzzle, limit, deadline, jobs)
    wall, cpu = perf_counter() - wall - deadline.loading, thread_time() - cpu + deadline.cpu_elsewhere
    return result, max(wall, 0.0), max(cpu, 0.0)
