import json
import threading
from itertools import product

import numpy as np
import pytest

import fastgrid as fg


def by_brute_force(puzzle):
    """Every grid that the rules accept."""
    cells = np.array(list(product(range(len(puzzle.palette or "..")), repeat=puzzle.width * puzzle.height)))
    grids = cells.astype(np.int8).reshape(-1, puzzle.height, puzzle.width)
    return grids[fg.check_many([puzzle] * len(grids), grids)]


def draft(seed, side=None):
    random = np.random.default_rng(seed)
    if seed % 3 == 0:
        return fg.Nonogram.from_grid(random.random(side or (3, 4)) < 0.35)
    if seed % 3 == 1:
        picture = random.choice(3, side or (2, 4), p=[0.6, 0.2, 0.2])
        return fg.Nonogram.from_grid(picture, palette=fg.generate("nonogram", 4, colours=2).palette)
    shape = side or (3, 4)
    return fg.Nurikabe(random.choice([-1, 1, 2, 3, 4, 5], shape) * (random.random(shape) < 0.16))


def agreed(solutions):
    return np.where((solutions == solutions[0]).all(0), solutions[0], -1).tolist() if len(solutions) else None


def listed(grid):
    return None if grid is None else grid.tolist()


@pytest.mark.parametrize("first", range(3))
def test_forced_and_known_are_what_all_solutions_share(first):
    for seed in range(first, 45, 3):
        assert listed(fg.forced(puzzle := draft(seed))) == agreed(by_brute_force(puzzle)), seed
    ambiguous = 0
    for seed in range(first, 450, 3):
        result = fg.solve(puzzle := draft(seed, (4, 5) if first == 2 else (6, 6)), limit=None)
        assert listed(fg.forced(puzzle)) == listed(result.known) == agreed(np.array(result.solutions)), seed
        ambiguous += len(result.solutions) > 2
    assert ambiguous > 5


def test_forced_does_not_list_the_solutions():
    picture = np.pad(np.eye(15), ((0, 2), (0, 0)))
    picture[16] = 1
    assert fg.forced(fg.Nonogram.from_grid(picture))[[0, 7, 14, 16], 3].tolist() == [-1, -1, -1, 1]


def test_a_mended_draft_is_unique_and_lists_just_its_changes():
    for seed in range(120):
        before = draft(seed, [(7, 6), (1, 5), (4, 4), (2, 7)][seed % 4])
        after = fg.mend(before)
        result = fg.solve(after)
        assert result.status == "unique" and after.palette == before.palette, seed
        if before.kind == "nurikabe":
            differ = before.clues != after.clues
        else:
            differ = before.solution != result.solutions[0]
        assert after.meta["changed"] == np.argwhere(differ).tolist(), seed
        assert (after == before) == (fg.solve(before).status == "unique"), seed


def test_givens_keep_the_clues_and_none_is_needless():
    for seed in range(90):
        if fg.solve(before := draft(seed, (6, 6))).status == "multiple":
            after = fg.mend(before, givens=True)
            assert after._replace(givens=None) == before and fg.solve(after).status == "unique"
            assert after.meta["changed"] == np.argwhere(after.givens >= 0).tolist()
            for cell in after.meta["changed"]:
                fewer = after.givens.copy()
                fewer[tuple(cell)] = -1
                assert fg.solve(after._replace(givens=fewer)).status == "multiple"


def test_one_spoilt_number_takes_about_one_change():
    changes = []
    for puzzle in fg.generate("nurikabe", 8, count=15, seed=1):
        clues = puzzle.clues.copy()
        clues[tuple(np.argwhere(clues)[1])] += 2
        changes.append(len(fg.mend(fg.Nurikabe(clues, meta=puzzle.meta)).meta["changed"]))
    assert max(changes) <= 3 and np.median(changes) == 1


def test_a_given_that_stands_in_the_way_is_dropped_and_listed():
    mended = fg.mend(fg.Nurikabe([[1, 0, 2, 0]], givens=["?.??"], meta={"level": "easy", "id": "a"}))
    assert mended.givens is None and dict(mended.meta) == {"id": "a", "changed": [[0, 1]]}


def test_what_cannot_be_done_says_so():
    with pytest.raises(fg.ImpossibleError, match="no solution and no stored picture"):
        fg.mend(fg.Nonogram([[2], []], [[1], []]))
    (cancel := threading.Event()).set()
    for call in (fg.forced, fg.mend):
        with pytest.raises(fg.StoppedError, match="cancelled"):
            call(draft(0), cancel=cancel)
    with pytest.raises(fg.StoppedError, match="time ran out"):
        fg.forced(fg.Nonogram.from_grid(np.eye(150)), timeout=0.05)


def test_the_command(cli, tmp_path):
    fg.write([fg.Nonogram.from_grid(np.eye(2)), fg.Nurikabe([[1, 1, 0]])], tmp_path / "drafts.jsonl")
    assert "unique after 1 change: row" in cli("mend", "drafts.jsonl").stdout
    assert "1  @ .\n1  . #" in cli("mend", "drafts.jsonl", "--givens").stdout
    assert cli("mend", "drafts.jsonl", "--givens", "-o", "out.jsonl").returncode == 0
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert records[0]["givens"] == ["#?", "??"] and records[0]["changed"] == [[0, 0]]
    assert set(fg.solve_many(fg.read(tmp_path / "out.jsonl")).statuses) == {"unique"}
    assert cli("mend", "drafts.jsonl", "-o", "drafts.jsonl").returncode == 2


@pytest.mark.parametrize("givens", [False, True])
@pytest.mark.parametrize("stored", [None, ["..", ".."], ["??", "#?"], ["#.", ".#"]])
@pytest.mark.parametrize(
    "puzzle",
    [
        fg.Nonogram([[2], [1]], [[2], [1]]),
        fg.Nonogram([[1], [1]], [[1], [1]]),
        fg.Nurikabe([[1, 0], [0, 0]]),
        fg.Nurikabe([[2, 0], [0, 0]]),
    ],
)
def test_a_mended_record_says_only_what_is_true(puzzle, stored, givens):
    meta = {"id": "a", "status": "multiple", "technique": "search", "seed": 1}
    mended = fg.mend(puzzle._replace(solution=stored, meta=meta), givens)
    assert [mended.solution.tolist()] == by_brute_force(mended).tolist()
    assert bool(mended.meta["changed"]) == (mended != puzzle)
    kept = meta if mended == puzzle else {"id": "a"}
    assert mended.meta == kept | {"status": "unique", "changed": mended.meta["changed"]}


def test_a_run_that_leaves_a_draft_out_keeps_the_old_file(cli, tmp_path):
    hard = fg.Nonogram.from_grid(np.random.default_rng(1).random((90, 90)) < 0.4)
    fg.write([fg.Nurikabe([[1, 0]]), hard], tmp_path / "drafts.jsonl")
    (tmp_path / "old.jsonl").write_text("old\n")
    for name in ("old.jsonl", "new.jsonl"):
        assert cli("mend", "drafts.jsonl", "--timeout", 0.3, "-o", name).returncode == 3
    assert (tmp_path / "old.jsonl").read_text() == "old\n"
    assert (tmp_path / "old.jsonl.partial").read_text() == (tmp_path / "new.jsonl").read_text() != ""
