import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.wounds import effect_roll
from tests.editions.c3.abilities.plays import DEAD, NO_PARRY, fight, health, place, totals
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.spells.onlooker import (
    apart,
    caster,
    damage,
    difficulty,
    duel,
    is_struck,
    strikes,
    targets,
    with_x,
)
from tests.scenes import scene
from tests.stage import Say, Stage


def _decline(stage, res, gems):
    duel(stage, "Inevitable Decline", "water", foe=f"RES {res}")
    cast(stage, 2, with_x(gems, gems, 9))
    stage.maintenance()
    fight(stage, place(2, 0, 2), place(1, 2, 0), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(1, 2), (1, 2)])
    return [total for _, total in damage(stage)]


@scene("inevitable-decline", expect=[3, -3])
def test_inevitable_decline_waits_for_the_next_damage_roll_and_ends(stage):
    return _decline(stage, 8, 2)


def test_inevitable_decline_takes_res_no_lower_than_zero():
    assert _decline(Stage(), 4, 3) == [5, 1]


@scene("agility-of-the-nymphs", expect=([5], [(2, 4)]))
def test_agility_of_the_nymphs_keeps_a_one_from_missing(stage):
    duel(stage, "Agility of the Nymphs", "water")
    cast(stage, 1)
    needed = difficulty(stage)
    strikes(stage, att=[1], damage=[(1, 4)])
    return needed, damage(stage)


@scene("bite-of-the-soul", expect=([4], [6]))
def test_bite_of_the_soul_takes_one_off_an_enemys_tests(stage):
    duel(stage, "Bite of the Soul", "water")
    cast(stage, 2)
    is_struck(stage, damage=[(1, 2)])
    return totals(stage, "ini", 2), totals(stage, "att", 2)


@pytest.mark.parametrize(
    ("line", "fields", "needed"), [("COU 5", {}, 5), ("FEAR 7", {}, 7), ("RES 9", {"cou": None}, 9)]
)
def test_bite_of_the_soul_is_as_hard_as_cou_or_fear_or_else_res(line, fields, needed):
    caster(stage := Stage(), "Bite of the Soul", "water")
    stage.add(1, line, 40, **fields)
    cast(stage, 1)
    assert difficulty(stage) == [needed]


def test_bite_of_the_soul_spares_mana_recovery():
    caster(stage := Stage(), "Bite of the Soul", "water")
    stage.add(1, "POW 3", 40, rank="initiate")
    cast(stage, 1)
    stage.mystic_phase(dice={"pow": [3, 3]})
    assert totals(stage, "pow", 1) == [6]


@scene("massacre", expect=([4], True))
def test_massacre_allows_a_second_pursuit(stage):
    duel(stage, "Massacre", "water", "STR 6")
    cast(stage, 1)
    needed = difficulty(stage)
    stage.table.update(1, pursuits=1)
    strikes(stage, Say("pursue", 1), Say("place", 1, at=(42, 28.75, 90)), damage=[(6, 6)])
    return needed, bool(stage.events("pursues", subject=1))


@pytest.mark.parametrize(("had", "has"), [(1, 2), (2, 3)])
def test_massacre_raises_implacable_up_to_three(had, has):
    duel(stage := Stage(), "Massacre", "water", f"Implacable/{had}")
    cast(stage, 1)
    assert stage.table.modify(Hook.PURSUITS, 1, 1) == 1 + has


def _walk_in_the_trap(stage, at, *rolls):
    caster(stage, "Trap of Wolves", "water")
    stage.add(1, "", 45)
    cast(stage, 1)
    stage.turn(1, say=[Say("walk", 1), Say("place", 1, at=at)], dice={"damage": rolls})
    return damage(stage)


@scene("trap-of-wolves", expect=[(1, 3)])
def test_trap_of_wolves_strikes_with_half_the_distance_rounded_up(stage):
    return _walk_in_the_trap(stage, (52, 30, 180), (1, 2))


def test_trap_of_wolves_ignores_a_turn_on_the_spot():
    assert _walk_in_the_trap(Stage(), (45, 30, 90)) == []


def test_trap_of_wolves_may_kill_a_charger_as_he_arrives():
    apart(stage := Stage(), "Trap of Wolves", "water")
    cast(stage, 2)
    stage.turn(2, say=[Say("charge", 2, 1)], dice={"damage": [(6, 6)]})
    assert (health(stage, 2), stage.events("charge-penalty")) == (DEAD, [])


def test_inevitable_decline_adds_nothing_to_a_roll_that_ignores_res():
    duel(stage := Stage(), "Inevitable Decline", "water")
    cast(stage, 2)
    assert effect_roll(stage.table, "toxic", 2, 4, 1, bare=True).terms == (("effect.toxic", 4),)


@pytest.mark.parametrize("had", [3, 4])
def test_massacre_is_not_for_one_whom_it_cannot_raise(had):
    duel(stage := Stage(), "Massacre", "water", f"Implacable/{had}")
    assert targets(stage) == [0]


@pytest.mark.parametrize(("gems", "res"), [(1, 2), (2, 1), (3, 0)])
def test_burn_of_steel_halves_the_res_that_inevitable_decline_leaves(gems, res):
    duel(stage := Stage(), "Inevitable Decline", "water", foe="RES 8")
    stage.table.gain(1, "burn-of-steel")
    cast(stage, 2, with_x(gems, gems, 9))
    strikes(stage, damage=[(1, 2)])
    assert damage(stage) == [(2, 2 + 3 - res)]
