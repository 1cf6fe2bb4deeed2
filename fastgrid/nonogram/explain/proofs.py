"""Steps that take more than one line: ruling values out until a cell is decided, and saying why.

A player's marks say only which cells are decided. So every step ends by deciding a cell, and what it
rules out on the way is its chain, cut down to the links that the cell needs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.grids import Grid
from fastgrid.core.steps import Mark, Step, place, suppose, what_if
from fastgrid.nonogram.explain.options import Options, cells_of, decided, options_of, values_in
from fastgrid.nonogram.explain.wording import Line

_SHORT_WAVES = 3


class _Narrowing(NamedTuple):
    """A line, the options that it was looked at with, and those that this ruled out."""

    line: Line
    seen: Options
    ruled_out: Options


class _WhatIf(NamedTuple):
    """A mark, and the options of the whole grid in which it leads to a contradiction."""

    mark: Mark
    seen: Options


_Log = list[_Narrowing | _WhatIf]
_Broken = tuple[Line, Options]


class Proof:
    """One step's reasoning, from a position in which no single line decides a cell."""

    def __init__(self, lines: list[Line], grid: Grid, deadline: Deadline) -> None:
        self._lines, self._grid, self._deadline, self._names = lines, grid, deadline, lines[0].names
        self._base = options_of(grid, len(self._names))
        self._needed = np.zeros_like(self._base)  # what the chain so far takes as ruled out, unexplained
        self._two_values = len(self._names) == 2  # then to rule a value out is to mark the other

    def step(self, refutable: Callable[[Options], Mark | None]) -> Step | None:
        """Return an `elimination` or a `what_if`, or None if neither decides a cell.

        `refutable` gives the mark that is simplest to refute, given what the proof has ruled out so far.
        """
        options, log = self._base.copy(), _Log()
        changed = set() if self._two_values else set(range(len(self._lines)))
        undecided = self._grid < 0
        while not (new := decided(options) & undecided).any():
            if changed:
                if self._wave(options, changed, log):
                    return None
            elif mark := refutable(self._base ^ options):
                log.append(_WhatIf(mark, options.copy()))
                options[mark[:2]] ^= 1 << mark[2]
                changed = {mark[0], len(options) + mark[1]}
            else:
                return None
        row, column = divmod(int(new.argmax()), new.shape[1])
        self._needed[row, column] = self._base[row, column] ^ options[row, column]
        chain = self._explain(log)
        if self._two_values:
            return what_if(chain, self._names)
        return self._conclude((row, column, values_in(options[row, column])[0]), chain)

    def _wave(self, options: Options, changed: set[int], log: _Log) -> _Broken | None:
        """Narrow the changed lines, all from one position, and note the lines that this changes in turn.

        Return a line that has no placement, with its options, if there is one.
        """
        self._deadline.insist()
        wave = []
        for line in (self._lines[number] for number in sorted(changed)):
            seen = line.of(options)
            if (left := line.narrow(seen)) is None:
                return line, seen
            if left.tobytes() != seen.tobytes():
                wave.append((line, seen, left))
        crossed = [np.zeros(size, np.uint32) for size in options.shape]  # what each row and column loses
        for line, seen, left in wave:
            now = line.view(options)
            if np.count_nonzero(now & left) < len(now):
                return line, now.copy()
            log.append(_Narrowing(line, seen, ruled_out := now & ~left))
            now &= left
            crossed[line.across] |= ruled_out
        changed.clear()
        changed.update(np.concatenate(crossed).nonzero()[0].tolist())
        return None

    def _explain(self, log: _Log) -> list[Step]:
        """Return the links that rule out what is needed. Going backwards, each adds what it needs itself."""
        chain: list[Step] = []
        for link in reversed(log):
            self._deadline.insist()
            if isinstance(link, _WhatIf):
                row, column, value = link.mark
                if int(self._needed[row, column]) >> value & 1:
                    self._needed[row, column] ^= 1 << value
                    chain += reversed(self._refutation(link))
                continue
            line, needed = link.line, link.line.view(self._needed)
            if np.count_nonzero(wanted := needed & link.ruled_out):
                needed ^= wanted
                cells, places = self._cite(line, link.seen, wanted), wanted.nonzero()[0].tolist()
                if self._two_values:
                    chain.append(line.step_to(cells, places))
                else:
                    chain.append(line.ruling_out(cells, {at: values_in(wanted[at]) for at in places}))
        return chain[::-1]

    def _refutation(self, link: _WhatIf) -> list[Step]:
        """Return the links from a supposition to its contradiction, by a short way if there is one."""
        row, column, value = link.mark
        down = len(link.seen) + column
        ways = (
            ({row}, _SHORT_WAVES),
            ({down}, _SHORT_WAVES),
            ({row, down}, self._base.size * len(self._names)),
        )
        log, (line, seen) = next(filter(None, (self._follow(link, *way) for way in ways)))
        ending = line.contradiction(self._cite(line, seen, None))
        chain = [suppose(link.mark, self._names), *self._explain(log), ending]
        self._needed[row, column] &= ~link.seen[row, column]  # the supposition accounts for these
        if not self._two_values:
            text = f"So {place(row, column)} is not {self._names[value]}."
            chain.append(Step("rule_out", text, params={"excluded": [[row, column, value]]}))
        return chain

    def _follow(self, link: _WhatIf, changed: set[int], waves: int) -> tuple[_Log, _Broken] | None:
        options, log = link.seen.copy(), _Log()
        options[link.mark[:2]] = 1 << link.mark[2]
        for _ in range(waves):
            if broken := self._wave(options, changed, log):
                return log, broken
        return None

    def _cite(self, line: Line, seen: Options, wanted: Options | None) -> Grid:
        """Return the marks that a link cites, and note what else it needs to have been ruled out.

        Each option is given back if the `wanted` ones still go or, with none wanted, if the line still has
        no placement. Those that a later link needs anyway stay ruled out.
        """
        options, base, needed = seen.copy(), line.view(self._base), line.view(self._needed)

        def give_back(at: int, mask: int) -> bool:
            options[at] ^= mask
            left = line.narrow(options)
            if left is not None and (wanted is None or np.count_nonzero(left & wanted)):
                options[at] ^= mask
                return False
            return True

        for at, lost in enumerate((base & ~seen & ~needed).tolist()):
            if lost and not give_back(at, lost) and lost & (lost - 1):
                for value in values_in(lost):
                    give_back(at, 1 << value)
        needed |= base ^ options
        return cells_of(options if self._two_values else base)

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
