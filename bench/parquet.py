"""What our own Parquet writer buys: the same shard, written by PyArrow."""

import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from timeit import repeat

import pyarrow
import pyarrow.parquet

import fastgrid as fg
from bench.nurikabe import QUICKEST
from bench.table import Row, times
from fastgrid.bulk.timing import in_words, time_generating
from fastgrid.bulk.writing import blocks_of
from fastgrid.formats.parquet.writing import CELLS_A_PAGE, write_alike

_WORKLOADS = ("nonogram", 15, 50_000), ("nurikabe", 10, 2_000)


def add_arguments(parser: ArgumentParser) -> None:
    """It has no options."""


def rows(options: Namespace) -> Iterator[Row]:
    pyarrow.set_cpu_count(1)
    for kind, side, count in _WORKLOADS:
        batch = fg.generate(kind, side, count=count, seed=options.seed, **QUICKEST.get(kind, {}))
        # Ours starts from packed puzzles. PyArrow is given its table ready made, which favours it.
        table = pyarrow.parquet.read_table(io.BytesIO(_ours(batch))).combine_chunks()
        ours, peer = (
            min(repeat(write, number=1, repeat=3)) / count
            for write in (partial(_ours, batch), partial(_by_pyarrow, table))
        )
        making = time_generating(kind, side, count, options.seed, **QUICKEST.get(kind, {}))
        yield Row(
            f"write a {side}×{side} {kind} as Parquet (making it takes {in_words(making)})",
            f"{in_words(ours)}, {len(_ours(batch)) / count:.0f} bytes",
            f"PyArrow: {in_words(peer)}, {len(_by_pyarrow(table)) / count:.0f} bytes",
            times(peer / ours),
        )


def _ours(batch: fg.Batch) -> bytes:
    return b"".join(write_alike(blocks_of(batch, CELLS_A_PAGE)))


def _by_pyarrow(table: pyarrow.Table) -> bytes:
    file = io.BytesIO()
    pyarrow.parquet.write_table(table, file, write_statistics=False)
    return file.getvalue()
