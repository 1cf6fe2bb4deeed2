# A solution under construction. Its cells are numbered as a Board's are.
#
# Every change keeps the islands apart and the sea connected. Pools may come and go: `drain` ends them.

from libc.stdint cimport uint32_t, uint64_t

from fastgrid.native.base cimport Ints, Meter, push, within
from fastgrid.nurikabe.board cimport Board, Stack

cdef enum:
    OUTSIDE = -1


cdef struct Plot:
    int home  # the cell of its island's number, 0 for sea, or OUTSIDE
    int size  # of the island whose number is here
    int seen  # the last flood that came here


cdef struct Style:
    int mean  # the mean island wanted, in sixteenths of a cell
    int largest
    bint symmetric


cdef struct Layout:
    # Zeroed before `shape_layout`, and released after its last use.
    const Board* board  # for its geometry
    Style style
    Plot* plots
    int land, islands, ones
    Ints history  # pairs: a cell, and the home that it had
    Ints wet  # cells that may be part of a pool
    Stack body  # the cells of one island
    Stack flood
    int floods
    uint64_t random  # the state of a SplitMix64 stream
    Meter* meter


cdef int shape_layout(Layout* a, const Board* b, Style style) except -1 nogil
cdef void release_layout(Layout* a) noexcept nogil
# Make everything sea.
cdef void clear(Layout* a) noexcept nogil
# Take back the changes since `history` had this size.
cdef void revert(Layout* a, int size) noexcept nogil
# List in `body` the cells joined to p that share its home, nearest first.
cdef void trace(Layout* a, int p) noexcept nogil
# List in `body` a part of an island that lies next to p and is cut off from its number, if there is one.
cdef bint find_cut_off(Layout* a, int p, int home) noexcept nogil
# Whether making p land would cut the sea in two, or leave none.
cdef bint parts_sea(Layout* a, int p) noexcept nogil
# Make a cell of land sea, with any of its island that it alone joins to the number. A number, or a cell
# with no sea beside it, takes the whole island with it, and under symmetry the twin island too.
cdef int sink(Layout* a, int p) except -1 nogil
# Give the cells joined to p that share its home a number at p.
cdef int rehome(Layout* a, int p) except -1 nogil


cdef inline Plot* plot(const Layout* a, int p) noexcept nogil:
    return &a.plots[within(p, a.flood.room)]


cdef inline int mirror(const Layout* a, int p) noexcept nogil:
    return a.board.size - 1 - p


cdef inline int shortfall(const Layout* a) noexcept nogil:
    # How much land the islands lack to have the mean wanted, in sixteenths of a cell.
    return a.style.mean * a.islands - 16 * a.land


cdef inline int mean_shortfall(const Layout* a) noexcept nogil:
    # The same for each island, and within a cell either way.
    return max(-16, min(shortfall(a) // (a.islands + 6), 16))


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    # The output function of SplitMix64.
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ x >> 27) * 0x94D049BB133111EBULL
    return x ^ x >> 31


cdef inline int below(Layout* a, int bound) noexcept nogil:
    # A random number from 0 to bound - 1. C leaves the order of calls within an expression open, so no
    # expression may draw twice.
    a.random += 0x9E3779B97F4A7C15ULL
    return <int>((mix(a.random) >> 32) * <uint32_t>bound >> 32)


cdef inline void reassign(Layout* a, int p, int home) noexcept nogil:
    cdef int old = plot(a, p).home
    plot(a, old).size -= 1
    if old:
        a.ones += (plot(a, old).size == 1) - (plot(a, old).size == 0)
    plot(a, home).size += 1
    if home:
        a.ones += (plot(a, home).size == 1) - (plot(a, home).size == 2)
    a.land += (home != 0) - (old != 0)
    a.islands += (home == p) - (old == p)
    plot(a, p).home = home


cdef inline int change(Layout* a, int p, int home) except -1 nogil:
    push(&a.history, p)
    push(&a.history, plot(a, p).home)
    reassign(a, p, home)
    return push(&a.wet, p) if home == 0 else 0


cdef inline int touching(const Layout* a, int p) noexcept nogil:
    # The home of the one island next to p: 0 if there is none, and -1 if there are more.
    cdef int k, home, low = 1 << 30, high = 0
    for k in range(4):
        home = plot(a, p + a.board.ring[2 * k]).home
        high = max(high, home)
        low = min(low, home if home > 0 else 1 << 30)
    return high if low >= high else -1


cdef inline bint on_coast(const Layout* a, int p) noexcept nogil:
    cdef int k
    for k in range(4):
        if plot(a, p + a.board.ring[2 * k]).home == 0:
            return True
    return False


cdef inline int pools_at(const Layout* a, int p) noexcept nogil:
    # How many pools p is part of, or would be if it were sea.
    cdef const int* ring = &a.board.ring[0]
    cdef int k, count = 0
    for k in range(0, 8, 2):
        count += not (
            plot(a, p + ring[k]).home | plot(a, p + ring[k + 1]).home | plot(a, p + ring[(k + 2) & 7]).home
        )
    return count
