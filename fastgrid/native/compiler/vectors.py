"""Vectors, as Numba types."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from fastgrid.native import vectors
from fastgrid.native.compiler.builtins import implements
from fastgrid.native.compiler.spans import implement_view
from fastgrid.native.vectors import FLOATS, INTS, PLANE_WORDS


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
implement_view(vectors.as_planes, _PLANE)
implement_view(vectors.as_floats, _FLOATS)
implement_view(vectors.as_ints, _VectorType(types.uint32, INTS))
implement_view(vectors.as_shorts, _VectorType(types.uint16, 2 * INTS))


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
        return args[0](args[0]) if isinstance(args[0], _VectorType) else None


@lower_builtin(operator.invert, _VectorType)
def _invert(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.not_(arguments[0])


def _implement_spread(declaration: Any, vector: Any) -> None:
    @implements(declaration)
    def spread(_: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _widen(context, builder, arguments[0], value, vector)

        return vector(value), emit


_implement_spread(vectors.plane, _PLANE)
_implement_spread(vectors.floats, _FLOATS)


@implements(vectors.as_ints_like)
def _as_ints_like(_: Any, source: Any, model: Any) -> Any:
    vectors = type(source)(_VectorType(types.Integer.from_bitwidth(model.item.bitwidth, signed=False), INTS))
    return vectors(source, model), lambda context, builder, signature, arguments: arguments[0]


@implements(vectors.zero_of)
def _zero_of(_: Any, vectors: Any) -> Any:
    return vectors.item(vectors), lambda context, *_: context.get_value_type(vectors.item)(None)


@implements(vectors.bits_of)
def _bits_of(_: Any, vectors: Any) -> Any:
    bits = vectors.item.element.bitwidth
    return types.intp(vectors), lambda context, *_: context.get_constant(types.intp, bits)


@implements(vectors.numbers_of)
def _numbers_of(_: Any, vectors: Any) -> Any:
    numbers = type(vectors)(types.Integer.from_bitwidth(vectors.item.element.bitwidth))
    return numbers(vectors), lambda context, builder, signature, arguments: arguments[0]


@implements(vectors.any_lane)
def _any_lane(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.IntType(value.count * value.element.bitwidth)
        return builder.icmp_unsigned("!=", builder.bitcast(arguments[0], whole), whole(0))

    return types.boolean(value), emit


@implements(vectors.least)
def _least(_: Any, value: Any, bound: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, high = arguments[0], _widen(context, builder, arguments[1], bound, value)
        return builder.select(builder.icmp_unsigned("<", x, high), x, high)

    return value(value, bound), emit


@implements(vectors.equal)
def _equal(_: Any, value: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        same = builder.icmp_unsigned(
            "==", arguments[0], _widen(context, builder, arguments[1], number, value)
        )
        return builder.sext(same, arguments[0].type)

    return value(value, number), emit


def _intrinsic(builder: Any, name: str, result: Any, value: Any) -> Any:
    name = f"llvm.{name}.v{value.type.count}{value.type.element}"
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [value.type]), name)
    return builder.call(function, [value])


@implements(vectors.bit_counts)
def _bit_counts(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _intrinsic(builder, "ctpop", arguments[0].type, arguments[0])

    return value(value), emit


@implements(vectors.total)
def _total(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        added = _intrinsic(builder, "vector.reduce.add", arguments[0].type.element, arguments[0])
        return context.cast(builder, added, value.element, types.int64)

    return types.int64(value), emit


def _implement_shift(prepare: Any, shift: Any, left: bool) -> None:
    @implements(prepare)
    def prepared(_: Any, distance: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            kind, by = arguments[0].type, arguments[0]
            if distance.element != types.uint16:
                return by
            # In 32 bits, as LLVM's WebAssembly back end extends the sign in `0x8000 >> by` on 16.
            wide = ir.VectorType(ir.IntType(32), distance.count)
            by = builder.zext(by, wide)
            return builder.trunc(builder.shl(wide(1), by) if left else builder.lshr(wide(1 << 16), by), kind)

        return distance(distance), emit

    @implements(shift)
    def shifted(_: Any, value: Any, by: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            if value.element != types.uint16:
                return (builder.shl if left else builder.lshr)(*arguments)
            if left:
                return builder.mul(*arguments)
            wide = ir.VectorType(ir.IntType(32), value.count)
            product = builder.mul(*(builder.zext(argument, wide) for argument in arguments))
            return builder.trunc(builder.lshr(product, wide(16)), arguments[0].type)

        return value(value, by), emit


_implement_shift(vectors.upward, vectors.up, True)
_implement_shift(vectors.downward, vectors.down, False)


@implements(vectors.clamp)
def _clamp(_: Any, value: Any, bound: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, high = arguments[0], _widen(context, builder, arguments[1], bound, _FLOATS)
        low = builder.fneg(high)
        x = builder.select(builder.fcmp_ordered("<", x, high), x, high)
        return builder.select(builder.fcmp_ordered(">", x, low), x, low)

    return _FLOATS(_FLOATS, bound), emit


_FLOAT_BITS = ir.VectorType(ir.IntType(32), FLOATS)
_MANTISSA, _BIAS = 2.0**23, 127 << 23


@implements(vectors.rough_log2)
def _rough_log2(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = arguments[0].type
        bits = builder.sub(builder.bitcast(arguments[0], _FLOAT_BITS), _FLOAT_BITS([_BIAS] * FLOATS))
        return builder.fmul(builder.sitofp(bits, kind), kind([1 / _MANTISSA] * FLOATS))

    return _FLOATS(_FLOATS), emit


@implements(vectors.rough_exp2)
def _rough_exp2(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = arguments[0].type
        bits = builder.fptosi(builder.fmul(arguments[0], kind([_MANTISSA] * FLOATS)), _FLOAT_BITS)
        return builder.bitcast(builder.add(bits, _FLOAT_BITS([_BIAS] * FLOATS)), kind)

    return _FLOATS(_FLOATS), emit
