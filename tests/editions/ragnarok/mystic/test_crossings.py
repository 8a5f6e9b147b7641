"""Where the rules of mystics meet those of Units, of firing and of other abilities."""

import pytest

from aarklash.editions.common.mystic.powers import School
from aarklash.editions.ragnarok.mystic.divination import faith_terms
from aarklash.editions.ragnarok.mystic.mystics import may_invoke
from aarklash.editions.ragnarok.state import Morale, Phase
from aarklash.editions.ragnarok.units.parting import parties
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.mystic.adepts import asked, call, cast, hold, incant, mage, pray, priest
from tests.stage import Say, bow

DART = "Mana Dart"


def test_a_magician_with_no_gems_sacrifices_a_devotee_to_counter():
    battle = Battle()
    battle.clash(mage(DART), [card("Devotion/2"), mage()], 10)
    hold(battle, 0, fire=2)
    incant(battle, say=[cast(), Say("devote"), Say("counter")], dice={"pow": [4, 5]})
    assert (battle[1].out, len(battle.events("countered"))) == (True, 1)


def test_a_faithful_with_no_faith_sacrifices_a_martyr_to_censure():
    battle = Battle()
    battle.clash(priest("Rebuke"), [card("Martyr/2"), priest()], 5)
    pray(battle, 0, 2, say=[call(), Say("martyr"), Say("censure", values=(2,))])
    assert (battle[1].out, battle[0].faith, battle.tests("faith")) == (True, 0, [])


@pytest.mark.parametrize(("answer", "shots"), [("fire-with-unit", 3), ("abstain", 2)])
def test_an_armed_faithful_need_not_fire_with_his_unit(answer, shots):
    battle = Battle()
    armed = [card("AIM 3", 2, weapon=bow()), priest("Rebuke", line="AIM 3", weapon=bow())]
    own, _ = battle.clash(armed, card(), 10)
    battle.give(own, "rapid-fire")
    battle.phase("first-firing", say=[Say(answer)], dice={"aim": [(1, 1), (1,)][: shots - 1]})
    assert sum(one["count"] for one in battle.pools("aim")) == shots
    assert may_invoke(battle.table, 2, School.MIRACLE, penniless=True) == (shots == 2)


@pytest.mark.parametrize(
    ("ability", "casts"), [("Brutal", False), ("Living-dead", True), ("Construct", True), ("Desperate", True)]
)
def test_a_magician_who_is_spared_rout_still_casts_in_a_routed_unit(ability, casts):
    battle = Battle()
    own, _ = battle.clash([card(), mage(DART, line=f"POW 4, {ability}")], card(), 10)
    set_morale(battle.table, own, Morale.ROUT)
    assert may_invoke(battle.table, 1, School.SPELL) == casts


def joins(order, gap, *cards, host_did=()):
    battle = Battle()
    own = battle.add(0, *cards, at=(20, 60), front=len(cards))
    host = battle.add(0, card(count=4, rank="elite"), before=own, gap=gap)
    battle.moment("mustered")
    battle.table.update_unit(host, did=host_did)
    battle.act(own, order, say=[Say("join-unit")])
    assert battle[0].unit == host
    return battle


def test_a_magician_and_his_familiar_join_troops_of_a_higher_rank():
    battle = joins("march", 5, mage(DART), card("Familiar", people="elemental"))
    assert battle[1].unit == battle[0].unit


@pytest.mark.parametrize(("order", "gap", "host_did"), [("run", 15, ()), ("march", 5, ("ran",))])
def test_his_own_move_says_whether_he_may_cast_in_the_unit_that_he_joins(order, gap, host_did):
    battle = joins(order, gap, mage(DART), host_did=host_did)
    assert may_invoke(battle.table, 0, School.SPELL) == (order == "march")


def test_a_magician_in_a_trance_cannot_walk_out_of_his_unit():
    battle = Battle()
    own, _ = battle.clash([card(), mage(DART, character=True)], card(), 30)
    assert parties(battle.table, own) == [(1,)]
    battle.table.gain(1, "trance")
    assert parties(battle.table, own) == []


@pytest.mark.parametrize("in_council", [False, True])
def test_a_member_of_a_council_generates_no_stranglehold(in_council):
    battle, dead = Battle(), {"people": "acheron"}
    battle.clash([card("Living-dead", **dead), mage(elements=("darkness",), paths=("necromancy",), **dead)], card(), 30)
    hold(battle, 1, darkness=4)
    if in_council:
        battle.table.gain(1, "in-council")
    battle.play(step("moment.all", "phase-begins"), phase=Phase.MOVEMENT)
    assert ("stranglehold" in asked(battle)) != in_council


def test_the_living_dead_give_no_faith_whatever_discipline_they_print():
    battle = Battle()
    battle.clash([card("Living-dead", 3), priest()], card(), 30)
    assert faith_terms(battle.table, 3) == [("source.believers", 1)]
