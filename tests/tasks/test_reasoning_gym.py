import json
import pickle

import pytest
import reasoning_gym
from reasoning_gym.composite import DatasetSpec
from reasoning_gym.factory import create_curriculum

import fastgrid as fg
import fastgrid.tasks.reasoning_gym


@pytest.mark.parametrize(
    ("kind", "options"), [("nonogram", {}), ("nonogram", {"colours": 3}), ("nurikabe", {})]
)
def test_an_entry_is_scored_from_its_json_alone(kind, options):
    data = reasoning_gym.create_dataset(kind, size=7, seed=1, **options)
    entries, score = list(data), reasoning_gym.get_score_answer_fn(kind)
    assert len(entries) == 7
    assert json.loads(json.dumps(entries)) == entries == list(pickle.loads(pickle.dumps(data)))
    for entry in entries:
        assert score(entry["answer"], entry) == 1
        assert score(entry["answer"].replace(".", "#", 1), entry) < 0.5
        assert score(None, entry) == 0


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
def test_the_curriculum_raises_the_size_and_the_level(kind):
    def seen(*indices):
        config = curriculum.generate_configuration({"seed": 1})
        data = reasoning_gym.create_dataset(kind, **vars(config))
        puzzles = [fg.from_record(data[index]["metadata"]["puzzle"]) for index in indices]
        return [(puzzle.width, fg.grade(puzzle).level) for puzzle in puzzles]

    curriculum = create_curriculum(kind)
    assert seen(0, 1) == [(6, "easy")] * 2
    curriculum.set_global_level(2)
    assert seen(0, 14) == [(6, "easy"), (10, "hard")]


def test_both_mix_with_other_datasets():
    specs = [DatasetSpec(name, 1, {}) for name in ("nonogram", "nurikabe", "leg_counting")]
    data = reasoning_gym.create_dataset("composite", size=12, seed=1, datasets=specs)
    assert len({entry["metadata"]["source_dataset"] for entry in data}) == 3
    assert all(data.score_answer(entry["answer"], entry) == 1 for entry in data)


def test_a_bad_config_is_refused():
    with pytest.raises(fg.InputError, match="max_side must be at least 12"):
        reasoning_gym.create_dataset("nurikabe", min_side=12)
