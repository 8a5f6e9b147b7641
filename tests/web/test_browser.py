"""Whole games, played in Chromium as people play them."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.commands import run_json, serving
from tests.web.player import Player, fits, seeded_game

SAMPLE = Path(__file__).parents[1] / "samples" / "army-v1.toml"
# A drag that ends on something is refused with this status, and the player tries again.
REFUSED = ("status of 409",)


def test_the_tutorial(server, page):
    player = Player(page, server.url)
    page.get_by_role("button", name="Learn to play").click()
    lessons = set()
    while player.kind != "result":
        lessons.add(page.locator(".lesson").inner_text())
        if player.panel.locator(".advice").get_attribute("data-verb") == "place":
            x, y = player.centre(".ghost.advised .base")
            player.answer(lambda x=x, y=y: player.tap((x + 6, y - 6)))
        else:
            player.take_hint()
    assert {"deploy", "walk", "shoot", "announce", "dice", "parry"} <= player.kinds.keys()
    assert len(lessons) > 25
    expect(page.locator(".verdict")).to_have_text("Victory")


def test_a_whole_game_by_clicking_takes_under_60_clicks_a_round(server, new_page, tmp_path):
    page = new_page(expected=REFUSED)
    player = Player(page, seeded_game(server, armies=["alahan-300", "acheron-300"], scenario="conquest"))
    player.until("strategic-pile")
    player.button("Orders")
    for order in ("frays", "attack"):
        with page.expect_response("**/orders"):
            page.locator(f"dialog [name={order}]").check()
    player.button("Close")
    marks = []
    while player.kind != "result":
        if player.kind == "strategic-pile":
            marks.append(player.clicks)
        player.by_hand()
    rounds = [after - before for before, after in zip(marks, [*marks[1:], player.clicks], strict=True)]
    print("clicks a round:", rounds)
    assert max(rounds) < 60
    assert {"draw", "announce", "dragged", "tapped", "dice", "parry"} <= player.kinds.keys()
    with page.expect_download() as download:
        player.button("Export")
    download.value.save_as(tmp_path / "game.json")
    replay = run_json("replay", tmp_path / "game.json")
    assert replay["verified"]
    assert page.locator(".verdict").inner_text() == {0: "Victory", 1: "Defeat", None: "A draw"}[replay["winner"]]


def test_a_game_on_a_phone_by_touch(server, new_page):
    page = new_page(phone=True, expected=REFUSED)
    player = Player(page, server.url, touch=True)
    page.route("**/api/games", lambda route: route.continue_(post_data={**route.request.post_data_json, "seed": 3}))
    page.get_by_role("link", name="Play the computer").tap()
    page.select_option("[name=army-1]", "wolfen-150")
    player.button("Start the game")
    player.until("deploy")
    board = page.locator("game-board > svg")
    views, (x, y) = [board.get_attribute("viewBox")], player.centre("game-board")
    player.fingers(((x - 40, y), (x - 48, y)), ((x + 40, y), (x + 48, y)))
    views.append(board.get_attribute("viewBox"))
    player.fingers(((x, y), (x - 25, y)))
    views.append(board.get_attribute("viewBox"))
    (_, _, whole, _), (left, _, pinched, _), (panned, _, same, _) = ([float(n) for n in view.split()] for view in views)
    assert pinched == same < whole and panned > left
    player.until("strategic-pile")
    player.tap(player.centre('.token[data-seat="0"] .base'))
    expect(page.locator("dialog fighter-card")).to_contain_text("Bravery")
    player.button("Close")
    while player.kind != "result":
        if player.kind == "dice" and player.kinds["dice"] % 2:
            player.answer(lambda: player.button("Play out this fray for me"))
        else:
            player.by_hand()
    assert {"deploy", "dragged", "tapped", "dice"} <= player.kinds.keys()
    assert fits(page)


def test_two_browsers_play_through_a_killed_server(new_page):
    # Chromium names the failure by where the kill caught the request.
    lost = ("net::ERR_",)
    host, guest, watcher = (Player(new_page(expected=lost)) for _ in range(3))

    def play(decisions):
        for _ in range(decisions):
            due = None
            while due is None:
                if host.panel.get_attribute("data-kind") == "result":
                    return
                due = next((one for one in (host, guest) if one.panel.get_attribute("data-decision") != "none"), None)
            due.take_hint()

    with serving() as server:
        host.page.goto(server.host_url)
        host.page.get_by_role("button", name="Play online").click()
        invitation = host.page.get_by_label("Send this invitation").input_value()
        guest.page.goto(invitation)
        guest.page.get_by_label("Show the bot's hint").check()
        expect(host.page.get_by_label("Show the bot's hint")).to_be_checked()
        guest.page.locator("input[type=file]").set_input_files(SAMPLE)
        guest.button("I am ready")
        expect(host.page.get_by_text("Is ready.")).to_be_visible()
        assert "Patrouille" not in host.page.content()
        host.page.select_option("[name=army]", "wolfen-150")
        host.button("I am ready")
        assert host.kind == guest.kind == "approach-pile"
        expect(guest.page).to_have_title(re.compile("Your turn"))
        guest.page.get_by_label("Message").fill("<b>Good luck</b>")
        guest.button("Send")
        expect(host.page.locator("game-chat")).to_contain_text("Opponent: <b>Good luck</b>")
        host.button("Ping")
        host.tap(host.pixels(60, 10))
        expect(guest.page.locator(".ping")).to_have_count(1)
        host.button("Ping")
        # Every fighter is deployed by then, and none has fought.
        play(22)
        host.page.wait_for_timeout(1500)
        asked = [one.panel.get_attribute("data-decision") for one in (host, guest)]
        server.process.kill()
        expect(host.page.locator("#trouble")).to_contain_text("connection is lost")
    with serving(port=urlsplit(server.url).port):
        guest.page.reload()
        expect(host.page.locator("#trouble")).to_be_hidden(timeout=15_000)
        for one, decision in zip((host, guest), asked, strict=True):
            expect(one.panel).to_have_attribute("data-decision", decision)
        guest.button("Correct")
        guest.page.select_option("dialog [name=verb]", "set-counter")
        guest.page.get_by_label("The counter's name").fill("Curse")
        guest.button("Ask my opponent")
        expect(host.page.locator(".notice")).to_contain_text("Curse at 1")
        host.button("Agree")
        expect(guest.page.locator("game-log")).to_contain_text("Correction.")
        host.button("More")
        spectating = host.page.get_by_label("A link for spectators").input_value()
        host.button("Close")
        play(60)
        watcher.page.goto(spectating)
        play(600)
        verdicts = {one.page.locator(".verdict").inner_text() for one in (host, guest)}
        assert verdicts in ({"Victory", "Defeat"}, {"A draw"})
        expect(watcher.page.locator(".verdict")).to_have_text(re.compile("Won by|A draw"))
        host.button("Rematch")
        guest.button("Agree")
        for one in (host, guest):
            expect(one.panel).to_have_attribute("data-kind", "approach-pile", timeout=15_000)
        for one in (host, guest, watcher):
            one.page.close()
