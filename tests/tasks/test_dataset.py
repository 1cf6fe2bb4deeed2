import pickle

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.tasks import Dataset
from fastgrid.tasks.dataset import split_of


@pytest.mark.parametrize(
    ("kind", "options"), [("nonogram", {"colours": 2}), ("nurikabe", {"style": "packed"})]
)
def test_any_puzzle_comes_at_once_and_is_as_asked(kind, options):
    data = Dataset(kind, [6, "7x5", (5, 8)], ["easy", "hard"], seed=4, **options)
    puzzles = data[10**12 : 10**12 + 6]
    assert {(p.width, p.height, fg.grade(p).level) for p in puzzles} == {
        (*size, level) for size in ((6, 6), (7, 5), (5, 8)) for level in ("easy", "hard")
    }
    assert set(fg.solve_many(puzzles).statuses) == {"unique"}
    assert pickle.loads(pickle.dumps(data))[np.int64(10**12 + 3)].as_record() == puzzles[3].as_record()


def test_ids_do_not_collide():
    arguments = [{}, {"seed": 1}, {"split": "test"}, {"levels": "easy"}, {"colours": 2}, {"sizes": 6}]
    sets = [Dataset(**{"kind": "nonogram", "sizes": [5, 5]} | each) for each in arguments]
    assert len({puzzle.id for data in [*sets, Dataset("nurikabe", 5)] for puzzle in data[:10]}) == 70


@pytest.mark.parametrize(("kind", "sizes"), [("nonogram", ["3x4", "4x3"]), ("nurikabe", [5])])
def test_the_splits_share_no_solution(kind, sizes):
    def solutions(seed, split):
        grids = [puzzle.solution for puzzle in Dataset(kind, sizes, "easy", seed, split)[:100]]
        return {str(np.rot90(each, turns)) for grid in grids for each in (grid, grid.T) for turns in range(4)}

    train = solutions(1, "train")
    assert train & solutions(2, "train")
    assert not train & (solutions(1, "test") | solutions(2, "test"))


def test_the_split_is_that_of_every_release():
    splits = "".join(split_of(np.eye(side, dtype=np.int8))[1] for side in range(1, 17))
    assert splits == "rrrrrrrrerrrrrer"  # the second letter of each


@pytest.mark.parametrize(
    "arguments",
    [
        {"sizes": []},
        {"sizes": 0},
        {"levels": "tough"},
        {"split": "dev"},
        {"seed": None},
        {"difficulty": "easy"},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(fg.InputError):
        Dataset(**{"kind": "nonogram", "sizes": 5} | arguments)


def test_what_cannot_be_had_is_refused():
    for index in (-1, 2**60, slice(5, None)):
        with pytest.raises(IndexError):
            Dataset("nonogram", 5)[index]
    with pytest.raises(fg.ImpossibleError):
        Dataset("nurikabe", 2, "expert", style="packed")[0]
