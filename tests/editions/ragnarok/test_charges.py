"""Charges: who comes into contact, and what it does to them (6.5.2, 8.1)."""

import pytest

from aarklash.editions.ragnarok.activation import charges
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.manoeuvring import FAIL, PASS, bases_are_apart, fighting, where
from tests.stage import Say


def charge(cards, enemies, at, facing=180, **more):
    battle = Battle()
    unit, enemy = battle.add(0, *cards, at=(40, 60)), battle.add(1, *enemies, at=at, facing=facing, **more)
    battle.act(unit, "charge")
    assert bases_are_apart(battle)
    return battle, unit, enemy


def test_the_rear_ranks_form_up_behind_the_line():
    battle, unit, _ = charge([card("", 15)], [card("", 12)], (66, 60))
    left, top, right, bottom = battle.unit(unit).bounds
    assert (fighting(battle, unit), right - left, bottom - top) == (5, 7.5, 12.5)


def test_a_column_widens_its_front_to_meet_a_line():
    battle = Battle()
    unit = battle.add(0, card("", 6), at=(40, 60), front=2)
    battle.add(1, card("", 6), before=unit, gap=10, front=6)
    battle.act(unit, "charge")
    assert fighting(battle, unit) == 6


@pytest.mark.parametrize("base", ["infantry", "cavalry", "creature", "large-creature"])
@pytest.mark.parametrize("other", ["infantry", "cavalry", "creature"])
def test_any_bases_meet_flat_at_any_angle(base, other):
    battle, unit, _ = charge([card("", 6, base=base)], [card("", 6, base=other)], (57, 66), 215)
    assert fighting(battle, unit) >= 2
    assert all(battle[one].pose.facing % 90 == 215 % 90 for one in battle.unit(unit).members)


def test_a_scattered_unit_draws_together_and_stays_scattered():
    battle, _, enemy = charge([card("", 4)], [card("", 4)], (60, 60), scattered=True)
    assert (fighting(battle, enemy), battle.unit(enemy).shape.scattered) == (4, True)


def test_a_scattered_unit_may_reform_first_and_then_reaches_less_far():
    battle = Battle()
    unit, _ = battle.clash(card("", 4), card("", 4), 10, scattered=True)
    decision = battle.act(unit, "charge", say=[Say("close-ranks")], dice={"dis": [PASS]}, until="charge")
    assert (decision.prompt.params["reach"], battle.table.has(0, "scattered")) == (15, False)


@pytest.mark.parametrize("say", [[], [Say("hang-back")]])
def test_a_character_need_not_go_into_contact(say):
    battle = Battle()
    unit, _ = battle.clash([card("", 3), card(character=True)], card("", 4), 10)
    battle.act(unit, "charge", say=say)
    assert bool(battle[3].foes) == (not say)


def test_a_charge_out_of_range_goes_straight_and_disorganises():
    battle, unit, _ = charge([card("", 4)], [card("", 4)], (70, 60))
    assert (round(where(battle, unit)[0]), battle.unit(unit).morale) == (60, "disorganisation")


def test_nobody_charges_what_is_behind_him():
    battle = Battle()
    unit, _ = battle.add(0, card("", 4), at=(40, 60)), battle.add(1, card(), at=(25, 60))
    assert battle.act(unit, "charge", until="rush")


def test_nobody_charges_through_a_friendly_line():
    battle = Battle()
    unit = battle.add(0, card("", 2, base="cavalry"), at=(40, 60))
    battle.add(0, card("", 9), at=(47, 60), front=9, scattered=True)
    battle.add(1, card("", 2), at=(55, 60))
    assert not charges.reaches(battle.table, unit, unit + 2, 20, charging=True)


@pytest.mark.parametrize(("count", "shaken"), [(9, True), (8, True), (7, False)])
def test_example_3779_nine_large_fighters_dominate_sixteen(count, shaken):
    battle, _, enemy = charge([card("", count, base="creature")], [card("", 16)], (62, 60))
    assert battle.table.has(battle.unit(enemy).members[-1], "charged") == shaken


def test_an_engagement_gives_no_penalties():
    battle = Battle()
    unit, _ = battle.clash(card("", 4), card("", 2), 8)
    battle.act(unit, "march", say=[Say("engage")])
    assert battle.unit(unit).engaged and not battle.events("gains")


def past_a_troll(warriors, courage):
    battle = Battle()
    spearmen = battle.add(0, card("COU 5", 12), at=(40, 60))
    target, troll = (
        battle.add(1, card("", warriors), at=(64, 60)),
        battle.add(1, card("FEAR 6", base="creature"), at=(54, 60)),
    )
    battle.act(spearmen, "charge", say=[Say("charge", target=target)], dice={"cou": [courage]})
    return battle, target, troll


@pytest.mark.parametrize(("warriors", "shaken"), [(9, True), (11, False)])
def test_example_3320_an_ignored_troll_is_feared_engaged_and_counted(warriors, shaken):
    battle, target, troll = past_a_troll(warriors, PASS)
    assert battle.unit(target).engaged and battle.unit(troll).engaged and bases_are_apart(battle)
    assert [event["subject"] for event in battle.events("gains")] == [target] * shaken


def test_fear_of_an_ignored_detachment_stops_a_charge():
    battle, target, _ = past_a_troll(9, FAIL)
    assert not battle.unit(target).engaged


@pytest.mark.parametrize(("seat", "front", "reaches"), [(0, 2, True), (0, 3, False), (1, 2, False)])
def test_a_charge_goes_round_friends_no_wider_than_5_cm_and_never_round_enemies(seat, front, reaches):
    battle = Battle()
    unit = battle.add(0, card("MOV 15", size="very-large"), at=(40, 60))
    battle.add(seat, card("", 6), at=(50, 60), front=front)
    enemy = battle.add(1, card(), at=(62, 60))
    battle.act(unit, "charge", say=[Say("charge", target=enemy)])
    assert battle.unit(enemy).engaged == reaches
