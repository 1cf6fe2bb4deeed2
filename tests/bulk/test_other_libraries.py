"""Folders as other libraries expect them."""

import pyarrow.parquet
import pytest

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


def test_hugging_face_is_told_which_files_are_shards(cli, tmp_path):
    yaml = pytest.importorskip("yaml")
    cli("generate", "nonogram", "-o", "set")
    (config,) = yaml.safe_load((tmp_path / "set/.huggingface.yaml").read_text())["configs"]
    assert [p.name for p in (tmp_path / "set").glob(config["data_files"][0]["path"])] == ["part-000000.jsonl"]
