# A shortcut for small boards: the rules and what-ifs on whole bitboards, with no list of cells to follow.
#
# The rules are those of rules/, but for the cut cells of `sea_must_connect`: here a piece of sea takes its
# only exit, and what-ifs find the others. A cell that is made both sea and land is the contradiction.

from libc.stdint cimport int8_t, int32_t, int64_t
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport CONTRADICTED, SOLVED, STUCK, UNFINISHED, Outcome
from fastgrid.native.base cimport Word, within
from fastgrid.nurikabe.solve.bitboards cimport (
    Bitboard, Bitboard2, Bitboard4, across, along, both, count, down, either, first, next_to_several, only_if,
    several, some, spread, up, without,
)

cdef extern from *:
    """
    /* A bitboard stays in registers only if every call is inlined, and GCC gives up in a large caller. */
    #ifdef __GNUC__
    static inline int fastgrid_settle_two(void*, void*, void*) __attribute__((flatten));
    static inline int fastgrid_settle_four(void*, void*, void*) __attribute__((flatten));
    #endif
    """


cdef struct Counts:
    int64_t probes, work


cdef enum:
    # A position is an array of bitboards. These come first, and then a pair for each unfinished island.
    INSIDE
    SEA
    LAND
    JOINED  # land that is joined to a number
    TOUCHED  # cells in or next to an island
    SEEN  # decided cells that the rules have looked at
    OUTLETS  # in a part of a board, the sea that leads out of it
    PAIRS

cdef enum:
    NEAR  # of a pair: the cells in or next to the island
    REACH  # the cells that it could take, when that was last worked out

cdef enum:
    MOST_ISLANDS = 128
    MOST_BITBOARDS = PAIRS + 2 * MOST_ISLANDS
    ANY_SIZE = 1 << 20  # what a `?` lacks, give or take its size


cdef struct Islands:
    # The rest of a position.
    int stride
    int count  # that are unfinished
    int need[MOST_ISLANDS]


cdef inline Bitboard* pair(Bitboard* p, int i) noexcept nogil:
    return p + PAIRS + 2 * within(i, MOST_ISLANDS)


cdef inline Bitboard undecided(Bitboard* p) noexcept nogil:
    return without(p[INSIDE], either(p[SEA], p[LAND]))


cdef inline void put(Bitboard* p, int colour, Bitboard cells) noexcept nogil:
    p[colour] = either(p[colour], cells)


cdef inline bint review_island(Bitboard* p, Islands* islands, int i) noexcept nogil:
    # Join the land next to it, and apply the rules about its exits. Return False on a contradiction.
    cdef int need = islands.need[i], stride = islands.stride
    cdef Bitboard near = pair(p, i)[NEAR], exits, fresh
    cdef Bitboard joining = without(both(near, p[LAND]), p[JOINED])
    while some(joining):
        need -= count(joining)
        put(p, JOINED, joining)
        fresh = without(both(spread(joining, stride), p[INSIDE]), near)
        put(p, SEA, both(fresh, p[TOUCHED]))
        put(p, TOUCHED, fresh)
        near, joining = either(near, fresh), both(fresh, p[LAND])
    pair(p, i)[NEAR], islands.need[i] = near, need
    exits = both(near, undecided(p))
    put(p, SEA, only_if(exits, need == 0))
    put(p, LAND, only_if(exits, (need > 0) & (need < ANY_SIZE // 2) & (not several(exits))))
    fresh = without(both(both(across(exits), along(exits, stride)), p[INSIDE]), near)
    put(p, SEA, only_if(fresh, (need == 1) & (not several(without(exits, first(exits))))))
    return (need == 0) | (need > 0) & (some(exits) | (need > ANY_SIZE // 2))


cdef inline bint review_islands(Bitboard* p, Islands* islands, Bitboard changed) noexcept nogil:
    # Review those next to a change, and drop any that is finished. They are listed first, without a branch.
    cdef int stale[MOST_ISLANDS + 1]
    cdef int i, last, listed = 0
    for i in range(islands.count):
        stale[listed] = i
        listed += some(both(pair(p, i)[NEAR], changed))
    while listed:
        listed -= 1
        i = stale[listed]
        if not review_island(p, islands, i):
            return False
        islands.count -= islands.need[i] == 0
        last = islands.count if islands.need[i] == 0 else i
        islands.need[i] = islands.need[last]
        pair(p, i)[NEAR], pair(p, i)[REACH] = pair(p, last)[NEAR], pair(p, last)[REACH]
    return True


cdef inline void no_pool(Bitboard* p, int stride) noexcept nogil:
    cdef Bitboard sea = p[SEA], upright = both(sea, up(sea, stride)), cells
    cdef Bitboard beside = across(upright)  # the top cell of each domino that has two of sea beside it
    cells = either(both(beside, up(sea, stride)), down(both(beside, sea), stride))
    put(p, LAND, cells)


cdef inline bint only_exits(
    Bitboard* p, int colour, Bitboard pieces, Bitboard seeds, int stride
) noexcept nogil:
    # Each piece that holds a seed must get out, unless it is all the sea. Return False if one cannot.
    cdef Bitboard piece, around, exits, free = undecided(p)
    seeds = without(seeds, next_to_several(free, stride))
    while some(seeds):
        piece = first(seeds)
        while True:
            around = spread(piece, stride)
            exits, around = both(around, free), both(around, pieces)
            if several(exits) | some(both(piece, p[OUTLETS])):
                break
            if not some(without(around, piece)):
                if colour == LAND or some(without(pieces, piece)):
                    if not some(exits):
                        return False
                    put(p, colour, exits)
                break
            piece = around
        seeds = without(seeds, around)
    return True


cdef inline bint review_reach(Bitboard* p, Islands* islands) noexcept nogil:
    # The rules `out_of_reach` and `just_enough_room`. Return False if an island has too little room.
    cdef Bitboard free = without(p[INSIDE], either(p[SEA], p[TOUCHED])), lost = free
    cdef Bitboard open = undecided(p), reach, exits, allowed, further
    cdef int i, need, room
    for i in range(islands.count):
        exits, reach = both(pair(p, i)[NEAR], open), pair(p, i)[REACH]
        allowed = either(free, exits)
        if some(without(reach, allowed)):
            reach, need = exits, islands.need[i]
            for _ in range(need - 1):
                further = both(spread(reach, islands.stride), allowed)
                if not some(without(further, reach)):
                    break
                reach = further
            pair(p, i)[REACH], room = reach, count(reach)
            if room < need < ANY_SIZE // 2:
                return False
            put(p, LAND, only_if(reach, room == need))
        lost = without(lost, reach)
    put(p, SEA, lost)
    return True


cdef inline void sea_must_connect(Bitboard* p, int stride) noexcept nogil:
    # Cells that the sea cannot get to are land.
    cdef Bitboard wet = without(p[INSIDE], p[LAND]), flood = p[OUTLETS] if some(p[OUTLETS]) else first(p[SEA])
    cdef Bitboard further
    if not some(flood):
        return
    while True:
        further = both(spread(both(spread(flood, stride), wet), stride), wet)
        if not some(without(further, flood)):
            break
        flood = further
    put(p, LAND, without(wet, flood))


cdef inline Bitboard unseen(Bitboard* p) noexcept nogil:
    return without(either(p[SEA], p[LAND]), p[SEEN])


cdef inline bint is_broken(Bitboard* p) noexcept nogil:
    return some(both(p[SEA], p[LAND]))


cdef inline bint apply_rules(Bitboard* p, Islands* islands, Counts* counts) noexcept nogil:
    # Apply the rules, cheapest first, until none decides anything more. Return False on a contradiction.
    cdef Bitboard changed = unseen(p), recent = changed, stray
    cdef int stride = islands.stride
    while True:
        while some(changed):
            counts.work += 2 + islands.count // 2
            put(p, SEEN, changed)
            if not review_islands(p, islands, changed):
                return False
            no_pool(p, stride)
            if is_broken(p):
                return False
            changed = unseen(p)
            recent = either(recent, changed)
        counts.work += 4
        recent, stray = spread(recent, stride), without(p[LAND], p[JOINED])
        if not only_exits(p, LAND, stray, both(recent, stray), stride):
            return False
        if not only_exits(p, SEA, p[SEA], both(recent, p[SEA]), stride):
            return False
        if not some(unseen(p)):
            counts.work += 8 + islands.count
            if not review_reach(p, islands):
                return False
            if not some(unseen(p)):
                sea_must_connect(p, stride)
        changed = recent = unseen(p)
        if is_broken(p) or not some(changed):
            return not is_broken(p)


cdef inline bint settle_two "fastgrid_settle_two"(void* p, void* islands, void* counts) noexcept nogil:
    return apply_rules(<Bitboard2*>p, <Islands*>islands, <Counts*>counts)


cdef inline bint settle_four "fastgrid_settle_four"(void* p, void* islands, void* counts) noexcept nogil:
    return apply_rules(<Bitboard4*>p, <Islands*>islands, <Counts*>counts)


cdef inline bint settle(Bitboard* p, Islands* islands, Counts* counts) noexcept nogil:
    # As `apply_rules`, through functions whose C names can be given the attribute above.
    return settle_two(p, islands, counts) if Bitboard is Bitboard2 else settle_four(p, islands, counts)


cdef inline bint refutes(
    Bitboard* p, Islands* islands, int colour, Bitboard cell, Bitboard* supposed, Counts* counts
) noexcept nogil:
    # Whether the rules lead from that colour of the cell to a contradiction. They work in `supposed`.
    cdef Islands others
    counts.probes += 1
    memcpy(supposed, p, (PAIRS + 2 * islands.count) * sizeof(Bitboard))
    memcpy(&others, islands, (2 + islands.count) * sizeof(int))
    put(supposed, colour, cell)
    return not settle(supposed, &others, counts)


cdef inline int choose(Bitboard* p, Islands* islands, Bitboard* tried, Bitboard* cell) noexcept nogil:
    # Pick the untried supposition that is likeliest to be refuted. Return its colour, or 0 if there is none.
    cdef Bitboard open = undecided(p), exits, rim
    cdef Bitboard forks = only_if(open, False)  # the exits of islands that have only two
    cdef Bitboard for_sea = without(open, tried[SEA]), for_land = without(open, tried[LAND])
    cdef int i, stride = islands.stride
    for i in range(islands.count):
        exits = both(pair(p, i)[NEAR], open)
        forks = either(forks, only_if(exits, not several(without(exits, first(exits)))))
    rim = spread(p[SEA], stride)
    if pick(both(for_sea, both(forks, rim)), cell) or pick(both(for_sea, forks), cell):
        return SEA
    if pick(both(for_sea, spread(without(p[LAND], p[JOINED]), stride)), cell):
        return SEA
    if pick(both(for_land, both(p[TOUCHED], rim)), cell):
        return LAND
    if pick(both(for_land, next_to_several(p[SEA], stride)), cell):
        return LAND
    if pick(both(for_sea, rim), cell):
        return SEA
    if pick(both(for_land, either(p[TOUCHED], rim)), cell):
        return LAND
    if pick(for_sea, cell):
        return SEA
    return LAND if pick(for_land, cell) else 0


cdef inline bint pick(Bitboard cells, Bitboard* cell) noexcept nogil:
    cell[0] = first(cells)
    return some(cells)


cdef inline Outcome probe(Bitboard* p, Islands* islands, Counts* counts) noexcept nogil:
    # What a harmless supposition implies is harmless too. It is not tried again until a cell near it is
    # decided, or until all else has been tried.
    cdef Bitboard supposed[MOST_BITBOARDS]
    cdef Bitboard tried[LAND + 1]
    cdef Bitboard cell, sea, land, before, near
    cdef int colour
    cdef bint outdated = False  # whether a cell was decided after one of those in `tried` was
    memset(tried, 0, sizeof(tried))
    while some(undecided(p)):
        colour = choose(p, islands, tried, &cell)
        if colour == 0:
            if not outdated:
                return STUCK
            memset(tried, 0, sizeof(tried))
            outdated = False
            continue
        if not refutes(p, islands, colour, cell, supposed, counts):
            put(tried, SEA, supposed[SEA])
            put(tried, LAND, supposed[LAND])
            continue
        put(p, SEA + LAND - colour, cell)
        sea, land, before = p[SEA], p[LAND], p[SEEN]
        if not settle(p, islands, counts):
            p[SEA], p[LAND] = sea, land
            return CONTRADICTED
        near = spread(without(p[SEEN], before), islands.stride)
        tried[SEA], tried[LAND] = without(tried[SEA], near), without(tried[LAND], near)
        outdated |= some(both(either(tried[SEA], tried[LAND]), undecided(p)))
    return SOLVED


cdef struct Frame:
    # The board as the bitboards hold it, which may be transposed.
    int width, height
    int column_step, row_step  # in the caller's arrays


cdef inline Outcome solve_bitboards(
    Bitboard* p, Frame frame, const int32_t* numbers, int8_t* grid, Counts* counts
) noexcept nogil:
    cdef int words = sizeof(Bitboard) // 8, row, column, word, shift, cell
    cdef Word sea, land
    cdef Islands islands
    cdef Outcome outcome
    islands.stride, islands.count = frame.width + 1, 0
    memset(p, 0, PAIRS * sizeof(Bitboard))
    for row in range(frame.height):
        word, shift, sea, land = row % words, row // words * islands.stride, 0, 0
        p[INSIDE].words[word] |= ((<Word>1 << frame.width) - 1) << shift
        for column in range(frame.width):
            cell = row * frame.row_step + column * frame.column_step
            sea |= <Word>(grid[cell] > 0) << column
            land |= <Word>(grid[cell] == 0) << column
            if numbers[cell] == 0:
                continue
            if islands.count == MOST_ISLANDS or numbers[cell] >= ANY_SIZE // 4:
                return UNFINISHED
            memset(pair(p, islands.count), 0, sizeof(Bitboard))
            memset(pair(p, islands.count) + REACH, 255, sizeof(Bitboard))
            pair(p, islands.count)[NEAR].words[word] = <Word>1 << (shift + column)
            p[TOUCHED].words[word] |= <Word>1 << (shift + column)
            islands.need[islands.count] = numbers[cell] if numbers[cell] > 0 else ANY_SIZE
            islands.count += 1
        p[SEA].words[word] |= sea << shift
        p[LAND].words[word] |= land << shift
    put(p, LAND, p[TOUCHED])
    if not settle(p, &islands, counts):
        return CONTRADICTED
    outcome = probe(p, &islands, counts)
    for row in range(frame.height):
        word, shift = row % words, row // words * islands.stride
        sea, land = p[SEA].words[word] >> shift, p[LAND].words[word] >> shift
        for column in range(frame.width):
            cell = row * frame.row_step + column * frame.column_step
            grid[cell] = 2 * (sea >> column & 1) + (land >> column & 1) - 1
    return outcome


cdef inline int words_for(Frame frame) noexcept nogil:
    cdef int rows = 65 // (frame.width + 1)  # in a word: the last needs no spare bit
    return (frame.height + rows - 1) // rows if frame.width < 63 else 1 << 20


cdef inline Outcome solve_small(
    const int32_t* numbers, int8_t* grid, int width, int height, Counts* counts
) noexcept nogil:
    # `grid` holds the givens, as 1, 0 and -1. It gains the cells proved: on a contradiction, those from
    # which the rules lead to it. SOLVED means uniquely, and UNFINISHED that the board is too large.
    cdef Bitboard2 two[MOST_BITBOARDS]
    cdef Bitboard4 four[MOST_BITBOARDS]
    cdef Frame frame = Frame(width, height, 1, width), turned = Frame(height, width, width, 1)
    if words_for(turned) < words_for(frame):
        frame = turned
    if words_for(frame) <= 2:
        return solve_bitboards(&two[0], frame, numbers, grid, counts)
    if words_for(frame) <= 4:
        return solve_bitboards(&four[0], frame, numbers, grid, counts)
    return UNFINISHED  # with more words, bitboards gain little on a Board
