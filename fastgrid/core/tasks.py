"""What a kind declares for `fastgrid.tasks`. An agent observes the clue fields of its `Puzzle._CLUES`."""

from collections.abc import Iterator
from typing import Any, Protocol

from fastgrid.core.grids import Grid


class Tasks(Protocol):
    def statement(self, puzzle: Any) -> Iterator[str]:
        """Yield the lines of a prompt that give the rules and the clues."""

    def record_of(self, lines: list[tuple[int, str]]) -> dict[str, Any]:
        """Return a record's clues and any palette, from those lines, each with its number."""

    def key(self, puzzle: Any) -> str:
        """Say which character an answer has for which cell."""

    def nearness(self, puzzle: Any, grid: Grid) -> float:
        """Return 1 if a finished grid obeys the clues, and else less: near 0 if it took no thought."""
