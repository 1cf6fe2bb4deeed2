# A position as a person sees it: taken in whole, with every deduction that is on offer.
#
# The solver's rules act at once, wherever something has changed. These only make claims, all from the
# same position, so what they offer depends neither on their order nor on which way up the puzzle is.
# Cells are numbered as a Board's are.

from libc.stdint cimport int8_t, int32_t, uint8_t

from fastgrid.native.base cimport Meter, within
from fastgrid.nurikabe.board cimport LAND, SEA, UNDECIDED, Stack, add

cdef enum Technique:
    # Easiest first. The names are in wording.py.
    AROUND_A_ONE
    BETWEEN_NUMBERS
    FINISHED_ISLAND
    ONLY_WAY_TO_GROW
    ONLY_WAY_FOR_THE_SEA
    NO_POOL
    OUT_OF_REACH
    ONLY_WAY_TO_A_NUMBER
    LAST_CELL
    SEA_MUST_CONNECT
    JUST_ENOUGH_ROOM
    WHAT_IF

cdef enum:
    EVERY_RULE = 2047
    UNCLAIMED = 15
    SEVERAL = -1


cdef struct Spot:
    int beside  # the home of the one island that this cell is in or next to, or 0, or SEVERAL
    int seen
    int reach  # the most cells that an island could still take from here on, this one included
    int order, low, seas, turn  # for the depth-first search of the sea
    int anchor[2]  # for land and for sea: the cell that the easiest claim is about


cdef struct Patch:
    # Land that is joined by edges.
    int first
    int home  # the cell of its number, or 0
    int need  # how many cells it lacks
    int exits, end  # its undecided neighbours lie between these places in `View.exits`


cdef struct View:
    # Zeroed before `shape_view`, and released after its last use.
    int width, height, stride, size
    int sides[4]
    int undecided
    uint8_t* state
    int32_t* number  # it counts only while its cell is land
    uint8_t* claim  # for each cell's land and sea: the easiest technique that says so, or UNCLAIMED
    Spot* spots
    Patch* patches
    int patch_count
    Stack claims  # 2 * cell, plus 1 for sea
    Stack decided
    Stack exits
    Stack flood
    int floods
    int rules  # a bit for each technique in use
    int fault, fault_cell  # the easiest technique that met a contradiction, or UNCLAIMED
    Meter* meter


cdef int shape_view(View* v, int width, int height, Meter* meter) except -1 nogil
cdef void release_view(View* v) noexcept nogil
# Take the numbers, and a grid of 1, 0 and -1. With no grid, only the numbers are decided.
cdef void set_numbers(View* v, const int32_t* numbers) noexcept nogil
cdef void set_cells(View* v, const int8_t* grid) noexcept nogil
# Replace the claims and the fault by those of the techniques in `rules`.
cdef int look(View* v, int rules) except -1 nogil


cdef inline Spot* spot(const View* v, int p) noexcept nogil:
    return &v.spots[within(p, v.size)]


cdef inline bint uses(const View* v, Technique technique) noexcept nogil:
    return v.rules >> technique & 1


cdef inline void claim(View* v, int p, bint sea, Technique technique, int anchor) noexcept nogil:
    cdef int mark = within(2 * p + sea, 2 * v.size)
    if uses(v, technique) and technique < v.claim[mark]:
        if v.claim[mark] == UNCLAIMED:
            add(&v.claims, mark)
        v.claim[mark] = technique
        spot(v, p).anchor[sea] = anchor


cdef inline void fault(View* v, Technique technique, int p) noexcept nogil:
    if uses(v, technique) and <int>technique < v.fault:
        v.fault, v.fault_cell = technique, p


cdef inline bint decide(View* v, int mark) noexcept nogil:
    # Return False if the cell already has the other value.
    cdef int p = within(mark >> 1, v.size), state = SEA if mark & 1 else LAND
    if v.state[p] == UNDECIDED:
        v.state[p] = state
        v.undecided -= 1
        add(&v.decided, p)
    return v.state[p] == state


cdef inline int start_flood(View* v, int p) noexcept nogil:
    # Return a value that only the `seen` of p has. Values grow throughout a look.
    v.floods += 1
    v.flood.size, spot(v, p).seen = 0, v.floods
    add(&v.flood, p)
    return v.floods
