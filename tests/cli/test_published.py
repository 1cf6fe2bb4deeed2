"""Published puzzles, judged by an independent checker. Both are in ../shared."""

import subprocess
import sys

import pytest


def faults(shared, *arguments):
    done = subprocess.run([sys.executable, shared / "check.py", *arguments], capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else None


@pytest.mark.parametrize("name", ["nonogram-janko", "nonogram-random30", "nonogram-survey", "corner-cases"])
def test_verdicts(shared, cli, tmp_path, name):
    puzzles = shared / "puzzles" / f"{name}.jsonl"
    assert cli("solve", puzzles, "-o", "results.jsonl").returncode == 0
    assert faults(shared, puzzles, tmp_path / "results.jsonl") is None


def test_a_tournament_set(shared, cli, tmp_path):
    puzzles = shared / "puzzles" / "taai2014.txt"
    assert cli("solve", puzzles, "--first", "-o", "results.jsonl").returncode == 0
    assert faults(shared, puzzles, tmp_path / "results.jsonl", "--first") is None


def test_generated_nonograms(shared, cli, tmp_path):
    assert (
        cli(
            "generate", "nonogram", "--size", "15x12", "--count", 2000, "--seed", 1, "-o", "p.jsonl"
        ).returncode
        == 0
    )
    assert faults(shared, tmp_path / "p.jsonl", "--unique", "200") is None
