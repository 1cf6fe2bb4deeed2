"""Judging many finished grids in one call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import Span, as_words, span
from fastgrid.native.word_kernels import ONE, ZERO, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import clue_room, coloured, meets_clues, pack_clues

_GATHER = np.uint64(0x0102040810204080)  # moves the lowest bit of each byte into the top byte
_BYTE = np.uint64(255)


def judge_packed(clues: NDArray[Any], shapes: NDArray[np.int64], answers: Grid) -> NDArray[np.bool_]:
    right = np.empty(len(shapes), np.bool_)
    _judge_all(clues, answers[:0], answers, right, np.empty(128, np.uint64))
    return right


def judge_pictures(pictures: Grid, colours: int | None, answers: Grid) -> NDArray[np.bool_]:
    """Judge by the clues of each picture."""
    count, height, width = pictures.shape
    clues, right = clue_room(height, width, colours), np.empty(count, np.bool_)
    _judge_all(clues, pictures.ravel(), answers, right, np.empty(128, np.uint64))
    return right


@inline
def _meets_by_words(cells: Span, clues: Span, lines: Span) -> bool:
    """As `meets_clues`, for black and white of 8 to 63 columns and up to 63 rows. Each line becomes a word.

    Cells are read eight at a time, and a row's last eight overlap those before.
    """
    height, width = signed(clues[0]), signed(clues[1])
    for line in range(height + width):
        lines[line] = ZERO
    for block in range((width + 7) >> 3):
        left = min(8 * block, width - 8)
        for band in range((height + 7) >> 3):
            down = ZERO  # byte i is eight cells of column `left + i`
            for row in range(8 * band, min(8 * band + 8, height)):
                eight = as_words(cells + row * width + left)[0]
                lines[row] |= (eight * _GATHER >> 56) << left
                down |= eight << (row & 7)
            for i in range(8):
                lines[height + left + i] |= ((down >> (8 * i)) & _BYTE) << (8 * band)
    wrong = 0
    for line in range(height + width):
        edges = lines[line] ^ (lines[line] << 1)  # where each run starts, and the cell after it
        if popcount(edges) != 2 * (clues[line + 3] - clues[line + 2]):
            return False
        for at in range(clues[line + 2], clues[line + 3]):
            after = edges & (edges - ONE)
            wrong |= (signed(lowest_bit(after)) - signed(lowest_bit(edges))) ^ clues[at]
            edges = after & (after - ONE)
    return wrong == 0


@kernel("clue[]", "const int8[]", "const int8[]", "boolean[]", "uint64[]")
def _judge_all(packed: Span, pictures: Span, answers: Span, right: Span, lines: Span) -> None:
    clues, at = span(packed), 0
    for index in range(len(right)):
        height, width = clues[0], clues[1]
        if len(pictures):
            pack_clues(span(pictures) + at, clues)
        if coloured(clues) or not 8 <= width < 64 or height >= 64:
            right[index] = meets_clues(span(answers) + at, clues)
        else:
            right[index] = _meets_by_words(span(answers) + at, clues, span(lines))
        at += height * width
        if not len(pictures):
            clues += clues[height + width + 2]
