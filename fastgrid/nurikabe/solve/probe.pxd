from libc.stdint cimport int64_t, uint8_t

from fastgrid.nurikabe.board cimport Board, Stack


cdef struct Note:
    int harmless[2]  # the last round in which land, or sea, here was seen to lead to no contradiction
    bint waiting


cdef struct Prober:
    # Zeroed before its first use, and released after its last.
    Note* notes
    Stack waiting
    int round  # a new one begins whenever a cell is decided for good
    int64_t probes
    const uint8_t* answer  # each cell's state in a known solution, or NULL. It spares the true what-ifs.


cdef int prepare(Prober* prober, const Board* b) except -1 nogil
cdef void release_prober(Prober* prober) noexcept nogil
# Decide every cell whose other value leads, by direct reasoning, to a contradiction, until there is none
# or the meter passes `limit`. The board must be settled. Return 0 on a contradiction, else 1.
cdef int probe(Prober* prober, Board* b, int64_t limit) except -1 nogil
# As `probe`, but try only the exits of islands that have at most `most`: as sea, and if `both` as land.
cdef int probe_exits(Prober* prober, Board* b, int most, bint both, int64_t limit) except -1 nogil
