# A set of cells of a small board, held in a few words so that it stays in registers.
#
# With n words, row r is in word r % n, from bit (r // n) * stride. A spare bit parts the rows of a word. So a
# step sideways never carries into another word, and a step up or down is mostly just the next word.

from fastgrid.native.base cimport Word


cdef struct Bitboard2:
    Word words[2]


cdef struct Bitboard4:
    Word words[4]


ctypedef fused Bitboard:
    Bitboard2
    Bitboard4


cdef inline Bitboard both(Bitboard a, Bitboard b) noexcept nogil:
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] &= b.words[k]
    return a


cdef inline Bitboard either(Bitboard a, Bitboard b) noexcept nogil:
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] |= b.words[k]
    return a


cdef inline Bitboard without(Bitboard a, Bitboard b) noexcept nogil:
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] &= ~b.words[k]
    return a


cdef inline Bitboard only_if(Bitboard a, bint wanted) noexcept nogil:
    # Without a branch, which would be hard to predict.
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] &= -<Word>wanted
    return a


cdef inline bint some(Bitboard a) noexcept nogil:
    cdef size_t k
    cdef Word bits = 0
    for k in range(sizeof(Bitboard) // 8):
        bits |= a.words[k]
    return bits != 0


cdef inline Bitboard first(Bitboard a) noexcept nogil:
    # One of its cells, or none if it is empty.
    cdef size_t k
    cdef Word wanted = ~<Word>0
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] &= -a.words[k] & wanted
        wanted &= -<Word>(a.words[k] == 0)
    return a


cdef inline bint several(Bitboard a) noexcept nogil:
    cdef size_t k
    cdef Word extra = 0
    cdef int used = 0
    for k in range(sizeof(Bitboard) // 8):
        extra |= a.words[k] & (a.words[k] - 1)
        used += a.words[k] != 0
    return (extra != 0) | (used > 1)


cdef inline int count(Bitboard a) noexcept nogil:
    # By adding bits in parallel, as the baseline x86-64 has no instruction for it.
    cdef size_t k
    cdef Word x, by_byte = 0
    for k in range(sizeof(Bitboard) // 8):
        x = a.words[k] - (a.words[k] >> 1 & 0x5555555555555555ULL)
        x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL)
        by_byte += (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return ((by_byte + (by_byte >> 8)) & 0x00FF00FF00FF00FFULL) * 0x0001000100010001ULL >> 48


# A move may put cells outside the board, which the caller masks off.


cdef inline Bitboard left(Bitboard a) noexcept nogil:
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] >>= 1
    return a


cdef inline Bitboard right(Bitboard a) noexcept nogil:
    cdef size_t k
    for k in range(sizeof(Bitboard) // 8):
        a.words[k] <<= 1
    return a


cdef inline Bitboard up(Bitboard a, int stride) noexcept nogil:
    cdef size_t k
    cdef Word wrapped = a.words[0] >> stride
    for k in range(sizeof(Bitboard) // 8 - 1):
        a.words[k] = a.words[k + 1]
    a.words[sizeof(Bitboard) // 8 - 1] = wrapped
    return a


cdef inline Bitboard down(Bitboard a, int stride) noexcept nogil:
    cdef size_t k
    cdef Bitboard moved
    moved.words[0] = a.words[sizeof(Bitboard) // 8 - 1] << stride
    for k in range(sizeof(Bitboard) // 8 - 1):
        moved.words[k + 1] = a.words[k]
    return moved


cdef inline Bitboard across(Bitboard a) noexcept nogil:
    return either(left(a), right(a))


cdef inline Bitboard along(Bitboard a, int stride) noexcept nogil:
    return either(up(a, stride), down(a, stride))


cdef inline Bitboard spread(Bitboard a, int stride) noexcept nogil:
    # The cells and their neighbours.
    return either(a, either(across(a), along(a, stride)))


cdef inline Bitboard next_to_several(Bitboard a, int stride) noexcept nogil:
    cdef Bitboard opposite = either(both(left(a), right(a)), both(up(a, stride), down(a, stride)))
    return either(opposite, both(across(a), along(a, stride)))
