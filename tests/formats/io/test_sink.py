import gzip
import os

import pytest

import fastgrid as fg
from fastgrid.formats.io.sink import Sink

PUZZLES = [fg.Nonogram.from_grid(["#."]), fg.Nonogram.from_grid([".#"])]


def test_a_failure_keeps_the_old_file_and_the_whole_records(tmp_path):
    path = tmp_path / "p.jsonl"
    path.write_text("precious")
    with pytest.raises(fg.InputError, match="expected a puzzle"):
        fg.write([*PUZZLES, "not one"], path)
    assert path.read_text() == "precious"
    fg.write(fg.read(tmp_path / "p.jsonl.partial"), path)
    assert (list(fg.read(path)), os.listdir(tmp_path)) == (PUZZLES, ["p.jsonl"])


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    path = tmp_path / "p.jsonl.gz"
    fg.write(PUZZLES, path)
    fg.write(fg.read(path), path)
    assert gzip.decompress(path.read_bytes()).count(b"\n") == 2


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")
def test_links_modes_and_devices_stay_what_they_are(tmp_path):
    real, link = tmp_path / "real.jsonl", tmp_path / "link.jsonl"
    real.touch(0o600)
    link.symlink_to(real)
    fg.write(PUZZLES, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, list(fg.read(real))) == (True, 0o600, PUZZLES)
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    fg.write(PUZZLES, pipe)
    assert (pipe.is_fifo(), os.read(reader, 4096)) == (True, real.read_bytes())
    os.close(reader)


def test_a_folder_is_no_target(tmp_path):
    with pytest.raises(fg.OutputError, match="cannot be written"):
        fg.write(PUZZLES, tmp_path, format="jsonl")


@pytest.mark.parametrize("first_ends_first", [True, False])
def test_two_writers_of_one_path_each_publish_their_own_file(tmp_path, first_ends_first):
    path = tmp_path / "p.jsonl"
    writers = [(Sink(path).__enter__(), text) for text in ("first\n", "second\n")]
    for sink, text in writers if first_ends_first else writers[::-1]:
        sink.write(text)
        sink.__exit__(None)
        assert path.read_text() == text
    assert os.listdir(tmp_path) == ["p.jsonl"]


def test_a_writer_that_fails_beside_another_keeps_its_records(tmp_path):
    path = tmp_path / "p.jsonl"
    with Sink(path) as failing:
        failing.write("some\n")
        failing.spoiled = True
        other = Sink(path).__enter__()
        other.write("all\n")
    other.__exit__(None)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {
        "p.jsonl": "all\n",
        "p.jsonl.partial": "some\n",
    }
