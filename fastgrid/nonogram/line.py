"""The exact solver of one line, on bitsets.

A line is two bit strings, `fill` and `blank`: bit i says that cell i can still be that. Pack the
runs to the left, and the cells left over are the line's slack. A placement moves each run right
by an offset between 0 and the slack, never less than that of the run before. A forward pass finds
the offsets that each run can reach, and a backward pass keeps those from which the end can be
reached. That equals trying every placement, in a few dozen word operations a run.

Both kernels take `scratch_words(size)` words of scratch. They leave run j's possible offsets in
it, as a bit string of `slack // 64 + 1` words at word `OFFSETS + j * (slack // 64 + 1)`.
"""

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span
from fastgrid.bits.words import ALL, ONE, ZERO, Word, below, deposit, highest_bit, signed, window

SHORT = 62
"""The longest line for `solve_short`: a word also holds a virtual blank cell, and the end."""

_PADDED = 19  # the words of the longest line, and room for a window past its end
_LEVELS = 11  # powers of two, up to the longest run
_FITS, _COVER = 0, _LEVELS * _PADDED
_BLANK, _EMPTY, _LIVE = (2 * _LEVELS + 0) * _PADDED, (2 * _LEVELS + 1) * _PADDED, (2 * _LEVELS + 2) * _PADDED
OFFSETS = (2 * _LEVELS + 3) * _PADDED


@inline
def scratch_words(size: int) -> int:
    return OFFSETS + (size + 4) * ((size >> 6) + 1)


@inline
def slack_of(runs: Span, count: int, size: int) -> int:
    """Negative if the clue is too long for its line."""
    slack = size + 1 - count
    for j in range(count):
        slack -= runs[j]
    return slack


@inline
def solve_short(
    runs: Span, count: int, size: int, fill: Word, blank: Word, scratch: Span
) -> tuple[Word, Word]:
    """Return what some placement fills and what some leaves blank: both 0 if there is none.

    Requires size <= SHORT, a slack that is not negative, and clear bits from `size` up.
    """
    # fits[k]: where 2**k cells in a row can be filled. Any run is two such stretches that overlap.
    fits, cover, offsets = scratch, scratch + 8, scratch + OFFSETS
    reached = offsets + count
    for level in range(6):
        fits[level], cover[level] = fill, ZERO
        fill &= fill >> (1 << level)
    blank |= ONE << size  # a virtual last cell, so that every run ends in a gap
    reach, base = (blank + ONE) ^ blank, 0
    for j in range(count):
        length = signed(runs[j])
        level = highest_bit(length)
        room = fits[level] & (fits[level] >> (length - (1 << level))) & (blank >> length)
        starts = reach & (room >> base)
        reached[j], offsets[j] = reach, starts
        base += length + 1
        gap = blank >> base
        reach = starts | (((starts & gap) + gap) ^ gap)  # the carry crosses a whole gap in one add
    live = (reach << base) & (ONE << (size + 1))
    if live == ZERO:
        return ZERO, ZERO

    blank2 = blank & (blank >> 1)
    blank4 = blank2 & (blank2 >> 2)
    blank8 = blank4 & (blank4 >> 4)
    blank16 = blank8 & (blank8 >> 8)
    blank12 = blank8 & (blank4 >> 8)
    empty, j = ZERO, count
    while True:
        live |= blank & (live >> 1)
        live |= blank2 & (live >> 2)
        live |= (blank4 & (live >> 4)) | (blank8 & (live >> 8)) | (blank12 & (live >> 12))
        if blank16 != ZERO:  # seldom, and each step here waits for the one before
            for _ in range(size >> 4):
                live |= blank16 & (live >> 16)
        empty |= (reach << base) & (live >> 1)
        j -= 1
        if j < 0:
            break
        length = signed(runs[j])
        level = highest_bit(length)
        base -= length + 1
        live = (offsets[j] << base) & (live >> (length + 1))
        offsets[j], reach = live >> base, reached[j]
        empty |= live << length
        cover[level] |= live | (live << (length - (1 << level)))
    fill = ZERO
    for level in range(5, 0, -1):
        fill |= cover[level]
        fill |= fill << (1 << (level - 1))
    return fill | cover[0], (empty & blank) ^ (ONE << size)


@inline
def _spread_up(starts: Span, blank: Span, base: int, words: int, reach: Span) -> None:
    """Add to `starts` the greater offsets that a stretch of blank cells leads to."""
    carry = ZERO
    for w in range(words):
        gap = window(blank, base + 64 * w)
        seeds = starts[w] | carry
        reach[w] = seeds | (((seeds & gap) + gap) ^ gap)
        carry = (reach[w] & gap) >> 63


@inline
def _spread_down(live: Word, gap: Word) -> Word:
    for level in range(6):
        live |= gap & (live >> (1 << level))
        gap &= gap >> (1 << level)
    return live


@inner
def solve_long(runs: Span, count: int, size: int, fill: Span, blank: Span, out: Span, scratch: Span) -> bool:
    """As `solve_short`, for any size. Return whether there is a placement.

    Writes the new `fill` to `out`, and the new `blank` after it, in ceil(size / 64) words each.
    The work grows with the slack, not with the length.
    """
    slack, longest = size + 1 - count, 1
    for j in range(count):
        slack -= runs[j]
        longest |= runs[j]
    line_words, words, top = (size + 63) >> 6, (slack >> 6) + 1, highest_bit(longest)
    padded = (size >> 6) + 3
    fits, cover, blanks, empty = scratch + _FITS, scratch + _COVER, scratch + _BLANK, scratch + _EMPTY
    live, offsets = scratch + _LIVE, scratch + OFFSETS
    reached = offsets + count * words
    for w in range(padded):
        fits[w], blanks[w] = (fill[w], blank[w]) if w < line_words else (ZERO, ZERO)
        cover[w] = empty[w] = ZERO
        live[w] = ONE if w == 0 else ZERO
    blanks[size >> 6] |= ONE << (size & 63)
    for level in range(top):
        shorter, longer = fits + level * _PADDED, fits + (level + 1) * _PADDED
        for w in range(padded):
            at = 64 * w + (1 << level)
            longer[w] = shorter[w] & window(shorter, at) if at < size else ZERO
            cover[(level + 1) * _PADDED + w] = ZERO

    _spread_up(live, blanks, 0, words, reached)
    base = 0
    for j in range(count):
        length = signed(runs[j])
        level = highest_bit(length)
        room, starts = fits + level * _PADDED, offsets + j * words
        for w in range(words):
            at = base + 64 * w
            fitting = (
                window(room, at) & window(room, at + length - (1 << level)) & window(blanks, at + length)
            )
            starts[w] = reached[j * words + w] & fitting
        base += length + 1
        _spread_up(starts, blanks, base, words, reached + (j + 1) * words)
    live[0] = ZERO
    live[words - 1] = reached[count * words + words - 1] & (ONE << (slack & 63))
    if live[words - 1] == ZERO:
        return False

    for j in range(count, -1, -1):
        length = signed(runs[j - 1]) if j else 1
        level = highest_bit(length)
        carry = ZERO
        for w in range(words - 1, -1, -1):
            at = base + 64 * w
            gap = window(blanks, at)
            bits = _spread_down(live[w] | (carry & gap), gap)
            spare = reached[j * words + w] & gap & ((bits >> 1) | carry)
            carry = bits << 63
            if j:
                bits &= offsets[(j - 1) * words + w]
                live[w] = offsets[(j - 1) * words + w] = bits
                deposit(empty, at - 1, bits)
                deposit(cover + level * _PADDED, at - 1 - length, bits)
                deposit(cover + level * _PADDED, at - 1 - (1 << level), bits)
            deposit(empty, at, spare)
        base -= length + 1
    for level in range(top - 1, -1, -1):
        shorter, longer = cover + level * _PADDED, cover + (level + 1) * _PADDED
        for w in range(line_words):
            if longer[w] != ZERO:
                shorter[w] |= longer[w]
                deposit(shorter, 64 * w + (1 << level), longer[w])
    for w in range(line_words):
        out[w] = cover[w]
        out[line_words + w] = empty[w] & (below(size - 64 * w) if w == line_words - 1 else ALL)
    return True
