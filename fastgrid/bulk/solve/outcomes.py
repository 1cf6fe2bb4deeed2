"""What the results and the grades of many puzzles have in common."""

import operator
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import accumulate
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Outcome = TypeVar("Outcome")


def collected(
    outcomes: Generator[Any, None, None], left: Callable[[dict[str, Any]], NDArray[np.bool_]]
) -> tuple[list[dict[str, Any]], dict[int, Any]]:
    """Sort the driver's outcomes into `parts` and `others`. `left` says which of a part's are others."""
    parts, others = list[dict[str, Any]](), list[Any]()
    with closing(outcomes):
        for outcome in outcomes:
            (parts if isinstance(outcome, dict) else others).append(outcome)
    indices = np.flatnonzero(np.concatenate(list(map(left, parts)))).tolist() if others else []
    return parts, dict(zip(indices, others, strict=True))


class HeldInBlocks(Sequence[Outcome]):
    """Outcomes in `parts`, each some arrays by name, but for the `others`, which are objects by index."""

    def __init__(self, parts: list[dict[str, Any]], others: dict[int, Outcome], sizes: Iterable[int]) -> None:
        self._parts, self._others, self._starts = parts, others, [0, *accumulate(sizes)]

    @abstractmethod
    def _from_block(self, part: int, at: int) -> Outcome: ...

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Outcome: ...
    @overload
    def __getitem__(self, index: slice) -> list[Outcome]: ...
    def __getitem__(self, index: int | slice) -> Outcome | list[Outcome]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[operator.index(index)]
        if index in self._others:
            return self._others[index]
        part = bisect_right(self._starts, index) - 1
        return self._from_block(part, index - self._starts[part])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} puzzles>"
