import json
import re
from pathlib import Path

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.engine.catalogue import FOLDER, languages, values_of

TRANSLATIONS = ["de", "es", "fr"]
ENGLISH_WORDS = re.compile(r"\b(the|is|row|column|and|cell|sea|blank|red|black)\b|[{}]", re.I)


def shipped(code):
    return json.loads(Path(FOLDER, f"{code}.json").read_text("utf-8"))


def values_by_template(code):
    return {
        (section, name): set(values_of(template)) if isinstance(template, str) else len(template)
        for section, templates in shipped(code).items()
        for name, template in templates.items()
    }


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_has_every_template_with_the_same_values(code):
    assert languages() == sorted(["en", *TRANSLATIONS])
    assert values_by_template(code) == values_by_template("en")
    assert "model-translated" in shipped(code)["about"]["source"]


def test_the_manual_lists_the_values_of_every_template():
    manual, listed, section = Path(__file__).parents[2] / "docs/languages.md", {}, None
    for first, names, values in re.findall(r"^\|(.*?)\| (.*) \| `(.*)` \|$", manual.read_text("utf-8"), re.M):
        section = first.strip(" `") or section
        listed |= {(section, name): set(values.split()) for name in names.split(", ")}
    assert listed == {key: own for key, own in values_by_template("en").items() if own and own != 2}


@pytest.mark.parametrize("code", TRANSLATIONS)
@pytest.mark.parametrize(
    ("kind", "options"), [("nonogram", {}), ("nonogram", {"colours": 3}), ("nurikabe", {})]
)
def test_steps_hints_and_faults_change_only_their_words(code, kind, options):
    for puzzle in fg.generate(kind, 10, count=3, seed=1, difficulty="hard", **options):
        steps, wrong = fg.explain(puzzle, language=code), (puzzle.solution == 0).astype(np.int8)
        assert [step.cells for step in steps] == [step.cells for step in fg.explain(puzzle)]
        texts = [link.text for step in steps for link in (step, *step.chain)]
        texts += [fg.hint(puzzle, wrong, language=code).text]
        texts += [fault.message for fault in fg.check(puzzle, wrong, language=code).faults]
        assert not list(filter(ENGLISH_WORDS.search, texts))


def test_solve_gives_its_reason_in_the_language(cli):
    record = {"rows": [[1], [1]], "columns": [[1], [2]]}
    reason = "die Zeilen ergeben zusammen 2, die Spalten aber 3"
    result = fg.solve(record, language="de")
    assert result.reason == result.fault.message == reason
    lines = cli("solve", "-", "--json", "--language=de", stdin=f"{json.dumps(record)}\n" * 3).stdout
    assert [json.loads(line)["reason"] for line in lines.splitlines()] == [reason] * 3
    hard = fg.Nonogram.from_grid(np.random.default_rng(1).random((80, 80)) < 0.4)
    assert fg.solve(hard, timeout=0, language="es").reason == "se agotó el tiempo"
    with pytest.raises(fg.InputError, match="no catalogue for 'zz'"):
        fg.solve({"rows": [[1]], "columns": [[1]]}, language="zz")
