"""The set of puzzles already given out, as 64-bit fingerprints.

Equal puzzles always collide, so none is repeated. Two different ones collide once in 2**64 pairs,
and then one is merely left out.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef enum:
    SHARDS = 64  # each grows on its own, so that growing never doubles the memory in use
    BLOCK = 64  # fingerprints made before any is looked up, so that the cache misses overlap


cdef struct Table:
    uint64_t* slots  # open addressing; 0 is free
    size_t size
    size_t used


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t fingerprint(const uint8_t* row, Py_ssize_t size) noexcept nogil:
    cdef uint64_t state = 0x9E3779B97F4A7C15ULL, word = 0
    cdef Py_ssize_t at = 0
    while at + 8 <= size:
        memcpy(&word, row + at, 8)
        state = mix(state ^ word)
        at += 8
    word = 0
    if at < size:
        memcpy(&word, row + at, size - at)
    return mix(state ^ word) or 1


cdef inline bint insert(Table* table, uint64_t key) noexcept nogil:
    cdef size_t at = (key // SHARDS) & (table.size - 1)
    while table.slots[at] != 0:
        if table.slots[at] == key:
            return False
        at = (at + 1) & (table.size - 1)
    table.slots[at] = key
    table.used += 1
    return True


cdef bint grow(Table* table) noexcept nogil:
    cdef Table grown = Table(NULL, max(2 * table.size, <size_t>16), 0)
    cdef size_t at
    grown.slots = <uint64_t*>calloc(grown.size, sizeof(uint64_t))
    if grown.slots == NULL:
        return False
    for at in range(table.size):
        if table.slots[at] != 0:
            insert(&grown, table.slots[at])
    free(table.slots)
    table[0] = grown
    return True


cdef class Seen:
    cdef Table tables[SHARDS]

    def __dealloc__(self):
        for shard in range(SHARDS):
            free(self.tables[shard].slots)

    def keep_new(self, const uint8_t[:, ::1] rows, uint8_t[::1] wanted):
        """Remember each wanted row, and clear the flag of any that was seen before."""
        cdef uint64_t[BLOCK] keys
        cdef Py_ssize_t block, start, count, i
        cdef Table* table
        with nogil:
            for block in range((rows.shape[0] + BLOCK - 1) // BLOCK):
                start = block * BLOCK
                count = min(<Py_ssize_t>BLOCK, rows.shape[0] - start)
                for i in range(count):
                    keys[i] = fingerprint(&rows[start + i, 0], rows.shape[1])
                for i in range(count):
                    if wanted[start + i]:
                        table = &self.tables[keys[i] % SHARDS]
                        if 4 * table.used >= 3 * table.size and not grow(table):
                            with gil:
                                raise MemoryError
                        wanted[start + i] = insert(table, keys[i])
