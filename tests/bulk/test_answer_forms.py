"""`check_many` on answers as models write them, and batch calls on records."""

from itertools import product

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.formats.records.jsonl import to_record


def joined(grid, cells, gap="", end="\n"):
    return end.join(gap.join(cells[cell] for cell in row) for row in grid)


FORMS = [
    lambda grid: joined(grid, ".#"),
    lambda grid: joined(grid, "01").split(),
    lambda grid: joined(grid, "01", " ", "\r\n") + "\n",
    lambda grid: joined(grid, "□■", ", "),
    lambda grid: str(grid.tolist()),
    lambda grid: str(grid),
    lambda grid: joined(grid, "_X", " ").encode() if not grid.all() else "###\n###",
    lambda grid: joined(grid, "x#") if grid.any() else "...\n...",
    lambda grid: f"I think so.\n<answer>\n{joined(grid, '01')}\n</answer>",
    lambda grid: f'```json\n{{"solution": {grid.tolist()}}}\n```',
    lambda grid: str(joined(grid, ".#").split()),
    lambda grid: [list(row) for row in joined(grid, ".#").split()],
    lambda grid: f"Here it is.\n```text\n{joined(grid, '.#', ' ')}\n```\nDone!",
    lambda grid: f"```json\n{grid.astype(bool).tolist()}\n```",
    lambda grid: f"Answer:\n{joined(grid, '01')}",
    lambda grid: {"solution": joined(grid, ".#").split()},
]


@pytest.mark.parametrize(
    "puzzle",
    [
        fg.Nonogram([[2], [1]], [[2], [1], []]),
        fg.Nurikabe([[1, 0, 0], [0, 0, 1]]),
        fg.Nurikabe([[1, 0, 2], [0, 0, 0]]),
    ],
)
def test_each_form_of_each_grid_is_judged_as_the_grid(puzzle):
    grids = np.array(list(product((0, 1), repeat=6))).reshape(-1, 2, 3)
    expected = [fg.check(puzzle, grid).solved for grid in grids]
    assert any(expected)
    for form in FORMS:
        assert fg.check_many([puzzle] * 64, map(form, grids), jobs=1).tolist() == expected, form(grids[5])


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("1#2\n##.", True),
        ("1 # 2\n# # .", True),
        ("1#.\n##.", True),
        ([[1, 1, 2], [1, 1, 0]], True),
        ([[0, 1, 2], [1, 1, 0]], True),
        ([[1, "#", 2], ["#", "#", "."]], True),
        ([[1, 1, 0], [1, 1, 0]], False),
        ("1#3\n##.", False),
        ("1#.\n##2", False),
        ("1#2\n#1.", False),
        ("1#2\n##?", False),
        ("1#2\n##.\n###", False),
        ("1#2##.", False),
        ("[[0,1,0],[1,1,0", False),
        ("```\n.#.\n.#.\n```\nor\n```\n.#.\n##.\n```", False),
        ("```\n.#.\n##.\n```\nNo:\n```\n.#.\n```", False),
        ("", False),
    ],
)
def test_a_nurikabe_may_keep_its_numbers_in_their_cells(answer, right):
    assert fg.check_many([fg.Nurikabe([[1, 0, 2], [0, 0, 0]])], [answer]).tolist() == [right]


def test_long_numbers_unknown_numbers_and_arrays():
    puzzle = fg.Nurikabe([[10, *[0] * 10, -1]])
    assert fg.check_many([puzzle] * 2, ["10.........#?", "10" + " ." * 9 + " # ?"]).all()
    batch = fg.generate("nurikabe", 6, count=5, seed=1, jobs=1)
    assert fg.check_many(batch, batch.solutions + batch.clues["clues"]).all()


def test_colours_as_text():
    puzzle = fg.Nonogram.from_grid([[1, 2], [0, 2]])
    answers = ["\n".join(puzzle._strings(puzzle.solution)), "1 2\n0 2", "11\n01"]
    assert fg.check_many([puzzle] * 3, answers).tolist() == [True, True, False]


def test_records_stand_for_puzzles():
    puzzles = [fg.Nonogram.from_grid(["##", "#."]), fg.Nurikabe([[1, 0], [0, 0]])]
    records = [{"rows": None, "clues": None} | to_record(puzzle) for puzzle in puzzles]
    results = fg.solve_many(records)
    assert list(results.statuses) == ["unique"] * 2
    assert fg.check_many(records, [result.solutions[0] for result in results]).all()
    with pytest.raises(fg.InputError, match=r'record 2: .*needs "columns"'):
        fg.solve_many([records[0], {"rows": [[1]]}])
