import gzip
import hashlib
import json
import resource
import signal
import subprocess
import sys

import pyarrow.parquet
import pytest

import fastgrid as fg

from .folders import contents, manifest, wait_for_shards

SMALL = "generate", "nonogram", "--size", "4x3", "--seed", 5, "--shard-size", 400  # it meets many repeats


def records(puzzles):
    return list(map(fg.Puzzle.as_record, puzzles))


@pytest.mark.parametrize("format", ["jsonl", "jsonl.gz", "parquet"])
def test_shards_hold_the_stream_and_match_their_manifest(cli, tmp_path, format):
    assert cli(*SMALL, "--count", 1500, "-o", "set", "--to", format).returncode == 0
    about, folder = manifest(tmp_path / "set"), tmp_path / "set"
    assert records(fg.read(folder)) == records(fg.generate("nonogram", 4, 3, 1500, 5))
    assert [about[key] for key in ("seed", "generator", "puzzles", "complete")] == [
        5,
        "nonogram/1",
        1500,
        True,
    ]
    assert [shard["name"] for shard in about["shards"]] == sorted(
        path.name for path in folder.glob(f"*.{format}")
    )
    for shard in about["shards"]:
        assert hashlib.sha256((folder / shard["name"]).read_bytes()).hexdigest() == shard["sha256"]
        assert len(list(fg.read(folder / shard["name"]))) == shard["count"] <= 400


@pytest.mark.parametrize(
    ("kind", "width", "height", "count", "options"),
    [
        ("nonogram", 15, 15, 12_000, {}),
        ("nonogram", 17, 9, 500, {"density": 0.1}),
        ("nonogram", 300, 2, 40, {"style": "blobs"}),
        ("nonogram", 1, 7, 3, {}),
        ("nonogram", 6, 3, 200, {"colours": 5, "density": 0.4}),
        ("nonogram", 7, 6, 5, {"difficulty": "medium", "steps": True}),
        ("nurikabe", 9, 7, 60, {"difficulty": "easy"}),
    ],
)
def test_pyarrow_reads_the_records_from_parquet(cli, tmp_path, kind, width, height, count, options):
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    cli(
        "generate",
        kind,
        "--size",
        f"{width}x{height}",
        "--count",
        count,
        "--seed",
        2**64 - 1,
        "-o",
        "a.parquet",
        *flags,
    )
    batch = fg.generate(kind, width, height, count, 2**64 - 1, **options)
    for row, puzzle in zip(
        pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist(), batch, strict=True
    ):
        row |= {key: json.loads(row[key]) for key in ("palette", "steps") if key in row}
        assert row == puzzle.as_record() | {"solution": puzzle.solution.tolist()}
    assert fg.Puzzle.as_record(next(fg.read(tmp_path / "a.parquet"))) == fg.Puzzle.as_record(batch[0])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_goes_on_with_its_drawn_seed_and_other_jobs(cli, tmp_path, child_env, stop):
    command = "generate", "nurikabe", "--style=packed", "--size=6", "--no-copies", "--to", "jsonl.gz", "-o"
    arguments = [
        sys.executable,
        "-m",
        "fastgrid",
        *command,
        "set",
        "--shard-size=50",
        "--count=3000",
        "--jobs=1",
    ]
    with subprocess.Popen(arguments, cwd=tmp_path, env=child_env) as process:
        wait_for_shards(tmp_path / "set", 25, process)
        process.send_signal(signal.SIGSTOP)
        second = cli(*command, "set", "--count", 3000)
        process.send_signal(stop)
        process.send_signal(signal.SIGCONT)
    assert (second.returncode, "another run is writing" in second.stderr) == (2, True)
    seed, complete = (manifest(tmp_path / "set")[key] for key in ("seed", "complete"))
    assert (complete, cli(*command, "set", "--count", 3000, "--jobs", 3).returncode) == (False, 0)
    cli(*command, "whole", "--count", 3000, "--seed", seed, "--shard-size", 50)
    assert contents(tmp_path / "set") == contents(tmp_path / "whole")


def test_a_full_disk_and_a_higher_count(cli, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    cli(*SMALL, "--count", 2000, "--to", "jsonl.gz", "-o", "whole")
    command = *SMALL, "--to", "jsonl.gz", "-o", "set", "--count"
    full = cli(*command, 1700, preexec_fn=little_room)
    assert (full.returncode, "cannot be written" in full.stderr, "goes on" in full.stderr) == (2, True, True)
    held = list(fg.read(tmp_path / "set"))
    assert held == list(fg.read(tmp_path / "whole"))[: len(held)]
    assert "kept from the earlier run" in cli(*command, 1700).stderr
    assert "1,700 were kept" in cli(*command, 1700).stderr
    cli(*command, 2000)
    assert contents(tmp_path / "set") == contents(tmp_path / "whole")


@pytest.mark.parametrize("damaged", ["part-000001.jsonl", ".keys"])
def test_damage_is_mended(cli, tmp_path, damaged):
    cli(*SMALL, "--count", 1500, "-o", "whole")
    cli(*SMALL, "--count", 1400, "-o", "set")
    data = bytearray((tmp_path / "set" / damaged).read_bytes())
    data[5000] ^= 1
    (tmp_path / "set" / damaged).write_bytes(data)
    cli(*SMALL, "--count", 1500, "-o", "set")
    assert contents(tmp_path / "set") == contents(tmp_path / "whole")


def test_another_run_is_refused_and_nothing_is_touched(cli, tmp_path):
    command, folder = (
        ("generate", "nurikabe", "--size", 6, "--count", 20, "--seed", 1, "-o", "set"),
        tmp_path / "set",
    )
    cli(*command)
    before = contents(folder)
    for change, words in [
        (("--seed", 2), "its seed is 1"),
        (("--size", 7), "its width is 6"),
        (("--symmetric",), "its symmetric is not set"),
        (("--to", "parquet"), "its format is jsonl"),
        (("--exclude", "set"), "its exclusion is not set"),
        (("--count", 19), "already holds 20"),
    ]:
        done = cli(*command, *change)
        assert (done.returncode, words in done.stderr, contents(folder)) == (2, True, before), done.stderr
    for old, new, words in [
        ("nurikabe/2", "nurikabe/0", "generator version is natural-nurikabe/0"),
        ('"version": 1', '"version": 2', "manifest is version 2"),
        ("part-000000", "../part-000000", "no name of a shard"),
        ('"last"', '"lost"', "damaged"),
        ("]", "", "not valid JSON"),
    ]:
        (folder / "_manifest.json").write_text(before["_manifest.json"].decode().replace(old, new))
        assert words in cli(*command).stderr
    (folder / "_manifest.json").unlink()
    assert "not empty" in cli(*command).stderr
    assert (folder / "part-000000.jsonl").read_bytes() == before["part-000000.jsonl"]


def test_reading_says_when_a_shard_is_cut_short(cli, tmp_path):
    cli("generate", "nurikabe", "--count", 2, "-o", "set.parquet")
    shard = tmp_path / "set.parquet" / "part-000000.parquet"
    shard.write_bytes(shard.read_bytes()[:-20])
    assert "not as its manifest says" in cli("solve", "set.parquet").stderr
    assert "cannot be read as Parquet" in cli("solve", shard).stderr


def test_a_test_set_shares_nothing_with_training_sets(cli, tmp_path):
    cli(*SMALL, "--count", 200, "--no-copies", "-o", "train")
    fg.write(fg.generate("nonogram", 3, 4, 100, 9), tmp_path / "more.nonpack")
    sets = "--exclude", "train", "--exclude", "more.nonpack"
    done = cli("generate", "nonogram", "--size", "4x3", "--count", 300, *sets, "-o", "test.jsonl")
    used = {
        fg.fingerprint(puzzle) for name in ("train", "more.nonpack") for puzzle in fg.read(tmp_path / name)
    }
    made = [fg.fingerprint(puzzle) for puzzle in fg.read(tmp_path / "test.jsonl")]
    assert (done.returncode, len(made), used.intersection(made)) == (0, 300, set())


def test_solving_into_a_folder(cli, tmp_path):
    cli(*SMALL, "--count", 700, "-o", "set", "--to", "parquet")
    (tmp_path / "more.jsonl").write_text('{"rows":[[1],[1]],"columns":[[1],[1]]}\n{"rows":1}\n')
    command = "solve", "set", "more.jsonl", "-o", "answers", "--to", "jsonl.gz"
    done = cli(*command)
    assert (done.returncode, "more.jsonl, line 2" in done.stderr) == (2, True)
    before = contents(tmp_path / "answers")
    lines = b"".join(gzip.decompress(before[name]) for name in sorted(before) if "part" in name).splitlines()
    printed = map(json.loads, cli(*command[:3], "--json").stdout.splitlines())
    for line, answer in zip(lines, printed, strict=True):
        assert json.loads(line).items() <= answer.items()
    assert manifest(tmp_path / "answers")["shards"][-1]["statuses"] == {"error": 1, "multiple": 1}
    (tmp_path / "answers" / "part-000001.jsonl.gz").unlink()
    assert (cli(*command).returncode, contents(tmp_path / "answers")) == (2, before)
    assert "its limit is 2" in cli(*command, "--first").stderr
    assert "answers to another input" in cli("solve", *command[2:]).stderr
    assert contents(tmp_path / "answers") == before


def test_answers_follow_a_set_that_grows(cli, tmp_path):
    for count in (10, 25):
        cli("generate", "nurikabe", "--size=6", "--seed=1", "--shard-size=8", "--count", count, "-o", "set")
        assert cli("solve", "set", "-o", "answers").returncode == 0
    cli("solve", "set", "-o", "whole")
    assert contents(tmp_path / "answers") == contents(tmp_path / "whole")


def test_an_impossible_count_keeps_what_was_found(cli, tmp_path):
    command = "generate", "nonogram", "--size", 2, "--seed", 1, "-o", "tiny", "--count"
    assert cli(*command, 13).returncode == 2
    assert not json.loads((tmp_path / "tiny/_manifest.json").read_text())["complete"]
    assert list(fg.read(tmp_path / "tiny")) == list(fg.generate("nonogram", 2, count=12, seed=1))
    assert cli(*command, 12).returncode == 0
    assert json.loads((tmp_path / "tiny/_manifest.json").read_text())["complete"]
