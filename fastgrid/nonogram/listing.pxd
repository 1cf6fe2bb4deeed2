# Clues as a caller in C lists them: for each line, its number of runs and then the runs. See `fastgrid.h`.

from libc.stdint cimport int32_t, int64_t

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.listing cimport Listing, Objection
from fastgrid.nonogram.clues cimport COLOUR_SHIFT, GAP_BIT, count_runs, run_of
from fastgrid.nonogram.running cimport MAX_SIDE

cdef enum:
    MAX_RUN = 1000000  # as in `model.py`


cdef inline Listing listing() noexcept nogil:
    return Listing(vet_clues, pack_clues, list_clues)


cdef inline Objection vet_clues(const Puzzle* puzzle, const int32_t* numbers, int count) noexcept nogil:
    cdef int line, run, runs, at = 0, each = 1 + puzzle.in_colour
    if not (0 < puzzle.width <= MAX_SIDE and 0 < puzzle.height <= MAX_SIDE):
        return Objection(b"a nonogram's sides must be from 1 to 1,024, not #x#", puzzle.width, puzzle.height)
    for line in range(1, puzzle.height + puzzle.width + 1):
        if at >= count or not 0 <= numbers[at] <= (count - at - 1) // each:
            return Objection(b"the # numbers of the clues end before line # does", count, line)
        runs, at = numbers[at], at + 1
        for run in range(at, at + runs * each):
            if (run - at) % each == 0 and not 0 < numbers[run] <= MAX_RUN:
                return Objection(b"line # has a run of #, but runs are 1 to 1,000,000", line, numbers[run])
            if (run - at) % each and not 0 < numbers[run] < puzzle.values:
                return Objection(b"line # has colour #, which the puzzle lacks", line, numbers[run])
        at += runs * each
    if at < count:
        return Objection(b"the clues take # numbers, but there are #", at, count)
    return Objection(NULL, 0, 0)


cdef inline void store(const Puzzle* puzzle, void* packed, int at, int number) noexcept nogil:
    if puzzle.in_colour:
        (<int64_t*>packed)[at] = number
    else:
        (<int32_t*>packed)[at] = number


cdef inline void pack_clues(const Puzzle* puzzle, const int32_t* numbers, void* packed) noexcept nogil:
    cdef int lines = puzzle.height + puzzle.width, at = lines + 3 + puzzle.in_colour, line, left, run
    store(puzzle, packed, 0, puzzle.height)
    store(puzzle, packed, 1, puzzle.width)
    if puzzle.in_colour:
        store(puzzle, packed, lines + 3, puzzle.values - 1)
    for line in range(lines):
        store(puzzle, packed, 2 + line, at)
        left, numbers = numbers[0], numbers + 1
        for left in range(left, 0, -1):
            run = numbers[0]
            if puzzle.in_colour:
                run |= (left == 1 or numbers[1] == numbers[3]) << GAP_BIT | (numbers[1] - 1) << COLOUR_SHIFT
            store(puzzle, packed, at, run)
            at, numbers = at + 1, numbers + 1 + puzzle.in_colour
    store(puzzle, packed, 2 + lines, at)


cdef inline int list_clues(const Puzzle* puzzle, int32_t* numbers) noexcept nogil:
    cdef int line, j, count = 0
    for line in range(puzzle.height + puzzle.width):
        numbers[count] = count_runs(puzzle, line)
        count += 1
        for j in range(count_runs(puzzle, line)):
            numbers[count] = run_of(puzzle, line, j).length
            if puzzle.in_colour:
                numbers[count + 1] = run_of(puzzle, line, j).value
            count += 1 + puzzle.in_colour
    return count
