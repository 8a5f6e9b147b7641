import pytest

from tests.editions.c3.abilities.plays import (
    CRITICAL,
    DEAD,
    LIGHT,
    SERIOUS,
    difficulties,
    fight,
    health,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike, targets
from tests.scenes import scene
from tests.stage import Say, gems


@scene("diversion-of-the-shadows", expect=1)
def test_diversion_of_the_shadows_takes_a_combat_die(stage):
    bout(stage, "Diversion of the Shadows", "darkness", enemy=True)
    cast(stage, 1)
    return sum(fight(stage, until="dice").default.values)


def test_example_a_difficulty_counts_the_characteristic_as_it_stands(stage):
    bout(stage, "Diversion of the Shadows", "darkness", "ATT 4", enemy=True)
    stage.table.gain(1, "mutated-att", x=2)
    stage.table.gain(1, "charge-penalty")
    cast(stage, 1)
    assert difficulties(stage, "pow") == [6 + 4]


@scene("clutch-of-the-necromant", expect=[5 + 2])
def test_clutch_of_the_necromant_gives_two_points_of_concentration(stage):
    bout(stage, "Clutch of the Necromant", "darkness", "Living-dead")
    cast(stage, 1)
    strike(stage, (1, 5), Say("mutate", values=(2,), name="concentrated-str"))
    return dealt(stage)


def test_clutch_of_the_necromant_is_for_the_living_dead_who_lack_concentration(stage):
    bout(stage, "Clutch of the Necromant", "darkness", "Living-dead")
    stage.add(0, "Living-dead", 38, 38, abilities=["Living-dead", "Concentration/1 (INI)"])
    assert targets(stage) == [1]


def respite(stage, face, wound=SERIOUS):
    bout(stage, "Respite of the Dead", "darkness", "Living-dead")
    stage.table.update(1, wound=wound)
    cast(stage, 1, respite_of_the_dead=[face])
    return health(stage, 1)


@scene("respite-of-the-dead", expect=LIGHT)
def test_respite_of_the_dead_heals_on_a_4(stage):
    return respite(stage, 4)


@pytest.mark.parametrize(
    ("face", "before", "after"), [(1, SERIOUS, CRITICAL), (1, CRITICAL, DEAD), (2, LIGHT, LIGHT), (3, LIGHT, LIGHT)]
)
def test_respite_of_the_dead_may_do_nothing_or_harm(stage, face, before, after):
    assert respite(stage, face, before) == after


@scene("devotion-of-the-dead", expect=([2 + 10 - 3], gems(darkness=4)))
def test_devotion_of_the_dead_trades_a_wound_for_three_gems(stage):
    magician(stage, "Devotion of the Dead", gems={"darkness": 2})
    stage.add(0, "Living-dead", 40)
    cast(stage, 1, damage=[(1, 2)])
    return dealt(stage), stage[0].gems


def test_devotion_of_the_dead_does_not_overfill_the_reserve(stage):
    magician(stage, "Devotion of the Dead", gems={"darkness": 8})
    stage.add(0, "Living-dead", 40)
    cast(stage, 1, damage=[(6, 6)])
    assert (health(stage, 1), stage[0].gems) == (DEAD, gems(darkness=8))


@scene("force-from-the-beyond", expect=([6], [5], [5]))
def test_force_from_the_beyond_lifts_the_wound_penalty_from_damage_alone(stage):
    bout(stage, "Force from the Beyond", "darkness", "Living-dead")
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)
    difficulty = difficulties(stage, "pow")
    strike(stage, (1, 5))
    return difficulty, totals(stage, "att", 1), dealt(stage)


def test_force_from_the_beyond_makes_up_for_being_stunned(stage):
    bout(stage, "Force from the Beyond", "darkness", "Living-dead")
    stage.table.gain(1, "stunned")
    cast(stage, 1)
    assert difficulties(stage, "pow") == [5]
    strike(stage, (1, 5))
    assert dealt(stage) == [5]


@scene("defiance-of-death", expect=([4 + 3], [1]))
def test_defiance_of_death_lets_a_small_charger_shake_a_giant(stage):
    magician(stage, "Defiance of Death", gems={"darkness": 2})
    stage.add(1, "Enormous", 50)
    stage.add(0, "", 40, 36)
    cast(stage, 1)
    difficulty = difficulties(stage, "pow")
    stage.turn(2, say=[Say("charge", 2, 1)])
    return difficulty, [event["subject"] for event in stage.events("charge-penalty")]
