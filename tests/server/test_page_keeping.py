"""Nothing that is done on the page is lost, and puzzles get in and out of it."""

import gzip
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import cell, choose, drop, new_board, paste, says, values

STAIRS = fg.Nonogram.from_grid(["#..", "##."], meta={"title": "Stufen ü"})


def written(puzzles, format):
    fg.write(puzzles, file := io.BytesIO(), format=format)
    return file.getvalue()


def shows(page, cells):
    page.wait_for_function(
        "want => String([...document.querySelectorAll('.cell')].map(cell => cell.dataset.value)) == want",
        arg=cells,
    )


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
        lambda: (page.click("#kept"), page.locator("#entries li > :first-child").nth(1).click()),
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
        page.select_option("#format", format)
        with page.expect_download() as download:
            page.click("#download")
        assert download.value.suggested_filename == f"nonogram.{format}"
        path = download.value.path()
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
    puzzles = [fg.Nonogram.from_grid(np.ones((1, side)), meta={"section": "A"}) for side in (1, 2, 3)]
    drop(page, "pack.jsonl.gz", gzip.compress(written(puzzles, "jsonl")))
    shows(page, [-1])
    cell(page, 0, 0).click()
    says(page, "Solved")
    page.click("#later")
    cell(page, 0, 1).click()
    page.reload()
    shows(page, [-1, 1])
    expect(page.locator("#which option")).to_have_text(["1 of 3 A ✓", "2 of 3 A …", "3 of 3 A"])
    page.select_option("#which", index=2)
    shows(page, [-1] * 3)


@pytest.mark.parametrize(
    ("name", "content", "type"),
    [("a.png", b"junk", "image/png"), ("a.gz", b"\x1f\x8bjunk", ""), ("a.txt", b"1" * 1_100_000, "")],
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
    assert puzzle.title not in page.inner_text("main")
    page.locator(".cell").nth(int(puzzle.solution.argmax())).click()
    says(page, f"Solved! It shows: {puzzle.title}")
    expect(page.locator("#title")).to_contain_text(puzzle.title)
