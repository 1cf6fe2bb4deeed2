"""Nothing that is done on the page is lost, and puzzles get in and out of it."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import (
    cell,
    choose,
    downloaded,
    drop,
    new_board,
    paste,
    saved,
    says,
    shows,
    values,
    written,
)

STAIRS = fg.Nonogram.from_grid(["#..", "##."], meta={"title": "Stufen ü"})
BARS = [fg.Nonogram.from_grid(np.ones((1, side)), meta={"section": "A"}) for side in (1, 2, 3)]
STORED = Path(__file__).parents[1] / "stored"
FILL_DATABASE = """items => new Promise(done => {
    const opening = indexedDB.open("fastgrid.");
    opening.onsuccess = () => {
        const store = opening.result.transaction("large", "readwrite").objectStore("large");
        for (const [key, value] of Object.entries(items)) store.put(value, key);
        store.transaction.oncomplete = done;
    };
    opening.onupgradeneeded = () => opening.result.createObjectStore("large");
})"""


@pytest.mark.parametrize("view", ["play", "draw"])
def test_work_outlives_a_reload_leaving_and_new(page, address, view):
    page.click(f"#{view}")
    cell(page, 2, 1).drag_to(cell(page, 2, 6))
    work, clues = values(page), page.inner_text(".rows")
    assert work.count(1) == 6
    page.reload()
    shows(page, work)
    page.goto(f"{address}health")
    page.go_back()
    shows(page, work)
    for undo in (
        lambda: page.click("#undo"),
        page.go_back,
        lambda: (page.click("#kept"), page.click("#entries li > :first-child")),
    ):
        with new_board(page):
            page.click("#new")
        assert values(page) != work
        undo()
        shows(page, work)
        assert page.inner_text(".rows") == clues


def test_changing_a_menu_in_understand_keeps_the_game(page):
    cell(page, 0, 0).click()
    page.click("#understand")
    says(page, "Step 1")
    page.select_option("#difficulty", "hard")
    says(page, "Press New")
    page.click("#play")
    assert values(page)[0] == 1


def test_marks_made_while_a_puzzle_is_on_its_way_stay(page):
    held = []
    page.route("**/generate", lambda route: held.append(route))
    page.click("#new")
    cell(page, 0, 0).click()
    held[0].continue_()
    says(page, "is ready")
    assert values(page)[0] == 1
    with new_board(page):
        page.click("#new")
    assert len(held) == 1 and values(page)[0] == -1


def test_a_puzzle_goes_out_as_a_link_and_as_files(page, browser):
    paste(page, STAIRS)
    page.click("#share")
    expect(page.locator("#puzzlink")).to_be_visible()
    assert list(fg.read(page.get_attribute("#puzzlink", "href"))) == [STAIRS]
    for format in ("png", "non"):
        download = downloaded(page, format)
        assert download.suggested_filename == f"nonogram.{format}"
        path = download.path()
        assert Image.open(path).format == "PNG" if format == "png" else list(fg.read(path)) == [STAIRS]
    with browser.new_context() as elsewhere:
        (friend := elsewhere.new_page()).goto(link := page.input_value("#link"))
        expect(friend.locator("#title")).to_have_text("Stufen ü · 3×2")
        friend.goto(link[:-9])
        expect(friend.locator("#message")).to_have_class("bad")


def test_a_file_is_known_by_its_name_or_else_the_page_asks(page):
    drop(page, "stairs.nin", written(STAIRS, "nin"))
    expect(page.locator(".rows .clue")).to_have_text(["1", "2"])
    drop(page, "nonogram.txt", b"2\n1 1\n\n2\n1\n1\n")
    expect(page.locator("#loader-message")).to_contain_text("Rows or columns first?")
    page.click("text=Columns first >> nth=-1")
    expect(page.locator(".rows .clue")).to_have_text(["2", "1", "1"])


def test_a_pack_is_played_through_with_its_progress_kept(page):
    drop(page, "pack.jsonl.gz", gzip.compress(written(BARS, "jsonl")))
    shows(page, [-1])
    cell(page, 0, 0).click()
    says(page, "Solved")
    page.click("#onward")
    expect(page.locator("#undo")).to_be_disabled()
    cell(page, 0, 1).click()
    page.reload()
    shows(page, [-1, 1])
    expect(page.locator("#which option")).to_have_text(["1 of 3 A ✓", "2 of 3 A …", "3 of 3 A"])
    page.select_option("#which", index=2)
    shows(page, [-1] * 3)
    drop(page, "pack.jsonl.gz", gzip.compress(written([STAIRS, *BARS[::-1]], "jsonl")))
    expect(page.locator("#which option")).to_have_text(["1 of 4", "2 of 4 A", "3 of 4 A …", "4 of 4 A ✓"])


@pytest.mark.parametrize(
    ("name", "content", "type"),
    [
        ("a.png", b"junk", "image/png"),
        ("a.gz", b"\x1f\x8bjunk", ""),
        ("a.gz", gzip.compress(bytes(17 << 20), 1), ""),
    ],
    ids=["image", "gzip", "large"],
)
def test_a_bad_file_is_refused_in_a_users_words(page, name, content, type):
    page.click("#load")
    page.set_input_files("#file", {"name": name, "mimeType": type or "text/plain", "buffer": content})
    expect(page.locator("#loader-message")).to_have_class("bad")
    assert not any(word in page.inner_text("#loader-message") for word in ("body", "Pillow", "answer"))


def test_a_picture_shows_its_title_only_on_a_win(page):
    puzzle = choose(page, size=15, style="pictures")
    assert puzzle.title not in page.inner_text("main")
    paste(
        page,
        puzzle._replace(
            state=np.where(np.arange(225).reshape(15, 15) == puzzle.solution.argmax(), -1, puzzle.solution)
        ),
    )
    assert puzzle.title not in page.inner_text("main") + str(saved(page))
    page.locator(".cell").nth(int(puzzle.solution.argmax())).click()
    says(page, f"Solved! It shows: {puzzle.title}")
    expect(page.locator("#title")).to_contain_text(puzzle.title)
    assert saved(page)[0].startswith(puzzle.title)


@pytest.mark.parametrize("view", ["play", "draw"])
def test_two_tabs_share_their_moves_and_a_reset_is_undone_after_a_reload(page, address, view):
    page.click(f"#{view}")
    cell(page, 0, 0).click()
    (other := page.context.new_page()).goto(address)
    shows(other, values(page))
    cell(other, 5, 0).drag_to(cell(other, 5, 9))
    shows(page, values(other))
    cell(page, 9, 9).click()
    work = values(page)
    assert work.count(1) == 12
    page.click("#reset")
    page.reload()
    page.click("#undo")
    shows(page, work)
    shows(other, work)


def test_two_tabs_share_a_packs_progress_and_each_keeps_its_level(page, address):
    drop(page, "pack.jsonl", written(BARS, "jsonl"))
    shows(page, [-1])
    (other := page.context.new_page()).goto(address)
    other.click("#later")
    cell(other, 0, 0).drag_to(cell(other, 0, 1))
    says(other, "Solved")
    expect(page.locator("#which option").nth(1)).to_contain_text("✓")
    cell(page, 0, 0).click()
    page.click("#onward")
    shows(page, [-1] * 3)
    other.reload()
    shows(other, [1, 1])
    expect(other.locator("#which option")).to_have_text(["1 of 3 A ✓", "2 of 3 A ✓", "3 of 3 A"])


def test_undo_says_when_it_leaves_a_game_and_never_leaves_a_pack(page):
    cell(page, 0, 0).click()
    for _ in range(2):
        with new_board(page):
            page.click("#new")
    assert saved(page) == ["Nonogram 10×10 easy · begun"]
    page.click("#undo")
    says(page, "gone back to Nonogram 10×10")
    cell(page, 0, 0).click()
    drop(page, "pack.jsonl", written(BARS[1:], "jsonl"))
    shows(page, [-1, -1])
    cell(page, 0, 0).click()
    page.click("#undo")
    expect(page.locator("#undo")).to_be_disabled()


def test_a_full_store_is_told_of_and_caught_up_when_there_is_room(page):
    page.evaluate("""() => {
        for (let size = 1 << 23; size; size >>= 1)
            try { localStorage[`other ${size}`] = "x".repeat(size); } catch {}
    }""")
    cell(page, 0, 0).click()
    cell(page, 0, 1).click()
    expect(page.locator("#unsaved")).to_be_visible()
    page.evaluate(
        "Object.keys(localStorage).forEach(key => key.startsWith('other') && delete localStorage[key])"
    )
    cell(page, 0, 2).click()
    expect(page.locator("#unsaved")).to_be_hidden()
    page.reload()
    shows(page, [1] * 3 + [-1] * 97)


def test_a_large_pack_is_kept_outside_local_storage(page):
    pack = written(fg.generate("nonogram", 25, count=900, seed=1, style="blobs"), "jsonl")
    assert len(pack) > 1 << 20
    page.set_input_files("#file", {"name": "large.jsonl", "mimeType": "text/plain", "buffer": pack})
    page.select_option("#which", index=899)
    cell(page, 0, 1).click()
    page.reload()
    shows(page, [-1, 1] + [-1] * 623)
    assert page.text_content("#which :checked") == "900 of 900 …"
    assert page.evaluate("JSON.stringify(localStorage).length") < 20_000


def test_a_corrected_file_and_our_own_link_open_the_same_game(page):
    paste(page, STAIRS)
    cell(page, 0, 0).click()
    page.click("#share")
    expect(page.locator("#local")).to_be_visible()
    link = page.input_value("#link")
    page.keyboard.press("Escape")
    paste(page, STAIRS._replace(meta={"title": "Steps"}))
    assert (page.inner_text("#title"), saved(page)) == ("Steps · 3×2", ["Steps Nonogram 3×2 · begun"])
    page.click("#load")
    page.fill("#text", f" {link}\n")
    page.click("#open")
    expect(page.locator("#title")).to_have_text("Stufen ü · 3×2")
    assert values(page)[0] == 1


def test_only_downloads_that_hold_the_puzzle_are_offered(page, client):
    puzzle = fg.generate("nonogram", 5, seed=1, colours=3)[0]
    paste(page, puzzle)
    page.click("#share")
    expect(page.locator("#format")).to_be_visible()
    offered = page.evaluate("[...format.options].map(option => option.value)")
    assert {"png", "json"} < set(offered) and "puzzlink" not in offered
    assert all(client.post(f"/page/write/{name}", json=puzzle.as_record()).is_success for name in offered)
    refusal = client.post("/page/write/pdf", json=fg.Nonogram.from_grid(np.eye(2)).as_record()).json()[
        "error"
    ]
    assert "more than one solution" in refusal and "--" not in refusal


@pytest.mark.parametrize("path", sorted(STORED.glob("page-*.json")), ids=lambda path: path.stem)
def test_what_a_release_stored_opens_whole(page, address, path):
    """Each file has a browser's storage, with what that release showed for each entry and link."""

    def seen():
        clues = " ".join(filter(None, page.locator(".clue span, .cell").all_text_contents()))
        return page.inner_text("#title"), clues

    stored = json.loads(path.read_text("utf-8"))
    page.evaluate("items => (localStorage.clear(), Object.assign(localStorage, items), 0)", stored["storage"])
    page.evaluate(FILL_DATABASE, stored.get("database", {}))
    page.goto(f"{address}?again")
    shows(page, stored["entries"][0]["cells"])
    for at, entry in enumerate(stored["entries"]):
        page.evaluate("at => (kept.click(), entries.children[at].firstChild.click())", at)
        shows(page, entry["cells"])
        assert seen() == (entry["title"], entry["clues"])
        assert page.locator("#which option").all_text_contents() == entry["levels"]
        if "undone" in entry:
            page.click("#undo")
            shows(page, entry["undone"])
    for link in stored["links"]:
        with new_board(page):
            page.goto(address + link["link"])
        assert seen() == (link["title"], link["clues"])
