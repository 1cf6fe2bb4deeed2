"""A batch, against the list of its puzzles."""

import io
import pickle

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.bulk import stacks

OPTIONS = [
    {"kind": "nonogram"},
    {"kind": "nonogram", "colours": 3, "difficulty": "easy", "steps": True},
    {"kind": "nurikabe", "style": "packed", "difficulty": "easy", "steps": True, "timeout": 60},
]


def records(puzzles):
    return [puzzle.as_record() for puzzle in puzzles]


@pytest.fixture(scope="module", params=OPTIONS)
def batch(request):
    return fg.generate(width=5, height=4, count=6, seed=1, jobs=1, **request.param)


@pytest.mark.parametrize("index", [[4, 0, 0, -1], (1, 2), range(2), np.array([5, 3]), []])
def test_a_list_of_indices_gives_a_batch(batch, index):
    chosen = batch[index]
    assert isinstance(chosen, fg.Batch) and records(chosen) == records(batch[at] for at in index)
    assert chosen.indices.tolist() == [batch.indices[at] for at in index]
    assert fg.check_many(chosen, chosen.solutions).all()


def test_other_indices(batch):
    assert records(batch[batch.indices > batch.indices[3]]) == records(batch[4:])
    assert batch[np.int64(2)] == batch[np.array(2)] == batch[2]
    for index, error in (([6], IndexError), ([0.5], TypeError), ([[0]], TypeError), ("0", TypeError)):
        with pytest.raises(error):
            batch[index]


def test_it_is_written_and_pickled_as_its_puzzles_are(batch):
    fg.write(batch, whole := io.StringIO())
    fg.write(list(batch), each := io.StringIO())
    assert whole.getvalue() == each.getvalue()
    assert records(pickle.loads(pickle.dumps(batch))) == records(batch)


def test_no_clue_is_listed_to_make_or_solve_nonograms(monkeypatch):
    monkeypatch.setattr(stacks, "list_runs", None)
    assert set(fg.solve_many(fg.generate("nonogram", 8, count=600, seed=1)).statuses) == {"unique"}
