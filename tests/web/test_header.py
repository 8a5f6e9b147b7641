"""A game's header on a phone."""

from playwright.sync_api import expect

from tests.web.player import seeded_game


def test_the_links_fold_away_behind_a_menu(server, new_page):
    page = new_page(locale="fr-FR")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(seeded_game(server, mode="bot"))
    page.wait_for_selector("decision-panel[data-kind=approach-pile]")
    header = page.locator("header")
    menu, rules = header.get_by_role("button", name="Menu"), header.get_by_role("link", name="Règles")
    expect(rules).to_be_hidden()
    brand = header.get_by_role("link", name="Aarklash").bounding_box()
    assert menu.bounding_box()["y"] < brand["y"] + brand["height"]
    menu.click()
    expect(rules).to_be_visible()
    expect(menu).to_have_attribute("aria-expanded", "true")
