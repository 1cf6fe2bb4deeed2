# Reports as the JSON of the server's routes.

from libc.stdint cimport int64_t

from embed.c.header cimport COUNTER_NAMES, METHODS, NAMES
from embed.c.state cimport Engine, clear
from fastgrid.engine.report cimport (
    BECAUSE, CELL, CELL_CLUE, CHARS, COLUMN_CLUE, END, FINISHED, LIST, NAME, PARAMETER, PHRASE, ROW_CLUE,
    STEP, Item, after, cell_in, find_item, value_in,
)
from fastgrid.engine.wording cimport write_byte, write_number, write_sentence, write_text, write_value


cdef inline void emit(Engine* engine, const char* text) noexcept nogil:
    write_text(&engine.reply, text)


cdef inline void emit_next(Engine* engine, const char* text) noexcept nogil:
    # Begin a member of a list or an object, with a comma unless it is the first.
    cdef char last = engine.reply.text[engine.reply.size - 1] if engine.reply.size else c"["
    if last != c"[" and last != c"{" and last != c":":
        write_byte(&engine.reply, c",")
    emit(engine, text)


cdef inline void emit_number(Engine* engine, int64_t number) noexcept nogil:
    emit_next(engine, <const char*>b"-" if number < 0 else <const char*>b"")
    write_number(&engine.reply, -number if number < 0 else number)


cdef inline void emit_word(Engine* engine, const char* word) noexcept nogil:
    emit_next(engine, b'"')
    emit(engine, word)
    emit(engine, b'"')


cdef inline void emit_key(Engine* engine, const char* key) noexcept nogil:
    emit_word(engine, key)
    emit(engine, b":")


cdef inline void emit_phrase(Engine* engine, const Item* phrase, bint is_sentence) noexcept nogil:
    cdef int at
    clear(&engine.sentence)
    if is_sentence:
        write_sentence(&engine.sentence, phrase)
    else:
        write_value(&engine.sentence, phrase)
    cdef unsigned char* text = <unsigned char*>engine.sentence.text
    engine.reply.lost |= engine.sentence.lost
    if is_sentence and engine.sentence.size > 1 and text[0] == 0xC3 and text[1] >= 0xA0:
        text[1] -= 0x20  # the capital of a letter such as é
    emit_next(engine, b'"')
    for at in range(engine.sentence.size):
        if text[at] == c'"' or text[at] == c"\\":
            write_byte(&engine.reply, c"\\")
        write_byte(&engine.reply, text[at])
    emit(engine, b'"')


cdef inline void emit_cell(Engine* engine, int cell, int value) noexcept nogil:
    # [row, column, value], or [row, column] if the value is -1.
    emit_next(engine, b"[")
    emit_number(engine, cell // engine.call.puzzle.width)
    emit_number(engine, cell % engine.call.puzzle.width)
    if value >= 0:
        emit_number(engine, value)
    emit(engine, b"]")


cdef inline void emit_value(Engine* engine, const Item* value) noexcept nogil:
    cdef int at = 1
    if value.tag == PHRASE:
        emit_phrase(engine, value, False)
    elif value.tag == NAME:
        emit_word(engine, NAMES[engine.kind][value.number])
    elif value.tag == LIST:
        emit_next(engine, b"[")
        while value[at].tag != END:
            emit_value(engine, value + at)
            at = after(value, at)
        emit(engine, b"]")
    elif value.tag == CHARS:
        emit_next(engine, b'"')
        for at in range(1, after(value, 0) - 1):
            write_byte(&engine.reply, engine.chars[value[at].number])
        emit(engine, b'"')
    else:
        emit_number(engine, value.number)


cdef inline void emit_parts(
    Engine* engine, const Item* step, int first, int last, bint with_values
) noexcept nogil:
    # Write those of a step's own items whose tags are in a range.
    cdef const Item* item = step + 1
    while item.tag != END:
        if not first <= item.tag <= last:
            pass
        elif item.tag == STEP:
            emit_step(engine, item)
        elif item.tag == PARAMETER:
            emit_key(engine, NAMES[engine.kind][item.number])
            emit_value(engine, item + 1)
        elif item.tag == CELL_CLUE:
            emit_cell(engine, item.number, -1)
        elif item.tag == ROW_CLUE or item.tag == COLUMN_CLUE:
            emit_next(engine, <const char*>b'["row"' if item.tag == ROW_CLUE else <const char*>b'["column"')
            emit_number(engine, item.number)
            emit(engine, b"]")
        else:
            emit_cell(engine, cell_in(item.number), value_in(item.number) if with_values else -1)
        item += after(item, item.tag == PARAMETER)


cdef inline void emit_step(Engine* engine, const Item* step) noexcept nogil:
    emit_next(engine, b'{"technique":')
    emit_word(engine, NAMES[engine.kind][step.number])
    emit(engine, b',"text":')
    emit_phrase(engine, step + find_item(step, 0, PHRASE), True)
    emit(engine, b',"cells":[')
    emit_parts(engine, step, CELL, CELL, True)
    emit(engine, b'],"because":[')
    emit_parts(engine, step, BECAUSE, BECAUSE, True)
    emit(engine, b'],"clues":[')
    emit_parts(engine, step, ROW_CLUE, CELL_CLUE, True)
    emit(engine, b'],"params":{')
    emit_parts(engine, step, PARAMETER, PARAMETER, True)
    emit(engine, b'},"chain":[')
    emit_parts(engine, step, STEP, STEP, True)
    emit(engine, b"]}")


cdef inline void emit_fault(Engine* engine, const Item* fault) noexcept nogil:
    emit_next(engine, b'{"rule":')
    emit_word(engine, NAMES[engine.kind][fault.number])
    emit(engine, b',"message":')
    emit_phrase(engine, fault + find_item(fault, 0, PHRASE), False)
    emit(engine, b',"cells":[')
    emit_parts(engine, fault, CELL, CELL, False)
    emit(engine, b"]}")


cdef inline void emit_steps(Engine* engine) noexcept nogil:
    cdef int at = 0
    while at < engine.report.size:
        emit_step(engine, engine.report.items + at)
        at = after(engine.report.items, at)


cdef inline void emit_details(Engine* engine, int why_stopped) noexcept nogil:
    # What a result has beside its grids. `why_stopped` is a template, or -1.
    cdef const Item* fault = engine.call.verdict.fault.items
    cdef Item phrase[2]
    cdef int at = 0
    emit(engine, b'{"reason":')
    if why_stopped >= 0:
        phrase[0], phrase[1] = Item(PHRASE, why_stopped), Item(END, 0)
        emit_phrase(engine, phrase, False)
    elif engine.call.verdict.fault.size:
        emit_phrase(engine, fault + find_item(fault, 0, PHRASE), False)
        emit_key(engine, b"fault")
        emit_fault(engine, fault)
    else:
        emit(engine, b"null")
    emit(engine, b',"stats":{"method":')
    emit_word(engine, METHODS[engine.kind][engine.call.verdict.counters[0]])
    while COUNTER_NAMES[engine.kind][at] != NULL:
        emit_key(engine, COUNTER_NAMES[engine.kind][at])
        at += 1
        emit_number(engine, engine.call.verdict.counters[at])
    emit(engine, b"}}")


cdef inline void emit_check(Engine* engine, bint solved) noexcept nogil:
    emit(engine, <const char*>b'{"solved":true' if solved else <const char*>b'{"solved":false')
    emit_all(engine, b"faults", STEP, False)
    emit_all(engine, b"rows", ROW_CLUE, False)
    emit_all(engine, b"columns", COLUMN_CLUE, False)
    emit_all(engine, b"islands", CELL_CLUE, False)
    emit_all(engine, b"row_numbers", ROW_CLUE, True)
    emit_all(engine, b"column_numbers", COLUMN_CLUE, True)
    emit(engine, b"}")


cdef inline void emit_all(Engine* engine, const char* key, int tag, bint numbers) noexcept nogil:
    # List a check's faults, or the progress or finished `numbers` of one sort of clue, if it has that sort.
    cdef const Item* item = engine.report.items
    cdef const Item* past = item + engine.report.size
    cdef int before = engine.reply.size
    emit_key(engine, key)
    emit(engine, b"[")
    cdef int empty = engine.reply.size
    while item < past:
        if item.tag != tag:
            pass
        elif tag == STEP:
            emit_fault(engine, item)
        elif numbers:
            emit_finished(engine, item + 2, past)
        elif tag == CELL_CLUE:
            emit_next(engine, b'{"cell":')
            emit_cell(engine, item.number, -1)
            emit_key(engine, b"progress")
            emit_progress(engine, item[1].number)
            emit(engine, b"}")
        else:
            emit_progress(engine, item[1].number)
        item += after(item, 0)
    if engine.reply.size == empty and tag != STEP:
        engine.reply.size = before
    else:
        emit(engine, b"]")


cdef inline void emit_progress(Engine* engine, int progress) noexcept nogil:
    emit_word(engine, <const char*>b"done\0open\0broken" + 5 * progress)


cdef inline void emit_finished(Engine* engine, const Item* item, const Item* past) noexcept nogil:
    emit_next(engine, b"[")
    while item < past and item.tag == FINISHED:
        emit_next(engine, <const char*>b"true" if item.number else <const char*>b"false")
        item += 1
    emit(engine, b"]")
