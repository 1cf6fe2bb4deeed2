"""Ruling options out until a cell is decided, and cutting that down to what the cell needs."""

from dataclasses import dataclass

import numpy as np

from fastgrid.core.deadline import Deadline
from fastgrid.core.steps import Mark, Step, place, suppose
from fastgrid.nonogram.explain.colour.options import Clues, Options, View, as_values, lone, values_in
from fastgrid.nonogram.explain.wording import Line


@dataclass(slots=True)
class _Narrowing:
    line: int
    before: Options
    after: Options


@dataclass(slots=True)
class _WhatIf:
    mark: Mark
    before: Options


class Proof:
    """One step's reasoning from a position. `base` is the options that its marks alone leave."""

    def __init__(self, clues: Clues, lines: list[Line], base: Options, deadline: Deadline) -> None:
        self._clues, self._lines, self._base, self._deadline = clues, lines, base, deadline
        self._names = lines[0].names

    def step(self) -> Step | None:
        """Return an `elimination` or a `what_if`, or None if neither decides a cell."""
        options, view, log = self._base.copy(), View(self._clues, False), list[_Narrowing | _WhatIf]()
        while not (new := lone(options) & ~lone(self._base)).any():
            size = len(log)
            if self._wave(view, options, log) is not None:
                return None
            if len(log) == size:
                waves = self._clues.what_ifs(options, self._deadline)
                if not waves.any():
                    return None
                # The quickest to fail, and of those one whose cell has the fewest options.
                order = np.where(
                    waves, 64 * waves.astype(int) + np.bitwise_count(options)[..., None], 1 << 20
                )
                row, column, value = map(int, np.unravel_index(order.argmin(), order.shape))
                log.append(_WhatIf((row, column, value), options.copy()))
                options[row, column] ^= 1 << value
        (row, column), needed = np.argwhere(new)[0].tolist(), np.zeros_like(options)
        needed[row, column] = self._base[row, column] ^ options[row, column]
        return self._conclude((row, column, values_in(options[row, column])[0]), self._cut(log, needed))

    def _wave(self, view: View, options: Options, log: list[_Narrowing | _WhatIf]) -> int | None:
        """Narrow every line at once, in place. Return a line that has no placement, if there is one."""
        self._deadline.insist()
        if (broken := view.look(options)) is not None:
            return broken
        both, height = view.across & view.down, len(options)
        numbers = np.flatnonzero((view.across != options).any(1)).tolist()
        if both.all():
            numbers += (height + np.flatnonzero((view.down != options).any(0))).tolist()
        for number in numbers:
            line = self._lines[number]
            log.append(
                _Narrowing(number, line.of(options), line.of(view.across if line.across else view.down))
            )
        # Where a row and a column leave a cell nothing, the row is believed, and the column breaks.
        options[:] = both if both.all() else view.across
        return None if both.all() else height + int(np.argwhere(both == 0)[0, 1])

    def _cut(self, log: list[_Narrowing | _WhatIf], needed: Options) -> list[Step]:
        """Return the links that rule out the `needed` options. Those that the log does not cover stay."""
        chain: list[Step] = []
        for link in reversed(log):
            self._deadline.insist()
            if isinstance(link, _WhatIf):
                row, column, value = link.mark
                if int(needed[row, column]) >> value & 1:
                    needed[row, column] ^= 1 << value
                    chain[:0] = self._refutation(link, needed)
                continue
            line = self._lines[link.line]
            if (wanted := line.of(needed) & link.before & ~link.after).any():
                line.view(needed)[:] ^= wanted
                self._note_needs(link.line, link.before, wanted, needed)
                ruled_out = {int(at): values_in(wanted[at]) for at in np.flatnonzero(wanted)}
                chain.insert(0, line.ruling_out(as_values(line.of(self._base)), ruled_out))
        return chain

    def _refutation(self, link: _WhatIf, outer: Options) -> list[Step]:
        (row, column, value), options, needed = link.mark, link.before.copy(), np.zeros_like(outer)
        options[row, column] = 1 << value
        view, log = View(self._clues, False), list[_Narrowing | _WhatIf]()
        while (broken := self._wave(view, options, log)) is None:
            pass
        line = self._lines[broken]
        self._note_needs(broken, line.of(options), None, needed)
        chain = self._cut(log, needed)
        needed[row, column] = 0
        outer |= needed
        ending = line.contradiction(as_values(line.of(self._base)))
        text = f"So {place(row, column)} is not {self._names[value]}."
        moral = Step("rule_out", text, params={"excluded": [[row, column, value]]})
        return [suppose(link.mark, self._names), *chain, ending, moral]

    def _note_needs(self, number: int, cells: Options, wanted: Options | None, needed: Options) -> None:
        """Give back each option without whose loss the wanted ones still go, and note the rest as needed.

        With none wanted, the line must still have no placement.
        """
        line, cells = self._lines[number], cells.copy()
        base = line.of(self._base)

        def give_back(at: int, mask: int) -> bool:
            cells[at] ^= mask
            left = self._clues.narrow(number, cells)
            if left is not None and (wanted is None or (left & wanted).any()):
                cells[at] ^= mask
                return False
            return True

        for at in np.flatnonzero(cells != base).tolist():
            lost = int(cells[at] ^ base[at])
            if not give_back(at, lost):
                for value in values_in(lost):
                    give_back(at, 1 << value)
        line.view(needed)[:] |= cells ^ base

    def _conclude(self, mark: Mark, chain: list[Step]) -> Step:
        where, name = place(*mark[:2]), self._names[mark[2]]
        because = tuple(sorted({known for link in chain for known in link.because}))
        clues = tuple(dict.fromkeys(clue for link in chain for clue in link.clues))
        technique, text = "elimination", f"With the other colours ruled out, {where} is {name}."
        kinds = [link.technique for link in chain]
        if "suppose" in kinds:
            last = len(kinds) - 1 - kinds[::-1].index("suppose")
            (row, column, value), ending = (
                chain[last].cells[0],
                chain[kinds.index("contradiction", last)].text,
            )
            supposed = f"If {place(row, column)} were {self._names[value]}, {ending[0].lower()}{ending[1:-1]}"
            technique, text = (
                "what_if",
                f"{supposed}; so {'it' if (row, column) == mark[:2] else where} is {name}.",
            )
        return Step(technique, text, (mark,), because, clues, {}, tuple(chain))
