"""Scenario cards and experience cards, in Chromium."""

import re

from playwright.sync_api import expect

from aarklash import Game, make_bot
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Side, Warrior
from tests.editions.incarnation.stages import army, chief, man
from tests.web.player import Player, serious_faults
from tests.web.test_editions_page import set_up


def test_a_game_with_scenario_cards_and_experience_cards(server, page):
    player = set_up(page, server, "Confrontation 2")
    rival = page.get_by_label("Scenario card of the second army")
    expect(rival).to_be_hidden()
    page.select_option("[name=scenario]", label="Fire the Granaries")
    expect(rival).to_have_value("no-quarter")
    expect(page.locator("[name=table]")).to_have_value("open-ground")
    rival.select_option(label="The Vigil")
    page.check("[name=option-experience-cards]")
    player.button("Start the game")

    player.until("lay-card")
    card = player.panel.locator(".option", has_text="Iron Wrist")
    expect(card).to_contain_text("Parry an attack, 2 times")
    assert serious_faults(page) == {}
    player.answer(card.click)
    panels = page.locator(".own-panel")
    expect(panels.filter(has_text="Experience cards")).to_contain_text("You have laid Iron Wrist")
    expect(panels.filter(has_text="Experience cards")).to_contain_text("face down: 1")
    expect(panels.filter(has_text="Fire the Granaries")).to_contain_text("Burnt so far: 0")
    expect(panels.filter(has_text="The Vigil")).to_contain_text("The hero is")
    expect(page.locator("game-board")).to_contain_text("Site")


def saved_at(folder, *kinds):
    """A duel between bots, saved at a decision of each kind. Dice that never lead to one give way to others."""
    side = Side(deck=("stroke-of-a-lifetime",), warriors=(Warrior(at=0, experience=("measured-blow",)),))
    armies = army("c2", chief("INI 9, ATT 9, STR 30, RES 30"), name="West"), army("c2", man(cost=50), name="East")
    files, bot = {}, make_bot("veteran")
    for seed in range(20):
        game = Game.start(*armies, incarnation=Incarnation(sides=(side, Side())), seed=seed)
        while game.result is None:
            decision = game.pending()
            if decision.kind in kinds:
                game.save(files.setdefault(decision.kind, folder / f"{decision.kind}.json"))
            if len(files) == len(kinds):
                return [files[kind] for kind in kinds]
            game.answer(decision, bot.answer(game.view(decision.seat)))
    raise AssertionError(f"only {list(files)} came up")


def test_an_experience_card_is_played_and_another_is_turned_up(server, page, tmp_path):
    player = Player(page)
    moments = (
        ("Play Measured Blow", "Recuperation: Chief rolls"),
        ("Stroke of a Lifetime, for Chief", "Stroke of a Lifetime is turned face up"),
    )
    for file, (answer, told) in zip(saved_at(tmp_path, "play-card", "reveal-card"), moments, strict=True):
        page.goto("about:blank")
        page.goto(server.host_url)
        page.locator("input[type=file]").set_input_files(file)
        player.until(file.stem)
        option = player.panel.locator(".option", has_text=answer).first
        assert ("A.P." in option.locator(".brief").inner_text()) == (file.stem == "reveal-card")
        player.answer(option.click)
        expect(page.get_by_text(told).first).to_be_attached()

    page.goto(f"{server.url}#/rules/the-vigil/edition=c2")
    expect(page.locator("[data-rule=the-vigil]")).to_contain_text("Entrenchment")
    expect(page.locator("[data-rule=iron-wrist]")).to_contain_text("Recuperation")
    expect(page.locator("[data-rule=the-saint-s-bones]")).to_contain_text(re.compile(r"\+40 A\.P\.(?!\.)"))
