"""The entry point that every kernel gets: `int32 entry(const int64* arguments, int64* results)`.

A scalar argument is one word, and an array is its address and then its length. The entry returns the
form of the results. After an exception, they are the address and length of its pickle.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

_RAISED, _NOTHING, _INTEGER, _BOOLEAN, _TUPLE = range(-1, 4)  # as in `_calling.pyx`
_MOST_RESULTS = 16
_WORD, _FORM = ir.IntType(64), ir.IntType(32)


def argument_type(text: str, clue_bits: int) -> Any:
    """Return the Numba type that a kernel's declaration names."""
    name = text.removeprefix("const ").removesuffix("[]")
    scalar = getattr(types, f"int{clue_bits}" if name == "clue" else name)
    return types.Array(scalar, 1, "C", readonly=text.startswith("const ")) if text.endswith("[]") else scalar


def entry_module(compiled: Any, symbol: str) -> Any:
    """Return an LLVM module whose one function calls what Numba has compiled."""
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(symbol)
    entry = ir.Function(module, ir.FunctionType(_FORM, [_WORD.as_pointer()] * 2), symbol)
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (builder.load(cgutils.gep(builder, entry.args[0], at)) for at in range(2 * len(signature.args)))
    arguments = [_argument(context, builder, kind, words) for kind in signature.args]
    status, value = context.call_conv.call_function(
        builder,
        context.declare_function(module, compiled.fndesc),
        signature.return_type,
        signature.args,
        arguments,
    )

    def leave(form: int, results: list[Any]) -> None:
        for at, result in enumerate(results):
            builder.store(result, cgutils.gep(builder, entry.args[1], at))
        builder.ret(_FORM(form))

    with builder.if_then(status.is_error, likely=False):
        pickled, length = (builder.extract_value(builder.load(status.excinfoptr), at) for at in (0, 1))
        leave(_RAISED, [builder.ptrtoint(pickled, _WORD), builder.zext(length, _WORD)])
    kind = types.unliteral(signature.return_type)
    if kind == types.none:
        leave(_NOTHING, [])
    elif isinstance(kind, types.Integer | types.Boolean):
        leave(
            _BOOLEAN if kind == types.boolean else _INTEGER, [context.cast(builder, value, kind, types.int64)]
        )
    elif isinstance(kind, types.BaseTuple) and len(kind) <= _MOST_RESULTS:
        parts = zip(cgutils.unpack_tuple(builder, value), kind, strict=True)
        leave(_TUPLE + len(kind), [context.cast(builder, *part, types.int64) for part in parts])
    else:
        raise TypeError(f"a kernel cannot return {kind}")
    return module


def _argument(context: Any, builder: Any, kind: Any, words: Any) -> Any:
    if isinstance(kind, types.Float):
        return context.cast(builder, builder.bitcast(next(words), ir.DoubleType()), types.float64, kind)
    if kind == types.boolean:
        return builder.trunc(next(words), ir.IntType(1))
    if not isinstance(kind, types.Array):
        return context.cast(builder, next(words), types.int64, kind)
    array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    data, size = builder.inttoptr(next(words), item.as_pointer()), _WORD(context.get_abi_sizeof(item))
    populate_array(array, data, [next(words)], [size], size, None)
    return array._getvalue()
