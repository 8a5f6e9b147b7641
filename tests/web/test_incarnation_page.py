"""Scenario cards and experience cards, in Chromium."""

from playwright.sync_api import expect

from tests.web.player import serious_faults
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
