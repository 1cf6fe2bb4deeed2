"""Explicit SIMD: vector values with the usual operators.

They are LLVM's own vectors, so one source gives AVX2, AVX-512, NEON or plain SSE2 code, with the
same results.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from fastgrid.native.spans import viewer

Plane: TypeAlias = Any
"""One bit of each of LANES independent problems. Lane i is bit i % 64 of word i // 64."""

Floats: TypeAlias = Any
"""FLOATS numbers of single precision. Operations are never fused or reordered."""

Ints: TypeAlias = Any
"""INTS unsigned numbers, of 32 bits or of 64."""

PLANE_WORDS = 4
LANES = 64 * PLANE_WORDS
FLOATS = INTS = 8


class _VectorType(types.Type):
    def __init__(self, element: Any, count: int) -> None:
        self.element, self.count = element, count
        super().__init__(f"Vector({element}x{count})")


register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.VectorType(manager.lookup(kind.element).get_value_type(), kind.count)
    )
)

_PLANE = _VectorType(types.uint64, PLANE_WORDS)
_FLOATS = _VectorType(types.float32, FLOATS)
as_planes, as_floats = viewer(_PLANE), viewer(_FLOATS)
as_ints = viewer(_VectorType(types.uint32, INTS))


def _widen(context: Any, builder: Any, value: Any, kind: Any, vector: Any) -> Any:
    if kind == vector:
        return value
    empty = ir.Constant(context.get_value_type(vector), None)
    one = builder.insert_element(empty, context.cast(builder, value, kind, vector.element), ir.IntType(32)(0))
    return builder.shuffle_vector(one, empty, ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None))


def _define(symbols: tuple[Any, ...], on_integers: Any, on_floats: Any = None) -> None:
    """Define `vector op vector` and `vector op scalar`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        right = _widen(context, builder, arguments[1], signature.args[1], signature.return_type)
        instruction = on_floats if signature.return_type == _FLOATS else on_integers
        return instruction(builder, arguments[0], right)

    for symbol in symbols:

        class Template(AbstractTemplate):
            def generic(self, args: Any, kws: Any) -> Any:
                return args[0](*args) if isinstance(args[0], _VectorType) else None

        infer_global(symbol)(Template)
        lower_builtin(symbol, _VectorType, types.Any)(emit)


_define((operator.and_, operator.iand), ir.IRBuilder.and_)
_define((operator.or_, operator.ior), ir.IRBuilder.or_)
_define((operator.xor, operator.ixor), ir.IRBuilder.xor)
_define((operator.lshift,), ir.IRBuilder.shl)
_define((operator.rshift,), ir.IRBuilder.lshr)
_define((operator.add, operator.iadd), ir.IRBuilder.add, ir.IRBuilder.fadd)
_define((operator.sub,), ir.IRBuilder.sub, ir.IRBuilder.fsub)
_define((operator.mul,), None, ir.IRBuilder.fmul)
_define((operator.truediv,), None, ir.IRBuilder.fdiv)


@infer_global(operator.invert)
class _Invert(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return _PLANE(_PLANE) if args[0] == _PLANE else None


@lower_builtin(operator.invert, _VectorType)
def _invert(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.not_(arguments[0])


def _spreader(vector: Any) -> Any:
    @intrinsic
    def spread(_: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _widen(context, builder, arguments[0], value, vector)

        return vector(value), emit

    return spread


plane = _spreader(_PLANE)
"""A plane with the given word in each place: `plane(0)` has no lane set, and `plane(-1)` all."""
floats = _spreader(_FLOATS)


@intrinsic
def as_ints_like(_: Any, source: Any, model: Any) -> Any:
    """See a span as one of Ints whose numbers are as wide as the items of another."""
    vectors = type(source)(_VectorType(types.Integer.from_bitwidth(model.item.bitwidth, signed=False), INTS))
    return vectors(source, model), lambda context, builder, signature, arguments: arguments[0]


@intrinsic
def zero_of(_: Any, vectors: Any) -> Any:
    """The zero of a span's vectors."""
    return vectors.item(vectors), lambda context, *_: context.get_value_type(vectors.item)(None)


@intrinsic
def bits_of(_: Any, vectors: Any) -> Any:
    """The width of each number in a span's vectors: a constant."""
    bits = vectors.item.element.bitwidth
    return types.intp(vectors), lambda context, *_: context.get_constant(types.intp, bits)


@intrinsic
def numbers_of(_: Any, vectors: Any) -> Any:
    """See a span of Ints as one of their numbers, signed."""
    numbers = type(vectors)(types.Integer.from_bitwidth(vectors.item.element.bitwidth))
    return numbers(vectors), lambda context, builder, signature, arguments: arguments[0]


@intrinsic
def any_lane(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.IntType(value.count * value.element.bitwidth)
        return builder.icmp_unsigned("!=", builder.bitcast(arguments[0], whole), whole(0))

    return types.boolean(value), emit


@intrinsic
def least(_: Any, value: Any, bound: Any) -> Any:
    """The lesser of each unsigned number and a bound."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, high = arguments[0], _widen(context, builder, arguments[1], bound, value)
        return builder.select(builder.icmp_unsigned("<", x, high), x, high)

    return value(value, bound), emit


@intrinsic
def equal(_: Any, value: Any, number: Any) -> Any:
    """All ones in each place that holds the number, and zero in the others."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        same = builder.icmp_unsigned(
            "==", arguments[0], _widen(context, builder, arguments[1], number, value)
        )
        return builder.sext(same, arguments[0].type)

    return value(value, number), emit


@intrinsic
def clamp(_: Any, value: Any, bound: Any) -> Any:
    """Bring floats into [-bound, bound]."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, high = arguments[0], _widen(context, builder, arguments[1], bound, _FLOATS)
        low = builder.fneg(high)
        x = builder.select(builder.fcmp_ordered("<", x, high), x, high)
        return builder.select(builder.fcmp_ordered(">", x, low), x, low)

    return _FLOATS(_FLOATS, bound), emit


_FLOAT_BITS = ir.VectorType(ir.IntType(32), FLOATS)
_MANTISSA, _BIAS = 2.0**23, 127 << 23


@intrinsic
def rough_log2(_: Any, value: Any) -> Any:
    """The logarithm of positive floats, joined by straight lines between powers of two."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = arguments[0].type
        bits = builder.sub(builder.bitcast(arguments[0], _FLOAT_BITS), _FLOAT_BITS([_BIAS] * FLOATS))
        return builder.fmul(builder.sitofp(bits, kind), kind([1 / _MANTISSA] * FLOATS))

    return _FLOATS(_FLOATS), emit


@intrinsic
def rough_exp2(_: Any, value: Any) -> Any:
    """The inverse of `rough_log2`, for floats between -126 and 127."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = arguments[0].type
        bits = builder.fptosi(builder.fmul(arguments[0], kind([_MANTISSA] * FLOATS)), _FLOAT_BITS)
        return builder.bitcast(builder.add(bits, _FLOAT_BITS([_BIAS] * FLOATS)), kind)

    return _FLOATS(_FLOATS), emit
