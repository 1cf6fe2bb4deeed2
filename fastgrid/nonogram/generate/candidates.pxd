# Making a generator's candidates, and unpacking their rows.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from fastgrid.engine.kind cimport Generator, Puzzle, score_of
from fastgrid.native.job cimport OUT_OF_MEMORY, Job, fail, spend
from fastgrid.native.random cimport mix
from fastgrid.nonogram.clues cimport begin_clues, clue_room, write_clues
from fastgrid.nonogram.explain.tutor cimport total_of
from fastgrid.nonogram.generate.guessing cimport Workspace, close_workspace, find_picture, open_workspace
from fastgrid.nonogram.generate.recipes cimport Maker, Recipe, Steering, blank_puzzle
from fastgrid.nonogram.generate.seeds cimport seed_for
from fastgrid.nonogram.running cimport MAKE_SINGLY, MAKE_SLICED, STEER, Kernel, Memory, address, allocate, run

cdef enum:
    # Fewer candidates would leave most lanes idle. Either kernel makes the same pictures.
    FEWEST_SLICED = 24
    FEWEST_SLICED_IN_COLOUR = 128

ctypedef const char* Text


cdef struct Batch:
    # The candidates that one call makes.
    Job* job
    const Maker* maker
    Puzzle puzzle  # with a `clue_room`
    int64_t start
    int count
    uint8_t* rows
    uint8_t* made
    int64_t* totals  # the weighted total of each that is graded


cdef inline int candidates(
    Job* job, const Generator* generator, uint64_t seed, int64_t start, int count, uint8_t* rows,
    uint8_t* made,
) noexcept nogil:
    cdef const Maker* maker = <const Maker*>generator
    cdef Batch batch = Batch(job, maker, blank_puzzle(generator), start, count, rows, made, NULL)
    cdef int at, score, graded = count * generator.graded
    if not count:
        return 0
    batch.totals = <int64_t*>malloc(sizeof(int64_t) * (<size_t>graded + clue_room(&batch.puzzle)))
    if batch.totals == NULL:
        return fail(job, OUT_OF_MEMORY)
    begin_clues(&batch.puzzle, batch.totals + graded)
    memset(made, 0, count)
    if maker.guessing:
        make_guessing(&batch, seed)
    elif generator.graded:
        make_graded(&batch, seed)
    else:
        make_plain(&batch, seed)
    for at in range(0 if job.failure else graded):
        score = score_of(total_of(batch.totals[at]))
        rows[generator.row_size - 2], rows[generator.row_size - 1] = score & 255, score >> 8
        rows += generator.row_size
    free(batch.totals)
    return -1 if job.failure else 0


cdef inline int run_to_end(Batch* batch, Kernel kernel, const Recipe* recipe, uint64_t seed) noexcept nogil:
    # The arguments are CANDIDATES of `grid_kernels.py`, and then those that only `steer` reads.
    cdef Job* job = batch.job
    cdef int64_t row_size = batch.maker.generator.row_size
    cdef int64_t[2] results = [0, False]
    cdef int64_t[16] arguments = [
        0, 0, address(recipe), sizeof(Recipe) // 8, address(batch.puzzle.clues), clue_room(&batch.puzzle),
        <int64_t>seed, batch.start, address(batch.rows), row_size * batch.count,
        address(batch.made), batch.count,
        address(&batch.maker.steering), sizeof(Steering) // 8, address(batch.totals), batch.count,
    ]
    cdef Memory memory
    if allocate(job, &batch.puzzle, <Kernel>(kernel - 1), arguments + 2, True, &memory) < 0:
        return -1
    arguments[0], arguments[1] = memory.start, memory.words
    while not results[1] and spend(job, 0) == 0 and run(job, &batch.puzzle, kernel, arguments, results) == 0:
        job.work += results[0]
    free(memory.block)
    return -1 if job.failure else 0


cdef inline int make_plain(Batch* batch, uint64_t seed) noexcept nogil:
    cdef int fewest = FEWEST_SLICED_IN_COLOUR if batch.puzzle.in_colour else FEWEST_SLICED
    cdef bint sliced = batch.maker.sliced and batch.count >= fewest
    return run_to_end(batch, MAKE_SLICED if sliced else MAKE_SINGLY, &batch.maker.recipe, seed)


cdef inline int make_graded(Batch* batch, uint64_t seed) noexcept nogil:
    cdef int level = batch.maker.steering.level
    cdef Text[4] steering = [b" easy", b" medium", b" hard", b" expert"]
    cdef Text[2] drawing = [b" easy pictures", b" medium pictures"]
    cdef Recipe recipe = batch.maker.recipe
    if batch.maker.steering.is_seeded:
        if make_plain(batch, seed_for(seed, drawing[level])) < 0:
            return -1
        memset(batch.made, 0, batch.count)
    recipe.attempts = batch.maker.steered_attempts
    return run_to_end(batch, STEER, &recipe, seed_for(seed, steering[level]))


cdef inline void make_guessing(Batch* batch, uint64_t seed) noexcept nogil:
    cdef Workspace space
    cdef uint8_t* row = batch.rows
    cdef int at, cell
    memset(&space, 0, sizeof(space))
    open_workspace(&space, batch.job, &batch.puzzle, &batch.maker.recipe)
    for at in range(batch.count):
        space.stream = mix(seed_for(seed, b" guessing") ^ mix(batch.start + at))
        batch.made[at] = not batch.job.failure and find_picture(&space) > 0
        batch.totals[at] = space.grading.total if batch.made[at] else 0
        for cell in range(space.cells if batch.made[at] else 0):
            if batch.puzzle.in_colour:
                row[cell] = space.picture[cell]
            else:
                row[cell >> 3] |= space.picture[cell] << (cell & 7)
        row += batch.maker.generator.row_size
    close_workspace(&space)


cdef inline int unpack(
    Job* job, const Generator* generator, const uint8_t* row, int8_t* solution, void* clues
) noexcept nogil:
    cdef Puzzle puzzle = blank_puzzle(generator)
    cdef int cell
    for cell in range(puzzle.height * puzzle.width):
        solution[cell] = row[cell] if puzzle.in_colour else row[cell >> 3] >> (cell & 7) & 1
    begin_clues(&puzzle, clues)
    return write_clues(job, &puzzle, solution)
