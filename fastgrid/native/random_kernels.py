"""Random streams that are the same on every CPU: SplitMix64 (Steele, Lea and Flood, 2014).

A stream's whole state is one word, which the caller keeps in a span.
"""

import numpy as np

from fastgrid.native.kernels import inline
from fastgrid.native.spans import Span
from fastgrid.native.word_kernels import Word, signed

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inline
def _mix(word: Word) -> Word:
    word = (word ^ (word >> 30)) * _FIRST
    word = (word ^ (word >> 27)) * _SECOND
    return word ^ (word >> 31)


@inline
def open_stream(stream: Span, seed: Word, index: int) -> None:
    """Start stream number `index` of `seed`, which is unrelated to that of any neighbour."""
    stream[0] = _mix(_mix(seed + _STEP) ^ _mix(np.uint64(index) * _STEP + _FIRST))


@inline
def random_word(stream: Span) -> Word:
    stream[0] += _STEP
    return _mix(stream[0])


@inline
def random_below(stream: Span, count: int) -> int:
    """A number in [0, count), for a count below 2**31."""
    return (signed(random_word(stream) >> 32) * count) >> 32
