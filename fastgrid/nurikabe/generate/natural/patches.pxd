# Reasoning about a sketch on bitboards, within a patch: all of a small board, or a part of a large one.
#
# Where a patch stops short of the board's edge, its outermost cells are its rim. They are taken as given, and
# the sea in them as connected. So only a patch with no rim proves anything.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from fastgrid.native.base cimport Word, give_up, lowest
from fastgrid.native.job cimport DEFECT
from fastgrid.nurikabe.generate.natural.looks cimport Isle
from fastgrid.nurikabe.generate.natural.sketch cimport Move, Sketch, move_at, moves_made, place
from fastgrid.nurikabe.generate.natural.themes cimport EVERY_WHAT_IF, NO_WHAT_IFS, WhatIfs
from fastgrid.nurikabe.solve.bitboards cimport (
    Bitboard, Bitboard2, Bitboard4, both, count, either, first, only_if, some, spread, without,
)
from fastgrid.nurikabe.solve.small cimport (
    INSIDE, LAND, MOST_BITBOARDS, MOST_ISLANDS, NEAR, OUTLETS, PAIRS, REACH, SEA, SEEN, TOUCHED, Counts,
    Frame, Islands, pair, put, refutes, settle, undecided, words_for,
)

cdef enum:
    PATCH_WIDTH = 15  # of a board that does not fit


cdef struct Patch:
    int top, left, height, width
    Word decided[64]  # by row: the cells that `deduce` decided


cdef inline bint fits_a_patch(const Sketch* s) noexcept nogil:
    return words_for(Frame(s.width, s.height, 0, 0)) <= 4 and s.height <= 64


cdef inline void centre_patch(Patch* patch, const Sketch* s, int p) noexcept nogil:
    patch.width = s.width if fits_a_patch(s) else min(s.width, <int>PATCH_WIDTH)
    patch.height = min(s.height, 65 // (patch.width + 1) * 4, 64)
    patch.top = max(0, min(s.rows[p] - patch.height // 2, s.height - patch.height))
    patch.left = max(0, min(s.columns[p] - patch.width // 2, s.width - patch.width))


cdef inline void add_row(Bitboard* cells, const Patch* patch, unsigned row, Word bits) noexcept nogil:
    cdef unsigned words = sizeof(Bitboard) // 8
    cells.words[row % words] |= bits << row // words * (patch.width + 1)


cdef inline void add_box(Bitboard* cells, const Patch* patch, const Isle* box) noexcept nogil:
    # As far as it lies in the patch.
    cdef int row, left = max(box.left - patch.left, 0), end = min(box.right + 1 - patch.left, patch.width)
    if left < end:
        for row in range(max(box.top - patch.top, 0), min(box.bottom + 1 - patch.top, patch.height)):
            add_row(cells, patch, row, (<Word>1 << end) - (<Word>1 << left))


cdef inline void try_what_ifs(
    Bitboard* p, Islands* islands, Bitboard land, Bitboard waiting, WhatIfs what_ifs, Counts* counts
) noexcept nogil:
    # Suppose the opposite of the answer, whose land is given, at the waiting cells and near any that follow.
    cdef Bitboard supposed[MOST_BITBOARDS]
    cdef Bitboard cell, before, open, harmless = only_if(land, False)
    cdef int colour, stride = islands.stride
    while True:
        open = without(both(waiting, undecided(p)), harmless)
        cell = both(both(open, land), p[TOUCHED])
        if not some(cell) and what_ifs == EVERY_WHAT_IF:
            cell = open
        if not some(cell):
            return
        cell, before = first(cell), p[SEEN]
        colour = SEA if some(both(cell, land)) else LAND
        waiting = without(waiting, cell)
        if not refutes(p, islands, colour, cell, supposed, counts):
            harmless = either(harmless, either(both(supposed[SEA], land), without(supposed[LAND], land)))
            continue
        put(p, SEA + LAND - colour, cell)
        settle(p, islands, counts)
        cell = spread(both(spread(without(p[SEEN], before), stride), p[INSIDE]), stride)
        waiting, harmless = either(waiting, cell), without(harmless, cell)


cdef inline void add_changes(Bitboard* cells, const Patch* patch, const Sketch* s, int since) noexcept nogil:
    # The cell of each move from `since` on, and the boxes of the islands that it left.
    cdef const Move* move
    cdef Isle box
    cdef int i, k
    for i in range(since, moves_made(s)):
        move = move_at(&s.history, i)
        for k in range(move.olds, move.olds + move.news):
            add_box(cells, patch, &move.isles[k])
        box.top = box.bottom = s.rows[move.cell]
        box.left = box.right = s.columns[move.cell]
        add_box(cells, patch, &box)


cdef inline void list_islands(
    Bitboard* p, Islands* islands, const Patch* patch, const Sketch* s, Bitboard land, Bitboard inner
) noexcept nogil:
    # An island starts from its seeds, which are in TOUCHED: its number and its cells on the rim. It needs all
    # its cells in the patch, which may be in several pieces.
    cdef Bitboard body, grown, own, seeds = p[TOUCHED]
    cdef int homes[MOST_ISLANDS]
    cdef int i, word, home, words = sizeof(Bitboard) // 8, stride = patch.width + 1
    islands.stride, islands.count = stride, 0
    while some(seeds):
        grown, body, word = first(seeds), only_if(land, False), 0
        while grown.words[word] == 0:
            word += 1
        i = lowest(grown.words[word])
        home = s.homes[place(s, patch.top + i // stride * words + word, patch.left + i % stride)]
        while some(without(grown, body)):
            body = grown
            grown = both(spread(body, stride), land)
        own, seeds = both(seeds, body), without(seeds, body)
        i, homes[islands.count] = 0 if some(without(own, inner)) else islands.count, home
        while homes[i] != home:
            i += 1
        if i == islands.count:
            islands.count, islands.need[i], pair(p, i)[NEAR] = i + 1, 0, own
            memset(pair(p, i) + REACH, 255, sizeof(Bitboard))
        put(pair(p, i), NEAR, own)
        islands.need[i] += count(body)


cdef inline int deduce_on(
    Bitboard* p, Patch* patch, Sketch* s, const uint8_t* decided, int since, WhatIfs what_ifs
) noexcept nogil:
    cdef Bitboard land, known, numbers, inner, changed, given, found
    cdef Islands islands
    cdef Counts counts = Counts(0, 0)
    cdef Word land_bits, known_bits, number_bits
    cdef int row, q, end, words = sizeof(Bitboard) // 8, stride = patch.width + 1
    cdef int bottom = patch.top + patch.height - 1, right = patch.left + patch.width - 1
    cdef Isle box = Isle(0, 0, patch.top, bottom, patch.left, right, 0)
    memset(p, 0, PAIRS * sizeof(Bitboard))
    land = known = numbers = inner = changed = p[SEA]
    add_box(&p[INSIDE], patch, &box)
    box.top, box.bottom = box.top + (box.top > 0), box.bottom - (bottom < s.height - 1)
    box.left, box.right = box.left + (box.left > 0), box.right - (right < s.width - 1)
    add_box(&inner, patch, &box)
    for row in range(patch.height):
        end, land_bits, known_bits, number_bits = place(s, patch.top + row, patch.left) - 1, 0, 0, 0
        for q in range(end + patch.width, end, -1):
            land_bits = 2 * land_bits + (s.homes[q] != 0)
            number_bits = 2 * number_bits + (s.homes[q] == q)
            known_bits = 2 * known_bits + decided[q]
        add_row(&land, patch, row, land_bits)
        add_row(&numbers, patch, row, number_bits)
        add_row(&known, patch, row, known_bits)
    if since >= 0:
        add_changes(&changed, patch, s, since)
    changed = both(spread(changed, stride), inner) if since >= 0 else inner
    given = either(without(known, changed), without(p[INSIDE], inner))
    p[TOUCHED] = either(numbers, without(land, inner))
    p[SEA], p[LAND] = without(given, land), either(both(given, land), numbers)
    p[OUTLETS] = without(p[SEA], inner)
    list_islands(p, &islands, patch, s, land, inner)
    if not settle(p, &islands, &counts):
        give_up(s.meter, DEFECT)  # the puzzle has a solution
    while what_ifs != NO_WHAT_IFS:
        found = p[SEEN]
        try_what_ifs(p, &islands, land, changed, what_ifs, &counts)
        if since >= 0 or not some(without(p[SEEN], found)):
            break
    s.meter.work += counts.work + patch.height * patch.width // 4
    found = either(both(p[SEEN], inner), without(known, inner))
    for row in range(patch.height):
        patch.decided[row] = found.words[row % words] >> row // words * stride
    return count(known) - count(found)


cdef inline int deduce(
    Patch* patch, Sketch* s, const uint8_t* decided, int since, WhatIfs what_ifs
) noexcept nogil:
    # Reason again near the moves from `since` on, or everywhere if it is negative. Elsewhere, the cells that
    # are `decided` are given. Return how many fewer cells that decides.
    cdef Bitboard2 two[MOST_BITBOARDS]
    cdef Bitboard4 four[MOST_BITBOARDS]
    if words_for(Frame(patch.width, patch.height, 0, 0)) <= 2:
        return deduce_on(&two[0], patch, s, decided, since, what_ifs)
    return deduce_on(&four[0], patch, s, decided, since, what_ifs)


cdef inline void keep_deductions(const Patch* patch, const Sketch* s, uint8_t* decided) noexcept nogil:
    cdef int row, column, p
    cdef Word bits
    for row in range(patch.height):
        p, bits = place(s, patch.top + row, patch.left), patch.decided[row]
        for column in range(patch.width):
            decided[p + column] = bits >> column & 1
