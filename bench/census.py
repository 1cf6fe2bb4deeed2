"""Solve every 5×5 grid: 25,309,575 of them have clues with one solution (OEIS A242876)."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from time import perf_counter

from bench.table import Row, judged
from fastgrid.bulk.timing import in_words

_SIDE, _EXPECTED, _CHUNK = 5, 25_309_575, 1 << 18


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    from bench.census_loop import count_unique

    began = perf_counter()
    unique = sum(count_unique(_SIDE, start, start + _CHUNK) for start in range(0, 1 << _SIDE**2, _CHUNK))
    result = judged(f"{unique:,} unique", unique == _EXPECTED)
    yield Row("every 5×5 grid", in_words(perf_counter() - began), "", result, f"{_EXPECTED:,}")
