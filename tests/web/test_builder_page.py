"""The builder, in a browser."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from aarklash.cards import collection, library
from aarklash.cards.library import load_army
from tests.web.player import follow_link, serious_faults
from tests.web.test_builder import WARDEN, shelve

MARKUP = "<img src=x> & Été"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def new_army(page, url, name="Patrol"):
    page.goto(url)
    follow_link(page, "Armies")
    page.locator(".way", has_text="New army").click()
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")
    page.wait_for_selector(".build-fighter")


def costs(page, points):
    expect(page.locator(".total:visible")).to_have_text(f"{points} A.P.")


def saved(page):
    expect(page.locator(".build-state")).to_have_text(re.compile("^Saved"))


def test_an_army_is_built_checked_exported_and_played(server, page):
    shelve()
    collection.own("club/warden", 1)
    new_army(page, server.host_url, MARKUP)
    names = page.locator(".build-fighter .name")
    page.keyboard.press("/")
    page.keyboard.type("ELITE gard")
    expect(names).to_have_text([WARDEN.name])
    press(page, "Clear the filters")
    page.get_by_text("More filters").click()
    page.get_by_label("Only miniatures that I own").check()
    expect(names).to_have_text([WARDEN.name])
    press(page, f"Add {WARDEN.name}")
    press(page, f"Equip {WARDEN.name}")
    page.locator("dialog").get_by_label("Search").fill("reeds")
    expect(page.locator("dialog li")).to_contain_text("Not enforced")
    press(page, "Add Ring of reeds")
    page.keyboard.press("Escape")
    costs(page, 47)
    press(page, f"Duplicate {WARDEN.name}")
    expect(page.locator(".build-problem").first).to_contain_text("Characters are unique")
    page.get_by_label("Waive this rule").first.check()
    expect(page.locator(".build-summary")).to_contain_text("Legal")
    for key, points in (("Control+z", 94), ("Control+z", 47), ("Control+y", 94), ("Control+z", 47)):
        page.keyboard.press(key)
        costs(page, points)
    saved(page)
    shelve(replace(WARDEN, cost=45))
    page.reload()
    expect(page.locator(".build-changes td")).to_have_text(["Cost (A.P.)", "40", "45"])
    press(page, "Take the library's")
    costs(page, 52)
    press(page, "Complete this army")
    expect(page.get_by_text("The army is filled")).to_be_visible()
    press(page, "Export and print")
    with page.expect_download() as download:
        press(page, "Army file (TOML)")
    assert download.value.suggested_filename == "army-img-src-x-ete.toml"
    page.keyboard.press("Escape")
    press(page, "Play this army")
    assert library.load_army(download.value.path()) == library.load_army("img-src-x-ete")
    page.get_by_role("link", name="Play the computer").click()
    press(page, "Draw a random opponent")
    expect(page.locator("[name=army-1]")).to_have_value(":random")
    press(page, "Start the game")
    expect(page.locator("#status")).to_contain_text(MARKUP)


def test_no_change_is_lost_to_a_failed_request_or_a_second_window(server, new_page):
    page, other = (new_page(expected=("ERR_FAILED", "409")) for _ in range(2))
    new_army(page, server.host_url)
    page.route("**/api/builder/armies/*", lambda route: route.abort())
    press(page, "Add Ford spearman")
    expect(page.locator(".build-state")).to_contain_text("Not saved yet")
    address = page.url
    page.goto("about:blank")
    page.unroute("**/api/builder/armies/*")
    page.goto(address)
    costs(page, 13)
    other.goto(server.host_url)
    follow_link(other, "Armies")
    other.get_by_role("link", name="Patrol", exact=True).click()
    costs(other, 13)
    press(page, "Add Ford spearman")
    saved(page)
    press(other, "Add Dawn lancer")
    expect(other.get_by_text("both are kept")).to_be_visible()
    saved(other)
    assert [one.name for one in library.load_army("patrol").profiles] == ["Ford spearman"] * 2
    assert [one.name for one in library.load_army("patrol-copy").profiles] == ["Ford spearman", "Dawn lancer"]


def test_a_guest_pastes_a_list_keeps_it_and_brings_it_to_a_lobby(server, page, home):
    page.goto(f"{server.url.rstrip('/')}/#/armies")
    page.get_by_role("button", name="Paste a list").click()
    page.get_by_label("The list").fill("Raiders\n2 x March bowman\n3 x Fort spearguy")
    press(page, "Read the list")
    press(page, "Use “Ford spearman”")
    press(page, "Create")
    expect(page.locator(".build-card .count")).to_have_text(["2", "3"])
    press(page, "One more March bowman")
    page.get_by_role("link", name="All armies").click()
    press(page, "Delete Raiders")
    press(page, "Undo")
    press(page, "Play Raiders")
    press(page, "Play online")
    expect(page.locator(".roster")).to_contain_text("3 \xd7 March bowman")
    page.get_by_label("Your army").select_option("wolfen-150")
    expect(page.locator(".roster")).not_to_contain_text("March bowman")
    page.get_by_label("Your army").select_option(index=1)
    expect(page.locator(".roster")).to_contain_text("March bowman")
    assert not (home / "armies").exists()


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious_in_the_builder(server, new_page, scheme, phone):
    page, found = new_page(color_scheme=scheme, phone=phone), {}

    def check(ready):
        page.wait_for_selector(ready)
        found.update({(ready, rule): nodes for rule, nodes in serious_faults(page).items()})
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    page.goto(server.host_url)
    follow_link(page, "Armies")
    check("text=My armies")
    page.get_by_role("link", name="Lanterns of the March").click()
    page.get_by_label("Format").select_option("tournament")
    check(".build-problem")
    saved(page)
    assert library.load_army("lanterns-of-the-march").format == "tournament"
    assert library.load_army("alahan-mystic-300").format is None
    page.get_by_role("button", name="Equip").first.click()
    check("dialog li")
    page.keyboard.press("Escape")
    if phone:
        press(page, "Fighters")
    page.get_by_text("More filters").click()
    check(".build-fighter")
    page.locator(".build-fighter .name").first.click()
    check("dialog .build-rule")
    assert found == {}


def test_an_evo_army_joins_an_affiliation_and_buys_a_solo(server, page):
    library.save_army("picket", replace(library.load_army("evo-alahan-100"), name="Picket", points=200))
    shelve()
    page.goto(server.host_url)
    with page.expect_event("load"):
        page.get_by_role("link", name="Confrontation EVO").click()
    follow_link(page, "Armies")
    page.get_by_role("link", name=re.compile("Picket")).first.click()
    costs(page, 98)
    expect(page.locator(".build-fighter", has_text=WARDEN.name)).to_contain_text("Confrontation 3")
    page.get_by_label("Affiliation").select_option(index=1)
    costs(page, 101)
    press(page, "Equip Fen archer")
    page.locator("dialog").get_by_label("Search").fill("heron")
    page.get_by_role("button", name=re.compile("^Add Heron's eye")).click()
    page.keyboard.press("Escape")
    costs(page, 103)
    saved(page)
    assert library.load_army("picket").affiliation.name == "Wardens of the Causeway"
    page.get_by_label("Affiliation").select_option(index=0)
    costs(page, 98)


def test_an_army_of_units_is_built_and_saved(server, page):
    page.goto(server.host_url)
    follow_link(page, "Armies")
    page.get_by_role("link", name="Rag'Narok", exact=True).click()
    page.wait_for_selector("text=The Host of the Ford")
    page.locator(".way", has_text="New army").click()
    page.get_by_role("textbox", name="Name").fill("Host")
    page.keyboard.press("Enter")
    for name in ("Ford spearman", "March bowman", "Ysolde of the Ford"):
        press(page, f"Add {name}")
    costs(page, 4 * 13 + 3 * 17 + 52)
    page.get_by_label("Unit of Ysolde of the Ford").select_option(index=0)
    press(page, "One more Ford spearman")
    bows = page.locator(".build-unit").nth(1)
    # The list is not drawn again while a name is being typed.
    costs(page, 5 * 13 + 3 * 17 + 52)
    expect(bows.get_by_label("One is a Leader")).to_be_visible()
    bows.get_by_label("Unit's name").press_sequentially(MARKUP)
    bows.get_by_label("Formation").select_option("scattered")
    bows.get_by_label("One is a Leader").check()
    costs(page, 5 * 13 + 3 * 17 + 52 + 10)
    expect(bows.locator("h2")).to_have_text(f"2. {MARKUP}")
    press(page, "One fewer March bowman")
    expect(bows.locator(".build-problem")).to_contain_text("worth 44 A.P.")
    page.keyboard.press("Control+z")
    expect(page.locator(".build-summary")).to_contain_text("Legal")
    assert serious_faults(page) == {}
    saved(page)
    army = library.load_army("host")
    assert [(one.unit, one.count, one.leaders, one.chief) for one in army.cards] == [
        (0, 5, 0, False),
        (0, 1, 0, True),
        (1, 3, 1, False),
    ]
    assert (army.points, army.units[1].name, army.units[1].scattered) == (1000, MARKUP, True)
    press(page, "Complete this army")
    expect(page.locator(".build-unit").nth(4)).to_be_visible()
    expect(page.locator(".build-summary")).to_contain_text("Legal")


def test_a_faction_is_chosen_and_the_builder_asks_what_the_book_leaves_out(server, page, home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "coven.toml").write_text(
        """people = "acheron"
        points = 300
        cards = [{ fighter = "witch", capacities = ["Fire"] }]
        fighters.witch = { cost = 40, character = true, pow = 4, elements = ["darkness", "water", "earth"] }
        """
    )
    page.goto(server.host_url)
    page.get_by_role("link", name="Armies", exact=True).wait_for()
    page.goto(f"{server.url}#/armies/coven")
    problem = page.get_by_text("Solos go with their faction")
    expect(problem).to_be_visible()
    page.get_by_label("Affiliation").select_option(index=1)
    expect(problem).to_have_count(0)
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "given-up" in reply.request.post_data):
        page.get_by_label("Fire: which of his other Elements").fill("2")
        page.keyboard.press("Tab")
    army = load_army(home / "armies" / "coven.toml")
    assert (army.affiliation.name, army.cards[0].figures) == ("House of Hestia", (("element-given-up", 2),))
