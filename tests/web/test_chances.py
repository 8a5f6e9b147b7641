"""The chances beside the options, in Chromium."""

import re

from playwright.sync_api import expect

from tests.web.player import serious_faults
from tests.web.test_powers import SOLDIER, choose, offered, table

__all__ = ["table"]


def test_a_charge_and_each_placement_show_their_chances(table):
    player = table(SOLDIER, SOLDIER)
    charge = offered(player, "Charge")
    expect(charge).to_contain_text(re.compile(r"In the combat: wounds ~?\d+% kills .*is wounded .*is killed"))
    choose(player, "Charge")
    while player.kind != "dice":
        player.take_hint()
    expect(player.panel.locator('.chances[data-state="known"]')).to_have_count(3)
    expect(player.panel.locator(".best")).to_have_count(1)
    best, hint = (player.panel.locator(one).inner_text() for one in ("button:has(.best)", ".advice"))
    assert ("The hint looks less far ahead" in best) == (best.splitlines()[0] not in hint)
    assert not serious_faults(player.page)
