import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import LIGHT, NO_PARRY, SERIOUS, fight, health, place, totals
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.onlooker import apart, boost, caster, charges, damage, duel, is_struck, may_cast, strikes
from tests.scenes import scene
from tests.stage import Say, Stage, bow


@scene("deadly-resolution", expect=([8], [(2, 6)], [5]))
def test_deadly_resolution_trades_def_for_att_and_str(stage):
    duel(stage, "Deadly Resolution", "water")
    cast(stage, 1, Say("raise", name="str"), Say("raise", name="str"))
    say = (place(2, 1, 1), place(1, 1, 1), NO_PARRY, Say("parry", 1, values=(1,)))
    fight(stage, *say, att=[4, 3], parry=[5], damage=[(1, 4)])
    return totals(stage, "att", 1), damage(stage), totals(stage, "def", 1)


def test_deadly_resolution_loses_def_beyond_four():
    duel(stage := Stage(), "Deadly Resolution", "water", "DEF 7")
    cast(stage, 1)
    assert [stage.table.value(1, stat) for stat in (Stat.ATT, Stat.STR, Stat.DEF)] == [5, 5, 0]


def _roots(stage, *say, **dice):
    magician(stage, "Roots of Wrath", gems={"water": 4, "earth": 2})
    stage.add(1, "", 50)
    cast(stage, 1, *say, **dice)
    rolls = damage(stage)
    return stage.turn(1, say=[Say("walk", 1)], until="walk").area.reach, rolls


@scene("roots-of-wrath", expect=(8, []))
def test_roots_of_wrath_slows_an_enemy(stage):
    return _roots(stage)


@pytest.mark.parametrize(
    ("water", "earth", "mov", "rolls"), [(1, 0, 7, []), (2, 0, 5, []), (2, 1, 5, [(1, 2)]), (2, 2, 5, [(1, 5)])]
)
def test_more_gems_tighten_roots_of_wrath(water, earth, mov, rolls):
    assert _roots(Stage(), boost(water + earth, water=water, earth=earth), damage=[(1, 2)] * len(rolls)) == (mov, rolls)


def test_roots_of_wrath_ends_with_the_activation_phase():
    apart(stage := Stage(), "Roots of Wrath", "water")
    cast(stage, 2)
    stage.combat()
    assert stage.table.mov(2) == 10


@scene("vigour-of-the-wave", expect=[2])
def test_vigour_of_the_wave_adds_force_to_a_charge(stage):
    apart(stage, "Vigour of the Wave", "water", foe="Hard-boiled")
    cast(stage, 1)
    charges(stage)
    return [event["subject"] for event in stage.events("charge-penalty")]


@scene("weakening", expect=[(1, 0)])
def test_weakening_takes_four_off_an_enemys_blows(stage):
    duel(stage, "Weakening", "water")
    cast(stage, 2)
    is_struck(stage, damage=[(1, 4)])
    return damage(stage)


def test_weakening_leaves_shots_alone():
    caster(stage := Stage(), "Weakening", "water")
    stage.add(1, "AIM 3", 45, weapon=bow())
    cast(stage, 1)
    stage.turn(1, say=[Say("fire", 1)], dice={"aim": [5], "damage": [(1, 4)]})
    assert damage(stage) == [(0, 4)]


@scene("calming-flow", expect=[LIGHT, LIGHT, SERIOUS, SERIOUS, SERIOUS, SERIOUS])
def test_calming_flow_heals_the_magician_and_daikinees_nearby_on_a_four(stage):
    caster(stage, "Calming Flow", "water")
    stage.add(0, "", 42, people="daikinee")
    stage.add(0, "", 30, 35, people="daikinee")
    stage.add(0, "", 30, 25)
    stage.add(0, "", 17, people="daikinee")
    stage.add(1, "", 37, 37, people="daikinee")
    for fighter in range(6):
        stage.table.update(fighter, wound=SERIOUS)
    cast(stage, None, calming_flow=[4, 6, 3])
    return [health(stage, fighter) for fighter in range(6)]


@scene("force-of-nature", expect=[(2, 6)])
def test_force_of_nature_strengthens_a_charger(stage):
    apart(stage, "Force of Nature", "water")
    cast(stage, 1)
    charges(stage)
    strikes(stage, damage=[(1, 2)])
    return damage(stage)


def test_force_of_nature_does_nothing_for_an_engagement():
    apart(stage := Stage(), "Force of Nature", "water")
    cast(stage, 1)
    stage.turn(1, say=[Say("engage", 1, 2)])
    strikes(stage, damage=[(1, 2)])
    assert damage(stage) == [(2, 2)]


@pytest.mark.parametrize(("people", "offered"), [("daikinee", True), ("alahan", False)])
def test_calming_flow_needs_someone_to_heal_at_any_distance(people, offered):
    caster(stage := Stage(), "Calming Flow", "water")
    stage.add(0, "", 60, people=people)
    stage.table.update(1, wound=LIGHT)
    assert may_cast(stage) is offered
