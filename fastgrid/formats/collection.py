"""What `fg.read` returns."""

from collections.abc import Callable, Generator, Iterator
from itertools import chain
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.io.located import Located
from fastgrid.formats.records.blocks import Item


class Reading(Generator[Puzzle, None, None]):
    """A generator of puzzles. The calls that take many can have the rest of them in blocks instead."""

    def __init__(
        self,
        read: Callable[[bool], Generator[Item, None, None]],
        on_error: Callable[[InputError], object] | None,
    ) -> None:
        """`read` is `read_texts`, with all its arguments but `bare`."""
        self._read, self._items, self._on_error = read, read(False), on_error
        self._begun: Iterator[Located | InputError] | None = None  # the rest of a text

    def send(self, value: None) -> Puzzle:
        self._begun = self._begun or iter(())
        while True:
            item = next(self._begun, None) or next(self._items)
            if isinstance(item, Located):
                return item.puzzle
            if isinstance(item, InputError):
                self._report(item)
            else:
                self._begun = item.one_by_one()

    def throw(self, *error: Any) -> Puzzle:
        self._begun = iter(())
        self._items.close()
        return super().throw(*error)

    def _blocks(self, bare: bool = False) -> Iterator[Puzzles | Puzzle]:
        items = self._items
        if bare and self._begun is None:  # what lacks some keys must never be yielded as a puzzle
            self.close()
            items = self._read(True)
        self._begun = self._begun or iter(())
        for item in chain(self._begun, items):
            for part in [item] if isinstance(item, (Located, InputError)) else item.parsed():
                if isinstance(part, InputError):
                    self._report(part)
                else:
                    yield part.puzzle if isinstance(part, Located) else part

    def _report(self, error: InputError) -> None:
        if self._on_error is None:
            self.close()
            raise error
        self._on_error(error)
