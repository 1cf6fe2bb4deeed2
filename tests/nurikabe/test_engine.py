"""What holds for the whole unit: its names have words, and a stop at any point never becomes a result."""

import json
from importlib.resources import files

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.deadline import Deadline, PollLimit
from fastgrid.engine import calls
from fastgrid.nurikabe._engine import NAMES, Sampler
from fastgrid.nurikabe.engine import generator


def test_the_catalogue_has_just_the_templates_that_are_named():
    words = json.loads((files("fastgrid") / "words/en.json").read_text(encoding="utf-8"))["nurikabe"]
    own = NAMES[NAMES.index("around_a_one") :]
    assert set(own) - set(words) == {"at", "number", "goal"} and len(set(NAMES)) == len(NAMES)
    assert set(words) - set(own) == {"value_0", "value_1", "what_if", "mark", "search", "suppose"}


@pytest.mark.parametrize("style", ["natural", "packed"])
@pytest.mark.parametrize("options", [{}, {"difficulty": "expert"}, {"mean_island": 6}])
def test_a_stopped_generator_gives_nothing(style, options):
    maker = generator(14, 14, style=style, **options)
    for polls in range(1, 12):
        with pytest.raises(fg.StoppedError):
            maker.candidates(polls, 0, 10_000, PollLimit(Deadline(), polls))


def test_a_stopped_tutor_gives_only_what_it_would_have():
    puzzle = fg.generate("nurikabe", 30, seed=1, style="packed", difficulty="expert", jobs=1)[0]
    steps, grade, stops = fg.explain(puzzle), fg.grade(puzzle), 0
    for polls in range(1, 12):
        *some, last = calls.explain(puzzle, PollLimit(Deadline(), polls))
        assert some == steps[: len(some)] and (last.technique == "stopped" or last == steps[-1])
        bound = calls.grade(puzzle, PollLimit(Deadline(), polls))
        assert bound.score <= grade.score and (bound.lower_bound or bound == grade)
        stops += last.technique == "stopped"
    assert stops > 3


@pytest.mark.parametrize(
    ("size", "options", "error", "message"),
    [
        ((0, 5), [], fg.InputError, "from 1 to 256"),
        ((5, 257), [], fg.InputError, "from 1 to 256"),
        ((5, 5), [("symmetric", 1), ("colours", 2)], fg.InputError, "item 2 of the options"),
        ((5, 5), [("mean_island", float("nan"))], fg.InputError, "item 1 of the options"),
        ((5, 5), [("numbers", 2.5)], fg.InputError, "item 1 of the options"),
        ((5, 5), [("pattern", 25)], fg.InputError, "item 1 of the options"),
        ((5, 5), [("difficulty", 4)], fg.InputError, "item 1 of the options"),
        ((5, 5), [("max_island", 2), ("mean_island", 3.05)], fg.ImpossibleError, "2 cannot .* of 3.05$"),
        ((5, 5), [("numbers", 1), ("mean_island", 2.5)], fg.ImpossibleError, "1 cannot .* of 2.5$"),
        ((5, 5), [("pattern", 1), ("pattern", 5)], fg.ImpossibleError, "sea at row 1, column 1;"),
    ],
)
def test_the_engine_checks_a_request_itself(size, options, error, message):
    with pytest.raises(error, match=message):
        calls.Generator("nurikabe", *size, options)


def test_the_fitter_samples_what_the_generator_makes():
    fit, features = Sampler.fitted()
    sampler, row = Sampler(9, 8, np.frombuffer(fit, np.int32)), np.zeros(72, np.uint8)
    rows, made = generator(9, 8).candidates(3, 0, 4, Deadline())
    for index in np.flatnonzero(made):
        assert sampler.draw(3, index, row) and (row == rows[index]).all()
        _, counts = sampler.features(row)
        assert len(counts) == features and counts[:232].sum() == 72  # each cell has one class of window
