# A solution in the making, which changes one move at a time by the Metropolis rule on its looks.
#
# Every move leaves the sea connected, and one number in each island. The rest may go wrong for a while, as
# faults: pools, sizes that the theme bars, numbers with no partner, and a mean island out of range.
#
# Cells are numbered row by row, inside a margin.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastgrid.native.base cimport Ints, Meter, within
from fastgrid.nurikabe.board cimport FixedInts
from fastgrid.nurikabe.generate.natural.looks cimport MOST_ISLAND, Isle, Looks
from fastgrid.nurikabe.generate.natural.windows cimport IS_LAND, WINDOWS, WindowTables
from fastgrid.nurikabe.generate.solution cimport mix

cdef enum:
    MARGIN = 3
    NEIGHBOURS = 24  # the cells at which another number makes a pair
    FAULT = 4  # what a pool counts for
    ANYTHING = -(1 << 29)  # as the least gain, it accepts any move that can be made


cdef struct Theme:
    int family
    int size_faults[MOST_ISLAND + 1]  # 0 for the sizes that it allows
    int ceiling  # no island is larger, even for a while
    int largest  # the largest island is drawn towards this size
    int thrift  # the score lost for each cell of land
    int mean  # the mean island, in sixteenths of a cell, or 0 for any
    bint symmetric
    bint fixed  # no number may come, go or move


cdef struct Totals:
    int land, islands
    int largest, values  # the largest number, and how many different ones there are
    int grain  # joins of land across, less joins down
    int faults  # but for those of the mean
    uint32_t hash  # of the land and the numbers


cdef struct Move:
    int cell
    int dice  # settles what is left open: which number a merged island keeps, and where new ones go
    bint flips  # whether the cell changes between sea and land; if not, its island's number comes to it
    int olds, news
    Isle isles[5]  # the islands that go, and then those that come


cdef struct Sketch:
    # Zeroed before `init_sketch`, and released after its last use.
    int width, height, stride, size
    int ring[8]
    int pair_steps[NEIGHBOURS]
    int pair_features[NEIGHBOURS]
    int pair_scores[NEIGHBOURS]
    int window_scores[2 * WINDOWS]  # 0 outside
    const WindowTables* tables
    Looks looks
    Theme theme
    int easing  # a score for each island: many small ones are easier to make unique
    int strictness  # the score that a fault loses

    # By cell.
    int* windows
    int* homes  # of its island, or 0
    int* rows
    int* columns
    int* seen  # the id of the last flood fill that visited it
    Isle* isles  # the island whose home is here

    Totals totals
    int64_t gained  # by all the moves made so far, even those taken back, not counting faults
    int counts[MOST_ISLAND + 1]  # of islands, by size
    Ints history  # of Move
    FixedInts body  # the cells of one island
    int floods
    uint64_t random  # the state of a SplitMix64 stream
    Meter* meter


# The weights are borrowed. All but the windows' may change before `begin_sketch`.
cdef int init_sketch(Sketch* s, int width, int height, const int* weights, Meter* meter) except -1 nogil
cdef void release_sketch(Sketch* s) noexcept nogil
# Start from a byte a cell: 0 for sea, MOST_ISLAND + 1 for plain land, else a number. NULL is all sea.
cdef void begin_sketch(Sketch* s, const uint8_t* cells) noexcept nogil
# Add up every feature in `counts`. GRAIN is not yet divided by the area.
cdef void count_features(Sketch* s, int64_t* counts) noexcept nogil
# Make a move if it can be made, and gains at least `least`. Return whether it was.
cdef int flip(Sketch* s, int p, int dice, int least) except -1 nogil
cdef int renumber(Sketch* s, int p, int dice, int least) except -1 nogil
# Take back all but the first `moves` moves.
cdef void take_back(Sketch* s, int moves) noexcept nogil
# List in `body` the land that is joined to p, nearest first, and return it as an island with no home.
cdef Isle survey(Sketch* s, int p) noexcept nogil
# Whether making p land would cut the sea in two, or leave none.
cdef bint cuts_sea(Sketch* s, int p) noexcept nogil


cdef inline int place(const Sketch* s, int row, int column) noexcept nogil:
    return within((row + MARGIN) * s.stride + column + MARGIN, s.size)


cdef inline int opposite(const Sketch* s, int p) noexcept nogil:
    return s.size - 1 - p


cdef inline int moves_made(const Sketch* s) noexcept nogil:
    return s.history.size // (sizeof(Move) // sizeof(int))


cdef inline Move* move_at(const Ints* moves, int index) noexcept nogil:
    return <Move*>&moves.data[within(index * (sizeof(Move) // sizeof(int)), moves.size)]


cdef inline uint64_t draw(Sketch* s) noexcept nogil:
    # C leaves the order of calls within an expression open, so no expression may draw twice.
    s.random += 0x9E3779B97F4A7C15ULL
    return mix(s.random)


cdef inline int pick(Sketch* s, int bound) noexcept nogil:
    # A random number from 0 to bound - 1.
    return <int>((draw(s) >> 32) * <uint32_t>bound >> 32)


cdef inline void toggle_land(Sketch* s, int p) noexcept nogil:
    # Change only the windows.
    cdef int k
    s.windows[within(p, s.size)] ^= IS_LAND
    for k in range(8):
        s.windows[p + s.ring[k]] ^= 1 << (k ^ 4)


cdef inline int mean_faults(const Sketch* s) noexcept nogil:
    # A fault for each cell of land by which the mean island is more than 15% out.
    cdef int64_t wanted = <int64_t>s.theme.mean * s.totals.islands, excess = 16 * s.totals.land - wanted
    if s.theme.mean == 0:
        return 0
    return max(100 * max(excess, -excess) - 15 * wanted + 1599, 0) // 1600


cdef inline int all_faults(const Sketch* s) noexcept nogil:
    return s.totals.faults + mean_faults(s) + FAULT * (s.totals.islands == 0)


cdef inline int island_faults(const Sketch* s, int home) noexcept nogil:
    # 0 for the sea.
    cdef bint alone = s.theme.symmetric and home and s.homes[opposite(s, home)] != opposite(s, home)
    return s.theme.size_faults[s.isles[home].size] + FAULT * alone
