import json

import fastgrid as fg


def test_an_incomplete_folder_is_read_with_a_word_of_that(cli, tmp_path, caplog):
    cli("generate", "nonogram", "--size", 5, "--count", 3, "-o", "set")
    assert cli("convert", "set").stderr == ""
    path = tmp_path / "set/_manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"complete": False}))
    (tmp_path / "old.jsonl").touch()
    for arguments in (["convert", "set", "-o", "old.jsonl"], ["solve", "set", "-o", "answers"]):
        assert cli(*arguments).stderr.count("set: the folder is incomplete") == 1
    assert len(list(fg.read(tmp_path / "set"))) == 3
    assert "incomplete" in caplog.text
