import threading

import numpy as np
import pytest

import fastgrid as fg

PLAN = """
seed = 3
[book]
title = "Small"
page = "6x9in"

[[section]]
title = "Noise"
kind = "nonogram"
size = "8x6"
count = 5

[[section]]
title = "Islands"
kind = "nurikabe"
size = 6
count = 4
difficulty = "easy"

[[section]]
title = "Sent in"
from = "sent.jsonl"
"""


def section(**keys):
    return {"section": [{"title": "A", "kind": "nonogram", "size": 10, "count": 3} | keys]}


@pytest.fixture
def plan(tmp_path):
    (folder := tmp_path / "plans").mkdir()
    pictures = np.tri(7), np.tri(3), np.tri(7).T, np.tri(4)
    fg.write([fg.Nonogram.from_grid(grid, meta={"id": "same"}) for grid in pictures], folder / "sent.jsonl")
    (folder / "plan.toml").write_text(PLAN.replace("\n", "\r\n"), "utf-8-sig")
    return folder / "plan.toml"


def test_steps_are_made_for_the_chosen_puzzles_alone():
    puzzles = fg.pack(section(size=5, steps=True), jobs=1, timeout=60)
    assert puzzles == fg.pack(section(size=5), jobs=1)
    assert puzzles[0].meta["steps"] == [step.as_dict() for step in fg.explain(puzzles[0])]


def test_a_pack_keeps_its_promises(plan, caplog):
    puzzles = fg.pack(plan, jobs=1)
    assert [puzzle.meta["section"] for puzzle in puzzles] == ["Noise"] * 5 + ["Islands"] * 4 + ["Sent in"] * 3
    assert [puzzle.width for puzzle in puzzles[9:]] == [7, 3, 4] and "puzzle 3" in caplog.text
    assert len({puzzle.id for puzzle in puzzles}) == 12 and puzzles[9].id == "same"
    for puzzle in puzzles:
        grade = fg.grade(puzzle)
        assert (puzzle.meta["level"], puzzle.meta["score"], "unique") == (
            grade.level,
            grade.score,
            grade.status,
        )
    scores = [puzzle.meta["score"] for puzzle in puzzles]
    assert scores[:5] == sorted(scores[:5]) and scores[5:9] == sorted(scores[5:9])
    assert [(puzzle, puzzle.meta) for puzzle in fg.pack(plan, jobs=2)] == [(p, p.meta) for p in puzzles]


def test_no_puzzle_comes_twice_even_where_they_are_few():
    puzzles = fg.pack({"section": [{"kind": "nonogram", "size": 3, "count": 30, "seed": 1}] * 2})
    grids = [puzzle.solution for puzzle in puzzles]
    turns = [{np.rot90(side, k).tobytes() for side in (grid, grid.T) for k in range(4)} for grid in grids]
    assert len({min(copies) for copies in turns}) == 60
    with pytest.raises(fg.ImpossibleError, match="section 1"):
        fg.pack(section(size=3, count=200))


def test_scores_are_spread_over_their_range():
    every = sorted(fg.grade(puzzle).score for puzzle in fg.generate("nonogram", 10, count=50, seed=1))
    low, high = every[10], every[-1] + 0.5
    scores = [puzzle.meta["score"] for puzzle in fg.pack(section(count=8, score=[low, high]))]
    edges = np.linspace(low, high, 9)
    assert np.all((edges[:-1] - 1e-9 <= scores) & (scores <= edges[1:] + 1e-9))
    with pytest.raises(fg.ImpossibleError, match=r"section 1 \('A'\), key score: none of .* ran from"):
        fg.pack(section(score=[20, 30]))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"kind": "sudoku"}, "key kind: the kind must be"),
        ({"size": "big"}, "key size: the size must be"),
        ({"size": 5000}, "key size: .*past the"),
        ({"count": 0}, "key count: the count must be at least 1"),
        ({"dificulty": "easy"}, "key dificulty: .*did you mean difficulty"),
        ({"difficulty": "tough"}, "key difficulty: "),
        ({"mean_island": 3}, "key mean_island: there is no such key"),
        ({"score": [5, 4]}, "key score: "),
        ({"density": 0}, "key .*density: "),
        ({"exclude": "absent.jsonl"}, "key exclude: .*absent.jsonl"),
        ({"from": "absent.jsonl"}, "key kind: there is no such key"),
    ],
)
def test_a_bad_section_is_named_before_any_work(keys, words):
    endless = {"kind": "nurikabe", "size": 60, "count": 100_000}
    with pytest.raises(fg.FastgridError, match=rf"section 2 \('A'\), {words}"):
        fg.pack({"section": [endless, *section(**keys)["section"]]})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "at least one table"),
        ("[[section]]\nkind = nonogram", "not valid TOML.*line 2"),
        ("[[sections]]", "did you mean section"),
        ("[book]\npage = '6x9'", r"\[book\], key page"),
        ("[[section]]\nkind = 'nonogram'\nsize = 5", "section 1, key count: it is missing"),
    ],
)
def test_a_bad_plan_names_its_file(text, words, tmp_path):
    (tmp_path / "plan.toml").write_text(text)
    with pytest.raises(fg.InputError, match=f"plan.toml: .*{words}"):
        fg.pack(tmp_path / "plan.toml")


def test_it_can_be_stopped():
    (cancel := threading.Event()).set()
    with pytest.raises(fg.StoppedError, match="cancelled"):
        fg.pack(section(), cancel=cancel)
    with pytest.raises(fg.StoppedError, match="time ran out"):
        fg.pack(section(kind="nurikabe", size=40, count=100_000), timeout=0.05)


def test_the_records_of_a_pack_render_as_its_book(cli, plan, tmp_path):
    assert cli("pack", "plans/plan.toml", "-o", "book.pdf").returncode == 0
    assert cli("pack", "plans/plan.toml", "-o", "pack.jsonl").returncode == 0
    cli("render", "pack.jsonl", "-o", "again.pdf", "--title", "Small", "--page", "6x9in")
    assert (tmp_path / "book.pdf").read_bytes() == (tmp_path / "again.pdf").read_bytes()
    plan.write_text(PLAN.replace("size = 6", "size = 100"))
    assert "section 2 ('Islands'), key size: the grid does not fit" in cli("pack", plan, "-o", "x.pdf").stderr


def test_a_pack_as_parquet(cli, plan, tmp_path):
    pytest.importorskip("pyarrow")
    assert cli("pack", plan, "-o", "pack.parquet").returncode == 0
    stored, made = list(fg.read(tmp_path / "pack.parquet")), fg.pack(plan, jobs=1)
    assert stored == made and [p.meta["section"] for p in stored] == [p.meta["section"] for p in made]
