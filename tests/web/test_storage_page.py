"""What the pages keep in the browser is a stored format. The sample is what the first releases left there."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.manual import ROOT
from tests.test_formats import SAMPLES
from tests.web.player import ASKED

KEPT = json.loads((SAMPLES / "browser-v1.json").read_text(encoding="utf-8"))
PREFIX = "aarklash.1."
PUT = """(kept) => {
  for (const [storage, items] of Object.entries(kept))
    for (const [key, value] of Object.entries(items)) window[storage].setItem(key, JSON.stringify(value));
}"""


@pytest.fixture
def old_home(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-v2.sqlite", home / "games.sqlite")


def test_the_sample_has_every_key_that_a_page_writes():
    scripts = [path.read_text(encoding="utf-8") for path in (ROOT / "src/aarklash/web/static").rglob("*.js")]
    written = {key for text in scripts for key in re.findall(r"""(?:remember\(\s*|= (?=`kept))["`]([\w-]+)""", text)}
    written |= {key for text in scripts for key in re.findall(r'"aarklash\.1\.([\w-]+)"', text)}
    assert written == {key.removeprefix(PREFIX).partition(".")[0] for key in KEPT["localStorage"]}


def test_the_pages_open_what_a_browser_has_kept(old_home, server, page):
    local = dict(KEPT["localStorage"])
    host = {f"{PREFIX}host": local.pop(f"{PREFIX}host")}
    page.goto(server.url)
    page.evaluate(PUT, KEPT | {"localStorage": local})

    page.goto(f"{server.url}#/game/be518a1686df55ea")
    page.wait_for_selector(ASKED)
    expect(page.locator("game-timeline select")).to_have_value("slow")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.goto(f"{server.url}#/club")
    expect(page.locator("main")).to_contain_text("Winter cup")
    page.goto(f"{server.url}#/companion")
    expect(page.get_by_role("button", name="2 in attack").first).to_be_visible()
    # The second card was added while the server did not answer.
    page.goto(f"{server.url}#/armies")
    page.get_by_role("link", name="Patrouille du gué").click()
    expect(page.get_by_role("button", name="Duplicate Almoner Perrin Dask")).to_have_count(2)

    page.evaluate(PUT, {"localStorage": host})
    for address, name in (("cards/editor", "Toll keeper"), ("editor", "The ford")):
        page.goto(f"{server.url}#/{address}")
        expect(page.get_by_label("Name", exact=True).locator("visible=true").first).to_have_value(name)
