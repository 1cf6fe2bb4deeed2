"""Transposing bit matrices."""

from fastgrid.native.kernels import builtin, inline, inner
from fastgrid.native.spans import Span
from fastgrid.native.vectors import PLANE_WORDS, Plane
from fastgrid.native.word_kernels import ALL, ONE


@inline
def lane_slot(lane: int) -> int:
    """Where a lane's word goes among the LANES words that `transpose` turns into 64 planes."""
    return (lane & 63) * PLANE_WORDS + (lane >> 6)


@inline
def _exchange(low: Plane, high: Plane, step: int) -> tuple[Plane, Plane]:
    swapped = ((low >> step) ^ high) & (ALL // ((ONE << step) + ONE))
    return low ^ (swapped << step), high ^ swapped


@inline
def _two_steps(source: Span, target: Span, step: int) -> None:
    for block in range(0, 64, 4 * step):
        for at in range(block, block + step):
            a, c = _exchange(source[at], source[at + 2 * step], 2 * step)
            b, d = _exchange(source[at + step], source[at + 3 * step], 2 * step)
            target[at], target[at + step] = _exchange(a, b, step)
            target[at + 2 * step], target[at + 3 * step] = _exchange(c, d, step)


@inner
def transpose(source: Span, target: Span) -> None:
    """Transpose 64 planes as side-by-side 64×64 bit matrices. The spans may be the same."""
    _two_steps(source, target, 16)
    _two_steps(target, target, 4)
    _two_steps(target, target, 1)


@builtin
def transpose_square(source: Span, target: Span) -> None:
    """Transpose 16 numbers of 16 bits, 32 of 32 or 64 of 64, between two spans of Ints."""
