# A solution in the making, which changes one move at a time by the Metropolis rule on its looks.
#
# Every move leaves the sea connected, and one number in each island. The rest may go wrong for a while, as
# faults: pools, sizes that the theme bars, numbers with no partner, and a mean island out of range.
#
# Cells are numbered row by row, inside a margin.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastgrid.native.base cimport Ints, Meter, add, add_if, allocate, within
from fastgrid.native.random cimport mix, random_below, random_word
from fastgrid.nurikabe.generate.natural.looks cimport GRAIN, PAIR, VALUES, WINDOW, Isle, Looks, score_island
from fastgrid.nurikabe.generate.natural.themes cimport Theme
from fastgrid.nurikabe.generate.natural.windows cimport (
    IS_LAND, IS_NUMBER, IS_OUTSIDE, RING, WALLS, WindowTables, land_ring,
)
from fastgrid.nurikabe.generate.request cimport MOST_ISLAND

cdef enum:
    MARGIN = 3
    NEIGHBOURS = 24  # the cells at which another number makes a pair
    FAULT = 4  # what a pool counts for
    ANYTHING = -(1 << 29)  # as the least gain, it accepts any move that can be made


cdef struct Totals:
    int land, islands
    int largest, values  # the largest number, and how many different ones there are
    int grain  # joins of land across, less joins down
    int faults  # not counting those of the mean island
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
    const WindowTables* tables
    Looks looks
    Theme theme
    int size_faults[MOST_ISLAND + 1]  # by an island's size: 0 if the theme allows it
    int ceiling  # no island is larger, even for a while
    Isle frozen  # if its size is not 0, no cell in its box may change
    bint fixed  # no number may come, go or move
    int island_bonus  # a score for each island: many small ones are easier to make unique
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
    Ints body  # the cells of one island
    int floods
    uint64_t random  # the state of a SplitMix64 stream
    Meter* meter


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
    return random_word(&s.random)


cdef inline int pick(Sketch* s, int bound) noexcept nogil:
    # A random number from 0 to bound - 1.
    return random_below(&s.random, bound)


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
    return s.size_faults[s.isles[home].size] + FAULT * alone


cdef inline int init_sketch(
    Sketch* s, int width, int height, const int* weights, const WindowTables* tables, Meter* meter
) noexcept nogil:
    # The weights and tables are borrowed. The weights may change before `begin_sketch`.
    cdef int stride = width + MARGIN, size = (height + 2 * MARGIN) * stride + MARGIN
    cdef int p, down, across, offset, count = 0
    s.width, s.height, s.stride, s.size, s.meter = width, height, stride, size, meter
    s.ring[:] = [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
    s.tables, s.looks = tables, Looks(weights, NULL, 0, False, width, height)
    s.windows = <int*>allocate(meter, size, 6 * sizeof(int) + sizeof(Isle))
    if s.windows == NULL:
        return -1
    s.homes, s.rows, s.columns = s.windows + size, s.windows + 2 * size, s.windows + 3 * size
    s.seen, s.isles = s.windows + 4 * size, <Isle*>(s.windows + 6 * size)
    s.body = Ints(s.windows + 5 * size, 0, size)
    for p in range(size):
        s.rows[p], s.columns[p] = p // stride - MARGIN, p % stride - MARGIN
    for down in range(-3, 4):
        for across in range(-3, 4):
            offset = offset_of(down * down + across * across)
            if offset >= 0:
                s.pair_steps[count], s.pair_features[count] = down * stride + across, PAIR + offset
                count += 1
    return 0


cdef inline int offset_of(int square) noexcept nogil:
    return 0 if square == 2 else square - 3 if 4 <= square <= 5 else square - 5 if 8 <= square <= 9 else -1


cdef inline void release_sketch(Sketch* s) noexcept nogil:
    free(s.windows)
    free(s.history.data)


cdef inline bint is_inside(const Sketch* s, int p) noexcept nogil:
    return 0 <= s.rows[p] < s.height and 0 <= s.columns[p] < s.width


cdef inline void begin_sketch(Sketch* s, const uint8_t* cells) noexcept nogil:
    # Start from a byte a cell: 0 for sea, PLAIN_LAND for plain land, else a number. NULL is all sea.
    cdef int p, k, cell
    cdef Isle isle
    memset(&s.totals, 0, sizeof(Totals))
    memset(s.counts, 0, sizeof(s.counts))
    s.history.size = s.floods = s.frozen.size = 0
    s.looks.symmetric = s.theme.symmetric
    for k in range(NEIGHBOURS):
        s.pair_scores[k] = s.looks.weights[s.pair_features[k]]
    s.totals.faults, s.looks.family = FAULT * (s.width - 1) * (s.height - 1), s.theme.family
    for p in range(s.size):
        s.homes[p] = s.seen[p] = 0
        s.windows[p] = 0 if is_inside(s, p) else IS_OUTSIDE
        for k in range(0 if s.windows[p] else 8):
            if not is_inside(s, p + s.ring[k]):
                s.windows[p] |= 1 << k | (k % 2 == 0) << (WALLS + k // 2)
    for cell in range(s.width * s.height if cells != NULL else 0):
        if cells[cell]:
            change_land(s, place(s, cell // s.width, cell % s.width))
    for cell in range(s.width * s.height if cells != NULL else 0):
        if 0 < cells[cell] <= MOST_ISLAND:
            p = place(s, cell // s.width, cell % s.width)
            isle = survey(s, p)
            give_home(s, &isle, p)
            change_number(s, p)
            enlist(s, isle.size)
            label(s, &isle)


cdef inline void count_features(Sketch* s, int64_t* counts) noexcept nogil:
    # Add up every feature in `counts`. GRAIN is not yet divided by the area.
    cdef int p, k
    s.looks.counts = counts
    for p in range(s.size):
        if s.windows[p] & IS_OUTSIDE:
            continue
        counts[WINDOW + s.tables.classes[s.windows[p]]] += 1
        if s.homes[p] == p:
            score_island(&s.looks, &s.isles[p], s.rows[p], s.columns[p])
            for k in range(NEIGHBOURS // 2):
                counts[s.pair_features[k]] += s.windows[p + s.pair_steps[k]] & IS_NUMBER != 0
    counts[VALUES + s.theme.family] += s.totals.values
    counts[GRAIN] += <int64_t>s.totals.grain * s.totals.grain
    s.looks.counts = NULL


cdef inline Isle survey(Sketch* s, int p) noexcept nogil:
    # List in `body` the land that is joined to p, nearest first, and return it as an island with no home.
    cdef Isle isle = Isle(0, 0, s.rows[p], s.rows[p], s.columns[p], s.columns[p], 0)
    cdef int k, q, flood = s.floods + 1, head = 0
    cdef Ints body = Ints(s.body.data, 0, s.body.room)
    s.floods = s.seen[p] = flood
    add(&body, p)
    while head < body.size:
        p = body.data[head]
        head += 1
        isle.top, isle.bottom = min(isle.top, s.rows[p]), max(isle.bottom, s.rows[p])
        isle.left, isle.right = min(isle.left, s.columns[p]), max(isle.right, s.columns[p])
        for k in range(4):
            q = p + s.ring[2 * k]
            add_if(&body, q, (s.windows[q] & IS_LAND != 0) & (s.seen[q] != flood))
            s.seen[q] = flood
    isle.size = s.body.size = head
    s.meter.work += head
    return isle


cdef inline void change_land(Sketch* s, int p) noexcept nogil:
    cdef int sign = -1 if s.windows[p] & IS_LAND else 1, ring = land_ring(s.windows[p])
    s.totals.faults -= sign * FAULT * s.tables.pool_count[s.windows[p] & RING]
    s.totals.grain += sign * ((ring >> 2 & 1) + (ring >> 6 & 1) - (ring & 1) - (ring >> 4 & 1))
    s.totals.hash ^= <uint32_t>mix(p)
    toggle_land(s, p)


cdef inline int change_number(Sketch* s, int p) noexcept nogil:
    # Put a number at p, or take it away. Return the gain.
    cdef int k, window = s.windows[p], sign = -1 if window & IS_NUMBER else 1, pairs = 0
    for k in range(NEIGHBOURS):
        pairs += (s.windows[p + s.pair_steps[k]] & IS_NUMBER) * s.pair_scores[k]
    if s.theme.symmetric and opposite(s, p) != p:
        s.totals.faults += -sign * FAULT if s.windows[opposite(s, p)] & IS_NUMBER else sign * FAULT
    s.totals.hash ^= <uint32_t>mix(-p)
    s.windows[p] ^= IS_NUMBER
    return sign * pairs // IS_NUMBER + s.tables.scores[window ^ IS_NUMBER] - s.tables.scores[window]


cdef inline void enlist(Sketch* s, int size) noexcept nogil:
    cdef Totals* t = &s.totals
    t.land, t.islands, t.largest = t.land + size, t.islands + 1, max(t.largest, size)
    t.values += s.counts[size] == 0
    t.faults += s.size_faults[size]
    s.counts[within(size, MOST_ISLAND + 1)] += 1


cdef inline void delist(Sketch* s, int size) noexcept nogil:
    cdef Totals* t = &s.totals
    s.counts[size] -= 1
    t.land, t.islands = t.land - size, t.islands - 1
    t.values -= s.counts[size] == 0
    t.faults -= s.size_faults[size]
    while t.largest and s.counts[t.largest] == 0:
        t.largest -= 1


cdef inline void give_home(Sketch* s, Isle* isle, int home) noexcept nogil:
    isle.home, isle.score = home, score_island(&s.looks, isle, s.rows[home], s.columns[home])


cdef inline void label(Sketch* s, const Isle* isle) noexcept nogil:
    cdef int i
    survey(s, isle.home)
    s.isles[isle.home] = isle[0]
    for i in range(s.body.size):
        s.homes[s.body.data[i]] = isle.home
