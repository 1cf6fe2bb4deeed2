"""Files that other programs wrote."""

import pytest

import fastgrid as fg

REFUSED = {
    "triangular": "triddler.g triddler.xml",
    "ambiguous": "puzzlekit-nonogram.txt ver-hor.json",
}


def test_every_sample_is_read_or_refused_by_name(shared):
    causes = {name: cause for cause, names in REFUSED.items() for name in names.split()}
    for path in (shared / "formats").glob("*/*"):
        errors = []
        puzzles = list(fg.read(path, on_error=errors.append))
        if path.name in causes:
            assert [causes[path.name] in error.cause for error in errors] == [True], path
        else:
            assert puzzles, path
            assert not errors, path
        assert all(fg.check(p, p.solution).solved for p in puzzles if p.solution is not None), path


@pytest.mark.parametrize(
    "names",
    [
        "non/dancer.non non/dancer-entity.non cwd/dancer.cwd nonpack/three.nonpack "
        "webpbn-xml/spec-example.pbn "
        "webpbn-xml/doctype-entity-free.xml janko/nonogram-solution-only.txt",
        "non/skid.non cwd/skid.cwd",
        "puzzlink/issues.txt puzzlink/variants.txt pzprv3/nonogram-3w10h-solved.txt",
        "puzzlink/pzprjs.txt pzprv3/nonogram-6x6-solved.txt",
        "janko/nurikabe-bare.txt janko/puzzlekit-nurikabe.txt",
        "taai/icga2020-question.txt taai/icga2020-solution.txt",
        "taai/taai2017-question.txt taai/taai2017-solution.txt",
    ],
)
def test_one_puzzle_in_several_formats(shared, names):
    assert len({next(fg.read(shared / "formats" / name)) for name in names.split()}) == 1


def test_puzzlekit_when_it_is_named(shared):
    dancer = list(fg.read(shared / "formats/non/dancer.non"))
    assert list(fg.read(shared / "formats/janko/puzzlekit-nonogram.txt", format="puzzlekit")) == dancer


@pytest.mark.parametrize(
    "name",
    [
        "puzzlink/pzprjs.txt",
        "puzzlink/cspuz.txt",
        "tatham/non-square.txt",
        "tatham/givens.txt",
        "tatham/empty-lines.txt",
    ],
)
def test_we_write_what_they_wrote(shared, tmp_path, name):
    fg.write(fg.read(shared / "formats" / name), tmp_path / "copy", format=name.split("/")[0])
    assert (tmp_path / "copy").read_text() == (shared / "formats" / name).read_text()


@pytest.mark.parametrize(
    ("name", "size", "colours"),
    [
        ("non/nonny-colour-2x2.non", (2, 2), 4),
        ("non/nonny-colour-tree.non", (10, 10), 3),
        ("nonpack/suffix-colour.non", (4, 3), 2),
        ("olsak-g/acorn.g", (50, 35), 4),
        ("olsak-g/alladin.g", None, 7),
        ("olsak-g/bird2.g", None, 2),
        ("olsak-g/rose.g", None, 7),
        ("olsak-g/spaceShuttle.g", (20, 35), 2),
        ("webpbn-xml/empty-lines.xml", None, 2),
        ("webpbn-xml/two-puzzles.pbn", None, 2),
    ],
)
def test_a_colour_sample_is_unique(shared, name, size, colours):
    *_, puzzle = fg.read(shared / "formats" / name)
    assert size in (None, (puzzle.width, puzzle.height))
    assert len(puzzle.palette) == 1 + colours
    assert fg.solve(puzzle).status == "unique"
