# Steps that rest on a chain of others, such as a what-if.

from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport calloc, free

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.names cimport CONTRADICTION, SUPPOSE, WHAT_IF, WHAT_IF_ELSEWHERE
from fastgrid.engine.report cimport (
    BECAUSE, CELL, CELL_CLUE, COLOUR, PHRASE, ROW_CLUE, STEP, Item, Report, cell_in, end, mark_of, put, quote,
    say_place, value_in,
)


cdef inline void put_supposition(Report* report, int mark, int width) noexcept nogil:
    # A whole `suppose` link.
    put(report, STEP, SUPPOSE)
    put(report, CELL, mark)
    put(report, PHRASE, SUPPOSE)
    say_mark(report, mark, width)
    end(report)
    end(report)


cdef inline void say_mark(Report* report, int mark, int width) noexcept nogil:
    # Two values of a phrase: a mark's place, and its colour.
    say_place(report, cell_in(mark), width)
    put(report, COLOUR, value_in(mark))


cdef inline void cite_chain(Report* report, int step, const Puzzle* puzzle) noexcept nogil:
    # Give an open step, which holds only its links so far, what they rest on: the marks that no link makes,
    # in reading order, and the clues in their order of use.
    cdef int cells = puzzle.height * puzzle.width, past = report.size, at, cell, value
    cdef uint32_t* known = <uint32_t*>calloc(cells, sizeof(uint32_t) + 1)  # a bit for each value
    cdef Item item
    if known == NULL:
        report.lost = True
        return
    cdef uint8_t* cited = <uint8_t*>(known + cells)  # by a clue's number, a bit for each of the three tags
    for at in range(step, past):
        item = report.items[at]
        if item.tag == BECAUSE:
            known[cell_in(item.number)] |= 1U << value_in(item.number)
        elif ROW_CLUE <= item.tag <= CELL_CLUE and not cited[item.number] >> (item.tag - ROW_CLUE) & 1:
            cited[item.number] |= 1 << (item.tag - ROW_CLUE)
            put(report, item.tag, item.number)
    for at in range(step, past):
        item = report.items[at]
        if item.tag == CELL:
            known[cell_in(item.number)] &= ~(1U << value_in(item.number))
    for cell in range(cells):
        for value in range(puzzle.values if known[cell] else 0):
            if known[cell] >> value & 1:
                put(report, BECAUSE, mark_of(cell, value))
    free(known)


cdef inline void end_what_if(Report* report, int step, const Puzzle* puzzle, int mark) noexcept nogil:
    # Close an open `what_if`, which holds only its links so far, as the proof of a mark. Its sentence tells
    # of the last supposition and the last contradiction.
    cdef int at, supposed = 0, contradiction = 0
    for at in range(step, report.size):
        if report.items[at].tag == STEP and report.items[at].number == CONTRADICTION:
            contradiction = at
        elif report.items[at].tag == STEP and report.items[at].number == SUPPOSE and not report.lost:
            supposed = report.items[at + 1].number
    cite_chain(report, step, puzzle)
    put(report, CELL, mark)
    cdef bint same_cell = cell_in(supposed) == cell_in(mark)
    put(report, PHRASE, WHAT_IF if same_cell else WHAT_IF_ELSEWHERE)
    say_mark(report, supposed, puzzle.width)
    quote(report, report, contradiction)
    if not same_cell:
        say_place(report, cell_in(mark), puzzle.width)
    put(report, COLOUR, value_in(mark))
    end(report)
    end(report)
