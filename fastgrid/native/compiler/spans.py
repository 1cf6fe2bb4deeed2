"""Spans, as a Numba type."""

import operator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from fastgrid.native import spans
from fastgrid.native.compiler.builtins import implements

_CHECKED = bool(numba.config.BOUNDSCHECK)
_BYTES = ir.IntType(8).as_pointer()
_PARTS = 3 if _CHECKED else 1  # the address, then the first byte inside and the first past the end


class SpanType(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Span({item})")


register_model(SpanType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.LiteralStructType([_BYTES] * _PARTS))
)


def _pack(builder: Any, *pointers: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [builder.bitcast(p, _BYTES) for p in pointers[:_PARTS]])


def narrowed(builder: Any, whole: Any, start: Any, past: Any) -> Any:
    """Return the part of a span between two addresses. Its bounds end no later than the whole's."""
    if _CHECKED:
        past, outer = builder.bitcast(past, _BYTES), builder.extract_value(whole, 2)
        past = builder.select(builder.icmp_unsigned("<", past, outer), past, outer)
    return _pack(builder, start, start, past)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, index_kind = signature.args[:2]
    item = context.get_value_type(kind.item)
    start = builder.bitcast(builder.extract_value(arguments[0], 0), item.as_pointer())
    return builder.gep(start, [context.cast(builder, arguments[1], index_kind, types.intp)], inbounds=True)


def _checked_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments)
    if _CHECKED:
        first = builder.bitcast(address, _BYTES)
        past = builder.bitcast(cgutils.gep(builder, address, 1), _BYTES)
        below = builder.icmp_unsigned("<", first, builder.extract_value(arguments[0], 1))
        above = builder.icmp_unsigned(">", past, builder.extract_value(arguments[0], 2))
        with builder.if_then(builder.or_(below, above), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, ("span index out of bounds",))
    return address


def _declare(symbol: Any, signature_of: Any) -> None:
    class Template(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            if isinstance(args[0], SpanType) and isinstance(args[1], types.Integer):
                return signature_of(args[0])
            return None

    infer_global(symbol)(Template)


_declare(operator.getitem, lambda kind: kind.item(kind, types.intp))
_declare(operator.setitem, lambda kind: types.none(kind, types.intp, kind.item))
_declare(operator.add, lambda kind: kind(kind, types.intp))
_declare(operator.iadd, lambda kind: kind(kind, types.intp))


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _checked_address(context, builder, signature, arguments)
    return builder.load(address, align=1)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)
def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    address = _checked_address(context, builder, signature, arguments)
    builder.store(arguments[2], address, align=1)


@lower_builtin(operator.add, SpanType, types.Integer)
@lower_builtin(operator.iadd, SpanType, types.Integer)
def _advance(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    moved = builder.bitcast(_address(context, builder, signature, arguments), _BYTES)
    return builder.insert_value(arguments[0], moved, 0)


@implements(spans.span)
def _span(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        parts = context.make_array(array)(context, builder, arguments[0])
        return _pack(builder, parts.data, parts.data, builder.gep(parts.data, [parts.nitems]))

    return SpanType(array.dtype)(array), emit


@implements(spans.first)
def _first(_: Any, source: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start, past = builder.extract_value(arguments[0], 0), _address(context, builder, signature, arguments)
        return narrowed(builder, arguments[0], start, past)

    return source(source, types.intp), emit


@implements(spans.is_wide)
def _is_wide(_: Any, source: Any) -> Any:
    wide = source.item.bitwidth == 64
    return types.boolean(source), lambda context, *_: context.get_constant(types.boolean, wide)


def implement_view(declaration: Any, item: Any) -> None:
    """Implement a builtin that sees any span as one of `item`."""

    @implements(declaration)
    def view(_: Any, source: Any) -> Any:
        return SpanType(item)(source), lambda context, builder, signature, arguments: arguments[0]


implement_view(spans.as_int8, types.int8)
implement_view(spans.as_int32, types.int32)
implement_view(spans.as_int64, types.int64)
implement_view(spans.as_words, types.uint64)
