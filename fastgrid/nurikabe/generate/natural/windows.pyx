"""What can be told about a cell from its window alone."""

cdef WindowTables tables


cdef const WindowTables* window_tables() noexcept nogil:
    return &tables


cdef int transformed(int window, int turns, bint mirrored) noexcept:
    cdef int k, side, result = window & (IS_LAND | IS_NUMBER)
    for k in range(8):
        side = ((8 - k if mirrored else k) + 2 * turns) & 7
        result |= (window >> k & 1) << side
        if k % 2 == 0:
            result |= (window >> (WALLS + k // 2) & 1) << (WALLS + side // 2)
    return result


cdef void classify() noexcept:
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


cdef void study(int ring) noexcept:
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


cdef void fill() noexcept:
    cdef int ring
    classify()
    for ring in range(256):
        study(ring)


fill()
