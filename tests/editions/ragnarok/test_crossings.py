"""Where the rules of two chapters meet: fear and reactions, ranks and joining, Losses and scoring."""

from random import Random

import pytest

from aarklash.editions.common.arena import total_of
from aarklash.editions.ragnarok.ground.contact import keen
from aarklash.editions.ragnarok.rules.shots import moving_terms
from aarklash.editions.ragnarok.state import Morale, Order, Pack
from aarklash.editions.ragnarok.units.command import successor
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.manoeuvring import FAIL, PASS, bases_are_apart, fighting, offered
from tests.stage import Say, bow


@pytest.mark.parametrize(("courage", "received"), [(PASS, True), (FAIL, False)])
def test_a_unit_that_fear_has_shaken_makes_no_charge_reception(courage, received):
    battle = Battle()
    unit, target = battle.clash(card("FEAR 6"), card(count=4), 10)
    battle.give(target, "charge-reception")
    battle.act(unit, "charge", say=[Say("react")], dice={"dis": [PASS], "cou": [courage]})
    assert bool(battle.events("presses")) == received


@pytest.mark.parametrize(("courage", "met"), [(PASS, True), (FAIL, False)])
def test_a_charger_whom_a_counter_charge_brings_within_reach_tests_his_courage(courage, met):
    battle = Battle()
    unit, target = battle.clash(card(count=2), card("FEAR 6", 2), 28)
    battle.give(target, "counter-charge")
    battle.act(unit, "charge", say=[Say("react")], dice={"ini": [5, 5, 2], "cou": [courage]})
    assert (len(battle.tests("cou")), battle.unit(unit).engaged) == (1, met)


def test_a_second_assailant_does_not_spare_a_unit_its_test_against_the_first():
    battle = Battle()
    unit = battle.add(0, card(count=2), at=(40, 60), front=2)
    battle.add(1, card("FEAR 6", 2), before=unit, front=2)
    second = battle.add(1, card(), at=(28, 60), facing=0)
    battle.act(second, "charge")
    assert fighting(battle, second) == 1
    battle.play(step("fray.dread", unit), dice={"cou": [FAIL]})
    assert battle.unit(unit).morale is Morale.CONTROL


def test_marksmen_who_are_routed_before_they_fire_flee_at_once():
    battle, rifle = Battle(), bow(6, (25, 50, 75))
    unit, enemy = battle.clash(card("AIM 3, INI 5", 3, weapon=rifle), card("AIM 3", 5, weapon=rifle), 20)
    battle.table.update_camp(1, chief=None)
    battle.table.update_unit(enemy, order=Order.FIRE, activated=True)
    battle.fire(unit, dice={"aim": [(4, 4, 4)], "damage": [(5, 5, 5)], "cou": [1]})
    assert [one["subject"] for one in battle.events("flees")] == [enemy]


def test_dividing_makes_the_shots_of_both_parts_harder():
    battle = Battle()
    unit = battle.add(0, card("AIM 3", 10, weapon=bow()), at=(40, 60))
    battle.act(unit, "fire", say=[Say("divide")], dice={"dis": [PASS]})
    parts = battle.table.standing(0)
    assert [total_of(moving_terms(battle.table, part.members[0])) for part in parts] == [1, 1]


def test_a_leader_counts_towards_the_50_ap_of_his_part():
    battle = Battle()
    unit = battle.add(0, card("", 9, leaders=1), at=(40, 60))
    battle.act(unit, "march", say=[Say("divide")], dice={"dis": [PASS]})
    assert [battle.table.worth(one.id) for one in battle.table.standing(0)] == [50, 50]


def test_a_magician_joins_a_unit_of_any_rank():
    battle = Battle()
    magician = battle.add(0, card("POW 3", rank="initiate"), at=(40, 60))
    battle.add(0, card("", 4, rank="elite"), at=(48, 60))
    assert offered(battle.act(magician, "march", until="move"), "join-unit")


@pytest.mark.parametrize(("front", "free"), [(2, True), (5, False)])
def test_after_the_thrusts_a_character_with_no_opponent_may_leave_his_unit(front, free):
    battle = Battle()
    unit = battle.add(0, card("", 4), card(character=True), at=(40, 60), front=front)
    battle.add(1, card("", front), before=unit, front=front)
    if free:
        field = battle.table
        rear = next(one for one in range(4) if not field[one].foes)
        field.place(unit, {4: field[rear].pose, rear: field[4].pose})
    battle.play(step("fray.reshape", unit), say=[Say("leave-unit")] * free)
    assert (battle[4].unit != unit, battle.unit(unit).engaged) == (free, True)
    assert bases_are_apart(battle)


@pytest.mark.parametrize(("discipline", "stays"), [((6, 2), True), (FAIL, False)])
def test_a_disengage_order_may_be_cancelled(discipline, stays):
    battle = Battle()
    unit, _ = battle.clash(card("DIS 4"), card())
    battle.act(unit, "disengage", say=[Say("cancel")], dice={"dis": [discipline], "ini": [5] * (not stays)})
    assert (battle.unit(unit).engaged, battle.table.has(0, "on-the-defensive")) == (stays, False)


def test_neither_a_musician_nor_an_ally_succeeds_the_commander_in_chief():
    battle = Battle()
    battle.add(0, card("DIS 2"), card("DIS 6, Leadership/10", role="musician"), at=(40, 30))
    battle.add(0, card("DIS 7, Leadership/10", character=True, people="akkylannie"), at=(40, 80))
    assert successor(battle.table, 0) == (0, False)


def test_the_reserves_of_a_camp_that_is_swept_from_the_table_are_losses():
    battle = Battle()
    battle.add(0, card(), at=(40, 60))
    reserve = battle.add(1, card("", 3))
    battle.table.update_unit(reserve, in_reserve=True)
    battle.play(step("scenario.judge"))
    assert battle.events("victory")[0]["points"] == (30, 0)


@pytest.mark.parametrize(("line", "fights"), [("POW 3", False), ("POW 3, Warrior-mage", True)])
def test_of_magicians_only_a_warrior_mage_goes_into_contact(line, fights):
    battle = Battle()
    battle.add(0, card(line, rank="initiate"), at=(40, 60))
    assert keen(battle.table, 0) == fights


def test_nobody_imagines_scouts_in_a_pack():
    battle = Battle()
    battle.add(0, card())
    _, laid = battle.add(1, card("Scout")), battle.add(1, card())
    battle.table.update_camp(1, packs=(Pack(laid, 0),))
    edition = battle.ruleset.edition
    seen = edition.conceal(battle.table.state, 0)
    assert {edition.imagine(seen, Random(seed)).camps[1].packs[0].unit for seed in range(8)} == {laid}
