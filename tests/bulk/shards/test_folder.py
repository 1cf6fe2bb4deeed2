"""A run into a folder loses nothing that was there."""

import errno
import fcntl
import json
import os

import pytest

import fastgrid as fg
from fastgrid.bulk.shards.folder import opened

from .folders import contents, manifest


def records(seed, count):
    return [
        json.dumps({"kind": "nonogram", "id": f"{seed}-{n}", "rows": [[1]], "columns": [[1]], "é": 0.5})
        + "\n"
        for n in range(count)
    ]


@pytest.mark.parametrize("format", ["jsonl", "jsonl.gz", "parquet"])
def test_an_incomplete_folder_is_replaced_only_by_all_its_records(cli, tmp_path, format):
    good, folder = records(1, 5), tmp_path / "set"
    (tmp_path / "in.jsonl").write_text("".join([good[0], "{}\n", *good[2:]]))
    (tmp_path / "other.jsonl").write_text("".join(records(2, 9)))
    assert cli("convert", "in.jsonl", "-o", "set", "--to", format, "--shard-size=2").returncode == 2
    before = contents(folder)
    (tmp_path / f"link.{format}").symlink_to(folder / f"part-000001.{format}")
    for inputs, words in [
        (["other.jsonl"], "has records that this input does not"),
        ([f"set/part-000000.{format}"], "would overwrite the input"),
        (["in.jsonl", f"link.{format}"], "would overwrite the input"),
        (["set"], "would overwrite the input"),
    ]:
        done = cli("convert", *inputs, "-o", "set")
        assert (done.returncode, words in done.stderr, contents(folder)) == (2, True, before), done.stderr
    (tmp_path / "in.jsonl").write_text("".join(good))
    assert cli("convert", "in.jsonl", "-o", "set").returncode == 0
    assert [puzzle.id for puzzle in fg.read(folder)] == [f"1-{n}" for n in range(5)]
    assert [path.name for path in folder.glob("part-*")] == ["part-000000.jsonl"]


@pytest.mark.parametrize(
    "job", ["generate nonogram --size=5 --seed=1 --count=3", "convert in.jsonl", "solve in.jsonl"]
)
def test_a_rerun_deletes_only_what_a_run_wrote(cli, tmp_path, job):
    (tmp_path / "in.jsonl").write_text("".join(records(1, 3)))
    command, folder = (*job.split(), "-o", "set/"), tmp_path / "set"
    assert cli(*command).returncode == 0
    users = (
        "part-000000.jsonl.bak",
        "part-000000.jsonl.gz",
        ".part-000000.jsonl.swp",
        ".my.partial",
        "part-1.jsonl",
    )
    for name in users:
        (folder / name).write_text("mine")
    expected = contents(folder)
    (folder / "_manifest.json").write_text(json.dumps(manifest(folder) | {"complete": False}))
    for left_by_a_kill in ("part-000007.jsonl", ".part-000008.jsonl.0123456789ab.partial"):
        (folder / left_by_a_kill).touch()
    assert (cli(*command).returncode, contents(folder)) == (0, expected)


@pytest.mark.parametrize("options", [(), ("--difficulty=easy",)])
def test_a_folder_of_another_style_says_what_to_add(cli, tmp_path, options):
    command = "generate", "nurikabe", "--size=6", "--seed=1", "--shard-size=4", *options, "-o", "set"
    cli(*command, "--count=8", "--style=packed")
    before = contents(tmp_path / "set")
    done = cli(*command, "--count=12")
    assert (done.returncode, "add --style packed" in done.stderr, contents(tmp_path / "set")) == (
        2,
        True,
        before,
    )
    assert "were kept" in cli(*command, "--count=12", "--style=packed").stderr


@pytest.mark.parametrize("answer", [None, errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_one_run_at_a_time_with_or_without_locks(tmp_path, monkeypatch, answer):
    def flock(*_):
        raise OSError(answer, os.strerror(answer))

    if answer:
        monkeypatch.setattr(fcntl, "flock", flock)
    for _ in range(2):
        with opened(str(tmp_path)), pytest.raises(fg.InputError, match="another run"), opened(str(tmp_path)):
            pass
