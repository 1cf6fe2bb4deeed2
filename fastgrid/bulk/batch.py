"""Generated puzzles, packed."""

import operator
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Block, Generator, Packed, Stack
from fastgrid.core.grids import Grid
from fastgrid.core.palette import Palette, chars_of
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.steps import Step
from fastgrid.formats.records._runs import list_runs
from fastgrid.nonogram.picture_kernels import pack_pictures
from fastgrid.tutoring import explain


class Batch(Stack, Sequence[Puzzle]):
    """Puzzles of one size, held in arrays. A Python object is made only when one is indexed."""

    _explained: dict[int, list[Step]] | None = None
    """Steps by candidate number, if they were made under a deadline. Otherwise indexing makes them."""

    def __init__(
        self, generator: Generator, seed: int, rows: Packed, indices: NDArray[np.int64], steps: bool = False
    ) -> None:
        self._generator, self._seed, self._rows, self._indices = generator, seed, rows, indices
        self._steps, self._kind, self._chars = steps, generator.kind, chars_of(generator.palette)
        self._shape = generator.height, generator.width

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def generator(self) -> str:
        """The generator's version and options, as in `nonogram/1 style=blobs`."""
        options = (f"{name}={_spelled(value)}" for name, value in sorted(self._generator.options.items()))
        return " ".join((self._generator.version, *options))

    @property
    def indices(self) -> NDArray[np.int64]:
        """Each puzzle's candidate number: the `start` that gives it first."""
        return self._indices.copy()

    @property
    def solutions(self) -> Grid:
        """A new array of shape (count, height, width)."""
        return self._generator.solutions(self._rows)

    @property
    def clues(self) -> dict[str, NDArray[Any]]:
        """New arrays under the clue keys of a record. Lists of runs are padded with zeros.

        In colour a run is a pair, so the arrays have one more axis.
        """
        return {
            key: grids if layout == "numbers" else self._padded_runs(grids, layout == "column runs")
            for key, layout, grids in self._generator.clue_fields(self._rows, self.solutions)
        }

    @property
    def palette(self) -> Palette | None:
        """For the style pictures, only a stand-in: there, each puzzle has the colours of its subject."""
        return self._generator.palette

    def _padded_runs(self, grids: Grid, by_column: bool) -> NDArray[np.int16]:
        lines, size = grids.shape[:0:-1] if by_column else grids.shape[1:]
        room = (size, 2) if self.palette else ((size + 1) // 2,)
        padded, step = np.zeros((len(grids), lines, *room), np.int16), 1 + (1 << 22) // (lines * size)
        for at in range(0, len(grids), step):
            starts, lengths, colours = list_runs(grids[at : at + step], by_column, self.palette is not None)
            used = np.arange(room[0]) < np.diff(starts).reshape(-1, lines, 1)
            padded[at : at + step][used] = lengths if colours is None else np.column_stack((lengths, colours))
        return padded

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> "Batch": ...
    def __getitem__(self, index: int | slice) -> "Puzzle | Batch":
        if isinstance(index, slice):
            rows = np.ascontiguousarray(self._rows[index])
            part = Batch(self._generator, self._seed, rows, self._indices[index], self._steps)
            part._explained = self._explained
            return part
        at = operator.index(index)
        meta = {"id": f"{self._seed}-{self._indices[at]}", "seed": self._seed, "generator": self.generator}
        puzzle = self._generator.puzzle(self._rows[at], meta)
        if self._steps:
            steps = [step.as_dict() for step in self._steps_of(at)]
            return puzzle._replace(meta={**puzzle.meta, "steps": steps})
        return puzzle

    def _steps_of(self, at: int) -> list[Step]:
        if self._explained is None:
            return explain(self._generator.puzzle(self._rows[at], {}))
        return self._explained[int(self._indices[at])]

    def _explain_within(self, deadline: Deadline) -> None:
        """Make every puzzle's steps now, or raise StoppedError."""
        self._explained = {}
        for row, index in zip(self._rows, self._indices.tolist(), strict=True):
            self._explained[index] = explain(self._generator.puzzle(row, {}), cancel=deadline)
            deadline.insist()

    def _solve_quickly(self, limit: int | None) -> Block:
        return self._generator.solve_quickly(self._rows, limit)

    def _judge(self, answers: Grid) -> NDArray[np.bool_]:
        return self._generator.judge(self._rows, answers)

    def _packed(self) -> NDArray[Any]:
        _, layout, grids = self._generator.clue_fields(self._rows, self.solutions)[0]
        colours = len(self.palette) - 1 if self.palette else None
        return grids.ravel() if layout == "numbers" else pack_pictures(grids, colours)

    def __repr__(self) -> str:
        maker = self._generator
        return (
            f"<Batch of {len(self):,} {maker.kind} puzzles, {maker.width}x{maker.height}, seed {self._seed}>"
        )


def _spelled(value: object) -> str:
    """Write an option's value in a generator's name: commas part numbers, and slashes the rows of a grid."""
    if not isinstance(value, list):
        return str(value)
    return ("/" if isinstance(value[0], str) else ",").join(map(str, value))
