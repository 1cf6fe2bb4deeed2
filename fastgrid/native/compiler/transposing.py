"""Transposing a square of bits in vector registers."""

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
        builder.store(_transposed(builder, builder.load(rows, align=1)), out, align=1)

    return types.none(source, target), emit


def _transposed(builder: Any, rows: Any) -> Any:
    """Exchange blocks of bits between the rows that are half the square apart, then a quarter, and so on.

    It takes only shuffles and shifts by constants, which every target's vectors have.
    """
    bits, middle = rows.type.count, rows.type.count // 2
    half = ir.VectorType(rows.type.element, middle)

    def pick(one: Any, other: Any, places: list[int]) -> Any:
        return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), len(places))(places))

    # `low` and then `high` hold the rows in this order. A round first brings its pairs face to face.
    order, step = list(range(bits)), middle
    low, high = pick(rows, rows, order[:middle]), pick(rows, rows, order[middle:])
    while step:
        lows = [at - step + middle if at & step else at for at in range(middle)]
        highs = [at + middle if at & step else at + step for at in range(middle)]
        low, high, order = pick(low, high, lows), pick(low, high, highs), [order[at] for at in lows + highs]
        shift, mask = half(step), half((2**bits - 1) // (2**step + 1))
        swapped = builder.and_(builder.xor(builder.lshr(low, shift), high), mask)
        low, high = builder.xor(low, builder.shl(swapped, shift)), builder.xor(high, swapped)
        step //= 2
    return pick(low, high, [order.index(row) for row in range(bits)])
