"""A Minelayer's counters, in Chromium."""

import httpx
from playwright.sync_api import expect

from tests.web.player import Player

ARMY = """
name = "Mined"
edition = "ragnarok"
people = "tir-na-bor"
points = 400

[[units]]
fighter = "quarry-mortar"
crew = ["mortar-fuseman", "mortar-wright"]
"""


def test_a_counter_is_laid_by_a_tap_and_its_owner_sees_the_trap(server, page, home):
    folder = home / "armies"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mined.toml").write_text(ARMY, encoding="utf-8")
    body, host = {"edition": "ragnarok", "armies": ["mined", "mined"], "seed": 2}, server.host_url.rpartition("/")[2]
    seat = httpx.post(f"{server.url}api/games", json=body, headers={"X-Host-Token": host}, trust_env=False).json()
    player = Player(page, f"{server.url}#/game/{seat['id']}/{seat['token']}")
    player.until("lay-mine")
    x, y = player.centre(".unit.camp-0")
    player.answer(lambda: player.tap((x, y - 50)))
    player.answer(lambda: player.button("As suggested"))
    expect(page.locator(".marker.camp-0.unknown")).to_have_count(2)
    player.answer(lambda: player.button("The second that he laid"))
    expect(page.locator(".marker.trap")).to_have_count(1)
