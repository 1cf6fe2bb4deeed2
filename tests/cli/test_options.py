import json
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from fastgrid import single, tutoring
from fastgrid.cli.app import app

WRONG = json.dumps({"rows": [[1]], "columns": [[1]], "state": ["."]})


@pytest.mark.parametrize("command", ["check", "hint", "explain"])
def test_a_bad_language_is_refused_once(cli, command):
    done = cli(command, "-", "--language=absent.json", stdin=f"{WRONG}\n{WRONG}\n")
    assert (done.returncode, done.stdout, done.stderr.count("catalogue cannot be read")) == (2, "", 1)


@pytest.mark.parametrize(
    ("module", "command"), [(single, "check"), (tutoring, "hint"), (tutoring, "explain")]
)
def test_the_language_reaches_the_call(monkeypatch, tmp_path, module, command):
    (catalogue := tmp_path / "own.json").write_text('{"common": {"sentence": "{text}!"}}')
    (tmp_path / "wrong.jsonl").write_text(WRONG)
    monkeypatch.setattr(module, command, spy := Mock(wraps=getattr(module, command)))
    CliRunner().invoke(app, [command, str(tmp_path / "wrong.jsonl"), f"--language={catalogue}"])
    assert spy.call_args.kwargs["language"] == str(catalogue)
