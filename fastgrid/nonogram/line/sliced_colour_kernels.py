"""The line solver in colour, bit-sliced: LANES lines at once, each with a clue of its own.

A line's state at a place is how many of the cells before it are inked. Runs in colour are short, so this
takes about half the states of the chain in `sliced_kernels.py`, which has one for each gap as well.

A pattern is a clue as tables of `size + 2` planes, one for each state. There is a table for each colour, of
the lanes in which it comes next, and then those below.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import Plane, any_lane, plane

# The lanes in which a blank may come next, in which ink may with no gap, and which have no ink left.
_ENDS, _JOINS, _DONE, _TABLES = range(4)


@inline
def colour_pattern_planes(size: int, colours: int) -> int:
    return (colours + _TABLES) * (size + 2)


@inline
def colour_lattice_planes(size: int) -> int:
    """The scratch that `solve_sliced_colours` needs."""
    return 2 * (size + 1) * (size + 2)


@inline
def _put_in_front(table: Span, count: int, entry: Plane, lanes: Plane) -> None:
    for q in range(count):
        stays = table[q]
        table[q] = stays ^ ((stays ^ entry) & lanes)
        entry = stays


@inner
def colour_pattern_of(
    picture: Span, step: int, apart: int, size: int, colours: int, pattern: Span
) -> tuple[int, int]:
    """Write the pattern of the lines whose cell i has colour k in the lanes `picture[i * step + k * apart]`.

    Return the least and the most ink that any lane has.
    """
    states, nobody = size + 2, plane(0)
    ends, joins = pattern + (colours + _ENDS) * states, pattern + (colours + _JOINS) * states
    done = pattern + (colours + _DONE) * states
    for at in range((colours + 1) * states):
        pattern[at] = nobody
    for i in range(size - 1, -1, -1):
        cell, inked, goes_on = picture + i * step, nobody, nobody
        for colour in range(colours):
            inked |= cell[colour * apart]
            goes_on |= cell[colour * apart] & (cell[colour * apart - step] if i else nobody)
        for colour in range(colours):
            _put_in_front(pattern + colour * states, size - i, cell[colour * apart], inked)
        _put_in_front(ends, size - i, ~goes_on, inked)
    least = most = 0
    for q in range(states):
        inked = repeats = nobody
        for colour in range(colours):
            inked |= pattern[colour * states + q]
            repeats |= pattern[colour * states + q] & (pattern[colour * states + q - 1] if q else nobody)
        ends[q], joins[q], done[q] = ends[q] | ~inked, ~(ends[q] & repeats), ~inked
        least, most = least + (not any_lane(~inked)), most + any_lane(inked)
    return least, most


@inline
def solve_sliced_colours(
    pattern: Span, least: int, most: int, size: int, colours: int, cells: Span, step: int, lattice: Span
) -> Plane:
    """Narrow each lane's line, and return the lanes that changed.

    From `cells[i * step]` on, cell i has a plane for each colour and then one for blank. Colours are taken
    two at a time, to halve the passes over the states, and an odd one out is paired with itself.
    """
    states, nobody = size + 2, plane(0)
    ends, joins = pattern + (colours + _ENDS) * states, pattern + (colours + _JOINS) * states
    # Each row of the lattice has the lanes that can ink a cell from each state, and then those that can leave
    # it blank. The first has the lanes that can reach each state ready for ink, and ready for a blank.
    by_ink, by_blank = lattice, lattice + states
    by_ink[0] = by_blank[0] = plane(-1)
    for i in range(size):
        low, high, cell = max(i + least - size, 0), min(i, most), cells + i * step
        inks, blanks = lattice + 2 * (i + 1) * states, lattice + (2 * i + 3) * states
        for colour in range(0, colours, 2):
            other = min(colour + 1, colours - 1)
            one, two = pattern + colour * states, pattern + other * states
            first, second = cell[colour], cell[other]
            for q in range(low, high + 1):
                inks[q] = (one[q] & first) | (two[q] & second) | (inks[q] if colour else nobody)
        blank, inked = cell[colours], nobody
        for q in range(low, high + 1):
            inking, stayed = by_ink[q] & inks[q], by_blank[q] & blank
            inks[q], blanks[q] = inking, stayed
            by_ink[q], by_blank[q], inked = stayed | (inked & joins[q]), stayed | (inked & ends[q]), inking
        by_ink[high + 1], by_blank[high + 1] = inked & joins[high + 1], inked & ends[high + 1]

    # Now the first row has the lanes that can reach the end from each state, after ink and after a blank.
    for q in range(most + 2):
        by_ink[q] = by_blank[q] = pattern[(colours + _DONE) * states + q]
    changed = nobody
    for i in range(size - 1, -1, -1):
        low, high, cell = max(i + least - size, 0), min(i, most), cells + i * step
        inks, blanks, blank = lattice + 2 * (i + 1) * states, lattice + (2 * i + 3) * states, nobody
        for q in range(low, high + 1):
            inked, stayed = inks[q] & by_ink[q + 1], blanks[q] & by_blank[q]
            inks[q], blank = inked, blank | stayed
            by_ink[q], by_blank[q] = (inked & joins[q]) | (stayed & ends[q]), inked | stayed
        changed |= cell[colours] ^ blank
        cell[colours] = blank
        for colour in range(0, colours, 2):
            other = min(colour + 1, colours - 1)
            one, two, first, second = pattern + colour * states, pattern + other * states, nobody, nobody
            for q in range(low, high + 1):
                first, second = first | (inks[q] & one[q]), second | (inks[q] & two[q])
            changed |= (cell[colour] ^ first) | (cell[other] ^ second)
            cell[colour], cell[other] = first, second
    return changed
