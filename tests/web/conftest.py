import os
import shutil

import pytest

from tests.commands import serving


@pytest.fixture
def server():
    """The address of a real `aarklash serve`."""
    with serving() as url:
        yield url


@pytest.fixture
def page():
    """A page in the system's Chromium. Any error in its console fails the test."""
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        pytest.skip("the browser tests need Chromium, on PATH or named by $CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        errors = []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
        yield page
        browser.close()
    # A refused answer is a 409 by design, and Chromium logs every status over 400.
    assert [error for error in errors if "status of 409" not in error] == []
