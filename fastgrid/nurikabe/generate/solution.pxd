# A solution under construction. Its cells are numbered as a Board's are.
#
# Every change keeps the islands apart and the sea connected. Pools may come and go: `remove_pools` ends them.

from libc.stdint cimport uint32_t, uint64_t

from fastgrid.native.base cimport Ints, Meter, push, within
from fastgrid.nurikabe.board cimport Board, FixedInts

cdef enum:
    OUTSIDE = -1


cdef struct SolutionCell:
    int home  # the cell of its island's number, 0 for sea, or OUTSIDE
    int size  # of the island whose number is here
    int seen  # the id of the last flood fill that visited it


cdef struct IslandOptions:
    int mean  # the mean island wanted, in sixteenths of a cell
    int largest
    bint symmetric


cdef struct Solution:
    # Zeroed before `init_solution`, and released after its last use.
    const Board* board  # for its geometry
    IslandOptions options
    SolutionCell* cells
    int land, islands, ones  # how many cells of land, islands, and islands of size 1
    Ints history  # pairs: a cell, and the home that it had
    Ints pool_cells  # cells that may be part of a pool
    FixedInts body  # the cells of one island
    FixedInts flood
    int floods
    uint64_t random  # the state of a SplitMix64 stream
    Meter* meter


cdef int init_solution(Solution* s, const Board* b, IslandOptions options) except -1 nogil
cdef void release_solution(Solution* s) noexcept nogil
# Make everything sea.
cdef void clear(Solution* s) noexcept nogil
# Take back the changes since `history` had this size.
cdef void revert(Solution* s, int size) noexcept nogil
# List in `body` the cells joined to p that share its home, nearest first.
cdef void trace(Solution* s, int p) noexcept nogil
# List in `body` a part of an island that lies next to p and is cut off from its number, if there is one.
cdef bint find_cut_off(Solution* s, int p, int home) noexcept nogil
# Whether making p land would cut the sea in two, or leave none.
cdef bint splits_sea(Solution* s, int p) noexcept nogil
# Turn a cell of land into sea, along with any part of its island that this cuts off from the number. If the
# cell is the number, or has no sea beside it, the whole island goes, and under symmetry its partner too.
cdef int remove_land(Solution* s, int p) except -1 nogil
# Give the cells joined to p that share its home a number at p.
cdef int set_number(Solution* s, int p) except -1 nogil


cdef inline SolutionCell* cell_at(const Solution* s, int p) noexcept nogil:
    return &s.cells[within(p, s.flood.room)]


cdef inline int mirror(const Solution* s, int p) noexcept nogil:
    return s.board.size - 1 - p


cdef inline int shortfall(const Solution* s) noexcept nogil:
    # How much land the islands lack to have the mean wanted, in sixteenths of a cell.
    return s.options.mean * s.islands - 16 * s.land


cdef inline int mean_shortfall(const Solution* s) noexcept nogil:
    # The shortfall per island, clamped to one cell either way. The 6 damps it while islands are few.
    return max(-16, min(shortfall(s) // (s.islands + 6), 16))


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    # The output function of SplitMix64.
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ x >> 27) * 0x94D049BB133111EBULL
    return x ^ x >> 31


cdef inline int below(Solution* s, int bound) noexcept nogil:
    # A random number from 0 to bound - 1. C leaves the order of calls within an expression open, so no
    # expression may draw twice.
    s.random += 0x9E3779B97F4A7C15ULL
    return <int>((mix(s.random) >> 32) * <uint32_t>bound >> 32)


cdef inline void reassign(Solution* s, int p, int home) noexcept nogil:
    cdef int old = cell_at(s, p).home
    cell_at(s, old).size -= 1
    if old:
        s.ones += (cell_at(s, old).size == 1) - (cell_at(s, old).size == 0)
    cell_at(s, home).size += 1
    if home:
        s.ones += (cell_at(s, home).size == 1) - (cell_at(s, home).size == 2)
    s.land += (home != 0) - (old != 0)
    s.islands += (home == p) - (old == p)
    cell_at(s, p).home = home


cdef inline int change(Solution* s, int p, int home) except -1 nogil:
    push(&s.history, p)
    push(&s.history, cell_at(s, p).home)
    reassign(s, p, home)
    return push(&s.pool_cells, p) if home == 0 else 0


cdef inline int touching(const Solution* s, int p) noexcept nogil:
    # The home of the one island next to p: 0 if there is none, and -1 if there are more.
    cdef int k, home, low = 1 << 30, high = 0
    for k in range(4):
        home = cell_at(s, p + s.board.ring[2 * k]).home
        high = max(high, home)
        low = min(low, home if home > 0 else 1 << 30)
    return high if low >= high else -1


cdef inline bint touches_sea(const Solution* s, int p) noexcept nogil:
    cdef int k
    for k in range(4):
        if cell_at(s, p + s.board.ring[2 * k]).home == 0:
            return True
    return False


cdef inline int pools_at(const Solution* s, int p) noexcept nogil:
    # How many pools p is part of, or would be if it were sea.
    cdef const int* ring = &s.board.ring[0]
    cdef int k, count = 0
    for k in range(0, 8, 2):
        count += not (
            cell_at(s, p + ring[k]).home | cell_at(s, p + ring[k + 1]).home
            | cell_at(s, p + ring[(k + 2) & 7]).home
        )
    return count
