"""Our own Parquet writer, against PyArrow's reader."""

import io

import pyarrow.parquet
import pytest
from bulk.shards.test_converting import collection

import fastgrid as fg
from fastgrid.bulk import chunks
from fastgrid.formats.parquet import writing
from fastgrid.formats.parquet.thrift import Byte, encode


def test_parquet_states_its_sizes_and_logical_types(cli, tmp_path):
    cli("generate", "nonogram", "--count=2000", "--seed=1", "--to=parquet", "-o", "set")
    (path,) = (tmp_path / "set").glob("part-*")
    file = pyarrow.parquet.ParquetFile(path)
    group = file.metadata.row_group(0)
    chunks = [group.column(at) for at in range(group.num_columns)]
    assert group.total_byte_size == sum(chunk.total_uncompressed_size for chunk in chunks)
    assert file.schema_arrow.field("seed").type == "uint64"
    # PyArrow infers a missing LogicalType, so look for the field itself, after the converted type.
    assert b"seed\x25\x1c\x4c" + encode({10: {1: Byte(64), 2: False}}) in path.read_bytes()


def records(puzzles):
    return [puzzle.as_record() for puzzle in puzzles]


@pytest.mark.parametrize("sorts", ["plain", "colour", "plain nurikabe", "plain colour nurikabe"])
def test_the_bytes_do_not_depend_on_the_blocks(tmp_path, monkeypatch, sorts):
    monkeypatch.setattr(writing, "CELLS_A_PAGE", 50)
    monkeypatch.setattr(writing, "_PAGES_A_ROW_GROUP", 2)
    fg.write(puzzles := collection(sorts), path := tmp_path / "all.parquet")
    assert (
        records(fg.read(path)) == records(puzzles) and pyarrow.parquet.read_metadata(path).num_row_groups > 1
    )
    monkeypatch.setattr(chunks, "_CELLS_A_CHUNK", 1)
    fg.write(puzzles, stream := io.BytesIO(), format="parquet")
    assert stream.getvalue() == path.read_bytes()


def test_batches_and_large_numbers(tmp_path):
    batches = [
        fg.generate("nurikabe", 4, count=3, seed=1, steps=True),
        fg.generate("nonogram", 4, count=3, seed=1),
    ]
    large = [fg.Nurikabe([[254, -1]]), fg.Nurikabe([[255, 2**31 - 1]]), fg.Nonogram([[10**6]], [[300]])]
    fg.write([*batches, *large], path := tmp_path / "all.parquet")
    assert records(fg.read(path)) == records([*batches[0], *batches[1], *large])


def test_no_puzzles_make_an_empty_table(tmp_path):
    fg.write([], path := tmp_path / "none.parquet")
    assert len(pyarrow.parquet.read_table(path)) == 0


@pytest.mark.parametrize(
    ("meta", "words"),
    [
        ({"a": object()}, "cannot be written"),
        ({"fastgrid.types": 1}, "cannot name"),
        ({f"k{number}": 1 for number in range(1000)}, "limit of 1,000"),
    ],
)
def test_a_failure_leaves_the_file_as_it_was(tmp_path, meta, words):
    (path := tmp_path / "old.parquet").write_text("old")
    with pytest.raises(fg.InputError, match=words):
        fg.write(fg.Nurikabe([[1]], meta=meta), path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]
