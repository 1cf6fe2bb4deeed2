# Which cells any island can still get to, worked out on bit planes. It is inlined into rules.pyx.

from fastgrid.nurikabe.base cimport Word, bit, highest, lowest
from fastgrid.nurikabe.board cimport FAR, OUT_OF_REACH, SEA, Board, at, island_at, put


cdef inline Word spread(const Word* plane, int word, int rows, int shift) noexcept nogil:
    # One word of the cells in or next to `plane`, whose stride is 64 * rows + shift.
    cdef Word here = plane[word]
    return (
        here | here << 1 | plane[word - 1] >> 63 | here >> 1 | plane[word + 1] << 63
        | plane[word - rows] << shift | plane[word - rows - 1] >> 1 >> (63 - shift)
        | plane[word + rows] >> shift | plane[word + rows + 1] << 1 << (63 - shift)
    )


cdef inline Word sort_exits(Board* b, int first, int end) noexcept nogil:
    # Put each exit in the plane of its island's need, and return a bit for each plane used.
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
    # One wave serves all islands: it counts down from the greatest need, and each island's exits join it
    # when the count equals their need. It spreads only over cells that touch no island.
    cdef int margin = min(b.longest, <int>FAR) * b.stride if b.longest < FAR else b.size
    cdef int first = max(first_cell - margin, 0) >> 6, end = min(((last_cell + margin) >> 6) + 1, b.words)
    cdef int rows = b.stride >> 6, shift = b.stride & 63
    cdef Word used = sort_exits(b, first, end)
    cdef Word* wave = b.waves[0]
    cdef Word* ahead = b.waves[1]
    cdef Word* free = b.waves[2]
    cdef Word* joining
    cdef Word moved, lost
    cdef int word, need = highest(used | 1), steps = 1
    for word in range(first, end):
        free[word] = b.inside[word] & ~(b.sea[word] | b.touched[word])
    while need > 0:
        joining = b.levels + need * b.words
        moved = 0
        for word in range(first, end):
            ahead[word] = spread(wave, word, rows, shift) & free[word] | wave[word] | joining[word]
            joining[word] = 0
            moved |= ahead[word] ^ wave[word]
        wave, ahead = ahead, wave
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
        wave[word] = ahead[word] = b.levels[word] = 0
