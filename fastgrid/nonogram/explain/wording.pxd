# The records of `record_kernels.py`, as steps with their sentences.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.names cimport ALL_OF, CONTRADICTION, ONE_OF, RULE
from fastgrid.engine.report cimport (
    BECAUSE, CELL, COLOUR, LIST, NAME, NUMBER, PARAMETER, PHRASE, STEP, Report, end, mark_of, put,
    put_parameter, say, say_number, say_numbers, say_place,
)
from fastgrid.nonogram cimport names
from fastgrid.nonogram.clues cimport Run, cite_line, count_runs, run_of, say_clue, say_line, size_of
from fastgrid.nonogram.running cimport MAX_SIDE


cdef struct Record:
    # The marks that it makes follow it, and then those that it cites.
    int32_t technique, line, which, first, last, made, cited


cdef struct Places:
    # What a record says of each cell of its line.
    bint across
    int size
    uint32_t[MAX_SIDE] values  # a bit for each that it marks, or rules out


cdef inline int mark_in(const Puzzle* puzzle, int32_t code) noexcept nogil:
    # Turn a mark of `position_kernels.py` into a report's.
    return mark_of((code >> 15) * puzzle.width + (code >> 5 & 1023), code & 31)


cdef inline int put_record(Report* report, const Puzzle* puzzle, const int32_t* numbers) noexcept nogil:
    # Report a record as a whole step, and return how many numbers it has.
    cdef const Record* record = <const Record*>numbers
    cdef const int32_t* codes = <const int32_t*>(record + 1)
    cdef int k, technique = names.EMPTY_LINE + record.technique
    cdef Places places
    if record.technique < 0:
        technique = <int>CONTRADICTION if record.technique == -1 else <int>names.RULE_OUT
    places.across, places.size = record.line < puzzle.height, size_of(puzzle, record.line)
    memset(places.values, 0, 4 * places.size)
    put(report, STEP, technique)
    for k in range(record.made):
        places.values[codes[k] >> (5 if places.across else 15) & 1023] |= 1U << (codes[k] & 31)
        if technique != names.RULE_OUT:
            put(report, CELL, mark_in(puzzle, codes[k]))
    for k in range(record.made, record.made + record.cited):
        put(report, BECAUSE, mark_in(puzzle, codes[k]))
    cite_line(report, puzzle, record.line)
    if technique == names.CROSSING:
        put_crossing(report, puzzle, record, codes[0] >> 5 & 1023)
    else:
        put_parameters(report, puzzle, record, technique)
        say_deduction(report, puzzle, record, technique, &places)
    end(report)
    return sizeof(Record) // 4 + record.made + record.cited


cdef inline void put_parameters(
    Report* report, const Puzzle* puzzle, const Record* record, int technique
) noexcept nogil:
    if technique == names.OVERLAP:
        put_parameter(report, names.RUN, record.which)
        put_parameter(report, names.LENGTH, run_of(puzzle, record.line, record.which).length)
    elif technique == names.FINISHED_RUN:
        put_parameter(report, names.LENGTH, record.last + 1 - record.first)
    elif technique == names.RULE_OUT:
        put_excluded(report, <const int32_t*>(record + 1), record.made)
    elif technique == CONTRADICTION:
        put(report, PARAMETER, RULE)
        put(report, NAME, names.ROW + (record.line >= puzzle.height))
    if names.OVERLAP <= technique <= names.GAP_TOO_SMALL:
        put_parameter(report, names.FIRST, record.first)
        put_parameter(report, names.LAST, record.last)


cdef inline void put_excluded(Report* report, const int32_t* codes, int count) noexcept nogil:
    cdef int k
    put(report, PARAMETER, names.EXCLUDED)
    put(report, LIST, 0)
    for k in range(count):
        put(report, LIST, 0)
        put(report, NUMBER, codes[k] >> 15)
        put(report, NUMBER, codes[k] >> 5 & 1023)
        put(report, NUMBER, codes[k] & 31)
        end(report)
    end(report)


cdef inline void say_deduction(
    Report* report, const Puzzle* puzzle, const Record* record, int technique, Places* places
) noexcept nogil:
    cdef int template = technique
    if technique == CONTRADICTION:
        template = names.CANNOT_HOLD_CLUE
    elif technique == names.FULL_LINE:
        template = names.FULL_ROW + (not places.across)
    elif technique == names.FINISHED_LINE:
        template = names.FINISHED_LINE_ONE + (record.made > 1)
    elif technique == names.FINISHED_RUN:
        template = names.FINISHED_RUN_ONE + (record.made > 1)
    put(report, PHRASE, template)
    say_line(report, puzzle, record.line)
    if technique == CONTRADICTION or technique == names.FULL_LINE or technique == names.ALL_PLACEMENTS_AGREE:
        say_clue(report, puzzle, record.line)
    if technique == names.OVERLAP:
        say_run_of_clue(report, puzzle, record.line, record.which)
    elif technique == names.FINISHED_RUN:
        say_run(report, puzzle, Run(record.last + 1 - record.first, 0, record.which), 0)
    if names.OVERLAP <= technique <= names.GAP_TOO_SMALL:
        say_stretch(report, places.across, record.first, record.last)
    if technique == names.FINISHED_LINE or technique == names.FINISHED_RUN or technique == names.OUT_OF_REACH:
        say_places(report, places, 1)
    elif technique == names.ALL_PLACEMENTS_AGREE:
        say_effects(report, puzzle, places)
    elif technique == names.RULE_OUT:
        say_exclusions(report, places)
    end(report)


cdef inline void say_effects(Report* report, const Puzzle* puzzle, Places* places) noexcept nogil:
    # What every placement does: each colour in turn, and then blank.
    cdef int turn, value, count, template
    put(report, PHRASE, names.EFFECTS)
    for turn in range(1, puzzle.values + 1):
        value = turn % puzzle.values
        count = count_places(places, 1U << value)
        if count:
            template = names.PAINTS_ONE if puzzle.values > 2 else names.FILLS_ONE
            put(report, PHRASE, (template if value else <int>names.LEAVES_BLANK_ONE) + (count > 1))
            say_places(report, places, 1U << value)
            if value and puzzle.values > 2:
                put(report, COLOUR, value)
            end(report)
    end(report)


cdef inline void say_exclusions(Report* report, Places* places) noexcept nogil:
    # Cells that lose the same values are named together.
    cdef int at
    cdef uint32_t values
    put(report, PHRASE, names.EXCLUSIONS)
    for at in range(places.size):
        values = places.values[at]
        if values:
            put(report, PHRASE, names.CANNOT_BE_ONE + (count_places(places, values) > 1))
            say_places(report, places, values)
            put_values(report, PHRASE, ONE_OF, COLOUR, values)
            end(report)
    end(report)


cdef inline void put_crossing(
    Report* report, const Puzzle* puzzle, const Record* record, int column
) noexcept nogil:
    # The record's `first` and `last` have a bit for each value that the row and the column allow.
    cite_line(report, puzzle, puzzle.height + column)
    put(report, PARAMETER, names.ROW)
    put_values(report, LIST, 0, NUMBER, record.first)
    put(report, PARAMETER, names.COLUMN)
    put_values(report, LIST, 0, NUMBER, record.last)
    put(report, PHRASE, names.CROSSING)
    say_place(report, record.line * puzzle.width + column, puzzle.width)
    put_values(report, PHRASE, ONE_OF, COLOUR, record.first)
    put_values(report, PHRASE, ONE_OF, COLOUR, record.last)
    end(report)


cdef inline void put_values(Report* report, int bracket, int name, int tag, uint32_t values) noexcept nogil:
    # A bracket with an item for each bit.
    cdef int value
    put(report, bracket, name)
    for value in range(32):
        if values >> value & 1:
            put(report, tag, value)
    end(report)


cdef inline int count_places(const Places* places, uint32_t values) noexcept nogil:
    cdef int at, count = 0
    for at in range(places.size):
        count += places.values[at] == values
    return count


cdef inline void say_places(Report* report, Places* places, uint32_t values) noexcept nogil:
    # Name the cells that have just these values, as in "columns 1, 2 and 5 to 9", and take them out.
    cdef int at, first = -1
    cdef bint many = count_places(places, values) > 1
    put(report, PHRASE, (names.ROWS if many else names.ROW) + places.across)
    put(report, PHRASE, ALL_OF)
    for at in range(places.size + 1):
        if at < places.size and places.values[at] == values:
            places.values[at], first = 0, at if first < 0 else first
        elif first >= 0:
            say_span(report, first, at - 1)
            first = -1
    end(report)
    end(report)


cdef inline void say_stretch(Report* report, bint across, int first, int last) noexcept nogil:
    put(report, PHRASE, (names.ROWS if first < last else names.ROW) + across)
    put(report, PHRASE, ALL_OF)
    say_span(report, first, last)
    end(report)
    end(report)


cdef inline void say_span(Report* report, int first, int last) noexcept nogil:
    # Members of a list: one or two places by themselves, and more by their ends.
    cdef int at
    if last > first + 1:
        say_numbers(report, names.SPAN, first + 1, last + 1)
    else:
        for at in range(first, last + 1):
            put(report, NUMBER, at + 1)


cdef inline void say_run_of_clue(Report* report, const Puzzle* puzzle, int line, int which) noexcept nogil:
    cdef Run other, own = run_of(puzzle, line, which)
    cdef int j, alike = 0, ordinal = 0
    for j in range(count_runs(puzzle, line)):
        other = run_of(puzzle, line, j)
        alike += other.length == own.length and other.value == own.value
        ordinal = alike if j == which else ordinal
    say_run(report, puzzle, own, ordinal if alike > 1 else 0)


cdef inline void say_run(Report* report, const Puzzle* puzzle, Run run, int ordinal) noexcept nogil:
    # The ordinal tells it from others that are alike, unless it is 0.
    cdef bint plain_ending = ordinal % 10 > 3 or 10 < ordinal % 100 < 14
    put(report, PHRASE, (names.NTH_RUN if ordinal else names.THE_RUN) + (puzzle.values > 2))
    if ordinal > 5:
        say_number(report, names.ORDINAL_TH + (0 if plain_ending else ordinal % 10), ordinal)
    elif ordinal:
        say(report, names.ORDINAL_1 + ordinal - 1)
    if puzzle.values > 2:
        put(report, COLOUR, run.value)
    put(report, NUMBER, run.length)
    end(report)
