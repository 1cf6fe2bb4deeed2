"""The page, in Chromium. With FASTGRID_SCREENSHOTS=FOLDER, each test leaves a picture of its end."""

import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

import fastgrid as fg
from fastgrid.formats.records.jsonl import from_record, to_record

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 860}},
    "phone": {
        "viewport": {"width": 375, "height": 720},
        "has_touch": True,
        "is_mobile": True,
        "device_scale_factor": 2,
    },
}
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "moon.png", {type: "image/png"}));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-quic", "--no-proxy-server"])


@pytest.fixture
def page(browser, address, request):
    context = browser.new_context(**SCREENS[getattr(request, "param", "desktop")])
    page, errors, asked = context.new_page(), [], []
    page.on("pageerror", errors.append)
    page.on("request", lambda sent: asked.append(sent.url))
    page.goto(address)
    expect(page.locator(".cell")).to_have_count(100)
    yield page
    if folder := os.environ.get("FASTGRID_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{request.node.name}.png"))
    fits = page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    context.close()
    assert (errors, fits, [url for url in asked if not url.startswith(address)]) == ([], True, [])


def cell(page, row, column):
    return page.locator(".cells > div").nth(row).locator(".cell").nth(column)


def values(page):
    return page.evaluate("[...document.querySelectorAll('.cell')].map(cell => +cell.dataset.value)")


@contextmanager
def new_board(page):
    old = page.locator(".cell").first.element_handle()
    yield
    page.wait_for_function("cell => !cell.isConnected", arg=old)


def choose(page, **settings):
    """Return the puzzle that the page then makes."""
    for name, value in settings.items():
        with new_board(page):
            page.select_option(f"#{name}", str(value))
    with new_board(page), page.expect_response("**/generate") as reply:
        page.click("#new")
    return from_record(reply.value.json()["puzzles"][0])


def paste(page, puzzle):
    with new_board(page):
        page.evaluate(PASTE, json.dumps(to_record(puzzle)))


def says(page, words):
    expect(page.locator("#message")).to_contain_text(words)


@pytest.mark.parametrize("page", SCREENS, indirect=True)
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
    page.evaluate(DROP, list((tmp_path / "moon.png").read_bytes()))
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
