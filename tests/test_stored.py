"""What users have stored must open in every later release. The files in `stored` are never rewritten."""

import dataclasses
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.formats.records.jsonl import to_record

STORED = Path(__file__).with_name("stored")
SHARDS = {
    "shards-jsonl": "nurikabe --size=5x4 --difficulty=easy --steps",
    "shards-gzip": "nonogram --size=6x4 --no-copies --to=jsonl.gz",
    "shards-parquet": "nonogram --size=5x4 --colours=3 --to=parquet",
}


def lines(name):
    return [json.loads(line) for line in (STORED / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "name", ["records-1.jsonl", "records-2.jsonl", "records.json", "pack.jsonl", "mended.jsonl"]
)
def test_records_open_whole(name):
    expected = json.loads((STORED / name).read_text("utf-8")) if name.endswith(".json") else lines(name)
    assert list(map(to_record, fg.read(STORED / name))) == expected


def test_a_plan_still_gives_its_pack():
    assert list(map(to_record, fg.pack(STORED / "plan.toml"))) == lines("pack.jsonl")


def test_pickles_and_fingerprints():
    puzzles = pickle.loads((STORED / "puzzles.pickle").read_bytes())
    assert list(map(to_record, puzzles)) == lines("records-1.jsonl") + lines("records-2.jsonl")
    assert list(map(fg.fingerprint, puzzles)) == (STORED / "fingerprints.txt").read_text().split()


def describe(value):
    """What an object of any public class holds, as JSON values, read through its public names alone."""
    if isinstance(value, fg.Puzzle):
        clues = value.clues if value.kind == "nurikabe" else (value.rows, value.columns)
        return describe([value.kind, clues, value.palette, value.givens, value.solution, dict(value.meta)])
    if isinstance(value, fg.Batch):
        verdicts = fg.solve_many(value).statuses, fg.check_many(value, value.solutions)
        return describe([value.seed, value.generator, value.indices, value.clues, list(value), verdicts])
    if isinstance(value, fg.Results):
        return describe([value.statuses, list(value)])
    if isinstance(value, Exception):
        return [type(value).__name__, str(value)]
    if dataclasses.is_dataclass(value):
        return {field.name: describe(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {str(key): describe(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(describe, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


def test_pickles_of_every_public_class():
    samples = pickle.loads((STORED / "classes-0.1.0.pickle").read_bytes())
    for copy in (samples, pickle.loads(pickle.dumps(samples))):
        assert describe(list(copy.items())) == lines("classes-0.1.0.expected.jsonl")


@pytest.mark.parametrize("name", SHARDS)
def test_shards_open_whole_and_their_run_goes_on(name, cli, tmp_path):
    expected = lines(f"{name}.expected.jsonl")
    assert list(map(to_record, fg.read(STORED / name))) == expected
    shutil.copytree(STORED / name, tmp_path / "set")
    done = cli("generate", *SHARDS[name].split(), "--count=5", "-o", "set")
    assert "2 were kept" in done.stderr or "its generator version is" in done.stderr
    assert list(map(to_record, fg.read(tmp_path / "set")))[:3] == expected


def test_graded_nonograms_of_an_earlier_version_open_whole_and_say_why_they_cannot_go_on(cli, tmp_path):
    shutil.copytree(STORED / "shards-graded", tmp_path / "set")
    done = cli("generate", "nonogram", "--size=8", "--difficulty=hard", "--count=9", "-o", "set")
    assert done.returncode == 2 and "graded-nonogram/1" in done.stderr and "cannot go on" in done.stderr
    assert list(map(to_record, fg.read(tmp_path / "set"))) == lines("shards-graded.expected.jsonl")


def test_a_folder_of_answers_is_taken_up(cli, tmp_path):
    shutil.copytree(STORED / "answers", tmp_path / "answers")
    shard = tmp_path / "answers" / "part-000000.jsonl"
    before = shard.stat().st_ino
    assert (
        cli("solve", STORED / "records-1.jsonl", STORED / "records-2.jsonl", "-o", "answers").returncode == 0
    )
    assert (shard.stat().st_ino, shard.with_name("part-000001.jsonl").exists()) == (before, True)


def test_a_batch_of_pictures_opens_without_its_art():
    batch = pickle.loads((STORED / "pictures.pickle").read_bytes())
    assert list(map(to_record, batch)) == lines("pictures.jsonl")
    assert list(map(to_record, fg.read(STORED / "pictures.jsonl"))) == lines("pictures.jsonl")


def test_batches_of_natural_nurikabe_open():
    batches = pickle.loads((STORED / "natural.pickle").read_bytes())
    assert [to_record(puzzle) for batch in batches for puzzle in batch] == lines("natural.jsonl")


def test_a_graded_folder_of_the_first_release_says_why_it_cannot_go_on(cli, tmp_path):
    shutil.copytree(STORED / "shards-jsonl", tmp_path / "set")
    done = cli("generate", *SHARDS["shards-jsonl"].split(), "--count=5", "-o", "set")
    assert "the levels have changed" in done.stderr and "--exclude" in done.stderr


def test_a_converted_collection_opens_whole():
    expected = lines("records-1.jsonl") + lines("records-2.jsonl")
    assert list(map(to_record, fg.read(STORED / "converted.parquet"))) == expected
