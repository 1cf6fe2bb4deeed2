"""How near a finished grid comes to obeying the rules."""

from libc.stdint cimport int8_t, int32_t, uint8_t

from fastgrid.native.buffers cimport readable, writable
from fastgrid.nurikabe.check.regions cimport Region, flood, is_pool, is_right_island

import numpy as np


def nearness(puzzle, grid):
    """Return 1 if it obeys them all, and otherwise less, down to 0.

    It is the square of two shares. One is the land in right islands, of all that the grid has or the numbers
    ask for. The other is the sea in its best piece and in no pool, of all the sea.
    """
    cdef int cell, at, sound, width = puzzle._shape[1], size = grid.size, sea = 0, best_sea = 0
    cdef double right = 0, land = 0, asked = 0
    cdef Region region
    copy, room, flags = grid.copy(), np.empty(size, np.int32), bytearray(size)
    cdef const int32_t* numbers = <const int32_t*>readable(puzzle._numbers, 4 * size, 1)
    cdef int8_t* cells = <int8_t*>writable(copy, size, 1)
    cdef int32_t* queue = <int32_t*>writable(room, size, sizeof(int32_t))
    cdef uint8_t* pooled = flags
    for cell in range(size - width):
        if is_pool(cells, width, cell):
            pooled[cell] = pooled[cell + 1] = pooled[cell + width] = pooled[cell + width + 1] = True
    for cell in range(size):
        asked += abs(numbers[cell])
        if cells[cell] == 0:
            region = flood(numbers, cells, size, width, cell, queue)
            land += region.cells
            if is_right_island(region):
                right, asked = right + region.cells, asked + region.cells - abs(region.number)  # for a `?`
        elif cells[cell] == 1:
            region, sound = flood(numbers, cells, size, width, cell, queue), 0
            for at in range(region.cells):
                sound += not pooled[queue[at]]
            sea, best_sea = sea + region.cells, max(best_sea, sound)
    land = max(land, asked)
    return ((right / land if land else 1) * (<double>best_sea / sea if sea else 1)) ** 2
