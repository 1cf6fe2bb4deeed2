"""Reports as Python's steps, faults and checks."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdlib cimport calloc, free

from fastgrid.engine.names cimport common_names
from fastgrid.engine.report cimport (
    BECAUSE, CELL, CELL_CLUE, CHARS, COLUMN_CLUE, END, FINISHED, LIST, NAME, PARAMETER, PHRASE, ROW_CLUE,
    STEP, after, cell_in, value_in,
)
from fastgrid.engine.wording cimport write_sentence, write_value

from functools import lru_cache

from fastgrid.core.result import Check, Fault, Progress
from fastgrid.core.steps import Step
from fastgrid.engine.catalogue import catalogue_of

cdef tuple PROGRESS = tuple(Progress)
cdef dict NAMES = {}  # by kind

# Results share the tuples of small boards: by row, column, and value or else 7 for a cell alone.
cdef list SHARED_MARKS = [None] * (32 * 32 * 8)
cdef list SHARED_LINES = [(("row", "column")[line & 1], line >> 1) for line in range(128)]


@cython.final
@cython.internal
cdef class Texts:
    """An array of C strings."""

    cdef const char** pointers
    cdef list owners

    def __cinit__(self, list texts):
        self.owners, self.pointers = texts, <const char**>calloc(len(texts), sizeof(char*))
        if self.pointers == NULL:
            raise MemoryError
        for at, text in enumerate(texts):
            self.pointers[at] = <bytes>text

    def __dealloc__(self):
        free(self.pointers)


@lru_cache(32)
def _templates(catalogue, kind):
    return Texts([catalogue.compiled(kind, name) for name in NAMES[kind]])


@lru_cache(32)
def _colours(catalogue, palette):
    return Texts([name.encode() for name in catalogue.colour_names(palette)])


cdef tuple names_of(str kind, const Kind* compiled):
    if kind not in NAMES:
        NAMES[kind] = tuple(common_names().decode().split() + compiled.names.decode().split())
    return NAMES[kind]


cdef Reader reader_for(str kind, const Puzzle* puzzle, palette, str chars, language):
    cdef Reader reader = Reader.__new__(Reader)
    catalogue = catalogue_of(language)
    reader.names, reader.chars = names_of(kind, puzzle.kind), chars
    reader.height, reader.width = puzzle.height, puzzle.width
    reader.templates = _templates(catalogue, kind)
    reader.wording.templates = (<Texts>reader.templates).pointers
    if puzzle.values > 2:  # a lone colour needs no name
        reader.colours = _colours(catalogue, palette)
        reader.wording.colours = (<Texts>reader.colours).pointers
    return reader


cdef class Reader:
    """Reads the reports about one puzzle, in one language."""

    def __dealloc__(self):
        free(self.wording.text)

    cdef list steps(self, const Report* report):
        cdef list steps = []
        self.item = report.items
        while self.item < report.items + report.size:
            steps.append(self.step())
        return steps

    cdef object step(self):
        cdef const Item* first = self.item
        cdef int tag, fixed = 0, cited = 0
        cdef list clues = [], chain = []
        cdef dict params = {}
        text = ""
        self.item += 1
        while self.item.tag != END:
            tag = self.item.tag
            if tag == STEP:
                chain.append(self.step())
            elif tag == PHRASE:
                text = self.text(True)
            elif tag == PARAMETER:
                name = self.names[self.item.number]
                self.item += 1
                params[name] = self.value()
            else:
                fixed, cited = fixed + (tag == CELL), cited + (tag == BECAUSE)
                if tag == CELL_CLUE:
                    clues.append(tuple_of(self.item.number, self.width, -1))
                elif tag == ROW_CLUE or tag == COLUMN_CLUE:
                    clues.append(line_of(tag == COLUMN_CLUE, self.item.number))
                self.item += 1
        self.item += 1
        # Calling the class would take longer than all the rest, as it is frozen.
        step = object.__new__(Step)
        PyObject_GenericSetAttr(step, "technique", self.names[first.number])
        PyObject_GenericSetAttr(step, "text", text)
        PyObject_GenericSetAttr(step, "cells", self.marks(first, CELL, fixed, True))
        PyObject_GenericSetAttr(step, "because", self.marks(first, BECAUSE, cited, True))
        PyObject_GenericSetAttr(step, "clues", tuple(clues))
        PyObject_GenericSetAttr(step, "params", params)
        PyObject_GenericSetAttr(step, "chain", tuple(chain))
        return step

    cdef object fault(self, const Item* first):
        cdef int count = 0
        message = ""
        self.item = first + 1
        while self.item.tag != END:
            if self.item.tag == PHRASE:
                message = self.text(False)
            else:
                count += self.item.tag == CELL
                self.item += after(self.item, self.item.tag == PARAMETER)
        self.item += 1
        fault = object.__new__(Fault)
        PyObject_GenericSetAttr(fault, "rule", self.names[first.number])
        PyObject_GenericSetAttr(fault, "message", message)
        PyObject_GenericSetAttr(fault, "cells", self.marks(first, CELL, count, False))
        return fault

    cdef object check(self, const Report* report, bint solved):
        cdef const Item* past = report.items + report.size
        cdef const Item* clue
        cdef list faults = [], progress = [[], []], numbers = [[], []], finished
        cdef dict islands = {}
        self.item = report.items
        while self.item < past:
            if self.item.tag == STEP:
                faults.append(self.fault(self.item))
                continue
            clue, finished = self.item, []
            self.item += 2
            while self.item < past and self.item.tag == FINISHED:
                finished.append(self.item.number != 0)
                self.item += 1
            if clue.tag == CELL_CLUE:
                islands[tuple_of(clue.number, self.width, -1)] = PROGRESS[clue[1].number]
            else:
                (<list>progress[clue.tag - ROW_CLUE]).append(PROGRESS[clue[1].number])
                (<list>numbers[clue.tag - ROW_CLUE]).append(tuple(finished))
        check = object.__new__(Check)
        PyObject_GenericSetAttr(check, "solved", solved)
        PyObject_GenericSetAttr(check, "faults", tuple(faults))
        PyObject_GenericSetAttr(check, "rows", tuple(progress[0]))
        PyObject_GenericSetAttr(check, "columns", tuple(progress[1]))
        PyObject_GenericSetAttr(check, "islands", islands)
        PyObject_GenericSetAttr(check, "row_numbers", tuple(numbers[0]))
        PyObject_GenericSetAttr(check, "column_numbers", tuple(numbers[1]))
        return check

    cdef tuple marks(self, const Item* first, int tag, int count, bint with_values):
        """Return the first so many of a step's own marks with a tag."""
        cdef tuple marks = PyTuple_New(count)
        cdef int at = 1, k
        for k in range(count):
            while first[at].tag != tag:
                at = after(first, at)
            mark = tuple_of(
                cell_in(first[at].number), self.width, value_in(first[at].number) if with_values else -1
            )
            Py_INCREF(mark)
            PyTuple_SET_ITEM(marks, k, mark)
            at += 1
        return marks

    cdef object value(self):
        """Read a parameter's value."""
        cdef Item item = self.item[0]
        if item.tag == PHRASE:
            return self.text(False)
        self.item += 1
        if item.tag != LIST and item.tag != CHARS:
            return self.names[item.number] if item.tag == NAME else item.number
        values = []
        while self.item.tag != END:
            values.append(self.value())
        self.item += 1
        return values if item.tag == LIST else "".join([self.chars[value] for value in values])

    cdef str text(self, bint is_sentence):
        self.wording.size = 0
        if is_sentence:
            write_sentence(&self.wording, self.item)
        else:
            write_value(&self.wording, self.item)
        if self.wording.lost:
            raise MemoryError
        self.item += after(self.item, 0)
        if not self.wording.size:
            return ""
        text = self.wording.text[:self.wording.size].decode()
        return text[0].upper() + text[1:] if is_sentence and self.wording.text[0] & 0x80 else text


cdef inline object tuple_of(int cell, int width, int value):
    """Return (row, column, value), or (row, column) if the value is -1."""
    cdef int row = cell // width, column = cell % width, place = row << 8 | column << 3 | value & 7
    cdef bint shared = row < 32 and column < 32 and value < 7
    if shared and SHARED_MARKS[place] is not None:
        return SHARED_MARKS[place]
    cdef tuple mark = (row, column)
    if value >= 0:
        mark = (row, column, value)
    if shared:
        SHARED_MARKS[place] = mark
    return mark


cdef inline object line_of(bint is_column, int index):
    return SHARED_LINES[2 * index + is_column] if index < 64 else ("column" if is_column else "row", index)
