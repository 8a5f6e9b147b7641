"""Magic, faith, flight and machines on the page, in Chromium."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.player import Player, serious_faults

FACE_TO_FACE = """
version = 1
name = "Face to face"
rounds = 3
objectives = [{name = "The middle", x = 60, y = 30, length = 4, width = 4}]
deployment = [{x = 49, y = 30, length = 14, width = 40}, {x = 71, y = 30, length = 14, width = 40}]
"""
FIGHTERS = """
[fighters.mage]
name = "Mage"
cost = 20
mov = 10
res = 9
cou = 9
pow = 9
elements = ["light", "darkness"]
paths = ["necromancy"]
abilities = ["Bane/Acheron", "Concentration/2 (INI, STR)"]
[fighters.mason]
name = "Mason"
cost = 20
pow = 9
elements = ["earth"]
[fighters.hawk]
name = "Hawk"
cost = 10
mov = 5
mov_flying = 25
abilities = ["Flight"]
[fighters.sage]
name = "Sage"
cost = 20
mov = 10
res = 9
pow = 9
elements = ["light"]
paths = ["hermetism"]
abilities = ["Authority"]
[fighters.priest]
name = "Priest"
cost = 20
mov = 10
res = 9
aspects = [3, 3, 3]
aura = 30
cult = "arin"
abilities = ["Predictable"]
"""
MAGE = '{fighter = "mage", spells = ["Arrow of Mana", "Call of the Barrow", "Mystical Galvanisation", "Home brew"]}'
MORTAR = '{fighter = "quarry-mortar", crew = ["mortar-fuseman", "mortar-wright"]}'
SOLDIER = '{fighter = "ford-spearman"}'


@pytest.fixture
def table(server, home, new_page):
    """Seats one player at both sides of a game between these cards, a few centimetres apart."""

    def sit(*armies, phone=False, expected=(), **options):
        for folder in ("armies", "scenarios"):
            (home / folder).mkdir(parents=True)
        (home / "scenarios/close.toml").write_text(FACE_TO_FACE, encoding="utf-8")
        for name, cards in zip(("west", "east"), armies, strict=True):
            text = f'version = 1\npeople = "alahan"\ncards = [{cards}]\n{FIGHTERS}'
            (home / f"armies/{name}.toml").write_text(text, encoding="utf-8")
        body = {"armies": ["west", "east"], "mode": "hot-seat", "scenario": "close", "table": "open-ground"}
        body |= {"seed": 1, "hints": False, **options}
        host = {"X-Host-Token": server.host_url.rsplit("/", 1)[1]}
        seat = httpx.post(f"{server.url}api/games", json=body, headers=host, trust_env=False).json()
        assert "id" in seat, seat
        address = f"{server.url}#/game/{seat['id']}/{seat['token']}"
        return Player(new_page(phone=phone, expected=expected), address, touch=phone)

    return sit


def offered(player, text):
    """Play defaults until an option has this text, and return it."""
    option = player.panel.locator("button.option", has_text=text)
    while player.kind and not option.count():
        assert player.kind != "result"
        player.take_hint()
    return option.first


def choose(player, text):
    option = offered(player, text)
    player.answer(lambda: player.press(option))


def token(player, name):
    return player.page.get_by_role("button", name=re.compile(f"^{name}, "))


def centre(player, name):
    box = token(player, name).locator(".base").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("phone", [False, True])
def test_a_spell_is_aimed_on_the_table_paid_for_and_countered(table, phone):
    player = table(MAGE, '{fighter = "mage"}', phone=phone)
    page = player.page
    cast = offered(player, "Cast Arrow of Mana")
    expect(cast).to_contain_text("Difficulty: His POW + 4 · Range: 20 cm")
    expect(token(player, "Mage 1")).to_have_accessible_name(re.compile("5 Light, 4 Darkness"))
    expect(page.locator("fighter-card")).to_contain_text(re.compile(r"Bane/Acheron.*Concentration/2 \(INI, STR\)"))
    expect(page.locator("fighter-card")).to_contain_text("Home brew. Not enforced")
    choose(player, "Cast Arrow of Mana")
    expect(page.locator(".power-range")).to_have_count(1)
    if phone:
        player.tap(centre(player, "Mage 2"))
    player.answer(lambda: player.tap(centre(player, "Mage 2")))
    assert player.kind == "spend-gems"
    assert not serious_faults(page)
    counter = offered(player, "Mage 2: Counter it")
    expect(player.panel.locator(".holds")).to_contain_text("Mage 2 holds")
    expect(player.panel.locator(".power-card")).to_contain_text("Arrow of Mana")
    assert not serious_faults(page)
    player.answer(lambda: player.press(counter))
    player.until("act", "draw", "announce")
    expect(page.locator("game-log")).to_contain_text("Mage 2 will try to counter Arrow of Mana.")


def test_a_summoned_fighter_appears_and_is_not_there_earlier(table):
    player = table(MAGE, SOLDIER, measuring=False)
    page = player.page
    choose(player, "Cast Call of the Barrow")
    player.until("summon")
    expect(page.locator(".power-range")).to_have_count(0)
    expect(page.locator(".reach")).to_have_count(1)
    player.answer(lambda: player.tap(player.centre(".ghost.advised .base")))
    token(player, "Risen bones 1").hover()
    expect(page.locator("fighter-card")).to_contain_text("Living-dead")
    for _ in range(2):
        timeline = page.get_by_label("Timeline")
        timeline.fill(str(int(timeline.get_attribute("max")) - 4))
        expect(page.locator(".token")).to_have_count(2)
        page.reload()
        expect(page.locator(".token")).to_have_count(3)


def test_a_lasting_spell_shows_and_its_caster_can_then_only_walk(table):
    player = table(MAGE, SOLDIER, expected=("409",))
    page = player.page
    choose(player, "Cast Mystical Galvanisation")
    player.until("act")
    expect(token(player, "Mage").locator("[data-state=spell]")).to_have_count(1)
    expect(page.locator("fighter-card .passing")).to_contain_text("Until the end of the round.")
    x, y = centre(player, "Mage")
    scale = player.pixels(1, 0)[0] - player.pixels(0, 0)[0]
    player.drag((x, y), (x - 15 * scale, y))
    expect(player.panel.locator(".note")).to_contain_text("10 cm at most")
    assert player.kind == "act"
    player.answer(lambda: player.drag((x, y), (x - 5 * scale, y)))
    expect(page.locator("game-log")).to_contain_text("Mage walks")
    player.button("Correct")
    page.select_option("[name=verb]", "set-gems")
    page.get_by_label("Water").fill("3")
    assert not serious_faults(page)
    player.button("Apply")
    expect(token(player, "Mage")).to_have_accessible_name(re.compile("3 Water"))


def test_a_flyer_is_dragged_over_an_enemy_and_both_can_be_pointed_at(table):
    player = table('{fighter = "hawk"}', SOLDIER)
    page, card = player.page, player.page.locator("fighter-card")
    choose(player, "Take off")
    expect(card).to_contain_text("Changing to level 1")
    player.answer(lambda: player.drag(centre(player, "Hawk"), centre(player, "Ford spearman")))
    expect(token(player, "Hawk").locator(".lifted")).to_have_count(1)
    for name in ("Ford spearman", "Hawk"):
        page.mouse.move(*centre(player, name))
        expect(card.locator("h2")).to_have_text(name)
    expect(card).to_contain_text("Flying at level 1")
    choose(player, "Land")
    x, y = centre(player, "Hawk")
    player.answer(lambda: player.drag((x, y), (x - 60, y)))
    expect(page.locator(".lifted")).to_have_count(0)


def test_the_owner_of_two_counters_sees_which_is_the_trap(table):
    player = table(MORTAR, SOLDIER, mode="bot", scenario="blood-bath")
    player.until("lay-mine")
    expect(player.page.locator(".reach")).to_have_attribute("rx", "20")
    choose(player, "The second that he laid")
    expect(player.page.locator(".marker")).to_have_class([re.compile("decoy"), re.compile("trap")])


def test_a_shell_leaves_its_template(table):
    player = table(MORTAR, SOLDIER, scenario="blood-bath")
    page = player.page
    while not page.locator("game-log", has_text="The blast reaches").count():
        choose(player, "Stand and fire")
        choose(player, "Fire at")
        assert player.kind
    timeline = page.get_by_label("Timeline")
    for position in range(int(timeline.get_attribute("max")), 0, -1):
        timeline.fill(str(position))
        if page.locator(".template").count():
            break
    expect(page.locator(".template")).to_have_attribute("r", "3")
    token(player, "Quarry mortar").hover()
    expect(page.locator("fighter-card")).to_contain_text("with a zone effect")


def test_the_reference_lists_powers_by_path_with_their_figures(server, page):
    page.goto(f"{server.url}#/rules")
    page.get_by_role("button", name="Spell", exact=True).click()
    page.get_by_role("button", name="Hermetism").click()
    expect(page.get_by_role("heading", name="Spells: Hermetism")).to_be_in_viewport()
    expect(page.locator("[data-rule=arrow-of-mana] .figures")).to_contain_text(re.compile(r"Range20 cm.*A\.P\."))
    page.get_by_label("Search the rules").fill("selenite")
    page.get_by_role("button", name="All", exact=True).click()
    expect(page.locator("[data-rule=selenite]")).to_contain_text("reconstructions.toml can override it")


def test_a_vehicle_shows_its_passengers_and_is_dragged(table):
    player = table(f'{{fighter = "scrap-wagon"}}, {MAGE}', SOLDIER, scenario="blood-bath")
    page = player.page
    player.until("start-aboard")
    choose(player, "Mage")
    player.until("announce")
    expect(token(player, "Scrap wagon")).to_have_accessible_name(re.compile(r"4/4 S\.P\., 1 aboard"))
    expect(token(player, "Mage")).to_have_count(0)
    while not page.locator(".token.selected[aria-label^=Scrap]").count():
        player.take_hint()
    x, y = centre(player, "Scrap wagon")
    player.answer(lambda: player.drag((x, y), (x + 100, y + 15)))
    expect(page.locator("game-log")).to_contain_text("Scrap wagon walks")
    token(player, "Scrap wagon").hover()
    player.button("Mage")
    expect(page.locator("fighter-card")).to_contain_text("Aboard Scrap wagon")


def test_a_faithful_shows_his_aura_and_belongings_and_a_ballista_is_hauled_by_dragging(table):
    ballista = '{fighter = "march-ballista", crew = ["ballista-hand", "ballista-hand"]}'
    priest = """{fighter = "almoner-perrin-dask", virtues = ["Veneration"], artefacts = ["Kelgar's Ashes"]}"""
    player = table(f"{ballista}, {priest}", SOLDIER)
    page = player.page
    player.until("announce")
    player.button("Auras")
    token(player, "Almoner Perrin Dask").hover()
    expect(page.locator(".faith-aura")).to_have_count(1)
    expect(token(player, "Ballista hand 1")).to_have_class(re.compile("believer"))
    expect(page.locator("fighter-card")).to_contain_text(re.compile("Wonder of the Ashes.*Piety/.*From Veneration"))
    offered(player, "Stand and fire")
    x, y = centre(player, "March ballista")
    player.answer(lambda: player.drag((x, y), (x + 25, y)))
    expect(page.locator("game-log")).to_contain_text("March ballista is moved")


def test_a_game_of_the_first_format_is_still_shown(server, page):
    player = Player(page, server.host_url)
    page.locator("input[type=file]").set_input_files(Path(__file__).parents[1] / "samples/game-v1.json")
    assert player.kind
    page.locator(".token").first.hover()
    expect(page.locator("fighter-card .stats")).to_contain_text("RES")


def give_orders(player, *names):
    player.button("Orders")
    for name in names:
        with player.page.expect_response("**/orders"):
            player.page.locator(f"dialog [name={name}]").check()
    player.button("Close")


def test_a_further_target_raises_the_difficulty_and_counters_and_face_up_cards_show(table):
    player = table('{fighter = "sage", spells = ["Chastisement of Light"]}', f'{SOLDIER}, {{fighter = "priest"}}')
    page = player.page
    player.until("draw")
    expect(page.locator("#status")).to_contain_text("Authority 1")
    expect(page.locator(".face-up")).to_have_text("Face up for east: Priest, card 2 of the pile.")
    choose(player, "Cast Chastisement")
    expect(offered(player, "Priest")).to_contain_text("against 8")
    player.answer(lambda: player.tap(centre(player, "Ford spearman")))
    expect(offered(player, "Priest")).to_contain_text("against 9")
    player.answer(lambda: player.tap(centre(player, "Priest")))
    player.until("act")
    expect(page.locator("game-log")).to_contain_text(re.compile(r"on Ford spearman, Priest.*against 9"))


def test_a_miracle_is_censured(table):
    player = table('{fighter = "priest", miracles = ["Kingdom of the Blind"]}', '{fighter = "priest"}')
    choose(player, "Call Kingdom of the Blind")
    player.until("censure")
    choose(player, "to the roll")
    expect(player.page.locator("game-log")).to_contain_text("Priest 2 censures Kingdom of the Blind")


def test_standing_orders_pay_for_a_spell_oppose_it_and_mind_a_boiler(table):
    player = table(MAGE, '{fighter = "mage"}, {fighter = "furnace-guard"}')
    assert player.kind == "take-gems"
    give_orders(player, "gems", "mastery", "oppose", "talents")
    player.kinds.clear()
    choose(player, "Cast Arrow of Mana")
    while "Round 2" not in player.status:
        player.take_hint()
    expect(player.page.locator("game-log")).to_contain_text("Mage 1 casts Arrow of Mana")
    assert not {"take-gems", "spend-gems", "mastery", "counter-magic", "concentrate", "pressure"} & set(player.kinds)


def test_a_fighter_dropped_on_a_vehicle_boards_it_and_a_rough_tap_lets_him_out(table):
    player = table(f'{SOLDIER}, {{fighter = "scrap-wagon"}}', '{fighter = "hawk"}', scenario="blood-bath")
    page = player.page
    player.until("announce")
    while not page.locator(".token.selected[aria-label^=Ford]").count():
        player.take_hint()
    player.answer(lambda: player.drag(centre(player, "Ford spearman"), centre(player, "Scrap wagon")))
    assert player.kind == "board"
    choose(player, "Board Scrap wagon")
    choose(player, "Let passengers out")
    x, y = player.centre(".ghost.advised .base")
    player.answer(lambda: player.tap((x - 15, y - 5)))
    expect(page.locator("game-log")).to_contain_text("Ford spearman gets out of Scrap wagon")


def test_faith_structure_and_altitude_are_corrected_and_a_machine_has_no_legs(table):
    sage = '{fighter = "sage", spells = ["Chastisement of Light"]}'
    player = table(f'{sage}, {{fighter = "priest"}}, {{fighter = "hawk"}}', '{fighter = "scrap-wagon"}')
    page = player.page
    choose(player, "Cast Chastisement")
    player.until("act")
    expect(page.locator("game-log")).to_contain_text("Damage to Scrap wagon")
    for verb, name, amount, shown in (
        ("set-faith", "Priest", "4", r"4 T\.F\."),
        ("set-structure", "Scrap wagon", "1", r"1/4 S\.P\."),
        ("set-level", "Hawk", "2", "level 2"),
    ):
        player.button("Correct")
        page.select_option("[name=verb]", verb)
        page.locator("[name=amount]").fill(amount)
        player.button("Apply")
        expect(token(player, name)).to_have_accessible_name(re.compile(shown))


def test_a_wall_is_raised_by_two_taps_and_named_on_the_table(table):
    player = table('{fighter = "mason", spells = ["Wall of Earth"]}', SOLDIER)
    choose(player, "Cast Wall of Earth")
    player.until("wall-start")
    x, y = centre(player, "Mason")
    player.answer(lambda: player.tap((x + 45, y - 30)))
    player.answer(lambda: player.tap((x + 45, y + 30)))
    expect(player.page.locator(".patch .caption")).to_have_text("Wall of Earth (5 S.P.)")
