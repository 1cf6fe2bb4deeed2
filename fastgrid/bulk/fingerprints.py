"""Fingerprints: the same for a puzzle and its turned and mirrored copies."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastgrid.bulk._hashes import hash_grids, hash_lines, least_of_turns
from fastgrid.bulk.chunks import chunks_of
from fastgrid.core.puzzles import Collection, Puzzles, columns_of
from fastgrid.core.records import PuzzleLike, as_puzzle

Keys = NDArray[np.uint64]

_COLOUR_SHIFT = 21  # a run is hashed as `length | (colour - 1) << _COLOUR_SHIFT`
_NUMBERS_SALT, _GIVENS_SALT = np.uint64(3), np.uint64(5)


def fingerprint(puzzle: PuzzleLike) -> str:
    """Return 16 hexadecimal digits that a puzzle shares with its turned and mirrored copies.

    It depends on the clues and givens alone, and is the same in every release.
    """
    return f"{_of_block(columns_of([as_puzzle(puzzle)], whole=False))[0]:016x}"


def fingerprints(puzzles: Collection) -> Iterator[Keys]:
    """Yield the fingerprints of any collection of puzzles, some at a time."""
    return (_of_block(block) for chunk in chunks_of(puzzles) for block in chunk.parsed())


def _of_block(puzzles: Puzzles) -> Keys:
    """Each clue field that a kind declares adds to the hashes of the rows, of the columns, or of both."""
    sides = np.zeros((2, len(puzzles), 2, 2), np.uint64)
    for key, (starts, numbers) in puzzles.fields().items():
        if puzzles.layouts[key] == "numbers":
            sides += hash_grids(numbers, puzzles.shapes) * _NUMBERS_SALT
        else:
            runs = numbers if numbers.ndim == 1 else numbers[:, 0] | (numbers[:, 1] - 1) << _COLOUR_SHIFT
            sides[int(puzzles.layouts[key] == "column runs")] += hash_lines(
                starts, runs, puzzles.sizes(key).copy()
            )
    if "givens" in puzzles.grids:
        present, cells = puzzles.grids["givens"]
        sides[:, present] += hash_grids(cells.astype(np.int32), puzzles.shapes[present]) * _GIVENS_SALT
    return least_of_turns(*sides)
