"""The page with no server, in a folder of a plain static host."""

import json
import runpy
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import cell, downloaded, new_board, saved, says, shows, values

ROOT = Path(__file__).parents[2]
BUILDER = runpy.run_path(ROOT / "embed/builder/page.py")  # here, `embed` names this folder of tests
LEVELS = [fg.Nonogram.from_grid(["##"]), fg.generate("nurikabe", 5, seed=1)[0]]


class Host(SimpleHTTPRequestHandler):
    """It knows only the media types that every host does."""

    def guess_type(self, path):
        usual = str(path).endswith((".html", ".css", ".js", ".svg"))
        return super().guess_type(path) if usual else "application/octet-stream"

    def log_message(self, *_):
        pass


@pytest.fixture
def publish(built, tmp_path):
    """Lay out the page with some puzzles in a folder of the host, and return its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=tmp_path)) as server:

        def put(folder, puzzles):
            fg.write(puzzles, pack := tmp_path / "levels.jsonl")
            records = BUILDER["records_of"](pack) if puzzles else []
            BUILDER["lay_out"](tmp_path / folder, built("js"), records, pack.name)
            return f"http://127.0.0.1:{server.server_port}/{folder}/"

        Thread(target=server.serve_forever, daemon=True).start()
        yield put
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, failures = context.new_page(), []
        page.on("pageerror", failures.append)
        page.on("response", lambda reply: reply.status < 400 or failures.append(reply.url))
        yield page
    assert not failures


def test_a_pack_is_played_hinted_and_explained_and_may_grow(page, publish):
    page.goto(publish("games/one", LEVELS))
    cell(page, 0, 0).drag_to(cell(page, 0, 1))
    page.click("#onward")
    steps = fg.explain(LEVELS[1])
    page.click("#hint")
    says(page, fg.hint(LEVELS[1], np.where(LEVELS[1].clues, 0, -1)).text)
    page.click("#understand")
    says(page, f"Step 1 of {len(steps)}. {steps[0].text}")
    page.goto(publish("games/one", [*LEVELS, fg.Nurikabe([[1, 0]])]))
    expect(page.locator("#which option")).to_have_text(["1 of 3 ✓", "2 of 3", "3 of 3"])
    with new_board(page):
        page.click("#new")
    page.click("#levels")
    expect(page.locator("#which option")).to_have_count(3)
    page.goto(publish("games/two", []))
    expect(page.locator(".cell")).to_have_count(100)
    assert saved(page) == []


def test_puzzles_are_made_drawn_and_shared_and_what_needs_a_server_is_hidden(page, publish, browser):
    page.goto(publish("games/no pack", []))
    expect(page.locator(".cell")).to_have_count(100)
    with new_board(page):
        page.select_option("#colours", "3")
    page.click("#share")
    link, (made,) = page.input_value("#link"), fg.read(downloaded(page, "json").path())
    assert (fg.solve(made).status, len(made.palette)) == ("unique", 4)
    assert page.locator("#format option").count() == 1 and page.is_hidden("#puzzlink")
    page.keyboard.press("Escape")
    with browser.new_page() as friend:
        friend.goto(link)
        friend.click("#board.play")
        assert friend.inner_text(".rows") == page.inner_text(".rows")
        friend.click("#edit")
        says(friend, "Unique")
        assert values(friend) == made.solution.ravel().tolist()
        assert all(map(friend.is_hidden, ("#load", "#mend", "#levels", "[href=docs]")))
    assert "Pictures" not in page.inner_text("#style")


def test_the_links_of_earlier_releases_open(page, publish):
    address = publish("page", LEVELS)
    page.goto(address)
    shows(page, [-1, -1])
    for link in json.loads((ROOT / "tests/stored/page-0.2.0.json").read_text("utf-8"))["links"]:
        page.goto(address + link["link"])
        expect(page.locator("#title")).to_have_text(link["title"])


@pytest.mark.parametrize("text", ["", '{"rows": [[1]]}\n', json.dumps({"clues": [[0] * 101]})])
def test_a_bad_pack_is_refused_before_anything_is_built(tmp_path, text):
    pytest.importorskip("Cython")
    (pack := tmp_path / "bad.jsonl").write_text(text)
    command = [sys.executable, "-m", "embed.builder", "page", tmp_path / "site", "--pack", pack]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "bad.jsonl" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert not (tmp_path / "site").exists()
