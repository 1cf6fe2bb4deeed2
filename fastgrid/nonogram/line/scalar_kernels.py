"""The exact solver of one line, on bitsets.

A line is a plane for each colour and then one for blank: bit i says that cell i can still be that.
Pack the runs to the left, and the cells left over are the line's slack. A placement moves each run
right by an offset between 0 and the slack, never less than that of the run before. A forward pass
finds the offsets that each run can reach, and a backward pass keeps those from which the end can be
reached. That equals trying every placement, in a few dozen word operations a run.

The kernels read planes that are `stride` words apart, and write ones that are ceil(size / 64) words
apart. They take `scratch_words` of scratch, and leave run j's possible offsets in it, as a bit
string of `slack // 64 + 1` words at word `OFFSETS + j * (slack // 64 + 1)`.
"""

from fastgrid.native.kernels import inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ALL, ONE, ZERO, Word, below, deposit, highest_bit, lowest_bit, window
from fastgrid.nonogram.clue_kernels import coloured, run_of

SHORT = 62
"""The longest line for `solve_short`: a word also holds a virtual blank cell, and the end."""

PLANES = 16 * 32
"""Words enough for the planes of any line."""

_PADDED = 19  # the words of the longest line, and room for a window past its end
_LEVELS = 11  # powers of two, up to the longest run
_BLANK, _EMPTY, _LIVE, OFFSETS = range(0, 4 * _PADDED, _PADDED)
_SHORT_OFFSETS = 128
_TABLES = 2 * _LEVELS * _PADDED  # for each colour, after the offsets


@inline
def scratch_words(size: int, colours: int) -> int:
    return OFFSETS + _SHORT_OFFSETS + 2 * size * ((size >> 6) + 1) + colours * _TABLES


@inline
def slack_of(runs: Span, count: int, size: int) -> int:
    """Negative if the clue is too long for its line."""
    slack = size + 1
    for j in range(count):
        length, gap, _ = run_of(runs, j)
        slack -= length + gap
    return slack


@inline
def offset_range(scratch: Span, slack: int, j: int) -> tuple[int, int]:
    """Return the least and the greatest offset that a solve left for run j."""
    offsets, least, most = scratch + (OFFSETS + j * ((slack >> 6) + 1)), 0, slack >> 6
    while offsets[least] == ZERO:
        least += 1
    while offsets[most] == ZERO:
        most -= 1
    return 64 * least + lowest_bit(offsets[least]), 64 * most + highest_bit(offsets[most])


@inline
def solve_line(
    runs: Span, count: int, size: int, colours: int, planes: Span, stride: int, out: Span, scratch: Span
) -> bool:
    """Write what some placement gives each cell, and return whether there is one.

    Requires a slack that is not negative, and clear bits from `size` up.
    """
    if size <= SHORT:
        return solve_short(runs, count, size, colours, planes, stride, out, scratch)
    fits: bool = solve_long(runs, count, size, colours, planes, stride, out, scratch)
    return fits


@inline
def solve_short(
    runs: Span, count: int, size: int, colours: int, planes: Span, stride: int, out: Span, scratch: Span
) -> bool:
    """As `solve_line`, for a size up to SHORT. With no placement, it clears every plane."""
    # fits[k]: where 2**k cells in a row can take a colour. Any run is two such stretches that overlap.
    offsets, tables = scratch + OFFSETS, scratch + (OFFSETS + _SHORT_OFFSETS)
    reached = offsets + count
    for colour in range(colours):
        fits, cover, fill = tables + 16 * colour, tables + (16 * colour + 8), planes[colour * stride]
        for level in range(6):
            fits[level], cover[level] = fill, ZERO
            fill &= fill >> (1 << level)
    blank = planes[colours * stride] | (
        ONE << size
    )  # a virtual last cell, so that the last run ends in a gap
    reach, base = (blank + ONE) ^ blank, 0
    for j in range(count):
        length, gap, colour = run_of(runs, j)
        level = highest_bit(length)
        fill = tables[16 * colour + level]
        room = fill & (fill >> (length - (1 << level))) & (blank >> length if gap else ALL)
        starts = reach & (room >> base)
        reached[j], offsets[j] = reach, starts
        base += length + gap
        spare = blank >> base
        reach = starts | (((starts & spare) + spare) ^ spare)  # the carry crosses a whole gap in one add
    live = (reach << base) & (ONE << (size + 1))
    if live == ZERO:
        for plane in range(colours + 1):
            out[plane] = ZERO
        return False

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
        length, gap, colour = run_of(runs, j)
        level = highest_bit(length)
        base -= length + gap
        live = (offsets[j] << base) & (live >> (length + gap))
        offsets[j], reach = live >> base, reached[j]
        empty |= live << length if gap else ZERO
        tables[16 * colour + 8 + level] |= live | (live << (length - (1 << level)))
    for colour in range(colours):
        cover, fill = tables + (16 * colour + 8), ZERO
        for level in range(5, 0, -1):
            fill |= cover[level]
            fill |= fill << (1 << (level - 1))
        out[colour] = fill | cover[0]
    out[colours] = (empty & blank) ^ (ONE << size)
    return True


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
def solve_long(
    runs: Span, count: int, size: int, colours: int, planes: Span, stride: int, out: Span, scratch: Span
) -> bool:
    """As `solve_line`, for any size. The work grows with the slack, not with the length."""
    colours, slack, longest = colours if coloured(runs) else 1, size + 1, 1
    for j in range(count):
        length, gap, _ = run_of(runs, j)
        slack, longest = slack - length - gap, longest | length
    line_words, words, top = (size + 63) >> 6, (slack >> 6) + 1, highest_bit(longest)
    padded = (size >> 6) + 3
    blanks, empty, live, offsets = scratch + _BLANK, scratch + _EMPTY, scratch + _LIVE, scratch + OFFSETS
    reached, all_fits = offsets + count * words, scratch + scratch_words(size, 0)
    all_cover = all_fits + _LEVELS * _PADDED
    for w in range(padded):
        blanks[w], empty[w] = planes[colours * stride + w] if w < line_words else ZERO, ZERO
        live[w] = ONE if w == 0 else ZERO
    blanks[size >> 6] |= ONE << (size & 63)
    for colour in range(colours):
        fits, cover = all_fits + colour * _TABLES, all_cover + colour * _TABLES
        for w in range(padded):
            fits[w], cover[w] = planes[colour * stride + w] if w < line_words else ZERO, ZERO
        for level in range(top):
            shorter, longer = fits + level * _PADDED, fits + (level + 1) * _PADDED
            for w in range(padded):
                at = 64 * w + (1 << level)
                longer[w] = shorter[w] & window(shorter, at) if at < size else ZERO
                cover[(level + 1) * _PADDED + w] = ZERO

    _spread_up(live, blanks, 0, words, reached)
    base = 0
    for j in range(count):
        length, gap, colour = run_of(runs, j)
        level = highest_bit(length)
        room, starts = all_fits + (colour * _TABLES + level * _PADDED), offsets + j * words
        for w in range(words):
            at = base + 64 * w
            fitting = window(room, at) & window(room, at + length - (1 << level))
            starts[w] = reached[j * words + w] & fitting & (window(blanks, at + length) if gap else ALL)
        base += length + gap
        _spread_up(starts, blanks, base, words, reached + (j + 1) * words)
    live[0] = ZERO
    live[words - 1] = reached[count * words + words - 1] & (ONE << (slack & 63))
    if live[words - 1] == ZERO:
        return False

    for j in range(count, -1, -1):
        length, gap, colour = run_of(runs, j - 1) if j else (1, 1, 0)
        level = highest_bit(length)
        cover, carry = all_cover + (colour * _TABLES + level * _PADDED), ZERO
        for w in range(words - 1, -1, -1):
            at = base + 64 * w
            clear = window(blanks, at)
            bits = _spread_down(live[w] | (carry & clear), clear)
            spare = reached[j * words + w] & clear & ((bits >> 1) | carry)
            carry = bits << 63
            if j:
                bits &= offsets[(j - 1) * words + w]
                live[w] = offsets[(j - 1) * words + w] = bits
                deposit(empty, at - 1, bits if gap else ZERO)
                deposit(cover, at - gap - length, bits)
                deposit(cover, at - gap - (1 << level), bits)
            deposit(empty, at, spare)
        base -= length + gap
    for colour in range(colours):
        cover = all_cover + colour * _TABLES
        for level in range(top - 1, -1, -1):
            shorter, longer = cover + level * _PADDED, cover + (level + 1) * _PADDED
            for w in range(line_words):
                if longer[w] != ZERO:
                    shorter[w] |= longer[w]
                    deposit(shorter, 64 * w + (1 << level), longer[w])
        for w in range(line_words):
            out[colour * line_words + w] = cover[w]
    for w in range(line_words):
        out[colours * line_words + w] = empty[w] & (below(size - 64 * w) if w == line_words - 1 else ALL)
    return True
