"""Parquet as other programs leave it, read by columns and by rows."""

import datetime
import decimal
import io
import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from bulk.shards.test_converting import collection, in_blocks

import fastgrid as fg
from fastgrid.formats.parquet import limits
from fastgrid.formats.reading import Located, read_located

COUNT = 12
SOUND = {"kind": "nonogram", "rows": [[1], []], "columns": [[1]]}


def assert_columns_read_as_rows(table, path):
    pq.write_table(table, path)
    expected = [x.puzzle.as_record() if isinstance(x, Located) else str(x) for x in read_located(path)]
    found, count = in_blocks(path)
    assert len(expected) == len(table) and found == expected
    return count


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"note": pa.array([None] * 4)},
        {
            "note": pa.array(["a", "b", None, "a"]).dictionary_encode(),
            "size": pa.array([0.5, None, 1e-9, np.nan]),
        },
        {"note": pa.array([{"a": 1}] * 4), "steps": ["[]", "{", "null", None]},
        {"note": pa.array([["a", ""], [], None, ["\x01"]], pa.large_list(pa.large_string()))},
        {"note": pa.array([b"a", b"\xff", b"b", b"c"]).view(pa.string())},
        {"note": pa.array([[1, None], [], [2], [3]]), "id": [-(2**63), 1, 2, 3]},
        {"solution": [["#"], ["x"], None, ["#", "#"]], "version": [None, 1, 9, None]},
        {"palette": ['["#fff","#000"],"x":1', None, None, None]},
        {"rows": [[[1]], [[]], [[-4]], [[0]]]},
        {"kind": [1, 2, 3, 4]},
    ],
)
def test_columns_of_any_type_read_as_their_rows_do(tmp_path, more):
    columns = {"kind": ["nonogram"] * 4, "rows": [[[1]], [[]]] * 2, "columns": [[[1]]] * 4}
    assert_columns_read_as_rows(pa.table(columns | more), tmp_path / "table.parquet")


@pytest.mark.parametrize(
    "odd",
    [
        *({"rows": rows} for rows in ([], [[0]], [[10**6 + 1]], [None], [[None]], None, [[]] * 1025)),
        *(
            {"solution": grid}
            for grid in ([], [[1]], [[1], []], [[2], [0]], [[-2], [0]], [[1, 0]], [[257], [0]])
        ),
        {"givens": [[-1], [-1]]},
        {"givens": [[1], [-1]], "state": [[-1], [-1]]},
        {"width": 2},
        {"version": 2},
        {"clues": [[1]]},
        {"kind": "nurikabe", "clues": [[1], []], "rows": None, "columns": None},
        {"kind": None},
        {"palette": '["#fff","#000"]'},
    ],
)
def test_an_odd_row_is_read_by_python_and_the_rest_by_columns(tmp_path, odd):
    rows = [SOUND] * (COUNT - 1) + [SOUND | odd]
    table = pa.table({key: [row.get(key) for row in rows] for key in rows[-1]})
    assert assert_columns_read_as_rows(table, tmp_path / "table.parquet") >= COUNT // 2


def rewrite_with_floats(source, target):
    """As pandas does: the metadata goes, and whole numbers with nulls among them become floats."""
    table = pq.read_table(source).replace_schema_metadata()
    for at, column in enumerate(table.columns):
        if pa.types.is_integer(column.type) and column.null_count:
            table = table.set_column(at, table.field(at).name, column.cast(pa.float64(), safe=False))
    pq.write_table(table, target)


def rewrite_with_pandas(source, target):
    pytest.importorskip("pandas").read_parquet(source).to_parquet(target)


def rewrite_with_polars(source, target):
    pytest.importorskip("polars").read_parquet(source).write_parquet(target)


def rewrite_with_duckdb(source, target):
    pytest.importorskip("duckdb").read_parquet(str(source)).write_parquet(str(target))


@pytest.mark.parametrize(
    "rewrite", [rewrite_with_floats, rewrite_with_pandas, rewrite_with_polars, rewrite_with_duckdb]
)
def test_a_mixed_file_reads_whole_after_another_program_rewrites_it(tmp_path, rewrite):
    puzzles, ours, theirs = (
        collection("plain colour nurikabe"),
        tmp_path / "a.parquet",
        tmp_path / "b.parquet",
    )
    fg.write(puzzles, ours)
    rewrite(ours, theirs)
    expected = json.dumps([puzzle.as_record() for puzzle in puzzles], sort_keys=True)  # in which 1.0 is not 1
    assert json.dumps([puzzle.as_record() for puzzle in fg.read(theirs)], sort_keys=True) == expected
    assert json.dumps(in_blocks(theirs)[0], sort_keys=True) == expected
    assert fg.solve_many(fg.read(theirs)).statuses.tolist() == fg.solve_many(puzzles).statuses.tolist()


def test_dates_and_decimals_become_text(tmp_path):
    more = {
        "at": pa.array([1_704_164_645_000_000_123] * 2, pa.timestamp("ns", "UTC")),
        "day": [datetime.date(2024, 1, 2)] * 2,
        "price": [decimal.Decimal("1.50")] * 2,
        "__index_level_0__": [7, 9],
    }
    table = pa.table({key: [value] * 2 for key, value in SOUND.items()} | more)
    assert assert_columns_read_as_rows(table, path := tmp_path / "table.parquet") == 2
    assert next(fg.read(path)).meta == {
        "at": "2024-01-02T03:04:05.000000123Z",
        "day": "2024-01-02",
        "price": "1.50",
    }


def table_with_a_cell(lines, length, others):
    """A Nurikabe of so many lines of zeros, and then some small ones."""
    starts = np.cumsum([0] + [length] * lines + [1] * others, dtype=np.int32)
    inner = pa.ListArray.from_arrays(starts, np.zeros(starts[-1], np.int8))
    clues = pa.ListArray.from_arrays([0, *range(lines, lines + others + 1)], inner)
    return pa.table({"kind": ["nurikabe"] * (others + 1), "clues": clues})


@pytest.mark.parametrize(
    ("lines", "length", "others"),
    [(1, 60_000_000, 0), (60_000, 1000, 100_000), (6000, 1000, 99)],
)
def test_a_cell_of_millions_of_numbers_is_refused_under_a_cap(tmp_path, child_env, lines, length, others):
    resource = pytest.importorskip("resource")
    pq.write_table(
        table_with_a_cell(lines, length, others), path := tmp_path / "big.parquet", compression="zstd"
    )

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    env = child_env | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    command = [sys.executable, "-m", "fastgrid", "convert", path, "--jobs=1"]
    done = subprocess.run(command, capture_output=True, text=True, env=env, preexec_fn=cap)
    assert done.returncode == 2
    assert 'big.parquet, line 1: a cell of "clues" is past the limit of 4,194,304 values' in done.stderr


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("compression", ["none", "snappy", "gzip", "lz4", "zstd"])
def test_the_pages_show_the_longest_row(monkeypatch, compression, version):
    monkeypatch.setattr(limits, "_DENSE", 0)
    rng = np.random.default_rng(1)
    rows = [[[0] * rng.integers(1, 40) for _ in range(rng.integers(1, 30))] for _ in range(200)]
    options = {"compression": compression, "data_page_version": version, "data_page_size": 50}
    pq.write_table(pa.table({"clues": rows}), stream := io.BytesIO(), write_batch_size=64, **options)
    chunk, longest = pq.read_metadata(stream).row_group(0).column(0), max(sum(map(len, row)) for row in rows)
    monkeypatch.setattr(limits, "MOST_VALUES", longest)
    limits.check_chunk(stream, chunk, 2)
    monkeypatch.setattr(limits, "MOST_VALUES", longest - 1)
    with pytest.raises(fg.InputError, match="past the limit"):
        limits.check_chunk(stream, chunk, 2)


def test_the_largest_puzzles_are_within_the_limit(tmp_path):
    stripes = fg.Nonogram.from_grid(np.indices((1024, 1024)).sum(0) % 2 + 1)
    fg.write([stripes] * 3, ours := tmp_path / "a.parquet")
    rewrite_with_floats(ours, theirs := tmp_path / "b.parquet")
    for path in (ours, theirs):
        assert len(fg.generate("nonogram", 5, exclude=fg.read(path))) == 1
