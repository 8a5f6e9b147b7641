import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import board
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    archer,
    blow,
    fight,
    fire,
    health,
    place,
)
from tests.scenes import scene
from tests.stage import REAR, Say

TOXIC = Say("use-toxic")


def hand_out(stage, *say):
    stage.moment(Hook.STRATEGY, say=say)
    return [one.id for one in stage.table.state.fighters if stage.table.has(one.id, "toxic-die")]


def bite(stage, *damage, att=4):
    hand_out(stage)
    fight(stage, place(1, 0, 2), place(0, 1, 1), TOXIC, NO_PARRY, att=[att], damage=damage)
    return health(stage, 1)


@scene("toxic", expect=CRITICAL)
def test_example_a_toxic_blow_wounds_twice(stage):
    stage.duel("Toxic/2")
    return bite(stage, (3, 4), (3, 3))


def test_example_151_points_earn_two_toxic_dice(stage):
    for number, (line, cost) in enumerate([("Toxic/2", 68 + 8), *[("Toxic/1", 25)] * 3, *[("", 10)] * 4]):
        stage.add(0, line, 10 + 5 * number, cost=cost)
    assert hand_out(stage, Say("bestow", target=0), Say("bestow", target=2)) == [0, 2]
    stage.maintenance()
    assert not stage.table.has(0, "toxic-die")


def test_nobody_gets_two_toxic_dice(stage):
    stage.add(0, "Toxic/1", 10, cost=250)
    hand_out(stage)
    assert len(stage.events("gains")) == 1


def test_the_poison_owes_nothing_to_its_bearer_but_meets_the_defences_of_its_victim(stage):
    stage.duel("STR 9, Toxic/2", "RES 6, Hard-boiled", equipment=["Sacred weapon"])
    stage.table.update(0, wound=LIGHT)
    bite(stage, (3, 4), (3, 3))
    assert [(roll["total"], roll["harm"]) for roll in stage.damage()[1:]] == [(5, "light")]


@pytest.mark.parametrize(("att", "damage"), [(1, []), (4, [(1, 2)])])
def test_a_miss_or_a_stun_wastes_the_toxic_die(stage, att, damage):
    stage.duel("Toxic/2")
    assert bite(stage, *damage, att=att) == UNHURT
    assert blow(stage, (3, 3)) == LIGHT


def test_a_toxic_die_may_be_kept_for_a_later_shot(stage):
    archer(stage, "Toxic/2, Master archer")
    hand_out(stage)
    assert fire(stage, Say("keep-toxic"), TOXIC, aim=[1, 4], damage=[(3, 3), (3, 3)]) == SERIOUS


@pytest.mark.parametrize("nature", ["Immunity/Toxic", "Construct", "Living-dead"])
def test_some_are_immune_to_poison(stage, nature):
    stage.duel("Toxic/2", nature)
    hand_out(stage)
    assert blow(stage, (3, 3)) == LIGHT


@scene("ephemeral", expect=SERIOUS)
def test_example_an_ephemeral_fighter_worsens_twice_at_most(stage):
    stage.add(0, "Ephemeral/5", 30)
    stage.maintenance(dice={"ephemeral": [5, 6]})
    return health(stage, 0)


@pytest.mark.parametrize(
    ("wound", "rolls", "after"), [(UNHURT, [4], UNHURT), (LIGHT, [5, 4], SERIOUS), (CRITICAL, [5], DEAD)]
)
def test_an_ephemeral_fighter_does_not_regenerate(stage, wound, rolls, after):
    stage.add(0, "Ephemeral/5, Regeneration/2", 30)
    stage.table.update(0, wound=wound)
    stage.maintenance(dice={"ephemeral": rolls})
    assert health(stage, 0) == after


MACHINE = {"structure": 4, "weight": 4, "crew": 1}


def test_an_ephemeral_machine_loses_structure_points(stage):
    stage.add(0, "Ephemeral/5", 30, machine=MACHINE)
    stage.maintenance(dice={"ephemeral": [5, 6]})
    assert (stage[0].breaches, stage[0].wound) == (2, UNHURT)


def ward(stage, patient="", **fields):
    stage.add(0, "Cure/4", 30)
    stage.add(0, patient, touching=0, **fields)


@scene("cure", expect=LIGHT)
def test_cure_heals_a_friend_in_contact(stage):
    ward(stage)
    stage.table.update(1, wound=SERIOUS)
    stage.maintenance(dice={"cure": [4]})
    return health(stage, 1)


@pytest.mark.parametrize(("face", "after"), [(3, LIGHT), (4, UNHURT)])
def test_a_healer_may_tend_himself_instead(stage, face, after):
    ward(stage)
    stage.table.update(0, wound=LIGHT)
    stage.table.update(1, wound=SERIOUS)
    stage.maintenance(say=[Say("tend", 0, 0)], dice={"cure": [face]})
    assert (health(stage, 0), health(stage, 1)) == (after, SERIOUS)


def test_nobody_is_cured_twice_in_a_round(stage):
    ward(stage, "Cure/4")
    stage.table.update(1, wound=SERIOUS)
    stage.maintenance(dice={"cure": [4]})
    assert health(stage, 1) == LIGHT


def test_cure_reaches_no_enemy_no_distant_friend_and_no_machine(stage):
    ward(stage, machine=MACHINE)
    stage.add(1, "", touching=0, edge=REAR)
    stage.add(0, "", 50)
    stage.table.update(1, breaches=1)
    for one in (2, 3):
        stage.table.update(one, wound=LIGHT)
    stage.maintenance()
    assert not stage.events("tends")


def test_cure_does_not_save_a_fierce_fighter(stage):
    stage.duel("", "Fierce, Cure/2")
    blow(stage, (6, 6))
    stage.maintenance()
    assert health(stage, 1) == DEAD


@scene("vulnerable", expect=SERIOUS)
def test_a_vulnerable_fighter_takes_a_worse_wound(stage):
    stage.duel("", "Vulnerable")
    return blow(stage, (3, 3))


@pytest.mark.parametrize(("damage", "after"), [((1, 2), UNHURT), ((3, 4), CRITICAL), ((5, 5), DEAD)])
def test_vulnerable_worsens_every_wound_but_not_a_stun(stage, damage, after):
    stage.duel("", "Vulnerable")
    assert blow(stage, damage) == after


def test_a_passenger_counts_towards_the_toxic_dice_and_may_have_one(stage):
    stage.add(0, "Toxic/1", cost=60)
    stage.add(0, "Toxic/1", 10, cost=60)
    stage.add(0, "Transport/2", 30, machine={"structure": 4})
    board(stage.table, 2, 0)
    assert hand_out(stage) == [0, 1]
