# What a generator is asked for, and why some requests are refused.
#
# A generated puzzle is a row with a byte for each cell: 0 for sea, a number as itself, or PLAIN_LAND.

from libc.math cimport INFINITY, rint
from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset, strcmp

from fastgrid.engine.kind cimport EASY, EXPERT, Option, Puzzle
from fastgrid.engine.names cimport BAD_REQUEST, IMPOSSIBLE
from fastgrid.engine.report cimport (
    CELL, NUMBER, PHRASE, STEP, Report, cell_in, end, find_item, free_report, put, say_place,
)
from fastgrid.native.base cimport within
from fastgrid.native.job cimport Job
from fastgrid.nurikabe.check.positions cimport check_position
from fastgrid.nurikabe.check.unsolvable cimport find_side_by_side
from fastgrid.nurikabe.names cimport (
    BAD_OPTION, BAD_SIZE, GUESSING_WITH_LEVEL, IN_HUNDREDTHS, IN_TENTHS, LARGEST_BELOW_MEAN, NO_ROOM_FOR_SEA,
    NO_SYMMETRIC_PUZZLE, NUMBERS_OVER_LARGEST, ONLY_ONE_CELL, PACKED_WITH_GUESSING, PACKED_WITH_NUMBERS,
    PACKED_WITH_PATTERN, PATTERN_CUTS_SEA, PATTERN_NOT_SYMMETRIC, PATTERN_SIDE_BY_SIDE, SIZES_MISS_MEAN,
    SIZE_MISSES_MEAN, SPLIT_SEA,
)

cdef enum:
    MOST_SIDE = 256
    MOST_ISLAND = 254
    PLAIN_LAND = 255
    ANY_LEVEL = -1


cdef struct Sizes:
    # A set of sizes of islands, which is empty when zeroed.
    int count, least, most
    uint8_t has[MOST_ISLAND + 1]


cdef struct Request:
    int width, height
    bint packed, symmetric, guessing
    int level  # a Level, or ANY_LEVEL
    int mean  # the mean island in sixteenths of a cell, or 0 for any
    double mean_island  # as it was given
    int max_island  # or 0 for any
    Sizes numbers  # the only values to use, or none
    uint8_t* pattern  # a row with a 1 where each number must be, or NULL. Its owner frees it


cdef inline void add_size(Sizes* sizes, int size) noexcept nogil:
    sizes.least, sizes.most = min(sizes.least or size, size), max(sizes.most, size)
    sizes.count += not sizes.has[within(size, MOST_ISLAND + 1)]
    sizes.has[size] = True


cdef inline void set_sizes(Sizes* sizes, int least, int most) noexcept nogil:
    cdef int size
    memset(sizes, 0, sizeof(Sizes))
    for size in range(least, most + 1):
        add_size(sizes, size)


cdef inline int largest_allowed(const Request* r) noexcept nogil:
    return 1 if r.mean == 16 and not r.numbers.count else r.max_island or MOST_ISLAND


cdef inline bint is_option(const Option* option, const char* name, int least, double most) noexcept nogil:
    # Whether it has this name, and a whole number in this range.
    cdef double value = option.value
    return strcmp(option.name, name) == 0 and least <= value <= most and value == rint(value)


cdef inline int take_option(Request* r, const Option* option) noexcept nogil:
    # Return whether it is a valid one.
    if strcmp(option.name, b"mean_island") == 0 and 1 <= option.value <= 7:
        r.mean_island, r.mean = option.value, <int>rint(16 * option.value)
    elif is_option(option, b"style", 0, 1):
        r.packed = option.value == 1
    elif is_option(option, b"difficulty", EASY, <int>EXPERT):
        r.level = <int>option.value
    elif is_option(option, b"max_island", 1, INFINITY):
        r.max_island = <int>min(option.value, <double>MOST_ISLAND)
    elif is_option(option, b"symmetric", 0, 1):
        r.symmetric = option.value == 1
    elif is_option(option, b"guessing", 0, 1):
        r.guessing = option.value == 1
    elif is_option(option, b"numbers", 1, MOST_ISLAND):
        add_size(&r.numbers, <int>option.value)
    elif is_option(option, b"pattern", 0, r.width * r.height - 1):
        if r.pattern == NULL:
            r.pattern = <uint8_t*>calloc(r.width * r.height, 1)
        if r.pattern == NULL:
            return -1
        r.pattern[<int>option.value] = 1
    else:
        return 0
    return 1


cdef inline void refuse(Report* out, int why, int template, int first, int second) noexcept nogil:
    # Begin a refusal, whose sentence starts with those of these two numbers that are not 0.
    put(out, STEP, why)
    put(out, PHRASE, template)
    if first:
        put(out, NUMBER, first)
    if second:
        put(out, NUMBER, second)


cdef inline void say_mean(Report* out, double mean) noexcept nogil:
    cdef int hundredths = <int>rint(100 * mean)
    if hundredths % 100 == 0:
        put(out, NUMBER, hundredths // 100)
        return
    put(out, PHRASE, IN_HUNDREDTHS if hundredths % 10 else IN_TENTHS)
    put(out, NUMBER, hundredths // 100)
    put(out, NUMBER, hundredths // 10 % 10)
    if hundredths % 10:
        put(out, NUMBER, hundredths % 10)
    end(out)


cdef inline void check_options(Request* r, Report* out) noexcept nogil:
    # Begin a refusal if they do not go together. Drop the numbers that are over the largest island.
    cdef int area = r.width * r.height, most = r.max_island or MOST_ISLAND, size
    cdef Sizes given = r.numbers
    cdef Sizes* sizes = &r.numbers
    set_sizes(sizes, 1, 0)
    for size in range(1, most + 1):
        if given.has[size]:
            add_size(sizes, size)
    if r.mean > 16 * most:
        refuse(out, IMPOSSIBLE, LARGEST_BELOW_MEAN, most, 0)
        say_mean(out, r.mean_island)
    elif area == 1:
        refuse(out, IMPOSSIBLE, ONLY_ONE_CELL, 0, 0)
    elif r.symmetric and max(r.width, r.height) == 2:
        refuse(out, IMPOSSIBLE, NO_SYMMETRIC_PUZZLE, r.width, r.height)
    elif r.packed and given.count:
        refuse(out, BAD_REQUEST, PACKED_WITH_NUMBERS, 0, 0)
    elif r.packed and (r.pattern != NULL or r.guessing):
        refuse(out, BAD_REQUEST, PACKED_WITH_GUESSING if r.pattern == NULL else PACKED_WITH_PATTERN, 0, 0)
    elif given.count and not sizes.count:
        refuse(out, IMPOSSIBLE, NUMBERS_OVER_LARGEST, most, 0)
    elif sizes.least >= area:
        refuse(out, IMPOSSIBLE, NO_ROOM_FOR_SEA, area, sizes.least)
    elif sizes.count and r.mean and (1600 * sizes.least > 115 * r.mean or 1600 * sizes.most < 85 * r.mean):
        if sizes.count == 1:
            refuse(out, IMPOSSIBLE, SIZE_MISSES_MEAN, sizes.least, 0)
        else:
            refuse(out, IMPOSSIBLE, SIZES_MISS_MEAN, sizes.least, sizes.most)
        say_mean(out, r.mean_island)
    elif r.guessing and r.level != ANY_LEVEL:
        refuse(out, BAD_REQUEST, GUESSING_WITH_LEVEL, 0, 0)


cdef inline void check_pattern(const Request* r, Report* out) noexcept nogil:
    # Judge the pattern as a puzzle of 1s, with sea everywhere else. Cells that the numbers cut off could be
    # land, but not those between two numbers, so any split in that sea is fatal.
    cdef int area = r.width * r.height, cell = 0, other = 0, item
    cdef bint symmetric = True
    cdef int32_t* numbers = <int32_t*>malloc(area * (sizeof(int32_t) + 1))
    cdef Puzzle puzzle = Puzzle(NULL, r.height, r.width, 2, False, numbers, NULL)
    cdef Report faults = Report(NULL, 0, 0, False)
    cdef Job job
    if numbers == NULL:
        out.lost = True
        return
    cdef int8_t* state = <int8_t*>(numbers + area)
    memset(&job, 0, sizeof(job))
    for cell in range(area):
        numbers[cell], state[cell] = r.pattern[cell], not r.pattern[cell]
        symmetric &= r.pattern[cell] == r.pattern[area - 1 - cell]
    if find_side_by_side(&puzzle, &cell, &other):
        refuse(out, IMPOSSIBLE, PATTERN_SIDE_BY_SIDE, 0, 0)
        say_place(out, cell, r.width)
        say_place(out, other, r.width)
    elif r.symmetric and not symmetric:
        refuse(out, IMPOSSIBLE, PATTERN_NOT_SYMMETRIC, 0, 0)
    else:
        out.lost |= check_position(&job, &puzzle, state, &faults) < 0
    for item in range(0 if out.lost else faults.size):
        if faults.items[item].tag == STEP and faults.items[item].number == SPLIT_SEA:
            refuse(out, IMPOSSIBLE, PATTERN_CUTS_SEA, 0, 0)
            say_place(out, cell_in(faults.items[find_item(faults.items, item, CELL)].number), r.width)
            break
    free_report(&faults)
    free(numbers)


cdef inline bint read_request(
    Request* r, int height, int width, const Option* options, int count, Report* refusal
) noexcept nogil:
    # Fill a zeroed request. Return False if it is refused, or if memory ran out. The report must be empty.
    cdef int index, taken
    r.width, r.height, r.level = width, height, ANY_LEVEL
    if not (1 <= width <= MOST_SIDE and 1 <= height <= MOST_SIDE):
        refuse(refusal, BAD_REQUEST, BAD_SIZE, MOST_SIDE, 0)
    for index in range(count):
        taken = 1 if refusal.size or refusal.lost else take_option(r, &options[index])
        refusal.lost |= taken < 0
        if taken == 0:
            refuse(refusal, BAD_REQUEST, BAD_OPTION, index + 1, 0)
    if not (refusal.size or refusal.lost):
        check_options(r, refusal)
    if r.pattern != NULL and not (refusal.size or refusal.lost):
        check_pattern(r, refusal)
    if refusal.size:
        end(refusal)
        end(refusal)
    return not (refusal.size or refusal.lost)
