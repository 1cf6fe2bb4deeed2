"""Generated puzzles, packed."""

import operator
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk.stacks import of_grids, padded_runs
from fastgrid.core.columns import Coded, Grids
from fastgrid.core.deadline import Deadline
from fastgrid.core.engine import Catalogue, Generator, Packed
from fastgrid.core.grids import Grid
from fastgrid.core.kinds import puzzle_class
from fastgrid.core.palette import Palette
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.puzzles import Puzzles
from fastgrid.core.steps import Step
from fastgrid.core.stored import stored
from fastgrid.formats.records._steps import encode_steps
from fastgrid.formats.records.block_lines import numbered, split_lines
from fastgrid.tutoring import explain


@stored
class Batch(Sequence[Puzzle]):
    """Puzzles of one size, held in arrays. A Python object is made only when one is indexed."""

    def __init__(
        self,
        kind: str,
        shape: tuple[int, int],
        palette: Palette | None,
        version: str,
        options: dict[str, Any],
        seed: int,
        rows: Packed,
        indices: NDArray[np.int64],
        meta: dict[str, NDArray[Any]],
        steps: bool,
        language: str | None = None,
    ) -> None:
        """`rows` are as `Puzzle._unpack` takes them, and `meta` has a value of each key for each puzzle.

        That may include a "palette" of its own, and its "steps" if they were made under a deadline.
        """
        self._kind, self._shape, self._palette = kind, shape, palette
        self._version, self._options, self._seed = version, options, seed
        self._rows, self._indices, self._meta, self._steps = rows, indices, meta, steps
        self._language = language

    def _arguments(self) -> dict[str, Any]:
        names = "kind", "shape", "palette", "version", "options", "seed", "rows", "indices", "meta", "steps"
        return {name: getattr(self, f"_{name}") for name in (*names, "language")}

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def generator(self) -> str:
        """The generator's version and options, as in `nonogram/1 style=blobs`."""
        options = (f"{name}={_spelled(value)}" for name, value in sorted(self._options.items()))
        return " ".join((self._version, *options))

    @property
    def indices(self) -> NDArray[np.int64]:
        """Each puzzle's candidate number: the `start` that gives it first."""
        return self._indices.copy()

    @property
    def solutions(self) -> Grid:
        """A new array of shape (count, height, width)."""
        return self._grids()[1]

    @property
    def clues(self) -> dict[str, NDArray[Any]]:
        """New arrays under the clue keys of a record. Lists of runs are padded with zeros.

        In colour a run is a pair, so the arrays have one more axis.
        """
        layouts, grids = puzzle_class(self._kind)._CLUES, self._grids()[0]
        return {
            key: grids
            if layout == "numbers"
            else padded_runs(grids, layout == "column runs", bool(self._palette))
            for key, layout in layouts.items()
        }

    @property
    def palette(self) -> Palette | None:
        """For the style pictures, only a stand-in: there, each puzzle has the colours of its subject."""
        return self._palette

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> "Batch": ...
    def __getitem__(self, index: Any) -> "Puzzle | Batch":
        if isinstance(index, (slice, list)) or (isinstance(index, (Sequence, np.ndarray)) and np.ndim(index)):
            return self._chosen(index)
        at = operator.index(index)
        meta = {"id": f"{self._seed}-{self._indices[at]}", "seed": self._seed, "generator": self.generator}
        puzzle = self._puzzle(at, meta)
        if self._steps:
            puzzle._meta["steps"] = [step.as_dict() for step in self._steps_of(at)]
        return puzzle

    def _chosen(self, index: Any) -> "Batch":
        if not isinstance(index, slice):
            index = np.asarray(index) if len(index) else np.empty(0, np.int64)
            if index.ndim != 1 or index.dtype.kind not in "biu":
                raise TypeError("a batch takes an index, a slice, or a list of indices or of bools")
        meta = {key: values[index] for key, values in self._meta.items()}
        chosen: dict[str, Any] = {"rows": self._rows[index], "indices": self._indices[index], "meta": meta}
        return Batch(**self._arguments() | chosen)

    def _followed_by(self, others: list["Batch"]) -> "Batch":
        """Join batches of one run."""
        if not others:
            return self
        parts = [self, *others]
        joined: dict[str, Any] = {
            "rows": np.concatenate([part._rows for part in parts]),
            "indices": np.concatenate([part._indices for part in parts]),
            "meta": {key: np.concatenate([part._meta[key] for part in parts]) for key in self._meta},
        }
        return Batch(**self._arguments() | joined)

    def _grids(self, rows: Packed | None = None) -> tuple[NDArray[Any], Grid]:
        rows = self._rows if rows is None else rows
        return puzzle_class(self._kind)._unpack(rows, self._shape, self._palette is not None)

    def _parts(self, size: int) -> list["Batch"]:
        return [self[at : at + size] for at in range(0, len(self), size)]

    def _clues(self) -> list[Puzzles]:
        """Return the columns that an engine needs. Until now, no clue has been worked out."""
        return [of_grids(self._kind, self._palette, self._grids()[0])]

    def _records(self) -> list[Puzzles]:
        """Return every column of the records: in one block, unless each puzzle has its own palette."""
        if "palette" in self._meta and len(self) > 1:
            return [block for part in self._parts(1) for block in part._records()]
        own, (grids, solutions), count = dict(self._meta), self._grids(), len(self)
        puzzles = of_grids(self._kind, own.pop("palette", [self._palette])[0], grids)
        puzzles.grids = {"solution": Grids(np.ones(count, np.bool_), solutions.ravel())}
        puzzles.meta = {
            "id": numbered(f"{self._seed}-", self._indices),
            "seed": Coded.constant(self._seed, count),
            "generator": Coded.constant(self.generator, count),
            **{key: Coded.distinct(values.tolist()) for key, values in own.items() if key != "steps"},
        }
        if self._steps:
            lines = [encode_steps(self._steps_of(at)) for at in range(count)]
            puzzles.meta["steps"] = split_lines(b"\n".join([*lines, b""]), np.arange(count))
        return [puzzles]

    def _puzzle(self, at: int, meta: dict[str, Any]) -> Puzzle:
        meta |= {key: values.item(at) for key, values in self._meta.items() if key != "steps"}
        grids, solutions = self._grids(self._rows[at][None])
        palette = meta.pop("palette", self._palette)
        return puzzle_class(self._kind)._generated(grids[0], solutions[0], palette, meta)

    def _steps_of(self, at: int) -> list[Step]:
        if "steps" in self._meta:
            return list(self._meta["steps"][at])
        return explain(self._puzzle(at, {}), language=self._language)

    def _explain_within(self, deadline: Deadline) -> None:
        """Make every puzzle's steps now, or raise StoppedError."""
        steps = np.empty(len(self), object)
        for at in range(len(self)):
            steps[at] = explain(self._puzzle(at, {}), cancel=deadline, language=self._language)
            deadline.insist()
        self._meta["steps"] = steps

    def __repr__(self) -> str:
        height, width = self._shape
        return f"<Batch of {len(self):,} {self._kind} puzzles, {width}x{height}, seed {self._seed}>"


def batch_of(
    generator: Generator,
    seed: int,
    rows: Packed,
    indices: NDArray[np.int64],
    steps: bool,
    language: str | None,
) -> Batch:
    """Take from a generator all that its rows need, so that the batch does not hold on to it."""
    meta: dict[str, NDArray[Any]] = {}
    if isinstance(generator, Catalogue):
        made = [generator.puzzle(row, language) for row in rows]
        own = [{**puzzle.meta, **({"palette": puzzle.palette} if puzzle.palette else {})} for puzzle in made]
        meta = {key: np.fromiter((each[key] for each in own), object) for key in (own[0] if own else ())}
        rows = rows[:, : generator.identity]
        rows = rows if generator.palette else np.packbits(rows, axis=1, bitorder="little")
    elif level := getattr(generator, "level", None):
        rows, hundredths = rows[:, :-2], rows[:, -2:].copy().view("<u2").ravel()
        meta = {"level": np.full(len(rows), level.value, object), "score": hundredths / 100}
    about = (generator.height, generator.width), generator.palette, generator.version, generator.options
    return Batch(generator.kind, *about, seed, rows, indices, meta, steps, language)


def _spelled(value: object) -> str:
    """Write an option's value in a generator's name: commas part numbers, and slashes the rows of a grid."""
    if not isinstance(value, list):
        return str(value)
    return ("/" if isinstance(value[0], str) else ",").join(map(str, value))
