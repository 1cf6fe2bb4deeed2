# Clues as a caller in C lists them: a number for each cell, which is also how they are packed.

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.listing cimport Listing, Objection
from fastgrid.nurikabe.generate.request cimport MOST_SIDE as MAX_SIDE


cdef inline Listing listing() noexcept nogil:
    return Listing(vet_clues, pack_clues, list_clues)


cdef inline Objection vet_clues(const Puzzle* puzzle, const int32_t* numbers, int count) noexcept nogil:
    cdef int cell
    if not (0 < puzzle.width <= MAX_SIDE and 0 < puzzle.height <= MAX_SIDE):
        return Objection(b"a Nurikabe's sides must be from 1 to 256, not #x#", puzzle.width, puzzle.height)
    if puzzle.in_colour:
        return Objection(b"a Nurikabe has no colours", 0, 0)
    if count != puzzle.width * puzzle.height:
        return Objection(b"the board has # cells, but the clues have #", puzzle.width * puzzle.height, count)
    for cell in range(count):
        if numbers[cell] < -1:
            return Objection(b"cell # of the clues holds #, which is no island's size", cell, numbers[cell])
    return Objection(NULL, 0, 0)


cdef inline void pack_clues(const Puzzle* puzzle, const int32_t* numbers, void* packed) noexcept nogil:
    memcpy(packed, numbers, 4 * puzzle.width * puzzle.height)


cdef inline int list_clues(const Puzzle* puzzle, int32_t* numbers) noexcept nogil:
    pack_clues(puzzle, <const int32_t*>puzzle.clues, numbers)
    return puzzle.width * puzzle.height
