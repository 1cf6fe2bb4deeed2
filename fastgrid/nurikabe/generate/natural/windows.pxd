# A cell's window: the 3×3 square around it, as the bits of one integer.
#
# Bits 0 to 7 are the ring of neighbours, clockwise from north, and are set for land and for walls. So the
# even bits are its sides.


cdef enum:
    RING = 255
    SIDES = 0x55
    IS_LAND = 256
    IS_NUMBER = 512
    WALLS = 10  # the first of four bits, for a wall to the north, east, south and west
    WINDOWS = 1 << 14
    IS_OUTSIDE = WINDOWS  # set in the margin around the board
    WINDOW_CLASSES = 232  # up to turns and mirrors. Class 0 is all those of a board that is one cell thick


cdef struct WindowTables:
    unsigned char classes[WINDOWS]
    int scores[2 * WINDOWS]  # the weight of each window's class, and 0 outside
    # By ring:
    unsigned char pools[256]  # a bit for each 2×2 square that is a pool if the middle cell is sea
    unsigned char pool_count[256]
    unsigned char arcs[256]  # how many parts the sea at its sides is in, if it can join only within the ring
    unsigned char onward[256][4]  # by heading: the first side with sea, of left, ahead, right and back


cdef inline int land_ring(int window) noexcept nogil:
    # The ring without its walls.
    cdef int walls = window >> WALLS
    return window & RING & ~((walls & 1) * 0x83 | (walls & 2) * 7 | (walls & 4) * 14 | (walls & 8) * 28)


cdef inline int transformed(int window, int turns, bint mirrored) noexcept nogil:
    cdef int k, side, result = window & (IS_LAND | IS_NUMBER)
    for k in range(8):
        side = ((8 - k if mirrored else k) + 2 * turns) & 7
        result |= (window >> k & 1) << side
        if k % 2 == 0:
            result |= (window >> (WALLS + k // 2) & 1) << (WALLS + side // 2)
    return result


cdef inline void classify(WindowTables* tables) noexcept nogil:
    cdef int walls, contents, window, k, count = 1
    for walls in range(4):  # no wall, one, or two at a corner: the rest are turns of these
        for contents in range(IS_NUMBER + IS_LAND * 2):
            window = walls << WALLS | contents
            if tables.classes[window] or contents & (IS_LAND | IS_NUMBER) == IS_NUMBER:
                continue
            if window & RING != land_ring(window) | (RING ^ land_ring(window | RING)):
                continue
            for k in range(8):
                tables.classes[transformed(window, k >> 1, k & 1)] = count
            count += 1
    assert count == WINDOW_CLASSES


cdef inline void study(WindowTables* tables, int ring) noexcept nogil:
    cdef int k, turn, side, twice = ring | ring << 8
    for k in range(4):
        if twice >> 2 * k & 7 == 0:
            tables.pools[ring] |= 1 << k
            tables.pool_count[ring] += 1
        elif twice >> 2 * k & 1 == 0:
            tables.arcs[ring] += 1
        for turn in range(4):
            side = (k + 2 - turn) & 3
            if not ring >> 2 * side & 1:
                tables.onward[ring][k] = side
    tables.arcs[ring] += ring == 0


cdef inline void fill_tables(WindowTables* tables, const int* weights) noexcept nogil:
    # The tables must be zeroed. There is a weight for each class.
    cdef int ring, window
    classify(tables)
    for window in range(WINDOWS):
        tables.scores[window] = weights[tables.classes[window]]
    for ring in range(256):
        study(tables, ring)
