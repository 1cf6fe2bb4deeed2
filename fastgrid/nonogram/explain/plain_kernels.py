"""The plain techniques: what a person sees in one line without trying its placements.

Finished runs are crossed off from both ends. The rest are pushed as far as they go each way, and
one is tied to a filled cell only at the very end of what is left. Every technique gives the mirrored
answer on a mirrored line, and none loses a deduction when more is known.

They see only decided cells, as `marks`: a plane for each colour and then one for blank, of the cells
that are decided to be something else. In colour, as many planes follow, of the cells that are decided
to be just that. A plane has `words` words, is clear from bit `size` up, and has room for that bit.
"""

from fastgrid.native.kernels import inline
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ALL, ZERO, Word, bit, highest_bit, lowest_bit, popcount, signed
from fastgrid.nonogram.clue_kernels import coloured, run_of
from fastgrid.nonogram.explain.techniques import (
    EMPTY_LINE,
    FINISHED_LINE,
    FINISHED_RUN,
    FULL_LINE,
    GAP_TOO_SMALL,
    OUT_OF_REACH,
    OVERLAP,
    PLAIN,
)


@inline
def _next(bits: Span, invert: Word, start: int, end: int, words: int) -> int:
    """The first set bit from `start` on, or `end` if that is less. With `invert` ALL, the first clear one."""
    w = start >> 6 if words > 1 else 0
    word = (bits[w] ^ invert) & (ALL << (start & 63))
    while word == ZERO and w + 1 < words:
        w += 1
        word = bits[w] ^ invert
    return min(64 * w + lowest_bit(word), end) if word != ZERO else end


@inline
def _after_last(bits: Span, invert: Word, end: int, words: int) -> int:
    """One past the last set bit before `end`, or 0. With `invert` ALL, the last clear one."""
    w = end >> 6 if words > 1 else 0
    word = (bits[w] ^ invert) & ~(ALL << (end & 63))
    while word == ZERO and w > 0:
        w -= 1
        word = bits[w] ^ invert
    return 64 * w + highest_bit(word) + 1 if word != ZERO else 0


@inline
def _set(bits: Span, start: int, end: int, words: int) -> None:
    """Set the bits from `start` up to `end`, if there are any. Both are within the line."""
    if words == 1:
        bits[0] |= (ALL << start) & ~(ALL << end)
        return
    for w in range(start >> 6, (end >> 6) + 1):
        low = ALL << (start & 63) if w == start >> 6 else ALL
        bits[w] |= low & ~(ALL << (end & 63)) if w == end >> 6 else low


@inline
def _touches(cells: Span, start: int, end: int) -> int:
    """Whether the cell before `start`, or the one at `end`, is set."""
    return bit(cells, end) | (bit(cells, max(start - 1, 0)) & (start > 0))


@inline
def _cells_of(runs: Span, marks: Span, colours: int, plane: int, words: int) -> Span:
    """The cells that are decided to be one value. With two values, those are the ones that lack the other."""
    return marks + (colours + 1 + plane if coloured(runs) else 1 - plane) * words


@inline
def _gap_before(runs: Span, j: int) -> int:
    """1 if the cell before run j must be blank, and 0 if a run of another colour may touch it."""
    return run_of(runs, j - 1)[1] if coloured(runs) and j > 0 else 1


@inline
def apply_plain(
    runs: Span,
    count: int,
    size: int,
    colours: int,
    marks: Span,
    words: int,
    out: Span,
    bounds: Span,
    paint: Span,
    reach: Span,
) -> bool:
    """Write what each technique says, known cells included. Return False if the runs cannot fit.

    Each technique has two planes of `out`: the cells to blank, then those to fill. Where OVERLAP applies,
    run j starts between `bounds[2 * j]` and `bounds[2 * j + 1]`. True does not prove that the runs fit.

    In colour, `paint` and `reach` get a plane for each colour: the cells to fill with it, and those that
    its unfinished runs could cover, for CROSSING. The latter ignores the marks between the line's finished
    ends, so that it leaves every undecided cell some colour, and never does the work of OUT_OF_REACH.
    """
    blank, filled = _cells_of(runs, marks, colours, colours, words), marks + colours * words
    for w in range(2 * PLAIN * words):
        out[w] = ZERO
    for w in range(colours * words if coloured(runs) else 0):
        paint[w] = reach[w] = ZERO
    missing, slack = 0, size + 1
    for j in range(count):
        length, gap, _ = run_of(runs, j)
        missing, slack = missing + length, slack - length - gap
    for w in range(words):
        missing -= popcount(filled[w])
    if missing <= 0:
        _set(out + 2 * words * (FINISHED_LINE if count else EMPTY_LINE), 0, size, words)
        return missing == 0
    if slack <= 0:
        start = 0
        for j in range(count if slack == 0 else 0):
            length, gap, colour = run_of(runs, j)
            _set(out + (2 * FULL_LINE + 1) * words, start, start + length, words)
            if coloured(runs):
                _set(paint + colour * words, start, start + length, words)
            start += length + gap
            _set(out + 2 * FULL_LINE * words, start - gap, min(start, size), words)
        return slack == 0

    # Cross off finished runs. That leaves runs `first` to `last`, in the cells from `left` up to `right`.
    left, first = _next(blank, ALL, 0, size, words), 0
    while first < count:
        length, gap, colour = run_of(runs, first)
        end = _next(_cells_of(runs, marks, colours, colour, words), ALL, left, size, words)
        if end - left != length or (gap and not bit(blank, end)):
            break
        bounds[2 * first] = bounds[2 * first + 1] = left
        left, first = _next(blank, ALL, end, size, words), first + 1
    right, last = _after_last(blank, ALL, size, words), count - 1
    while last >= first:
        length, _, colour = run_of(runs, last)
        start = _after_last(_cells_of(runs, marks, colours, colour, words), ALL, right, words)
        if right - start != length or start == 0 or (_gap_before(runs, last) and not bit(blank, start - 1)):
            break
        bounds[2 * last] = bounds[2 * last + 1] = start
        right, last = _after_last(blank, ALL, start, words), last - 1
    if last < first:
        return False

    # Push each run to the left.
    start, shortest, slack = left, size, right - left + run_of(runs, last)[1]
    for j in range(first, last + 1):
        length, gap, colour = run_of(runs, j)
        own, barred = _cells_of(runs, marks, colours, colour, words), marks + colour * words
        shortest, slack = min(shortest, length), slack - length - gap
        if j == last and right > 0 and bit(filled, right - 1):
            start = max(start, right - length)
        while True:
            if start + length > right:
                return False
            clear = _after_last(barred, ZERO, start + length, words)
            if clear <= start and not _touches(own, start, start + length):
                break
            start = max(clear, start + 1)
        bounds[2 * j] = start
        start += length + gap
    start = left
    for j in range(first, last + 1 if coloured(runs) else first):
        length, gap, colour = run_of(runs, j)
        _set(reach + colour * words, start, min(start + length + max(slack, gap), right), words)
        start += length + gap

    # Push each to the right, and compare its two places.
    end, later = right, right  # `later` is the leftmost start of the runs after this one
    unreached, caps = out + 2 * OUT_OF_REACH * words, out + 2 * FINISHED_RUN * words
    for j in range(last, first - 1, -1):
        (length, gap, colour), leftmost = run_of(runs, j), signed(bounds[2 * j])
        own, barred = _cells_of(runs, marks, colours, colour, words), marks + colour * words
        if j == first and bit(filled, left):
            end = min(end, left + length)
        while True:
            if end - length < leftmost:
                return False
            clear = _next(barred, ZERO, end - length, size, words)
            if clear >= end and not _touches(own, end - length, end):
                break
            end = min(clear, end - 1)
        bounds[2 * j + 1] = end - length
        _set(out + (2 * OVERLAP + 1) * words, end - length, leftmost + length, words)
        if coloured(runs):
            _set(paint + colour * words, end - length, leftmost + length, words)
        _set(unreached, end, later, words)
        if end - length == leftmost and _next(own, ALL, leftmost, size, words) == end:
            _set(caps, max(leftmost - _gap_before(runs, j), 0), min(end + gap, size), words)
        end, later = end - length - _gap_before(runs, j), leftmost
    _set(unreached, left, later, words)

    # A block as long as the longest run of its colour is finished, whichever run it is. The cell on
    # one side of it is blank if each such run needs a gap on that side.
    for colour in range(colours):
        longest, before, after = 0, 1, 1
        for j in range(first, last + 1):
            length, gap, its_colour = run_of(runs, j)
            if its_colour == colour and length >= longest:
                before = _gap_before(runs, j) & (before | (length > longest))
                longest, after = length, gap & (after | (length > longest))
        own = _cells_of(runs, marks, colours, colour, words)
        start = _next(own, ZERO, left, right, words)
        while start < right:
            end = _next(own, ALL, start, size, words)
            if end - start == longest:
                _set(caps, max(start - before, 0), min(end + after, size), words)
            start = _next(own, ZERO, end, right, words)

    start = left
    while start < right:
        end = _next(blank, ZERO, start, right, words)
        misses_first = start == left and end - start < run_of(runs, first)[0]
        if misses_first or (end == right and end - start < run_of(runs, last)[0]) or end - start < shortest:
            _set(out + 2 * GAP_TOO_SMALL * words, start, end, words)
        start = _next(blank, ALL, end, right, words)
    return True
