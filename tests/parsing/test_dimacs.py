"""SAT solvers' models, as answers."""

import json

import pytest

import fastgrid as fg
from fastgrid.parsing.replies import read_answer

PLAIN, COLOUR = fg.Nonogram.from_grid(["##", "#."]), fg.Nonogram.from_grid([[2, 0, 1]])


@pytest.mark.parametrize(
    ("puzzle", "output"),
    [
        (PLAIN, "c 0 0\nc 0 1\ns SATISFIABLE\nv 1 2\nv 3 -4 -5\nv 0\nc done\n"),
        (PLAIN, "s SATISFIABLE\r\nv -4 3 2 1 0\r\n"),
        (PLAIN, "SAT\n1 2 3 -4 5 0\n"),
        (PLAIN, "v 1 2 3 -4 0\n"),
        (PLAIN, "A SAT solver gives\nSAT\n1 1\n1 0\n"),
        (COLOUR, "s SATISFIABLE\nv -1 -2 3 4 -5 -6 7 0\n"),
    ],
)
def test_a_model_is_a_grid(puzzle, output):
    assert (read_answer(puzzle, output) == puzzle.solution).all()


@pytest.mark.parametrize("values", ["-1 -2 3 4 -5", "-1 1 -2 3 4 -5 -6", "1 -2 3 4 -5 -6"])
def test_a_model_that_is_no_grid(values):
    with pytest.raises(fg.InputError, match="the model"):
        read_answer(COLOUR, f"s SATISFIABLE\nv {values} 0\n")


def test_the_referee_takes_outputs_end_to_end(cli, tmp_path):
    corner = fg.Nurikabe([[1, 0], [0, 0]])
    fg.write([corner, fg.Nurikabe([[3, 0]]), PLAIN, corner, corner, corner], tmp_path / "q.jsonl")
    sat, unsat = "c banner\ns SATISFIABLE\nv {} 0\nc exit 10\n", "c banner\ns UNSATISFIABLE\n"
    outputs = (
        sat.format("-1 2\nv 3 4"),
        unsat,
        sat.format("1 2 3 -4"),
        sat.format("-1 -2 3 4"),
        unsat,
        "s UNKNOWN\n",
    )
    done = cli("check", "q.jsonl", "--answers", "-", "--json", stdin="".join(outputs))
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert verdicts == ["solved"] * 3 + ["wrong", "wrong", "missing"]
