"""Solve every grid of some sizes, and count those that are the only ones with their clues."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from time import perf_counter

from bench.table import Row, judged
from fastgrid.bulk.timing import in_words

_UNIQUE = {(3, 7): 1_473_674, (4, 6): 12_819_322, (5, 5): 25_309_575}  # OEIS A384764 and A242876
_BY_LINES = {(5, 5): 24_976_511}  # those that need only line logic, as counted by Pixelogic's author
_CHUNK = 1 << 18


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    from bench.census_loop import count_unique

    for size, expected in _UNIQUE.items():
        began, name = perf_counter(), f"every {size[0]}×{size[1]} grid"
        chunks = [count_unique(*size, at, at + _CHUNK) for at in range(0, 1 << size[0] * size[1], _CHUNK)]
        unique, by_lines = map(sum, zip(*chunks, strict=True))
        result = judged(f"{unique:,} unique", unique == expected)
        yield Row(name, in_words(perf_counter() - began), "", result, f"{expected:,}")
        if counted := _BY_LINES.get(size):
            result = judged(f"{by_lines:,} by line logic", by_lines == counted)
            yield Row(f"{name}, without probing", "", "", result, f"{counted:,}")
