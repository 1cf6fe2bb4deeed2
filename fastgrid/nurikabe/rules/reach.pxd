# Which cells any island can still get to, worked out on bit bitboards.

from fastgrid.native.base cimport Word, bit, highest, lowest
from fastgrid.nurikabe.board cimport FAR, OUT_OF_REACH, SEA, Board, at, island_at, put


cdef inline Word advance(
    Word* wave, const Word* free, Word* joining, int first, int end, int stride
) noexcept nogil:
    # Spread the wave by one step, and move `joining` into it. Return nonzero if it grew.
    cdef Word before = 0, here = wave[first], after, grown, moved = 0
    cdef Py_ssize_t word
    for word in range(first, end):
        after = wave[word + 1]
        grown = here << 1 | before >> 63 | here >> 1 | after << 63
        grown |= here << stride | before >> (64 - stride) | here >> stride | after << (64 - stride)
        grown = grown & free[word] | here | joining[word]
        wave[word], joining[word] = grown, 0
        moved |= grown ^ here
        before, here = here, after
    return moved


cdef inline void spread_rows(const Board* b, int first, int end, Word* joining) noexcept nogil:
    # Where a row is longer than a word, add to `joining` the free cells above and below the wave.
    cdef int word, rows = b.stride >> 6, shift = b.stride & 63
    cdef const Word* wave = b.wave
    for word in range(first, end):
        joining[word] |= b.free[word] & (
            wave[word - rows] << shift | wave[word - rows - 1] >> 1 >> (63 - shift)
            | wave[word + rows] >> shift | wave[word + rows + 1] << 1 << (63 - shift)
        )


cdef inline Word sort_exits(Board* b, int first, int end) noexcept nogil:
    # Put each exit in the bitboard of its island's need, and return a bit for each bitboard used.
    cdef Word exits, used = 0
    cdef int word, p, need, count = 0
    for word in range(first, end):
        exits = b.touched[word] & ~(b.sea[word] | b.land[word])
        while exits:
            p = 64 * word + lowest(exits)
            exits &= exits - 1
            need = min(island_at(b, at(b, p).owner).need, <int>FAR)
            b.levels[need * b.words + word] |= bit(p)
            used |= bit(need)
            count += 1
    b.meter.work += count // 4
    return used


cdef inline void out_of_reach(Board* b, int first_cell, int last_cell) noexcept nogil:
    # A cell that no island can get to is sea. Only cells in the span are judged.
    #
    # One breadth-first search (the wave) serves all islands. A counter runs down from the greatest need, one
    # for each step. An island's exits enter the wave when the counter equals its need, so they spread just as
    # far as that island can. The wave spreads only over cells that touch no island.
    cdef int margin = b.longest * b.stride if b.longest < FAR else b.size
    cdef int first = max(first_cell - margin, 0) >> 6, end = min(((last_cell + margin) >> 6) + 1, b.words)
    cdef Word used = sort_exits(b, first, end)
    cdef Word* wave = b.wave
    cdef Word* free = b.free
    cdef Word* joining
    cdef Word moved, lost
    cdef int word, need = highest(used | 1), steps = 1
    for word in range(first, end):
        free[word] = b.inside[word] & ~(b.sea[word] | b.touched[word])
    while need > 0:
        joining = b.levels + need * b.words
        if b.stride >= 64:
            spread_rows(b, first, end, joining)
        moved = advance(wave, free, joining, first, end, b.stride if b.stride < 64 else 1)
        steps += 1
        if not moved:
            need = highest(used & (bit(need) - 1) | 1)
        elif need < FAR:
            need -= 1
    b.meter.work += steps * (end - first) // 4 + 1
    for word in range(max(first_cell, 0) >> 6, min((last_cell >> 6) + 1, b.words)):
        lost = free[word] & ~wave[word]
        while lost:
            if first_cell <= 64 * word + lowest(lost) <= last_cell:
                put(b, 64 * word + lowest(lost), SEA, OUT_OF_REACH)
            lost &= lost - 1
    for word in range(first, end):
        wave[word] = b.levels[word] = 0
