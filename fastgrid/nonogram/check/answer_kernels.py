"""Judging many finished grids in one call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.clue_kernels import meets_clues_quickly


def judge_packed(clues: NDArray[Any], shapes: NDArray[np.int64], answers: Grid) -> NDArray[np.bool_]:
    right = np.empty(len(shapes), np.bool_)
    _judge_all(clues, answers, right, np.empty(128, np.uint64))
    return right


@kernel("const clue[]", "const int8[]", "boolean[]", "uint64[]")
def _judge_all(packed: Span, answers: Span, right: Span, lines: Span) -> None:
    clues, at = span(packed), 0
    for index in range(len(right)):
        height, width = clues[0], clues[1]
        right[index] = meets_clues_quickly(span(answers) + at, clues, span(lines))
        at += height * width
        clues += clues[height + width + 2]
