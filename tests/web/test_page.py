"""The page's parts, in Chromium."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aarklash.editions.lookup import ruleset_for
from aarklash.web.wording import page_words
from tests.web.player import Player, seeded_game, serious_faults

ROOT = Path(__file__).parents[2]


def test_placing_a_base_is_explained_turned_and_undone(server, page):
    player = Player(page, seeded_game(server))
    player.until("deploy")
    note, mine = player.panel.locator(".note"), page.locator('.token[data-seat="0"]')
    page.mouse.move(*player.pixels(60, 5))
    expect(note).to_have_text("The base must be wholly in your deployment zone.")
    page.mouse.move(*player.pixels(36, 40))
    expect(note).to_contain_text("Old oak")
    player.button("Facing")
    player.tap(player.pixels(20, 20))
    player.answer(lambda: player.tap(player.pixels(20, 30)))
    expect(mine.locator("> g").first).to_have_attribute("transform", "rotate(90)")
    player.answer(lambda: player.button("Undo"))
    expect(mine).to_have_count(0)


def test_dragging_shows_the_reach_and_the_cost_and_tools_measure(server, page):
    player = Player(page, seeded_game(server, table="open-ground"))
    player.until("announce")
    x, y = player.centre(".token.selected .base")
    scale = player.pixels(1, 0)[0] - player.pixels(0, 0)[0]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 15 * scale, y, steps=3)
    expect(player.panel.locator(".note")).to_contain_text(re.compile(r"Run 1[5-9]\.\d cm"))
    expect(page.locator(".cells.walk")).to_have_attribute("d", re.compile("M"))
    page.mouse.move(x - 25 * scale, y)
    expect(player.panel.locator(".note")).to_contain_text("the move is 20 cm at most")
    page.mouse.move(x - 6 * scale, y - 0.1)
    expect(player.panel.locator(".note")).to_contain_text("Walk")
    player.answer(page.mouse.up)
    expect(page.locator("game-log")).to_contain_text(re.compile(r"walks 6(\.\d)? cm"))
    for tool in ("Sight", "Ranges", "Auras", "Zones"):
        player.button(tool)
    page.get_by_role("button", name="March bowman 1, ").hover()
    expect(page.locator("game-board .range")).to_have_count(3)
    expect(page.locator("game-board .sight")).to_have_count(7)
    page.get_by_role("button", name="Ysolde of the Ford, ").hover()
    expect(page.locator("game-board .aura")).to_have_count(1)
    player.button("Ruler")
    player.drag(player.pixels(10, 5), player.pixels(13, 9))
    expect(player.panel.locator(".note")).to_have_text(re.compile(r"(4\.9|5\.[01]) cm"))


def test_by_keyboard_alone_with_real_dice(server, page):
    player = Player(page, seeded_game(server))
    assert player.kind == "approach-pile"
    page.locator("[name=orders]").focus()
    page.keyboard.press("Enter")
    page.get_by_label("I roll real dice").focus()
    with page.expect_response("**/orders"):
        page.keyboard.press("Space")
    page.keyboard.press("Escape")
    page.keyboard.press("t")
    player.answer(lambda: page.keyboard.press("Enter"))
    assert player.kind == "faces"
    player.answer(lambda: page.keyboard.type("25"))
    while player.kind != "deploy":
        player.answer(lambda: page.keyboard.press("Enter"))
    x, _ = player.centre(".ghost.advised .base")
    for key in ("ArrowLeft",) * 5 + ("e", "e"):
        page.keyboard.press(key)
    player.answer(lambda: page.keyboard.press("Enter"))
    expect(page.locator('.token[data-seat="0"] > g').first).to_have_attribute("transform", "rotate(30)")
    assert player.centre('.token[data-seat="0"] .base')[0] < x - 30
    expect(page.get_by_role("img", name="Rolled 2, 5.")).to_have_count(1)
    assert player.clicks == 0


def test_a_total_opens_into_its_parts_and_their_rules(server, page):
    player = Player(page, seeded_game(server))
    player.until("parry")
    roll = page.locator("game-log details", has_text="Initiative").last
    roll.locator("summary").click()
    roll.get_by_role("link", name="INI").click()
    expect(page.locator("dialog")).to_contain_text("Initiative")
    player.button("Close")
    expect(page.locator("fray-panel .pip").first).to_be_visible()
    player.button("Dice")
    expect(page.locator("dialog .luck-camp")).to_have_count(2)
    player.button("Close")
    player.answer(page.get_by_role("button", name="From now on, answer for me").click)
    player.button("Orders")
    expect(page.get_by_label("Choose my parries")).to_be_checked()
    expect(page.get_by_label("Re-roll only when it helps")).to_be_checked()


def test_two_at_one_screen_have_a_curtain(server, page):
    player = Player(page, seeded_game(server, mode="hot-seat"))
    for army, card in (("Ford patrol", "Ysolde"), ("Barrow watch", "Castellan")):
        assert player.kind == "curtain"
        expect(player.panel).to_contain_text(f"Pass the screen to {army}")
        expect(player.panel).not_to_contain_text(card)
        player.take_hint()
        expect(player.panel).to_contain_text(card)
        player.take_hint()
    expect(page.locator("game-log")).not_to_contain_text("Your order")


def test_two_bots_are_watched_on_a_timeline_then_exported_imported_and_deleted(server, new_page, tmp_path):
    page = new_page(reduced_motion="no-preference")
    player = Player(page, server.host_url)
    page.get_by_role("link", name="Watch two bots").click()
    player.button("Start the game")
    page.wait_for_selector(".token")
    expect(player.panel).to_have_attribute("data-kind", "watching")
    timeline = page.get_by_label("Timeline")
    expect(timeline).to_have_attribute("max", re.compile(r"\d{3}"))
    timeline.fill("0")
    expect(page.locator(".token")).to_have_count(0)
    player.button("Skip to the present")
    verdict = page.locator(".verdict").inner_text()
    left = [page.locator(f'.token[data-seat="{seat}"]').count() for seat in (0, 1)]
    expect(page.locator(".tally [data-seat] td:last-child")).to_have_text([f"{count} / 7" for count in left])
    page.get_by_role("link", name="Home").click()
    with page.expect_download() as download:
        player.button("Export")
    download.value.save_as(tmp_path / "game.json")
    player.button("Delete")
    page.locator("dialog .primary").click()
    expect(page.locator(".listed")).to_have_count(0)
    page.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(page.locator(".verdict")).to_have_text(verdict)


def test_a_designed_table_is_saved_and_played_on(server, page):
    player = Player(page, server.host_url)
    page.get_by_role("link", name="Editor").click()
    player.button("Lay out this seed")
    expect(page.get_by_role("status").filter(has_text="Opened")).to_be_visible()
    page.get_by_label("Name", exact=True).locator("visible=true").first.fill("Windy moor")
    with page.expect_response(lambda reply: reply.request.method == "POST" and "designs" in reply.url):
        page.get_by_role("button", name="Save", exact=True).first.click()
    page.goto(f"{server.url}#/new/bot")
    page.select_option("[name=table]", label="Windy moor")
    player.button("Start the game")
    assert player.kind == "approach-pile"
    assert page.locator("game-board .scenery").count() > 3


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious_on_any_screen(server, new_page, scheme, phone):
    page, found = new_page(color_scheme=scheme, phone=phone), {}
    player = Player(page, server.host_url, touch=phone)

    def check(screen, ready):
        page.wait_for_selector(ready)
        found.update({(screen, rule): nodes for rule, nodes in serious_faults(page).items()})

    page.get_by_role("button", name="Play online").click()
    check("lobby", "text=Your opponent")
    page.goto(seeded_game(server))
    for kind in ("approach-pile", "announce", "parry"):
        player.until(kind)
        check(kind, "decision-panel")
    for name in ("Orders", "Correct", "Dice", "More", "Key"):
        player.button(name)
        check(name, "dialog")
        player.button("Close")
    for screen, ready in (
        ("", ".listed"),
        ("new/bot", "[name=table]"),
        ("editor", ".editor"),
        ("rules", "input[type=search]"),
    ):
        page.goto(f"{server.url}#/{screen}")
        check(screen, ready)
    assert not found, json.dumps(list(found.items()), indent=1)


def test_every_text_that_the_page_asks_for_is_in_the_catalogue():
    static = ROOT / "src/aarklash/web/static"
    scripts = "".join(path.read_text(encoding="utf-8") for path in static.rglob("*.js"))
    asked = set(re.findall(r'\bt\(\s*"([\w.-]+)"', scripts))
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    asked |= {f"denied.{reason}" for reason in re.findall(r'Denied\(\s*"([\w-]+)"', sources)}
    assert len(asked) > 200
    assert asked - page_words().keys() == set()


def test_every_kind_of_rule_has_its_words():
    kinds = {entry["kind"] for entry in ruleset_for("c3").edition.reference()}
    assert {f"reference-{form}.{kind}" for kind in kinds for form in ("kind", "kinds")} <= page_words().keys()
