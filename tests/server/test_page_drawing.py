"""The Draw view, as a setter uses it."""

import numpy as np
import pytest
from playwright.sync_api import expect

import fastgrid as fg
from tests.server.browsing import cell, choose, lit, new_board, paste, says, values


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
