"""`check` against every filling of each line."""

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.palette import usual_palette

from ..explain.test_wording import placements


@pytest.mark.parametrize("colours", [1, 3])
@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (2, 70)])
def test_progress_and_faults_agree_with_enumeration(shape, colours):
    random, seen = np.random.default_rng(colours), set()
    for _ in range(60):
        picture = (random.random(shape) < 3 / max(shape)) * random.integers(1, colours + 1, shape)
        picture[np.cumsum(picture > 0, axis=1) > (2 if shape[1] > 9 else 9)] = 0  # few enough to enumerate
        puzzle = fg.Nonogram.from_grid(picture, palette=usual_palette(colours) if colours > 1 else None)
        state = np.where(random.random(shape) < random.random(), picture, -1)
        state[*random.integers(shape)] = random.integers(-1, colours + 1)
        check, broken = fg.check(puzzle, state), []
        places = np.stack(np.indices(shape), 2)
        for rule, clues, lines, where, progress, numbers in (
            ("row", puzzle.rows, state, places, check.rows, check.row_numbers),
            ("column", puzzle.columns, state.T, places.swapaxes(0, 1), check.columns, check.column_numbers),
        ):
            for index, (clue, line) in enumerate(zip(clues, lines.tolist(), strict=True)):
                runs = clue if colours > 1 else tuple((length, 1) for length in clue)
                fitting = {
                    cells: starts
                    for cells, starts in placements(runs, len(line))
                    if all(known in (-1, value) for known, value in zip(line, cells, strict=True))
                }
                done = tuple(max(value, 0) for value in line) in fitting
                assert progress[index] == ("done" if done else "open" if fitting else "broken")
                assert numbers[index] == tuple(
                    bool(fitting)
                    and all(line[at[j] :][:length] == [value] * length for at in fitting.values())
                    for j, (length, value) in enumerate(runs)
                )
                broken += [] if fitting else [(rule, tuple(map(tuple, where[index].tolist())))]
            seen.update(progress)
        assert [(fault.rule, fault.cells) for fault in check.faults] == broken
        assert check.solved == (not broken and state.min() >= 0)
    assert seen == set(fg.Progress)


def test_messages():
    puzzle = fg.Nonogram([[(1, 1), (1, 2)], []], [[(1, 1)], [(1, 2)]], givens=[[1, -1], [-1, -1]])
    assert [fault.message for fault in fg.check(puzzle, [[2, -1], [-1, 1]]).faults] == [
        "row 1 does not fit its clue 1 black, 1 red",
        "row 2 does not fit its clue 0",
        "column 1 does not fit its clue 1 black",
        "column 2 does not fit its clue 1 red",
        "row 1, column 1 differs from its given",
    ]
