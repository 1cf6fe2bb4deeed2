"""The puzzles that an environment deals from. They are made beforehand, so that no reset waits for one."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.chunks import puzzles_in
from fastgrid.bulk.generate.stream import Order, Stream
from fastgrid.bulk.solve.solving import solve_many
from fastgrid.bulk.stacks import padded_runs
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.options import as_jobs
from fastgrid.core.palette import chars_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Status
from fastgrid.tasks.dataset import Size, sides_of

_LEAST, _MOST, _CHUNKS = 1024, 4096, 16
"""By default a pool has so many of its generator's chunks, within those bounds."""


@dataclass
class Pool:
    """Puzzles of one kind and size. Each array has an entry for each."""

    puzzles: Sequence[Puzzle]
    values: int
    """How many a cell may have."""
    clues: dict[str, NDArray[Any]]
    """As `Batch.clues`, but in the least type that holds their `bounds`, as each step copies them."""
    starts: Grid
    """The cells that go without saying: givens, and those that hold numbers."""
    solutions: Grid
    ambiguous: NDArray[np.bool_]

    def __post_init__(self) -> None:
        is_open = self.starts.reshape(len(self.starts), -1) < 0
        self.undecided = np.count_nonzero(is_open, axis=1)
        self.masks = np.repeat(is_open, self.values, axis=1).view(np.int8)
        """The actions on offer at the start."""
        self.clues = {
            key: clues.astype(np.min_scalar_type(-1 - self.bounds(key)[1]))
            for key, clues in self.clues.items()
        }

    def __deepcopy__(self, memo: object) -> "Pool":
        """It never changes, so the copies that a tree search makes of an environment share it."""
        return self

    def bounds(self, key: str) -> tuple[int, int]:
        """Return the least and the most that a clue field can hold, in any puzzle with a solution."""
        height, width = self.starts.shape[1:]
        if self.puzzles[0]._CLUES[key] == "numbers":
            return -1, height * width
        return 0, max(height, width, self.values - 1)


@dataclass(frozen=True)
class _Request:
    arguments: tuple[Any, ...]
    order: Order = field(compare=False)


def generated(kind: str, size: Size, count: int | None, seed: int, options: dict[str, Any]) -> Pool:
    """The pool is smaller than `count` if no more puzzles exist."""
    order = Order(kind, *sides_of(size), whole_number(seed, "the pool's seed", 0), 0, options)
    usual = min(max(_CHUNKS * order.generator.chunk, _LEAST), _MOST)
    count = usual if count is None else whole_number(count, "the pool", 1)
    return _generated(_Request((kind, sides_of(size), order.seed, repr(options)), order), count)


@lru_cache(4)
def _generated(request: _Request, count: int) -> Pool:
    """Environments with the same arguments share a pool."""
    batch = _at_most(request.order, count)
    clues, solutions, values = batch.clues, batch.solutions, len(chars_of(batch.palette))
    starts, ambiguous = _numbered(batch[0], clues, solutions), np.zeros(len(batch), np.bool_)
    return Pool(batch, values, clues, starts, solutions, ambiguous)


def of_puzzles(kind: str, given: Any) -> Pool:
    """Each is solved here, whatever solution it has stored."""
    alone = isinstance(given, Puzzle) or (isinstance(given, Mapping) and isinstance(given.get("kind"), str))
    puzzles: list[Puzzle] = list(puzzles_in([given] if alone else given))
    if not puzzles:
        raise InputError("an environment needs at least one puzzle")
    first = puzzles[0]
    for index, puzzle in enumerate(puzzles):
        if puzzle.kind != kind:
            raise InputError(f"the puzzle at index {index:,} is a {puzzle.kind}, not a {kind}")
        if (puzzle._shape, not puzzle.palette) != (first._shape, not first.palette):
            raise InputError(
                "an environment's puzzles must have one size, and all be in colour or none; "
                f"that at index {index:,} is unlike the first"
            )
    results = solve_many(puzzles)
    statuses, solutions = results.statuses, results.solutions
    if (unsolved := np.flatnonzero(solutions[:, 0, 0] < 0)).size:
        raise InputError(f"the puzzle at index {unsolved[0]:,} has no solution")
    clues = {
        key: np.array([getattr(puzzle, key) for puzzle in puzzles])
        if layout == "numbers"
        else padded_runs(solutions, layout == "column runs", bool(first.palette))
        for key, layout in first._CLUES.items()
    }
    starts, values = _numbered(first, clues, solutions), max(len(puzzle._chars) for puzzle in puzzles)
    for start, puzzle in zip(starts, puzzles, strict=True):
        if puzzle.givens is not None:
            np.maximum(start, puzzle.givens, out=start)
    return Pool(puzzles, values, clues, starts, solutions, statuses != Status.UNIQUE)


def _at_most(order: Order, count: int) -> Batch:
    parts, count = list[Batch](), int(min(count, order.generator.most_puzzles))
    try:
        with closing(Stream(order, count, None).batches(as_jobs(None), None, None)) as batches:
            for batch in batches:
                parts.append(batch)
    except ImpossibleError:
        if not parts:
            raise
    return parts[0]._followed_by(parts[1:])


def _numbered(like: Puzzle, clues: dict[str, NDArray[Any]], solutions: Grid) -> Grid:
    """Return the solutions with only the cells that hold a clue."""
    grids = np.full_like(solutions, -1)
    for key, layout in like._CLUES.items():
        if layout == "numbers":
            np.copyto(grids, solutions, where=clues[key] != 0)
    return grids
