"""A Nurikabe step's sentence, read back, names the cells that the step fixes and cites."""

import re
from itertools import product

import numpy as np
from engine.oracle import small_puzzles, varied_nurikabe

import fastgrid as fg
from fastgrid.nurikabe._engine import TECHNIQUES
from nurikabe.oracle import neighbours, regions

URL = "https://puzz.link/p?nurikabe/10/10/j3p5j2h2q2q5h3g4i6l2n2w2n2"
BLOCK = r"rows? \d+(?: to \d+)?, columns? \d+(?: to \d+)?"
ISLAND = rf"the (?:\d+|\?) at {BLOCK}"
PARTS = {
    "island": ISLAND,
    "islands": rf"{ISLAND}(?:(?:, | and ){ISLAND})+",
    "cells": rf"{BLOCK}(?: and {BLOCK})*|\d+ cells, the first of them at {BLOCK}",
    "subject": "it is|they are|that is|that cell is|those cells are",
    "colour": "land|sea",
    **dict.fromkeys(("land", "sea", "square", "pool"), BLOCK),
}
SO = ", so <subject> <colour>"
DEDUCTIONS = {
    "around_a_one": "<island> is whole by itself, so the cells next to it are <colour>",
    "between_two_numbers": "<cells> lies between <islands>" + SO,
    "finished_island": "<island> is finished, so the cells next to it are <colour>",
    "only_way_to_grow": "<island> can grow only into <cells>" + SO,
    "only_way_for_the_sea": "the sea at <sea> can join the rest only through <cells>" + SO,
    "no_pool": "sea at <cells> would complete a 2×2 pool" + SO,
    "out_of_reach": "no island can reach <cells>" + SO,
    "only_way_to_a_number": "the land at <land> can join a number only through <cells>" + SO,
    "last_cell": "both places for the last cell of <island> are next to <cells>" + SO,
    "sea_must_connect": "(?:land at|the sea cannot get to) <cells>(?: would cut the sea in two)?" + SO,
    "just_enough_room": "<island> has only just enough room, so it takes <cells>",
    "only_island_in_reach": "only <island> can reach the land at <land>, and only through <cells>" + SO,
    "only_island_for_a_square": "only <island> can keep the 2×2 square at <square> from being a pool,"
    " and only through <cells>" + SO,
    "every_shape_covers": "every shape of <island> covers <cells>" + SO,
    "every_shape_touches": "every shape of <island> is next to <cells>" + SO,
    "leave_the_sea_joined": "every way to finish <island> without cutting the sea"
    " (?:covers(?=.*land$)|is next to(?=.*sea$)) <cells>" + SO,
    "suppose": "suppose that <cells> is <colour>",
}
CONTRADICTIONS = {
    "between_two_numbers": "<islands> would be joined",
    "finished_island": "<island> would be too big",
    "only_way_to_grow": "<island> could not grow",
    "only_way_for_the_sea": "the sea at <sea> would be shut in",
    "no_pool": "there would be a 2×2 pool at <pool>",
    "out_of_reach": "no island could reach the land at <land>",
    "only_way_to_a_number": "the land at <land> could not join a number",
    "last_cell": "<island> would be too big with either of its last cells",
    "sea_must_connect": "the sea at <sea> would be cut off from the rest",
    "just_enough_room": "<island> would have too little room",
}


def cells_in(text):
    spans = re.findall(r"rows? (\d+)(?: to (\d+))?, columns? (\d+)(?: to (\d+))?", text)
    return [
        cell
        for top, bottom, first, last in spans
        for cell in product(
            range(int(top) - 1, int(bottom or top)), range(int(first) - 1, int(last or first))
        )
    ]


def check(puzzle, step):
    form = CONTRADICTIONS[step.params["rule"]] if not step.cells else DEDUCTIONS[step.technique]
    pattern = re.sub(r"<(\w+)>", lambda name: f"(?P<{name[1]}>{PARTS[name[1]]})", form)
    match = re.fullmatch(pattern, step.text[0].lower() + step.text[1:-1])
    assert match, step
    said, cited = match.groupdict(), {mark[:2]: mark[2] for mark in step.because}
    fixed = sorted(mark[:2] for mark in step.cells)
    assert {("land", "sea")[mark[2]] for mark in step.cells} <= {said.get("colour", "land")}, step
    if "subject" in said:
        assert said["subject"].endswith("are") == (len(fixed) > 1), step
    if said.get("cells", "")[:1].isdigit():
        assert (int(said["cells"].split()[0]), cells_in(said["cells"])) == (len(fixed), fixed[:1]), step
    elif "cells" in said:
        assert sorted(cells_in(said["cells"])) == fixed, step
    patches = regions(cell for cell, value in cited.items() if value == 0)
    for island in re.findall(ISLAND, step.text.lower()):
        (home,) = cells_in(island)
        assert home in step.clues and cited[home] == 0, step
        assert island.split()[1].replace("?", "-1") == str(puzzle.clues[home]), step
        if "next to it" in step.text or "lies between" in step.text or "grow only" in step.text:
            (patch,) = (patch for patch in patches if home in patch)
            assert all(neighbours(cell) & set(patch) for cell in fixed), step
    for name, value, count in ("land", 0, 1), ("sea", 1, 1), ("pool", 1, 4):
        if name in said:
            cells = cells_in(said[name])
            assert [cited.get(cell) for cell in cells] == [value] * count, step
    if "square" in said:
        cells = cells_in(said["square"])
        assert len(cells) == 4 and list(cells[0]) == step.params["goal"], step
    return step.params.get("rule"), step.technique


def test_every_sentence_agrees_with_its_cells():
    reported = next(iter(fg.read(URL)))
    small = [puzzle for puzzle, _ in small_puzzles("nurikabe", 2, 150)]
    ragged = fg.Nurikabe(np.pad([[4]], 4))
    cornered = fg.Nurikabe([[0, 0, 0, 4], [0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0]])
    seen = set()
    for puzzle in reported, ragged, cornered, *varied_nurikabe(), *small:
        for step in fg.explain(puzzle):
            if step.technique == "what_if":
                seen |= {check(puzzle, link) for link in step.chain}
                ((row, column, value),) = step.cells
                cell, ending = f"row {row + 1}, column {column + 1}", step.chain[-1].text[1:-1]
                supposed, proved = ("sea", "land") if value == 0 else ("land", "sea")
                assert step.text.startswith(f"If {cell} were {supposed}, ")
                assert step.text.endswith(f"{ending}; so {cell} is {proved}.")
            elif step.technique in TECHNIQUES:
                seen.add(check(puzzle, step))
    assert {technique for rule, technique in seen if rule is None} == {*TECHNIQUES, "suppose"}
    assert {rule for rule, _ in seen if rule} == set(CONTRADICTIONS)
