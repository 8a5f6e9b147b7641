"""Rag'Narok in Chromium: a battle by mouse, the tutorial by touch, and the keyboard."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.commands import run_json
from tests.rooms import players
from tests.web.player import Player, fits, seeded_game, serious_faults
from tests.web.test_editions_page import set_up

GREAT_ARMIES = {"edition": "ragnarok", "armies": ["ragnarok-alahan-2000", "ragnarok-acheron-2000"]}
# Shows each moment of the timeline in a frame of its own, and counts them.
EVERY_MOMENT = """async (slider) => {
  for (let moment = 0; moment <= slider.max; moment++) {
    slider.value = moment;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return Number(slider.max) + 1;
}"""


def frame_time(page):
    """The ms of the page's processor time for each event that it draws, painting included."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    frames = page.locator("game-timeline input").evaluate(EVERY_MOMENT)
    metrics = {one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]}
    return 1000 * metrics["TaskDuration"] / frames


def deploy_the_rest(player):
    player.until("deploy")
    player.answer(lambda: player.button("Deploy the rest for me"))
    player.until("orders")


def give_orders(player, *wanted):
    """Each Unit in turn is given the first of these Orders that it can use. The palette moves on by itself."""
    page = player.page
    player.button("Clear all")
    for _ in range(page.locator(".orders li").count()):
        usable = (page.locator(f".swatches [name={order}][aria-disabled=false]") for order in wanted)
        player.press(next(one for one in usable if one.count()))
    player.take_hint()


def unit_at(player, mark):
    """Where one of the bases of a Unit so marked is."""
    return player.centre(f".unit.{mark} > .troop, .unit.{mark} > g .base")


def on_the_table(player):
    """Answer by pointing at Units wherever that can be done, and otherwise take the hint."""
    kind, page = player.kind, player.page
    if kind == "activate":
        player.answer(lambda: player.tap(unit_at(player, "able")))
    elif kind == "move":
        x, y = unit_at(player, "selected")
        asked = player.panel.get_attribute("data-decision")
        with page.expect_response("**/answers") as reply:
            player.drag((x, y), (x + 6, y - 120))
        if reply.value.ok:
            player.kinds["dragged"] += 1
            page.wait_for_selector(f'decision-panel:not([data-decision="{asked}"])')
        else:
            player.take_hint()
    elif kind == "charge" and page.locator(".flag.target").count():
        target = player.panel.locator(".option[data-verb=charge]:enabled", has_text="Domination").first
        target.hover()
        expect(page.locator(".ghost.contacts")).to_be_attached()
        expect(player.panel.locator(".note")).to_contain_text("would come into contact")
        player.kinds["previewed"] += 1
        player.answer(lambda: player.press(target))
    else:
        player.take_hint()


def test_a_battle_by_mouse_in_few_clicks(server, page, tmp_path):
    player = set_up(page, server, "Rag'Narok")
    expect(page.get_by_role("combobox", name="Battlefield").locator("option")).to_have_count(4)
    page.get_by_role("combobox", name="Length").select_option(label="Four rounds")
    player.button("Start the game")
    player.until("deploy")
    player.answer(lambda: player.tap(player.pixels(90, 80)))
    expect(page.locator(".pack.camp-0")).to_have_count(1)
    assert serious_faults(page) == {}
    deploy_the_rest(player)
    assert serious_faults(page) == {}
    units, rounds = page.locator(".orders li").count(), []
    while player.kind != "result":
        before = player.clicks
        give_orders(player, "fire", "charge" if rounds else "run", "immobile")
        while player.kind not in ("orders", "result"):
            on_the_table(player)
        rounds.append(player.clicks - before)
    print(f"{units} Units; clicks in each round: {rounds}; {dict(player.kinds)}")
    assert max(rounds) * 8 / units < 60
    assert player.kinds["dragged"] > 0 < player.kinds["previewed"]
    assert page.locator(".fallen").get_attribute("d")
    with page.expect_download() as download:
        player.button("Export")
    download.value.save_as(tmp_path / "game.json")
    assert run_json("replay", tmp_path / "game.json")["verified"]


def test_the_tutorial_by_touch(server, new_page):
    page = new_page(phone=True)
    player = Player(page, f"{server.url}#/edition=ragnarok", touch=True)
    player.press(page.get_by_role("button", name="Learn to play"))
    for _ in range(2):
        assert player.kind == "deploy"
        place = player.centre(".ghost.advised .base")
        player.tap(place)
        player.answer(lambda place=place: player.tap(place))
    assert player.kind == "orders"
    assert serious_faults(page) == {}
    for order in ("Run", "Fire"):
        player.button(order)
    player.answer(lambda: player.button("Give the Orders that I chose"))
    player.until("move")
    player.answer(lambda: player.drag(player.centre(".flag.selected > .halo"), player.centre(".ghost.advised .base")))
    player.until("target")
    player.tap(unit_at(player, "target"))
    player.answer(lambda: player.tap(unit_at(player, "target")))
    player.until("result")
    expect(player.panel).to_contain_text("Victory")
    assert fits(page)


def test_two_hundred_miniatures_by_keyboard_with_a_correction(server, page):
    player = Player(page, seeded_game(server, **GREAT_ARMIES, hints=False))
    player.until("deploy")
    for key in ("t", "]", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(".handling output")).to_have_text("Front 7")
    player.answer(lambda: page.keyboard.press("Enter"))
    deploy_the_rest(player)
    guard = page.locator('.unit[data-fighter="10000"]')
    guard.focus()
    expect(page.locator(".unit-heading")).to_contain_text("front 7")
    player.button("Correct")
    page.fill("dialog [name=amount]", "12")
    player.button("Apply")
    expect(page.locator(".unit-heading")).to_contain_text("12 \u00d7")
    for tool in ("Arc", "Ranges", "Auras", "Zones"):
        player.button(tool)
    expect(page.locator(".arc")).to_be_attached()
    player.button("Key")
    assert serious_faults(page) == {}
    player.button("Close")
    give_orders(player, "march", "immobile")
    player.until("activate")
    guard.focus()
    player.answer(lambda: page.keyboard.press("Enter"))
    player.until("move")
    guard.focus()
    for _ in range(4):
        page.keyboard.press("ArrowUp")
    expect(player.panel.locator(".note")).to_contain_text("8 cm")
    player.answer(lambda: page.keyboard.press("Enter"))
    expect(page.locator("game-log")).to_contain_text("moves 8 cm")
    assert page.locator(".unit > .troop, .unit > g").count() > 190
    spent = frame_time(page)
    print(f"{spent:.1f} ms a frame")
    assert spent < 50


def test_the_second_player_sees_his_own_side_and_turns_a_pack_over(server, page):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        first, second = players.lobby(client, edition="ragnarok", hints=False)
        for one in (first, second):
            one.ready("ragnarok-alahan-1000")
        second.do("PUT", "/orders", {"orders": ["routine", "staffs"]})

        def held(game):
            open_ = [one["answer"] for one in game["decision"]["options"] if not one["refusal"]]
            return next((answer for answer in open_ if answer["verb"] == "reserve"), None)

        _, game = players.play(first, second, until=lambda game: game["decision"]["seat"] == 0 and held(game))
        first.answer(held(game))
        _, game = players.play(first, second, until=players.kind("deploy-ranks"))
        player = Player(page, f"{server.url}#/game/{second.id}/{second.token}")
        assert player.kind == "deploy-ranks"
        x, y = player.centre(".ghost.advised .base")
        assert y > player.centre("unit-board")[1]
        player.answer(lambda: player.tap((x, y + 10)))
        expect(page.locator(".unit.camp-1")).to_have_count(1)
        assert player.centre(".unit.camp-1 > .border") == pytest.approx((x, y + 10), abs=2)
        second.do("POST", "/play-out")
        players.play(first, second, until=lambda game: game["table"]["round"])
        expect(page.locator(".own-panel")).to_contain_text("In reserve: a Unit face down")
