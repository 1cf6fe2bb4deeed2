# Opening a generator: checking its size and options, and working out how its kernels are to run.

from libc.math cimport INFINITY, rint
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport strcmp

from fastgrid.engine.kind cimport EASY, EXPERT, HARD, MEDIUM, Generator, Kind, Option, Puzzle
from fastgrid.engine.names cimport BAD_REQUEST, IMPOSSIBLE
from fastgrid.engine.report cimport STEP, Report, end, put, say_numbers
from fastgrid.nonogram cimport names
from fastgrid.nonogram.running cimport MAX_COLOURS, MAX_SIDE

cdef enum:
    ATTEMPTS = 400
    ATTEMPTS_WITH_WHAT_IFS = 1500
    FILLED_IN_COLOUR = 65  # percent; line logic seldom finishes colour noise that is any sparser
    MOST_SLICED_NODES = 2 * 64 * 64 * 64  # cells × lines × colours. Past it, a queue of lines beats SIMD
    LONGEST_SLICED_SIDE = 128
    LONGEST_SMALL_SIDE = 31  # SMALL in `position_kernels.py`
    FEW_CELLS = 400
    MOSTLY_MEDIUM = 14  # from this side on, most pictures that line logic finishes are medium


cdef struct Request:
    # A generator's options. The level and the density are -1 unless they are given.
    int level, colours
    bint blobs, guessing
    double density


cdef struct Recipe:
    # As in `grid_kernels.py`.
    int64_t height, width, filled, exact, blur, attempts, colours


cdef struct Steering:
    # As in `steering_kernels.py`.
    int64_t level, is_seeded, cohesion, one_in, patch, most_undecided, one_in_switches, grades_at_once


cdef struct Maker:
    # A row is a picture, in whole words: a bit a cell or, in colour, a byte.
    Generator generator
    Recipe recipe
    Steering steering
    int steered_attempts
    bint sliced  # whether the bit-sliced kernel suits its size
    bint guessing


cdef inline Generator* open_generator(
    const Kind* kind, int height, int width, const Option* options, int count, Report* refusal
) noexcept nogil:
    cdef Request request = Request(-1, 1, False, False, -1)
    cdef int at
    if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        return refuse(refusal, BAD_REQUEST, names.BAD_SIZE, MAX_SIDE, 0)
    for at in range(count):
        if not take_option(&request, options[at].name, options[at].value):
            return refuse(refusal, BAD_REQUEST, names.BAD_OPTION, MAX_COLOURS, 0)
    cdef int cells = height * width
    cdef int room = cells - 1 if request.density < 0 else <int>rint(request.density * cells)
    if cells == 1:
        return refuse(refusal, IMPOSSIBLE, names.ONE_CELL, 0, 0)
    if room == 0 or room == cells:
        return refuse(refusal, IMPOSSIBLE, names.ALL_FILLED if room else names.ALL_BLANK, width, height)
    if room < request.colours:
        return refuse(refusal, IMPOSSIBLE, names.TOO_MANY_COLOURS, request.colours, room)
    if request.guessing and 0 <= request.level < <int>EXPERT:
        return refuse(refusal, IMPOSSIBLE, names.GUESSING_IS_EXPERT, 0, 0)
    if min(height, width) == 1 and (request.guessing or request.level > <int>EASY):
        return refuse(refusal, IMPOSSIBLE, names.ALWAYS_EASY + request.guessing, width, height)
    cdef Maker* maker = <Maker*>calloc(1, sizeof(Maker))
    if maker == NULL:
        return NULL
    maker.recipe = Recipe(height, width, room, request.density >= 0, 0, ATTEMPTS, request.colours)
    if request.density < 0:
        maker.recipe.filled = usual_filling(&request, cells)
    if request.blobs:
        maker.recipe.blur = 2
        while maker.recipe.blur <= min((height + width) // 14, 32):
            maker.recipe.blur *= 2
    describe(maker, kind, &request)
    if request.level >= 0 and not request.guessing:
        plan_steering(maker, request.level)
    return &maker.generator


cdef inline void close_generator(Generator* generator) noexcept nogil:
    free(generator)


cdef inline Generator* refuse(Report* refusal, int rule, int template, int first, int second) noexcept nogil:
    put(refusal, STEP, rule)
    say_numbers(refusal, template, first, second)
    end(refusal)
    return NULL


cdef inline bint take_option(Request* request, const char* name, double value) noexcept nogil:
    # Return whether it is an option of ours, with a value that it can have.
    cdef int whole = <int>value if 0 <= value <= MAX_COLOURS and value == rint(value) else -1
    if strcmp(name, b"density") == 0 and 0 <= value <= 1:
        request.density = value
    elif strcmp(name, b"difficulty") == 0 and 0 <= whole <= <int>EXPERT:
        request.level = whole
    elif strcmp(name, b"colours") == 0 and whole >= 1:
        request.colours = whole
    elif strcmp(name, b"style") == 0 and 0 <= whole <= 1:
        request.blobs = whole
    elif strcmp(name, b"guessing") == 0 and 0 <= whole <= 1:
        request.guessing = whole
    else:
        return False
    return True


cdef inline int usual_filling(const Request* request, int cells) noexcept nogil:
    # How many cells a fresh picture fills, where no density is given. Sparser pictures are harder.
    cdef int[5] plain = [55, 41, 42, 40, 34]  # percent: for each level, and then for guessing
    cdef int[5] in_colour = [FILLED_IN_COLOUR, 50, 40, 35, 30]
    cdef int at = 4 if request.guessing else max(request.level, 0)
    if request.level < 0 and not request.guessing and (request.colours == 1 or request.blobs):
        return cells // 2
    return max(cells * (in_colour[at] if request.colours > 1 else plain[at]) // 100, request.colours)


cdef inline void describe(Maker* maker, const Kind* kind, const Request* request) noexcept nogil:
    cdef Generator* generator = &maker.generator
    cdef int height = maker.recipe.height, width = maker.recipe.width, cells = height * width
    cdef int64_t nodes = <int64_t>cells * (height + width)
    cdef int cells_a_word = 8 if request.colours > 1 else 64
    maker.guessing = request.guessing
    maker.sliced = nodes * request.colours <= MOST_SLICED_NODES
    maker.sliced &= max(height, width) <= LONGEST_SLICED_SIDE
    generator.kind, generator.height, generator.width = kind, height, width
    generator.values, generator.graded = request.colours + 1, request.guessing or request.level >= 0
    generator.row_size = 8 * ((cells + cells_a_word - 1) // cells_a_word) + 2 * generator.graded
    generator.most_puzzles = count_pictures(&maker.recipe)
    if request.guessing:
        generator.version, generator.chunk = b"guessing-nonogram/2", 1
    else:
        generator.version = b"nonogram/1"
        generator.chunk = 1 + 20000000 // nodes
        if maker.sliced:
            generator.chunk = min(max(400000000 // (nodes * request.colours), 4096), 65536)


cdef inline double count_pictures(const Recipe* recipe) noexcept nogil:
    # It is exact while it is small, and a count that no run could reach is as good as infinity.
    cdef int at, cells = recipe.height * recipe.width
    cdef double count = 1
    if not recipe.exact:
        for _ in range(min(cells, 64)):
            count *= recipe.colours + 1
        return count - 2
    if cells >= 5000:
        return INFINITY
    for at in range(min(recipe.filled, cells - recipe.filled)):
        count = count * (cells - at) / (at + 1)
    for _ in range(recipe.filled):
        count *= recipe.colours
    return count


cdef inline void plan_steering(Maker* maker, int level) noexcept nogil:
    # `python -m bench.steering` shows what each number costs and gains.
    cdef Recipe* recipe = &maker.recipe
    cdef Steering* steering = &maker.steering
    cdef int64_t cells = recipe.height * recipe.width, shorter = min(recipe.height, recipe.width)
    cdef int64_t nodes = cells * (recipe.height + recipe.width) * recipe.colours
    cdef bint is_usual = not (recipe.blur or recipe.exact) and cells <= FEW_CELLS
    steering.level, steering.one_in = level, 8
    steering.is_seeded = maker.sliced and recipe.colours == 1 and level < HARD and cells <= FEW_CELLS
    steering.patch = 12 if level == EASY or not is_usual else 8 if level == MEDIUM else 5
    if level >= HARD:
        recipe.attempts = ATTEMPTS_WITH_WHAT_IFS
        steering.cohesion, steering.most_undecided = 85 if level == HARD else 92, 200
        if recipe.colours == 1 and max(recipe.height, recipe.width) <= LONGEST_SMALL_SIDE:
            steering.one_in_switches, steering.grades_at_once = 4, True
    maker.steered_attempts = recipe.attempts
    if level == MEDIUM and steering.is_seeded and is_usual and shorter >= MOSTLY_MEDIUM:
        maker.steered_attempts = 1  # another candidate is cheaper than steering the few that are not
    maker.generator.version = b"graded-nonogram/2"
    maker.generator.chunk = min(1 + (30000000 if steering.is_seeded else 1000000) // nodes, 4096)


cdef inline Puzzle blank_puzzle(const Generator* generator) noexcept nogil:
    # One of the generator's size and colours, with no clues yet.
    cdef int values = generator.values
    return Puzzle(generator.kind, generator.height, generator.width, values, values > 2, NULL, NULL)
