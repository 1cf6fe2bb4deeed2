"""The nonogram itself."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, chain, pairwise
from reprlib import repr as short
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.grids import Grid, as_grid
from fastgrid.core.puzzle import Puzzle

MAX_SIDE = 1024
MAX_RUN = 1_000_000

Clue = tuple[int, ...]


class Nonogram(Puzzle):
    """A nonogram: for each row and column, the lengths of its runs of filled cells.

    An empty line's clue is `[]` or `[0]`.
    """

    # `_packed` is what compiled code reads: the height, the width, then for each row and column
    # and once more for the end, the index of its first run in this same array; then the runs.
    __slots__ = ("_packed",)

    kind = "nonogram"
    _CLUE_KEYS = ("rows", "columns")

    def __init__(
        self,
        rows: Iterable[Iterable[int]],
        columns: Iterable[Iterable[int]],
        *,
        givens: Any = None,
        solution: Any = None,
        state: Any = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        across, down = _as_clues(rows, "row"), _as_clues(columns, "column")
        super().__init__((len(across), len(down)), givens, solution, state, meta)
        clues = across + down
        starts = accumulate(map(len, clues), initial=len(clues) + 3)
        packed = np.array([*self._shape, *starts, *chain.from_iterable(clues)], np.int32)
        self._packed: NDArray[np.int32] = np.frombuffer(packed.tobytes(), np.int32)

    @classmethod
    def from_grid(cls, grid: Any, *, meta: Mapping[str, Any] | None = None) -> Self:
        """Return the puzzle whose clues are those of a picture, which becomes its stored solution."""
        picture = as_grid(grid, "the picture")
        check_size(picture.shape[1], picture.shape[0])
        if (picture < 0).any():
            raise InputError("the picture has undecided cells")
        return cls(runs_of(picture), runs_of(picture.T), solution=picture, meta=meta)

    @property
    def rows(self) -> tuple[Clue, ...]:
        return tuple(map(tuple, self._clues()[: self.height]))

    @property
    def columns(self) -> tuple[Clue, ...]:
        return tuple(map(tuple, self._clues()[self.height :]))

    def _clues(self) -> list[list[int]]:
        packed = self._packed.tolist()
        return [packed[start:end] for start, end in pairwise(packed[2 : self.height + self.width + 3])]

    def _key(self) -> Hashable:
        return self._packed.tobytes()

    def _clue_fields(self) -> dict[str, Any]:
        clues = self._clues()
        return {"rows": clues[: self.height], "columns": clues[self.height :]}


def check_size(width: object, height: object) -> None:
    whole_number(width, "the width", 1, MAX_SIDE)
    whole_number(height, "the height", 1, MAX_SIDE)


def runs_of(picture: Grid) -> list[list[int]]:
    """Return the clue of each row of a picture."""
    cells, width = picture.tobytes(), picture.shape[1]
    lines = (cells[at : at + width] for at in range(0, len(cells), width))
    return [[len(run) for run in line.split(b"\0") if run] for line in lines]


def as_clue(value: Any, name: str) -> list[int]:
    """Return a validated clue, where `name` is what an error calls it."""
    clue = value if type(value) is list else _as_list(value, f"{name} must be a list of numbers")
    for run in clue:
        if type(run) is not int or not 0 < run <= MAX_RUN:
            break
    else:
        return clue
    clue = [whole_number(run, f"a number in {name}", 0, MAX_RUN) for run in clue]
    if 0 in clue and len(clue) > 1:
        raise InputError(f"{name} has a 0 beside other numbers; 0 stands alone, for an empty line")
    return [run for run in clue if run]


def _as_clues(value: Any, line: str) -> list[list[int]]:
    clues = _as_list(value, f"{line}s must be a list of clues")
    if not clues:
        raise InputError(f"a nonogram needs at least one {line}")
    if len(clues) > MAX_SIDE:
        raise InputError(f"{len(clues):,} {line}s are past the limit of {MAX_SIDE:,}")
    return [as_clue(clue, f"the clue of {line} {number}") for number, clue in enumerate(clues, 1)]


def _as_list(value: Any, demand: str) -> list[Any]:
    if not isinstance(value, (str, bytes, Mapping, set, frozenset)):
        try:
            return list(value)
        except TypeError:
            pass
    raise InputError(f"{demand}, not {short(value)}")


def line_name(puzzle: Nonogram, line: int) -> str:
    """Name a line for people. Lines are numbered from 0, rows first."""
    return f"row {line + 1}" if line < puzzle.height else f"column {line - puzzle.height + 1}"


def name_counts(work: list[int]) -> dict[str, Any]:
    """Turn a search's line solves, probes and guesses into a result's stats."""
    line_solves, probes, guesses = work
    method = "guesses" if guesses else "probes" if probes else "lines"
    return {"method": method, "line_solves": line_solves, "probes": probes, "guesses": guesses}
