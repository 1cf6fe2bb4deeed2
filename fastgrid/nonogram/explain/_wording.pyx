"""The records of `record_kernels.py`, as steps with their sentences."""

from cpython.object cimport PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport int32_t

from fastgrid.native.buffers cimport readable

from functools import lru_cache

from fastgrid.core.palette import colour_names
from fastgrid.core.steps import Step, place
from fastgrid.nonogram.explain import record_kernels
from fastgrid.nonogram.explain.techniques import TECHNIQUES
from fastgrid.nonogram.model import clue_text


cdef struct Record:
    int32_t technique, line, which, first, last, made, cited


assert sizeof(Record) == 4 * record_kernels.FIELDS

cdef dict IDS = {number: technique.id for number, technique in enumerate(TECHNIQUES)}
IDS |= {record_kernels.RULE_OUT: "rule_out", record_kernels.CONTRADICTION: "contradiction"}

cdef list USUAL_MARKS = [None] * (32 * 32 * 8)  # steps share those of small boards


def names_of(palette):
    """What a sentence calls each value. A lone colour needs no name."""
    return colour_names(palette) if palette and len(palette) > 2 else ("blank", "filled")


cdef class Wording:
    """The words for one puzzle, whose kernels write their records to one array."""

    cdef readonly tuple names
    cdef list clues, lines
    cdef object palette, array
    cdef const int32_t* records
    cdef int height

    def __init__(self, puzzle, records):
        self.clues, self.palette, self.names = puzzle._clues(), puzzle.palette, names_of(puzzle.palette)
        if self.palette and len(self.palette) == 2:  # worded as black and white
            self.clues, self.palette = [[length for length, _ in clue] for clue in self.clues], None
        self.height, self.lines = puzzle.height, _lines(puzzle.height, puzzle.width)
        self.array, self.records = records, <const int32_t*>readable(records, len(records), 4)

    def step(self):
        """Return the step of the first record."""
        return self.step_of(<const Record*>self.records)

    def steps(self, Py_ssize_t size):
        """Return the steps of the records in the first so many numbers."""
        cdef const Record* record = <const Record*>self.records
        steps = []
        while <const int32_t*>record < self.records + size:
            steps.append(self.step_of(record))
            record = <const Record*>(<const int32_t*>(record + 1) + record.made + record.cited)
        return steps

    cdef step_of(self, const Record* record):
        cdef const int32_t* codes = <const int32_t*>(record + 1)
        cdef tuple marks = marks_of(codes, record.made), because = marks_of(codes + record.made, record.cited)
        cdef str technique = IDS[record.technique]
        cdef dict params = {}
        if technique == "crossing":
            return self.crossing(marks[0], because, record.first, record.last)
        name, clues = <tuple>self.lines[record.line]
        if technique == "contradiction":
            text = f"{name} could not hold its clue {self.clue_of(record.line)}."
            params["rule"] = clues[0][0]
        else:
            text = f"{name}: {self.sentence(technique, record, marks, params)}."
        return new_step(technique, text, () if technique == "rule_out" else marks, because, clues, params)

    cdef str sentence(self, str technique, const Record* record, tuple marks, dict params):
        """Return what a line's step says, and fill in its parameters."""
        cdef int first = record.first, last = record.last
        cdef bint across = record.line < self.height
        if technique == "overlap":
            run = self.clues[record.line][record.which]
            params["run"], params["length"] = record.which, run[0] if self.palette else run
            params["first"], params["last"] = first, last
            name = self.run_name(self.clues[record.line], record.which)
            return f"the {name} covers {stretch(across, first, last)} wherever it starts"
        if technique == "finished_run":
            params["length"], params["first"], params["last"] = last + 1 - first, first, last
            name = self.coloured(last + 1 - first, record.which)
            return f"the {name} at {stretch(across, first, last)} is finished, so {are_blank(across, marks)}"
        if technique == "finished_line":
            return f"every run is in place, so {are_blank(across, marks)}"
        if technique == "gap_too_small":
            params["first"], params["last"] = first, last
            return f"the gap at {stretch(across, first, last)} is too small for any run that could go there"
        if technique == "empty_line":
            return "the clue is 0, so every cell is blank"
        if technique == "full_line":
            clue, line = self.clue_of(record.line), "row" if across else "column"
            return f"the clue {clue} takes up the whole {line}, so it fits only one way"
        if technique == "out_of_reach":
            return f"no run can reach {places_of(across, marks)}"
        if technique == "rule_out":
            params["excluded"] = [list(mark) for mark in marks]
            return self.ruling_out(across, marks)
        does = []
        for value in (*range(1, len(self.names)), 0):
            some = tuple([mark for mark in marks if mark[2] == value])
            if some:
                places = places_of(across, some)
                fills = f"makes {places} {self.names[value]}" if self.palette else f"fills {places}"
                does.append(fills if value else f"leaves {places} blank")
        return f"every way to place {self.clue_of(record.line)} {', and '.join(does)}"

    cdef str ruling_out(self, bint across, tuple marks):
        cdef dict values = {}, cells = {}
        for mark in marks:
            values.setdefault(mark[:2], []).append(mark[2])
        for cell, ruled_out in values.items():
            cells.setdefault(self.either(ruled_out), []).append(cell)
        parts = [f"{places_of(across, tuple(some))} cannot be {names}" for names, some in cells.items()]
        return "; ".join(parts)

    cdef crossing(self, tuple mark, tuple because, in_row, in_column):
        """Return the step that blanks a cell, given a bit for each value that each of its lines allows."""
        across = [value for value in range(len(self.names)) if in_row >> value & 1]
        down = [value for value in range(len(self.names)) if in_column >> value & 1]
        text = (
            f"At {place(mark[0], mark[1])}, the row allows only {self.either(across)}, and the column "
            f"only {self.either(down)}; so it is blank."
        )
        clues = ("row", mark[0]), ("column", mark[1])
        return new_step("crossing", text, (mark,), because, clues, {"row": across, "column": down})

    cdef str either(self, list values):
        return joined([self.names[value] for value in values], "or")

    cdef str clue_of(self, int line):
        return clue_text(self.clues[line], self.palette)

    cdef str coloured(self, length, colour):
        return f"{self.names[colour]} {length}" if self.palette else f"{length}"

    cdef str run_name(self, list clue, int which):
        run = clue[which]
        name = self.coloured(run[0], run[1]) if self.palette else f"{run}"
        return name if clue.count(run) == 1 else f"{ordinal(clue[: which + 1].count(run))} {name}"


@lru_cache(16)
def _lines(height, width):
    """Return each line's name, and itself as the clues of a step."""
    return [
        (f"{kind.capitalize()} {index + 1}", ((kind, index),))
        for kind, count in (("row", height), ("column", width))
        for index in range(count)
    ]


cdef new_step(technique, text, cells, because, clues, params):
    """As `Step(...)`, which takes longer than all the rest, being frozen."""
    step = object.__new__(Step)
    PyObject_GenericSetAttr(step, "technique", technique)
    PyObject_GenericSetAttr(step, "text", text)
    PyObject_GenericSetAttr(step, "cells", cells)
    PyObject_GenericSetAttr(step, "because", because)
    PyObject_GenericSetAttr(step, "clues", clues)
    PyObject_GenericSetAttr(step, "params", params)
    PyObject_GenericSetAttr(step, "chain", ())
    return step


cdef tuple marks_of(const int32_t* codes, int count):
    """Unpack marks, as `parts_of` in `position_kernels.py` does."""
    cdef tuple marks = PyTuple_New(count)
    cdef int k, row, column, value
    for k in range(count):
        row, column, value = codes[k] >> 15, codes[k] >> 5 & 1023, codes[k] & 31
        if row >= 32 or column >= 32 or value >= 8:
            mark = row, column, value
        else:
            mark = USUAL_MARKS[row << 8 | column << 3 | value]
            if mark is None:
                mark = USUAL_MARKS[row << 8 | column << 3 | value] = row, column, value
        Py_INCREF(mark)
        PyTuple_SET_ITEM(marks, k, mark)
    return marks


cdef str joined(list words, str conjunction):
    cdef Py_ssize_t last = len(words) - 1
    return f"{', '.join(words[:last])} {conjunction} {words[last]}" if last else words[0]


cdef str stretch(bint across, int first, int last):
    unit = "column" if across else "row"
    if first == last:
        return f"{unit} {first + 1}"
    return f"{unit}s {first + 1} {'to' if last > first + 1 else 'and'} {last + 1}"


cdef str places_of(bint across, tuple marks):
    """Name the places of some marks along their line, in order, as in "columns 1, 2 and 5 to 9"."""
    cdef Py_ssize_t k, count = len(marks)
    cdef int first = marks[0][<int>across], last = first, following
    if count == 1:
        return stretch(across, first, last)
    cdef list parts = []
    for k in range(1, count + 1):
        following = marks[k][<int>across] if k < count else -1
        if following != last + 1:
            parts.append(f"{first + 1} to {last + 1}" if last > first + 1 else f"{first + 1}")
            if last == first + 1:
                parts.append(f"{last + 1}")
            first = following
        last = following
    return f"{'columns' if across else 'rows'} {joined(parts, 'and')}"


cdef str are_blank(bint across, tuple marks):
    return f"{places_of(across, marks)} {'are' if len(marks) > 1 else 'is'} blank"


cdef str ordinal(int number):
    if number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
