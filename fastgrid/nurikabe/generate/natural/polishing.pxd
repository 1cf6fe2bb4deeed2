# Improving the looks of a puzzle that is already unique, by single moves that leave it so.
#
# Repairs wear land away, break islands up, and leave numbers that meet at corners. Much of that turns out not
# to be needed, so polishing leans the other way.

from fastgrid.engine.kind cimport HARD
from fastgrid.native.base cimport failed
from fastgrid.nurikabe.generate.natural.annealing cimport drift
from fastgrid.nurikabe.generate.natural.looks cimport PAIR
from fastgrid.nurikabe.generate.natural.moves cimport take_back
from fastgrid.nurikabe.generate.natural.patches cimport Patch, centre_patch, deduce, fits_a_patch
from fastgrid.nurikabe.generate.natural.refining cimport Refiner, refine
from fastgrid.nurikabe.generate.natural.sketch cimport (
    NEIGHBOURS, Sketch, is_inside, move_at, moves_made, pick, place,
)
from fastgrid.nurikabe.generate.natural.themes cimport EVERY_WHAT_IF, NO_WHAT_IFS

cdef enum:
    DRIFTS = 80  # for each hundred cells, and three times as many for a roomy theme
    LANDLESS_ODDS = 20  # in hundredths: that a move which adds no land is worth testing
    POLISHING_BONUS = -1500  # for each island
    POLISHING_LAND = 1000  # for each cell of land
    POLISHING_CORNERS = -800


cdef inline bint is_still_deducible(Refiner* r, int first) noexcept nogil:
    # After the moves from `first` on. Reasoning near them is quick, but may go in a circle.
    cdef Sketch* s = &r.sketch
    cdef Patch patch
    centre_patch(&patch, s, move_at(&s.history, first).cell)
    if deduce(&patch, s, r.decided, first, r.what_ifs) > 0:
        return False
    return deduce(&patch, s, r.decided, -1, r.what_ifs) == 0


cdef inline void polish(Refiner* r, int rounds) noexcept nogil:
    # The sketch must just have been refined. If it is more than one patch, it is refined again.
    cdef Sketch* s = &r.sketch
    cdef int row, k, first, land, area = s.width * s.height, land_penalty = s.theme.bias.land_penalty
    cdef int drifts = area * DRIFTS // 100 * (3 if s.theme.bias.roomy else 1)
    s.history.size, s.island_bonus = 0, 0 if s.theme.mean else POLISHING_BONUS
    s.theme.bias.land_penalty = land_penalty if s.theme.mean else -POLISHING_LAND
    if s.theme.bias.roomy and r.what_ifs != NO_WHAT_IFS and r.ceiling > HARD:
        r.what_ifs = EVERY_WHAT_IF
    for k in range(NEIGHBOURS):
        s.pair_scores[k] += POLISHING_CORNERS * (s.pair_features[k] == PAIR)
    for k in range(s.size):
        r.decided[k] = is_inside(s, k)
    for _ in range(drifts):
        row, first, land = pick(s, s.height), moves_made(s), s.totals.land
        if drift(s, place(s, row, pick(s, s.width))):
            if (s.totals.land <= land and pick(s, 100) >= LANDLESS_ODDS) or not is_still_deducible(r, first):
                take_back(s, first)
    s.theme.bias.land_penalty = land_penalty
    if not (fits_a_patch(s) or failed(s.meter) or refine(r, rounds)):
        take_back(s, 0)
