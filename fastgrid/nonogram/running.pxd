# Running the Numba kernels, and the memory that they work in.
#
# A kernel's arguments are words: an array is its address and then its length. One that needs memory takes it
# first, and follows in `Kernel` the one that says how much, from the arguments that come next.

from libc.stdint cimport int64_t, uintptr_t
from libc.stdlib cimport calloc, malloc

from fastgrid.engine.kind cimport Entry, Puzzle
from fastgrid.native.job cimport DEFECT, HOST_FAILED, OUT_OF_MEMORY, Job, fail

cdef enum:
    MAX_SIDE = 1024  # this and the next as in `model.py`
    MAX_COLOURS = 31
    CACHE_LINE = 64

cdef enum Kernel:
    SEARCH_WORDS, ADVANCE, WRITE_PROVED
    LINE_WORDS, JUDGE_LINE
    POSITION_WORDS, FIX, GRADE, FIND_STEPS, TRY_WHAT_IFS, WAVE, LINK, SURVEY_CLOSELY
    SINGLE_WORDS, MAKE_SINGLY
    SLICED_WORDS, MAKE_SLICED
    STEERING_WORDS, STEER
    CANDIDATE_WORDS, CHANGE
    PACK
    KERNELS


cdef inline const char* kernel_names() noexcept nogil:
    return (
        b"fastgrid.nonogram.solve.single_kernels.state_words "
        b"fastgrid.nonogram.solve.single_kernels.advance "
        b"fastgrid.nonogram.solve.single_kernels.write_proved "
        b"fastgrid.nonogram.check.line_kernels.scratch_size "
        b"fastgrid.nonogram.check.line_kernels.judge_line "
        b"fastgrid.nonogram.explain.tutor_kernels.position_words "
        b"fastgrid.nonogram.explain.tutor_kernels.fix "
        b"fastgrid.nonogram.explain.tutor_kernels.reason "
        b"fastgrid.nonogram.explain.tutor_kernels.find_steps "
        b"fastgrid.nonogram.explain.tutor_kernels.try_what_ifs "
        b"fastgrid.nonogram.explain.proof_kernels.wave "
        b"fastgrid.nonogram.explain.proof_kernels.link "
        b"fastgrid.nonogram.explain.survey_kernels.survey_closely "
        b"fastgrid.nonogram.generate.single_kernels.state_words "
        b"fastgrid.nonogram.generate.single_kernels.make "
        b"fastgrid.nonogram.generate.sliced_kernels.state_words "
        b"fastgrid.nonogram.generate.sliced_kernels.make "
        b"fastgrid.nonogram.generate.steering_kernels.steering_words "
        b"fastgrid.nonogram.generate.steering_kernels.steer "
        b"fastgrid.nonogram.generate.guessing_kernels.candidate_words "
        b"fastgrid.nonogram.generate.guessing_kernels.change "
        b"fastgrid.nonogram.picture_kernels.pack_picture"
    )


cdef struct Memory:
    void* block  # for `free`
    int64_t start, words


cdef inline int64_t address(const void* pointer) noexcept nogil:
    return <int64_t><uintptr_t>pointer


cdef inline int run(
    Job* job, const Puzzle* puzzle, Kernel kernel, const int64_t* arguments, void* results
) noexcept nogil:
    # Run the variant for a puzzle's clues. `results` has a word for each value that the kernel returns.
    cdef Entry entry = NULL if job.failure == HOST_FAILED else puzzle.kind.kernel(kernel, puzzle.in_colour)
    if entry == NULL:
        return fail(job, HOST_FAILED)
    cdef int64_t[16] words  # a kernel that raises writes two, whatever it returns
    cdef int at, form = entry(arguments, words)
    for at in range(form - 3 if form > 2 else form > 0):
        (<int64_t*>results)[at] = words[at]
    return fail(job, DEFECT) if form < 0 else 0


cdef inline int allocate(
    Job* job, const Puzzle* puzzle, Kernel sizing, const int64_t* arguments, bint zeroed, Memory* memory
) noexcept nogil:
    # Get as many words as a kernel says, aligned for SIMD. After a failure, the block is NULL.
    memory.block = NULL
    if run(job, puzzle, sizing, arguments, &memory.words) < 0:
        return -1
    cdef size_t size = 8 * memory.words + CACHE_LINE
    memory.block = calloc(1, size) if zeroed else malloc(size)
    memory.start = (address(memory.block) | (CACHE_LINE - 1)) + 1
    return fail(job, OUT_OF_MEMORY) if memory.block == NULL else 0
