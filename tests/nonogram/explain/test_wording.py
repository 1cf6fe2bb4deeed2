"""Every sentence, read back, is true of the position in which it is said, and names what its step does."""

import re
from functools import cache
from itertools import groupby

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.palette import usual_palette

PLACES = r"(?:rows?|columns?) \d+(?:(?:, | and | to )\d+)*"
PLACE = r"row (?P<row>\d+), column (?P<column>\d+)"
RUN = r"the (?:(?P<ordinal>first|second|third|fourth|fifth|\d+th) )?(?:(?P<colour>[a-z]+) )?(?P<length>\d+)"
BLANK = rf"so (?P<fixed>{PLACES}) (?P<verb>is|are) blank"
ORDINALS = "first", "second", "third", "fourth", "fifth", *(f"{number}th" for number in range(6, 21))
FORMS = {
    "empty_line": "the clue is 0, so every cell is blank",
    "full_line": "the clue (?P<clue>.+) takes up the whole (?P<whole>row|column), so it fits only one way",
    "finished_line": f"every run is in place, {BLANK}",
    "overlap": f"{RUN} covers (?P<stretch>{PLACES}) wherever it starts",
    "finished_run": f"{RUN} at (?P<stretch>{PLACES}) is finished, {BLANK}",
    "gap_too_small": f"the gap at (?P<stretch>{PLACES}) is too small for any run that could go there",
    "out_of_reach": f"no run can reach (?P<fixed>{PLACES})",
    "all_placements_agree": "every way to place (?P<clue>.+?) (?P<effects>(?:fills|makes|leaves) .+)",
    "rule_out": "(?P<exclusions>.+ cannot be .+)",
}


@cache
def placements(runs, size):
    """Return every filling of a line, each with the start of each run."""
    if not runs:
        return [((0,) * size, ())] if size >= 0 else []
    (length, colour), gap, found = runs[0], len(runs) > 1 and runs[1][1] == runs[0][1], []
    for start in range(size - length + 1):
        head = (0,) * start + (colour,) * length + (0,) * gap
        for cells, starts in placements(runs[1:], size - len(head)):
            found.append((head + cells, (start, *(len(head) + later for later in starts))))
    return found


class Reading:
    """A position, as the values that each cell can still have."""

    def __init__(self, puzzle):
        self.puzzle, palette = puzzle, puzzle.palette
        self.names = ["blank", *([colour.name for colour in palette[1:]] if palette else ["filled"])]
        self.options = np.ones((puzzle.height, puzzle.width, len(self.names)), bool)
        self.seen = set()

    def read(self, step, in_chain=False):
        self.seen.add((step.technique, in_chain))
        if step.chain:
            self.read_proof(step)
        elif step.technique == "crossing":
            self.read_crossing(step)
        elif step.technique == "suppose":
            assert self.mark(f"Suppose that {PLACE} is (?P<colour>.+)\\.", step.text) == step.cells[0]
        elif step.clues:
            self.read_line(step)
        for row, column, value in step.cells:
            assert self.options[row, column].sum() > 1 and self.options[row, column, value], step
            self.options[row, column] = np.arange(len(self.names)) == value
        for row, column, value in step.params.get("excluded", ()):
            self.options[row, column, value] = False

    def mark(self, pattern, text):
        said = re.fullmatch(pattern, text)
        return int(said["row"]) - 1, int(said["column"]) - 1, self.names.index(said["colour"])

    def read_proof(self, step):
        before, supposed = self.options.copy(), None
        for link in step.chain:
            if link.technique == "suppose":
                outer, (supposed,) = self.options.copy(), link.cells
            self.read(link, True)
            if link.technique == "contradiction":
                self.options, ending = outer, link.text[0].lower() + link.text[1:-1]
            elif link.technique == "rule_out" and not link.clues:
                assert self.mark(f"So {PLACE} is not (?P<colour>.+)\\.", link.text) == supposed
        self.options, ((row, column, value),) = before, step.cells
        where = f"row {row + 1}, column {column + 1}"
        if supposed is None:
            assert step.text == f"With the other colours ruled out, {where} is {self.names[value]}."
        else:
            so = f"so {'it' if supposed[:2] == (row, column) else where} is {self.names[value]}"
            assert self.mark(f"If {PLACE} were (?P<colour>[a-z]+), {ending}; {so}\\.", step.text) == supposed

    def line(self, kind, index):
        """Return a line's runs, its options, and the placements that these allow."""
        clue = (self.puzzle.rows if kind == "row" else self.puzzle.columns)[index]
        runs = clue if self.puzzle.palette else tuple((length, 1) for length in clue)
        options = self.options[index] if kind == "row" else self.options[:, index]
        rows = options.tolist()
        fitting = [
            (cells, starts)
            for cells, starts in placements(runs, len(options))
            if all(allowed[value] for allowed, value in zip(rows, cells, strict=True))
        ]
        return runs, options, fitting

    def read_crossing(self, step):
        form = (
            f"At {PLACE}, the row allows only (.+), and the column only (.+); so it is (?P<colour>blank)\\."
        )
        assert (self.mark(form, step.text),) == step.cells
        row, column, _ = step.cells[0]
        across, down = map(self.values, re.fullmatch(form, step.text).groups()[2:4])
        assert (across, down) == (step.params["row"], step.params["column"]) and {*across} & {*down} == {0}
        assert all(cells[column] in across for cells, _ in self.line("row", row)[2])
        assert all(cells[row] in down for cells, _ in self.line("column", column)[2])

    def values(self, text):
        return [self.names.index(name) for name in re.split(", | or ", text)]

    def read_line(self, step):
        ((kind, index),) = step.clues
        runs, options, fitting = self.line(kind, index)
        clue = " ".join(str(length) for length, _ in runs)
        if self.puzzle.palette:
            clue = ", ".join(f"{length} {self.names[colour]}" for length, colour in runs)
        name = f"{kind.capitalize()} {index + 1}"
        if step.technique == "contradiction":
            assert step.text == f"{name} could not hold its clue {clue or 0}." and not fitting, step
            return

        def places(text):
            found = []
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", text):
                found += range(int(first) - 1, int(last or first))
            assert text.split()[0] == ("column" if kind == "row" else "row") + "s" * (len(found) > 1), step
            return found

        said = re.fullmatch(f"{name}: {FORMS[step.technique]}\\.", step.text).groupdict()
        marks = sorted((mark[kind == "row"], mark[2]) for mark in step.params.get("excluded", step.cells))
        fixed, known = [at for at, _ in marks], [row.argmax() if row.sum() == 1 else -1 for row in options]
        stretch = places(said["stretch"]) if "stretch" in said else range(len(known))
        colour = self.names.index(said.get("colour") or self.names[1])
        assert said.get("clue", clue) == clue and said.get("whole", kind) == kind, step
        if "stretch" in said:
            assert (stretch[0], stretch[-1]) == (step.params["first"], step.params["last"]), step
        if "fixed" in said:
            assert marks == [(at, 0) for at in places(said["fixed"])], step
            assert said.get("verb") in (None, "are" if len(marks) > 1 else "is"), step
        if step.technique in ("empty_line", "full_line", "overlap", "gap_too_small"):
            assert fixed == [at for at in stretch if known[at] < 0], step
        if step.technique != "rule_out":
            assert all(cells[at] == value for cells, _ in fitting for at, value in marks), step
        match step.technique:
            case "empty_line":
                assert not runs, step
            case "full_line":
                assert len(placements(runs, len(known))) == 1, step
            case "finished_line":
                assert tuple((len([*run]), value) for value, run in groupby(known) if value > 0) == runs, step
            case "overlap":
                alike = [j for j, run in enumerate(runs) if run == (int(said["length"]), colour)]
                which = alike[ORDINALS.index(said["ordinal"] or "first")]
                assert which == step.params["run"] and bool(said["ordinal"]) == (len(alike) > 1), step
                for _, starts in fitting:
                    assert starts[which] <= stretch[0] <= stretch[-1] < starts[which] + runs[which][0], step
            case "finished_run":
                assert [known[at] for at in stretch] == [colour] * int(said["length"]), step
                assert set(fixed) <= {stretch[0] - 1, stretch[-1] + 1}, step
                for _, starts in fitting:
                    assert runs[starts.index(stretch[0])] == (len(stretch), colour), step
            case "gap_too_small":
                assert all(known[at] <= 0 for at in stretch), step
                assert all(known[at] >= 0 for at in (stretch[0] - 1, stretch[-1] + 1) if 0 <= at < len(known))
            case "all_placements_agree":
                told = []
                for effect in said["effects"].split(", and "):
                    where, value = re.fullmatch(rf"[a-z]+ ({PLACES}) ?([a-z]*)", effect).groups()
                    told += [(at, self.names.index(value or "filled")) for at in places(where)]
                assert sorted(told) == marks, step
            case "rule_out":
                parts = [part.split(" cannot be ") for part in said["exclusions"].split("; ")]
                told = [(at, v) for where, names in parts for at in places(where) for v in self.values(names)]
                assert sorted(told) == marks, step
                assert all(cells[at] != value for cells, _ in fitting for at, value in marks), step


@pytest.mark.parametrize("colours", [1, 2, 3])
def test_every_sentence_is_true_of_its_position(colours):
    palette, seen = usual_palette(colours) if colours > 1 else None, set()
    puzzles = [fg.Nonogram.from_grid([[1, 0] * 7 + [0, 1], [0] * 16, [1] * 16], palette=palette)]
    for level in fg.Level:
        puzzles += fg.generate("nonogram", 10, count=12, seed=1, colours=colours, difficulty=level)
    for puzzle in puzzles:
        reading = Reading(puzzle)
        for step in fg.explain(puzzle):
            reading.read(step)
        assert (reading.options.argmax(2) == puzzle.solution).all()
        seen |= reading.seen
    alone = {*FORMS, "what_if"} - {"rule_out"} | ({"crossing", "elimination"} if palette else set())
    linked = {"suppose", "contradiction", *(["rule_out"] if palette else ["overlap", "gap_too_small"])}
    assert seen >= {(name, False) for name in alone} | {(name, True) for name in linked}


@pytest.mark.parametrize(
    ("which", "word"),
    [(2, "second"), (6, "6th"), (11, "11th"), (13, "13th"), (21, "21st"), (22, "22nd"), (23, "23rd")],
)
def test_ordinals(which, word):
    picture = np.array([[1, 1, 0] * 24, [0] * 72])
    state = picture.copy()
    state[0, 3 * which - 3 : 3 * which - 1] = -1
    text = f"Row 1: the {word} 2 covers columns {3 * which - 2} and {3 * which - 1} wherever it starts."
    assert fg.hint(fg.Nonogram.from_grid(picture), state).text == text
