"""Cards that serve on either side of an assault, powers that go through another fighter, and a few far corners."""

import pytest
from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.trials import take
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Until
from tests.editions.c3.mystic.plays import faithful, magician, stage_with
from tests.editions.c3.named.falls import kill
from tests.stage import LEFT, Say, Stage

CHARGE = Say("charge", 0, 1)


def names(decision):
    return {one.name for one in decision.options}


@pytest.mark.parametrize(
    ("card", "fields"),
    [
        ("the-eye-of-the-abyss", {"name": "Cyclops of Mid-Nor", "people": "mid-nor"}),
        ("the-howling-cloak", {"artefacts": ["The Howling Cloak"]}),
        ("seal-of-the-corrupt", {"artefacts": ["Seal of the Corrupt"]}),
        ("the-talisman-of-shadows", {"artefacts": ["The Talisman of Shadows"]}),
        ("horns-of-damnation", {"people": "acheron", "pow": 4, "gems": {"darkness": 3}}),
    ],
)
def test_a_card_serves_after_an_assault(stage, card, fields):
    stage.add(0, "", 30, **fields)
    stage.add(1, "", 40)
    horns = ["Horns of Damnation"] * (card == "horns-of-damnation")
    stage.add(0, "FEAR 5", 37.5, 32.5, artefacts=horns)
    assert card in names(stage.turn(0, say=[CHARGE], until="occasion"))


def test_the_skull_and_the_mind_serve_before_an_assault(stage):
    stage.add(0, "POW 4", 30, artefacts=["The Skull of Souls"], gems={"darkness": 4})
    stage.add(1, "", 40)
    stage.table.gain(0, "mental-energy", Until.PHASE, 5)
    assert {"drop-your-weapons", "psychic-intimidation"} <= names(stage.turn(0, until="announce"))
    stage.go_on(say=[Say("work", name="psychic-intimidation"), Say("aim", 0, 1), CHARGE])
    assert stage.table.has(1, "psychic-intimidation")
    assert stage.table.foes(0) == [1]


def test_the_talisman_is_handed_over_before_an_assault(stage):
    stage.add(0, "", 30, artefacts=["The Talisman of Shadows"])
    stage.add(1, "", 40)
    stage.add(0, touching=0, edge=LEFT)
    stage.turn(0, say=[Say("use"), Say("lend-talisman"), CHARGE])
    assert (stage.table.has(2, "holds-the-talisman"), stage.table.foes(0)) == (True, [1])


def with_a_servant(stage, known, *enemies):
    """He stands at the edge of her aura of 15 cm."""
    faithful(stage, known, artefacts=["Seal of the Corrupt"], aura=15, rank="zealot")
    stage.add(0, "", 45)
    for x, y in enemies:
        stage.add(1, "", x, y)
    stage.table.gain(1, "corrupt-servant", x=1)


def test_an_aura_of_faith_is_measured_from_the_servant(stage):
    with_a_servant(stage, "Demonic Intuition", (60, 30), (70, 40))
    stage.table.update_camp(1, unplayed=(2, 3))
    assert [(one.target, one.relay) for one in casts(stage.table, 0, "demonic-intuition")] == [(2, 1)]


def test_a_reaper_is_summoned_before_the_servant_and_is_hers(stage):
    with_a_servant(stage, "Summoning of the Reapers", (90, 30))
    stage.turn(0, say=[Say("call", 0), Say("relay", 0, 1), Say("place", at=(55, 30, 0))], dice={"faith": [5]})
    assert (stage[3].summoner, stage[3].pose) == (0, Pose(55, 30, 0))


def test_chain_of_the_grave_waits_round_the_servant_and_the_zombie_is_hers(stage):
    with_a_servant(stage, "Chain of the Grave", (58, 30), (100, 30))
    stage.turn(0, say=[Say("call", 0), Say("relay", 0, 1)], dice={"faith": [5]})
    stage.maintenance()
    assert list(casts(stage.table, 0, "chain-of-the-grave")) == []
    kill(stage, 2, say=[Say("place", at=(58, 30, 0))])
    assert (stage[4].summoner, stage[4].pose.x, stage.table.has(1, "chain-of-the-grave")) == (0, 58, False)


def test_a_personal_miracle_goes_through_no_servant(stage):
    with_a_servant(stage, "Evil Eye")
    assert [one.relay for one in casts(stage.table, 0, "evil-eye")] == [None]


def test_a_miracle_on_several_goes_through_one_servant():
    card = {"fervour": 1, "difficulty": 4, "reach": 10, "aim": Aim.ENEMY, "many": True, "choices": (1, 2, 3)}
    stage = stage_with(miracle("Test", "Blight", "A mark.", until=Until.ROUND, cost=1, **card))
    # The third is behind the servant, and only she sees him.
    with_a_servant(stage, "Blight", (52, 27), (52, 33), (38, 36))
    said = [Say("call", 0), Say("aim", 0, 2), Say("relay", 0, 1)]
    assert [one.target for one in stage.turn(0, say=said, until="aim-more").options] == [None, 3]
    stage.go_on(say=[Say("aim", 0, 3)], dice={"faith": [5]})
    assert [stage.table.has(one, "blight") for one in (2, 3, 4)] == [True, True, False]


def test_burn_of_steel_reaches_further_through_a_templar(stage):
    magician(stage, "Burn of Steel", "POW 6", {"fire": 8}, name="Griffin inquisitor", people="akkylannie")
    stage.add(0, "", 37, name="Templar of the Inquisition", people="akkylannie")
    stage.add(0, "", 52, 38)
    stage.turn(0, say=[Say("cast", 0), Say("aim", 0, 2), Say("relay", 0, 1)], dice={"pow": [5]})
    assert stage.table.has(2, "burn-of-steel")


@pytest.mark.parametrize("griffin", [0, 1])
def test_a_magistrates_die_cancels_a_paradox_die(griffin):
    stage = Stage()
    for seat in (0, 1):
        fields = {"aspects": [1, 1, 1], "aura": 10} if seat == griffin else {"abilities": ["Paradox"]}
        stage.add(seat, "", 30 + 30 * seat, **fields)
    stage.moment(Hook.MUSTERED, dice={"paradox": [2]})
    stage.table.gain(griffin, "magistrates-die", Until.ROUND, 5)
    test = replace(roll_of(stage.table, griffin, Stat.ATT), against=(("stat.def", 7),))
    stage.rule(lambda table: take(table, test), say=[Say("use-paradox"), Say("answer-paradox")], dice={"att": [4]})
    assert (stage.tests("att")[0]["total"], stage.table.has(griffin, "magistrates-die")) == (3 + 4, False)


def test_a_standing_order_covers_the_dice_that_are_offered_at_every_test(stage):
    assert {"verdict", "orpheon"} <= set(stage.ruleset.edition.standing_orders["talents"])
