"""The style pictures, and levels for one picture."""

import io
import json
import pickle
import sys
from fractions import Fraction

import numpy as np
import pytest
from fastapi.testclient import TestClient
from PIL import Image

import fastgrid as fg
from fastgrid.core.subjects import subject_named
from fastgrid.nonogram.art import fontawesome
from fastgrid.nonogram.art.titles import translations
from fastgrid.nonogram.picture.renditions import _FINE, _sums_between
from fastgrid.server.app import make_app
from fastgrid.server.limits import Limits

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
    return art.path_of(next(subject for subject in art.drawings if subject.name == name))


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
    assert len({subject.title for subject in art.drawings}) == len(art.drawings) > 500
    assert [subject.name for subject in art.drawings if not art.path_of(subject).is_file()] == []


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
    assert by_title["Ell"].meta["credit"].startswith("Shapes by The tests, MIT. Copyright © The tests\n")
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


def numbers(puzzle):
    return sum(map(len, [*puzzle.rows, *puzzle.columns])) / (puzzle.width + puzzle.height)


def has_margin(puzzle):
    return not all(len(line) for lines in (puzzle.rows, puzzle.columns) for line in (lines[0], lines[-1]))


def iconify(path, icons, **info):
    icons = {name: {"body": body} for name, body in icons.items()}
    path.write_text(json.dumps({"prefix": path.stem, "info": info, "icons": icons}))
    return path


def comb(teeth, height=14):
    prongs = "".join(f"M{1 + at * 13 / (teeth - 1)} 1h1v{height}h-1z" for at in range(teeth))
    return f'<path d="M1 1h14v2H1z{prongs}"/>'


def test_a_picture_is_stretched_to_the_edges_or_else_comes_later(tmp_path):
    art = iconify(tmp_path / "set.json", {"rake": comb(5, 6), "comb": comb(5, 11), "gate": comb(4)})
    for seed in range(4):
        batch = pictures(20, 3, art=art, seed=seed)
        assert [has_margin(puzzle) for puzzle in batch] == [False, False, True] and batch[2].title == "Rake"
    assert sum(map(has_margin, pictures(12, 60))) <= 6


def test_plain_subjects_come_last_and_richer_art_is_named(tmp_path, caplog):
    art = iconify(tmp_path / "set.json", {"ell": ELL, "arch": ARCH, "comb": comb(5), "gate": comb(4)})
    assert set(titles(pictures(25, 2, art=art))) == {"Comb", "Gate"} and not caplog.text
    batch = pictures(25, 4, art=art, jobs=2)
    assert [numbers(puzzle) >= 2 for puzzle in batch] == [True, True, False, False]
    assert caplog.text.count("emojione-monotone") == 1
    assert pictures(25, art=art, start=int(batch.indices[3]))[0] == batch[3]


def test_several_sets_take_turns_and_give_the_best_drawing_of_a_subject(cli, tmp_path):
    one = iconify(tmp_path / "one.json", {"fence": ELL, "comb": comb(5)}, name="One")
    two = iconify(tmp_path / "t,wo.json", {"fence": comb(6), "comb": comb(3), "gate": comb(4)}, name="Two")
    batch = pictures(25, 3, art=[one, two])
    assert {p.title: p.meta["credit"][:3] for p in batch} == {"Comb": "One", "Gate": "Two", "Fence": "Two"}
    assert batch[1].title == "Gate"
    flags = ["--style=pictures", "--size=25", "--seed=1", "--count=3", "--json", "--art", one, "--art", two]
    lines = cli("generate", "nonogram", *flags).stdout.splitlines()
    assert list(map(json.loads, lines)) == [puzzle.as_record() for puzzle in batch]


def test_variants_are_one_subject(tmp_path):
    names = [
        "elf",
        "man-elf",
        "woman-elf-medium-dark-skin-tone",
        "person-elf-light",
        "man-elf-tone2",
        "elf-outline",
    ]
    art = iconify(tmp_path / "set.json", {name: comb(3 + at) for at, name in enumerate(names)})
    assert [(p.title, p.meta["subject"]) for p in pictures(20, art=art)] == [("Elf", "elf")]
    with pytest.raises(fg.ImpossibleError, match="only 1 subject "):
        pictures(20, 2, art=art)


@pytest.mark.parametrize(
    ("info", "name", "cause"),
    [
        ({"license": {"title": "CC BY-SA 4.0", "spdx": "CC-BY-SA-4.0"}}, "CC-BY-SA-4.0", "share alike"),
        ({"license": {"title": "CC BY-NC 4.0"}}, "CC-BY-NC-4.0", "commercial"),
        ({"license": {"title": "GPL", "spdx": "GPL-3.0-or-later"}}, "GPL-3.0-or-later", "share alike"),
        ({"license": "CC-BY-ND-4.0"}, "CC-BY-ND-4.0", "adaptations"),
        ({"license": {"spdx": "CC0-1.0"}, "category": "Logos"}, "CC0-1.0", "logos"),
    ],
)
def test_a_binding_licence_must_be_accepted_by_name(tmp_path, info, name, cause):
    art = iconify(tmp_path / "set.json", {"comb": COMB}, **info)
    for accepted in (None, "MIT"):
        with pytest.raises(fg.InputError, match=rf"set\.json: .*{cause}.*--accept-licence {name}"):
            pictures(art=art, accept_licence=accepted)
    assert (
        pictures(art=art, accept_licence=name)[0] == pictures(art=art, accept_licence=["x", name.lower()])[0]
    )


def test_a_folders_credit_may_name_a_binding_licence(cli, folder):
    (folder / "credit.txt").write_text("Mine, under CC BY-NC-SA 4.0. " + "More terms. " * 200)
    flags = ["generate", "nonogram", "--style=pictures", "--art", folder, "--json"]
    assert "forbids commercial use and requires that you share alike" in cli(*flags).stderr
    assert cli(*flags, "--accept-licence=CC-BY-NC-SA-4.0").stdout.count("More terms.") == 200


def test_a_credit_has_what_its_licence_asks_for(colour_set):
    credit = pictures()[0].meta["credit"]
    assert "Copyright 20" in credit and "https://creativecommons.org/licenses/by/4.0/" in credit
    assert "this permission notice shall be included" in pictures(art=colour_set)[0].meta["credit"]


def test_colours_are_on_white_all_used_and_told_apart(tmp_path):
    fills = ["#777", "#999", "#bbb", "#e02020", "#f03030", "#fafafa"]
    bars = "".join(
        f'<path fill="{fill}" d="M{1 + 2 * at} 1h2v{14 - at}h-2z"/>' for at, fill in enumerate(fills)
    )
    speck = '<path fill="#00f" d="M5 5h.5v.5H5z"/>'
    art = iconify(tmp_path / "set.json", {"bars": f'<path fill="#f7f5f0" d="M0 0h16v16H0z"/>{bars}{speck}'})
    puzzle = pictures(10, art=art, colours=6)[0]
    assert sorted(colour.name for colour in puzzle.palette) == ["grey", "red", "white"]
    assert puzzle.palette[0].rgb == "#ffffff" and np.unique(puzzle.solution).tolist() == [0, 1, 2]
    assert puzzle.meta["score"] == fg.grade(puzzle).score


@pytest.mark.parametrize(("side", "suffix"), [(24, "png"), (120, "png"), (500, "gif"), (192, "jpg")])
def test_enlarged_pixel_art_is_taken_at_its_own_size(tmp_path, side, suffix):
    sprite = np.tril(np.ones((12, 12), np.uint8))
    sprite[6:10, 1:4] = 0
    path = tmp_path / f"sail.{suffix}"
    Image.fromarray(255 - 255 * sprite).resize((side, side), Image.Resampling.NEAREST).save(path)
    assert np.array_equal(fg.picture(path).solution, sprite)
    assert np.array_equal(pictures(30, art=tmp_path)[0].solution, np.pad(sprite, 9))


def test_a_plain_or_smooth_shape_is_no_pixel_art():
    down, across = np.ogrid[:200, :200]
    for shape in ((down >= 100) | (across < 50), (down - 100) ** 2 + (across - 100) ** 2 < 80**2):
        assert fg.picture(Image.fromarray(~shape)).width == 30


def test_every_default_title_is_translated():
    english = {drawing.title for drawing in fontawesome.FontAwesomeArt().drawings}
    assert len(set(map(subject_named, english))) == len(english)
    assert {code: set(titles) for code, titles in translations().items()} == dict.fromkeys(
        ("de", "fr", "es"), english
    )


def test_a_language_changes_titles_and_steps_alone(cli):
    english, german = (pictures(count=3, steps=True, language=code) for code in (None, "de-AT"))
    assert titles(german) == [translations()["de"][title] for title in titles(english)] != titles(english)
    assert [(p, p.meta["subject"]) for p in german] == [(p, p.meta["subject"]) for p in english]
    steps = [step.as_dict() for step in fg.explain(german[0], language="de")]
    assert pickle.loads(pickle.dumps(german))[0].meta["steps"] == steps != english[0].meta["steps"]
    done = cli("generate", "nonogram", "--style=pictures", "--size=15", "--seed=1", "--language=de", "--json")
    assert json.loads(done.stdout)["title"] == german[0].title
    with pytest.raises(fg.InputError, match="no catalogue for 'xx'"):
        pictures(language="xx")


def test_the_server_takes_a_languages_code_but_never_a_path():
    client = TestClient(make_app(Limits()))
    order = {"kind": "nonogram", "style": "pictures", "width": 15, "seed": 1}
    (record,) = client.post("/generate", json=order | {"language": "fr"}).json()["puzzles"]
    assert record["title"] == translations()["fr"][pictures()[0].title]
    assert "one of the codes" in client.post("/generate", json=order | {"language": "./de.json"}).text
