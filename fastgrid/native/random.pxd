# Random streams that are the same on every CPU: SplitMix64 (Steele, Lea and Flood, 2014).
#
# A stream's whole state is one word, which the caller keeps.

from libc.stdint cimport uint64_t

cdef extern from *:
    const uint64_t GOLDEN_STEP "0x9E3779B97F4A7C15ULL"


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline uint64_t random_word(uint64_t* stream) noexcept nogil:
    stream[0] += GOLDEN_STEP
    return mix(stream[0])


cdef inline int random_below(uint64_t* stream, int count) noexcept nogil:
    # A number in [0, count).
    return <int>((random_word(stream) >> 32) * <uint64_t>count >> 32)
