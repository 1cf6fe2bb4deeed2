"""How near a finished grid comes to obeying its clues."""

from libc.stdint cimport int8_t

from fastgrid.engine.kind cimport Puzzle
from fastgrid.native.buffers cimport readable
from fastgrid.nonogram.clues cimport Run, count_runs, run_of, size_of


cdef bint meets_clue(const Puzzle* puzzle, int line, const int8_t* cells, int step) noexcept nogil:
    cdef int at, start = 0, runs = 0, size = size_of(puzzle, line)
    cdef Run run
    for at in range(1, size + 1):
        if at < size and cells[at * step] == cells[start * step]:
            continue
        if cells[start * step]:
            if runs == count_runs(puzzle, line):
                return False
            run, runs = run_of(puzzle, line, runs), runs + 1
            if run.length != at - start or run.value != cells[start * step]:
                return False
        start = at
    return runs == count_runs(puzzle, line)


def nearness(puzzle, grid):
    """Return 1 if every line meets its clue, and otherwise less, down to 0.

    Anybody can meet all the rows, or all the columns, so the worse of the two counts five times over.
    """
    cdef int line, height, width
    cdef double rows = 0, columns = 0
    height, width = puzzle._shape
    packed = puzzle._packed
    cdef const void* clues = readable(packed, packed.size, packed.itemsize)
    cdef Puzzle own = Puzzle(NULL, height, width, 0, puzzle._palette is not None, clues, NULL)
    cdef const int8_t* cells = <const int8_t*>readable(grid, height * width, 1)
    for line in range(height):
        rows += meets_clue(&own, line, cells + line * width, 1)
    for line in range(width):
        columns += meets_clue(&own, height + line, cells + line, width)
    rows, columns = rows / height, columns / width
    return rows * columns * min(rows, columns) ** 4
