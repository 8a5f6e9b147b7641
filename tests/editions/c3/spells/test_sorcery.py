import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    fight,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike
from tests.scenes import scene
from tests.stage import Say, gems


@pytest.mark.parametrize(("line", "x"), [("Master strike/1", 3), ("Master strike", 2)])
def test_powerful_breeze_adds_to_a_master_strike(stage, line, x):
    assert breeze(stage, line) == [5 + 3 + x]


def breeze(stage, line=""):
    bout(stage, "Powerful Breeze", "air", line, "RES 3")
    cast(stage, 1)
    say = [place(2, 0, 2), place(1, 2, 0), Say("attack-with"), NO_PARRY]
    fight(stage, *say, att=[4], damage=[(1, 5)])
    return dealt(stage)


@scene("powerful-breeze", expect=[5 + 3 + 2])
def test_powerful_breeze_gives_master_strike(stage):
    return breeze(stage)


@scene("force-of-the-four-winds", expect=[5 + 3])
def test_force_of_the_four_winds_strengthens_a_blow(stage):
    bout(stage, "Force of the Four Winds", "air")
    cast(stage, 1, Say("intensity", values=(2, 2, 8)))
    strike(stage, (1, 5))
    return dealt(stage)


@pytest.mark.parametrize(("spent", "bonus"), [(1, 1), (3, 4)])
def test_force_of_the_four_winds_grows_with_the_gems(stage, spent, bonus):
    bout(stage, "Force of the Four Winds", "air")
    cast(stage, 1, Say("intensity", values=(spent, spent, 8)))
    assert (stage.table.value(1, Stat.STR), stage[0].gems) == (3 + bonus, gems(air=8 - spent))


@scene("muscular-atrophy", expect=LIGHT)
def test_muscular_atrophy_lessens_a_wound(stage):
    bout(stage, "Muscular Atrophy", "air", enemy=True)
    cast(stage, 1)
    return strike(stage, (3, 4))


@pytest.mark.parametrize(
    ("dice", "harm"), [((1, 2), "stunned"), ((1, 4), "none"), ((5, 5), "serious"), ((5, 6), "killed")]
)
def test_muscular_atrophy_spares_neither_a_stun_nor_a_kill(stage, dice, harm):
    bout(stage, "Muscular Atrophy", "air", enemy=True)
    cast(stage, 1)
    strike(stage, dice)
    assert stage.damage()[0]["harm"] == harm


@scene("trap-of-the-winds", expect=["parry", "no-parry"])
def test_trap_of_the_winds_forbids_sustained_defence(stage):
    bout(stage, "Trap of the Winds", "air", enemy=True)
    cast(stage, 1)
    return [option.verb for option in fight(stage, place(1, 1, 1), place(2, 1, 1), until="parry").options]


def will(stage):
    magician(stage, "The Strategist's Will", gems={"air": 4})
    stage.add(0, "", 40)
    stage.add(1, "", 55)


@scene("the-strategist-s-will", expect=([2], 25))
def test_the_strategists_will_activates_a_friend_and_the_magician_goes_on(stage):
    will(stage)
    cast(stage, 1, Say("charge", 1, 2), Say("walk", 0), Say("place", 0, at=(25, 30)))
    return stage.table.foes(1), stage[0].pose.x


def test_the_strategists_will_leaves_nothing_for_his_card(stage):
    will(stage)
    cast(stage, 1)
    with never_offered("walk"):
        stage.turn(1, say=[Say("walk", 1)])


def test_the_strategists_will_is_not_for_one_who_has_acted(stage):
    will(stage)
    stage.turn(1)
    with never_offered("cast"):
        cast(stage, 1)


@scene("fatal-apathy", expect=[5 + 3 - 2])
def test_fatal_apathy_lets_a_charge_shake_a_larger_enemy_and_harder(stage):
    magician(stage, "Fatal Apathy", gems={"air": 3})
    stage.add(1, "", 50, size="large")
    stage.add(0, "", 40, 36)
    cast(stage, 1)
    stage.turn(2, say=[Say("charge", 2, 1)])
    fight(stage, ini=[2, 5], until="dice")
    return totals(stage, "ini", 1)


def test_fatal_apathy_does_not_hinder_one_who_is_not_shaken(stage):
    bout(stage, "Fatal Apathy", "air", enemy=True)
    cast(stage, 1)
    strike(stage, (1, 2))
    assert totals(stage, "att", 1) == [7]
