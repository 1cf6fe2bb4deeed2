"""The Draw view, as a setter uses it."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

import fastgrid as fg
from fastgrid.core.palette import usual_palette
from tests.server.browsing import cell, choose, downloaded, lit, new_board, paste, says, shows, values


def test_any_size_can_be_drawn_and_resizing_keeps_the_drawing(page):
    page.click("#draw")
    cell(page, 1, 2).click()
    page.select_option("#size", "other")
    with new_board(page):
        page.fill("#height", "7")
        page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("10×7")
    assert np.flatnonzero(values(page)).tolist() == [12]


def test_every_open_cell_is_red_and_mend_makes_the_drawing_unique(page):
    paste(page, fg.Nonogram.from_grid(np.eye(12)))
    expect(page.locator("#warning")).to_contain_text("more than one solution")
    page.click("#edit")
    says(page, "144 red cells")
    assert len(lit(page, "wrong")) == 144
    page.click("#mend")
    says(page, "Unique")
    drawn = np.reshape(values(page), (12, 12))
    assert fg.solve(fg.Nonogram.from_grid(drawn)).status == "unique"
    assert lit(page, "fixes") == set(np.flatnonzero(drawn != np.eye(12)).tolist())
    page.click("#undo")
    says(page, "144 red cells")


def test_the_menus_agree_with_whatever_is_showing(page):
    page.click("#draw")
    page.click("#play")
    paste(page, fg.Nurikabe([[1, 0, 2, 0]]))
    assert (page.input_value("#kind"), page.input_value("#width")) == ("nurikabe", "4")
    page.click("#draw")
    assert (page.input_value("#kind"), page.input_value("#size")) == ("nonogram", "10")
    paste(page, fg.Nurikabe([[1, 0, 2, 0]]))
    says(page, "Unique")
    assert page.input_value("#kind") == "nurikabe"


def test_numbers_are_typed_and_a_fault_is_lit_and_warned_of(page):
    choose(page, kind="nurikabe", size=5)
    page.click("#draw")
    cell(page, 0, 0).drag_to(cell(page, 0, 2))
    assert page.inner_text(".cells").split() == []
    page.keyboard.type("12")
    cell(page, 0, 0).click()
    cell(page, 0, 1).click()
    page.keyboard.type("?")
    cell(page, 4, 4).click()
    page.click("#pens >> text='3'")
    assert page.inner_text(".cells").split() == ["12", "?", "3"]
    says(page, "side by side")
    assert lit(page, "wrong") == {0, 1}
    page.click("#use")
    expect(page.locator("#warning")).to_contain_text("no solution")
    page.click("#draw")
    page.click("#mend")
    says(page, "Unique")


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_long_colour_clues_are_not_clipped(page):
    choose(page, colours=3)
    page.click("#draw")
    for column in range(10):
        page.tap(f"#pens [data-pen='{1 + column % 3}']")
        cell(page, 0, column).tap()
    numbers = page.locator(".rows .clue >> nth=0").locator("span")
    expect(numbers).to_have_count(10)
    assert numbers.first.bounding_box()["x"] >= page.locator("#frame").bounding_box()["x"]


def test_reshaping_keeps_a_puzzles_own_colours_and_can_be_undone(page):
    def shades():
        return page.evaluate("[...document.querySelectorAll('.cell')].map(cell => cell.style.cssText)")

    picture = np.arange(49).reshape(7, 7) % 8
    paste(page, fg.Nonogram.from_grid(picture, palette=usual_palette(7)[:1] + usual_palette(14)[8:]))
    with new_board(page):
        page.click("#edit")
    before = np.reshape(shades(), (7, 7))
    assert page.input_value("#colours") == "7"
    page.select_option("#size", "5")
    assert shades() == before[:5, :5].ravel().tolist()
    expect(page.locator("#warning")).to_contain_text("Undo brings it back")
    page.select_option("#colours", "2")
    shows(page, np.where(picture > 2, 1, picture)[:5, :5].ravel().tolist())
    page.select_option("#colours", "5")
    assert len(set(page.locator("#pens button").all_inner_texts())) == 7
    page.reload()
    for _ in range(3):
        page.click("#undo")
    assert shades() == before.ravel().tolist()


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
def test_editing_and_downloading_keep_givens_and_credits(page, kind):
    meta = {"title": "T", "author": "A", "copyright": "© C", "description": "D", "licence": "L"}
    made = fg.generate(kind, 5, seed=1)[0]
    puzzle = made._replace(givens=np.where(np.eye(5), made.solution, -1), meta=meta)
    paste(page, puzzle)
    page.click("#edit")
    says(page, "Unique")
    page.click("#use")
    expect(page.locator("#board.play .given")).to_have_count(5)
    page.click("#share")
    (back,) = fg.read(downloaded(page, "json").path())
    assert (back, dict(back.meta)) == (puzzle, meta)


def test_a_puzzle_with_no_picture_is_refused_in_sight(page):
    page.click("#draw")
    cell(page, 0, 0).click()
    says(page, "Unique")
    page.click("#load")
    page.fill("#text", json.dumps({"rows": [[2], [1]], "columns": [[1], [1]], "solution": ["##", "#."]}))
    page.click("#open")
    says(page, "has no solution (row totals 3")


def test_numbers_are_blamed_where_only_search_finds_no_solution(page):
    random = np.random.default_rng(0)
    drafts = (
        fg.Nurikabe((random.random((5, 5)) < 0.15) * random.integers(1, 7, (5, 5))) for _ in range(9999)
    )
    for draft in drafts:
        if (result := fg.solve(draft)).status == "none" and result.fault is None:
            freed = {
                at: np.where(np.arange(25) == at, -1, draft.clues.ravel())
                for at in np.flatnonzero(draft.clues)
            }
            if blamed := {
                at for at, clues in freed.items() if fg.solve(fg.Nurikabe(clues.reshape(5, 5))).solutions
            }:
                break
    page.click("#draw")
    paste(page, draft)
    says(page, "Another size")
    assert lit(page, "wrong") == blamed
