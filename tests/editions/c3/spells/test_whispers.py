import pytest
from msgspec.structs import replace

from aarklash.editions.skirmish.hooks import Hook
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    fight,
    hand,
    health,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.spells.onlooker import (
    apart,
    charges,
    damage,
    difficulty,
    duel,
    is_struck,
    may_cast,
    strikes,
)
from tests.scenes import scene
from tests.stage import Say, Stage


@scene("instinct-of-the-wild-beast", expect=[(1, 0, 1)])
def test_instinct_of_the_wild_beast_lets_a_friend_keep_a_die_spare(stage):
    duel(stage, "Instinct of the Wild Beast", "water")
    cast(stage, 1)
    fight(stage, place(2, 1, 1), place(1, 1, 0, 1), until="parry")
    return hand(stage, 1)


@scene("speed-of-the-predator", expect=([7], [8]))
def test_speed_of_the_predator_keeps_a_one_from_failing_initiative(stage):
    duel(stage, "Speed of the Predator", "water", "INI 7")
    cast(stage, 1)
    needed = difficulty(stage)
    fight(stage, ini=[1, 2], until="dice")
    return needed, totals(stage, "ini", 1)


@scene("bloodthirsty-rage", expect=[(2, 5), (2, 2)])
def test_bloodthirsty_rage_earns_an_attack_for_a_critical_wound(stage):
    duel(stage, "Bloodthirsty Rage", "water")
    cast(stage, 1)
    strikes(stage, NO_PARRY, att=[4, 4], damage=[(5, 5), (1, 2)])
    return damage(stage)


def test_bloodthirsty_rage_earns_nothing_for_a_wound_that_only_worsens():
    duel(stage := Stage(), "Bloodthirsty Rage", "water")
    stage.table.update(2, wound=SERIOUS)
    cast(stage, 1)
    strikes(stage, damage=[(1, 4)])
    assert (health(stage, 2), len(stage.events("attack"))) == (CRITICAL, 1)


def _mortify(stage, wound, face):
    duel(stage, "Mortification", "water")
    stage.table.update(1, wound=wound)
    cast(stage, 1, mortification=[face])
    return health(stage, 1), health(stage, 0)


@scene("mortification", expect=(SERIOUS, LIGHT))
def test_mortification_heals_a_friend_at_the_magicians_risk(stage):
    return _mortify(stage, CRITICAL, 3)


@pytest.mark.parametrize("wound", [LIGHT, SERIOUS, CRITICAL])
def test_the_risk_of_mortification_is_that_of_the_wound_before(wound):
    assert _mortify(Stage(), wound, wound) == (wound - 1, LIGHT)
    assert _mortify(Stage(), wound, wound + 1) == (wound - 1, UNHURT)


@scene("spirit-of-the-pack", expect=[10])
def test_spirit_of_the_pack_lends_the_magicians_courage(stage):
    apart(stage, "Spirit of the Pack", "water", "COU 1", "FEAR 7")
    stage.table.update(0, profile=replace(stage[0].profile, cou=6))
    stage.moment(Hook.ROUND_BEGINS, say=[Say("cast", 0)], dice={"pow": [5]})
    charges(stage, cou=[4])
    return totals(stage, "cou", 1)


def test_spirit_of_the_pack_is_not_cast_in_an_activation():
    duel(stage := Stage(), "Spirit of the Pack", "water")
    assert not may_cast(stage)


@scene("shackles", expect=[])
def test_shackles_makes_a_two_miss_a_friend(stage):
    duel(stage, "Shackles", "water")
    cast(stage, 1)
    is_struck(stage, att=[2])
    return damage(stage)


def test_under_shackles_a_fine_blade_counts_a_two_as_one():
    duel(stage := Stage(), "Shackles", "water", foe="Fine blade")
    cast(stage, 1)
    is_struck(stage, att=[2], damage=[(1, 2)])
    assert totals(stage, "att", 2) == [4]


def test_shackles_leaves_the_enemys_parries_alone():
    duel(stage := Stage(), "Shackles", "water")
    cast(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 1, 1), Say("parry", 2, values=(1,)), att=[2], parry=[2])
    assert stage.events("parried", subject=2)
