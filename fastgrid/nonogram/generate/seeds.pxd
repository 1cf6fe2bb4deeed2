# The seeds of a graded generator's streams. Each level has its own, so the levels of one seed are unrelated.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset, strlen


cdef inline uint64_t seed_for(uint64_t seed, const char* purpose) noexcept nogil:
    # The 8-byte BLAKE2b digest (RFC 7693) of the seed in decimal and a short purpose, read big-endian.
    cdef uint64_t[16] block
    cdef uint64_t[16] state
    cdef uint64_t[8] initial = [
        0x6A09E667F3BCC908ULL, 0xBB67AE8584CAA73BULL, 0x3C6EF372FE94F82BULL, 0xA54FF53A5F1D36F1ULL,
        0x510E527FADE682D1ULL, 0x9B05688C2B3E6C1FULL, 0x1F83D9ABFB41BD6BULL, 0x5BE0CD19137E2179ULL,
    ]
    cdef const char* schedule = (  # the order of the block's words in each round, with `a` for 0
        b"abcdefghijklmnop" b"okeijpngbmaclhfd" b"limafcpnkodghbje" b"hjdbnmlocgfkeapi" b"jafhcekpoblmgidn"
        b"cmgkalidenhfpobj" b"mfbponekahgdjcil" b"nlhombdjfapeigck" b"gpojldaimcnhbekf" b"kciehgbfpljodmna"
    )
    cdef int at, turn, size = write_decimal(seed, <char*>memset(block, 0, sizeof(block)))
    memcpy(<char*>block + size, purpose, strlen(purpose))
    memcpy(state, initial, sizeof(initial))
    memcpy(state + 8, initial, sizeof(initial))
    state[0] ^= 0x01010008  # no key, and 8 bytes of digest
    state[12], state[14] = state[12] ^ (size + strlen(purpose)), ~state[14]
    cdef uint64_t digest = state[0]
    for turn in range(12):
        for at in range(16):  # half a G function each: four columns, then four diagonals
            mix_half(state, at >> 1 & 3, at >> 3, block[schedule[turn % 10 * 16 + at] - c"a"], at & 1)
    digest ^= state[0] ^ state[8]
    for at in range(8):
        seed = seed << 8 | <uint8_t>(digest >> 8 * at)
    return seed


cdef inline void mix_half(uint64_t* state, int a, int slant, uint64_t word, bint second) noexcept nogil:
    cdef int b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4, d = 12 + (a + 3 * slant) % 4
    state[a] += state[b] + word
    state[d] = rotated(state[d] ^ state[a], 16 if second else 32)
    state[c] += state[d]
    state[b] = rotated(state[b] ^ state[c], 63 if second else 24)


cdef inline uint64_t rotated(uint64_t word, int right) noexcept nogil:
    return word >> right | word << 64 - right


cdef inline int write_decimal(uint64_t number, char* text) noexcept nogil:
    # Return how many digits it has.
    cdef int before = write_decimal(number // 10, text) if number >= 10 else 0
    text[before] = c"0" + number % 10
    return before + 1
