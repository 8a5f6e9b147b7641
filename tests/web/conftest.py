import json
import os
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def server():
    """The address of a real `aarklash serve`."""
    command = [sys.executable, "-m", "aarklash", "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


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
