"""Steps that take more than one line: ruling values out until a cell is decided, and saying why.

A player's marks say only which cells are decided. So every step ends by deciding a cell, and what it
rules out on the way is its chain, cut down to the links that the cell needs.
"""

from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Mark, Step, place, suppose, what_if
from fastgrid.nonogram.explain._wording import Wording
from fastgrid.nonogram.explain.position_kernels import mark_at, parts_of
from fastgrid.nonogram.explain.proof_kernels import NEVER, WHAT_IF, link, wave
from fastgrid.nonogram.explain.techniques import LONG_WHAT_IF, SHORT_WHAT_IF
from fastgrid.nonogram.explain.tutor_kernels import try_what_ifs

_SHORT_WAVES = 3


@cache
def _when_marked(values: int) -> NDArray[np.int32]:
    """A cell's row of `when`, for each value that it can be marked with, and last for none."""
    return (np.vstack((np.eye(values), np.ones(values))) * NEVER).astype(np.int32)


class Proof:
    """One step's reasoning, from a position in which no single line decides a cell.

    `proof_kernels.py` says what its arrays hold.
    """

    def __init__(
        self,
        position: tuple[Any, Any],
        grid: Grid,
        wording: Wording,
        record: NDArray[np.int32],
        deadline: Deadline,
    ) -> None:
        self._position, self._grid, self._deadline = position, grid, deadline
        self._wording, self._names, self._record = wording, wording.names, record
        self._two_values = len(self._names) == 2  # then to rule a value out is to mark the other
        self._when = _when_marked(len(self._names)).take(grid, axis=0)
        self._needed = np.zeros(self._when.shape, np.bool_)
        self._log = np.empty((self._when.size + 2, 2), np.int32)
        self._changed = np.full(sum(grid.shape), not self._two_values)
        arrays = *position, self._when.ravel(), self._log.ravel()
        self._wave, self._link = partial(wave, *arrays), partial(link, *arrays, self._needed.ravel())

    def step(self) -> Step | None:
        """Return an `elimination` or a `what_if`, or None if neither decides a cell."""
        when, top, decided = self._when, 1, None
        while decided is None:
            self._deadline.insist()
            if not self._two_values and self._changed.any():
                top, broken = self._wave(top, self._changed)
                if broken >= 0:
                    return None
            elif mark := self._refutable():
                self._log[top], when[mark] = (WHAT_IF, mark_at(*mark)), top
                self._changed[mark[0]] = self._changed[len(when) + mark[1]] = True
                top += 1
            else:
                return None
            if self._two_values:
                decided = parts_of(self._log.item(1, 1))[:2]
            elif (new := ((when == NEVER).sum(axis=2) == 1) & (self._grid < 0)).any():
                decided = divmod(int(new.argmax()), new.shape[1])
        self._needed[decided] = when[decided] != NEVER
        (row, column), value = decided, int(when[decided].argmax())
        chain = self._explain(top, 1)
        return (
            what_if(chain, self._names) if self._two_values else self._conclude((row, column, value), chain)
        )

    def _refutable(self) -> Mark | None:
        """Return the mark that is simplest to refute, given what the proof has ruled out so far."""
        for stage in (SHORT_WHAT_IF, LONG_WHAT_IF):
            over, mark = try_what_ifs(*self._position, stage, self._when.ravel())
            while not over:
                self._deadline.insist()
                over, mark = try_what_ifs(*self._position, 0, self._when.ravel())
            if mark >= 0:
                return parts_of(mark)
        return None

    def _explain(self, top: int, bottom: int) -> list[Step]:
        """Return the links that rule out what is needed. Going backwards, each adds what it needs itself."""
        chain: list[Step] = []
        while top := self._link(top, bottom, -1, self._record):
            self._deadline.insist()
            if self._log.item(top, 0) == WHAT_IF:
                chain += reversed(self._refutation(top))
            else:
                chain.append(self._wording.step())
        return chain[::-1]

    def _refutation(self, entry: int) -> list[Step]:
        """Return the links from a supposition to its contradiction, by a short way if there is one.

        They are logged over the entries from its own on, which have been explained.
        """
        row, column, value = mark = parts_of(self._log.item(entry, 1))
        seen, down = self._when[row, column] >= entry, len(self._when) + column
        ways = ([row], _SHORT_WAVES), ([down], _SHORT_WAVES), ([row, down], self._when.size)
        top, broken = next(filter(None, (self._follow(mark, entry, *way) for way in ways)))
        self._link(top, entry, broken, self._record)
        ending = self._wording.step()
        chain = [suppose(mark, self._names), *self._explain(top, entry + 1), ending]
        self._needed[row, column] &= ~seen  # the supposition accounts for these
        if not self._two_values:
            text = f"So {place(row, column)} is not {self._names[value]}."
            chain.append(Step("rule_out", text, params={"excluded": [[row, column, value]]}))
        return chain

    def _follow(self, mark: Mark, entry: int, lines: list[int], waves: int) -> tuple[int, int] | None:
        """Suppose a mark. Return the next entry and a line with no placement, if so many waves find one."""
        when, top = self._when, entry + 1
        when[when >= entry] = NEVER
        np.minimum(when[mark[:2]], entry, out=when[mark[:2]])
        when[mark] = NEVER
        self._changed.fill(False)
        for line in lines:
            self._changed[line] = True
        for _ in range(waves):
            self._deadline.insist()
            top, broken = self._wave(top, self._changed)
            if broken >= 0:
                return top, broken
        return None

    def _conclude(self, mark: Mark, chain: list[Step]) -> Step:
        """Return the step of a chain of `rule_out` links."""
        where, name = place(*mark[:2]), self._names[mark[2]]
        because = tuple(sorted({known for link in chain for known in link.because}))
        clues = tuple(dict.fromkeys(clue for link in chain for clue in link.clues))
        last = {link.technique: link for link in chain}
        if "suppose" not in last:
            text = f"With the other colours ruled out, {where} is {name}."
            return Step("elimination", text, (mark,), because, clues, {}, tuple(chain))
        (row, column, value), ending = last["suppose"].cells[0], last["contradiction"].text
        supposed = f"If {place(row, column)} were {self._names[value]}, {ending[0].lower()}{ending[1:-1]}"
        text = f"{supposed}; so {'it' if (row, column) == mark[:2] else where} is {name}."
        return Step("what_if", text, (mark,), because, clues, {}, tuple(chain))
