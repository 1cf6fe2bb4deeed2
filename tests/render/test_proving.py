"""Every route to a book or a pack proves its puzzles unique."""

import io

import numpy as np
import pytest

import fastgrid as fg

UNIQUE = fg.Nonogram([[2], [1]], [[2], [1]])
AMBIGUOUS = [
    fg.Nonogram.from_grid(np.eye(2)),
    fg.Nonogram([[1], [1]], [[1], [1]]),
    fg.Nurikabe([[2, 0], [0, 0]]),
]


def packed(tmp_path, puzzles, **options):
    fg.write(puzzles, tmp_path / "sent.jsonl")
    return fg.pack({"section": [{"from": tmp_path / "sent.jsonl"}]}, **options)


@pytest.mark.parametrize("puzzle", AMBIGUOUS)
def test_an_ambiguous_puzzle_is_refused_unless_allowed(puzzle, tmp_path):
    for answers in (True, False):
        with pytest.raises(fg.InputError, match=r"puzzle 2 .* more than one solution"):
            fg.draw([UNIQUE, puzzle], tmp_path / "book.pdf", answers=answers)
    assert not (tmp_path / "book.pdf").exists()
    with pytest.raises(fg.InputError, match=r"section 1, key from: puzzle 2 .* more than one solution"):
        packed(tmp_path, [UNIQUE, puzzle])
    fg.draw([UNIQUE, puzzle], tmp_path / "book.pdf", allow_ambiguous=True)
    assert [fg.check(kept).solved for kept in packed(tmp_path, [UNIQUE, puzzle], allow_ambiguous=True)] == [
        True
    ] * 2


def test_no_solution_is_never_allowed_and_no_proof_is_no_book():
    with pytest.raises(fg.InputError, match="has no solution"):
        fg.draw(fg.Nonogram([[1]], [[]]), io.BytesIO(), format="pdf", answers=False, allow_ambiguous=True)
    hard = fg.Nonogram.from_grid(np.random.default_rng(1).random((70, 70)) < 0.4)
    with pytest.raises(fg.StoppedError, match="time ran out"):
        fg.draw(hard, io.BytesIO(), format="pdf", min_cell="1mm", timeout=0.01)


@pytest.mark.parametrize("stored", [None, ["..", ".."], ["#?", "??"]])
def test_a_pack_gives_the_true_solution_and_status(stored, tmp_path):
    [kept] = packed(tmp_path, UNIQUE._replace(solution=stored, meta={"status": "multiple"}))
    assert (kept.solution.tolist(), kept.meta["status"]) == ([[1, 1], [1, 0]], "unique")


@pytest.mark.parametrize("command", [["render", "sent.jsonl"], ["pack", "plan.toml"]])
def test_the_commands(command, cli, tmp_path):
    fg.write(AMBIGUOUS[0], tmp_path / "sent.jsonl")
    (tmp_path / "plan.toml").write_text('[[section]]\nfrom = "sent.jsonl"')
    refused = cli(*command, "-o", "book.pdf")
    assert refused.returncode == 2 and "--allow-ambiguous" in refused.stderr
    assert cli(*command, "-o", "book.pdf", "--allow-ambiguous").returncode == 0
