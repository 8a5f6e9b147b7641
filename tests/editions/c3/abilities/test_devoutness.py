import pytest

from tests.editions.c3.abilities.plays import CRITICAL, LIGHT, SERIOUS, UNHURT, health, never_offered, totals
from tests.editions.c3.belongings.plays import heard, priest_and_friend, renewed
from tests.editions.c3.mystic.plays import faithful
from tests.scenes import scene
from tests.stage import Say


def crowd(stage, seat, *lines):
    for number, line in enumerate(lines):
        stage.add(seat, line, 24 if seat == 0 else 36, 21 + 2.6 * number)


@scene("exalted", expect=True)
def test_the_exalted_do_not_fail_on_a_1(stage):
    priest_and_friend(stage, "Exalted", aspects=[2, 2, 1])
    return heard(stage, faith=[1])


@scene("illuminated", expect=[3 + 5 + 2])
def test_the_illuminated_roll_a_5_again(stage):
    priest_and_friend(stage, "Illuminated")
    heard(stage, Say("reroll"), faith=[5, 2])
    return totals(stage, "faith", 0)


@scene("iconoclast", expect=4 + 3)
def test_an_iconoclast_draws_on_enemies_and_loyalty_is_nothing_to_him(stage):
    faithful(stage, line="Iconoclast", rank="dean")
    crowd(stage, 0, "", "Loyal/4")
    crowd(stage, 1, "", "", "Loyal/3", "Living-dead")
    return renewed(stage)


@scene("loyal", expect=2 + 1 + 4)
def test_example_sered_and_the_thallion(stage):
    faithful(stage, line="Warrior-monk", rank="zealot", aura=12.5)
    crowd(stage, 0, "Loyal/1", *[""] * 7)
    return renewed(stage)


def test_a_loyal_faithful_gives_to_every_other_faithful_and_not_to_himself(stage):
    faithful(stage, line="Loyal/3")
    for x in (24, 36):
        stage.add(0, "", x, aspects=[1, 0, 0], aura=5, rank="devout")
    stage.mystic_phase()
    assert [stage[one].faith for one in range(3)] == [2 + 1, 2 + 3, 2 + 3]


@scene("martyr", expect=(6 + 2, [2 + 10], SERIOUS))
def test_a_martyr_trades_a_damage_roll_for_faith(stage):
    faithful(stage)
    stage.add(0, "RES 9, Martyr/2", 20)
    stage.turn(0, say=[Say("use", 0), Say("draw-faith", values=(2, 10))], dice={"damage": [(1, 2)]})
    return stage[0].faith, [roll["total"] for roll in stage.damage()], health(stage, 1)


def test_only_a_faithful_draws_on_a_martyr(stage):
    stage.add(0, "POW 3", 30)
    stage.add(0, "Martyr/2", 20)
    with never_offered("use"):
        stage.turn(0, say=[Say("use", 0)])


@scene("piety", expect=[2 + 2, 2 + 2])
def test_example_piety_keeps_two_points_and_never_more(stage):
    faithful(stage, line="Piety/2", faith=3)
    return [renewed(stage), renewed(stage)]


def test_piety_keeps_nothing_in_rout(stage):
    faithful(stage, line="Piety/2", rank="dean")
    stage.table.gain(0, "rout")
    assert renewed(stage) == 4 - 2


def reached(stage, wound):
    """How many of three believers, at 15, 20 and 25 cm, are in his aura."""
    faithful(stage, line="Thaumaturgist", rank="dean")
    for gap in (15, 20, 25):
        stage.add(0, "", 32.5 + gap)
    stage.table.update(0, wound=wound)
    return renewed(stage) - 4


@scene("thaumaturgist", expect=1)
def test_a_wounded_thaumaturgist_reaches_further(stage):
    return reached(stage, LIGHT)


@pytest.mark.parametrize("wound", [UNHURT, SERIOUS, CRITICAL])
def test_a_thaumaturgists_aura_follows_his_wound_level(stage, wound):
    assert reached(stage, wound) == wound


@scene("warrior-monk", expect=(True, [2]))
def test_a_warrior_monk_calls_and_then_engages(stage):
    priest_and_friend(stage, "Warrior-monk")
    stage.add(1, "", 35, 38)
    stage.turn(0, say=[Say("engage", 0, 2), Say("call", 0), Say("aim", 0, 1)], dice={"faith": [5]})
    return stage.table.has(1, "dodge"), stage.table.foes(0)


@scene("warrior-monk", expect=1)
def test_a_warrior_monk_gives_himself_one_point_less(stage):
    faithful(stage, line="Warrior-monk")
    return renewed(stage)


def test_the_death_of_a_martyr_gives_one_more_point_and_no_second_martyr_follows(stage):
    faithful(stage)
    stage.add(0, "Martyr/2", 20)
    stage.add(0, "Martyr/2", 40)
    stage.turn(0, say=[Say("use", 0), Say("draw-faith", 0, 1, (2, 10))], dice={"damage": [(6, 6)]})
    assert stage[0].faith == 6 + 2 + 1
    with never_offered("use"):
        stage.turn(0, say=[Say("use", 0)])
