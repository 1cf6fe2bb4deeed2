"""Counting bits, by LLVM's own instructions."""

from typing import Any

from llvmlite import ir
from numba import types

from fastgrid.native.compiler.builtins import implements
from fastgrid.native.word_kernels import highest_bit, lowest_bit, popcount

_NEVER_ZERO = ir.IntType(1)(1)


def _implement_count(declaration: Any, instruction: Any) -> None:
    @implements(declaration)
    def count(_: Any, word: Any) -> Any:
        return types.int64(types.uint64), lambda context, builder, _, args: instruction(builder, args[0])


_implement_count(popcount, lambda builder, word: builder.ctpop(word))
_implement_count(lowest_bit, lambda builder, word: builder.cttz(word, _NEVER_ZERO))
_implement_count(
    highest_bit, lambda builder, word: builder.xor(builder.ctlz(word, _NEVER_ZERO), word.type(63))
)
