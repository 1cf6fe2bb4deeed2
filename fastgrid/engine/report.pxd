# Steps and faults as numbers. A report is a flat list of items, in which brackets make a tree.
#
# A step is a STEP bracket that holds, in any order: its CELL and BECAUSE marks, its clues, its parameters,
# one PHRASE, and a STEP for each link of its chain. A fault is a step whose name is the rule that is broken.
# Cells are numbered row by row from 0, and a mark is a cell with its value.
#
# A PHRASE holds the values of its template, in the order in which the English template first uses them.
# Templates start in lower case and have no full stop, so that one can stand inside another.

from libc.stdlib cimport free, realloc

from fastgrid.engine.names cimport PLACE

cdef enum Tag:
    # Brackets, each closed by an END.
    STEP  # the name of its technique or rule
    PHRASE  # the name of its template; it holds NUMBER, COLOUR and PHRASE items
    LIST  # in a parameter: it holds any values
    CHARS  # in a parameter: a row of a grid, as a COLOUR for each cell
    END
    # In a step.
    CELL  # a mark that it fixes, or a cell of a fault
    BECAUSE  # a mark that it rests on
    ROW_CLUE  # an index
    COLUMN_CLUE
    CELL_CLUE  # a cell
    PARAMETER  # its name. The next item, or bracket, is its value
    # Values.
    NUMBER
    COLOUR  # a cell's value, which a sentence calls by its name
    NAME
    # From `check`, outside its faults: every clue in turn, each followed by these.
    PROGRESS
    FINISHED  # for each number of a line's clue, 1 or 0

cdef enum Progress:
    DONE
    OPEN
    BROKEN

cdef enum:
    VALUE_BITS = 5


cdef struct Item:
    int tag
    int number


cdef struct Report:
    # It is empty when zeroed. Writing never fails: once memory has run out, `lost` is set and items are
    # dropped, so test `lost` before reading.
    Item* items
    int size
    int room
    bint lost


cdef inline int mark_of(int cell, int value) noexcept nogil:
    return cell << VALUE_BITS | value


cdef inline int cell_in(int mark) noexcept nogil:
    return mark >> VALUE_BITS


cdef inline int value_in(int mark) noexcept nogil:
    return mark & ((1 << VALUE_BITS) - 1)


cdef inline bint grow_report(Report* report) noexcept nogil:
    cdef int room = report.room + report.room // 2 + 256
    cdef void* items = NULL if report.lost or room >> 27 else realloc(report.items, room * sizeof(Item))
    if items == NULL:
        report.lost = True
    else:
        report.items, report.room = <Item*>items, room
    return not report.lost


cdef inline void free_report(Report* report) noexcept nogil:
    free(report.items)
    report.items, report.size, report.room, report.lost = NULL, 0, 0, False


cdef inline int put(Report* report, int tag, int number) noexcept nogil:
    # Append an item, and return its place.
    if report.size == report.room and not grow_report(report):
        return 0
    report.items[report.size].tag, report.items[report.size].number = tag, number
    report.size += 1
    return report.size - 1


cdef inline void end(Report* report) noexcept nogil:
    put(report, END, 0)


cdef inline void put_parameter(Report* report, int name, int number) noexcept nogil:
    put(report, PARAMETER, name)
    put(report, NUMBER, number)


cdef inline void put_pair(Report* report, int cell, int width) noexcept nogil:
    # A cell as a parameter's value: [row, column].
    put(report, LIST, 0)
    put(report, NUMBER, cell // width)
    put(report, NUMBER, cell % width)
    end(report)


cdef inline void say(Report* report, int template) noexcept nogil:
    # A phrase with no values.
    put(report, PHRASE, template)
    end(report)


cdef inline void say_number(Report* report, int template, int number) noexcept nogil:
    put(report, PHRASE, template)
    put(report, NUMBER, number)
    end(report)


cdef inline void say_numbers(Report* report, int template, int first, int second) noexcept nogil:
    put(report, PHRASE, template)
    put(report, NUMBER, first)
    put(report, NUMBER, second)
    end(report)


cdef inline void say_place(Report* report, int cell, int width) noexcept nogil:
    # Sentences count from 1.
    say_numbers(report, PLACE, cell // width + 1, cell % width + 1)


cdef inline int after(const Item* items, int at) noexcept nogil:
    # Return the place after an item or, if it opens a bracket, after that bracket's END.
    cdef int depth = items[at].tag < END
    while depth:
        at += 1
        depth += (items[at].tag < END) - (items[at].tag == END)
    return at + 1


cdef inline void copy_items(Report* report, const Report* source, int first, int past) noexcept nogil:
    # The source may be the report itself.
    cdef int at
    for at in range(first, past):
        put(report, source.items[at].tag, source.items[at].number)


cdef inline int find_item(const Item* items, int step, int tag) noexcept nogil:
    # Return the place of a finished step's first own item with a tag, or -1. Parameters are passed over.
    cdef int at = step + 1
    while items[at].tag != END:
        if items[at].tag == tag:
            return at
        at = after(items, at + (items[at].tag == PARAMETER))
    return -1


cdef inline void quote(Report* report, const Report* source, int step) noexcept nogil:
    # Append the sentence of a finished step, as a value of another.
    cdef int phrase
    if source.lost:
        report.lost = True
    else:
        phrase = find_item(source.items, step, PHRASE)
        copy_items(report, source, phrase, after(source.items, phrase))
