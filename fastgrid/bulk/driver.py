"""The one driver of bulk work: a quick compiled pass over each block of puzzles, then the rest one by one."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from threading import Event
from typing import Any, NamedTuple

from fastgrid.bulk.threads import ordered_map
from fastgrid.core.errors import InputError
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.io.located import Located
from fastgrid.formats.records.block_lines import Written

Quick = Callable[[Puzzles], Iterable[Any]]
"""It yields a block's outcomes in order, and the index of each puzzle that it leaves."""

_BYTES_A_PUZZLE = 1 << 17  # finished lines that wait their turn count as a puzzle for each so many bytes


class _Left(NamedTuple):
    """A puzzle that the quick pass has left. Its object is made only when its turn comes."""

    puzzles: Puzzles
    at: int

    def located(self) -> Located:
        numbers = self.puzzles.line_numbers
        return Located(
            self.puzzles.source, 0 if numbers is None else int(numbers[self.at]), self.puzzles[self.at]
        )


def drive(
    items: Iterable[Any],
    quick: Quick | None,
    slow: Callable[[Located], Any] | None,
    jobs: int,
    stop: Event | None = None,
    may_wait: Callable[[], bool] | None = None,
    ahead: int = 64,
) -> Generator[Any, None, None]:
    """Yield every outcome, in the order of the puzzles.

    An item is a `Located` puzzle, which goes to `slow`; an `InputError`, which is passed on; or something
    whose `parsed()` gives those and `Puzzles`, which go to `quick`. With no `slow`, a puzzle is passed on.

    `slow` gets threads only if it heeds a `stop`. It works on up to `ahead` puzzles a job past the one whose
    turn it is, so that a hard one does not leave the other threads idle. `may_wait` is as for `ordered_map`.
    """

    def is_read(item: Any) -> bool:
        return isinstance(item, (Located, InputError))

    def first_pass(item: Any) -> list[Any]:
        pieces = []
        for part in [item] if is_read(item) else item.parsed():
            if isinstance(part, Puzzles):
                outcomes = quick(part) if quick else range(len(part))
                pieces += [_Left(part, each) if isinstance(each, int) else each for each in outcomes]
            else:
                pieces.append(part)
        return pieces

    def second_pass(piece: Any) -> Any:
        piece = piece.located() if isinstance(piece, _Left) else piece
        return slow(piece) if slow and isinstance(piece, Located) else piece

    with closing(ordered_map(first_pass, items, jobs, ahead=4, light=is_read, may_wait=may_wait)) as passes:
        yield from ordered_map(
            second_pass,
            (piece for pieces in passes for piece in pieces),
            jobs if stop else 1,
            stop,
            ahead,
            light=lambda piece: not isinstance(piece, (Located, _Left)),
            weight=lambda piece: 1 + len(piece.data) // _BYTES_A_PUZZLE if isinstance(piece, Written) else 1,
            may_wait=may_wait,
        )
