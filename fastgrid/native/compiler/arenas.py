"""Arenas, as an address and a count of the words taken. Once inlined, both are plain arithmetic."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from fastgrid.native import arenas
from fastgrid.native.compiler.builtins import implements
from fastgrid.native.compiler.spans import SpanType, narrowed

_WORD, _WORDS = ir.IntType(64), SpanType(types.uint64)


class _ArenaType(types.Type):
    def __init__(self) -> None:
        super().__init__("Arena")


register_model(_ArenaType)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.LiteralStructType([manager.lookup(_WORDS).get_value_type(), _WORD.as_pointer()])
    )
)
_ARENA = _ArenaType()


def _open(builder: Any, memory: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [memory, cgutils.alloca_once_value(builder, _WORD(0))])


@implements(arenas.arena)
def _arena(_: Any, memory: Any) -> Any:
    return _ARENA(memory), lambda context, builder, signature, arguments: _open(builder, arguments[0])


@implements(arenas.measuring)
def _measuring(_: Any) -> Any:
    return _ARENA(), lambda context, builder, *_: _open(builder, context.get_constant_null(_WORDS))


@implements(arenas.words_taken)
def _words_taken(_: Any, room: Any) -> Any:
    return types.int64(room), lambda _, builder, __, arguments: builder.load(
        builder.extract_value(arguments[0], 1)
    )


@implements(arenas.take)
def _take(_: Any, room: Any, item: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        memory, cursor = cgutils.unpack_tuple(builder, arguments[0], 2)
        taken, size = builder.load(cursor), builder.mul(arguments[2], _WORD(item.dtype.bitwidth // 8))
        builder.store(builder.add(taken, builder.ashr(builder.add(size, _WORD(7)), _WORD(3))), cursor)
        start = builder.gep(builder.extract_value(memory, 0), [builder.shl(taken, _WORD(3))])
        return narrowed(builder, memory, start, builder.gep(start, [size]))

    return SpanType(item.dtype)(room, item, types.int64), emit
