"""The plain techniques: what a person sees in one line without trying its placements.

Finished runs are struck off from both ends. The rest are pushed as far as they go each way, and
one is tied to a filled cell only at the very end of what is left. Every technique gives the mirrored
answer on a mirrored line, and none loses a deduction when more is known.

A line is two bit strings, of the cells known to be filled and blank. Both are clear from `size`
up, and have room for bit `size`.
"""

from fastgrid.native.kernels import inline
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import ALL, ZERO, Word, bit, highest_bit, lowest_bit, popcount, signed

EMPTY_LINE, FULL_LINE, FINISHED_LINE, OVERLAP, FINISHED_RUN, GAP_TOO_SMALL, OUT_OF_REACH = range(7)
PLAIN = 7
"""How many there are. Technique t writes `2 * words` words: the cells to blank, then those to fill."""


@inline
def _next(bits: Span, invert: Word, start: int, end: int, words: int) -> int:
    """The first set bit from `start` on, or `end` if that is less."""
    w = start >> 6 if words > 1 else 0
    word = (bits[w] ^ invert) & (ALL << (start & 63))
    while word == ZERO and w + 1 < words:
        w += 1
        word = bits[w] ^ invert
    return min(64 * w + lowest_bit(word), end) if word != ZERO else end


@inline
def _after_last(bits: Span, invert: Word, end: int, words: int) -> int:
    """One past the last set bit before `end`, or 0."""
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
def _touches(filled: Span, start: int, end: int) -> int:
    return bit(filled, end) | (bit(filled, max(start - 1, 0)) & (start > 0))


@inline
def _cap(bits: Span, start: int, end: int, size: int, words: int) -> None:
    _set(bits, max(start - 1, 0), min(end + 1, size), words)


@inline
def apply_plain(runs: Span, count: int, size: int, blank: Span, words: int, out: Span, bounds: Span) -> bool:
    """Write what each technique says, known cells included. Return False if the runs cannot fit.

    `filled` follows `blank`. Where OVERLAP applies, run j starts between `bounds[2 * j]` and
    `bounds[2 * j + 1]`. True does not prove that the runs fit.
    """
    filled = blank + words
    for w in range(2 * PLAIN * words):
        out[w] = ZERO
    missing = 0
    for j in range(count):
        missing += runs[j]
    slack = size + 1 - count - missing
    for w in range(words):
        missing -= popcount(filled[w])
    if missing <= 0:
        _set(out + 2 * words * (FINISHED_LINE if count else EMPTY_LINE), 0, size, words)
        return missing == 0
    if slack <= 0:
        start = 0
        for j in range(count if slack == 0 else 0):
            _set(out + (2 * FULL_LINE + 1) * words, start, start + runs[j], words)
            start += runs[j] + 1
            _set(out + 2 * FULL_LINE * words, start - 1, min(start, size), words)
        return slack == 0

    left, first = _next(blank, ALL, 0, size, words), 0
    while first < count:
        end = _next(filled, ALL, left, size, words)
        if end - left != runs[first] or not bit(blank, end):
            break
        bounds[2 * first] = bounds[2 * first + 1] = left
        left, first = _next(blank, ALL, end, size, words), first + 1
    right, last = _after_last(blank, ALL, size, words), count - 1
    while last >= first:
        start = _after_last(filled, ALL, right, words)
        if right - start != runs[last] or start == 0 or not bit(blank, start - 1):
            break
        bounds[2 * last] = bounds[2 * last + 1] = start
        right, last = _after_last(blank, ALL, start, words), last - 1
    if last < first:
        return False

    start, shortest, longest = left, size, 0
    for j in range(first, last + 1):
        length = signed(runs[j])
        shortest, longest = min(shortest, length), max(longest, length)
        if j == last and right > 0 and bit(filled, right - 1):
            start = max(start, right - length)
        while True:
            if start + length > right:
                return False
            clear = _after_last(blank, ZERO, start + length, words)
            if clear <= start and not _touches(filled, start, start + length):
                break
            start = max(clear, start + 1)
        bounds[2 * j] = start
        start += length + 1
    end, later = right, right  # `later` is the leftmost start of the runs after this one
    reach = out + 2 * OUT_OF_REACH * words
    for j in range(last, first - 1, -1):
        length, leftmost = signed(runs[j]), signed(bounds[2 * j])
        if j == first and bit(filled, left):
            end = min(end, left + length)
        while True:
            if end - length < leftmost:
                return False
            clear = _next(blank, ZERO, end - length, size, words)
            if clear >= end and not _touches(filled, end - length, end):
                break
            end = min(clear, end - 1)
        bounds[2 * j + 1] = end - length
        _set(out + (2 * OVERLAP + 1) * words, end - length, leftmost + length, words)
        _set(reach, end, later, words)
        if end - length == leftmost and _next(filled, ALL, leftmost, size, words) == end:
            _cap(out + 2 * FINISHED_RUN * words, leftmost, end, size, words)
        end, later = end - length - 1, leftmost
    _set(reach, left, later, words)

    start = _next(filled, ZERO, left, right, words)
    while start < right:
        end = _next(filled, ALL, start, size, words)
        if end - start == longest:
            _cap(out + 2 * FINISHED_RUN * words, start, end, size, words)
        start = _next(filled, ZERO, end, right, words)
    start = left
    while start < right:
        end = _next(blank, ZERO, start, right, words)
        outer = (start == left and end - start < runs[first]) or (end == right and end - start < runs[last])
        if outer or end - start < shortest:
            _set(out + 2 * GAP_TOO_SMALL * words, start, end, words)
        start = _next(blank, ALL, end, right, words)
    return True
