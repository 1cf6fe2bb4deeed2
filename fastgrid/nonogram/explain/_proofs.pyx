"""Steps that take more than one line: ruling values out until a cell is decided, and saying why.

A player's marks say only which cells are decided. So every step ends by deciding a cell, and what it
rules out on the way is its chain, cut down to the links that the cell needs.
"""

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memset

from fastgrid.native.buffers cimport readable, writable

import numpy as np

from fastgrid.core.steps import Step, place, suppose, what_if
from fastgrid.nonogram.explain import proof_kernels
from fastgrid.nonogram.explain.position_kernels import parts_of
from fastgrid.nonogram.explain.proof_kernels import WHAT_IF, link, wave
from fastgrid.nonogram.explain.techniques import LONG_WHAT_IF, SHORT_WHAT_IF
from fastgrid.nonogram.explain.tutor_kernels import try_what_ifs

cdef int32_t NEVER = proof_kernels.NEVER
cdef int SHORT_WAVES = 3


cdef class Prover:
    """The reasoning in positions where no single line decides a cell.

    `proof_kernels.py` says what its arrays hold. It reads the marks from `grid` at each step.
    """

    cdef object memory, clues, grid, wording, record, insist
    cdef object when_array, log_array, needed_array, changed_array
    cdef tuple names
    cdef const int8_t* cells
    cdef int32_t* when
    cdef int32_t* log
    cdef uint8_t* needed
    cdef uint8_t* changed
    cdef int height, width, values, slots, top

    def __init__(self, position, grid, wording, record, deadline):
        self.memory, self.clues = position
        self.grid, self.wording, self.record, self.insist = grid, wording, record, deadline.insist
        self.height, self.width = grid.shape
        self.names, self.values = wording.names, len(wording.names)
        self.slots = grid.size * self.values
        self.when_array, self.needed_array = np.empty(self.slots, np.int32), np.empty(self.slots, np.bool_)
        self.log_array = np.empty(2 * self.slots + 4, np.int32)
        self.changed_array = np.empty(self.height + self.width, np.bool_)
        self.cells = <const int8_t*>readable(grid, grid.size, 1)
        self.when = <int32_t*>writable(self.when_array, self.slots, 4)
        self.log = <int32_t*>writable(self.log_array, 2 * self.slots + 4, 4)
        self.needed = <uint8_t*>writable(self.needed_array, self.slots, 1)
        self.changed = <uint8_t*>writable(self.changed_array, self.height + self.width, 1)

    def step(self):
        """Return an `elimination` or a `what_if`, or None if neither decides a cell."""
        cdef int cell, value, left = 0, lines = self.height + self.width
        for cell in range(self.height * self.width):
            for value in range(self.values):
                self.when[cell * self.values + value] = NEVER * (self.cells[cell] in (-1, value))
        memset(self.needed, 0, self.slots)
        memset(self.changed, self.values > 2, lines)
        self.top, cell = 1, -1
        while cell < 0:
            self.insist()
            if self.any_changed():
                if self.make_wave() >= 0:
                    return None
            elif not self.refute():
                return None
            cell = self.newly_decided()
        for value in range(self.values):
            if self.when[cell * self.values + value] == NEVER:
                left = value
            else:
                self.needed[cell * self.values + value] = True
        chain = self.explain(self.top, 1)
        if self.values == 2:  # then to rule a value out is to mark the other
            return what_if(chain, self.names)
        return self.conclude((cell // self.width, cell % self.width, left), chain)

    cdef bint any_changed(self) noexcept:
        cdef int line
        for line in range(self.height + self.width):
            if self.changed[line]:
                return True
        return False

    cdef int newly_decided(self) noexcept:
        """Return the first cell that has no mark and one value left, or -1."""
        cdef int cell, value, left
        for cell in range(self.height * self.width):
            left = 0
            for value in range(self.values):
                left += self.when[cell * self.values + value] == NEVER
            if left == 1 and self.cells[cell] < 0:
                return cell
        return -1

    cdef int make_wave(self) except -2:
        """Return a line that has no placement, or -1."""
        self.top, broken = wave(
            self.memory, self.clues, self.when_array, self.log_array, self.top, self.changed_array
        )
        return broken

    cdef int find_link(self, int top, int bottom, int broken) except -1:
        self.insist()
        return link(
            self.memory, self.clues, self.when_array, self.log_array, self.needed_array,
            top, bottom, broken, self.record,
        )

    cdef bint refute(self) except -1:
        """Rule out the mark that is simplest to refute, and return whether there is one."""
        cdef int row, column, value
        for stage in (SHORT_WHAT_IF, LONG_WHAT_IF):
            over, mark = try_what_ifs(self.memory, self.clues, stage, self.when_array)
            while not over:
                self.insist()
                over, mark = try_what_ifs(self.memory, self.clues, 0, self.when_array)
            if mark >= 0:
                row, column, value = parts_of(mark)
                self.log[2 * self.top], self.log[2 * self.top + 1] = WHAT_IF, mark
                self.when[(row * self.width + column) * self.values + value] = self.top
                self.changed[row] = self.changed[self.height + column] = True
                self.top += 1
                return True
        return False

    cdef list explain(self, int top, int bottom):
        """Return the links that rule out what is needed. Going backwards, each adds what it needs itself."""
        cdef list chain = []
        top = self.find_link(top, bottom, -1)
        while top:
            if self.log[2 * top] == WHAT_IF:
                chain += self.refutation(top)[::-1]
            else:
                chain.append(self.wording.step())
            top = self.find_link(top, bottom, -1)
        chain.reverse()
        return chain

    cdef list refutation(self, int entry):
        """Return the links from a supposition to its contradiction, by a short way if there is one.

        They are logged over the entries from its own on, which have been explained.
        """
        cdef int row, column, value, other
        row, column, value = parts_of(self.log[2 * entry + 1])
        cdef int slot = (row * self.width + column) * self.values, down = self.height + column
        cdef int broken = self.follow(slot, value, entry, row, row, SHORT_WAVES)
        if broken < 0:
            broken = self.follow(slot, value, entry, down, down, SHORT_WAVES)
        if broken < 0:
            broken = self.follow(slot, value, entry, row, down, self.slots)
        if broken < 0:
            raise AssertionError("a what-if that was refuted led to no contradiction")
        self.find_link(self.top, entry, broken)
        ending = self.wording.step()
        chain = [suppose((row, column, value), self.names), *self.explain(self.top, entry + 1), ending]
        for other in range(self.values):
            if self.when[slot + other] >= entry:  # the supposition accounts for it
                self.needed[slot + other] = False
        if self.values > 2:
            text = f"So {place(row, column)} is not {self.names[value]}."
            chain.append(Step("rule_out", text, params={"excluded": [[row, column, value]]}))
        return chain

    cdef int follow(self, int slot, int value, int entry, int line, int other_line, int waves) except -2:
        """Suppose a cell's value. Return a line with no placement, if so many waves find one, or else -1."""
        cdef int at, broken = -1
        for at in range(self.slots):
            self.when[at] = NEVER if self.when[at] >= entry else self.when[at]
        for at in range(self.values):
            if at != value and self.when[slot + at] == NEVER:
                self.when[slot + at] = entry
        memset(self.changed, 0, self.height + self.width)
        self.changed[line] = self.changed[other_line] = True
        self.top = entry + 1
        while waves and broken < 0 and self.any_changed():
            self.insist()
            broken, waves = self.make_wave(), waves - 1
        return broken

    cdef conclude(self, mark, chain):
        """Return the step of a chain of `rule_out` links."""
        where, name = place(*mark[:2]), self.names[mark[2]]
        because = tuple(sorted({known for link in chain for known in link.because}))
        clues = tuple(dict.fromkeys(clue for link in chain for clue in link.clues))
        last = {link.technique: link for link in chain}
        if "suppose" not in last:
            text = f"With the other colours ruled out, {where} is {name}."
            return Step("elimination", text, (mark,), because, clues, {}, tuple(chain))
        (row, column, value), ending = last["suppose"].cells[0], last["contradiction"].text
        ending = ending[0].lower() + ending[1:].removesuffix(".")
        supposed = f"If {place(row, column)} were {self.names[value]}, {ending}"
        text = f"{supposed}; so {'it' if (row, column) == mark[:2] else where} is {name}."
        return Step("what_if", text, (mark,), because, clues, {}, tuple(chain))
