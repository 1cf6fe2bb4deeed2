"""Records in blocks, against Python's reader and writer. CI also runs these with bounds checks built in."""

import gzip
import io
import json
import random

import numpy as np
import pytest

import fastgrid as fg
from fastgrid.core.puzzles import Puzzles
from fastgrid.formats.io.texts import texts_of
from fastgrid.formats.reading import Located, read_located, read_texts
from fastgrid.formats.records import jsonl
from fastgrid.formats.records.block_lines import records as written
from fastgrid.formats.records.blocks import Text
from fastgrid.parsing.lines import Lines

pytestmark = pytest.mark.filterwarnings(
    "error::pytest.PytestUnraisableExceptionWarning"
)  # a failed assertion

VALUES = [
    0,
    1,
    2,
    -1,
    -2,
    31,
    32,
    255,
    10**6,
    10**6 + 1,
    2**31,
    10**30,
    True,
    None,
    1.0,
    2.5,
    0.1 + 0.2,
    1e-5,
]
VALUES += [
    1e22,
    "",
    "1",
    "nurikabe",
    "é\u2028\x85\x7f\x01😀/",
    'a"\\\n\t',
    "\ud800",
    [],
    [0],
    [[]],
    [0, 1],
    [1, 2],
]
VALUES += [[[1, 1]], {}, {"a": [1, {"b": None}], "c": -0.0}, ["#.", ".#"], "#?.", ["#fff", "#000"]]
KEYS = ["kind", "id", "width", "height", "rows", "columns", "clues", "solution", "state", "givens", "palette"]
KEYS += ["fastgrid.types", "version", "title", "Rows", "cols", "data", "problem", "content", "é"]
BITS = [bytes([byte]) for byte in b'[]{},:"\\ \t0129-.eE#?a\0\x1a\x7f\x80\xc2\xe0\xed\xf4\xff']
BITS += [
    b"00",
    b"-0",
    b".0",
    b"null",
    b"0.50",
    b"0.00001",
    b"1e5",
    b"NaN",
    b"\\u0041",
    b"\\ud83d",
    b"\\udE00",
    b"\\/",
    b"[0]",
]
BITS += [b'"seed":1,', b'"id":2,', b'"\\u0069d":3,', b'"m":{"a":1,"a":2},', b"\xef\xbb\xbf", b"\xed\xa0\x80"]
BITS += [b"\xc0\x80", b"\xe0\x80\x80", b"\xf4\x90\x80\x80", b'"f":123456789.1234567,', b'"g":0.0001,']


@pytest.fixture(scope="module")
def records():
    rng, found = np.random.default_rng(1), []
    for height, width, values in [
        (1, 1, 2),
        (2, 2, 2),
        (3, 5, 2),
        (12, 2, 2),
        (2, 40, 2),
        (3, 3, 3),
        (4, 6, 5),
    ]:
        picture = rng.integers(values, size=(height, width))
        puzzle = fg.Nonogram.from_grid(picture, meta={"id": f"p{width}", "seed": 1, "score": 2.25})
        found += [puzzle, puzzle._replace(state=np.where(picture, picture, -1), meta={})]
        found += [puzzle._replace(givens=np.where(picture, -1, 0))] * (width == 5)
    found += [*fg.generate("nurikabe", 4, count=2, seed=1, jobs=1), fg.Nurikabe([[-1, 0, 12345]])]
    return [puzzle.as_record() for puzzle in found]


def spelt(record, rng):
    options = {"separators": rng.choice([(",", ":"), (", ", ": "), (" ,\t", " : ")])}
    options |= {"ensure_ascii": rng.random() < 0.5, "sort_keys": rng.random() < 0.3}
    return json.dumps(record, **options).encode(errors="surrogatepass")


def mutated(record, rng):
    record = json.loads(json.dumps(record))
    for _ in range(rng.choice([0, 1, 1, 2])):
        holder, key = record, rng.choice([*record, rng.choice(KEYS), "note"])
        while isinstance(inner := holder.get(key) if holder is record else holder[key], list) and inner:
            if rng.random() < 0.25:
                break
            holder, key = inner, rng.randrange(len(inner))
        if rng.random() < 0.25 and (holder is not record or key in record):
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(rng.choice(VALUES)))
    if isinstance(record.get("solution"), list) and rng.random() < 0.15:
        record["solution"] = [[".#abc".find(cell) for cell in str(row)] for row in record["solution"]]
    line = bytearray(spelt(record, rng))
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.choice([1, rng.randrange(len(line) + 1), max(len(line) - rng.randrange(30), 0)])
        line[at : at + rng.choice([0, 0, 1, 2, 1000])] = rng.choice([*BITS, b""])
    return bytes(line) + b"\n"


def told(item):
    if isinstance(item, fg.InputError):
        return str(item)
    return item.line, "".join(jsonl.write([item.puzzle])).encode(errors="backslashreplace")


def compare(data):
    """Return how many records went into blocks."""
    text, quick, count = Text("file", 1, data.count(b"\n"), data), [], 0
    alone = (Text("file", number, 1, line) for number, line in enumerate(data.splitlines(True), 1))
    expected = [item for line in alone for item in line.one_by_one()]
    for part in text.parsed():
        if not isinstance(part, Puzzles):
            quick.append(told(part))
            continue
        twins = expected[len(quick) : len(quick) + len(part)]
        assert all(isinstance(twin, Located) for twin in twins), twins
        engine = fg.core.kinds.engine_named(part.kind)
        assert part.packed().tobytes() == engine.pack([twin.puzzle for twin in twins]).tobytes()
        lines, count = bytes(written(part).data).splitlines(True), count + len(part)
        assert [told(Located("", 0, part[at]))[1] for at in range(len(part))] == lines
        quick += zip(part.line_numbers.tolist(), lines, strict=True)
    assert quick == [told(item) for item in expected]
    return count


@pytest.mark.parametrize("seed", range(3))
def test_mutated_records_read_as_python_reads_them(records, seed):
    rng = random.Random(seed)
    lines = [mutated(rng.choice(records), rng) for _ in range(2500)]
    assert 500 < compare(b"".join(lines)) < 2000


def test_every_spelling_of_a_sound_record_goes_into_a_block(records):
    rng = random.Random(0)
    more = {"title": "é\x7f😀\n", "n": [{"a": 0.1 + 0.2}, True, None]}
    lines = [spelt(record | rng.choice([{}, more]), rng) + b"\n" for record in records for _ in range(8)]
    assert compare(b"".join(lines)) == len(lines)


def test_a_record_may_end_anywhere(records):
    for record in (records[3], records[10], records[-2]):
        line = jsonl.dumps(record | {"title": "é😀", "x": "\x01"}).encode()
        assert [compare(line[:end] + b"\n") for end in range(len(line) + 1)] == [0] * len(line) + [1]


@pytest.mark.parametrize(
    ("record", "taken"),
    [
        ({"kind": "nonogram", "rows": [[]] * 1024, "columns": [[]] * 1024}, 1),
        ({"kind": "nonogram", "rows": [[]] * 1025, "columns": [[]]}, 0),
        ({"kind": "nonogram", "rows": [[1] * 5000], "columns": [[10**6] * 500]}, 1),
        ({"kind": "nonogram", "palette": ["#fff", "#000"], "rows": [[]] * 1024, "columns": [[]] * 1024}, 1),
        ({"kind": "nonogram", "palette": ["#fff", "#000"], "rows": [[[10**6, 1]] * 900], "columns": [[]]}, 1),
        ({"kind": "nurikabe", "clues": [[0] * 256] * 256}, 1),
        ({"kind": "nurikabe", "clues": [[999_999_999] * 256]}, 1),
        ({"kind": "nurikabe", "clues": [[0] * 257]}, 0),
        ({"kind": "nurikabe", "clues": [[0]]}, 1),
        ({"kind": "nurikabe", "clues": [[0]], "title": "\x85" * 3000}, 1),
        ({"kind": "nurikabe", "clues": [[0]], "title": "é\x01" * 3000}, 1),
        ({"kind": "nurikabe", "clues": [[0]], **{f"k{n}": n for n in range(70)}}, 0),
        ({"kind": "nurikabe", "clues": [[0]], "deep": json.loads("[" * 60 + "]" * 60)}, 0),
    ],
)
def test_the_densest_records_fit_their_arrays(record, taken):
    line = json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
    assert compare(line * 3) == 3 * taken
    assert compare(b'{"kind":"nurikabe","clues":[[0]]}\n' + line) == 1 + taken


@pytest.mark.parametrize("live", [False, True])
def test_texts_have_the_lines_of_their_stream(live):
    rng = random.Random(2)
    for _ in range(300):
        data = bytes(rng.choices(b"ab\r\n", k=rng.randrange(30)))
        stream = io.BytesIO(data)
        texts = list(texts_of(lambda size, stream=stream: stream.read(rng.randint(1, 5)), live))
        assert all(text.endswith(b"\n") for text in texts)
        assert b"".join(texts).decode().splitlines() == [line for _, line in Lines(io.BytesIO(data))]


@pytest.mark.parametrize("damage", ["none", "mark", "returns", "cut", "gzip", "cut gzip", "list", "cut list"])
def test_a_file_reads_as_it_would_line_by_line(records, tmp_path, damage):
    lines = [jsonl.dumps(record | {"pad": "x" * n}) for n in range(0, 900, 30) for record in records]
    lines[200:200] = ["", "{", "[]"]
    if "list" in damage:
        lines = ["[", *(f"{line}," for line in lines[:199]), " ]", "[", *lines[199:], "]"]
    data = ("\r\n" if damage == "returns" else "\n").join(lines).encode()
    data = b"\xef\xbb\xbf" + data if damage == "mark" else gzip.compress(data) if "gzip" in damage else data
    (path := tmp_path / "p.jsonl").write_bytes(data[: -len(data) // 3] if "cut" in damage else data)
    expected = []
    with open(path, "rb") as file:
        try:
            for number, item in jsonl.read(Lines(file)):
                expected.append((number, item.cause if isinstance(item, fg.InputError) else item))
        except fg.InputError as error:
            expected.append((error.line, error.cause))
    assert any(isinstance(item, Text) for item in read_texts(path))
    found = [(x.line, x.puzzle if isinstance(x, Located) else x.cause) for x in read_located(path)]
    assert found == expected


def test_a_file_of_empty_lists_holds_no_puzzles():
    with pytest.raises(fg.InputError, match="holds no puzzles"):
        list(fg.read(io.BytesIO(b"[]\n" * 20)))
