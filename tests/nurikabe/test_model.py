import pickle

import numpy as np
import pytest

from fastgrid.core.errors import InputError
from fastgrid.nurikabe.model import Nurikabe

CLUES = [[1, 0, 0], [0, 0, -1]]


def test_a_puzzle_is_an_immutable_value():
    source = np.array(CLUES)
    puzzle = Nurikabe(source, meta={"id": "a"})
    source[0, 0] = 7
    assert (puzzle.width, puzzle.height, puzzle.clues.tolist()) == (3, 2, CLUES)
    assert not puzzle.clues.flags.writeable
    same = [Nurikabe(CLUES), Nurikabe(np.asfortranarray(CLUES, float)), pickle.loads(pickle.dumps(puzzle))]
    assert {puzzle, *same} == {puzzle}
    assert puzzle != Nurikabe([[1, 0], [0, 0], [0, -1]])
    assert puzzle != Nurikabe(CLUES, givens=["?#?", "???"])


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ([[1, 0], [0]], "row 2 of clues has 1 cells, but row 1 has 2"),
        ([[1, "x"]], "row 1, column 2 of clues holds 'x'"),
        ([[1, None]], "row 1, column 2 of clues holds None"),
        ([[0], [-2]], "row 2, column 1 of clues holds -2"),
        (np.array([[1.5]]), "holds 1.5"),
        ([[float("nan")]], "holds nan"),
        ([[True]], "holds True"),
        ([[2**70]], "past the limit"),
        ([1, 2], "row 1 of clues must be a list of numbers"),
        (["1 0"], "row 1 of clues must be a list of numbers"),
        (None, "must be a list of rows"),
        ([], "at least one row and one column"),
        ([[]], "at least one row and one column"),
        ([[0] * 257], "257x1, past the Nurikabe limit of 256"),
    ],
)
def test_bad_clues_are_refused_with_the_cause(clues, message):
    with pytest.raises(InputError, match=message):
        Nurikabe(clues)
