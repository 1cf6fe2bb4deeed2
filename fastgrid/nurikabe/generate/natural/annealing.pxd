# Random walks among sketches: over the whole board to draw a solution, and near one cell to vary it.
#
# Solutions lie far apart, so a walk near a cell starts with a kick: a move that is forced, and cannot be
# undone. The steps after it work on the faults that it made.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastgrid.native.base cimport failed, highest, poll
from fastgrid.nurikabe.generate.natural.looks cimport BIT, Isle
from fastgrid.nurikabe.generate.natural.moves cimport flip, renumber, take_back
from fastgrid.nurikabe.generate.natural.sketch cimport (
    ANYTHING, Move, Sketch, all_faults, draw, island_faults, mean_faults, move_at, moves_made, opposite, pick,
    place, survey,
)
from fastgrid.nurikabe.generate.natural.windows cimport IS_LAND, IS_NUMBER, IS_OUTSIDE, RING

cdef enum:
    SWEEPS = 18  # over the whole board, while the strictness rises from FIRST to LAST
    FIRST_STRICTNESS = 64
    LAST_STRICTNESS = 400
    LOCAL_STRICTNESS = 600
    UTTER_STRICTNESS = 10000
    MENDING_ROUNDS = 100
    MENDING_STEPS = 60
    DRIFTING_STEPS = 30
    MOST_BESIDE_GIANT = 16  # the largest of the other islands, while annealing
    # A variation starts by bringing a number to its cell, by flipping that cell, or by a kick nearby. The
    # first is the cheapest, as it seldom leaves a fault. These odds are in hundredths.
    RENUMBERING_ODDS = 35
    FLIPPING_ODDS = 60
    # A variation is given up after so many steps, or sooner if it is unlikely to succeed.
    VARYING_STEPS = 20
    SYMMETRIC_STEPS = 30
    IDLE_STEPS = 3  # with no fault left, but too low a score
    MOST_FAULTS = 8
    MOST_SYMMETRIC_FAULTS = 11
    HOPELESS = 14 * BIT  # how far below the least score its first move may leave it


cdef inline int least_gain(uint64_t random) noexcept nogil:
    # For the Metropolis rule: the logarithm of a random fraction, which is the low 24 bits. It is exact at
    # powers of two, and linear between them.
    cdef uint32_t fraction = (random & 0xFFFFFF) | 1
    cdef int power = highest(fraction)
    return BIT * (power - 25) + <int>(<uint64_t>fraction * BIT >> power)


cdef inline bint step(Sketch* s, int p, uint64_t random) noexcept nogil:
    # Try one move at p. It uses the low 42 bits of `random`.
    cdef int least = least_gain(random), dice = random >> 24 & 0xFFFF
    s.meter.work += 2
    if random >> 40 & 3 == 0 and s.windows[p] & IS_LAND:
        return renumber(s, p, dice, least)
    return flip(s, p, dice, least)


cdef inline bint step_near(Sketch* s, int p, int radius, int kicked) noexcept nogil:
    cdef uint64_t random = draw(s)
    cdef int side = 2 * radius + 1
    p += (<int>((random >> 54) * side >> 10) - radius) * s.stride
    p += <int>((random >> 44 & 1023) * side >> 10) - radius
    return not s.windows[p] & IS_OUTSIDE and p != kicked and step(s, p, random)


cdef inline bint is_faulty(const Sketch* s, int p) noexcept nogil:
    if s.windows[p] & IS_LAND:
        return island_faults(s, s.homes[p]) != 0
    return not s.windows[p] & IS_OUTSIDE and s.tables.pools[s.windows[p] & RING] != 0


cdef inline bint step_at_fault(Sketch* s, int start, int kicked) noexcept nogil:
    # Try a move near a fault that the moves from `start` on have left.
    cdef const Move* move
    cdef int p
    for _ in range(2):
        move = move_at(&s.history, start + pick(s, moves_made(s) - start))
        if s.homes[move.cell] == 0 and is_faulty(s, move.cell):
            return step_near(s, move.cell, 1, kicked)
        p = move.isles[pick(s, move.olds + move.news)].home
        if s.theme.symmetric and (s.windows[p] ^ s.windows[opposite(s, p)]) & IS_NUMBER:
            p = opposite(s, p) if pick(s, 4) else p
            if s.homes[p] and s.homes[p] != p and pick(s, 2):
                return renumber(s, p, 0, least_gain(draw(s)))
            return step_near(s, p, pick(s, 3), kicked)
        if s.size_faults[s.isles[s.homes[p]].size]:
            survey(s, p)
            return step_near(s, s.body.data[pick(s, s.body.size)], 1, kicked)
    return step_near(s, move_at(&s.history, start).cell, 2, kicked)


cdef inline int kick(Sketch* s, int p, int kicked) noexcept nogil:
    # Flip p or a neighbour, however bad that looks. Return the cell, or `kicked` if none could be flipped.
    cdef int k, q
    for _ in range(3):
        k = pick(s, 10)
        q = p + s.ring[k] if k < 8 else p
        if not s.windows[q] & IS_OUTSIDE and q != kicked and flip(s, q, pick(s, 1 << 16), ANYTHING):
            return q
    return kicked


cdef inline void sweep(Sketch* s) noexcept nogil:
    # A step for each cell, at random places: going row by row would give the islands a grain.
    cdef uint64_t random
    for _ in range(s.height):
        for _ in range(s.width):
            random = draw(s)
            step(s, place(s, (random >> 53) * s.height >> 11, (random >> 42 & 2047) * s.width >> 11), random)
        s.history.size = 0
        if poll(s.meter) < 0:
            return


cdef inline void mend(Sketch* s, int p) noexcept nogil:
    # Kick twice near a fault, and let the neighbourhood settle. Keep that if it is better, or hardly worse.
    cdef int before = all_faults(s), kicked = kick(s, p, 0)
    cdef int64_t least = s.gained + 4 * least_gain(draw(s))
    kicked = kick(s, p, kicked)
    for _ in range(MENDING_STEPS):
        if step_near(s, opposite(s, p) if s.theme.symmetric and pick(s, 4) == 0 else p, 2, kicked):
            if all_faults(s) < before:
                break
    if all_faults(s) > before + 1 or (all_faults(s) >= before and s.gained < least):
        take_back(s, 0)
    s.history.size = 0


cdef inline bint anneal(Sketch* s, int effort) noexcept nogil:
    # Turn a sketch that has just been begun into a solution with no faults. Return whether it did. The time
    # that it may take is in proportion to `effort`.
    cdef int round, p, sweeps = SWEEPS * effort
    for round in range(sweeps):
        s.strictness = FIRST_STRICTNESS + (LAST_STRICTNESS - FIRST_STRICTNESS) * round // sweeps
        sweep(s)
    s.strictness = LOCAL_STRICTNESS
    for _ in range(MENDING_ROUNDS * effort):
        if all_faults(s) == 0 or failed(s.meter):
            break
        if mean_faults(s) or s.totals.islands == 0:
            sweep(s)
        for p in range(s.size):
            if is_faulty(s, p) and poll(s.meter) == 0:
                mend(s, p)
    return all_faults(s) == 0


cdef inline bint anneal_with_giant(Sketch* s, int effort) noexcept nogil:
    # As `anneal`, round a block of land in a corner: a giant with a longer shore can seldom be made unique.
    # Later moves may add to the block, but not take from it.
    cdef int row, column, ceiling = s.ceiling, corner = pick(s, 4)
    cdef int tall = min(3 + pick(s, 3), s.height // 2)
    cdef int wide = min((s.theme.giant + tall - 1) // tall, s.width - 3)
    cdef int top = (corner & 1) * (s.height - tall), left = (corner >> 1) * (s.width - wide)
    cdef int down = -s.stride if top else s.stride, across = -1 if left else 1
    cdef int start = place(s, s.height - 1 if top else 0, s.width - 1 if left else 0)
    for row in range(tall):
        for column in range(wide):
            flip(s, start + row * down + column * across, 0, ANYTHING)
    s.frozen = Isle(0, tall * wide, top - 1, top + tall, left - 1, left + wide, 0)  # with its shore
    s.ceiling = MOST_BESIDE_GIANT
    cdef bint done = anneal(s, effort)
    s.frozen, s.ceiling = Isle(0, tall * wide, top, top + tall - 1, left, left + wide - 1, 0), ceiling
    return done


cdef inline void answer(Sketch* s, Move move) noexcept nogil:
    # Force a number onto the cell opposite each new one.
    cdef int i, p
    for i in range(move.olds, move.olds + move.news):
        p = opposite(s, move.isles[i].home)
        if s.homes[p] == 0:
            flip(s, p, 0, ANYTHING)
        renumber(s, p, 0, ANYTHING)


cdef inline bint vary(Sketch* s, int p, int leeway) noexcept nogil:
    # Change a solution near p into another. Return False, with no change, if none was found. Its looks may be
    # worse by a random amount, and by `leeway` more.
    cdef int kicked = 0, start = moves_made(s), idle = 0, faults
    cdef bint symmetric = s.theme.symmetric
    cdef uint32_t before = s.totals.hash
    cdef int64_t least = s.gained + s.theme.heat * least_gain(draw(s)) - leeway
    if poll(s.meter) < 0:
        return False
    s.strictness = LOCAL_STRICTNESS
    if pick(s, 100) >= RENUMBERING_ODDS or not renumber(s, p, 0, ANYTHING):
        kicked = p * flip(s, p, pick(s, 1 << 16), ANYTHING) if pick(s, 100) < FLIPPING_ODDS else kick(s, p, 0)
        if not kicked:
            return False
    if symmetric:
        answer(s, move_at(&s.history, start)[0])
    for _ in range(0 if s.gained < least - HOPELESS else SYMMETRIC_STEPS if symmetric else VARYING_STEPS):
        faults = all_faults(s)
        if faults == 0 and s.totals.hash != before and s.gained >= least:
            return True
        idle += faults == 0
        if idle > IDLE_STEPS or faults > (MOST_SYMMETRIC_FAULTS if symmetric else MOST_FAULTS):
            break
        if faults:
            step_at_fault(s, start, kicked)
        else:
            step_near(s, p, 2, kicked)
    take_back(s, start)
    return False


cdef inline bint drift(Sketch* s, int p) noexcept nogil:
    # Make one move near p by the Metropolis rule, with no fault on the way. Return whether one was accepted.
    cdef int start = moves_made(s)
    if poll(s.meter) < 0:
        return False
    s.strictness = UTTER_STRICTNESS
    for _ in range(DRIFTING_STEPS):
        if step_near(s, p, 3, 0):
            if all_faults(s) == 0:
                return True
            take_back(s, start)
    return False
