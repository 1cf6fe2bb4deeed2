"""Spans: pointers into an array, for compiled code.

`s[i]` reads, `s[i] = x` writes and `s + n` moves on by n items. No alignment is assumed. A span is
one register where an array is seven, and a negative index means what it does in C. Under
NUMBA_BOUNDSCHECK=1 a span also carries its bounds, and any access outside them raises IndexError.
"""

from typing import Any, TypeAlias

from fastgrid.native.kernels import builtin

Span: TypeAlias = Any


@builtin
def span(array: Any) -> Span:
    """A span over a contiguous array, which must outlive it."""


@builtin
def first(source: Span, count: int) -> Span:
    """The first `count` items of a span. It matters only to bounds checks."""


@builtin
def is_wide(source: Span) -> Any:
    """Whether a span's items have 64 bits. It is a constant, so the branch not taken costs nothing."""


@builtin
def as_int8(source: Span) -> Span:
    """See any span as one of int8."""


@builtin
def as_int32(source: Span) -> Span:
    """See any span as one of int32."""


@builtin
def as_int64(source: Span) -> Span:
    """See any span as one of int64."""


@builtin
def as_words(source: Span) -> Span:
    """See any span as one of uint64."""
