"""What users have stored must open in every later release. The files in `stored` are never rewritten."""

import dataclasses
import json
import pickle
import pickletools
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.moved import OLD_NAMES

to_record = fg.Puzzle.as_record

STORED = Path(__file__).with_name("stored")
# Each folder's options, and whether today's generator can go on with it. A new version of one cannot.
FOLDERS = {
    "shards-jsonl": ("nurikabe --size=5x4 --style=packed --difficulty=easy --steps", False),
    "shards-gzip": ("nonogram --size=6x4 --no-copies --to=jsonl.gz", True),
    "shards-parquet": ("nonogram --size=5x4 --colours=3 --to=parquet", True),
    "shards-graded": ("nonogram --size=8 --difficulty=hard", False),
    "folders-0.2.0/nonogram": ("nonogram --size=5", True),
    "folders-0.2.0/colour": ("nonogram --size=5x4 --colours=2", True),
    "folders-0.2.0/graded-nonogram": ("nonogram --size=6 --difficulty=medium", True),
    "folders-0.2.0/guessing-nonogram": ("nonogram --size=15 --guessing", False),
    "folders-0.2.0/picture-nonogram": ("nonogram --size=10 --style=pictures", False),
    "folders-0.2.0/nurikabe": ("nurikabe --size=5x4 --style=packed", True),
    "folders-0.2.0/graded-nurikabe": ("nurikabe --size=5x4 --style=packed --difficulty=easy", True),
    "folders-0.2.0/natural-nurikabe": ("nurikabe --size=5", False),
    "folders-0.2.0/graded-natural-nurikabe": ("nurikabe --size=5 --difficulty=easy", False),
    "folders-0.3.0/guessing-nonogram": ("nonogram --size=15 --guessing", True),
    "folders-0.3.0/picture-nonogram": ("nonogram --size=10 --style=pictures", True),
    "folders-0.3.0/natural-nurikabe": ("nurikabe --size=5 --to=parquet", True),
    "folders-0.3.0/graded-natural-nurikabe": ("nurikabe --size=5 --difficulty=easy", True),
}


def lines(name):
    return [json.loads(line) for line in (STORED / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    "name",
    ["records-1.jsonl", "records-2.jsonl", "records.json", "pack.jsonl", "mended.jsonl", "series.jsonl"],
)
def test_records_open_whole(name):
    expected = json.loads((STORED / name).read_text("utf-8")) if name.endswith(".json") else lines(name)
    assert list(map(to_record, fg.read(STORED / name))) == expected


def test_a_plan_still_gives_its_pack():
    assert list(map(to_record, fg.pack(STORED / "plan.toml"))) == lines("pack.jsonl")


def test_a_plan_of_a_whole_book_still_gives_its_pack():
    assert list(map(to_record, fg.pack(STORED / "book.toml"))) == lines("book.jsonl")


def test_a_plan_of_a_series_still_gives_its_pack():
    for pair in zip(fg.pack(STORED / "series.toml"), fg.read(STORED / "series.jsonl"), strict=True):
        made, stored = ([p.title, p.meta.get("subject"), p.meta["level"], p.width] for p in pair)
        assert made == stored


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
    if isinstance(value, fg.Grades):
        return describe([value.levels, value.scores, list(value)])
    if isinstance(value, Exception):
        return [type(value).__name__, str(value)]
    if dataclasses.is_dataclass(value):
        return {field.name: describe(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {str(key): describe(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(describe, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


def assert_holds(found, expected):
    """A class may have gained a field since, so the keys of `found` may be more."""
    if isinstance(expected, dict):
        for key, part in expected.items():
            assert_holds(found[key], part)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "0.3.0"])
def test_pickles_of_every_public_class(release):
    samples = pickle.loads((STORED / f"classes-{release}.pickle").read_bytes())
    for copy in (samples, pickle.loads(pickle.dumps(samples))):
        assert_holds(describe(list(copy.items())), lines(f"classes-{release}.expected.jsonl"))


def test_todays_pickles_name_nothing_private():
    samples = pickle.loads((STORED / "classes-0.2.0.pickle").read_bytes())
    public = {getattr(fg, name) for name in fg.__all__ if isinstance(getattr(fg, name), type)}
    assert set(map(type, samples.values())) == public - {fg.Puzzle}
    named = {word for op, word, _ in pickletools.genops(pickle.dumps(samples, 2)) if op.name == "GLOBAL"}
    ours = {word.split()[1] for word in named if word.startswith("fastgrid")}
    errors = {name for name in fg.__all__ if name.endswith("Error")}
    assert ours == {"restore", "Colour", "Level", "Progress", "Status", *errors}


def test_a_pickle_of_a_later_release_says_so():
    restore, (name, version, arguments) = fg.Nurikabe([[1, 0]]).__reduce__()
    with pytest.raises(fg.InputError, match="the pickle is version"):
        restore(name, version + 1, arguments)


@pytest.mark.parametrize("module", OLD_NAMES)
def test_todays_code_has_no_private_name_of_an_old_pickle(module):
    assert not (set(OLD_NAMES[module].split()) - set(fg.__all__)) & set(vars(import_module(module)))


def test_old_pickles_open_without_the_generators(child_env):
    gone = [name for name in OLD_NAMES if ".generat" in name or ".art." in name]
    code = f"""
import importlib.machinery, pickle, sys
import fastgrid
find = importlib.machinery.PathFinder.find_spec
importlib.machinery.PathFinder.find_spec = lambda name, *rest: None if name in {gone} else find(name, *rest)
samples = pickle.load(open(sys.argv[1], "rb"))
print(sum(len(list(value)) for value in samples.values() if isinstance(value, fastgrid.Batch)))
"""
    command = [sys.executable, "-c", code, STORED / "classes-0.2.0.pickle"]
    assert subprocess.check_output(command, env=child_env).split() == [b"30"]


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_opens_whole_and_goes_on_or_is_refused(name, cli, tmp_path):
    (options, goes_on), expected = FOLDERS[name], lines(f"{name}.expected.jsonl")
    assert list(map(to_record, fg.read(STORED / name))) == expected
    shutil.copytree(STORED / name, tmp_path / "set")
    done = cli("generate", *options.split(), "--count=5", "-o", "set")
    found = list(map(to_record, fg.read(tmp_path / "set")))
    if goes_on:
        assert done.returncode == 0 and "kept" in done.stderr
        assert len(found) == 5 and found[:3] == expected
    else:
        assert done.returncode == 2 and "its generator version is" in done.stderr
        assert found == expected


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


@pytest.mark.parametrize("name", ["converted.parquet", "converted-0.3.0.parquet", "written.parquet"])
def test_a_converted_collection_opens_whole(name):
    expected = lines("records-1.jsonl") + lines("records-2.jsonl")
    assert list(map(to_record, fg.read(STORED / name))) == expected


def test_a_catalogue_still_gives_its_sentences():
    step = fg.hint(fg.Nonogram([[], [1]], [[1]]), language=STORED / "catalogue.json")
    assert step.text == "Rij 1: de aanwijzing is 0!"
