import pytest

from tests.editions.c3.abilities.plays import DEAD, LIGHT, NO_PARRY, UNHURT, fight, health, place, totals
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.spells.onlooker import boost, damage, difficulty, duel, is_struck, strikes, targets, with_x
from tests.scenes import scene
from tests.stage import Say, Stage


@scene("protection-of-the-light", expect=[(1, -3), (1, 4)])
def test_protection_of_the_light_waits_for_one_damage_roll(stage):
    duel(stage, "Protection of the Light", "light")
    cast(stage, 1, with_x(7, 3, 7))
    stage.maintenance()
    fight(stage, place(2, 2, 0), place(1, 0, 2), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(1, 4), (1, 4)])
    return damage(stage)


def test_a_fighter_has_one_protection_of_the_light_at_a_time():
    duel(stage := Stage(), "Protection of the Light", "light")
    cast(stage, 1)
    stage.maintenance()
    assert targets(stage) == [0]


@scene("solar-favour", expect=([5], [5, 8]))
def test_solar_favour_lets_a_friend_roll_again(stage):
    duel(stage, "Solar Favour", "light")
    cast(stage, 1)
    needed = difficulty(stage)
    fight(stage, Say("use-luck", 1), ini=[2, 4, 5], until="dice")
    return needed, totals(stage, "ini", 1)


@scene("merciless-blades", expect=LIGHT)
def test_merciless_blades_makes_a_friend_nearby_ferocious(stage):
    duel(stage, "Merciless Blades", "light")
    cast(stage, None)
    strikes(stage, damage=[(1, 2)])
    return health(stage, 2)


def test_merciless_blades_does_nothing_for_an_enemy():
    duel(stage := Stage(), "Merciless Blades", "light")
    cast(stage, None)
    is_struck(stage, damage=[(1, 2)])
    assert health(stage, 1) == UNHURT


@scene("solar-star", expect=[(2, 4), (1, 2)])
def test_solar_star_burns_its_target_and_may_burn_a_friend_beside_him(stage):
    duel(stage, "Solar Star", "light")
    cast(stage, 2, solar_star=[5], damage=[(1, 2), (1, 2)])
    return damage(stage)


@pytest.mark.parametrize(("gems", "strength"), [(1, 8), (2, 10), (3, 12)])
def test_more_gems_strengthen_solar_star(gems, strength):
    duel(stage := Stage(), "Solar Star", "light", "RES 2", "RES 2")
    cast(stage, 2, boost(gems, light=gems), solar_star=[6], damage=[(1, 2), (1, 2)])
    assert damage(stage) == [(2, strength), (1, strength // 2)]


def test_solar_star_spares_a_bystander_on_a_four():
    duel(stage := Stage(), "Solar Star", "light")
    cast(stage, 2, solar_star=[4], damage=[(6, 6)])
    assert (health(stage, 2), health(stage, 1)) == (DEAD, UNHURT)


@scene("curse-of-cowards", expect=[7])
def test_curse_of_cowards_takes_one_off_defence(stage):
    duel(stage, "Curse of Cowards", "light")
    cast(stage, 2)
    fight(stage, place(2, 0, 2), place(1, 1, 1), Say("parry", 2, values=(1,)), att=[2], parry=[5])
    return totals(stage, "def", 2)
