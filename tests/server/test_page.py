"""The page, in Chromium. With FASTGRID_SCREENSHOTS=FOLDER, each test leaves a picture of its end."""

import json
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import cell, choose, drop, paste, says, values


@pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
@pytest.mark.parametrize(
    "settings",
    [{"kind": "nonogram"}, {"kind": "nurikabe"}, {"colours": 3}],
    ids=["nonogram", "nurikabe", "colour"],
)
def test_playing_to_a_win(page, settings):
    touch = page.viewport_size["width"] < 500
    solution = fg.solve(choose(page, size=5, **settings)).solutions[0]
    for colour in range(1, solution.max() + 1):
        page.click(f"#pens [data-pen='{colour}']")
        for row, column in np.argwhere(solution == colour).tolist():
            assert "Solved" not in page.inner_text("#message")
            (cell(page, row, column).tap if touch else cell(page, row, column).click)()
    says(page, "Solved!")


def test_any_answer_that_obeys_the_rules_wins_and_the_keyboard_works(page):
    paste(page, fg.Nonogram.from_grid(["#.", ".#"]))
    page.focus(".cells")
    for key in ("x", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".clue.done")).to_have_count(2)
    assert values(page) == [0, 1, -1, -1]
    for key in ("ArrowDown", "Space", "Control+z", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    says(page, "Solved!")


def test_dragging_marking_undoing_and_resetting(page):
    paste(page, fg.Nonogram.from_grid(["####.", "#...."]))
    cell(page, 0, 0).drag_to(cell(page, 0, 3))
    cell(page, 1, 4).click(button="right")
    assert values(page) == [1, 1, 1, 1, -1, -1, -1, -1, -1, 0]
    expect(page.locator(".rows .clue.done")).to_have_text(["4"])
    page.click("#reset")
    assert set(values(page)) == {-1}
    for left in (5, 4, 0):
        page.click("#undo")
        assert sum(value >= 0 for value in values(page)) == left
    expect(page.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_finger_drags_crosses_on_a_large_board(page):
    choose(page, size=15)
    page.tap("#pens [data-pen='0']")
    session = page.context.new_cdp_session(page)
    for event, column in (("touchStart", 1), ("touchMove", 6), ("touchEnd", None)):
        box = column and cell(page, 0, column).bounding_box()
        points = [{"x": box["x"] + 5, "y": box["y"] + 5}] if box else []
        session.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})
    expect(page.locator(".cell[data-value='0']")).to_have_count(6)


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
def test_check_finds_a_mistake_and_hints_finish_the_puzzle(page, kind):
    puzzle = fg.generate(kind, 5, seed=3, difficulty="medium")[0]
    paste(page, puzzle)
    page.click("#check")
    says(page, "No mistakes")
    wrong = cell(page, *np.argwhere(puzzle.solution == 1)[-1].tolist())
    wrong.click(button="right")
    page.click("#check")
    expect(wrong).to_have_class(re.compile("wrong"))
    page.click("#undo")
    while "Solved" not in page.inner_text("#message"):
        page.click("#hint")
        page.wait_for_function("() => hint.textContent === 'Apply hint' || board.matches('.won')")
        page.click("#hint")
    assert np.maximum(values(page), 0).tolist() == puzzle.solution.ravel().tolist()


@pytest.mark.parametrize(
    ("page", "options"),
    [
        ("desktop", {"kind": "nonogram"}),
        ("phone", {"kind": "nurikabe"}),
        ("desktop", {"kind": "nonogram", "colours": 3}),
    ],
    indirect=["page"],
    ids=["nonogram", "nurikabe", "colour"],
)
def test_understanding_steps_through_the_explanation(page, options):
    puzzle = fg.generate(width=10, seed=1, difficulty="hard", **options)[0]
    frames = [frame for step in fg.explain(puzzle) for frame in (*step.chain, step)]
    paste(page, puzzle)
    page.click("#understand")
    says(page, frames[0].text)
    page.fill("#position", str(len(frames) - 1))
    assert values(page) == puzzle.solution.ravel().tolist()
    at = next(at for at, frame in enumerate(frames) if frame.technique == "what_if")
    page.fill("#position", str(at - 1))
    says(page, "a what-if")
    page.click("#next")
    says(page, frames[at].text)
    lit = page.evaluate("[...document.querySelectorAll('.cell.reason')].map(cell => cell.id)")
    places = [*frames[at].because, *(clue for clue in frames[at].clues if isinstance(clue[0], int))]
    assert set(lit) == {f"cell-{10 * row + column}" for row, column, *_ in places}
    expect(page.locator(".cell.fixes")).to_have_count(1)


def test_drawing_shows_where_a_picture_is_not_unique(page):
    page.click("#draw")
    cell(page, 6, 4).drag_to(cell(page, 6, 8))
    says(page, "Unique")
    cell(page, 0, 0).click()
    cell(page, 1, 1).click()
    says(page, "2 solutions")
    expect(page.locator(".cell.wrong")).to_have_count(4)
    page.click("#use")
    expect(page.locator(".rows .clue")).to_have_text(list("1100005000"))
    page.click("#draw")
    says(page, "2 solutions")


def test_drawing_a_nurikabe(page):
    puzzle = choose(page, kind="nurikabe", size=5)
    page.click("#draw")
    for row, column in np.argwhere(puzzle.clues).tolist():
        cell(page, row, column).click()
        page.keyboard.type(str(puzzle.clues[row, column]))
    says(page, "Unique")
    assert values(page) == puzzle.solution.ravel().tolist()


def test_loading_text_keeps_a_title_as_text_and_says_what_is_wrong(page):
    page.click("#load")
    page.fill("#text", "rows\n1\ncolumns\nx y")
    page.click("#open")
    expect(page.locator("#loader-message")).to_contain_text("line")
    page.fill("#text", json.dumps({"title": "<b>Bold</b>", "clues": [[1, 0, 0], [0, 0, 0], [0, 5, 0]]}))
    page.click("#open")
    expect(page.locator("#title")).to_have_text("<b>Bold</b> · 3×3")


def test_dropping_a_picture(page, tmp_path):
    image = Image.new("L", (300, 200), 255)
    ImageDraw.Draw(image).pieslice((40, 10, 260, 190), 30, 300, 0)
    image.save(tmp_path / "moon.png")
    drop(page, "moon.png", (tmp_path / "moon.png").read_bytes(), "image/png")
    expect(page.locator("#title")).to_have_text("moon.png · 15×10")


def test_the_docs_page_tries_a_route(page, address):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}docs")
    section = page.locator(".opblock", has_text="/solve")
    section.locator(".opblock-summary-control").click()
    section.get_by_role("button", name="Execute").click()
    expect(section.locator(".live-responses-table")).to_contain_text('"unique"')
    assert all(url.startswith((address, "data:", "blob:")) for url in asked)


def test_settings_with_no_puzzle_say_at_once_what_to_choose(page):
    assert choose(page, size=5, colours=2, difficulty="expert").meta["level"] == "expert"
    page.route(
        "**/generate",
        lambda route: route.fulfill(status=422, json={"error": "keine Zeit", "code": "stopped"}),
    )
    page.click("#new")
    says(page, "Choose an easier level, or a size from")
    page.select_option("#size", "other")
    page.fill("#width", "3")
    page.click("#new")
    says(page, "a size of at least 5×5")
    if page.locator("#style [value=pictures]").count():
        page.select_option("#style", "pictures")
        says(page, "For Pictures, choose a size of at least 8×8")
        page.select_option("#size", "15")
        says(page, "For Pictures, choose Black")


def test_a_doubtful_file_gets_a_button_for_each_reading(page):
    drop(page, "notes.txt", b"no puzzle here")
    says(page, "format is not one that fastgrid reads")
    drop(page, "sheet.csv", b",1,1,1\n2,,,\n2,,,\n")
    expect(page.locator("#loader-message")).to_contain_text("totals differ (4 and 3); “margins” reads it")
    page.click("#order [value=margins]")
    expect(page.locator(".cell")).to_have_count(6)
