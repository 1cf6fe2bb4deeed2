# The order of decisions: variables met in recent conflicts come first (VSIDS).

from fastgrid.native.base cimport within


cdef struct VariableHeap:
    # The unassigned variables, and perhaps others, in a heap by activity.
    double* activity
    int* heap
    int* place  # in the heap, or -1
    int size
    double step  # what a conflict adds to an activity; it grows, so that older conflicts count for less


cdef inline void set_place(VariableHeap* order, int v, int place) noexcept nogil:
    order.heap[within(place, order.size)] = v
    order.place[v] = place


cdef inline void sift_up(VariableHeap* order, int v, int place) noexcept nogil:
    while place and order.activity[order.heap[(place - 1) >> 1]] < order.activity[v]:
        set_place(order, order.heap[(place - 1) >> 1], place)
        place = (place - 1) >> 1
    set_place(order, v, place)


cdef inline void insert(VariableHeap* order, int v) noexcept nogil:
    if order.place[v] < 0:
        order.size += 1
        sift_up(order, v, order.size - 1)


cdef inline int remove_max(VariableHeap* order) noexcept nogil:
    cdef int best = order.heap[0], last = order.heap[within(order.size - 1, order.size)]
    cdef int place = 0, child = 1
    order.size -= 1
    while child < order.size:
        if child + 1 < order.size:
            child += order.activity[order.heap[child + 1]] > order.activity[order.heap[child]]
        if order.activity[order.heap[child]] <= order.activity[last]:
            break
        set_place(order, order.heap[child], place)
        place, child = child, 2 * child + 1
    if order.size:
        set_place(order, last, place)
    order.place[best] = -1
    return best


cdef inline void bump(VariableHeap* order, int v) noexcept nogil:
    order.activity[v] += order.step
    if order.place[v] >= 0:
        sift_up(order, v, order.place[v])


cdef inline void decay(VariableHeap* order, int variable_count) noexcept nogil:
    cdef int v
    order.step *= 1.05
    if order.step > 1e100:
        order.step *= 1e-100
        for v in range(variable_count):
            order.activity[v] *= 1e-100
