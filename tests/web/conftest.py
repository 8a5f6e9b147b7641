import os
import shutil

import pytest

from tests.commands import forked_server

DESK = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# With $LAG_MS, each request and each reply is late by up to so much. That finds the tests that race the page.
LAGGING = """{
  const [send, late] = [fetch, () => new Promise((done) => setTimeout(done, Math.random() * %d))];
  window.fetch = async (...request) => {
    if (!request[1]?.keepalive) await late();
    return send(...request).finally(late);
  };
}"""


@pytest.fixture
def server():
    with forked_server() as started:
        yield started


@pytest.fixture(scope="module")
def chromium():
    """The system's own. It lasts for one file, since Playwright holds this thread's event loop meanwhile."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("the browser tests need Chromium, on PATH or named by $CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens pages that share no storage. Any error in a console fails the test."""
    errors = []

    def open_page(*, phone=False, expected=(), **options):
        """`expected` names the failed requests that the test brings about, which Chromium logs."""
        page = chromium.new_page(
            **{"reduced_motion": "reduce", "locale": "en-US", **(PHONE if phone else DESK), **options}
        )
        page.set_default_timeout(20_000)
        if lag := int(os.environ.get("LAG_MS", "0")):
            page.add_init_script(LAGGING % lag)
        page.on("pageerror", lambda error: errors.append(str(error)))

        def hear(line):
            if line.type == "error" and not any(words in line.text for words in expected):
                errors.append(line.text)

        page.on("console", hear)
        return page

    yield open_page
    for context in chromium.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
