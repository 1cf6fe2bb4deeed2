"""The line solver, bit-sliced: LANES lines at once, each with a clue of its own.

A clue is a chain of states: 0 is the leading gap, then comes one state for each filled cell and one
for the gap after each run. A placement takes a step along the chain at each cell, or stays in a gap.
`pattern[q]` is the plane of lanes whose state q is a filled cell. Every operation is a plain
AND, OR or XOR of planes, so there is no word's edge and no branch on the data. A cell costs twelve
of them for each state that any lane can be in there.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import Plane, any_lane, plane


@inline
def lattice_planes(size: int) -> int:
    """The scratch that `solve_sliced` needs."""
    return (size + 2) * (size + 7) // 2 + 8


@inner
def pattern_of(picture: Span, step: int, size: int, pattern: Span) -> None:
    """Write the `size + 2` planes of pattern for the lines whose cell i is `picture[i * step]`."""
    for q in range(size + 2):
        pattern[q] = plane(0)
    for i in range(size - 1, -1, -1):
        cell = picture[i * step]
        moves = cell | picture[(i - 1) * step] if i else cell  # these lanes put a state in front
        for q in range(1, size - i + 1):
            stays = pattern[q]
            pattern[q] = stays ^ ((stays ^ cell) & moves)
            cell = stays


@inner
def last_states(pattern: Span, size: int) -> tuple[int, int]:
    """Return the least and the greatest, over the lanes, of the last filled state (0 if none)."""
    most = size
    while most > 0 and not any_lane(pattern[most]):
        most -= 1
    least, seen = most, pattern[most]
    while least > 0 and any_lane(~seen):
        least -= 1
        seen |= pattern[least]
    return least, most


@inline
def solve_sliced(
    pattern: Span, least: int, most: int, size: int, cells: Span, step: int, lattice: Span, overlap: bool
) -> Plane:
    """Narrow each lane's line, and return the lanes that changed.

    Cell i is `cells[i * step]`, its can-fill plane, and after that its can-blank plane. A lane with
    no placement loses both. `least` and `most` come from `last_states`. With `overlap`, a cell
    keeps any value that lies between its leftmost and its rightmost placement.
    """
    # A row of the lattice holds the states low..high after one more cell, between two empty planes.
    nobody, slack = plane(0), size - least
    row = lattice + 1
    row[-1], row[0], row[1] = nobody, plane(-1), nobody
    low = high = 0
    for i in range(size):
        blank = cells[i * step + 1]
        either = cells[i * step] ^ blank
        before, low, high_before = row, max(0, i + 1 - slack), high
        high = min(i + 1, most + 1)
        row = before + (high_before + 3 - low)
        row[low - 1] = row[high + 1] = nobody
        behind = before[low - 1]
        for q in range(low, high + 1):
            here, filled = before[q], pattern[q]
            row[q] = (behind | (here & ~filled)) & (blank ^ (either & filled))
            behind = here

    # The last row keeps the states with no filled state after them. Each earlier row keeps those that
    # lead to a state which the next row kept.
    pending = nobody
    for q in range(high, low - 1, -1):
        row[q] &= ~pending
        pending |= pattern[q]
    changed, after = nobody, row
    for i in range(size - 1, -1, -1):
        fill = blank = nobody
        if i == size - 1:
            for q in range(low, high + 1):
                fill |= row[q] & pattern[q]
                blank |= row[q] & ~pattern[q]
        else:
            here = after[low]
            for q in range(low, high + 1):
                ahead, filled = after[q + 1], pattern[q]
                live = row[q] & (ahead | (here & ~filled))
                row[q], here = live, ahead
                fill |= live & filled
                blank |= live & ~filled
        if overlap:
            fill, blank = _between(row, pattern, low, high)
            fill, blank = fill & cells[i * step], blank & cells[i * step + 1]
        changed |= (cells[i * step] ^ fill) | (cells[i * step + 1] ^ blank)
        cells[i * step], cells[i * step + 1] = fill, blank
        after, high = row, min(i, most + 1)
        row, low = after + (low - high - 3), max(0, i - slack)
    return changed


@inline
def _between(row: Span, pattern: Span, low: int, high: int) -> tuple[Plane, Plane]:
    """Return the lanes with a filled state, and those with a gap, from first live state to last."""
    begun = passed_fill = passed_blank = fill = blank = plane(0)
    for q in range(low, high + 1):
        begun |= row[q]
        passed_fill |= begun & pattern[q]
        passed_blank |= begun & ~pattern[q]
        fill |= passed_fill & row[q]
        blank |= passed_blank & row[q]
    return fill, blank
