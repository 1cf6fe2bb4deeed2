"""What `fg.read` returns."""

from collections.abc import Callable, Generator, Iterator
from itertools import chain
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.io.located import Located
from fastgrid.formats.records.blocks import Item, Records, Text


class Reading(Generator[Puzzle, None, None]):
    """A generator of puzzles. The calls that take many can have the rest of them in blocks instead."""

    def __init__(
        self, items: Generator[Item, None, None], on_error: Callable[[InputError], object] | None
    ) -> None:
        self._items, self._on_error = items, on_error
        self._begun: Iterator[Located | InputError] = iter(())  # the rest of a text

    def send(self, value: None) -> Puzzle:
        while True:
            item = next(self._begun, None) or next(self._items)
            if isinstance(item, Text):
                self._begun = item.one_by_one()
            elif isinstance(item, Located):
                return item.puzzle
            else:
                self._report(item)

    def throw(self, *error: Any) -> Puzzle:
        self._begun = iter(())
        self._items.close()
        return super().throw(*error)

    def _blocks(self) -> Iterator[Records | Puzzle]:
        for item in chain(self._begun, self._items):
            for part in item.parsed() if isinstance(item, Text) else [item]:
                if isinstance(part, InputError):
                    self._report(part)
                else:
                    yield part.puzzle if isinstance(part, Located) else part

    def _report(self, error: InputError) -> None:
        if self._on_error is None:
            self.close()
            raise error
        self._on_error(error)
