"""A set of 64-bit keys, in about 12 bytes each."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from fastgrid.native.buffers cimport readable, writable

cdef extern from *:
    """
    #if !defined(__GNUC__)
    #define __builtin_prefetch(address) ((void)(address))
    #endif
    """
    void __builtin_prefetch(const void* address) noexcept nogil

cdef enum:
    AHEAD = 16  # keys whose slots are being fetched, so that the cache misses overlap
    TABLES = 256  # they start at different sizes and grow one at a time, so memory grows smoothly


cdef struct Table:
    uint64_t* slots  # open addressing; 0 is free
    size_t size
    size_t used


cdef inline size_t home(Table* table, uint64_t key) noexcept nogil:
    """Keys lie in nearly rising order, so growing reads and writes in order."""
    return ((key >> 32) * table.size) >> 32


cdef inline uint64_t* slot_for(Table* table, uint64_t key) noexcept nogil:
    """Where a key is, or would go."""
    cdef size_t at = home(table, key)
    while table.slots[at] != 0 and table.slots[at] != key:
        at = at + 1 if at + 1 < table.size else 0
    return table.slots + at


cdef int grow(Table* table, size_t size) except -1 nogil:
    cdef Table grown = Table(<uint64_t*>calloc(size, sizeof(uint64_t)), size, table.used)
    cdef size_t at
    if grown.slots == NULL:
        with gil:
            raise MemoryError
    for at in range(table.size):
        if table.slots[at] != 0:
            slot_for(&grown, table.slots[at])[0] = table.slots[at]
    free(table.slots)
    table[0] = grown
    return 0


cdef class Seen:
    cdef Table tables[TABLES]
    cdef readonly Py_ssize_t count

    def __dealloc__(self):
        for number in range(TABLES):
            free(self.tables[number].slots)

    def keep_new(self, key_array, flags):
        """Remember each wanted key, and clear the flag of any that was seen before."""
        cdef Py_ssize_t count = len(key_array), i
        cdef const uint64_t* keys = <const uint64_t*>readable(key_array, count, 8)
        cdef uint8_t* wanted = <uint8_t*>writable(flags, count, 1)
        cdef Table* table
        cdef uint64_t* slot
        cdef uint64_t key
        with nogil:
            for i in range(count):
                key = keys[min(i + AHEAD, count - 1)]
                table = &self.tables[key % TABLES]
                __builtin_prefetch(table.slots + home(table, key))
                if wanted[i]:
                    key = keys[i] or 1
                    table = &self.tables[key % TABLES]
                    if 5 * table.used >= 4 * table.size:
                        grow(table, table.size * 3 // 2 if table.size else 32 + key % 16)
                    slot = slot_for(table, key)
                    wanted[i] = slot[0] == 0
                    slot[0] = key
                    table.used += wanted[i]
                    self.count += wanted[i]

    def drop_seen(self, key_array, flags):
        """Clear the flag of each key that is in the set."""
        cdef Py_ssize_t count = len(key_array), i
        cdef const uint64_t* keys = <const uint64_t*>readable(key_array, count, 8)
        cdef uint8_t* wanted = <uint8_t*>writable(flags, count, 1)
        cdef uint64_t key
        with nogil:
            for i in range(count):
                key = keys[i] or 1
                if wanted[i] and self.tables[key % TABLES].size:
                    wanted[i] = slot_for(&self.tables[key % TABLES], key)[0] == 0
