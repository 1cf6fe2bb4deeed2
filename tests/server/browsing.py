"""Driving the page in Chromium."""

import io
import json
from contextlib import contextmanager

from playwright.sync_api import expect

import fastgrid as fg
from fastgrid.formats.records.jsonl import from_record

_TOUCH = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 860}},
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "phone": {"viewport": {"width": 360, "height": 640}, **_TOUCH},
    "tall phone": {"viewport": {"width": 390, "height": 720}, **_TOUCH},
    "phone on its side": {"viewport": {"width": 667, "height": 375}, **_TOUCH},
}
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
DROP = """([bytes, name, type]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name, {type}));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""

expect.set_options(timeout=30_000)


def cell(page, row, column):
    return page.locator(".cells > div").nth(row).locator(".cell").nth(column)


def values(page):
    return page.evaluate("[...document.querySelectorAll('.cell')].map(cell => +cell.dataset.value)")


def shows(page, cells):
    page.wait_for_function(
        "want => String([...document.querySelectorAll('.cell')].map(cell => cell.dataset.value)) == want",
        arg=cells,
    )


def written(puzzles, format):
    fg.write(puzzles, file := io.BytesIO(), format=format)
    return file.getvalue()


def downloaded(page, format):
    """The Share dialog must be open."""
    page.select_option("#format", format)
    with page.expect_download() as download:
        page.click("#download")
    return download.value


def saved(page):
    """Return the lines under Saved, without their times."""
    page.click("#kept")
    lines = page.locator("#entries li > :first-child").all_inner_texts()
    page.keyboard.press("Escape")
    return [line.rpartition(" · ")[0] for line in lines]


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
        page.evaluate(PASTE, json.dumps(puzzle.as_record()))


def says(page, words):
    expect(page.locator("#message")).to_contain_text(words)


def drop(page, name, content, type=""):
    page.evaluate(DROP, [list(content), name, type])


def touch(page, *moments):
    """Put fingers on the screen. Each moment is a list of their points, and they lift at the end."""
    session, down = page.context.new_cdp_session(page), 0
    for points in (*moments, []):
        event = "touchEnd" if not points else "touchStart" if len(points) > down else "touchMove"
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})
        down = len(points)


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def lit(page, name):
    return {
        int(id[5:])
        for id in page.evaluate(f"[...document.querySelectorAll('.cell.{name}')].map(cell => cell.id)")
    }
