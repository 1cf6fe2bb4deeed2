"""The line solver on grids of options."""

import numpy as np

from fastgrid.native.kernels import inline, inner, kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.word_kernels import ONE, ZERO, lowest_bit, signed
from fastgrid.nonogram.clue_kernels import clue_of, colours_of, place_line, run_of
from fastgrid.nonogram.line.scalar_kernels import PLANES, offset_range, scratch_words, slack_of, solve_line

_WORK_A_CALL = 400_000


@kernel("int64", "int64")
def scratch_size(side: int, inks: int) -> int:
    return 2 * PLANES + scratch_words(side, inks)


@inline
def _by_ends(runs: Span, count: int, size: int, slack: int, scratch: Span, out: Span, step: int) -> None:
    """Allow each run's colour from its leftmost to its rightmost place, and only it where those meet."""
    for i in range(size):
        out[i * step] = 1
    base = 0
    for j in range(count):
        (length, gap, ink), (least, most) = run_of(runs, j), offset_range(scratch, slack, j)
        for i in range(base + least, base + most + length):
            out[i * step] = (0 if base + most <= i < base + least + length else out[i * step]) | (2 << ink)
        base += length + gap


@inner
def _narrow(
    clues: Span, line: int, cells: Span, step: int, by_ends: bool, out: Span, out_step: int, words: Span
) -> bool:
    """Write the options that a line's clue leaves of its cells. Return False if it has no placement."""
    (runs, count), inks, size = (
        clue_of(clues, line),
        colours_of(clues),
        clues[1] if line < clues[0] else clues[0],
    )
    used, slack, solved = (size + 63) >> 6, slack_of(runs, count, size), words + PLANES
    for plane in range(inks + 1):
        value = plane + 1 if plane < inks else 0
        for w in range(used):
            bits = ZERO
            for i in range(min(64, size - 64 * w)):
                bits |= np.uint64((cells[(64 * w + i) * step] >> value) & 1) << i
            words[plane * used + w] = bits
    if slack < 0 or not solve_line(runs, count, size, inks, words, used, solved, solved + PLANES):
        return False
    if by_ends:
        _by_ends(runs, count, size, slack, solved + PLANES, out, out_step)
        for i in range(size):
            out[i * out_step] &= cells[i * step]
        return True
    for i in range(size):
        out[i * out_step] = 0
    for plane in range(inks + 1):
        for w in range(used):
            bits = solved[plane * used + w]
            while bits != ZERO:
                out[(64 * w + lowest_bit(bits)) * out_step] |= 2 << plane if plane < inks else 1
                bits &= bits - ONE
    return True


@kernel("const int64[]", "int64", "const uint32[]", "uint32[]", "uint64[]")
def narrow(clues: Span, line: int, cells: Span, out: Span, scratch: Span) -> bool:
    return _narrow(span(clues), line, span(cells), 1, False, span(out), 1, span(scratch))


@kernel("const int64[]", "const uint32[]", "const uint32[]", "boolean", "uint32[]", "uint32[]", "uint64[]")
def look(
    clues: Span, options: Span, seen: Span, by_ends: bool, across: Span, down: Span, scratch: Span
) -> tuple[int, int]:
    """Narrow each line that differs from `seen`. Return one with no placement or -1, and the numbers read."""
    height, width, read = signed(clues[0]), signed(clues[1]), 0
    for line in range(height + width):
        origin, step, size = place_line(height, width, line)
        cells, changed, open_cells = span(options) + origin, 0, 0
        for i in range(size):
            changed |= signed(cells[i * step]) ^ span(seen)[origin + i * step]
            open_cells |= signed(cells[i * step]) & (cells[i * step] - 1)
        if changed:
            out = (span(across) if line < height else span(down)) + origin
            if not _narrow(span(clues), line, cells, step, by_ends, out, step, span(scratch)):
                return line, read
            read += clue_of(span(clues), line)[1] + 2 if open_cells else 0
    return -1, read


@inline
def _refute(
    clues: Span, grid: Span, due: Span, changes: Span, narrowed: Span, words: Span
) -> tuple[int, int]:
    """Follow the due lines in waves. Return the wave that has a contradiction or 0, and the work done."""
    height, width = signed(clues[0]), signed(clues[1])
    waves, work, count, fits = 0, 0, 1, True
    while count and fits:
        waves, count = waves + 1, 0
        for line in range(height + width):
            if due[line] and fits:
                origin, step, size = place_line(height, width, line)
                fits, work = _narrow(clues, line, grid + origin, step, False, narrowed, 1, words), work + size
                for i in range(size if fits else 0):
                    changes[2 * count], changes[2 * count + 1] = origin + i * step, narrowed[i]
                    count += narrowed[i] != grid[origin + i * step]
            due[line] = 0
        for k in range(count if fits else 0):
            cell = signed(changes[2 * k])
            grid[cell] &= changes[2 * k + 1]
            due[cell // width] = due[height + cell % width] = 1
    return 0 if fits else waves, work


@kernel("const int64[]", "const uint32[]", "int64", "uint8[]", "uint32[]", "uint64[]")
def try_values(clues: Span, options: Span, start: int, waves: Span, room: Span, scratch: Span) -> int:
    """Suppose each option of each undecided cell, and note after how many waves it fails, if it does.

    It does a slice of the work from cell `start` on, and returns the next cell. `room` is zeroed, and
    has five items a cell and two more than twice the lines.
    """
    area, lines, values = len(options), clues[0] + clues[1], colours_of(span(clues)) + 1
    due, narrowed, grid = span(room), span(room) + lines, span(room) + 2 * lines
    cell, work = start, 0
    while cell < area and work < _WORK_A_CALL:
        left = signed(options[cell])
        for value in range(values if left & (left - 1) else 0):
            if (left >> value) & 1:
                for at in range(area):
                    grid[at] = options[at]
                grid[cell] = 1 << value
                due[cell // clues[1]] = due[clues[0] + cell % clues[1]] = 1
                failed, spent = _refute(span(clues), grid, due, grid + area, narrowed, span(scratch))
                waves[cell * values + value], work = min(failed, 255), work + spent + (area >> 5)
        cell += 1
    return cell
