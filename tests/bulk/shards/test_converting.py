"""`convert` into folders of shards."""

import json

import numpy as np
import pyarrow.parquet as pq
import pytest

import fastgrid as fg
from fastgrid.bulk.fingerprints import fingerprints
from fastgrid.cli.app import app
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.reading import Located, read_texts
from fastgrid.formats.records import block_lines


def convert(*arguments):
    with pytest.raises(SystemExit) as ended:
        app(["convert", *map(str, arguments)])
    return ended.value.code


def collection(sorts):
    rng, puzzles = np.random.default_rng(4), []
    for number in range(12):
        shape = rng.integers(1, 11, size=2)
        if "plain" in sorts:
            puzzles.append(fg.Nonogram.from_grid(rng.integers(2, size=shape)))
        if "colour" in sorts:
            puzzles.append(
                fg.Nonogram.from_grid(rng.integers(3, size=shape), palette=["#fff", "#000", "#f00"])
            )
        if "nurikabe" in sorts:
            puzzles.append(fg.Nurikabe(rng.integers(-1, 4, size=shape), solution=rng.integers(2, size=shape)))
        meta = {
            "id": f"n{number}",
            "title": 'a "é"\n\\',
            "seed": 2**64 - 1,
            "score": number / 7,
            "fair": True,
        }
        meta |= {"tags": ["a", {"b": 1}], "mixed": [1, "one", 1.5][number % 3], "rank": number - 5}
        changes = [{}, {"solution": None}, {"state": np.full(shape, -1)}, {}, {}][number % 5]
        puzzles[-1] = puzzles[-1]._replace(meta=meta if number != 4 else {}, **changes)
    late = {"late": "\ud800", "steps": "none"}
    puzzles.append(puzzles[0]._replace(givens=puzzles[0].solution, meta=late))
    return sorted(puzzles, key=lambda puzzle: (puzzle.kind, puzzle.palette is None))


def in_blocks(path):
    """Return the records that the compiled reader and writer make of a source, and how many they took."""
    records, count = [], 0
    for item in read_texts(path):
        for part in [item] if isinstance(item, (Located, fg.InputError)) else item.parsed():
            if isinstance(part, Puzzles):
                count += len(part)
                records += map(json.loads, bytes(block_lines.records(part).data).splitlines())
            else:
                records.append(part.puzzle.as_record() if isinstance(part, Located) else str(part))
    return records, count


@pytest.mark.parametrize("sorts", ["plain", "colour", "nurikabe", "plain nurikabe", "plain colour nurikabe"])
@pytest.mark.parametrize("format", ["parquet", "jsonl.gz"])
def test_nothing_is_lost_in_shards(tmp_path, sorts, format):
    puzzles, source, folder = collection(sorts), tmp_path / "all.jsonl", tmp_path / "set"
    fg.write(puzzles, source)
    assert convert(source, "-o", folder, "--to", format, "--shard-size", 5) == 0
    expected = [puzzle.as_record() for puzzle in puzzles]
    assert [puzzle.as_record() for puzzle in fg.read(folder)] == expected
    records, count = in_blocks(folder)
    assert records == expected and count >= len(puzzles) - 2
    keys = np.concatenate(list(fingerprints(fg.read(folder))))
    assert [f"{key:016x}" for key in keys] == [fg.fingerprint(puzzle) for puzzle in puzzles]
    if format == "parquet":
        assert pq.read_table(folder)["id"].to_pylist() == [puzzle.id for puzzle in puzzles]


@pytest.mark.parametrize("options", ["nonogram --colours 3", "nonogram --difficulty easy", "nurikabe"])
def test_generated_and_converted_parquet_are_one_table(tmp_path, options):
    with pytest.raises(SystemExit):
        app(f"generate {options} --size 6 --count 9 --seed 1 --jobs 1 -o {tmp_path}/made.parquet".split())
    assert in_blocks(tmp_path / "made.parquet")[1] == 9
    assert convert(tmp_path / "made.parquet", "-o", tmp_path / "again.parquet") == 0
    made, again = (pq.read_table(tmp_path / name) for name in ("made.parquet", "again.parquet"))
    assert made.to_pylist() == again.to_pylist()
    assert all(again[key].type == made[key].type for key in ("kind", "width", "seed"))


def test_a_run_goes_on_and_keeps_another_whole(tmp_path, capsys):
    fg.write(collection("plain"), source := tmp_path / "all.jsonl")
    arguments = source, "-o", (folder := tmp_path / "set"), "--shard-size", 4
    whole = source.read_bytes()
    source.write_bytes(whole + b"{}\n")
    assert convert(*arguments) == 2
    assert not json.loads((folder / "_manifest.json").read_text())["complete"]
    source.write_bytes(whole)
    assert convert(*arguments) == 0
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    (folder / "part-000001.jsonl").write_text("damaged")
    assert convert(*arguments) == 0
    source.write_bytes(whole * 2)
    assert convert(*arguments) == 2 and "another run" in capsys.readouterr().err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files


def test_a_name_with_no_suffix_is_still_a_file(tmp_path):
    fg.write(collection("plain"), source := tmp_path / "all.jsonl")
    assert convert(source, "-o", tmp_path / "copy") == 0
    assert (tmp_path / "copy").read_bytes() == source.read_bytes()


def test_hugging_face_is_told_which_files_are_shards(cli, tmp_path):
    yaml = pytest.importorskip("yaml")
    cli("generate", "nonogram", "-o", "set")
    (tmp_path / "set/part-000000.jsonl.bak").touch()
    (config,) = yaml.safe_load((tmp_path / "set/.huggingface.yaml").read_text())["configs"]
    assert [p.name for p in (tmp_path / "set").glob(config["data_files"][0]["path"])] == ["part-000000.jsonl"]


@pytest.fixture
def mixed_shards(tmp_path):
    puzzles = [*fg.generate("nonogram", 4, count=2, seed=1), *fg.generate("nurikabe", 4, count=2, seed=1)]
    fg.write(puzzles, source := tmp_path / "all.jsonl")
    assert convert(source, "-o", tmp_path / "set", "--shard-size", 2) == 0
    return puzzles, tmp_path / "set"


def test_the_card_has_the_keys_of_every_shard(mixed_shards):
    card = (mixed_shards[1] / ".huggingface.yaml").read_text()
    features = {each.pop("name"): each for each in json.loads(card.partition("dataset_info:")[2])["features"]}
    assert features.keys() == {key for puzzle in mixed_shards[0] for key in puzzle.as_record()}
    assert features["rows"] == features["clues"] == {"list": {"list": "int64"}}
    assert (features["solution"], features["id"]) == ({"list": "string"}, {"dtype": "string"})


def test_load_dataset_opens_shards_of_both_kinds(mixed_shards, tmp_path):
    puzzles, folder = mixed_shards
    rows = pytest.importorskip("datasets").load_dataset(str(folder), cache_dir=tmp_path / "cache")["train"]
    assert list(map(fg.from_record, rows)) == puzzles
