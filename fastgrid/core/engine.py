"""The protocol that each kind of puzzle meets, so that nothing above it branches on the kind.

A kind's `engine` module meets `Engine`. Arguments arrive validated, but for a generator's own options.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Result

Packed = NDArray[np.uint8]
"""Generated puzzles, one a row, in the generator's own layout. Equal puzzles have equal rows."""


@dataclass(slots=True)
class SolvedBlock:
    """The outcome of a quick pass over several puzzles, with no Python object for each."""

    found: NDArray[np.int8]
    """How many solutions settle each puzzle: 1 or 2. Those with 0 are solved one by one afterwards."""
    complete: NDArray[np.bool_]
    """Whether it is proved that there are no others."""
    shapes: NDArray[np.int64]
    """The (height, width) of each."""
    cells: Grid
    """Every puzzle's cells, end to end: its first solution."""
    work: NDArray[np.int64]
    """A row of counters for each, which `Engine.stats_table` names."""
    second: Grid
    """Like `cells`, but written only where two were found."""
    known: Grid
    """The cells proved so far, written only for a settled puzzle that is not `complete`."""


def blank_block(shapes: NDArray[np.int64], cells: Grid, counters: int) -> SolvedBlock:
    """Return a block in which nothing is settled."""
    count = len(shapes)
    found, complete, work = (
        np.zeros(count, np.int8),
        np.zeros(count, np.bool_),
        np.zeros((count, counters), np.int64),
    )
    return SolvedBlock(
        found, complete, shapes, cells, work, np.empty(cells.size, np.int8), np.empty(cells.size, np.int8)
    )


@dataclass(slots=True)
class GradedBlock:
    """The outcome of a quick pass of the grader over several puzzles."""

    done: NDArray[np.bool_]
    """Which were solved by named techniques. The others are graded one by one afterwards."""
    scores: NDArray[np.float64]
    levels: NDArray[Any]
    """Each level's place in `LEVELS`."""
    techniques: NDArray[np.int64]
    """Each hardest technique's place in `names`, or -1 if no step was taken."""
    names: Sequence[str]


class Workload(NamedTuple):
    """A seeded set of puzzles that `fastgrid bench` solves."""

    limit: int | None
    """How many solutions to look for."""
    puzzles: Callable[[Callable[..., Any], int], Sequence[Puzzle]]
    """It is given `fg.generate` with the kind filled in, and a seed."""


class Generator(Protocol):
    """Makes the candidates of one size and set of options. It is picklable, and shared by threads."""

    kind: str
    width: int
    height: int
    palette: Palette | None
    version: str
    """Changes whenever a seed's stream does, as in `nonogram/1`."""
    options: dict[str, Any]
    """The options that differ from their defaults."""
    most_puzzles: float
    """A bound on how many distinct puzzles exist, or infinity."""
    chunk: int
    """How many candidates make a call of `candidates` efficient: some tens of milliseconds."""

    def candidates(
        self, seed: int, start: int, count: int, deadline: Deadline
    ) -> tuple[Packed, NDArray[np.bool_]]:
        """Return candidates `start` to `start + count`, and which of them succeeded.

        Each depends only on the 64-bit seed, the options and its index. One that uses up its work
        budget fails. The count may be 0. Raises StoppedError when the deadline says so.
        """


class Catalogue(ABC):
    """A generator with a fixed list of candidates, `most_puzzles` long. Any past its end fail.

    Each puzzle has metadata of its own, and in colour a palette of its own, so its record is written from
    `puzzle`. The generator's `palette` then gives only the most colours, and their characters.
    """

    identity: int
    """How many bytes at the start of a packed puzzle tell it from others."""

    subjects: set[str]
    """All that its art shows, whatever the size and theme."""
    first_plain: int
    """The candidates from this one on are hardly worth solving."""

    @abstractmethod
    def puzzle(self, row: Packed, language: str | None) -> Puzzle:
        """Return one puzzle, with its solution and its own metadata."""

    @abstractmethod
    def for_a_pack(self, left_out: Collection[str]) -> Any:
        """Return a generator without some subjects, whose puzzles are graded as `shrunk` leaves them."""

    @abstractmethod
    def shrunk(self, puzzle: Puzzle) -> Puzzle:
        """Return one of its puzzles without the empty lines around it."""

    @abstractmethod
    def plainness(self) -> str | None:
        """What to tell a run that gets to `first_plain`, if anything."""

    @abstractmethod
    def shortage(self, found: int, proviso: str) -> str:
        """Say that the list gave only so many, and what would give more. `proviso` qualifies the number."""


class Engine(Protocol):
    """A kind whose clues are runs also has `solve_pictures(pictures, colours, limit)`, as `solve_packed`."""

    KIND: int
    """The address of its compiled `Kind`, through which `engine.calls` does all that takes one puzzle."""
    METHODS: tuple[str, ...]
    """How deep the reasoning may go, for a result's `stats`."""
    COUNTERS: tuple[str, ...]
    """The counts of work in those."""

    def finish(
        self,
        puzzle: Any,
        search: int,
        solutions: list[Grid],
        limit: int | None,
        deadline: Deadline,
        jobs: int,
    ) -> Result:
        """Go on by other strategies from the search that has stalled at an address, and these solutions."""

    def stats_table(
        self, work: NDArray[np.int64]
    ) -> tuple[Sequence[str], NDArray[Any], dict[str, NDArray[np.int64]]]:
        """Name `SolvedBlock.work`: the methods, the place of each row's among them, and the counters."""

    def pack(self, puzzles: Sequence[Any]) -> NDArray[Any]:
        """Return the clues end to end, as `Puzzles.packed` does."""

    def solve_packed(
        self, clues: NDArray[Any], shapes: NDArray[np.int64], limit: int | None, givens: Grid | None = None
    ) -> SolvedBlock:
        """Settle, as `solve` would, what a small, fixed amount of work can, without the GIL.

        `shapes` has each (height, width). `givens` has every puzzle's grid of them, end to end.
        """

    def judge_packed(
        self, clues: NDArray[Any], shapes: NDArray[np.int64], answers: Grid
    ) -> NDArray[np.bool_]:
        """Return which finished grids, laid end to end, obey their clues."""

    def grade_packed(self, clues: NDArray[Any], shapes: NDArray[np.int64]) -> GradedBlock:
        """Grade, as `grade` would, what a small amount of work can, without the GIL."""

    def mend(
        self, puzzle: Any, solutions: list[Grid], deadline: Deadline
    ) -> tuple[Puzzle, NDArray[np.bool_]]:
        """Return a unique puzzle near a draft that has these solutions, if any, and where they differ.

        It has its solution, and neither givens nor metadata.
        """

    def generator(self, width: int, height: int, **options: Any) -> Generator:
        """Raises InputError for a bad size or option, and ImpossibleError for what cannot exist."""
