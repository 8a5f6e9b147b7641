"""Adventures and club campaigns, in Chromium."""

import re

import httpx
from playwright.sync_api import expect

from tests.club.campaigns.test_routes import club_at, ready
from tests.rooms import players
from tests.web.player import Player, fits, serious_faults

ORDERS = ("draw", "frays", "attack", "parry")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def set_out(page, server, story, foe="veteran"):
    page.route("**/adventures", lambda route: route.continue_(post_data={**route.request.post_data_json, "seed": 1}))
    page.goto(server.url)
    page.get_by_role("link", name="Go on an adventure").click()
    card = page.locator(f'[data-adventure="{story}/{story}"]')
    card.locator("[name=bot]").select_option(foe)
    assert serious_faults(page) == {} and fits(page)
    card.get_by_role("button", name="Set out").click()


def take_road(page, chapter):
    expect(page.locator(".next-battle .mission").first).to_be_visible()
    road = page.locator(".next-battle .mission", has_text=chapter)
    if road.locator("summary").count():
        road.locator("summary").click()
    road.get_by_role("button", name="Take this road").click()
    expect(page.locator(".next-battle [role=status]")).to_contain_text("Followers allowed")


def play_here(player, server, *, by_clicks):
    """By the hints. A long game is clicked through until its cards are laid, and then finished through the API."""
    page, campaign = player.page, player.page.url
    with page.expect_request(re.compile(r"/api/games/\w+\?")) as asked:
        press(page, "Play it here")
    game, token = re.search(r"games/(\w+)", asked.value.url)[1], asked.value.headers["authorization"].split()[1]
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        seat = players.Player(http, game, token)
        player.until("lay-card")
        player.take_hint()
        if by_clicks:
            player.button("Orders")
            for order in ORDERS:
                with page.expect_response("**/orders"):
                    page.locator(f"dialog [name={order}]").check()
            player.button("Close")
            player.until("result")
            page.get_by_role("link", name="Back to The Drowned Bell").click()
            return
        page.goto(campaign)
        expect(page.get_by_role("link", name="Go to the table")).to_be_visible()
        seat.do("PUT", "/orders", {"orders": ["routine", "contact", *ORDERS]})
        players.play(seat)


def record_a_rout(page):
    """The first side wins with no loss, and kills the first of the enemy."""
    mine, theirs = page.locator("dialog fieldset").first, page.locator("dialog fieldset").last
    mine.get_by_label("Objective accomplished").check()
    theirs.get_by_label("Objective accomplished").uncheck()
    for fate in mine.locator(".fate:not(.held) select").all():
        fate.select_option("alive")
    theirs.locator(".fate select").first.select_option("killed")
    press(page, "Record the result")
    expect(page.locator("dialog")).to_have_count(0)


def test_an_adventure_through_its_three_acts(server, page):
    player = Player(page)
    set_out(page, server, "the-drowned-bell")
    acts = {
        "The Night Ferry": "goes on to Act II",
        "The Reeve of the Fen": "Act III is open",
        "The Last Peal": "Elixir",
    }
    for fought, (chapter, deed) in enumerate(acts.items(), 1):
        take_road(page, chapter)
        expect(page.locator(".acts [aria-current]")).to_have_text(f"Act {'I' * fought}")
        press(page, "Muster them")
        play_here(player, server, by_clicks=fought == 1)
        expect(page.get_by_text("Played here")).to_have_count(fought)
        latest = page.locator(".chronicle .chapter").first
        expect(latest).to_contain_text(chapter)
        # The dice are fixed, but any change to a rule or to the bot makes other games of them.
        if deed not in latest.inner_text():
            latest.get_by_role("button", name="Correct the result").click()
            record_a_rout(page)
        expect(latest).to_contain_text(deed)
    assert player.kinds["lay-card"] >= 3
    expect(page.locator(".ending")).to_contain_text("They raised the bell")
    expect(page.locator(".hero-sheet h2")).to_have_text("Maelis of Saint Orrin")
    assert serious_faults(page) == {}


def test_an_adventure_for_two_on_phones(server, new_page):
    page, foe = new_page(phone=True), new_page(phone=True)
    set_out(page, server, "short-weight", foe="")
    foe.goto(page.get_by_label("send this link").input_value())
    expect(foe.locator(".next-battle")).to_contain_text("Waiting for The audit")
    take_road(page, "The Midnight Cart")
    page.get_by_label("Pim the tally boy").check()
    expect(page.locator(".next-battle [role=status] .warning").last).to_contain_text("Pim")
    page.get_by_label("Pim the tally boy").uncheck()
    assert serious_faults(page) == {} and fits(page)
    press(page, "Muster them")
    press(foe, "Type in a result")
    foe.get_by_label("Brunna Coldrivet", exact=True).select_option("killed")
    assert serious_faults(foe) == {} and fits(foe)
    press(foe, "Record the result")
    expect(page.locator(".ending")).to_contain_text("came back in a sack")
    expect(foe.locator(".chronicle")).to_contain_text("Fatality")
    expect(foe.get_by_role("button", name="Correct the result")).to_have_count(0)
    press(page, "Correct the result")
    record_a_rout(page)
    take_road(page, "The Goblin Market")
    press(page, "Muster them")
    press(page, "Play it online")
    foe.get_by_role("link", name="Go to the table").click()
    for one in (page, foe):
        expect(one).to_have_url(re.compile("#/game/"))
        expect(one.locator("decision-panel")).to_be_visible(timeout=60_000)  # two browsers load the table at once


def recruit(page, army):
    press(page, "Recruit an army")
    page.select_option("dialog [name=army]", army)
    press(page, "Recruit")
    expect(page.locator(".company")).to_be_visible()


def test_a_club_campaign_with_a_quest(server, new_page, tmp_path):
    page, bo = new_page(), new_page(phone=True)
    page.goto(server.host_url)
    page.get_by_role("link", name="Club").click()
    page.get_by_role("link", name="Begin a club campaign").click()
    page.get_by_label("Name of the campaign").fill("<b>Fridays</b>")
    page.get_by_label("Players, one to a line").fill("Ann\nBo\n")
    press(page, "Create the campaign")
    expect(page.locator("h1")).to_have_text("<b>Fridays</b>")
    page.locator('[data-player="1"]').get_by_role("button", name="Link").click()
    bo.goto(page.get_by_label("This link plays for Bo").input_value())
    press(page, "Close")
    recruit(bo, "c2-acheron-300")
    expect(bo.locator(".organising")).to_have_count(0)
    page.locator('[data-player="0"]').get_by_role("link", name="Act for").click()
    recruit(page, "c2-alahan-300")
    press(page, "Begin a quest")
    page.select_option("dialog [name=hero]", label="Rapier of the court 1")
    page.get_by_label("The name that he will earn").fill("Anselm")
    assert serious_faults(page) == {}
    press(page, "Set out")
    press(bo, "Choose the Shadow of Rapier of the court 1")
    expect(bo.locator("dialog [name=experience]")).to_be_visible()
    press(bo, "Choose him for good")
    expect(page.locator(".hero-sheet")).to_contain_text("Shadow: ")
    press(page, "Challenge")
    press(page, "Choose this card")
    expect(page.locator(".next-battle")).to_contain_text("Waiting for Bo")
    press(bo, "Choose this card")
    press(page, "Muster them")
    expect(page.locator(".next-battle")).to_contain_text("Waiting for Bo to muster")
    press(bo, "Muster them")
    press(bo, "Type in a result")
    bo.get_by_label("Objective accomplished").last.check()
    press(bo, "Record the result")
    leader = ".campaign-standings tbody tr:first-child button"
    expect(page.locator(leader)).to_have_text("Bo")
    press(page, "Correct the result")
    record_a_rout(page)
    expect(bo.locator(leader)).to_have_text("Ann")
    assert serious_faults(page) == serious_faults(bo) == {} and fits(bo)
    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(tmp_path / "fridays.json")
    page.get_by_role("link", name="Club").click()
    expect(page.locator('[data-kind="campaign"] .listed')).to_have_count(1)
    page.locator("input[type=file]").set_input_files(tmp_path / "fridays.json")
    expect(page.locator(leader)).to_have_text("Ann")


def test_two_of_a_club_play_at_the_organisers_screen(server, page):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        organiser, ann, bo, _ = club_at(http)
        ready(ann, bo)
    player = Player(page, f"{server.url}#/campaign/{organiser.id}/{organiser.token}")
    press(page, "Play at this screen")
    asked = set()
    while len(asked) < 2:
        if player.kind != "curtain":
            asked.add(player.panel.locator(".whose").get_attribute("data-seat"))
        player.take_hint()
    press(page, "More")
    press(page, "Concede")
    press(page, "Concede")
    page.get_by_role("link", name="Back to Fridays").click()
    expect(page.locator(".chronicle")).to_contain_text("Played here")
