import json

import fastgrid as fg


def test_an_incomplete_folder_is_read_with_a_word_of_that(cli, tmp_path, caplog):
    cli("generate", "nonogram", "--size", 5, "--count", 3, "--no-copies", "-o", "set")
    assert cli("convert", "set").stderr == ""
    path = tmp_path / "set/_manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"complete": False}))
    (tmp_path / "old.jsonl").touch()
    for line in ("convert set -o old.jsonl", "solve set -o answers", "generate nonogram --exclude set -o -"):
        assert cli(*line.split()).stderr.count("set: the folder is incomplete") == 1
    assert [len(list(fg.read(tmp_path / "set"))) for _ in range(2)] == [3, 3]
    assert caplog.text.count("the folder is incomplete") == 2
