"""The one-line kernel in a compiled loop, to time it without Python's call."""

from typing import Any

import numpy as np

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.nonogram.line.single_kernels import line_words, narrow_line


def narrow_each(clues: Any, known: Any, overlap: bool) -> Any:
    cells = known.copy()
    scratch = np.empty(line_words(known.shape[1], 1), np.uint64)
    _loop(clues.ravel(), clues.shape[1], cells.ravel(), known.shape[1], overlap, scratch)
    return cells


@kernel("const int32[]", "int64", "int8[]", "int64", "boolean", "uint64[]")
def _loop(clues: Span, most: int, cells: Span, width: int, overlap: bool, scratch: Span) -> None:
    for line in range(len(cells) // width):
        runs, count = span(clues) + line * most, 0
        for j in range(most):
            count += runs[j] > 0
        narrow_line(runs, count, span(cells) + line * width, width, overlap, span(scratch))
