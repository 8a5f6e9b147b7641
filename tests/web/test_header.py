"""What stands around the table on a phone."""

from playwright.sync_api import expect

from tests.web.player import Player, seeded_game


def test_the_links_fold_away_the_table_stays_put_and_the_latest_events_are_in_sight(server, new_page):
    page = new_page(locale="fr-FR", phone=True)
    player = Player(page, seeded_game(server, mode="bot"), touch=True)
    tops = set()
    for kind in ("approach-pile", "deploy", "strategic-pile"):
        player.until(kind)
        tops.add(page.locator("header").bounding_box()["height"])
    assert len(tops) == 1 and tops.pop() < 100
    expect(page.locator(".latest")).to_be_in_viewport(ratio=1)
    expect(page.locator(".latest")).to_contain_text("Tour 1 sur 6")
    expect(player.panel.locator(".advice kbd")).to_be_hidden()
    header = page.locator("header")
    menu, rules = header.get_by_role("button", name="Menu"), header.get_by_role("link", name="Règles")
    expect(rules).to_be_hidden()
    menu.tap()
    expect(rules).to_be_visible()
    expect(menu).to_have_attribute("aria-expanded", "true")

    for name in ("Plus", "Abandonner", "Abandonner"):
        page.evaluate("scrollTo(0, 600)")
        page.get_by_role("button", name=name, exact=True).last.dispatch_event("click")
    verdict, table = (page.locator(one).bounding_box() for one in (".verdict", "game-board"))
    assert verdict["y"] > table["y"] + table["height"]
