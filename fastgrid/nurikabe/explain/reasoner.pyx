"""Views and graders as Python sees them. Cells are counted row by row, with no walls."""

from libc.stdint cimport int8_t, int32_t, int64_t

from fastgrid.native.base cimport Meter
from fastgrid.native.buffers cimport readable, writable
from fastgrid.nurikabe.explain.grading cimport (
    EXPERT, MEDIUM, STUCK, TALLY_COUNT, Grader, advance, begin, find_what_ifs, init_grader, release_grader,
)
from fastgrid.nurikabe.explain.view cimport (
    EVERY_RULE, NO_TECHNIQUE, ONLY_ISLAND_FOR_A_SQUARE, ONLY_ISLAND_IN_REACH, SOLVER_RULES, View, cell_at,
    look, set_cells, set_numbers,
)

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import StoppedError
from fastgrid.core.tutor import UNFINISHED

cdef enum:
    QUICK_AREA = 2500  # a larger board could take too long without a look at the deadline

# Sets of techniques for `Reasoner.look`: those that a what-if follows, and the others.
BASIC, FURTHER = SOLVER_RULES, EVERY_RULE & ~SOLVER_RULES


cdef class Reasoner:
    """The memory for reasoning about one puzzle. Every call takes the position to start from."""

    cdef Grader grader
    cdef Meter meter
    cdef View* view
    cdef bytes numbers
    cdef object deadline

    def __cinit__(self, bytes numbers not None, tuple shape not None, deadline):
        cdef int height = shape[0], width = shape[1]
        if len(numbers) != 4 * width * height:
            raise ValueError("the numbers do not match the shape")
        self.numbers, self.deadline, self.view = numbers, deadline, &self.grader.view
        self.meter.deadline = <void*>deadline
        init_grader(&self.grader, width, height, &self.meter)
        set_numbers(self.view, <const int32_t*><const char*>numbers)

    def __dealloc__(self):
        release_grader(&self.grader)

    cdef const int8_t* cells_of(self, grid) except NULL:
        return <const int8_t*>readable(grid, self.view.width * self.view.height, 1)

    cdef int outer(self, int p) noexcept:
        return p - self.view.stride - p // self.view.stride if p else -1

    cdef int inner(self, int cell) noexcept:
        return cell + cell // self.view.width + self.view.stride + 1 if cell >= 0 else 0

    cdef int goal_of(self, int literal) noexcept:
        cdef int technique = self.view.technique[literal]
        if technique == ONLY_ISLAND_IN_REACH or technique == ONLY_ISLAND_FOR_A_SQUARE:
            return self.outer(cell_at(self.view, literal >> 1).goal)
        return -1

    def look(self, grid, int rules):
        """Return what some techniques, a bit for each, make of a position: a fault, and the deductions.

        A fault is None or (technique, cell). A deduction is (technique, anchor, goal, cell, value).
        """
        cdef View* v = self.view
        cdef int i, literal, p, sea, anchor
        set_cells(v, self.cells_of(grid))
        look(v, rules)
        if v.fault != NO_TECHNIQUE:
            return (v.fault, self.outer(v.fault_cell)), []
        deductions = []
        for i in range(v.deductions.size):
            literal = v.deductions.data[i]
            p, sea = literal >> 1, literal & 1
            anchor = self.outer(cell_at(v, p).anchor[sea])
            deductions.append((v.technique[literal], anchor, self.goal_of(literal), self.outer(p), sea))
        return None, deductions

    def shows(self, grid, int technique, int anchor, int goal, list cells not None, bint sea):
        """Return whether a technique makes these deductions or, if there are no cells, finds a fault."""
        cdef View* v = self.view
        cdef int cell, p
        set_cells(v, self.cells_of(grid))
        look(v, 1 << technique)
        for cell in cells:
            if not 0 <= cell < v.width * v.height:
                raise ValueError("the cell is outside the grid")
            p = self.inner(cell)
            if v.technique[2 * p + sea] == NO_TECHNIQUE or cell_at(v, p).anchor[sea] != self.inner(anchor):
                return False
            if self.goal_of(2 * p + sea) != goal:
                return False
        return len(cells) > 0 or v.fault != NO_TECHNIQUE

    def simplest_what_if(self, grid):
        """Return the cell and value that lead most simply to a contradiction, or None."""
        begin(&self.grader, <const int32_t*><const char*>self.numbers, self.cells_of(grid))
        with nogil:
            find_what_ifs(&self.grader, self.view.size)
        if self.grader.refuted.size == 0:
            return None
        return self.outer(self.grader.simplest >> 1), self.grader.simplest & 1

    def grade(self, grid):
        """Return the outcome, the level, the hardest technique and the tallies."""
        cdef Grader* g = &self.grader
        cdef int outcome
        begin(g, <const int32_t*><const char*>self.numbers, self.cells_of(grid))
        try:
            with nogil:
                outcome = advance(g, EXPERT)
        except StoppedError:
            outcome = UNFINISHED
        return outcome, g.level, g.hardest, [g.tallies[i] for i in range(TALLY_COUNT)]


def grade_block(numbers, shapes):
    """Reason with the direct techniques about puzzles that are laid end to end, and have no givens.

    Return a row for each: the outcome, the level, the hardest technique and the tallies.
    """
    cdef Py_ssize_t count = len(shapes), total = len(numbers), first = 0, last, k, height, width
    table, opening = np.zeros((count, 3 + TALLY_COUNT), np.int64), (numbers != 0).view(np.int8) - np.int8(1)
    cdef const int32_t* clues = <const int32_t*>readable(numbers, total, sizeof(int32_t))
    cdef const int8_t* cells = <const int8_t*>readable(opening, total, 1)
    cdef const int64_t* sizes = <const int64_t*>readable(shapes, 2 * count, sizeof(int64_t))
    cdef int64_t* row = <int64_t*>writable(table, table.size, sizeof(int64_t))
    cdef Reasoner reasoner
    cdef Grader* g
    while first < count:
        height, width, last = sizes[2 * first], sizes[2 * first + 1], first + 1
        while last < count and sizes[2 * last] == height and sizes[2 * last + 1] == width:
            last += 1
        reasoner = Reasoner(bytes(4 * height * width), (height, width), Deadline(None, None))
        g = &reasoner.grader
        with nogil:
            for _ in range(first, last):
                row[0] = STUCK
                if height * width <= QUICK_AREA:
                    begin(g, clues, cells)
                    row[0] = advance(g, MEDIUM)
                    row[1], row[2] = g.level, g.hardest
                    for k in range(TALLY_COUNT):
                        row[3 + k] = g.tallies[k]
                clues, cells, row = clues + height * width, cells + height * width, row + 3 + TALLY_COUNT
        first = last
    return table
