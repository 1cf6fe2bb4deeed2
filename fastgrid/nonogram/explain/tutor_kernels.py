"""The sheet as Python sees it."""

import numpy as np

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import bit, lowest_bit, popcount, signed
from fastgrid.nonogram.explain.grading_kernels import SLICE, advance
from fastgrid.nonogram.explain.plain_kernels import PLAIN, apply_plain
from fastgrid.nonogram.explain.position_kernels import (
    ALL_PLACEMENTS,
    LONG_WHAT_IF,
    QUEUED,
    WORK,
    decide,
    look_closely,
    look_plainly,
    open_sheet,
    plane,
    wipe,
)
from fastgrid.nonogram.explain.what_if_kernels import begin_sweep, sweep

NOTHING = 1 << 30

_SHEET = "uint64[]", "const int32[]"


@kernel(*_SHEET)
def start(memory: Span, clues: Span) -> None:
    wipe(open_sheet(span(memory), span(clues)))


@kernel(*_SHEET, "int64[]")
def fix(memory: Span, clues: Span, marks: Span) -> None:
    sheet = open_sheet(span(memory), span(clues))
    for mark in marks:
        decide(sheet, mark)


@kernel(*_SHEET)
def reason(memory: Span, clues: Span) -> int:
    sheet = open_sheet(span(memory), span(clues))
    return advance(sheet, LONG_WHAT_IF, True, sheet.counters[WORK] + SLICE)


@kernel(*_SHEET, "int64")
def try_what_ifs(memory: Span, clues: Span, stage: int) -> bool:
    """Begin a sweep, or with stage 0 go on with it. Return whether it is over."""
    sheet = open_sheet(span(memory), span(clues))
    if stage:
        begin_sweep(sheet, stage)
    return sweep(sheet, True, sheet.counters[WORK] + SLICE)


@kernel(*_SHEET, "int64[]")
def rank_lines(memory: Span, clues: Span, ranks: Span) -> None:
    """Rank each changed line by its easiest technique, and then by the cells that this gives.

    A rank is -1 if the line is broken, and NOTHING if it has nothing to give.
    """
    sheet = open_sheet(span(memory), span(clues))
    for k in range(sheet.counters[QUEUED]):
        line = signed(sheet.queue[k])
        sheet.queued[line] = 0
        news = look_closely(sheet, line, False)
        ranks[line] = NOTHING if news == 0 else -1
        if news > 0:
            technique = lowest_bit(look_plainly(sheet, line) | 1 << ALL_PLACEMENTS)
            cells = plane(sheet, sheet.masks, technique, 0)
            if technique == ALL_PLACEMENTS:
                cells = plane(sheet, sheet.found, line, 0)
            ranks[line] = technique << 11 | 2047
            for w in range(2 * sheet.words):
                ranks[line] -= popcount(cells[w])
    sheet.counters[QUEUED] = 0


@kernel("int32[]", "int8[]", "uint64[]", "int8[]", "int32[]")
def name_cells(runs: Span, cells: Span, scratch: Span, techniques: Span, bounds: Span) -> None:
    """Write the easiest plain technique that decides each cell of a line, or else PLAIN.

    `scratch` is zeroed, with `2 * (PLAIN + 1)` words for each 64 cells, and for the rest.
    """
    size = len(cells)
    words = (size >> 6) + 1
    known, masks = span(scratch), span(scratch) + 2 * words
    for i in range(size):
        known[max(cells[i], 0) * words + (i >> 6)] |= np.uint64(cells[i] >= 0) << (i & 63)
    apply_plain(span(runs), len(runs), size, known, words, masks, span(bounds))
    for i in range(size):
        techniques[i] = PLAIN
        for k in range(2 * PLAIN - 1, -1, -1):
            if bit(masks + k * words, i):
                techniques[i] = k >> 1
