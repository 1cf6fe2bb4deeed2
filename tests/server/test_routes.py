import gzip
import io
import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from nonogram.oracle import dominoes
from PIL import Image, ImageDraw

import fastgrid as fg
from fastgrid.server import limits
from tests.nonogram.picture.test_svg import SLOW

from .conftest import serving

SMALL = {"id": "a", "rows": [[2], [1, 1]], "columns": [[2], [1], [1]], "state": ["#??", "???"]}
NURIKABE = {"clues": [[1, 0, 0], [0, 0, 0], [0, 5, 0]], "state": ["???", "#??", "???"]}
COLOUR = fg.Puzzle.as_record(fg.Nonogram.from_grid([[1, 2], [0, 2]]))
HARD = fg.Puzzle.as_record(dominoes(40))


def open_request(address, path, record):
    """Send a request, and leave its reply unread."""
    place, body = urlsplit(address), json.dumps(record).encode()
    link = socket.create_connection((place.hostname, place.port))
    link.sendall(
        b"POST %b HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b" % (path, len(body), body)
    )
    return link


def wait_until_running(client, count):
    deadline = time.monotonic() + 8  # sooner than a request's own timeout
    while client.get("/health").json()["running"] != count:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_listens_on_loopback(address):
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("route", ["solve", "check", "hint", "explain", "grade"])
def test_a_reply_is_what_the_command_prints(client, cli, route):
    records = SMALL, NURIKABE, COLOUR, fg.Puzzle.as_record(fg.generate("nonogram", 40, seed=1)[0])
    printed = cli(route, "-", "--json", stdin="".join(json.dumps(record) + "\n" for record in records)).stdout
    for record, line in zip(records, printed.splitlines(), strict=True):
        expected = json.loads(line)
        for key in ("wall_seconds", "cpu_seconds", "jobs", "fastgrid"):
            expected.pop(key, None)
        assert client.post(f"/{route}", json=record).json() == expected


def test_a_small_puzzle_that_is_not_quick_still_gets_its_verdict(client):
    assert client.post("/solve", json=fg.Puzzle.as_record(dominoes(8))).json()["status"] == "unique"
    rooks = client.post("/solve?limit=100", json={"rows": [[1]] * 4, "columns": [[1]] * 4}).json()
    assert (len(rooks["solutions"]), rooks["complete"]) == (24, True)
    assert client.post("/solve?timeout=0.1", json=HARD).json()["reason"] == "time ran out"


@pytest.mark.parametrize("order", [{"kind": "nurikabe", "steps": True}, {"kind": "nonogram", "colours": 3}])
def test_generating(client, order):
    order = order | {"width": 6, "height": 5, "count": 3, "seed": 4}
    assert client.post("/generate", json=order).json()["puzzles"] == list(
        map(fg.Puzzle.as_record, fg.generate(**order))
    )


def test_reading_text_and_pictures(client):
    assert client.post("/read", content="##.\n#.#\n").json()["puzzles"][0]["rows"] == SMALL["rows"]
    image, file = Image.new("L", (200, 100), 255), io.BytesIO()
    ImageDraw.Draw(image).ellipse((20, 10, 150, 90), 0)
    image.save(file, "PNG")
    record = client.post("/picture?longest=16", content=file.getvalue()).json()
    assert (record["width"], record["height"], client.post("/solve", json=record).json()["status"]) == (
        16,
        8,
        "unique",
    )


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/solve", "{", 400, "not valid JSON"),
        ("/solve", "[" * 100_000, 400, "nested too deeply"),
        ("/solve", b"\xff\xfe\xfd", 400, "not text"),
        ("/solve", {"rows": [[1]]}, 400, 'needs "columns"'),
        ("/solve?limt=1", SMALL, 400, "no parameter 'limt'"),
        ("/solve?limit=0", SMALL, 400, "at least 1"),
        ("/solve?timeout=-1", SMALL, 400, "0 or more"),
        ("/solve?timeout=nan", SMALL, 400, "must be a number"),
        ("/solve?limit=101", SMALL, 422, "limit of 100"),
        ("/grade?timeout=11", SMALL, 422, "limit of 10"),
        ("/hint", {"rows": [[]] * 101, "columns": [[]]}, 422, "side is past"),
        ("/check", {"rows": [[1]], "columns": [[1]]}, 400, "nothing to check"),
        ("/check", " " * (limits.BODY_BYTES + 1), 413, "1 MiB"),
        ("/generate", [], 400, '"kind" and "width"'),
        ("/generate", {"kind": "nonogram", "width": 5, "jobs": 9}, 400, "no option 'jobs'"),
        ("/generate", {"kind": "nonogram", "width": 101}, 422, "width is past"),
        ("/generate", {"kind": "nonogram", "width": 5, "count": 1001}, 422, "limit of 1,000"),
        ("/generate", {"kind": "nonogram", "width": 99, "count": 999}, 422, "limit of 1,000,000"),
        ("/generate", {"kind": "nonogram", "width": 2, "count": 999}, 422, "at most 14"),
        ("/generate?timeout=0", {"kind": "nurikabe", "width": 50}, 422, "time ran out"),
        ("/generate", {"kind": "nurikabe", "width": 5, "self": 1}, 400, "self"),
        ("/generate", {"kind": "nonogram", "width": 5, "self": 1}, 400, "self"),
        ("/read", "what is this?", 400, "the text, line 1"),
        ("/picture", "no image", 400, "image"),
        ("/nowhere", SMALL, 404, "/docs"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(client, path, body, status, words):
    reply = client.post(path, content=body if isinstance(body, (str, bytes)) else json.dumps(body))
    assert (reply.status_code, words in reply.json()["error"]) == (status, True), reply.text


def test_a_body_of_no_stated_length_is_limited_too(client):
    assert client.post("/solve", content=iter([b" " * 600_000] * 2)).status_code == 413


def test_a_hard_puzzle_blocks_no_one_and_stops_when_its_client_leaves(address, client):
    with open_request(address, b"/solve", HARD), open_request(address, b"/explain", HARD):
        wait_until_running(client, 2)
        assert client.post("/hint", json=SMALL).json()["step"]["cells"]
        assert client.get("/health").json()["running"] == 2
    wait_until_running(client, 0)


def test_overload_is_refused_while_quick_requests_go_on(address, client):
    with ExitStack() as stack:
        links = [
            stack.enter_context(open_request(address, b"/solve", HARD)) for _ in range(limits.LONG_AT_ONCE)
        ]
        wait_until_running(client, len(links))
        refusal = client.post("/solve", json=HARD)
        assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "1")
        assert client.post("/grade", json=SMALL).json()["level"] == "easy"
    wait_until_running(client, 0)


def test_the_limits_can_be_set_and_ctrl_c_ends_a_busy_server():
    with ExitStack() as links, serving("--max-side", "90", "--max-count", "2", "--max-seconds", "99") as url:
        assert "sides of 90, 99 seconds" in httpx.get(f"{url}openapi.json", trust_env=False).text
        with httpx.Client(base_url=url, trust_env=False) as client:
            assert (
                client.post("/generate", json={"kind": "nonogram", "width": 5, "count": 3}).status_code == 422
            )
            links.enter_context(open_request(url, b"/solve", HARD))
            wait_until_running(client, 1)


def test_a_port_in_use(address, cli):
    done = cli("serve", "--port", urlsplit(address).port)
    assert (done.returncode, "cannot listen on 127.0.0.1" in done.stderr) == (2, True)


def test_pictures_are_generated_from_the_default_art_alone(client, tmp_path):
    asked = {"kind": "nonogram", "width": 15, "count": 3, "seed": 4, "style": "pictures", "theme": "food"}
    expected = fg.generate("nonogram", 15, count=3, seed=4, style="pictures", theme="food")
    assert client.post("/generate", json=asked).json()["puzzles"] == list(map(fg.Puzzle.as_record, expected))
    refused = client.post("/generate", json=asked | {"art": str(tmp_path)})
    assert refused.is_client_error and "does not take art" in refused.text


def test_forced_and_mend(client):
    draft = {"rows": [[1], [1], [2]], "columns": [[1, 1], [2]], "solution": ["#.", ".#", "##"]}
    assert client.post("/forced", json=draft).json() == {"forced": ["#.", ".#", "##"]}
    assert client.post("/forced", json={"clues": [[1, 1]]}).json() == {"forced": None}
    loose = {"rows": [[1], [1]], "columns": [[1], [1]]}
    assert client.post("/forced", json=loose).json() == {"forced": ["??", "??"]}
    assert client.post("/mend?givens=true", json=loose).json()["rows"] == loose["rows"]
    mended = client.post("/mend", json=loose).json()
    assert len(mended["changed"]) == 1 and client.post("/solve", json=mended).json()["status"] == "unique"
    assert client.post("/mend?givens=perhaps", json=loose).status_code == 400
    assert client.post("/mend", json={"rows": [[1]], "columns": [[]]}).status_code == 422


def test_a_zipped_file_is_read_up_to_a_limit(client):
    reply = client.post("/read?name=a.jsonl.gz", content=gzip.compress(b'{"clues":[[1]]}'))
    assert reply.json()["puzzles"][0]["clues"] == [[1]]
    assert client.post("/read", content=gzip.compress(b" " * (limits.FILE_BYTES + 1))).status_code == 413


def test_a_slow_svg_keeps_its_timeout_while_others_are_served(client):
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(client.post, "/picture?timeout=2", content=SLOW)
        while client.get("/health").json()["running"] == 0:
            assert not slow.done()
        assert client.post("/solve", json={"rows": [[1]], "columns": [[1]]}).status_code == 200
        assert not slow.done()
    assert (slow.result().status_code, slow.result().json()["code"]) == (422, "stopped")


def test_solve_gives_its_reason_in_the_language(client):
    reply = client.post("/solve?language=de", json={"rows": [[1], [1]], "columns": [[1], [2]]}).json()
    assert reply["reason"] == "die Zeilen ergeben zusammen 2, die Spalten aber 3"


@pytest.mark.parametrize("route", ["solve", "check", "hint", "explain"])
def test_a_language_is_a_code_and_never_a_path(client, tmp_path, route):
    record = {"rows": [[1]], "columns": [[1]], "state": ["."]}
    (path := tmp_path / "own.json").write_text('{"common": {"sentence": "{text}!"}}')
    assert (
        client.post(f"/{route}?language=en-GB", json=record).json()
        == client.post(f"/{route}", json=record).json()
    )
    for language in (path, f"en-/../{path}", "zz", ""):
        reply = client.post(f"/{route}", params={"language": str(language)}, json=record)
        assert (reply.status_code, "must be one of the codes" in reply.text) == (400, True)


@pytest.mark.parametrize(
    ("text", "formats"),
    [
        ("2\n1 1\n\n2\n1\n1\n", ["rows-columns", "columns-rows"]),
        (",1,1,1\n2,,,\n2,,,\n", ["margins"]),
        ("#*\n*#\n", ["picture"]),
        (". . . .\n. 2 3 .\n. . . .\n", ["numbers"]),
        ("1,,\n,,\n", ["numbers"]),
        ("rows: 2,1\ncolumns: 1,1\n", ["labelled"]),
        ("no puzzle here", []),
    ],
)
@pytest.mark.parametrize("name", ["", "a.txt", "a.csv"])
def test_a_doubtful_file_is_refused_with_the_formats_that_read_it(client, name, text, formats):
    refusal = client.post(f"/read?name={name}", content=text).json()
    assert refusal.get("formats", []) == re.findall(r"--from ([a-z-]+)", refusal["error"]) == formats
    for format in formats:
        assert client.post(f"/read?from={format}", content=text).status_code == 200
