# The islands and seas of a finished grid.

from libc.stdint cimport int8_t, int32_t


cdef struct Region:
    int cells
    int homes  # how many numbers it holds
    int number  # that number, if there is just one


cdef inline Region flood(
    const int32_t* numbers, int8_t* cells, int size, int width, int start, int32_t* queue
) noexcept nogil:
    # List in `queue` the cells that are joined to `start`, and mark each as visited by adding 2 to it.
    cdef int cell, side, near, taken = 0, value = cells[start]
    cdef int[4] around
    cdef Region region = Region(1, 0, 0)
    queue[0], cells[start] = start, value + 2
    while taken < region.cells:
        cell = queue[taken]
        taken += 1
        region.homes += numbers[cell] != 0
        region.number |= numbers[cell]
        around[0], around[1] = cell - width, cell + width
        around[2], around[3] = cell - 1 if cell % width else -1, cell + 1 if (cell + 1) % width else -1
        for side in range(4):
            near = around[side]
            if 0 <= near < size and cells[near] == value:
                queue[region.cells], cells[near] = near, value + 2
                region.cells += 1
    return region


cdef inline bint is_right_island(Region region) noexcept nogil:
    return region.homes == 1 and (region.number < 0 or region.number == region.cells)


cdef inline bint is_pool(const int8_t* cells, int width, int corner) noexcept nogil:
    # `corner` is the top left of the square, and is not in the last row.
    cdef const int8_t* top = cells + corner
    return (corner + 1) % width and top[0] & top[1] & top[width] & top[width + 1] & 1
