# A report's phrases as UTF-8 text.

from libc.stdlib cimport realloc

from fastgrid.engine.names cimport SENTENCE, VALUE_0
from fastgrid.engine.report cimport COLOUR, END, NUMBER, Item, after

cdef enum:
    # A template comes as `catalogue.py` compiles it. The bytes from 1 to MOST_VALUES stand for its values in
    # turn. A joiner is JOIN, what goes between two values, JOIN, and what goes before the last.
    MOST_VALUES = 8
    JOIN = 31


cdef struct Wording:
    const char** templates  # by name
    const char** colours  # by value; NULL if there are only two
    char* text  # what has been written, with no closing 0. The owner frees it
    int size, room
    bint lost  # whether memory ran out


cdef inline void write_byte(Wording* wording, char byte) noexcept nogil:
    cdef void* text = NULL
    if wording.size == wording.room:
        if not wording.lost and wording.room < 1 << 29:
            text = realloc(wording.text, 2 * wording.room + 256)
        if text == NULL:
            wording.lost = True
            return
        wording.text, wording.room = <char*>text, 2 * wording.room + 256
    wording.text[wording.size] = byte
    wording.size += 1


cdef inline const char* write_text(Wording* wording, const char* text) noexcept nogil:
    # Write up to the next control byte, and return its address.
    while <unsigned char>text[0] >= 32:
        write_byte(wording, text[0])
        text += 1
    return text


cdef inline void write_number(Wording* wording, unsigned long long number) noexcept nogil:
    if number >= 10:
        write_number(wording, number // 10)
    write_byte(wording, 48 + number % 10)


cdef inline void write_value(Wording* wording, const Item* value) noexcept nogil:
    # Write a NUMBER, a COLOUR or a PHRASE.
    if value.tag == NUMBER:
        write_number(wording, value.number)
    elif value.tag != COLOUR:
        write_template(wording, wording.templates[value.number], value + 1)
    elif value.number and wording.colours != NULL:
        write_text(wording, wording.colours[value.number])
    else:
        write_text(wording, wording.templates[VALUE_0 + (value.number > 0)])


cdef inline void write_template(Wording* wording, const char* template, const Item* values) noexcept nogil:
    cdef int at
    if template[0] == JOIN:
        write_joined(wording, template + 1, values)
        return
    template = write_text(wording, template)
    while template[0]:
        at = 0
        for _ in range(template[0] - 1):
            at = after(values, at)
        write_value(wording, values + at)
        template = write_text(wording, template + 1)


cdef inline void write_joined(Wording* wording, const char* between, const Item* values) noexcept nogil:
    cdef const char* before_last = between
    cdef int at = 0, following
    while before_last[0] != JOIN:
        before_last += 1
    while values[at].tag != END:
        following = after(values, at)
        if at:
            write_text(wording, before_last + 1 if values[following].tag == END else between)
        write_value(wording, values + at)
        at = following


cdef inline void write_sentence(Wording* wording, const Item* phrase) noexcept nogil:
    # It begins with a capital, if that is in ASCII. Other letters are left to the host.
    cdef int first = wording.size
    write_template(wording, wording.templates[<int>SENTENCE], phrase)
    if first < wording.size and c"a" <= wording.text[first] <= c"z":
        wording.text[first] -= 32
