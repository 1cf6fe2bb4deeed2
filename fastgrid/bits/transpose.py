"""Transposing bit matrices."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from fastgrid.bits.jit import inline, inner
from fastgrid.bits.spans import Span
from fastgrid.bits.vectors import PLANE_WORDS, Plane
from fastgrid.bits.words import ALL, ONE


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


@intrinsic
def transpose_32(_: Any, source: Any, target: Any) -> Any:
    """Transpose 32 words of 32 bits, between two spans: a byte of every word at a time, by sign masks."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        words, octets = ir.VectorType(word, 32), ir.VectorType(ir.IntType(8), 32)
        rows = builder.load(
            builder.bitcast(builder.extract_value(arguments[0], 0), words.as_pointer()), align=1
        )
        out = builder.bitcast(builder.extract_value(arguments[1], 0), word.as_pointer())
        for column in range(32):
            octet = builder.trunc(builder.lshr(rows, words([column & ~7] * 32)), octets)
            signs = builder.icmp_signed("<", builder.shl(octet, octets([7 - column % 8] * 32)), octets(None))
            builder.store(builder.bitcast(signs, word), builder.gep(out, [word(column)]), align=1)

    return types.none(source, target), emit
