"""What the results and the grades of many puzzles have in common."""

import operator
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeVar, overload

Outcome = TypeVar("Outcome")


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
