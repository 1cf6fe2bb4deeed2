"""Looking at a group of black-and-white lines at once, a line in each number of a vector.

Bit i of a number is cell i, and a line is shorter than its number has bits: a group is 16 lines of up to
15 cells, or 8 of up to 31. A line with fewer runs than its neighbours has absent ones after its own. Runs
are placed by their last cells, as that takes only shifts to the left.

On a line that has a placement, `look_plainly` finds what `plain_kernels.py` does. On any other it may
find anything, so a caller ends with `look_closely`, which is exact.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import (
    Ints,
    bit_counts,
    bits_of,
    down,
    downward,
    equal,
    least,
    numbers_of,
    up,
    upward,
    zero_of,
)
from fastgrid.nonogram.clue_kernels import clue_of
from fastgrid.nonogram.explain.techniques import (
    CROSSING,
    EMPTY_LINE,
    FINISHED_LINE,
    FINISHED_RUN,
    FULL_LINE,
    GAP_TOO_SMALL,
    OUT_OF_REACH,
    OVERLAP,
    PLAIN,
)

# A group's vectors. The first PLAIN are the cells that each technique decides, with those easier than it.
(
    FILLS,  # which of those cells are filled
    CELLS,  # every cell of each line
    COUNT,  # how many runs it has
    CHANGED,  # what it gained in the last wave
    _MOST,  # in the first number, the greatest count
    _SUM,
    _PACKED,  # the cells that its runs fill, if they take up the whole line
    _RUNS,
) = range(PLAIN, PLAIN + 8)

# A run's vectors: its length, and whether it is present; the shifts from its first cell to its last, and
# from the cell after it to its first; two that a forward pass leaves; the shifts that double up to it.
_LENGTH, _PRESENT, _TO_LAST, _TO_FIRST, _ENDS, _BEFORE, _STEPS = range(7)
_RUN = _STEPS + 5

SQUARES = 4
"""How many squares of bits a side keeps before its groups."""


@inline
def group_size(bits: int) -> int:
    return _RUNS + bits // 2 * _RUN


@inline
def side_size(bits: int) -> int:
    return bits * bits // 256 * (SQUARES + group_size(bits))


@inline
def vectors_of_sides(side: int) -> int:
    return 2 * side_size(16 if side < 16 else 32)


@inline
def _levels(group: Span) -> int:
    return 4 if bits_of(group) == 16 else 5


@inline
def _negative(value: Ints) -> Ints:
    return ~value + 1


@inline
def _either(mask: Ints, chosen: Ints, other: Ints) -> Ints:
    return (chosen & mask) | (other & ~mask)


@inline
def _up_to_highest(group: Span, cells: Ints) -> Ints:
    for level in range(_levels(group)):
        cells |= cells >> (1 << level)
    return cells


@inline
def _onwards(seeds: Ints, cells: Ints) -> Ints:
    """The cells from each seed to the end of its stretch of `cells`: a carry crosses that in one add."""
    return (seeds | ((seeds + cells) ^ cells)) & cells


@inline
def _last_cells(run: Span, free: Ints) -> Ints:
    """Where a run can end, if it may cover only these cells."""
    for level in range(_levels(run)):
        free &= up(free, run[_STEPS + level])
    return free


@inner
def read_clues(group: Span, clues: Span, first: int, lines: int, size: int) -> bool:
    """Prepare a group of so many lines, from line `first` on. Return False if a clue is too long."""
    nothing, most = zero_of(group), 0
    for lane in range(lines):
        most = max(most, clue_of(clues, first + lane)[1])
    if 2 * most > size + 1:
        return False
    group[CELLS] = nothing
    for j in range(most):
        group[_RUNS + j * _RUN + _LENGTH] = nothing
    for lane in range(lines):
        (runs, count), needed = clue_of(clues, first + lane), -1
        for j in range(count):
            numbers_of(group + (_RUNS + j * _RUN + _LENGTH))[lane] = runs[j]
            needed += runs[j] + 1
        if needed > size:
            return False
        numbers_of(group + CELLS)[lane] = (1 << size) - 1
    numbers_of(group + _MOST)[0] = most
    counts, filled, packed, start = nothing, nothing, nothing, nothing + 1
    for j in range(most):
        run = group + (_RUNS + j * _RUN)
        present = ~equal(run[_LENGTH], 0)
        rest = run[_LENGTH] + present
        run[_PRESENT], run[_TO_LAST], run[_TO_FIRST] = present, upward(rest), downward(rest + 1)
        for level in range(_levels(group)):
            step = least(rest, 1 << level)
            run[_STEPS + level], rest = upward(step), rest - step
        after = up(start, run[_TO_LAST]) << 1
        packed, start = packed | ((after - start) & present), after << 1
        counts, filled = counts - present, filled + run[_LENGTH]
    group[COUNT], group[_SUM], group[_PACKED] = counts, filled, packed & equal(filled + counts, size + 1)
    return True


@inline
def look_closely(group: Span, filled: Ints, blank: Ints) -> tuple[Ints, Ints]:
    """Return the cells that every placement fills, and those that it blanks. With none, both are all."""
    nothing, most = zero_of(group), numbers_of(group + _MOST)[0]
    free, clear = group[CELLS] & ~blank, ~filled
    gap = _onwards(clear & 1, clear)  # the cells that can be in the gap before the next run
    starts = gap << 1 | 1
    for j in range(most):
        run = group + (_RUNS + j * _RUN)
        ends = up(starts, run[_TO_LAST]) & _last_cells(run, free) & ~(filled >> 1) & run[_PRESENT]
        run[_BEFORE], run[_ENDS] = gap, ends
        gap = _either(run[_PRESENT], _onwards(ends << 1, clear), gap)
        starts = gap << 1
    live = ~_up_to_highest(group, filled)  # the cells of a gap from which the line's end can be reached
    can_fill, can_blank = nothing, gap & live
    for j in range(most - 1, -1, -1):
        run = group + (_RUNS + j * _RUN)
        cover = down((run[_ENDS] << 1) & live, run[_TO_FIRST])
        gap, through = (cover >> 1) & clear, clear
        for level in range(_levels(group)):
            cover |= up(cover, run[_STEPS + level])
            gap |= through & (gap >> (1 << level))
            through &= through >> (1 << level)
        live = _either(run[_PRESENT], gap, live)
        can_fill, can_blank = can_fill | cover, can_blank | (run[_BEFORE] & live)
    return group[CELLS] & ~can_blank, group[CELLS] & ~can_fill


@inline
def look_plainly(group: Span, filled: Ints, blank: Ints) -> None:
    """Write the new cells of each plain technique, and FILLS."""
    nothing, most = zero_of(group), numbers_of(group + _MOST)[0]
    undecided = group[CELLS] & ~(filled | blank)

    # Cross off finished runs: those that a blank cell parts from every undecided one.
    before = _up_to_highest(group, blank & ~undecided & (undecided - 1))
    after = blank & ~_up_to_highest(group, undecided)
    after |= _negative(after)
    left, blocks = group[CELLS] & ~(before | after), filled & ~(filled << 1)
    first, past = bit_counts(blocks & before), group[COUNT] - bit_counts(blocks & after)
    free, left_end, right_end = left & ~blank, left & ~(left << 1), left & ~(left >> 1)
    tied_left, tied_right = ~equal(filled & left_end, 0), ~equal(filled & right_end, 0) & ~right_end

    # Push each run to the left.
    start, active, longest = left_end, nothing, nothing
    any_fits = first_fits = last_fits = nothing
    for j in range(most):
        run = group + (_RUNS + j * _RUN)
        is_first, is_last = equal(first, j), equal(past, j + 1)
        active |= is_first
        ends = _last_cells(run, free) & active
        starts = down(ends << 1, run[_TO_FIRST])
        any_fits, first_fits = any_fits | starts, first_fits | (starts & is_first)
        last_fits |= ends & is_last
        ends &= ~((filled >> 1) | up(filled << 1, run[_TO_LAST]) | (is_last & tied_right))
        end = ends & _negative(up(start, run[_TO_LAST]))
        end &= _negative(end)
        run[_ENDS], run[_BEFORE] = _either(is_first & tied_left, end, ends), ((end << 1) - 1) & active
        start, longest = _either(active, end << 2, start), ~least(~longest, ~(run[_LENGTH] & active))
        active &= ~is_last

    # Push each to the right. A place is held as the cells up to the run's end, and those before its start.
    allowed, overlap, reach, finished = ~nothing, nothing, nothing, nothing
    for j in range(most - 1, -1, -1):
        run = group + (_RUNS + j * _RUN)
        earliest, latest = run[_BEFORE], _up_to_highest(group, run[_ENDS] & allowed)
        before_earliest, before_latest = down(earliest, run[_TO_FIRST]), down(latest, run[_TO_FIRST])
        overlap, reach = overlap | (earliest & ~before_latest), reach | (latest & ~before_earliest)
        cells = latest ^ before_earliest
        finished |= cells & equal((earliest ^ latest) | (cells & ~filled), 0)
        allowed = down(latest >> 1, run[_TO_FIRST]) | equal(earliest, 0)

    # A block as long as the longest run is finished too.
    long_blocks, stretch = ~nothing, filled & left
    for level in range(_levels(group)):
        longer = (long_blocks >> (1 << level)) & stretch
        long_blocks = _either(equal(longest & (1 << level), 0), long_blocks, longer)
        stretch &= stretch >> (1 << level)
    finished |= _onwards(long_blocks & filled, filled)

    too_small = free & ~_onwards(any_fits, free)
    too_small |= _onwards(left_end & ~first_fits, free)
    too_small |= left & ~_up_to_highest(group, left & blank) & equal(last_fits & right_end, 0)

    complete = equal(bit_counts(filled), group[_SUM])
    full = undecided & ~complete & ~equal(group[_PACKED], 0)
    rest = undecided & ~complete & ~full
    group[FILLS] = (overlap & rest) | (group[_PACKED] & full)
    group[EMPTY_LINE] = undecided & equal(group[COUNT], 0)
    group[FULL_LINE] = group[EMPTY_LINE] | full
    group[FINISHED_LINE] = undecided & ~rest
    group[OVERLAP] = group[FINISHED_LINE] | (rest & overlap)
    group[FINISHED_RUN] = group[OVERLAP] | (rest & (finished << 1 | finished >> 1))
    group[GAP_TOO_SMALL] = group[CROSSING] = group[FINISHED_RUN] | (rest & too_small)
    group[OUT_OF_REACH] = group[CROSSING] | (rest & left & ~reach)
