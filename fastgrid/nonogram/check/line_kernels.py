"""Judging each line of a position by its clue."""

from fastgrid.native.kernels import inline, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ONE, ZERO, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import clue_of, colours_of, place_line, run_of
from fastgrid.nonogram.line.scalar_kernels import OFFSETS, slack_of
from fastgrid.nonogram.line.single_kernels import SCRATCH, line_words, solve_cells

_DONE, _OPEN, _BROKEN = range(3)  # as `Progress` in `engine/report.pxd`


@kernel("const clue[]")
def scratch_size(packed: Span) -> int:
    clues = span(packed)
    return line_words(signed(max(clues[0], clues[1])), colours_of(clues))


@inline
def _is_filled(cells: Span, step: int, length: int, value: int, offsets: Span, words: int) -> bool:
    """Whether a run's cells already have its value, at each of its offsets."""
    for w in range(words):
        left = offsets[w]
        while left != ZERO:
            start = 64 * w + lowest_bit(left)
            left &= left - ONE
            for i in range(start, start + length):
                if cells[i * step] != value:
                    return False
    return True


@kernel("uint64[]", "const clue[]", "const int8[]", "int64", "int8[]")
def judge_line(scratch: Span, packed: Span, state: Span, line: int, finished: Span) -> int:
    """Return a line's progress, and write whether each of its runs is filled wherever it may lie.

    It is done once its filled cells make its clue, and broken once no placement fits it.
    """
    clues = span(packed)
    (runs, count), (origin, step, size) = clue_of(clues, line), place_line(clues[0], clues[1], line)
    cells = span(state) + origin
    if not solve_cells(runs, count, colours_of(clues), cells, step, size, span(scratch)):
        return _BROKEN
    words, base, done = (slack_of(runs, count, size) >> 6) + 1, 0, True
    for j in range(count):
        (length, gap, colour), offsets = run_of(runs, j), span(scratch) + (SCRATCH + OFFSETS + j * words)
        finished[j] = _is_filled(cells + base * step, step, length, colour + 1, offsets, words)
        base, done = base + length + gap, done and finished[j] != 0
    return _DONE if done else _OPEN
