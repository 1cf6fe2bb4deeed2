# What one puzzle is about: only small numbers, one giant, few different values, symmetry.
#
# Each function that takes a random stream draws from it once in a statement, as C leaves the order open.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from fastgrid.engine.kind cimport EASY, MEDIUM
from fastgrid.native.random cimport random_below
from fastgrid.nurikabe.generate.natural.looks cimport FAMILIES, FEW_VALUES, MIXED_NUMBERS, SMALL_NUMBERS
from fastgrid.nurikabe.generate.request cimport (
    ANY_LEVEL, Request, Sizes, add_size, largest_allowed, set_sizes,
)

cdef enum:
    MOST_FEW = 3  # different values, in the family FEW_VALUES
    MOST_SMALL = 6  # the largest number in SMALL_NUMBERS
    MOST_MIXED = 10  # and in MIXED_NUMBERS
    MOST_SYMMETRIC = 8  # and in a symmetric theme
    FEW_CHOICES = 8  # the values from which a few are drawn
    QUANTILES = 40
    USUAL_MEAN = 68  # in sixteenths of a cell; a higher mean island is hard to make unique
    MOST_LARGE_MEAN = 84  # on a large board, no theme is tried for a higher mean
    LARGE_AREA = 150  # a board of more cells is large
    HUGE_AREA = 340  # on a board of more cells, symmetry comes by chance ever less often
    VAST_AREA = 1000  # on a board of more cells, large islands would take too long
    PLAIN_BONUS = 800  # for each island of a theme that is meant to be easy to make
    LAND_PENALTY = 700
    LAND_BONUS = 300  # for each cell of land, which repairs wear away
    LARGE_LAND_BONUS = 700
    GIANT_THEME = 22  # annealing and repairs leave no larger island, so from here on one is planted
    LEAST_GIANT = 25
    GIANT_SIDE = 8  # the shortest side of a board that has room for one
    SMALL_HEAT = 3
    LARGE_HEAT = 2
    SYMMETRIC_HEAT = 7

cdef enum WhatIfs:
    # Those that the solver tries.
    NO_WHAT_IFS
    SEA_AT_EXITS
    EVERY_WHAT_IF


cdef struct Bias:
    # What is added to the fitted weights for one puzzle. Published puzzles differ much in these.
    int corners  # for numbers that meet at a corner
    int lines  # for numbers that are in line, two apart
    int bars  # for long, narrow islands
    int straight  # for islands that are one straight line
    int land_penalty  # against each cell of land: what is not needed to end a pool can often lie elsewhere
    bint roomy  # whether to lean against small islands, which repairs favour


cdef struct Theme:
    int family
    Sizes sizes  # that an island may have
    int largest  # the largest island is drawn towards this size
    int giant  # the cells of a block of land in a corner, or 0
    int mean  # the mean island, in sixteenths of a cell, or 0 for any
    bint symmetric
    int island_bonus  # a score for each island
    int heat  # how many times the Metropolis rule's loss a variation may cost
    Bias bias
    WhatIfs what_ifs  # those that it may need, when no level is asked for


cdef struct Odds:
    # How often published puzzles have each theme. Shares are in thousandths.
    int few
    int few_counts[MOST_FEW]  # the relative odds of one value, two and three
    int few_values[MOST_FEW][FEW_CHOICES]  # for each of those counts, the relative odds of the values from 1
    int largest[QUANTILES]  # of the largest number, evenly spaced, in the other puzzles
    int no_ones
    int symmetric[<int>FAMILIES]


cdef inline int floor_divide(int number, int divisor) noexcept nogil:
    return number // divisor - (number % divisor < 0)


cdef inline int family_of(const Sizes* sizes) noexcept nogil:
    if sizes.count <= MOST_FEW:
        return FEW_VALUES
    return SMALL_NUMBERS + (sizes.most > MOST_SMALL) + (sizes.most > MOST_MIXED)


cdef inline int room_for(int mean) noexcept nogil:
    # Twice the mean island, in cells: a largest size that leaves room for a spread.
    return (mean + 7) // 8


cdef inline int weighted(const int* odds, int count, uint64_t* stream) noexcept nogil:
    # Draw an index by relative odds. If all are 0, draw nothing and return -1.
    cdef int index, ticket = 0
    for index in range(count):
        ticket += odds[index]
    ticket, index = random_below(stream, ticket) if ticket else -1, -1
    while ticket >= 0:
        index += 1
        ticket -= odds[index]
    return index


cdef inline void plain_theme(Theme* theme, const Request* r, int most) noexcept nogil:
    # A theme that asks for only what the request does and, if that allows it, for no island over `most`.
    memset(theme, 0, sizeof(Theme))
    if r.numbers.count:
        theme.sizes = r.numbers
    else:
        set_sizes(&theme.sizes, 1, min(largest_allowed(r), max(room_for(r.mean), most)))
    theme.family, theme.what_ifs = min(family_of(&theme.sizes), <int>MIXED_NUMBERS), SEA_AT_EXITS
    theme.symmetric, theme.mean, theme.island_bonus = r.symmetric, r.mean, 0 if r.mean else PLAIN_BONUS
    theme.heat = SYMMETRIC_HEAT if r.symmetric else SMALL_HEAT


cdef inline bint draw_few_values(Sizes* sizes, const Odds* odds, int most, uint64_t* stream) noexcept nogil:
    # Return whether any could be had.
    cdef int left[FEW_CHOICES]
    cdef int index, count = 1 + weighted(odds.few_counts, MOST_FEW, stream)
    memcpy(left, odds.few_values[count - 1], sizeof(left))
    while sizes.count < count:
        index = weighted(left, min(most, <int>FEW_CHOICES), stream)
        if index < 0:
            break
        left[index] = 0
        add_size(sizes, index + 1)
    return sizes.count > 0


cdef inline void add_small_size(Sizes* sizes, int small) noexcept nogil:
    # Keep only the two largest sizes, and add a small one.
    cdef int largest = sizes.most, second = largest - 1
    while second and not sizes.has[second]:
        second -= 1
    set_sizes(sizes, small, small)
    add_size(sizes, largest)
    add_size(sizes, second or largest)


cdef inline bint allows_symmetry(const Sizes* sizes, const Request* r) noexcept nogil:
    # Whether it can be had in a reasonable time.
    if r.numbers.count or r.mean > USUAL_MEAN or r.width * r.height > VAST_AREA:
        return False
    return sizes.count > MOST_FEW or sizes.most <= (5 if sizes.least <= 2 else 3)


cdef inline bint allows_giant(const Request* r) noexcept nogil:
    if r.level != ANY_LEVEL or r.guessing or r.symmetric or r.width * r.height > VAST_AREA:
        return False
    return min(r.width, r.height) >= GIANT_SIDE and largest_allowed(r) >= 2 * LEAST_GIANT


cdef inline void draw_bias(Theme* theme, int area, uint64_t* stream) noexcept nogil:
    # Numbers that meet at a corner are a solver's best openings, so a slow theme keeps more of them.
    cdef int corners[6]
    cdef int lines[6]
    cdef int bars[6]
    cdef int what_ifs[9]  # their relative odds, for each family from SMALL_NUMBERS
    cdef Bias* bias = &theme.bias
    cdef bint few = theme.family == FEW_VALUES
    cdef bint slow = theme.symmetric or few or theme.mean > USUAL_MEAN or area > HUGE_AREA
    corners[:] = [-1800, -1000, -550, -300, -100, 150]
    lines[:] = [-350, -200, -50, 0, 100, 300]
    bars[:] = [-130, -80, -40, 0, 0, 80]
    what_ifs[:] = [4, 3, 3, 1, 6, 3, 0, 7, 3]
    bias.corners = corners[random_below(stream, 6)]
    bias.lines = lines[random_below(stream, 6)]
    bias.bars = bars[random_below(stream, 6)]
    bias.corners = floor_divide(bias.corners * (1 if slow else 2 if area > LARGE_AREA else 3), 3)
    if area > LARGE_AREA:  # the fit for large boards has not seen how repairs favour bars
        bias.bars, bias.straight = min(bias.bars, 0) - 130, -550
    bias.land_penalty = LAND_PENALTY if few and theme.sizes.least > 2 else 0
    theme.what_ifs = SEA_AT_EXITS
    if not slow:
        theme.what_ifs = <WhatIfs>weighted(&what_ifs[3 * (theme.family - SMALL_NUMBERS)], 3, stream)


cdef inline void draw_theme(
    Theme* theme, const Odds* odds, const Request* r, uint64_t* stream
) noexcept nogil:
    cdef Sizes* sizes = &theme.sizes
    cdef int area = r.width * r.height, most = largest_allowed(r), largest, rarity
    cdef bint no_ones, free = not (r.numbers.count or r.mean) and r.level != EASY and r.level != MEDIUM
    if r.pattern != NULL:
        plain_theme(theme, r, MOST_MIXED)
        theme.what_ifs = EVERY_WHAT_IF
        return
    memset(theme, 0, sizeof(Theme))
    largest = odds.largest[random_below(stream, QUANTILES)]
    if largest >= GIANT_THEME and free and allows_giant(r):
        theme.giant = max(min(largest, area // 4), <int>LEAST_GIANT)
    largest += largest // (4 if LARGE_AREA < area <= VAST_AREA else 8)  # repairs wear it down again
    largest = min(max(min(largest, area // 3 + 1, <int>GIANT_THEME), room_for(r.mean)), most)
    if r.numbers.count:
        sizes[0], largest = r.numbers, r.numbers.most
    elif random_below(stream, 1000) < odds.few and not r.mean and draw_few_values(sizes, odds, most, stream):
        largest = 0
    else:
        no_ones = random_below(stream, 1000) < odds.no_ones and largest > 3 and not 0 < r.mean < 48
        set_sizes(sizes, 1 + no_ones, largest)
    rarity = random_below(stream, 1000) * max(area, <int>HUGE_AREA) // HUGE_AREA
    theme.symmetric = r.symmetric or (rarity < odds.symmetric[family_of(sizes)] and allows_symmetry(sizes, r))
    if theme.giant:  # it has to take in what it could otherwise reach
        set_sizes(sizes, 1, min(2 * theme.giant, most))
        theme.giant, theme.symmetric, largest = min(theme.giant, most), False, 0
    if area > LARGE_AREA and not r.numbers.count and sizes.count <= MOST_FEW and sizes.least > 2:
        add_small_size(sizes, 2)  # with no small number at all, a large board takes too long
    if theme.symmetric and largest > MOST_SMALL and not r.numbers.count:
        largest = min(largest, max(<int>MOST_SYMMETRIC, room_for(r.mean)))
        set_sizes(sizes, 1, largest)
    theme.family, theme.largest, theme.mean = family_of(sizes), largest, r.mean
    draw_bias(theme, area, stream)
    if free and theme.family != FEW_VALUES:
        theme.bias.roomy = LARGE_AREA < area <= VAST_AREA
        theme.bias.land_penalty = -LARGE_LAND_BONUS if theme.bias.roomy else -LAND_BONUS
    if area > LARGE_AREA and (r.level == EASY or r.level == MEDIUM):  # spare them what would take too long
        theme.symmetric = r.symmetric
        theme.island_bonus = PLAIN_BONUS if r.level == EASY and not r.mean else 0
    theme.heat = SYMMETRIC_HEAT if theme.symmetric else LARGE_HEAT if area > LARGE_AREA else SMALL_HEAT
