"""The compiled loops of `bench.ceiling`."""

from fastgrid.native.kernels import kernel
from fastgrid.native.spans import Span, span
from fastgrid.native.vectors import as_planes, plane
from fastgrid.nonogram.line.sliced_kernels import last_states, pattern_of, solve_sliced


@kernel("uint64[]", "int64", "int64", "int64[]")
def solve_again(array: Span, size: int, times: int, bounds: Span) -> None:
    """Solve the lines whose pictures are the first planes. The work does not depend on what is known."""
    picture = as_planes(span(array))
    pattern, cells, lattice = picture + size, picture + (2 * size + 2), picture + (4 * size + 2)
    pattern_of(picture, 1, size, pattern)
    bounds[0], bounds[1] = last_states(pattern, size)
    for at in range(2 * size):
        cells[at] = plane(-1)
    for _ in range(times):
        picture[0] = solve_sliced(pattern, bounds[0], bounds[1], size, cells, 2, lattice, False)


@kernel("uint64[]", "int64")
def issue(array: Span, rounds: int) -> None:
    """Do 24 logical operations a round, in registers, with few waiting for others."""
    x = as_planes(span(array))
    a, b, c, d, e, f, g, h, i, j, k, m = (
        x[0],
        x[1],
        x[2],
        x[3],
        x[4],
        x[5],
        x[6],
        x[7],
        x[8],
        x[9],
        x[10],
        x[11],
    )
    for _ in range(rounds):
        a, b, c, d, e, f = a ^ (g & h), b ^ (h | i), c ^ (i & j), d ^ (j | k), e ^ (k & m), f ^ (m | g)
        g, h, i, j, k, m = g ^ (a | c), h ^ (b & d), i ^ (c | e), j ^ (d & f), k ^ (e | a), m ^ (f & b)
    x[0] = a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i ^ j ^ k ^ m
