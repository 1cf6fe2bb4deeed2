"""The style pictures, and levels for one picture."""

import io
import json
import pickle
import sys
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

import fastgrid as fg
from fastgrid.nonogram.art import fontawesome
from fastgrid.nonogram.picture.renditions import _FINE, _sums_between

ELL = '<path d="M1 1h5v9h9v5H1z"/>'
ARCH = '<path d="M1 1h14v14h-4V6H5v9H1z"/>'
COMB = '<path d="M1 1h14v3H5v2h10v3H5v3h10v3H1z"/>'
BLOCK = '<rect x="2" y="2" width="12" height="12"/>'


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">{body}</svg>'


def pictures(side=15, count=1, **options):
    return fg.generate("nonogram", side, count=count, **{"seed": 1, "jobs": 1, "style": "pictures"} | options)


def titles(puzzles):
    return [puzzle.meta["title"] for puzzle in puzzles]


def icon(name):
    art = fontawesome.FontAwesomeArt()
    return art.path_of(next(subject for subject in art.subjects if subject.name == name))


@pytest.fixture
def folder(tmp_path):
    """Three subjects, a copy of one, a lump and a blank."""
    bodies = {"set_square": ELL, "ways in/arch": ARCH, "comb": COMB, "twin": COMB, "box": BLOCK, "void": ""}
    (tmp_path / "art/ways in").mkdir(parents=True)
    for name, body in bodies.items():
        (tmp_path / f"art/{name}.svg").write_text(svg(body))
    (tmp_path / "art/credit.txt").write_text("Drawn for\nthis test")
    return tmp_path / "art"


@pytest.fixture
def colour_set(tmp_path):
    def painted(shape, colour):
        return {"body": f'<g fill="{colour}">{shape}</g><path fill="#00f" d="M1 1h4v4H1z"/>'}

    icons = {"ell": painted(ELL, "#f00"), "arch": painted(ARCH, "#0a0"), "ell-outline": painted(COMB, "#f00")}
    icons |= {"arrow-up": painted(COMB, "#f80"), "acme": painted(COMB, "#888"), "plain": {"body": COMB}}
    info = {"name": "Shapes", "author": {"name": "The tests"}, "license": {"title": "MIT"}}
    categories = {"Brand / Logo": ["acme"], "Doors & Gates": ["arch"]}
    path = tmp_path / "shapes.json"
    path.write_text(json.dumps({"prefix": "shapes", "info": info, "categories": categories, "icons": icons}))
    return path


def test_every_default_subject_exists_and_has_its_own_title():
    art = fontawesome.FontAwesomeArt()
    assert len({subject.title for subject in art.subjects}) == len(art.subjects) > 500
    assert [subject.name for subject in art.subjects if not art.path_of(subject).is_file()] == []


@pytest.mark.parametrize("level", [None, "easy", "medium", "hard", "expert"])
def test_each_is_unique_needs_no_guess_and_has_its_level(level):
    batch = pictures(count=5, difficulty=level)
    assert len(set(titles(batch))) == 5 and fg.check_many(batch, batch.solutions).all()
    for puzzle in batch:
        grade = fg.grade(puzzle)
        assert (fg.solve(puzzle).status, grade.guessing) == ("unique", False)
        assert (grade.level, grade.score) == (level or puzzle.meta["level"], puzzle.meta["score"])
        assert puzzle.meta["level"] == grade.level and "CC BY 4.0" in puzzle.meta["credit"]
        assert "art=fontawesome-6." in puzzle.meta["generator"]


def test_a_seed_fixes_the_stream():
    batch = pictures(count=12)
    records = list(map(fg.Puzzle.as_record, batch))
    assert list(map(fg.Puzzle.as_record, pictures(count=12, jobs=3))) == records
    assert list(map(fg.Puzzle.as_record, pictures(count=3, start=int(batch.indices[9])))) == records[9:]
    assert list(map(fg.Puzzle.as_record, pickle.loads(pickle.dumps(batch)))) == records
    assert titles(pictures(count=3, seed=2)) != titles(batch[:3])
    assert titles(pictures(count=3, exclude=batch[:9])) == titles(batch[9:])


def test_running_out_says_how_many_there_are():
    with pytest.raises(fg.ImpossibleError, match=r"of the theme tools at 15x15, level easy.*no theme") as e:
        pictures(count=10**9, theme="Tools", difficulty="easy")
    there_are = int(str(e.value).split("only ")[1].split()[0])
    assert len(set(titles(pictures(count=there_are, theme="tools", difficulty="easy", seed=9)))) == there_are
    with pytest.raises(fg.ImpossibleError, match=f"only {there_are} subjects"):
        pictures(count=there_are + 1, theme="tools", difficulty="easy")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"theme": "pets"}, fg.InputError, "no theme 'pets'; the themes are animals, buildings"),
        ({"colours": 3}, fg.InputError, "default art is black and white.*fluent-emoji-flat"),
        ({"density": 0.5}, fg.InputError, "no density"),
        ({"style": "blobs", "theme": "food"}, fg.InputError, "for the style pictures"),
        ({"art": "no such place"}, fg.InputError, "no such place: cannot be opened"),
        ({"side": 201}, fg.InputError, "limit of 200"),
        ({"side": 5}, fg.ImpossibleError, "no subjects at 5x5.*a larger size"),
    ],
)
def test_bad_requests(options, error, message):
    with pytest.raises(error, match=message):
        pictures(**options)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    fontawesome._installed.cache_clear()
    monkeypatch.setitem(sys.modules, "fontawesomefree", None)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    for call in (pictures, lambda: fg.picture(io.BytesIO(svg(ELL).encode()))):
        with pytest.raises(fg.InputError, match=r"needs the art extra.*pip install"):
            call()


def test_a_folder_of_art(folder):
    batch = pictures(14, 3, art=folder)
    assert set(titles(batch)) - {"Comb", "Twin"} == {"Set square", "Arch"}
    assert batch[0].meta["credit"] == "Drawn for this test" and str(folder) not in batch.generator
    arch = pictures(14, art=folder, theme="ways in")[0]
    assert arch.solution.tolist() == [[1] * 14] * 5 + [[1] * 4 + [0] * 6 + [1] * 4] * 9
    with pytest.raises(fg.ImpossibleError, match="only 3 subjects"):
        pictures(14, 4, art=folder)
    (folder / "torn.svg").write_text("<svg>\n<path")
    with pytest.raises(fg.InputError, match=r"torn\.svg: not valid SVG.*line 2"):
        pictures(14, 9, art=folder)


def test_output_never_replaces_a_picture_of_the_art(cli, folder):
    comb = folder / "comb.svg"
    flags = ["--size", "14", "--style", "pictures", "--art", folder, "--to", "jsonl", "-o", comb]
    assert "would overwrite the input" in cli("generate", "nonogram", *flags).stderr
    assert comb.read_text() == svg(COMB)


def test_pixel_art_is_kept_as_drawn(tmp_path):
    sprite = np.tril(np.ones((9, 9), np.uint8))
    sprite[5:8, 1:4] = 0
    Image.fromarray(255 - 255 * sprite).save(tmp_path / "sail.png")
    cells = pictures(12, art=tmp_path)[0].solution
    assert np.array_equal(cells[cells.any(1)][:, cells.any(0)], sprite)


def test_an_iconify_set_in_colour(colour_set):
    by_title = {puzzle.meta["title"]: puzzle for puzzle in pictures(14, 2, art=colour_set, colours=3)}
    assert {title: [colour.rgb for colour in puzzle.palette] for title, puzzle in by_title.items()} == {
        "Ell": ["#ffffff", "#ff0000", "#0000ff"],
        "Arch": ["#ffffff", "#00aa00", "#0000ff"],
    }
    assert by_title["Ell"].meta["credit"] == "Shapes by The tests, MIT"
    assert {fg.solve(puzzle).status for puzzle in by_title.values()} == {"unique"}
    assert titles(pictures(14, art=colour_set, theme="Doors & Gates")) == ["Arch"]
    with pytest.raises(fg.ImpossibleError, match="only 2 subjects"):
        pictures(14, 3, art=colour_set, colours=3)


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"icons": {"cat": 1}}', '{"icons": {"cat": {"body": "<g"}}}']
)
def test_a_bad_set_is_named(tmp_path, text):
    (tmp_path / "set.json").write_text(text)
    with pytest.raises(fg.InputError, match=r"set\.json"):
        pictures(art=tmp_path / "set.json")


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_shards_hold_whole_records_and_go_on(cli, tmp_path, colour_set, format):
    command = ["generate", "nonogram", "--style=pictures", "--size=14", "--seed=1", f"--art={colour_set}"]
    command += ["--colours=3", "--shard-size=2", f"--to={format}", "-o", "set"]
    assert [cli(*command, f"--count={count}").returncode for count in (1, 2)] == [0, 0]
    expected = pictures(14, 2, art=colour_set, colours=3)
    assert list(map(fg.Puzzle.as_record, fg.read(tmp_path / "set"))) == list(
        map(fg.Puzzle.as_record, expected)
    )
    colour_set.write_text(colour_set.read_text().replace("#0a0", "#0b0"))
    assert "its art is shapes-" in cli(*command, "--count=2").stderr


def test_sums_between_edges_agree_with_exact_fractions():
    random = np.random.default_rng(1)
    values, edges = random.integers(0, 2, 9), np.sort(random.integers(-300, 11 * _FINE, (20, 5)))
    for row, sums in zip(edges.tolist(), _sums_between(values, edges).tolist(), strict=True):
        for low, high, found in zip(row, row[1:], sums, strict=False):
            start, end = Fraction(low, _FINE), Fraction(high, _FINE)
            exact = sum(v * max(min(end, at + 1) - max(start, at), 0) for at, v in enumerate(values.tolist()))
            assert Fraction(found, _FINE) == exact, (low, high)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_one_picture_at_a_level(level):
    puzzle, exact = (fg.picture(icon("dog"), 20, **o) for o in ({"difficulty": level}, {"givens": True}))
    grade = fg.grade(puzzle)
    assert (grade.level, grade.status, grade.guessing) == (level, "unique", False)
    assert puzzle.meta["changed"] == np.argwhere(puzzle.solution != exact.solution).tolist()
    assert len(puzzle.meta["changed"]) < 80


def test_a_level_out_of_reach_is_refused(cli, tmp_path):
    (tmp_path / "ell.svg").write_text(svg(ELL))
    done = cli("picture", "ell.svg", "--size=6", "--difficulty=expert")
    assert done.returncode == 2 and "ell.svg: no faithful puzzle of the image is expert" in done.stderr
    with pytest.raises(fg.InputError, match="does not go with givens"):
        fg.picture(tmp_path / "ell.svg", difficulty="easy", givens=True)
