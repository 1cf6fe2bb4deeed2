"""A formula in the clause-learning core, searched freely or near a picture."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from fastgrid.native.base cimport Ints, Meter, add_if, allocate, failed, open_meter, reserve
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.cdcl cimport PAUSED, find_model
from fastgrid.native.clauses cimport Sat, add_clause, backtrack, release_sat, start, value
from fastgrid.native.host cimport open_job, raise_failure
from fastgrid.native.job cimport NO_FAILURE, OUT_OF_MEMORY, Job
from fastgrid.native.vsids cimport VariableHeap, insert, remove_max


cdef struct Guide:
    # What steers the search, through the core's hook for a theory.
    const int8_t* picture  # the value to try first for each of the variables 1 to `cells`
    int cells  # or 0, when the search is free
    double extra_decay  # each conflict weighs this much more than the last, on top of the core's own rate
    int64_t conflicts  # how many there were when the extra decay was last applied


cdef int steer(Sat* sat) noexcept nogil:
    cdef Guide* guide = <Guide*>sat.theory
    cdef int v
    if guide.conflicts < sat.conflicts:
        guide.conflicts = sat.conflicts
        sat.order.step *= guide.extra_decay
    if guide.cells and sat.assigned < sat.variable_count:
        while value(sat, 2 * sat.order.heap[0]):
            remove_max(&sat.order)
        v = sat.order.heap[0]
        if v <= guide.cells:
            sat.variables[v].phase = not guide.picture[v - 1]
    return 1


cdef class Clauses:
    """Variables are counted from 1, and negative literals are negations, as in DIMACS.

    A `watcher` has the `stopped` method of a Deadline, which is called every few milliseconds. A search
    takes `work` in the core's units. It returns whether there is a model, or None if the work ran out.
    """

    cdef Sat sat
    cdef Job job
    cdef Meter meter
    cdef Guide guide
    cdef Ints clause
    # The free search keeps its order and phases here, while one near a picture runs.
    cdef VariableHeap other_order
    cdef uint8_t* other_phases

    def __cinit__(self, int variables, double extra_decay):
        open_job(&self.job, None)  # one for all calls, so that the work of short ones adds up to a poll
        open_meter(&self.meter, &self.job)
        start(&self.sat, variables + 1, &self.meter)
        self.sat.theory, self.sat.propagate, self.guide.extra_decay = &self.guide, steer, extra_decay
        self.other_order.activity = <double*>allocate(&self.meter, variables + 1, sizeof(double))
        self.other_order.heap = <int*>allocate(&self.meter, variables + 1, sizeof(int))
        self.other_order.place = <int*>allocate(&self.meter, variables + 1, sizeof(int))
        self.other_phases = <uint8_t*>allocate(&self.meter, variables + 1, 1)
        if failed(&self.meter):
            raise_failure(&self.job)

    def __dealloc__(self):
        release_sat(&self.sat)
        free(self.clause.data)
        free(self.other_order.activity)
        free(self.other_order.heap)
        free(self.other_order.place)
        free(self.other_phases)

    cdef int watch(self, watcher) except -1:
        # Begin a call. A lack of memory leaves the core unfit for another.
        if self.job.failure == OUT_OF_MEMORY:
            raise MemoryError
        self.job.host, self.job.failure = <void*>watcher, NO_FAILURE
        return 0

    @property
    def conflicts(self):
        return self.sat.conflicts

    def add(self, clauses, watcher):
        """Add clauses of int32, each closed by a 0. Only the first three of a clause may share a variable."""
        cdef Py_ssize_t at, size = len(clauses)
        cdef const int32_t* numbers = <const int32_t*>readable(clauses, size, 4)
        cdef int k, literal
        cdef bint always = False, repeated
        self.watch(watcher)
        self.clause.size = 0
        with nogil:
            backtrack(&self.sat, 0)
            for at in range(size):
                if numbers[at] == 0:
                    if not always and add_clause(&self.sat, self.clause.data, self.clause.size) < 0:
                        break
                    always, self.clause.size = False, 0
                    continue
                literal, repeated = 2 * numbers[at] if numbers[at] > 0 else 1 - 2 * numbers[at], False
                for k in range(min(self.clause.size, 2)):
                    repeated |= self.clause.data[k] == literal
                    always |= self.clause.data[k] == literal ^ 1
                if reserve(&self.meter, &self.clause, 1) < 0:
                    break
                add_if(&self.clause, literal, not repeated)
        if failed(&self.meter):
            raise_failure(&self.job)

    def search(self, int64_t work, model, watcher):
        """Go on from the last free search. Write the first variables of any model to an array of int8."""
        cdef int answer, v, count = len(model)
        cdef int8_t* out = <int8_t*>writable(model, count, 1)
        self.watch(watcher)
        self.sat.pause_at = self.meter.work + max(work, 1)
        with nogil:
            answer = find_model(&self.sat)
        if answer < 0:
            raise_failure(&self.job)
        for v in range(count if answer == 1 else 0):
            out[v] = value(&self.sat, 2 * v + 2) > 0
        return None if answer == PAUSED else answer == 1

    def search_near(self, picture, weights, int64_t work, model, watcher):
        """Give the first variables the int8 values of a picture, wherever the clauses leave a choice.

        They are decided in order of their float32 weights, until conflicts say otherwise. The first conflict
        weighs 1,000, and later ones ever more.
        """
        cdef int v, cells = len(picture)
        cdef const float* weight = <const float*>readable(weights, cells, 4)
        cdef VariableHeap* order = &self.sat.order
        self.guide.picture = <const int8_t*>readable(picture, cells, 1)
        self.change_sides(cells)
        order.size, order.step = 0, 1
        for v in range(self.sat.variable_count):
            order.place[v], order.activity[v] = -1, (1 + weight[v - 1]) / 1000 if 0 < v <= cells else 0
            insert(order, v)
        try:
            return self.search(work, model, watcher)
        finally:
            self.change_sides(0)

    cdef void change_sides(self, int cells) noexcept:
        # With no decision in force, either order has every variable that is open.
        # A search near a picture starts from the free search's phases: its own would lead back to where the
        # last picture failed.
        cdef int v
        backtrack(&self.sat, 0)
        self.sat.order, self.other_order, self.guide.cells = self.other_order, self.sat.order, cells
        for v in range(self.sat.variable_count):
            if cells:
                self.other_phases[v] = self.sat.variables[v].phase
            else:
                self.sat.variables[v].phase = self.other_phases[v]
