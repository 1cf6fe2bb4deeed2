import json

import pytest

WRONG = json.dumps({"rows": [[1]], "columns": [[1]], "state": ["."]})


@pytest.mark.parametrize("command", ["check", "hint", "explain"])
def test_a_bad_language_is_refused_once(cli, command):
    done = cli(command, "-", "--language=absent.json", stdin=f"{WRONG}\n{WRONG}\n")
    assert (done.returncode, done.stdout, done.stderr.count("catalogue cannot be read")) == (2, "", 1)
