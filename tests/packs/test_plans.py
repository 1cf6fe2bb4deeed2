"""A plan's limits, and the files that it reads."""

import json
import resource

import numpy as np
import pytest
from PIL import Image

import fastgrid as fg

SECTION = '[[section]]\nkind = "nonogram"\nsize = 5\ncount = 1\n'


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


PAST_A_LIMIT = {
    "dotted key": ("\n" + "a." * 30_000 + "a = 1", "line 2: a dotted key is past the limit of 8"),
    "quoted parts": ("\"a\" . 'b'." * 30_000 + "a = 1", "a dotted key is past"),
    "header": ("[" + "a." * 30_000 + "a]", "a dotted key is past"),
    "inline table": ("x = '''a''''\ny = {" + "a." * 30_000 + "a = 1}", "line 2: a dotted key is past"),
    "sections": ("[[section]]\n" * 30_000, "30,000 sections are past the limit of 1,000"),
    "bytes": (SECTION * 30_000, "past a plan's limit of 1 MiB"),
    "number": ("seed = 0x" + "f" * 100_000, "a number is past the limit"),
    "nesting": ("seed = " + "[" * 100_000, "nested past the limit"),
    "title": (f'{SECTION}title = "{"a " * 100_000}"', "the title is past the limit"),
    "paths": (f"{SECTION}exclude = {['a'] * 100_000}", "past the limit of 1,000 paths"),
    "counts": (
        '[[section]]\nfrom = "absent"\ncount = 5000\n' * 900,
        "section 201, key count: the pack is past",
    ),
    "scores": (f"{SECTION}score = [-1e308, 1e308]", "key score"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_plan_past_a_limit_is_refused(name, tmp_path):
    (tmp_path / "plan.toml").write_text(PAST_A_LIMIT[name][0])
    with pytest.raises(fg.InputError, match=PAST_A_LIMIT[name][1]):
        fg.pack(tmp_path / "plan.toml")


@pytest.mark.parametrize("name", ["dotted key", "sections"])
def test_the_refusal_takes_little_time_and_memory(name, cli, tmp_path):
    (tmp_path / "plan.toml").write_text(PAST_A_LIMIT[name][0])
    done = cli("pack", "plan.toml", preexec_fn=capped)
    assert done.returncode == 2 and PAST_A_LIMIT[name][1] in done.stderr


def test_dots_in_strings_and_comments_are_no_keys(tmp_path):
    dots = "a." * 20 + "z" * 200
    text = f'book.title = "\\"{dots}"  # {dots}\n{SECTION}title = """\n{dots}"""\n{SECTION}title = \'{dots}\''
    (tmp_path / "plan.toml").write_text(text)
    assert [puzzle.meta["section"] for puzzle in fg.pack(tmp_path / "plan.toml")] == [dots] * 2


def test_exclude(tmp_path):
    keys = {"kind": "nonogram", "size": 6, "count": 4, "seed": 1}
    fg.write(first := fg.pack({"section": [keys]}), path := tmp_path / "first.jsonl")
    assert not set(first) & set(fg.pack({"section": [keys | {"exclude": [path, path]}] * 2}))


@pytest.mark.parametrize(
    "output",
    [["art/1.png"], ["art/{n}.png"], ["art/credit.txt", "--to", "non"], ["art/pets/x.webp", "--to", "png"]],
)
def test_the_art_of_a_plan_is_never_overwritten(output, cli, tmp_path):
    (tmp_path / "art/pets").mkdir(parents=True)
    (tmp_path / "art/credit.txt").write_text("Mine")
    for name in ("1.png", "pets/x.webp"):
        Image.fromarray(np.uint8(255 * np.tri(60))).save(tmp_path / "art" / name)
    keys = {"kind": "nonogram", "size": 15, "count": 1, "style": "pictures", "art": "art"}
    (tmp_path / "plan.toml").write_text(
        "[[section]]\n" + "".join(f"{k} = {json.dumps(keys[k])}\n" for k in keys)
    )
    done = cli("pack", "plan.toml", "-o", *output)
    assert done.returncode == 2 and "would overwrite the input" in done.stderr
