# Checking all that a caller gives, and turning its puzzle into the engine's.

from libc.stdint cimport int8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memcpy, memset, strcmp

from embed.c.header cimport BAD_INPUT, MOST_VALUES, OK, USUAL_CHARS, USUAL_NAMES, fastgrid_puzzle
from embed.c.state cimport Engine, begin_job, clear, out_of_memory, refuse, refuse_with, room_in, use_words
from fastgrid.engine.kind cimport Puzzle
from fastgrid.engine.listing cimport Objection
from fastgrid.engine.names cimport UNNAMED_COLOUR
from fastgrid.engine.solving cimport close_call
from fastgrid.engine.wording cimport Wording, write_byte


cdef inline int begin_call(
    Engine* engine, const fastgrid_puzzle* given, const int8_t* state, const void* out
) noexcept nogil:
    if engine == NULL:
        return BAD_INPUT
    if given == NULL or out == NULL or given.clues == NULL:
        return refuse(engine, b"the puzzle, its clues and the place for the result must not be NULL")
    if begin_job(engine, given.kind):
        return BAD_INPUT
    if not 0 <= given.colours < MOST_VALUES:
        return refuse_with(
            engine, BAD_INPUT, b"the colours must be from 0 to #, not #", MOST_VALUES - 1, given.colours
        )
    cdef Puzzle* puzzle = &engine.call.puzzle
    puzzle[0] = Puzzle(
        &engine.kinds[given.kind], given.height, given.width, max(given.colours, 1) + 1, given.colours > 0,
        NULL, NULL,
    )
    cdef Objection objection = engine.listings[given.kind].vet(puzzle, given.clues, given.clue_count)
    if objection.cause != NULL:
        return refuse_with(engine, BAD_INPUT, objection.cause, objection.first, objection.second)
    cdef void* clues = room_in(&engine.clues, 8 * (<long long>given.clue_count + 4))
    if clues == NULL:
        return out_of_memory(engine)
    engine.listings[given.kind].pack(puzzle, given.clues, clues)
    puzzle.clues, engine.call.cells = clues, given.height * given.width
    cdef int code = take_grids(engine, given.givens, state)
    close_call(&engine.call)  # only now, as either grid may be one that the last call returned
    return code if code else take_palette(engine, given)


cdef inline int take_grids(Engine* engine, const int8_t* givens, const int8_t* state) noexcept nogil:
    # Copy both, which may be NULL, to new memory.
    cdef int cell, cells = engine.call.cells
    cdef int8_t* grids = <int8_t*>malloc(2 * cells)
    if grids == NULL:
        return out_of_memory(engine)
    memset(grids, -1, 2 * cells)
    if givens != NULL:
        memcpy(grids, givens, cells)
    if state != NULL:
        memcpy(grids + cells, state, cells)
    free(engine.grids)
    engine.grids, engine.state = grids, grids + cells
    for cell in range(cells * (givens == NULL), cells * (1 + (state != NULL))):
        if not -1 <= grids[cell] < engine.call.puzzle.values:
            return refuse_with(
                engine, BAD_INPUT, b"cell # of a grid holds #, which is no value", cell % cells, grids[cell]
            )
        if cell < cells and grids[cell] >= 0:
            engine.call.puzzle.givens = grids
    return OK


cdef inline int take_palette(Engine* engine, const fastgrid_puzzle* given) noexcept nogil:
    # Name the colours as `Catalogue.colour_names` does.
    cdef int value, values = engine.call.puzzle.values
    cdef int starts[<int>MOST_VALUES]
    cdef char mark
    cdef bint own = given.colours > 0 and given.chars != NULL
    use_words(engine, &engine.sentence, engine.language)
    engine.chars = given.chars if own else USUAL_CHARS
    clear(&engine.unnamed)
    for value in range(values):
        mark = engine.chars[value]
        if not c"!" <= mark <= c"~" or memchr(b'?"\\', mark, 3) or memchr(engine.chars, mark, value):
            return refuse(engine, b"each colour needs its own ASCII mark, other than ?, \" and \\")
        engine.colours[value] = own_name(engine, given, value) if own else USUAL_NAMES[engine.language][value]
        starts[value] = engine.unnamed.size
        if engine.colours[value] == NULL:
            write_unnamed(&engine.unnamed, engine.sentence.templates[<int>UNNAMED_COLOUR], mark)
    for value in range(values):
        if engine.colours[value] == NULL:
            engine.colours[value] = engine.unnamed.text + starts[value]
    return out_of_memory(engine) if engine.unnamed.lost else OK


cdef inline const char* own_name(
    const Engine* engine, const fastgrid_puzzle* given, int value
) noexcept nogil:
    # Return NULL for a name that is missing, shared or not fit to print.
    cdef const char* name = <const char*>NULL if given.names == NULL else given.names[value]
    cdef int other
    if name == NULL or not is_printable(<const unsigned char*>name):
        return NULL
    for other in range(engine.call.puzzle.values):
        if other != value and given.names[other] != NULL and strcmp(name, given.names[other]) == 0:
            return NULL
    for other in range(MOST_VALUES):
        if strcmp(name, USUAL_NAMES[0][other]) == 0:
            return USUAL_NAMES[engine.language][other]
    return name


cdef inline bint is_printable(const unsigned char* text) noexcept nogil:
    # Whether it has some characters, which are all whole in UTF-8, and no control bytes.
    cdef int at = 0, owed = 0
    while text[at] >= 32 and text[at] < 0xF5 and (text[at] >> 6 == 2) == (owed > 0):
        owed = owed - 1 if owed else (text[at] >= 0xC0) + (text[at] >= 0xE0) + (text[at] >= 0xF0)
        at += 1
    return at > 0 and not text[at] and not owed


cdef inline void write_unnamed(Wording* names, const char* template, char mark) noexcept nogil:
    while template[0]:
        write_byte(names, mark if template[0] == 1 else template[0])
        template += 1
    write_byte(names, 0)
