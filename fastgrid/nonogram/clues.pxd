# A puzzle's packed clues (see `model.py`), and its lines in reports. Lines are numbered rows first.

from libc.stdint cimport int8_t, int32_t, int64_t

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.report cimport (
    CELL, COLOUR, COLUMN_CLUE, NUMBER, PHRASE, ROW_CLUE, STEP, Report, end, mark_of, put, say_number,
)
from fastgrid.native.job cimport Job
from fastgrid.nonogram.names cimport COLUMN, LENGTHS, ROW, RUN_IN_COLOUR, RUNS
from fastgrid.nonogram.running cimport PACK, address, run

cdef enum:
    GAP_BIT = 20
    COLOUR_SHIFT = 21


cdef struct Run:
    int length
    int gap  # 1 if a blank cell must follow it
    int value


cdef inline int packed(const Puzzle* puzzle, int at) noexcept nogil:
    return (<const int64_t*>puzzle.clues)[at] if puzzle.in_colour else (<const int32_t*>puzzle.clues)[at]


cdef inline int packed_size(const Puzzle* puzzle) noexcept nogil:
    return packed(puzzle, puzzle.height + puzzle.width + 2)


cdef inline int64_t measure(Puzzle* puzzle) noexcept nogil:
    puzzle.values = 1 + packed(puzzle, puzzle.height + puzzle.width + 3) if puzzle.in_colour else 2
    return packed_size(puzzle) * (8LL if puzzle.in_colour else 4LL)


cdef inline int count_runs(const Puzzle* puzzle, int line) noexcept nogil:
    return packed(puzzle, line + 3) - packed(puzzle, line + 2)


cdef inline Run run_of(const Puzzle* puzzle, int line, int j) noexcept nogil:
    cdef int bits = packed(puzzle, packed(puzzle, line + 2) + j)
    if not puzzle.in_colour:
        return Run(bits, 1, 1)
    return Run(bits & (1 << GAP_BIT) - 1, bits >> GAP_BIT & 1, 1 + (bits >> COLOUR_SHIFT))


cdef inline int size_of(const Puzzle* puzzle, int line) noexcept nogil:
    return puzzle.width if line < puzzle.height else puzzle.height


cdef inline int clue_room(const Puzzle* puzzle) noexcept nogil:
    # How many numbers the clues of any picture of the puzzle's size may take.
    return 2 * puzzle.height * puzzle.width + puzzle.height + puzzle.width + 4


cdef inline void begin_clues(Puzzle* puzzle, void* room) noexcept nogil:
    # Give a puzzle a `clue_room` that says its size and colours, as kernels need before they write to it.
    puzzle.clues = room
    if puzzle.in_colour:
        (<int64_t*>room)[0], (<int64_t*>room)[1] = puzzle.height, puzzle.width
        (<int64_t*>room)[puzzle.height + puzzle.width + 3] = puzzle.values - 1
    else:
        (<int32_t*>room)[0], (<int32_t*>room)[1] = puzzle.height, puzzle.width


cdef inline int write_clues(Job* job, const Puzzle* puzzle, const int8_t* picture) noexcept nogil:
    # Write a picture's clues to the puzzle's `clue_room`.
    cdef int cells = puzzle.height * puzzle.width
    return run(job, puzzle, PACK, [address(puzzle.clues), clue_room(puzzle), address(picture), cells], NULL)


cdef inline void cite_line(Report* report, const Puzzle* puzzle, int line) noexcept nogil:
    if line < puzzle.height:
        put(report, ROW_CLUE, line)
    else:
        put(report, COLUMN_CLUE, line - puzzle.height)


cdef inline void say_line(Report* report, const Puzzle* puzzle, int line) noexcept nogil:
    if line < puzzle.height:
        say_number(report, ROW, line + 1)
    else:
        say_number(report, COLUMN, line - puzzle.height + 1)


cdef inline void say_clue(Report* report, const Puzzle* puzzle, int line) noexcept nogil:
    # A lone colour needs no name.
    cdef int j
    put(report, PHRASE, RUNS if puzzle.values > 2 else LENGTHS)
    for j in range(count_runs(puzzle, line)):
        if puzzle.values > 2:
            put(report, PHRASE, RUN_IN_COLOUR)
        put(report, NUMBER, run_of(puzzle, line, j).length)
        if puzzle.values > 2:
            put(report, COLOUR, run_of(puzzle, line, j).value)
            end(report)
    if not count_runs(puzzle, line):
        put(report, NUMBER, 0)
    end(report)


cdef inline void begin_fault(Report* report, const Puzzle* puzzle, int line, int template) noexcept nogil:
    # Open a fault of a whole line, and in it a phrase whose first value is the line.
    cdef bint across = line < puzzle.height
    cdef int at, origin = line * puzzle.width if across else line - puzzle.height
    put(report, STEP, ROW if across else COLUMN)
    cite_line(report, puzzle, line)
    for at in range(size_of(puzzle, line)):
        put(report, CELL, mark_of(origin + at * (1 if across else puzzle.width), 0))
    put(report, PHRASE, template)
    say_line(report, puzzle, line)
