# A finding as a step: its cells, what it rests on, its parameters and its sentence.

from fastgrid.engine.names cimport CONTRADICTION, PLACE, RULE
from fastgrid.engine.report cimport (
    BECAUSE, CELL, CELL_CLUE, NAME, NUMBER, PARAMETER, PHRASE, STEP, Report, end, mark_of, put, put_pair,
    put_parameter, say, say_place,
)
from fastgrid.native.base cimport Ints
from fastgrid.nurikabe.board cimport LAND, SEA, unframed
from fastgrid.nurikabe.explain.citing cimport Citer, Finding, begin_citing, end_citing
from fastgrid.nurikabe.explain.view cimport (
    AROUND_A_ONE, BETWEEN_NUMBERS, FINISHED_ISLAND, JUST_ENOUGH_ROOM, LAST_CELL, LEAVE_THE_SEA_JOINED,
    NO_POOL, ONLY_ISLAND_FOR_A_SQUARE, ONLY_ISLAND_IN_REACH, ONLY_WAY_FOR_THE_SEA, ONLY_WAY_TO_A_NUMBER,
    ONLY_WAY_TO_GROW, OUT_OF_REACH, SEA_MUST_CONNECT, Technique, View, cell_at, start_flood,
)
from fastgrid.nurikabe.names cimport (
    AT_CELL, FIRST_TECHNIQUE, GOAL, ITS_NUMBER, LAST_CELL_MANY, LEAVE_THE_SEA_A_SHORE,
    ONLY_ISLAND_IN_REACH_MANY, OUT_OF_REACH_MANY, PART_OF_A_COLUMN, PART_OF_A_ROW, QUESTION_MARK, RECTANGLE,
    RECTANGLES, SCATTERED_CELLS, SEA_CANNOT_REACH, WOULD_BE_JOINED,
)

cdef enum:
    MOST_RECTANGLES = 4  # that a sentence lists


cdef inline int deduction_template(const Finding* finding, bint many) noexcept nogil:
    # A template for several cells follows that for one, but for those that are techniques' names.
    cdef int technique = finding.technique
    if technique == SEA_MUST_CONNECT and not finding.anchor:
        return SEA_CANNOT_REACH + many
    if technique == LEAVE_THE_SEA_JOINED and finding.sea:
        return LEAVE_THE_SEA_A_SHORE + many
    if many and technique >= ONLY_ISLAND_IN_REACH:
        return ONLY_ISLAND_IN_REACH_MANY + technique - ONLY_ISLAND_IN_REACH
    if many and (technique == OUT_OF_REACH or technique == LAST_CELL):
        return OUT_OF_REACH_MANY if technique == OUT_OF_REACH else LAST_CELL_MANY
    return FIRST_TECHNIQUE + technique


cdef inline bint is_about_an_island(Technique technique) noexcept nogil:
    # Whether its anchor is an island's number.
    if technique == LAST_CELL or technique >= JUST_ENOUGH_ROOM:
        return True
    return technique <= ONLY_WAY_TO_GROW and technique != BETWEEN_NUMBERS


cdef inline void say_cell(Report* out, const View* v, int p) noexcept nogil:
    say_place(out, unframed(p, v.width), v.width)


cdef inline void say_island(Report* out, const View* v, int home) noexcept nogil:
    # Two values: its number and its place.
    if v.number[home] < 0:
        say(out, QUESTION_MARK)
    else:
        put(out, NUMBER, v.number[home])
    say_cell(out, v, home)


cdef inline void say_rectangle(Report* out, const View* v, int p, int height, int width) noexcept nogil:
    cdef int row = p // v.stride, column = p % v.stride  # the walls make these count from 1
    if height == 1:
        put(out, PHRASE, PLACE if width == 1 else PART_OF_A_ROW)
    else:
        put(out, PHRASE, PART_OF_A_COLUMN if width == 1 else RECTANGLE)
    put(out, NUMBER, row)
    if height > 1:
        put(out, NUMBER, row + height - 1)
    put(out, NUMBER, column)
    if width > 1:
        put(out, NUMBER, column + width - 1)
    end(out)


cdef inline int run_length(const View* v, int p, int mark, int most) noexcept nogil:
    cdef int length = 0
    while length < most and cell_at(v, p + length).seen == mark:
        length += 1
    return length


cdef inline void say_cells(Report* out, View* v, const Ints* cells) noexcept nogil:
    # Name just these cells, as a few rectangles. If that takes too many, count them and name the first.
    cdef int mark = start_flood(v, cells.data[0]), first = out.size, count = 0, i, k, p, height, width
    for i in range(cells.size):
        cell_at(v, cells.data[i]).seen = mark
    put(out, PHRASE, RECTANGLES)
    for i in range(cells.size):
        p = cells.data[i]
        height, width = 0, run_length(v, p, mark, v.width)
        while width and run_length(v, p + height * v.stride, mark, width) == width:
            for k in range(width):
                cell_at(v, p + height * v.stride + k).seen = 0
            height += 1
        if width:
            say_rectangle(out, v, p, height, width)
            count += 1
    if count > MOST_RECTANGLES:
        out.size = first
        put(out, PHRASE, SCATTERED_CELLS)
        put(out, NUMBER, cells.size)
        say_cell(out, v, cells.data[0])
    end(out)


cdef inline void say_finding(Report* out, Citer* c, const Finding* finding) noexcept nogil:
    cdef View* v = c.view
    cdef Technique technique = finding.technique
    cdef bint is_deduction = c.cells.size > 0
    cdef int p
    if is_deduction:
        put(out, PHRASE, deduction_template(finding, c.cells.size > 1))
    else:
        put(out, PHRASE, WOULD_BE_JOINED + technique - BETWEEN_NUMBERS)
    if is_about_an_island(technique):
        say_island(out, v, finding.anchor)
    elif technique == NO_POOL and not is_deduction:
        say_rectangle(out, v, finding.anchor, 2, 2)
    elif technique == ONLY_WAY_FOR_THE_SEA or technique == ONLY_WAY_TO_A_NUMBER:
        say_cell(out, v, finding.anchor)
    elif technique != BETWEEN_NUMBERS and not is_deduction:
        say_cell(out, v, finding.anchor)
    if finding.goal:
        p = 1 + (technique == ONLY_ISLAND_FOR_A_SQUARE)
        say_rectangle(out, v, finding.goal, p, p)
    if is_deduction and technique != AROUND_A_ONE and technique != FINISHED_ISLAND:
        say_cells(out, v, &c.cells)
    for p in range(v.size if technique == BETWEEN_NUMBERS else 0):  # it cites just two numbers
        if v.number[p] and v.state[p] == LAND:
            say_island(out, v, p)
    end(out)


cdef inline void report_finding(Report* out, Citer* c, Finding finding) noexcept nogil:
    # Report the finding in hand as a deduction or, if it has no cells, as a contradiction.
    cdef View* v = c.view
    cdef int p, i
    begin_citing(c, &finding)
    put(out, STEP, FIRST_TECHNIQUE + finding.technique if c.cells.size else CONTRADICTION)
    for i in range(c.cells.size):
        put(out, CELL, mark_of(unframed(c.cells.data[i], v.width), finding.sea))
    for p in range(v.size):
        if v.state[p] & (SEA | LAND):
            put(out, BECAUSE, mark_of(unframed(p, v.width), v.state[p] == SEA))
            if v.number[p] and v.state[p] == LAND:
                put(out, CELL_CLUE, unframed(p, v.width))
    if c.cells.size == 0:
        put(out, PARAMETER, RULE)
        put(out, NAME, FIRST_TECHNIQUE + finding.technique)
    if finding.anchor:
        put(out, PARAMETER, AT_CELL)
        put_pair(out, unframed(finding.anchor, v.width), v.width)
    if is_about_an_island(finding.technique):
        put_parameter(out, ITS_NUMBER, v.number[finding.anchor])
    if finding.goal:
        put(out, PARAMETER, GOAL)
        put_pair(out, unframed(finding.goal, v.width), v.width)
    say_finding(out, c, &finding)
    end(out)
    end_citing(c)
