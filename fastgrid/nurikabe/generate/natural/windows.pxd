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
    # By ring:
    unsigned char pools[256]  # a bit for each 2×2 square that is a pool if the middle cell is sea
    unsigned char pool_count[256]
    unsigned char arcs[256]  # how many parts the sea at its sides is in, if it can join only within the ring
    unsigned char onward[256][4]  # by heading: the first side with sea, of left, ahead, right and back


# The tables are filled on import, and never change.
cdef const WindowTables* window_tables() noexcept nogil


cdef inline int land_ring(int window) noexcept nogil:
    # The ring without its walls.
    cdef int walls = window >> WALLS
    return window & RING & ~((walls & 1) * 0x83 | (walls & 2) * 7 | (walls & 4) * 14 | (walls & 8) * 28)
