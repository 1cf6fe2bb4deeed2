"""Simulated annealing, which finds solutions where there are many, and proves nothing.

Every position on the walk has a connected sea, and islands that are connected, apart and numbered. What may
be wrong is an island's size, a pool, or sea on a cell that is known to be land. Each has a cost. Only
where no sea is known can the sea start in pieces, so the caller must judge what a walk returns.
"""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from fastgrid.native.base cimport within
from fastgrid.native.buffers cimport readable, writable
from fastgrid.native.random cimport mix, random_word

import numpy as np

cdef enum:
    WALL = -1
    SEA = 0
    ANY_SIZE = 1 << 24  # what a `?` lacks, give or take its size
    MOST_COST = 256  # a move that costs this much is never made
    FELT_LACK = 16  # an island that lacks more cells than this is no keener to grow


cdef struct Site:
    int owner  # WALL, SEA or an island
    int first_owner  # at the start of each walk
    int seen  # the id of the last flood fill that visited it
    bint is_land  # in every solution


cdef class Walker:
    """A walk on one puzzle, from the cells in `known`, which must be settled by the rules.

    Costs are in sixteenths of the temperature. An island that is one cell off its size costs `size_cost`,
    and each further cell costs `slope` more than the last.
    """

    cdef Site* sites
    cdef int* movable
    cdef int* queue
    cdef int* lack  # by island
    cdef int* first_lack
    cdef int width, height, size, islands, movable_count, floods
    cdef int faults  # cells too many or too few, pools, and known land that is sea
    cdef readonly int nearest  # the fewest faults so far
    cdef int size_cost, slope, pool_cost
    cdef int ring[8]
    cdef uint8_t pieces[256]  # by a mask of the ring: how many of its stretches hold a side
    cdef uint32_t odds[MOST_COST]  # of making a move, by its cost, out of 2**32
    cdef uint64_t random

    def __cinit__(
        self, bytes numbers not None, known, uint64_t seed, int size_cost, int slope, int pool_cost
    ):
        self.height, self.width = known.shape
        cdef int area = self.width * self.height, stride = self.width + 1, cell, p, k, mask
        if len(numbers) != 4 * area:
            raise ValueError("the numbers do not match the shape")
        cdef const int32_t* clues = <const int32_t*><const char*>numbers
        cdef const int8_t* cells = <const int8_t*>readable(known, area, 1)
        self.size, self.random = (self.height + 2) * stride + 1, mix(seed + 1)
        self.size_cost, self.slope, self.pool_cost = size_cost, slope, pool_cost
        self.ring[:] = [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
        self.sites = <Site*>calloc(self.size, sizeof(Site) + 4 * sizeof(int))
        if self.sites == NULL:
            raise MemoryError
        self.movable = <int*>(self.sites + self.size)
        self.queue = self.movable + self.size
        self.lack, self.first_lack = self.queue + self.size, self.queue + 2 * self.size
        for p in range(self.size):
            self.sites[p].first_owner = WALL
        for cell in range(area):
            self.sites[self.inner(cell)] = Site(SEA, SEA, 0, cells[cell] == 0)
        for cell in range(area):
            if clues[cell]:
                self.plant(self.inner(cell), clues[cell] if clues[cell] > 0 else ANY_SIZE)
        for cell in range(area):
            if cells[cell] != 1 and self.at(self.inner(cell)).first_owner == SEA:
                self.movable[self.movable_count] = self.inner(cell)
                self.movable_count += 1
        for mask in range(256):
            for k in range(0, 8, 2):
                self.pieces[mask] += mask >> k & 1 and (mask | mask << 8) >> (k + 6) & 3 != 3
        self.odds[0] = 0xFFFFFFFFU
        for k in range(1, MOST_COST):
            self.odds[k] = <uint64_t>self.odds[k - 1] * 61565 >> 16  # exp(-1/16), alike on every CPU
        self.restart()
        self.nearest = self.faults

    def __dealloc__(self):
        free(self.sites)

    cdef inline int inner(self, int cell) noexcept nogil:
        return cell + cell // self.width + self.width + 2

    cdef inline Site* at(self, int p) noexcept nogil:
        return &self.sites[within(p, self.size)]

    cdef void plant(self, int home, int number) noexcept:
        # Start an island with the known land that is joined to its number.
        cdef int head = 0, count = 1, k, q
        self.islands += 1
        self.queue[0], self.at(home).first_owner = home, self.islands
        while head < count:
            for k in range(0, 8, 2):
                q = self.queue[head] + self.ring[k]
                if self.at(q).is_land and self.at(q).first_owner == SEA:
                    self.queue[count], self.at(q).first_owner = q, self.islands
                    count += 1
            head += 1
        self.first_lack[self.islands] = number - count

    def restart(self):
        """Go back to the known islands, with sea everywhere else."""
        cdef int p, i
        self.faults = self.floods = 0
        for p in range(self.size):
            self.sites[p].owner, self.sites[p].seen = self.sites[p].first_owner, 0
        for p in range(self.size):
            if self.sites[p].owner == SEA:
                self.faults += self.sites[p].is_land + (self.around(p, SEA) & 0b11100 == 0b11100)
        for i in range(1, self.islands + 1):
            self.lack[i] = self.first_lack[i]
            self.faults += self.lack[i] if self.lack[i] < ANY_SIZE // 2 else 0

    def walk(self, int steps):
        """Try up to so many moves. Return the first position after a move that has no fault, or None."""
        cdef bint solved = False
        cdef int cell
        with nogil:
            while steps > 0 and self.movable_count and not solved:
                solved = self.step(&steps) and self.faults == 0
        if not solved:
            return None
        grid = np.empty((self.height, self.width), np.int8)
        cdef int8_t* cells = <int8_t*>writable(grid, self.width * self.height, 1)
        for cell in range(self.width * self.height):
            cells[cell] = self.at(self.inner(cell)).owner == SEA
        return grid

    cdef inline int around(self, int p, int owner) noexcept nogil:
        # A bit for each of the eight neighbours, clockwise from north, that has this owner.
        cdef int k, mask = 0
        for k in range(8):
            mask |= (self.at(p + self.ring[k]).owner == owner) << k
        return mask

    cdef inline bint step(self, int* steps) noexcept nogil:
        # Try to change one random cell's colour, and return whether it changed.
        cdef uint64_t draw = random_word(&self.random)
        cdef int p = self.movable[(draw >> 32) * self.movable_count >> 32], island = self.at(p).owner
        cdef int growth = 1 if island == SEA else -1, k, near, sea, others, off, size_faults = 0, cost = 0
        steps[0] -= 1
        if island == SEA:
            for k in range(0, 8, 2):
                near = self.at(p + self.ring[k]).owner
                if near > SEA and SEA != island != near:
                    return False
                island = max(island, near)
        sea = self.around(p, SEA)
        if island == SEA or sea & 0b01010101 == 0:
            return False
        others = self.at(p).is_land
        for k in range(0, 8, 2):
            others += (sea | sea << 8) >> k & 7 == 7
        if self.lack[island] < ANY_SIZE // 2:
            off = self.lack[island] + (growth < 0)  # the lack without this cell
            size_faults = -growth if off > 0 else growth
            cost = size_faults * (self.size_cost + self.slope * min(off - 1 if off > 0 else -off, FELT_LACK))
        cost -= growth * others * self.pool_cost
        if cost >= MOST_COST or (cost > 0 and <uint32_t>draw > self.odds[cost]):
            return False
        if growth < 0 and self.pieces[self.around(p, island)] > 1:
            return False
        if growth > 0 and self.pieces[sea] > 1 and not self.sea_goes_round(p, steps):
            return False
        self.at(p).owner = island if growth > 0 else SEA
        self.lack[island] -= growth
        self.faults += size_faults - growth * others
        self.nearest = min(self.nearest, self.faults)
        return True

    cdef bint sea_goes_round(self, int p, int* steps) noexcept nogil:
        # Whether the sea on the sides of p is joined without it.
        cdef int head = 0, count = 0, left = -1, k, q
        if self.floods > 1 << 30:
            self.floods = 0
            for q in range(self.size):
                self.sites[q].seen = 0
        self.floods += 2  # the lower id marks the sides that are still to be met
        for k in range(0, 8, 2):
            q = p + self.ring[k]
            if self.at(q).owner == SEA:
                self.at(q).seen, self.queue[0], count = self.floods - 1, q, 1
                left += 1
        self.at(p).seen = self.at(self.queue[0]).seen = self.floods
        while head < count and left:
            for k in range(0, 8, 2):
                q = self.queue[head] + self.ring[k]
                if self.at(q).owner == SEA and self.at(q).seen != self.floods:
                    left -= self.at(q).seen == self.floods - 1
                    self.at(q).seen, self.queue[count] = self.floods, q
                    count += 1
            head += 1
        steps[0] -= head // 2
        return left == 0
