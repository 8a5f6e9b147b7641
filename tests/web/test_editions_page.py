"""EVO and the second edition, in Chromium."""

from playwright.sync_api import expect

from tests.commands import run_json
from tests.web.player import Player, fits, serious_faults


def set_up(page, server, edition, *, touch=False):
    player = Player(page, server.url, touch=touch)
    page.route("**/api/games", lambda route: route.continue_(post_data={**route.request.post_data_json, "seed": 2}))
    with page.expect_event("load"):
        player.press(page.get_by_role("link", name=edition))
    player.press(page.get_by_role("link", name="Play the computer"))
    expect(page.get_by_role("link", name=edition)).to_have_attribute("aria-current", "true")
    return player


def play_on(player, folder):
    """To the end, with the standing orders answering what they can."""
    player.button("Orders")
    for order in ("draw", "frays", "attack", "parry"):
        with player.page.expect_response("**/orders"):
            player.page.locator(f"dialog [name={order}]").check()
    player.button("Close")
    player.until("result")
    with player.page.expect_download() as download:
        player.button("Export")
    download.value.save_as(folder / "game.json")
    assert run_json("replay", folder / "game.json")["verified"]


def test_a_game_of_evo_on_a_phone(server, new_page, tmp_path):
    page = new_page(phone=True)
    player = set_up(page, server, "Confrontation EVO", touch=True)
    player.button("Start the game")
    player.until("strategic-pile")
    general = page.locator('.token[data-seat="0"]:has([data-state=titled])')
    expect(general.locator(".hit-points rect")).to_have_count(5)
    expect(page.locator(".own-panel")).to_contain_text("Score so far")
    player.button("Correct")
    page.select_option("dialog [name=subject]", "0")
    page.select_option("dialog [name=amount]", label="2 of 5 hit points")
    player.button("Apply")
    expect(general.locator(".hit-points .lost")).to_have_count(3)
    play_on(player, tmp_path)
    assert fits(page)


def test_a_game_of_the_second_edition_with_options(server, page, tmp_path):
    player = set_up(page, server, "Confrontation 2")
    page.select_option("[name=scenario]", "objective-6")
    page.select_option("[name=deployment]", "defense")
    page.get_by_label("First edition").check()
    assert serious_faults(page) == {}
    player.button("Start the game")
    player.until("announce")
    expect(page.locator(".phase-track [aria-current]")).to_have_text("Movement")
    player.button("Terms")
    expect(page.locator("dialog")).to_contain_text("First edition")
    expect(page.locator("dialog")).to_contain_text("straight line")
    player.button("Close")
    page.get_by_role("link", name="Cards in the shared stack").click()
    expect(page.locator("dialog")).to_contain_text("stack")
    player.button("Close")
    assert serious_faults(page) == {}
    play_on(player, tmp_path)


def test_a_rule_leads_to_the_same_rule_in_the_other_editions(server, page):
    page.goto(f"{server.url}#/rules/wounds/edition=evo")
    page.locator("[data-rule=wounds]").get_by_role("link", name="In the other editions").click()
    first = page.locator(".rule-entry:has(.readings)").first
    expect(first.locator("[data-edition=evo]")).to_contain_text("hit points")
    expect(first.locator("[data-edition=c3]")).to_contain_text("Critical")
    assert serious_faults(page) == {}
    first.get_by_role("link", name="Confrontation 2").click()
    expect(page.locator(".editions [aria-current=true]")).to_have_text("Confrontation 2")
    expect(page.locator("[data-rule=wounds]")).to_have_attribute("aria-current", "true")


def test_an_army_is_taken_to_another_edition_and_its_cards_say_what_changed(server, page):
    page.goto(f"{server.url}#/armies/alahan-150")
    expect(page.locator(".build-library")).not_to_contain_text("Barony pikeman")
    page.get_by_role("button", name="Confrontation 3 · change").click()
    page.get_by_role("button", name="Confrontation 2").click()
    expect(page.locator(".build-library")).to_contain_text("Barony pikeman")
    card = page.locator(".build-card", has_text="Ysolde")
    card.get_by_text("Converted from Confrontation 3").click()
    expect(card).to_contain_text("Assumed")
