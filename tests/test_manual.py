"""The examples of the manual run. The blocks of one page share a folder, in order."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("page", "languages"),
    [
        ("docs/embedding.md", "python|sh"),
        ("docs/bulk.md", "python|sh"),
        ("docs/solvers.md", "sh"),
        ("docs/setting.md", "python"),
        ("docs/tasks.md", "python"),
        ("README.md", "python"),
    ],
)
def test_examples(page, languages, tmp_path, child_env):
    child_env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{child_env['PATH']}"
    blocks = re.findall(rf"^```({languages})\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M)
    assert blocks
    for language, text in blocks:
        (tmp_path / "example").write_text(text, "utf-8")
        runner = [sys.executable] if language == "python" else ["bash", "-euo", "pipefail"]
        done = subprocess.run(
            [*runner, "example"], cwd=tmp_path, env=child_env, capture_output=True, text=True, timeout=280
        )
        assert done.returncode == 0, text + done.stderr
        if promised := re.findall(r"print\(.*\)  # (.*)", text):
            assert done.stdout.splitlines() == promised
