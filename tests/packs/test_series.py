"""Volumes that repeat no subject, and sections that rise through sizes and levels."""

import pytest

import fastgrid as fg
from fastgrid.nonogram.art.titles import translations

PICTURES = {"kind": "nonogram", "style": "pictures", "theme": "animals", "size": 14, "count": 4}
NOISE = {"kind": "nonogram", "size": ["12", 6, "9x8"], "count": 12}


def pack(*sections, **top):
    return fg.pack({"section": list(sections), **top}, jobs=1)


def values(puzzles, key="subject"):
    return [puzzle.meta[key] for puzzle in puzzles]


def without(puzzle, *keys):
    return fg.from_record({key: value for key, value in puzzle.as_record().items() if key not in keys})


@pytest.fixture(scope="module")
def first():
    return pack(PICTURES)


def test_a_grid_shrinks_to_its_picture_and_is_graded_so():
    puzzles = pack(PICTURES | {"theme": "travel", "count": 12, "difficulty": "easy"})
    assert any(puzzle.width != puzzle.height for puzzle in puzzles)
    for puzzle in puzzles:
        cells, grade = puzzle.solution, fg.grade(puzzle)
        assert cells[0].any() and cells[-1].any() and cells[:, 0].any() and cells[:, -1].any()
        assert (grade.status, grade.level, grade.score) == ("unique", "easy", puzzle.meta["score"])


@pytest.mark.parametrize("lost", [(), ("subject",), ("subject", "credit", "generator"), ("title",)])
def test_exclude_keeps_out_subjects_at_any_size(first, lost, tmp_path):
    fg.write([without(puzzle, *lost) for puzzle in first], path := tmp_path / "one.jsonl")
    larger = PICTURES | {"size": 15}
    assert set(values(first)) & set(values(pack(larger)))
    for second in (pack(larger, exclude=[path]), pack(larger | {"exclude": path})):
        assert not set(values(first)) & set(values(second))


def test_exclude_keeps_out_puzzles_of_files_too(tmp_path, caplog):
    fg.write(made := pack(NOISE), tmp_path / "all.jsonl")
    fg.write(made[:9], used := tmp_path / "used.jsonl")
    assert pack({"from": tmp_path / "all.jsonl"}, exclude=used) == made[9:]
    assert "is a copy of an excluded one" in caplog.text and not set(pack(NOISE, exclude=used)) & set(
        made[:9]
    )


def test_two_files_do_not_repeat_a_subject(first, tmp_path, caplog):
    fg.write(first, tmp_path / "new.jsonl")
    fg.write(
        [without(p, "subject") for p in pack(PICTURES | {"size": 15, "count": 6})], tmp_path / "old.jsonl"
    )
    subjects = values(pack({"from": tmp_path / "new.jsonl"}, {"from": tmp_path / "old.jsonl"}))
    assert (
        6 <= len(set(subjects)) == len(subjects) < 10 and "has the subject of an earlier one" in caplog.text
    )


def test_skip_and_titles(first, tmp_path, caplog):
    keys = {"skip": [first[0].title.upper(), "Elefant", "Spyder"], "titles": {first[1].title: "Mine"}}
    fg.write(first, tmp_path / "one.jsonl")
    for section in (PICTURES, {"from": tmp_path / "one.jsonl"}):
        titles = {puzzle.meta["subject"]: puzzle.title for puzzle in pack(section | keys)}
        assert first[0].meta["subject"] not in titles and titles[first[1].meta["subject"]] == "Mine"
        if section is PICTURES:
            assert "'Spyder'; did you mean spider?" in caplog.text and "Elefant" not in caplog.text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (PICTURES | {"skip": [3]}, "key skip: a subject must be text"),
        (PICTURES | {"titles": ["Cat"]}, "key titles: it must be a table"),
        (PICTURES | {"art": []}, "key art: the art must be one, or a list"),
        (NOISE | {"skip": "Cat"}, "key skip: it is for pictures"),
        (NOISE | {"size": []}, "key size: it must be a size, or a list"),
        (NOISE | {"difficulty": ["easy", "tough"]}, "key difficulty: the difficulty must be"),
    ],
)
def test_bad_keys(keys, words):
    with pytest.raises(fg.InputError, match=words):
        pack(keys)


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
def test_a_section_rises_through_sizes_and_levels(kind):
    puzzles = pack(NOISE | {"kind": kind, "difficulty": ["medium", "easy"]})
    assert [puzzle.width for puzzle in puzzles] == [6] * 4 + [9] * 4 + [12] * 4
    assert values(puzzles, "level") == ["easy"] * 6 + ["medium"] * 6
    assert values(puzzles, "score") == sorted(values(puzzles, "score"))


def test_a_range_of_scores_is_held_to_its_levels():
    scores = values(pack(keys := NOISE | {"difficulty": ["easy", "medium"]}), "score")
    puzzles = pack(keys | {"score": [scores[0], scores[-1] + 2]})
    assert set(values(puzzles, "level")) <= {"easy", "medium"} and {p.width for p in puzzles} == {6, 9, 12}
    assert values(puzzles, "score") == sorted(values(puzzles, "score")) and len(puzzles) == 12


def test_a_level_that_runs_out_gives_way_to_another():
    puzzles = pack(PICTURES | {"count": 8, "difficulty": ["medium", "hard"]})
    assert len(puzzles) == 8 and values(puzzles, "level").count("hard") < 4


def test_several_outputs_hold_one_pack(cli, tmp_path):
    (tmp_path / "plan.toml").write_text('[[section]]\nkind = "nonogram"\nsize = [5, 7]\ncount = 4')
    assert cli("pack", "plan.toml", "-o", "a.pdf", "-o", "a.jsonl", "-o", "a.nonpack").returncode == 0
    assert list(fg.read(tmp_path / "a.jsonl")) == list(fg.read(tmp_path / "a.nonpack"))
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert "named for two outputs" in cli("pack", "plan.toml", "-o", "b.jsonl", "-o", "./b.jsonl").stderr
    (tmp_path / "two.toml").write_text('exclude = ["a.jsonl"]\n' + (tmp_path / "plan.toml").read_text())
    assert "would overwrite the input" in cli("pack", "two.toml", "-o", "b.pdf", "-o", "a.jsonl").stderr
    assert not (tmp_path / "b.pdf").exists()


def test_the_books_language_gives_the_titles_but_not_the_subjects(first, tmp_path):
    fg.write(first, tmp_path / "one.jsonl")
    for section in (PICTURES, {"from": tmp_path / "one.jsonl"}):
        keys = section | {"skip": first[0].title}
        english, spanish = pack(keys), pack(keys, book={"language": "es"})
        assert values(spanish) == values(english) and first[0].meta["subject"] not in values(spanish)
        assert values(spanish, "title") == [translations()["es"][puzzle.title] for puzzle in english]
