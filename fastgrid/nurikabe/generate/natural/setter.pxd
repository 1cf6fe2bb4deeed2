# The making of one natural puzzle: its own theme, and then ever plainer ones until one succeeds.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport EXPERT, Level
from fastgrid.native.base cimport Meter, failed
from fastgrid.native.random cimport mix
from fastgrid.nurikabe.generate.natural.annealing cimport anneal, anneal_with_giant
from fastgrid.nurikabe.generate.natural.looks cimport (
    FEATURES, FEW_VALUES, OBLONG, PAIR, SIZE, SIZE_CLASSES, SIZES, STRAIGHT, WINDOW,
)
from fastgrid.nurikabe.generate.natural.polishing cimport polish
from fastgrid.nurikabe.generate.natural.refining cimport Refiner, init_refiner, refine
from fastgrid.nurikabe.generate.natural.sketch cimport FAULT, Sketch, all_faults, begin_sketch, pick, place
from fastgrid.nurikabe.generate.natural.steering cimport defeat_what_ifs, reach_level
from fastgrid.nurikabe.generate.natural.themes cimport (
    EVERY_WHAT_IF, LAND_PENALTY, LARGE_AREA, MOST_LARGE_MEAN, MOST_SMALL, PLAIN_BONUS, USUAL_MEAN, Bias, Odds,
    Theme, add_small_size, draw_theme, floor_divide, plain_theme,
)
from fastgrid.nurikabe.generate.natural.windows cimport WindowTables, fill_tables
from fastgrid.nurikabe.generate.packed.uniqueness cimport (
    Packer, init_packer, make_packed, release_packer, write_packed_row,
)
from fastgrid.nurikabe.generate.request cimport (
    ANY_LEVEL, MOST_ISLAND, PLAIN_LAND, Request, largest_allowed, set_sizes,
)

cdef enum:
    SMALL_AREA = 100
    BLEND = 80  # over this many further cells, the fit for small boards gives way to that for large ones
    HUGE_BLEND = 120  # and over this many more, the themes of large boards give way to those of huge ones
    GUESSING_STREAM = 5  # stream 0 is the ungraded one, and the levels follow
    OVERSIZE = 4  # how far an island may for a while outgrow its theme
    ROUNDS_A_CELL = 5
    MOST_ROUNDS = 4000
    ROOMY_EFFORT = 3  # times as many rounds for a roomy theme, as starting again is dear
    GIANT_TRIES = 3
    MOST_WITHOUT_GIANT = 14  # the largest island of a theme whose giant has been given up
    # The score for each island while annealing, and in the first round of repairs. Repairs tend to break
    # islands up, and have to be held back.
    ANNEALING_BONUS = 300
    REPAIRING_BONUS = -1500
    SYMMETRIC_ANNEALING_BONUS = 800
    SYMMETRIC_REPAIRING_BONUS = -500


cdef struct Fit:
    # What was fitted to published puzzles.
    int weights[<int>FEATURES]
    int for_large[<int>FEATURES]  # added to those on a large board
    Odds odds[3]  # on boards of about 10×10, 18×10, and 24×14 or more


cdef struct Style:
    # The fit for one size of board. It is zeroed before `init_style`, and threads may then share it.
    const Fit* fit
    int largeness  # from 0 to BLEND
    int weights[<int>FEATURES]
    WindowTables tables


cdef struct Setter:
    # Makes candidates for one thread. Zeroed before `init_setter`; release its refiner after its last use.
    Refiner refiner
    const Request* request
    const Style* style
    int weights[<int>FEATURES]  # with the bias of the theme


cdef inline void init_style(Style* style, const Fit* fit, int area) noexcept nogil:
    cdef int k
    style.fit, style.largeness = fit, min(max(area - SMALL_AREA, 0), <int>BLEND)
    for k in range(FEATURES):
        style.weights[k] = fit.weights[k] + floor_divide(fit.for_large[k] * style.largeness, BLEND)
    fill_tables(&style.tables, &style.weights[<int>WINDOW])


cdef inline int init_setter(
    Setter* setter, const Request* r, const Style* style, Meter* meter
) noexcept nogil:
    setter.request, setter.style = r, style
    return init_refiner(&setter.refiner, r.width, r.height, setter.weights, &style.tables, meter)


cdef inline void begin_candidate(Setter* setter, Theme* theme, uint64_t seed, uint64_t index) noexcept nogil:
    # Start its random numbers, and draw its theme. The streams of one seed are unrelated.
    cdef Sketch* s = &setter.refiner.sketch
    cdef uint64_t stream = GUESSING_STREAM if setter.request.guessing else 1 + setter.request.level
    s.random = mix(mix(mix(stream + 1) ^ seed) ^ mix(~index))
    cdef int large = pick(s, BLEND) < setter.style.largeness
    large += pick(s, HUGE_BLEND) < s.width * s.height - SMALL_AREA - BLEND
    draw_theme(theme, &setter.style.fit.odds[large], setter.request, &s.random)


cdef inline void begin_theme(Setter* setter, const Theme* theme, const uint8_t* row) noexcept nogil:
    # Begin a sketch, from a row that may be NULL. A size that the theme bars is the more of a fault the
    # further it is from one that is allowed.
    cdef Sketch* s = &setter.refiner.sketch
    cdef int size, distance = MOST_ISLAND
    cdef int costs[<int>SIZES]  # of an island of each size, in a roomy theme
    costs[:] = [1150, 1300, 650, 300, 200, 0, -150, -250, -250, -250, 0]
    s.theme, s.fixed = theme[0], setter.request.pattern != NULL
    s.ceiling = min(theme.sizes.most + OVERSIZE, <int>MOST_ISLAND)
    s.island_bonus = setter.refiner.island_bonus = theme.island_bonus
    if not theme.mean:
        s.island_bonus += SYMMETRIC_ANNEALING_BONUS if theme.symmetric else ANNEALING_BONUS
        setter.refiner.island_bonus += SYMMETRIC_REPAIRING_BONUS if theme.symmetric else REPAIRING_BONUS
    memcpy(setter.weights, setter.style.weights, sizeof(setter.weights))
    setter.weights[<int>PAIR] += theme.bias.corners
    setter.weights[PAIR + 1] += theme.bias.lines
    for size in range(2, SIZE_CLASSES):
        setter.weights[OBLONG + size] += theme.bias.bars
        setter.weights[STRAIGHT + size] += theme.bias.straight
    for size in range(SIZES if theme.bias.roomy else 0):
        setter.weights[SIZE + theme.family * SIZES + size] -= costs[size] * setter.style.largeness // BLEND
    for size in range(1, MOST_ISLAND + 1):
        s.size_faults[size] = distance = 0 if theme.sizes.has[size] else distance + 1
    for size in range(MOST_ISLAND - 1, 0, -1):
        s.size_faults[size] = min(s.size_faults[size], s.size_faults[size + 1] + 1)
    for size in range(1, MOST_ISLAND + 1):
        s.size_faults[size] += (FAULT - 1) * (s.size_faults[size] > 0)
    begin_sketch(s, row)


cdef inline bint make_puzzle(Setter* setter, int effort) noexcept nogil:
    # Turn a solution with no faults into the puzzle that was asked for.
    cdef Refiner* r = &setter.refiner
    cdef const Theme* theme = &r.sketch.theme
    cdef int area = r.sketch.width * r.sketch.height
    cdef int rounds = effort * min(ROUNDS_A_CELL * area, <int>MOST_ROUNDS)
    if theme.bias.roomy:
        rounds *= ROOMY_EFFORT
    if setter.request.guessing:
        return defeat_what_ifs(r, rounds)
    if setter.request.level != ANY_LEVEL:
        return reach_level(r, <Level>setter.request.level, rounds)
    r.ceiling, r.what_ifs, r.exact = EXPERT, theme.what_ifs, False
    if not refine(r, rounds):
        return False
    polish(r, rounds)
    return True


cdef inline bint attempt(Setter* setter, const Theme* theme, int effort) noexcept nogil:
    # The time that it may take is in proportion to `effort`.
    cdef Sketch* s = &setter.refiner.sketch
    if failed(s.meter):
        return False
    begin_theme(setter, theme, setter.request.pattern)
    cdef bint drawn = anneal_with_giant(s, effort) if theme.giant else anneal(s, effort)
    return drawn and make_puzzle(setter, effort)


cdef inline bint attempt_theme(Setter* setter, Theme* theme) noexcept nogil:
    # Try a theme, and then an easier form of it.
    cdef const Request* r = setter.request
    cdef bint few = theme.family == FEW_VALUES
    # Without a second try, the easy themes would crowd out the rest.
    for _ in range(GIANT_TRIES if theme.giant else 1 if few else 2):
        if attempt(setter, theme, 1):
            return True
    if r.pattern != NULL:
        return False
    if theme.giant:
        theme.giant = 0
        set_sizes(&theme.sizes, 1, MOST_WITHOUT_GIANT)
    elif few and not (r.numbers.count or r.mean):
        add_small_size(&theme.sizes, min(2, largest_allowed(r)))
    else:
        theme.largest = min(theme.largest, max(theme.largest - 3, <int>MOST_SMALL))
        theme.island_bonus = 0 if r.mean else PLAIN_BONUS
    return attempt(setter, theme, 1)


cdef inline bint attempt_plain_themes(Setter* setter) noexcept nogil:
    cdef const Request* r = setter.request
    cdef bint patterned = r.pattern != NULL
    cdef int efforts[9]  # three tries, and then six for a pattern
    cdef int largest[9]
    cdef Theme theme
    cdef int k
    efforts[:] = [1, 2, 4, 1, 2, 2, 2, 4, 4]
    largest[:] = [6, 6, 6, 10, 16, MOST_ISLAND, 10, 30, MOST_ISLAND]
    for k in range(3 * patterned, 9 if patterned else 3):
        plain_theme(&theme, r, largest[k])
        if k or r.numbers.count or r.mean:  # less natural, but easier to make unique
            theme.bias = Bias(
                corners=600, lines=0, bars=200, straight=0, land_penalty=LAND_PENALTY, roomy=False
            )
            theme.what_ifs = EVERY_WHAT_IF
        if attempt(setter, &theme, efforts[k]):
            return True
    return False


cdef inline bint attempt_packing(Setter* setter, uint8_t* row) noexcept nogil:
    # Where islands must be large, only a tight packing may be unique. Start from one of the packed style.
    cdef Sketch* s = &setter.refiner.sketch
    cdef int seed = pick(s, 1 << 30)
    cdef int index = pick(s, 1 << 30)
    cdef Packer packer
    cdef Theme theme
    memset(&packer, 0, sizeof(packer))
    cdef bint made = init_packer(&packer, setter.request, s.meter) == 0 and make_packed(&packer, seed, index)
    if made:
        write_packed_row(&packer, row)
    release_packer(&packer)
    if not made or failed(s.meter):
        return False
    plain_theme(&theme, setter.request, MOST_ISLAND)
    begin_theme(setter, &theme, row)
    return all_faults(s) == 0 and make_puzzle(setter, 1)


cdef inline void write_natural_row(const Sketch* s, uint8_t* row) noexcept nogil:
    cdef int cell, p
    for cell in range(s.width * s.height):
        p = place(s, cell // s.width, cell % s.width)
        row[cell] = s.isles[p].size if s.homes[p] == p else PLAIN_LAND if s.homes[p] else 0


cdef inline bint make_natural(Setter* setter, uint64_t seed, uint64_t index, uint8_t* row) noexcept nogil:
    # Return whether the sketch is now that of the puzzle asked for. The row is scratch space.
    cdef const Request* r = setter.request
    cdef Theme theme
    begin_candidate(setter, &theme, seed, index)
    if r.mean > USUAL_MEAN and r.width * r.height > LARGE_AREA:  # failures are likely here, and slow
        if r.mean <= MOST_LARGE_MEAN and attempt(setter, &theme, 1):
            return True
    elif attempt_theme(setter, &theme) or attempt_plain_themes(setter):
        return True
    return r.mean and not r.numbers.count and r.pattern == NULL and attempt_packing(setter, row)
