"""The nonogram engine as one unit. What `fastgrid_describe_nonogram` reaches needs no Python."""

from libc.stdint cimport int8_t, int64_t, uint8_t, uintptr_t
from libc.string cimport memcpy

from fastgrid.engine.kind cimport UNFINISHED, Entry, Generator, Kind, Option, Puzzle
from fastgrid.engine.report cimport Report, free_report
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.host cimport open_job, raise_failure
from fastgrid.native.job cimport Job
from fastgrid.nonogram.blocks cimport Block, grade_each, read_size, solve_each
from fastgrid.nonogram.check.checking cimport check
from fastgrid.nonogram.clues cimport measure
from fastgrid.nonogram.explain.proofs cimport next_steps
from fastgrid.nonogram.explain.survey cimport survey
from fastgrid.nonogram.explain.tutor cimport Grading, close_tutor, grade, open_tutor
from fastgrid.nonogram.generate.candidates cimport candidates, unpack
from fastgrid.nonogram.generate.recipes cimport Maker, close_generator, open_generator
from fastgrid.nonogram.names cimport own_names
from fastgrid.nonogram.running cimport KERNELS, kernel_names
from fastgrid.nonogram.solve cimport searching
from fastgrid.nonogram.solve.solving cimport propagate, solve

import numpy as np

from fastgrid.native.choice import address_named


cdef public void fastgrid_describe_nonogram(Kind* kind) noexcept nogil:
    kind.names, kind.kernels, kind.measure = own_names(), kernel_names(), measure
    kind.solve, kind.close_search = solve, searching.close_search
    kind.propagate, kind.check = propagate, check
    kind.open_tutor, kind.close_tutor, kind.opening = open_tutor, close_tutor, NULL
    kind.next_steps, kind.survey, kind.grade = next_steps, survey, grade
    kind.open_generator, kind.close_generator = open_generator, close_generator
    kind.candidates, kind.unpack = candidates, unpack


# The rest is Python as its host.

cdef Kind nonogram
cdef Entry[KERNELS][2] entries


cdef Entry kernel(int number, bint wide) noexcept nogil:
    # As in `native/host.pxd`, an exception stays pending while the engine returns.
    cdef int (*find)(int, bint) noexcept nogil
    if entries[number][wide] == NULL:
        (<void**>&find)[0] = <void*>find_kernel
        find(number, wide)
    return entries[number][wide]


cdef int find_kernel(int number, bint wide) except -1 with gil:
    entries[number][wide] = <Entry><uintptr_t>address_named(nonogram.kernels.decode().split()[number], wide)
    return 0


fastgrid_describe_nonogram(&nonogram)
nonogram.kernel = kernel

KIND = <uintptr_t>&nonogram
METHODS = "lines", "probes", "guesses"
COUNTERS = "line_solves", "probes", "guesses"


cdef Puzzle first_in(clues) except *:
    """The first puzzle of some packed clues, with its size still to be read."""
    return Puzzle(&nonogram, 0, 0, 2, clues.itemsize == 8, readable(clues, clues.size, clues.itemsize), NULL)


def solve_block(block, clues, bint of_pictures, int64_t limit):
    """Settle what a short search can, as `blocks.pxd` says."""
    cdef Py_ssize_t count = len(block.found), area = block.cells.size
    cdef Block arrays = Block(
        <int8_t*>writable(block.found, count, 1), <uint8_t*>writable(block.complete, count, 1),
        <int64_t*>writable(block.work, len(COUNTERS) * count, 8), <int8_t*>writable(block.cells, area, 1),
        <int8_t*>writable(block.second, area, 1), <int8_t*>writable(block.known, area, 1),
    )
    cdef Puzzle puzzle = first_in(clues)
    cdef Job job
    open_job(&job, None)
    with nogil:
        solve_each(&job, puzzle, count, of_pictures, limit, arrays)
    if job.failure:
        raise_failure(&job)


def grade_block(clues, Py_ssize_t count, bint to_the_end=False):
    """Return the fields of each puzzle's `Grading` as a row, and its score. Some may be left UNFINISHED."""
    table, scores = np.zeros((count, sizeof(Grading) // 8), np.int64), np.zeros(count)
    table[:, 1] = UNFINISHED
    cdef Grading* gradings = <Grading*>writable(table, table.size, 8)
    cdef double* written = <double*>writable(scores, count, 8)
    cdef Puzzle puzzle = first_in(clues)
    cdef Job job
    open_job(&job, None)
    with nogil:
        grade_each(&job, puzzle, count, to_the_end, gradings, written)
    if job.failure:
        raise_failure(&job)
    return table, scores


def usual_steering(int side, int colours, int level):
    """Return the fields of a graded generator's Recipe and Steering, for `bench/steering.py` to vary."""
    cdef Option[2] options = [Option(b"colours", colours), Option(b"difficulty", level)]
    cdef Report refusal = Report(NULL, 0, 0, False)
    cdef Generator* generator = open_generator(&nonogram, side, side, options, 2, &refusal)
    free_report(&refusal)
    if generator == NULL:
        raise ValueError("there is no such generator")
    cdef Maker maker = (<Maker*>generator)[0]
    close_generator(generator)
    return maker.recipe, maker.steering


cdef class Search:
    """A search for the portfolio to run in slices: a new one, or the one that stalled at an address."""

    cdef searching.Search* search
    cdef bint is_own
    cdef object puzzle
    cdef Job job

    def __cinit__(self, puzzle, uintptr_t address=0):
        cdef Puzzle own = first_in(puzzle._packed)
        read_size(&own)
        if puzzle._givens is not None:
            own.givens = <const int8_t*>readable(puzzle._givens, own.height * own.width, 1)
        open_job(&self.job, None)
        self.puzzle, self.is_own = puzzle, not address
        self.search = <searching.Search*>address if address else searching.open_search(&self.job, &own)
        if self.search == NULL:
            raise_failure(&self.job)

    def __dealloc__(self):
        if self.is_own:
            searching.close_search(self.search)

    def advance(self, int64_t work):
        """Do about so much more work."""
        cdef int outcome
        with nogil:
            outcome = searching.advance(&self.job, self.search, work, True)
        if outcome < 0:
            raise_failure(&self.job)

    def solution(self):
        """Return the solution that the latest slice found, or None."""
        if not self.search.news.found:
            return None
        grid = np.empty(self.puzzle._shape, np.int8)
        memcpy(writable(grid, grid.size, 1), self.search.cells, grid.size)
        return grid

    def proved_cells(self):
        grid = np.full(self.puzzle._shape, -1, np.int8)
        cdef int8_t* cells = <int8_t*>writable(grid, grid.size, 1)
        if self.search.started and searching.write_proved(&self.job, self.search, cells) < 0:
            raise_failure(&self.job)
        return grid

    @property
    def news(self):
        """The fields of `News` in `searching.pxd`."""
        return self.search.news
