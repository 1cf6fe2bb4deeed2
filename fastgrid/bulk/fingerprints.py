"""Fingerprints: the same for a puzzle and its turned and mirrored copies."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk._hashes import hash_lines, hash_packed, least_of_turns
from fastgrid.bulk.batch import Batch
from fastgrid.bulk.solve.chunks import chunks_of, clues_of, kind_of, shapes_of
from fastgrid.core.kinds import puzzle_class
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.records import as_puzzle
from fastgrid.formats.records._runs import list_runs

Keys = NDArray[np.uint64]

_COLOUR_SHIFT = 21  # a run is hashed as `length | (colour - 1) << _COLOUR_SHIFT`
_SALTS = {"clues": np.uint64(3), "givens": np.uint64(5)}


def fingerprint(puzzle: Puzzle | Mapping[str, Any]) -> str:
    """Return 16 hexadecimal digits that a puzzle shares with its turned and mirrored copies.

    It depends on the clues and givens alone, and is the same in every release.
    """
    return f"{next(fingerprints([as_puzzle(puzzle)]))[0]:016x}"


def fingerprints(puzzles: Iterable[Puzzle]) -> Iterator[Keys]:
    """Yield the fingerprints of any collection of puzzles, some at a time."""
    for chunk in chunks_of(puzzles):
        if isinstance(chunk, Batch):
            yield _of_batch(chunk)
            continue
        are_runs = len(puzzle_class(kind_of(chunk))._CLUES) == 2
        sides = hash_packed(clues_of(chunk), shapes_of(chunk), are_runs)
        sides *= np.uint64(1) if are_runs else _SALTS["clues"]
        for at, puzzle in enumerate(chunk if isinstance(chunk, list) else ()):
            if puzzle.givens is not None:
                sides[:, at] += np.concatenate(list(_of_grids(puzzle.givens[None], "givens")))
        yield least_of_turns(*sides)


def _of_batch(batch: Batch) -> Keys:
    sides: list[Keys] = []
    for _, layout, grids in batch._clue_fields():
        if layout == "numbers":
            sides += _of_grids(grids, "clues")
            continue
        starts, lengths, colours = list_runs(grids, layout == "column runs", batch.palette is not None)
        runs = lengths.astype(np.int32)
        if colours is not None:
            runs |= (colours.astype(np.int32) - 1) << _COLOUR_SHIFT
        sides.append(hash_lines(starts, runs, (len(starts) - 1) // len(batch)))
    return least_of_turns(*sides)


def _of_grids(grids: NDArray[Any], role: str) -> Iterator[Keys]:
    """Yield the hashes of the rows, and then of the columns."""
    for turned in (grids, grids.transpose(0, 2, 1)):
        starts = np.arange(0, turned.size + 1, turned.shape[2], dtype=np.int32)
        numbers = np.ascontiguousarray(turned, np.int32).ravel()
        yield hash_lines(starts, numbers, turned.shape[1]) * _SALTS[role]
