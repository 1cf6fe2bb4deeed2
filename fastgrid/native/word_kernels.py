"""Operations on 64-bit words, and on bit strings held in spans of them, lowest bit first.

Numba turns a uint64 mixed with a plain integer into an int64, so masks use these constants.
"""

from typing import Any, TypeAlias

import numpy as np

from fastgrid.native.kernels import builtin, inline
from fastgrid.native.spans import Span

Word: TypeAlias = Any

ZERO, ONE, ALL = np.uint64(0), np.uint64(1), ~np.uint64(0)

signed: Any = np.int64
"""The cast to the plain integer of compiled code."""


@builtin
def popcount(word: Word) -> Any:
    """How many bits are set."""


@builtin
def lowest_bit(word: Word) -> Any:
    """The index of the lowest set bit of a word that is not 0."""


@builtin
def highest_bit(word: Word) -> Any:
    """The index of the highest set bit of a word that is not 0."""


@inline
def bit(words: Span, index: int) -> int:
    return signed(words[index >> 6] >> (index & 63)) & 1


@inline
def flip(words: Span, index: int) -> None:
    words[index >> 6] ^= ONE << (index & 63)


@inline
def below(count: int) -> Word:
    """The word whose lowest `count` bits are set, for any count."""
    return ALL if count >= 64 else ZERO if count <= 0 else (ONE << count) - ONE


@inline
def window(words: Span, index: int) -> Word:
    """The 64 bits from `index` on. It always reads two words."""
    at, shift = index >> 6, index & 63
    return (words[at] >> shift) | ((words[at + 1] << 1) << (63 - shift))


@inline
def deposit(words: Span, index: int, bits: Word) -> None:
    """Set `bits`, moved up to `index`. It always writes two words."""
    at, shift = index >> 6, index & 63
    words[at] |= bits << shift
    words[at + 1] |= (bits >> 1) >> (63 - shift)
