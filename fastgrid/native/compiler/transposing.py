"""Transposing a square of bits in vector registers."""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types

from fastgrid.native import transpose_kernels
from fastgrid.native.compiler.builtins import implements


@implements(transpose_kernels.transpose_square)
def _transpose_square(_: Any, source: Any, target: Any) -> Any:
    bits = source.item.element.bitwidth

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        square = ir.VectorType(ir.IntType(bits), bits).as_pointer()
        rows, out = (builder.bitcast(builder.extract_value(argument, 0), square) for argument in arguments)
        {16: _in_one_vector, 32: _by_signs, 64: _by_exchanges}[bits](
            builder, builder.load(rows, align=1), out
        )

    return types.none(source, target), emit


def _in_one_vector(builder: Any, rows: Any, out: Any) -> None:
    """Exchange blocks of bits between the rows that are 8 apart, then 4, and so on."""
    kind, places = rows.type, ir.VectorType(ir.IntType(32), 16)
    for step in (8, 4, 2, 1):
        low = 0xFFFF // (2**step + 1)
        other = builder.shuffle_vector(rows, rows, places([row ^ step for row in range(16)]))
        taken = [low if row & step else 0 for row in range(16)]
        given = [0 if row & step else low for row in range(16)]
        moved = builder.or_(
            builder.and_(builder.lshr(other, kind(step)), kind(taken)),
            builder.shl(builder.and_(other, kind(given)), kind(step)),
        )
        kept = [low << step if row & step else low for row in range(16)]
        rows = builder.or_(builder.and_(rows, kind(kept)), moved)
    builder.store(rows, out, align=1)


def _by_signs(builder: Any, rows: Any, out: Any) -> None:
    """Take a byte of every word at a time, and each of its bits by a sign mask."""
    word, octets = ir.IntType(32), ir.VectorType(ir.IntType(8), 32)
    out = builder.bitcast(out, word.as_pointer())
    for column in range(32):
        octet = builder.trunc(builder.lshr(rows, rows.type([column & ~7] * 32)), octets)
        signs = builder.icmp_signed("<", builder.shl(octet, octets([7 - column % 8] * 32)), octets(None))
        builder.store(builder.bitcast(signs, word), builder.gep(out, [word(column)]), align=1)


def _by_exchanges(builder: Any, rows: Any, out: Any) -> None:
    """Exchange blocks of bits, four rows to a vector: on the rows that are 32 apart, then 16, and so on."""
    four = ir.VectorType(ir.IntType(64), 4)

    def pick(one: Any, other: Any, places: Iterable[int]) -> Any:
        return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), 4)(list(places)))

    def exchange(low: Any, high: Any, step: int) -> tuple[Any, Any]:
        shift, mask = four([step] * 4), four([(2**64 - 1) // (2**step + 1)] * 4)
        swapped = builder.and_(builder.xor(builder.lshr(low, shift), high), mask)
        return builder.xor(low, builder.shl(swapped, shift)), builder.xor(high, swapped)

    vectors = [pick(rows, rows, range(at, at + 4)) for at in range(0, 64, 4)]
    for gap in (8, 4, 2, 1):
        for at in (at for at in range(16) if not at & gap):
            vectors[at], vectors[at + gap] = exchange(vectors[at], vectors[at + gap], 4 * gap)
    for at in range(0, 16, 2):
        pair = vectors[at], vectors[at + 1]
        pair = exchange(pick(*pair, (0, 1, 4, 5)), pick(*pair, (2, 3, 6, 7)), 2)
        pair = exchange(pick(*pair, (0, 4, 2, 6)), pick(*pair, (1, 5, 3, 7)), 1)
        for half, places in enumerate(((0, 4, 1, 5), (2, 6, 3, 7))):
            target = builder.gep(builder.bitcast(out, four.as_pointer()), [ir.IntType(32)(at + half)])
            builder.store(pick(*pair, places), target, align=1)
