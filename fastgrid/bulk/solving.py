"""Solving many puzzles: a quick compiled pass over chunks, then the rest one by one."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from reprlib import repr as short
from threading import Event
from time import perf_counter, thread_time
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.engine import Block
from fastgrid.core.errors import InputError
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import engine_named, engine_of
from fastgrid.core.options import as_jobs, as_limit, check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Result, Status, verdict
from fastgrid.core.watch import CANCELLED, AnyOf, Cancel, Watch

_CELLS_A_CHUNK = 100_000


class Results(Sequence[Result]):
    """The results of `solve_many`, in order. A Python object is made only when one is indexed."""

    def __init__(self, blocks: list[tuple[str, Block]], limit: int | None) -> None:
        self._blocks, self._limit = blocks, limit
        self._starts = np.cumsum([0, *(len(block.unique) for _, block in blocks)])
        self._ends = [np.cumsum(block.shapes.prod(axis=1)) for _, block in blocks]
        self._others: dict[int, Result] = {}

    @property
    def statuses(self) -> NDArray[np.str_]:
        """Each status, as an array of strings."""
        statuses = np.full(len(self), (Status.SOLVED if self._limit == 1 else Status.UNIQUE).value, "U8")
        statuses[list(self._others)] = [result.status.value for result in self._others.values()]
        return statuses

    @property
    def solutions(self) -> Grid:
        """Each first solution, with shape (count, height, width). It is all -1 where none was found."""
        if not self._blocks:
            return np.empty((0, 0, 0), np.int8)
        shape = self._blocks[0][1].shapes[0]
        if any((block.shapes != shape).any() for _, block in self._blocks):
            raise InputError("the puzzles differ in size, so their solutions do not make one array")
        solutions = np.concatenate([block.cells for _, block in self._blocks]).reshape(len(self), *shape)
        for index, result in self._others.items():
            solutions[index] = result.solutions[0] if result.solutions else -1
        return solutions

    def __len__(self) -> int:
        return int(self._starts[-1])

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[operator.index(index)]
        if index in self._others:
            return self._others[index]
        part = int(self._starts.searchsorted(index, "right")) - 1
        (kind, block), at = self._blocks[part], index - self._starts[part]
        (height, width), end = block.shapes[at].tolist(), self._ends[part][at]
        cells = block.cells[end - height * width : end].reshape(height, width)
        stats = engine_named(kind).stats(block.work[at].tolist())
        return verdict([cells.copy()], True, self._limit, cells.copy(), None, stats)

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} puzzles>"


def solve_many(
    puzzles: Iterable[Puzzle],
    limit: int | None = 2,
    timeout: float | None = None,
    jobs: int | None = None,
    *,
    cancel: Cancel | None = None,
) -> Results:
    """Solve each puzzle as `solve` would, on all cores by default. The timeout is for each puzzle."""
    check_stops(timeout, cancel)
    limit, jobs = as_limit(limit), as_jobs(jobs)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, (str, bytes)):
        raise InputError(f"expected a collection of puzzles, not {short(puzzles)}")
    chunks = puzzles._parts(_CELLS_A_CHUNK) if isinstance(puzzles, Batch) else _chunks(puzzles)

    def quick_pass(chunk: Sequence[Puzzle]) -> tuple[str, Block, list[Puzzle]]:
        kind = chunk._generator.kind if isinstance(chunk, Batch) else chunk[0].kind
        if cancel is not None and cancel.is_set():
            block = _untried(chunk)
        elif isinstance(chunk, Batch):
            block = chunk._generator.solve_quickly(chunk._rows)
        else:
            block = engine_named(kind).solve_quickly(chunk)
        return kind, block, [chunk[at] for at in np.flatnonzero(~block.unique).tolist()]

    with closing(ordered_map(quick_pass, chunks, jobs)) as mapped:
        passes = list(mapped)
    results = Results([(kind, block) for kind, block, _ in passes], limit)
    if rest := [puzzle for _, _, left in passes for puzzle in left]:
        stop = Event()
        either = AnyOf(cancel, stop)

        def solve_fully(puzzle: Puzzle) -> Result:
            if either.is_set():
                return verdict([], False, limit, np.full(puzzle._shape, -1, np.int8), CANCELLED, {})
            return engine_of(puzzle).solve(puzzle, limit, Watch(timeout, either), 1)

        indices = np.flatnonzero(~np.concatenate([block.unique for _, block, _ in passes])).tolist()
        with closing(ordered_map(solve_fully, rest, min(jobs, len(rest)), stop, ahead=1000)) as solved:
            results._others = dict(zip(indices, solved, strict=True))
    return results


def solve_timed(puzzle: Puzzle, limit: int | None, watch: Watch, jobs: int) -> tuple[Result, float, float]:
    """Return a result with its wall and CPU seconds, helpers included and compiling not."""
    engine = engine_of(puzzle)
    wall, cpu = perf_counter(), thread_time()
    result = engine.solve(puzzle, limit, watch, jobs)
    wall, cpu = perf_counter() - wall - watch.loading, thread_time() - cpu + watch.cpu_elsewhere
    return result, max(wall, 0.0), max(cpu, 0.0)


def _chunks(puzzles: Iterable[Any]) -> Iterator[list[Puzzle]]:
    """Cut a stream into lists of one kind, with colour puzzles apart."""
    for _, run in groupby(puzzles, lambda puzzle: (type(puzzle), getattr(puzzle, "_palette", None) is None)):
        chunk, cells = list[Puzzle](), 0
        for puzzle in run:
            if not chunk:
                engine_of(puzzle)
            chunk.append(puzzle)
            cells += puzzle._shape[0] * puzzle._shape[1]
            if cells >= _CELLS_A_CHUNK:
                yield chunk
                chunk, cells = [], 0
        if chunk:
            yield chunk


def _untried(chunk: Sequence[Puzzle]) -> Block:
    shapes = np.array([puzzle._shape for puzzle in chunk], np.int64)
    cells = np.empty(shapes.prod(axis=1).sum(), np.int8)
    return Block(np.zeros(len(chunk), np.bool_), shapes, cells, np.zeros((len(chunk), 0), np.int64))
