# Reports as Python's steps, faults and checks.

from fastgrid.engine.kind cimport Kind, Puzzle
from fastgrid.engine.report cimport Item, Report
from fastgrid.engine.wording cimport Wording


cdef class Reader:
    cdef Wording wording
    cdef int height, width
    cdef tuple names
    cdef str chars
    cdef object templates, colours  # they own what `wording` points to
    cdef const Item* item  # the next to be read

    cdef list steps(self, const Report* report)
    cdef object fault(self, const Item* first)
    cdef object check(self, const Report* report, bint solved)
    cdef object step(self)
    cdef tuple marks(self, const Item* first, int tag, int count, bint with_values)
    cdef object value(self)
    cdef str text(self, bint is_sentence)


# Raises InputError for a bad language.
cdef Reader reader_for(str kind, const Puzzle* puzzle, palette, str chars, language)
cdef tuple names_of(str kind, const Kind* compiled)
