"""An endless set of puzzles, any of which is made at once."""

import operator
from collections.abc import Iterable
from hashlib import blake2b
from reprlib import repr as short
from typing import Any, overload

import numpy as np

from fastgrid.bulk.batch import Batch
from fastgrid.bulk.generate.repeats import LEAST_TRIES
from fastgrid.bulk.generate.stream import MAX_INDEX, MAX_SEED, Order, Stream
from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Catalogue
from fastgrid.core.errors import ImpossibleError, InputError, whole_number
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import kind_named
from fastgrid.core.options import as_size
from fastgrid.core.puzzle import Puzzle

Size = int | str | tuple[int, int]
"""The side of a square, "WIDTHxHEIGHT", or (width, height)."""

_TRIES = 4096
"""Each puzzle is the first that will do among so many candidates of its own."""


class Dataset:
    """Unique puzzles by index, which go through the sizes and levels in turn. A slice gives a list.

    A solution belongs to just one split, along with its turned and mirrored copies, whatever the other
    arguments. `options` are those of `generate`.
    """

    def __init__(
        self,
        kind: str,
        sizes: Size | Iterable[Size],
        levels: str | Iterable[str] | None = None,
        seed: int = 0,
        split: str = "train",
        **options: Any,
    ) -> None:
        if split not in ("train", "test"):
            raise InputError(f'the split must be "train" or "test", not {short(split)}')
        for name, advice in (("difficulty", "give levels"), ("no_copies", "the splits share no copies")):
            if name in options:
                raise InputError(f"a Dataset does not take {name}: {advice}")
        self.kind, self.split = kind_named(kind), split
        self.seed, sides = whole_number(seed, "the seed", 0, MAX_SEED), list(map(sides_of, _listed(sizes)))
        self._orders = [
            Order(self.kind, width, height, self.seed, 0, {**options, "difficulty": level})
            for level in _listed(levels)
            for width, height in sides
        ]
        if not self._orders:
            raise InputError("a Dataset needs at least one size, and at least one level or None")
        if isinstance(self._orders[0].generator, Catalogue):
            raise InputError("a Dataset is endless, but this style has a fixed list; use generate")

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> list[Puzzle]: ...
    def __getitem__(self, index: Any) -> Puzzle | list[Puzzle]:
        if isinstance(index, slice):
            if index.stop is None or index.stop < 0:
                raise IndexError("a Dataset is endless, so a slice needs an end, counted from the start")
            return [self[at] for at in range(index.start or 0, index.stop, index.step or 1)]
        index = operator.index(index)
        if not 0 <= index < MAX_INDEX // _TRIES:
            raise IndexError(
                f"a Dataset's index is from 0 to {MAX_INDEX // _TRIES - 1:,}, not {short(index)}"
            )
        batch = self._find(self._orders[index % len(self._orders)], index * _TRIES)
        puzzle, stream = batch[0], blake2b(batch.generator.encode(), digest_size=4).hexdigest()
        size = f"{puzzle.width}x{puzzle.height}"
        puzzle._meta["id"] = f"{self.kind}-{size}-{stream}-{self.split}-{self.seed}-{index}"
        return puzzle

    def _find(self, order: Order, first: int) -> Batch:
        deadline, made_any = Deadline(), False
        for candidate in range(first, first + _TRIES):
            rows, made = order.generator.candidates(self.seed, candidate, 1, deadline)
            if made[0]:
                made_any, batch = True, order.batch(rows, np.array([candidate]))
                if split_of(batch.solutions[0]) == self.split:
                    return batch
            elif not made_any and candidate == first + LEAST_TRIES:
                list(Stream(order, 1, None).batches(1, None, None))  # which gives up, if `generate` would
        size = f"{order.generator.width}x{order.generator.height}"
        raise ImpossibleError(f"no such {size} {self.kind} puzzle was found for the split {self.split}")


def split_of(solution: Grid) -> str:
    """A quarter of all solutions are for testing. Users' results rest on this, so it must never change."""
    grids = (
        grid[::down, ::across] for grid in (solution, solution.T) for down in (1, -1) for across in (1, -1)
    )
    _, least = min((grid.shape, grid.tobytes()) for grid in grids)
    return "train" if blake2b(least).digest()[0] % 4 else "test"


def sides_of(size: Any) -> tuple[int, int]:
    """Return the width and the height of a `Size`."""
    if isinstance(size, str):
        return as_size(size)
    width, height = size if isinstance(size, (tuple, list)) and len(size) == 2 else (size, size)
    return whole_number(width, "the size", 1), whole_number(height, "the size", 1)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
