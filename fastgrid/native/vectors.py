"""Explicit SIMD: vector values with the usual operators.

They are LLVM's own vectors, so one source gives AVX2, AVX-512, NEON or plain SSE2 code, with the
same results.
"""

from typing import Any, TypeAlias

import numpy as np

from fastgrid.native.arenas import Arena, take
from fastgrid.native.kernels import builtin, inline
from fastgrid.native.spans import Span

Plane: TypeAlias = Any
"""One bit of each of LANES independent problems. Lane i is bit i % 64 of word i // 64."""

Floats: TypeAlias = Any
"""FLOATS numbers of single precision. Operations are never fused or reordered."""

Ints: TypeAlias = Any
"""INTS unsigned numbers, of 32 bits or of 64, or twice as many of 16."""

PLANE_WORDS = 4
LANES = 64 * PLANE_WORDS
FLOATS = INTS = 8


@builtin
def as_planes(source: Span) -> Span:
    """See any span as one of Planes."""


@builtin
def as_floats(source: Span) -> Span:
    """See any span as one of Floats."""


@builtin
def as_ints(source: Span) -> Span:
    """See any span as one of Ints of 32 bits."""


@builtin
def as_shorts(source: Span) -> Span:
    """See any span as one of Ints of 16 bits."""


@builtin
def plane(word: Any) -> Plane:
    """A plane with the given word in each place: `plane(0)` has no lane set, and `plane(-1)` all."""


@builtin
def floats(number: Any) -> Floats:
    """The given number in each place."""


@builtin
def as_ints_like(source: Span, model: Span) -> Span:
    """See a span as one of Ints whose numbers are as wide as the items of another."""


@builtin
def zero_of(vectors: Span) -> Any:
    """The zero of a span's vectors."""


@builtin
def bits_of(vectors: Span) -> Any:
    """The width of each number in a span's vectors: a constant."""


@builtin
def numbers_of(vectors: Span) -> Span:
    """See a span of Ints as one of their numbers, signed."""


@builtin
def any_lane(value: Any) -> Any:
    """Whether any bit of a vector is set."""


@builtin
def least(value: Ints, bound: Any) -> Ints:
    """The lesser of each unsigned number and a bound."""


@builtin
def equal(value: Ints, number: Any) -> Ints:
    """All ones in each place that holds the number, and zero in the others."""


@builtin
def bit_counts(value: Ints) -> Ints:
    """How many bits of each number are set."""


@builtin
def total(value: Ints) -> Any:
    """The sum of the numbers, which must fit in one."""


@builtin
def upward(distance: Ints) -> Ints:
    """Prepare distances for `up`. AVX2 cannot shift numbers of 16 bits each its own way, so they multiply."""


@builtin
def up(value: Ints, prepared: Ints) -> Ints:
    """Shift each number left."""


@builtin
def downward(distance: Ints) -> Ints:
    """Prepare distances for `down`. None may be 0."""


@builtin
def down(value: Ints, prepared: Ints) -> Ints:
    """Shift each number right."""


@builtin
def clamp(value: Floats, bound: Any) -> Floats:
    """Bring floats into [-bound, bound]."""


@builtin
def rough_log2(value: Floats) -> Floats:
    """The logarithm of positive floats, joined by straight lines between powers of two."""


@builtin
def rough_exp2(value: Floats) -> Floats:
    """The inverse of `rough_log2`, for floats between -126 and 127."""


@inline
def take_planes(room: Arena, count: int) -> Span:
    return as_planes(take(room, np.uint64, count * PLANE_WORDS))
