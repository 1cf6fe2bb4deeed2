"""The board on screens of every size, under fingers, and with forced colours."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import cell, centre, choose, lit, paste, says, touch, values


@pytest.mark.parametrize("page", ["desktop", "laptop", "phone"], indirect=True)
def test_a_large_board_is_legible_and_its_hint_is_in_sight(page):
    paste(page, fg.generate("nonogram", 25, seed=1)[0])
    page.click("#hint")
    expect(page.locator("#hint")).to_have_text("Apply hint")
    for part in ("#message", "#hint"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".cell.fixes").first).to_be_in_viewport()
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('.clue span')).fontSize)") >= 11
    expect(page.locator(".ruler span")).to_have_text([str(number) for number in range(1, 26)] * 2)
    if page.viewport_size["height"] > 800:
        assert page.locator("#board").bounding_box()["width"] > 750


def test_neighbouring_numbers_stand_apart(page):
    paste(page, fg.Nonogram.from_grid(np.tile(np.arange(25) != 12, (25, 1)) * (np.arange(25) != 12)[:, None]))
    gaps = page.evaluate("""() => ['.rows .clue span', '.columns .clue span:last-child'].map(selector => {
        const [one, other] = [...document.querySelectorAll(selector)].map(span => {
            const range = new Range();
            range.selectNodeContents(span);
            return range.getBoundingClientRect();
        });
        return (other.left - one.right) / one.width;
    })""")
    assert min(gaps) > 0.25


@pytest.mark.parametrize(
    "options", [{"kind": "nurikabe"}, {"kind": "nonogram", "colours": 3}], ids=["nurikabe", "colour"]
)
def test_each_step_lights_what_it_names_and_tells_filling_from_blanking(page, options):
    puzzle = fg.generate(width=8, seed=1, difficulty="hard", **options)[0]
    frames = [frame for step in fg.explain(puzzle) for frame in (*step.chain, step)]
    paste(page, puzzle)
    page.click("#understand")
    says(page, "Step 1")
    examples = {frame.technique: at for at, frame in enumerate(frames)}
    assert "rule_out" in examples or puzzle.palette is None
    for at in examples.values():
        page.fill("#position", str(at))
        step = frames[at]
        named = [
            (int(row) - 1, int(column) - 1)
            for row, column in re.findall(r"ow (\d+), column (\d+)", step.text)
        ]
        shown = set().union(*(lit(page, name) for name in ("named", "fixes", "reason", "wrong")))
        assert {8 * row + column for row, column in named} <= shown, step.text
        about = [step.params[key] for key in ("at", "goal") if key in step.params]
        about += step.params.get("excluded", ())
        assert {8 * row + column for row, column, *_ in about} <= lit(page, "named")
        assert len(lit(page, "named")) == len(about) or step.chain or "2×2" in step.text
        assert lit(page, "fills") == {8 * row + column for row, column, value in step.cells if value}
        assert lit(page, "blanks") == {8 * row + column for row, column, value in step.cells if not value}
    assert all(
        (word in page.inner_text("#legend")) == (puzzle.palette is None) for word in ("red:", "faded:")
    )


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_drag_keeps_to_its_line_and_spares_crosses(page):
    page.tap("#pens [data-pen='0']")
    cell(page, 3, 4).tap()
    page.tap("#pens [data-pen='1']")
    (x, y), (end, _) = centre(cell(page, 3, 1)), centre(cell(page, 3, 7))
    touch(page, [(x, y + 6)], [(x + 10, y + 18)], [(x + 40, y + 20)], [(end, y + 30)])
    expect(page.locator(".cell[data-value='1']")).to_have_count(6)
    assert values(page)[30:40] == [-1, 1, 1, 1, 0, 1, 1, 1, -1, -1]


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_fingers_move_and_zoom_a_large_board_without_marking_it(page):
    choose(page, size=25)
    x, y = centre(page.locator("#frame"))
    page.tap("#move")
    touch(page, *([(x + 80 - 10 * step, y)] for step in range(12)))
    page.wait_for_function("() => frame.scrollLeft > 50")
    page.click("#pens [data-pen='1']")
    touch(page, [(x, y)], *([(x - 6 * step, y), (x + 30 + 6 * step, y)] for step in range(12)))
    page.wait_for_function("() => visualViewport.scale > 1.2")  # how far depends on the browser
    assert set(values(page)) == {-1}


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_double_tap_on_hint_does_not_apply_it(page):
    page.clock.install()
    page.clock.pause_at(4e9)
    page.tap("#hint")
    expect(page.locator("#hint")).to_have_text("Apply hint")
    page.touchscreen.tap(*centre(page.locator("#hint")))
    assert set(values(page)) == {-1}
    page.clock.run_for(1000)
    page.tap("#hint")
    assert set(values(page)) != {-1}


def test_forced_colours_leave_marks_and_highlights_visible(page):
    page.emulate_media(forced_colors="active")
    paste(page, fg.Nonogram.from_grid(["####", "#...", "##.."]))
    cell(page, 2, 0).click()
    page.click("#hint")
    expect(page.locator(".cell.fixes").first).to_be_visible()
    parts = cell(page, 2, 0), page.locator(".cell.fixes").last, page.locator(".cell[class='cell']").last
    shades = [np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("L")).mean() for part in parts]
    assert shades[0] + 30 < shades[1] < shades[2] - 30


def test_highlights_do_not_depend_on_the_language(page):
    def in_other_words(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(r"[Rr]ow|[Cc]olumn", "Feld", reply.text()))

    page.route("**/hint", in_other_words)
    paste(page, fg.Nurikabe([[0, 0, 0], [0, 1, 0], [0, 0, 0]]))
    page.click("#hint")
    says(page, "The 1 at Feld 2, Feld 2")
    assert (lit(page, "named"), lit(page, "fills")) == ({4}, {1, 3, 5, 7})


def is_uncovered(part):
    return part.evaluate("""part => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const corners = [[left + 1, top + 1], [right - 2, bottom - 2]];
        return corners.every(point => document.elementFromPoint(...point) === part);
    }""")


@pytest.mark.parametrize("page", ["tall phone"], indirect=True)
def test_no_message_moves_the_board_and_a_pinch_changes_nothing(page):
    puzzle = fg.generate("nonogram", 10, seed=1)[0]
    last = tuple(np.argwhere(puzzle.solution)[20].tolist())
    state = np.where(puzzle.solution, 1, -1)
    state[last] = -1
    paste(page, puzzle._replace(state=state))
    places = [page.locator(part).bounding_box() for part in (".cells", "#undo")]
    page.tap("#hint")
    expect(page.locator("#hint")).to_have_text("Apply hint")
    page.evaluate("message.append(' And more.'.repeat(40))")
    assert [page.locator(part).bounding_box() for part in (".cells", "#undo")] == places
    before, (x, y) = values(page), centre(cell(page, *last))
    touch(page, *[[(x, y)]] * 3, *([(x, y - 4 * step), (x, y + 30 + 4 * step)] for step in range(5)))
    assert (values(page), page.inner_text("#hint")) == (before, "Apply hint")
    assert page.text_content("#which") == "1 of 1"


@pytest.mark.parametrize("page", ["phone", "phone on its side"], indirect=True)
def test_a_15x15_is_whole_on_a_phone(page):
    paste(page, fg.generate("nonogram", 15, seed=1)[0])
    page.tap("#hint")
    expect(page.locator("#hint")).to_have_text("Apply hint")
    for part in ("#board", "#hint", "#message", "#new", "#colours"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("page", ["laptop"], indirect=True)
def test_a_board_that_scrolls_shows_the_cursor_and_a_mistake_and_opens_at_its_start(page):
    puzzle, other = fg.generate("nonogram", 50, count=2, seed=1, style="blobs")
    paste(page, puzzle)
    page.focus(".cells")
    for key in (
        "ArrowUp",
        "ArrowLeft",
        "x" if puzzle.solution[-1, -1] else "Space",
        "ArrowDown",
        "ArrowRight",
    ):
        page.keyboard.press(key)
        assert is_uncovered(page.locator(".cursor"))
    page.click("#check")
    assert is_uncovered(page.locator(".cell.wrong").first)
    paste(page, other)
    assert page.evaluate("[frame.scrollLeft, frame.scrollTop]") == [0, 0]


def test_in_colour_highlights_have_no_hue_and_each_name_has_a_key(page):
    made = fg.generate("nonogram", 6, seed=1, colours=3, difficulty="hard")[0]
    puzzle = fg.Nonogram.from_grid(made.solution, palette=["#ffffff", "#4b8df0", "#f0a500", "#c4202f"])
    paste(page, puzzle)
    names = set(re.findall(r"colour \S", " ".join(step.text for step in fg.explain(puzzle))))
    assert len(names) == 3 and names < set(page.locator("#pens button").all_inner_texts())
    page.click("#understand")
    expect(page.locator("#colour-key > span")).to_have_text(sorted(names))
    styles = page.evaluate("""() => ["reason", "named", "fixes", "fixes blanks", "wrong"].map(names => {
        const cell = Object.assign(document.querySelector(".cell"), { className: `cell ${names}` });
        const { borderColor, background, borderStyle, borderWidth } = getComputedStyle(cell, "::after");
        return [borderColor, background, borderStyle, borderWidth].join();
    })""")
    assert len(set(styles)) == 5
    assert all(len(set(rgb)) == 1 for rgb in re.findall(r"\((\d+), (\d+), (\d+)", str(styles)))
