# The generator of both styles, as the engine's contract has it.

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from fastgrid.engine.kind cimport Generator, Kind, Level, Option, score_of
from fastgrid.engine.report cimport Report
from fastgrid.native.base cimport Meter, close_meter, failed, poll
from fastgrid.native.job cimport Job
from fastgrid.nurikabe.explain.grading cimport total_effort
from fastgrid.nurikabe.generate.natural.fitted cimport FITTED
from fastgrid.nurikabe.generate.natural.refining cimport release_refiner
from fastgrid.nurikabe.generate.natural.setter cimport (
    Fit, Setter, Style, init_setter, init_style, make_natural, write_natural_row,
)
from fastgrid.nurikabe.generate.packed.steering cimport make_packed_level
from fastgrid.nurikabe.generate.packed.uniqueness cimport (
    DEFAULT_MEAN, Packer, init_packer, make_packed, packed_mean, release_packer, write_packed_row,
)
from fastgrid.nurikabe.generate.request cimport ANY_LEVEL, PLAIN_LAND, Request, read_request


cdef struct Recipe:
    Generator generator
    Request request
    Style style  # if it is the natural one


cdef inline void close_generator(Generator* generator) noexcept nogil:
    free((<Recipe*>generator).request.pattern)
    free(generator)


cdef inline Generator* open_generator(
    const Kind* kind, int height, int width, const Option* options, int count, Report* refusal
) noexcept nogil:
    cdef Recipe* recipe = <Recipe*>calloc(1, sizeof(Recipe))
    if recipe == NULL:
        refusal.lost = True
        return NULL
    cdef Generator* g = &recipe.generator
    cdef const Request* r = &recipe.request
    if not read_request(&recipe.request, height, width, options, count, refusal):
        close_generator(g)
        return NULL
    cdef int area = height * width
    g.kind, g.height, g.width, g.values, g.graded = kind, height, width, 2, r.level != ANY_LEVEL
    g.row_size, g.most_puzzles = area + 2 * g.graded, 1 if area < 30 else INFINITY
    for _ in range(min(area, 30)):
        g.most_puzzles *= 3  # a cell is sea, land or a number
    if r.packed:
        g.version = b"nurikabe/1"
        g.chunk = max(1, (2000 if r.symmetric or packed_mean(r) > DEFAULT_MEAN else 5000) // max(area, 25))
    else:
        g.version = b"natural-nurikabe/2"
        g.chunk = 1 if r.guessing else max(1, 800 // max(area, 25))
        init_style(&recipe.style, <const Fit*>FITTED, area)
    if g.graded and r.packed:
        g.version, g.chunk = b"graded-nurikabe/2", 1 + g.chunk // 4
    elif g.graded:
        g.version, g.chunk = b"graded-natural-nurikabe/2", 1 + g.chunk // 2
    return g


cdef inline bint make_candidate(
    const Request* r, Packer* packer, Setter* setter, uint64_t seed, uint64_t index, uint8_t* row
) noexcept nogil:
    cdef int area = r.width * r.height, score
    cdef bint made
    if not r.packed:
        made = make_natural(setter, seed, index, row)
    elif r.level == ANY_LEVEL:
        made = make_packed(packer, seed, index)
    else:
        made = make_packed_level(packer, <Level>r.level, seed, index)
    if not made:
        memset(row, 0, area)
    elif r.packed:
        write_packed_row(packer, row)
    else:
        write_natural_row(&setter.refiner.sketch, row)
    if made and r.level != ANY_LEVEL:
        score = score_of(total_effort(&packer.grader if r.packed else &setter.refiner.grader))
        row[area], row[area + 1] = score & 255, score >> 8
    return made


cdef inline int make_candidates(
    Job* job, const Generator* generator, uint64_t seed, int64_t start, int count, uint8_t* rows,
    uint8_t* made,
) noexcept nogil:
    cdef const Recipe* recipe = <const Recipe*>generator
    cdef const Request* r = &recipe.request
    cdef Meter meter = Meter(0, 0, 0, job)
    cdef Packer packer
    cdef Setter setter
    cdef int i
    memset(&packer, 0, sizeof(packer))
    memset(&setter, 0, sizeof(setter))
    if r.packed:
        init_packer(&packer, r, &meter)
    else:
        init_setter(&setter, r, &recipe.style, &meter)
    for i in range(count):
        if poll(&meter) < 0:
            break
        made[i] = make_candidate(r, &packer, &setter, seed, <uint64_t>start + i, rows) and not failed(&meter)
        rows += generator.row_size
    release_packer(&packer)
    release_refiner(&setter.refiner)
    return close_meter(&meter)


cdef inline int unpack_row(
    Job* job, const Generator* generator, const uint8_t* row, int8_t* solution, void* clues
) noexcept nogil:
    cdef int cell
    for cell in range(generator.height * generator.width):
        solution[cell], (<int32_t*>clues)[cell] = row[cell] == 0, 0 if row[cell] == PLAIN_LAND else row[cell]
    return 0
