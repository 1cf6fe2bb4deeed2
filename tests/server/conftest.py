import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.browsing import SCREENS


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "fastgrid", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        finally:
            process.send_signal(signal.SIGINT)
            try:
                said = process.communicate(timeout=10)[1]
            finally:
                process.kill()
    assert (process.returncode, "Traceback" in said) == (130, False), said


@pytest.fixture(scope="package")
def address():
    with serving() as url:
        yield url


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as made:
        yield made


@pytest.fixture(scope="package")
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
