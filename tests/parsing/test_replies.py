"""`check_many` on answers as models write them, and batch calls on records."""

import json
from itertools import product

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.parsing.replies import read_answer, read_output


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
        ("```\n.#.\n.#.\n```\nor\n```\n.#.\n##.\n```", True),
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
    records = [{"rows": None, "clues": None} | puzzle.as_record() for puzzle in puzzles]
    results = fg.solve_many(records)
    assert list(results.statuses) == ["unique"] * 2
    assert fg.check_many(records, [result.solutions[0] for result in results]).all()
    with pytest.raises(fg.InputError, match=r'record 2: .*needs "columns"'):
        fg.solve_many([records[0], {"rows": [[1]]}])


def each(template, gap="", end="\n"):
    """A form with a line for each row, given its number `n`, its letter `a` and its cells `r`."""
    return lambda rows: end.join(
        template.format(n=n, a=chr(64 + n), r=gap.join(row)) for n, row in enumerate(rows, 1)
    )


def counted(rows, gap, name=""):
    return gap.join(f"{name}{n + 1}" for n in range(len(rows[0])))


def table(rows, header, template="| {r} |"):
    return f"| {header} |\n|{':-:|' * len(rows[0])}\n" + each(template, " | ")(rows)


def scalars(rows):
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


LAYOUTS = {
    "bare": each("{r}"),
    "spaced": each("  {r} ", " ", "\r\n"),
    "double spaced": each("{r}", " ", "\n\n"),
    "row labels": each("Row {n}: {r}"),
    "bold labels": each("- **Row {n}:** `{r}`", " "),
    "labels with clues": each("Row {n} (1 2): {r}", " "),
    "short labels": each("R{n} {r}", " "),
    "dashed labels": each("Row {n} - {r}"),
    "numbered list": each("{n}. {r}"),
    "numbered with brackets": each("{n}) [{r}]", ", "),
    "numbers": each("{n:2} {r}", " "),
    "numbers and bars": each("{n} | {r}", " "),
    "letters": each("{a}: {r}", " "),
    "bare letters": each("{a} {r}", " "),
    "table with letters": lambda rows: table(rows, " | " + counted(rows, " | "), "| **{a}** | {r} |"),
    "dashed numbers": each("{n} - {r}"),
    "bullets": each("- {r}"),
    "spaced bullets": each("- {r}", " "),
    "stars": each("* {r}", " "),
    "dots": each("• {r}"),
    "quotation": each("> {r}"),
    "code": each("`{r}`"),
    "bold": each("**{r}**  "),
    "italic": each("*{r}*", " "),
    "underscores": each("__{r}__"),
    "remarks": each("{r}  (fits)", " "),
    "breaks": each("{r}", end="<br>"),
    "on one line": lambda rows: "So we get " + each("`{r}`", end=", ")(rows) + " in all",
    "led": lambda rows: "**Final answer:** " + each("{r}")(rows),
    "fence": lambda rows: f"```text\n{each('{r}')(rows)}\n```",
    "tight fence": lambda rows: f"```\n{each('{r}')(rows)}```",
    "column numbers": lambda rows: f"  {counted(rows, ' ')}\n" + each("{n} {r}", " ")(rows),
    "column digits": lambda rows: "1234567890123"[: len(rows[0])] + "\n" + each("{r}")(rows),
    "table": lambda rows: table(rows, counted(rows, " | ", "C")),
    "table with numbers": lambda rows: table(rows, " | " + counted(rows, " | "), "| **{n}** | {r} |"),
    "table with labels": lambda rows: table(rows, "Row | " + counted(rows, " | "), "| R{n} | {r} |"),
    "boxes": each("| {r} |\n+---+---+", " | "),
    "matrix": lambda rows: (
        r"$$\begin{array}{|c|c|}\hline " + each("{r}", " & ", r" \\ \hline ")(rows) + r"\end{array}$$."
    ),
    "list": lambda rows: f"The answer is {scalars(rows)}.",
    "indented list": lambda rows: json.dumps({"grid": scalars(rows), "sure": 1}, indent=2),
    "strings": lambda rows: json.dumps({"why": "a [b]", "answer": ["".join(row) for row in rows]}, indent=1),
    "one string": lambda rows: json.dumps({"answer": each("{r}")(rows), "confidence": 1}),
}
AFTERWORDS = [
    "",
    "\nDone.",
    "\n\nIslands:\n1. (1, 5)\n2. (5, 5)\n\nClues: [[3], [1, 1], ...]",
    "\n\n---\n### Verification\n- Row 1: 3 ✓\n- Row 2: 1 1 ✓\n\n...",
    "\n\nThe clues were [[3], [1, 1], [5]], and row 2 is `#..#.`.\nConfidence: 100",
    "\n\nCheck:\nRow 1: 13\nRow 2: 11 17\n\n42",
]
PUZZLES = [
    fg.Nonogram.from_grid(["###..", "#..#.", "#####", ".#...", "....."]),
    fg.Nonogram.from_grid(np.random.default_rng(1).random((11, 12)) < 0.5),
    fg.Nonogram.from_grid([[1, 2, 0, 3], [0, 2, 2, 2], [3, 3, 1, 0]]),
    fg.Nurikabe([[1, 0, 0], [0, 0, 0], [0, 5, 0]], solution=[".#.", "##.", "..."]),
]


def notations(puzzle):
    """Each way to spell a grid's cells."""
    plain = [] if puzzle.palette else ["⬜⬛"]
    return [
        lambda grid, s=s: [[s[cell] for cell in row] for row in grid] for s in (puzzle._chars, "0123", *plain)
    ]


def read(puzzle, reply):
    try:
        return read_answer(puzzle, reply).tolist()
    except fg.InputError:
        return None


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_last_grid_is_the_answer_in_every_layout(name):
    for puzzle, afterword in product(PUZZLES, AFTERWORDS):
        grid, other = puzzle.solution, puzzle.solution[::-1]
        for spell in notations(puzzle):
            final, draft = LAYOUTS[name](spell(grid)), LAYOUTS["fence"](spell(other))
            for reply in (final + afterword, f"{draft}\nNo, rather:\n\n{final}{afterword}"):
                assert read(puzzle, reply) == grid.tolist(), reply


@pytest.mark.parametrize("name", [name for name in LAYOUTS if name not in ("on one line", "remarks")])
def test_a_last_grid_that_is_unfinished_or_of_another_size_fails(name):
    for puzzle in PUZZLES:
        grid = puzzle.solution
        for spell in notations(puzzle):
            unfinished = spell(grid)
            unfinished[1][1] = "?"
            sized = (grid[:-1], grid[:, :-1], np.vstack([grid, grid[:1]]), np.hstack([grid, grid[:, :1]]))
            for rows in (unfinished, *map(spell, sized)):
                reply = f"{LAYOUTS['fence'](spell(grid))}\nNo, rather:\n\n{LAYOUTS[name](rows)}"
                assert not fg.check_many([puzzle], [reply], jobs=1)[0], reply


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ("<think>a</think>{grid}<think>\n{other}\n</think>", True),
        ("{grid}\n<think>\n{other}", True),
        ("{other}\n</think>{grid}", True),
        ("<think>a</think>{grid}\n</think>", False),
        ("<THINK>\n{grid}", False),
        ("<think><answer>{grid}</answer></think>No.", False),
        ("<answer>{other}</answer> or <answer>{grid}</answer>\n{other}", True),
        ("<answer>{grid}</answer> or <answer>{other}</answer>\n{grid}", False),
        ("<answer>{grid}</answer> or <answer>", False),
        ("<answer>{other}\n\n{grid}", True),
        ("{other}\n---\n{grid}", True),
        ("{other}\n{grid}", False),
        ("{grid}\nNo:\n###..", False),
        ("{grid}\nNo:\n```\n#.", False),
        ("{grid}\nNo: [[1, 1, 1, 0, 0], [1, 0", False),
        ("{grid}\nNo:\nBBBWW\nBWWBW\nBBBBB\nWBWWW\nWWWWW", False),
        ("{grid}\nRow 1: ###.. → 3\nRow 2: #..#. → 1 1", True),
        ("{other}\nThe answer is {flat}.", True),
        ("{other}\n\\boxed{{{flat}}}.", True),
        ('{{"answer": "{flat}"}}', True),
        ("{grid}\nThe answer is {flat}0.", False),
        ("{grid}\nAnswer:\n111001001011111", False),
    ],
)
def test_the_rule_for_a_reply(reply, right):
    puzzle = PUZZLES[0]
    grid, other = joined(puzzle.solution, ".#"), joined(puzzle.solution[::-1], ".#")
    reply = reply.format(grid=grid, other=other, flat=joined(puzzle.solution, "01", end=""))
    assert fg.check_many([puzzle], [reply]).tolist() == [right]


@pytest.mark.parametrize(
    "name", ["numbers and bars", "bare letters", "spaced bullets", "table with numbers", "list"]
)
def test_labels_are_told_from_the_numbers_of_a_nurikabe(name):
    puzzle = fg.Nurikabe([[0] * 6, [12, *[0] * 5], [0] * 6, [0, 0, 1, 0, 0, 0]])
    rows = [list("......"), ["12", *"....."], list("######"), list("##1###")]
    assert read(puzzle, LAYOUTS[name](rows)) == [[0] * 6, [0] * 6, [1] * 6, [1, 1, 0, 1, 1, 1]]


def test_replies_of_chat_models(shared):
    cases = list(map(json.loads, (shared / "misread/replies.jsonl").read_text().splitlines()))
    verdicts = fg.check_many([case["puzzle"] for case in cases], [case["reply"] for case in cases])
    assert [case for case, right in zip(cases, verdicts, strict=True) if right != case["right"]] == []


def test_an_object_gives_its_answer_and_never_a_stored_solution():
    rows = [".#.", "##.", "..."]
    right = [{"answer": {"grid": rows}}, [{"role": "assistant", "content": "010110000"}], {"state": rows}]
    wrong = [{"answer": None, "solution": rows}, {"answer": {}, "solution": rows}, [*rows, "Done"], None, 3]
    assert fg.check_many([PUZZLES[3]] * 8, right + wrong).tolist() == [True] * 3 + [False] * 5


def test_an_error_says_why_there_is_no_answer():
    for reply, why in [("Sorry.", "no grid"), (".#.\n##.", "2 rows"), (".#.\n##.\n.?.", "unfinished")]:
        with pytest.raises(fg.InputError, match=why):
            read_answer(PUZZLES[3], reply)


@pytest.mark.parametrize(
    "unit",
    [
        "[",
        "[[1",
        "[1],",
        '["',
        '"a",',
        "<think>",
        "<answer>",
        "```",
        " ",
        "- ",
        "| ",
        "1",
        "1 ",
        "#\n",
        "\\",
        "*",
        "1\n\n",
        "-",
        "a:",
    ],
)
def test_no_text_takes_quadratic_time(unit):
    """These would take minutes if they did."""
    for text in (unit * 30_000, f"[{unit * 30_000}z"):
        assert read(PUZZLES[3], text) is None
        assert sum(1 for _ in read_output(PUZZLES[0], text)) < 10_000


def test_check_reads_text_as_check_many_does():
    assert fg.check(PUZZLES[3], "<think>000</think>Row 1: 1#.\nRow 2: ##.\nRow 3: .5.").solved
    assert not (unfinished := fg.check(PUZZLES[3], "0 1 0\n1 1 0\n0 0 ?")).solved and not unfinished.faults
    with pytest.raises(fg.InputError, match="holds no grid"):
        fg.check(PUZZLES[3], "I give up.")


def test_a_last_grid_that_is_too_wide_fails_though_its_rows_have_remarks():
    rows = ["###..", "#..#.", "#####"]
    replies = ["\n".join([*rows, "Final:", *(f"{row}{more} (ok)" for row in rows)]) for more in ("", ".")]
    assert fg.check_many([fg.Nonogram.from_grid(rows)] * 2, replies).tolist() == [True, False]
