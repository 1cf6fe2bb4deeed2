import io
import json
import pickle

import pytest
from engine.oracle import KINDS
from nurikabe.conftest import no_failed_assertion  # noqa: F401 (a fixture)

import fastgrid as fg

STYLES = [
    ("nonogram", 10, 10, {}),
    ("nonogram", 30, 17, {}),
    ("nonogram", 15, 15, {"style": "blobs"}),
    ("nonogram", 12, 12, {"density": 0.5}),
    ("nurikabe", 10, 10, {}),
    ("nurikabe", 17, 12, {}),
    ("nurikabe", 12, 10, {"style": "packed"}),
    ("nurikabe", 10, 10, {"symmetric": True}),
    ("nurikabe", 10, 10, {"mean_island": 3, "max_island": 6}),
]

VERSIONS = {"nonogram": "graded-nonogram/2", "nurikabe": "graded-natural-nurikabe/2"}


@pytest.mark.parametrize("level", fg.Level)
@pytest.mark.parametrize(("kind", "width", "height", "options"), STYLES)
def test_every_puzzle_has_its_level_and_keeps_its_options(kind, width, height, options, level):
    batch = fg.generate(kind, width, height, 6, seed=1, jobs=1, difficulty=level, **options)
    assert set(fg.solve_many(batch).statuses) == {"unique"}
    for puzzle in batch:
        grade = fg.grade(puzzle)
        assert (puzzle.meta["level"], puzzle.meta["score"]) == (level, grade.score)
        assert (grade.level, grade.guessing) == (level, False) and fg.check(puzzle).solved
        if "density" in options:
            assert puzzle.solution.mean() == 0.5
        if "symmetric" in options:
            assert ((puzzle.clues > 0) == (puzzle.clues[::-1, ::-1] > 0)).all()
        if "max_island" in options:
            assert puzzle.clues.max() <= 6 and puzzle.clues[puzzle.clues > 0].mean() == pytest.approx(
                3, 0.151
            )


@pytest.mark.parametrize("level", fg.Level)
@pytest.mark.parametrize("kind", KINDS)
def test_a_candidate_depends_only_on_its_number(kind, level):
    batch = fg.generate(kind, 10, count=12, seed=7, jobs=1, difficulty=level)
    assert list(fg.generate(kind, 10, count=12, seed=7, jobs=3, difficulty=level)) == list(batch)
    for puzzle, index in zip(batch, batch.indices, strict=True):
        assert fg.generate(kind, 10, seed=7, start=index, difficulty=level)[0] == puzzle


@pytest.mark.parametrize("steps", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_records(kind, steps):
    batch = pickle.loads(pickle.dumps(fg.generate(kind, 8, count=4, seed=1, difficulty=" Hard", steps=steps)))
    whole, singly = io.StringIO(), io.StringIO()
    fg.write(batch[1:], whole)
    fg.write(list(batch)[1:], singly)
    assert whole.getvalue() == singly.getvalue()
    record = json.loads(whole.getvalue().splitlines()[0])
    assert (record["level"], record["generator"]) == (
        "hard",
        f"{VERSIONS[kind]} difficulty=hard",
    )
    assert record.get("steps") == ([step.as_dict() for step in fg.explain(batch[1])] if steps else None)


@pytest.mark.parametrize(
    ("kind", "width", "height"),
    [("nonogram", 3, 3), ("nonogram", 9, 1), ("nurikabe", 3, 2), ("nurikabe", 1, 9)],
)
def test_a_level_that_a_size_cannot_have(kind, width, height):
    with pytest.raises(fg.ImpossibleError, match=r"never expert|always easy"):
        fg.generate(kind, width, height, seed=1, difficulty="expert")


@pytest.mark.parametrize("kind", KINDS)
def test_bad_options_and_timeouts(kind):
    with pytest.raises(fg.InputError, match="easy, medium, hard or expert, not 'evil'"):
        fg.generate(kind, 10, difficulty="evil")
    with pytest.raises(fg.InputError, match="steps must be"):
        fg.generate(kind, 10, steps="no")
    with pytest.raises(fg.StoppedError):
        fg.generate(kind, 200, count=1000, difficulty="expert", timeout=0.05)
    assert len(fg.generate(kind, 10, count=0, difficulty="easy")) == 0
