"""The moments of the movement phase at which a card may be used."""

import pytest

from aarklash.editions.ragnarok.edition import Ragnarok
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.define import BY_HIS_CAMP, BY_THE_ENEMY, spell
from aarklash.editions.ragnarok.mystic.invoking import Occasion
from aarklash.kernel.edition import Ruleset, step
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.mystic.adepts import cast, hold, mage
from tests.stage import Say

OWN, ENEMY = 10_000, 10_001
OCCASIONS = {
    "Refused": Occasion(Hook.REFUSED, BY_THE_ENEMY),
    "Named": Occasion(Hook.UNIT_NAMED, BY_THE_ENEMY, settles=True),
    "Acted": Occasion(Hook.UNIT_ACTED, BY_HIS_CAMP),
}


@pytest.fixture(scope="module")
def ruleset():
    own = [spell(name, "", ready=(one,), price={"any": 1}, difficulty=5, cost=1) for name, one in OCCASIONS.items()]
    return Ruleset(Ragnarok(own))


@pytest.mark.parametrize(
    ("name", "say", "revealed"),
    [
        ("Refused", [Say("you-first"), Say("refuse")], []),
        ("Named", [Say("you-first")], []),
        ("Acted", [Say("activate", OWN)], [OWN]),
    ],
)
def test_a_spell_is_offered_at_its_moment(ruleset, name, say, revealed):
    battle = Battle()
    battle.ruleset = ruleset
    battle.clash(mage(name), card(), 30)
    hold(battle, 0, fire=1)
    battle.table.update_camp(1, refusals=int(name == "Refused"))
    for unit in (OWN, ENEMY):
        battle.give(unit, "immobile")
    battle.phase("movement", say=say, until="occasion")
    assert [one["subject"] for one in battle.events("reveals")] == revealed
    battle.go_on(say=[cast()], dice={"pow": [3]})
    assert len(battle.events("reveals")) == 2


def test_a_devotee_may_be_sacrificed_for_a_spell_that_has_its_own_moment(ruleset):
    battle = Battle()
    battle.ruleset = ruleset
    battle.clash([card("Devotion/2"), mage("Acted")], card(), 30)
    battle.play(step("moment.announce", Hook.UNIT_ACTED.value, 0, OWN), say=[Say("devote"), cast()], dice={"pow": [3]})
    assert (battle[0].out, len(battle.events("invokes"))) == (True, 1)
