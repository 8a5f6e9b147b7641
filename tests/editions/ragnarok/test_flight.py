"""Altitudes, leaps, Rapidity and the weather."""

import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.activation.marching import March
from aarklash.editions.ragnarok.ground.room import form_up
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.manoeuvring import PASS, bases_are_apart, fighting, offered, refusal, where
from tests.stage import Say, bow, scenery


def winged(speed=15, count=2):
    return card("Flight", count, mov_flying=speed)


def lift(battle, unit, level):
    battle.table.update_unit(unit, level=level)
    form_up(battle.table, unit, battle.table.pose(unit))


@scene("flight", expect=(1, 60), scenery=[scenery(50, 60, 2, 30, height=10)])
def test_example_2851_taking_off_leaves_mov_10_of_15(battle):
    unit = battle.add(0, winged(), at=(40, 60))
    battle.act(unit, "run", say=[Say("fly-to")])
    return battle[0].level, where(battle, unit)[0]


def test_example_2849_coming_down_leaves_a_run_of_25_cm_and_no_second_change():
    battle = Battle()
    unit = battle.add(0, winged(17.5), at=(40, 60))
    lift(battle, unit, 2)
    decision = battle.act(unit, "run", say=[Say("fly-to", values=(1,))], until="move")
    assert decision.prompt.params["reach"] == 25
    assert not offered(decision, "fly-to") + offered(decision, "touch-down")


@pytest.mark.parametrize(("level", "refused"), [(1, "in-the-way"), (2, None)])
def test_only_high_flight_clears_what_is_over_15_cm(level, refused):
    battle = Battle(scenery=[scenery(47, 60, 2, 30, height=16)])
    unit = battle.add(0, winged(), at=(40, 60))
    lift(battle, unit, level)
    assert refusal(battle.act(unit, "march", until="move"), 55, 60, 0) == refused


def test_flyers_pass_over_a_unit_and_land_only_on_free_ground():
    battle = Battle()
    unit, _ = battle.add(0, winged(20), at=(40, 60)), battle.add(1, card("", 6), at=(47, 60))
    lift(battle, unit, 1)
    assert refusal(battle.act(unit, "march", say=[Say("touch-down")], until="move"), 48, 60, 0) == "too-near"
    battle.go_on()
    assert (battle[0].level, where(battle, unit)[0]) == (0, 55)


def test_a_dive_attack_gives_two_more_against_its_target_alone():
    battle = Battle()
    unit, enemy, other = (
        battle.add(0, winged(), at=(40, 60)),
        battle.add(1, card("", 2), at=(62, 60)),
        battle.add(1, card(), at=(100, 20)),
    )
    lift(battle, unit, 1)
    battle.act(unit, "charge", say=[Say("charge", target=enemy)])
    assert (battle[0].level, fighting(battle, unit)) == (0, 2)
    assert battle.table.value(0, Stat.ATT, About(battle.unit(other).members[0])) == 3
    battle.strict = False
    battle.combat(dice={"ini": [5, 2], "att": [(5, 5)], "def": [(1, 1)]})
    rolled = [battle.tests("ini")[0], battle.pools("att")[0], battle.damage()[0]]
    assert all(("effect.dive-attack", 2) in one["terms"] for one in rolled)


@pytest.mark.parametrize(("line", "level", "charged"), [("Flight", 1, True), ("Flight", 2, False), ("", 1, False)])
def test_only_flyers_charge_another_altitude_and_only_the_next(line, level, charged):
    battle = Battle()
    unit, enemy = battle.clash(card(line, mov_flying=15), winged(), 12)
    lift(battle, enemy, level)
    battle.act(unit, "charge")
    assert (battle.unit(enemy).engaged, battle.table.has(0, "dive-attack")) == (charged, False)


def test_in_the_air_all_reach_if_the_nearest_does():
    battle = Battle()
    unit = battle.add(0, winged(10, 6), at=(40, 60), front=2)
    enemy = battle.add(1, winged(), at=(61.5, 60))
    for one in (unit, enemy):
        lift(battle, one, 1)
    battle.act(unit, "charge")
    assert fighting(battle, unit) == 6
    assert bases_are_apart(battle)


def places(battle, unit):
    return {(battle[one].pose.x, battle[one].pose.y) for one in battle.unit(unit).members}


def test_a_unit_takes_off_as_a_counter_in_its_first_rank_and_lands_in_ranks():
    battle = Battle()
    unit = battle.add(0, winged(15, 9), at=(40, 60), front=3)
    battle.act(unit, "march", say=[Say("fly-to")])
    assert places(battle, unit) == {(52.5, 60)}
    battle.table.update_unit(unit, did=())
    battle.act(unit, "march", say=[Say("touch-down")])
    assert (battle[0].level, len(places(battle, unit)), where(battle, unit)) == (0, 9, (62.5, 60, 0))


def test_a_counter_needs_no_room_for_ranks_and_no_test_to_turn_about():
    battle = Battle()
    unit, friend = battle.add(0, winged(15, 12), at=(40, 60), front=6), battle.add(0, winged(15, 12), at=(30, 90))
    for one in (unit, friend):
        lift(battle, one, 1)
    form_up(battle.table, friend, Pose(30, 63, 0))
    battle.act(unit, "march", say=[Go(30, 60, 180)])
    assert (places(battle, unit), battle.tests("dis")) == ({(30, 60)}, [])


def test_in_a_dive_the_last_rank_reaches_as_far_as_the_first():
    battle = Battle()
    unit, _ = battle.add(0, winged(15, 4), at=(40, 60), front=1), battle.add(1, card("", 4), at=(61, 60))
    lift(battle, unit, 1)
    battle.act(unit, "charge")
    assert fighting(battle, unit) == 4


def test_after_a_fight_in_the_air_a_unit_is_a_counter_again():
    battle = Battle()
    unit, enemy = battle.add(0, winged(15, 4), at=(40, 60)), battle.add(1, winged(15, 4), at=(55, 60))
    for one in (unit, enemy):
        lift(battle, one, 1)
    battle.act(unit, "charge")
    assert len(places(battle, enemy)) == 4
    remove(battle.table, *battle.unit(unit).members)
    battle.phase("divination")
    assert len(places(battle, enemy)) == 1


def leaper(walls, **more):
    battle = Battle(scenery=[scenery(x, 60, length, 30, height=height) for x, length, height in walls])
    return battle.act(
        battle.add(0, card("MOV 15, Leap", **more), at=(20, 60)), "run", until="move", dice={"dis": [PASS] * bool(more)}
    )


@scene("leap", expect=50, scenery=[scenery(45, 60, 2, 30, height=5)])
def test_leap_clears_a_wall_of_half_the_mov(battle):
    battle.act(unit := battle.add(0, card("Leap"), at=(40, 60)), "march")
    return where(battle, unit)[0]


@pytest.mark.parametrize(
    ("walls", "refused"),
    [
        ([(30, 14, 5)], None),
        ([(30, 14.5, 5)], "in-the-way"),
        ([(27, 10, 5), (41, 5, 5)], None),
        ([(30, 2, 8)], "in-the-way"),
    ],
)
def test_example_5728_a_run_of_28_cm_has_two_leaps_of_14(walls, refused):
    assert refusal(leaper(walls), 48, 60, 0) == refused


def test_a_unit_in_close_ranks_does_not_leap():
    assert refusal(leaper([(30, 2, 3)], count=4), 48, 60, 0) == "in-the-way"


@scene("rapidity", expect=(True, 30))
def test_rapidity_charges_and_runs_three_times_the_mov(battle):
    unit, _ = battle.clash(card("Rapidity"), card(), 29)
    run = March(battle.table, unit, Order.RUN).span()[1]
    battle.act(unit, "charge")
    return battle.unit(unit).engaged, run


@pytest.mark.parametrize("pace", [2, 3])
def test_rapidity_chooses_how_far_to_flee(pace):
    battle = Battle()
    unit, enemy = battle.clash(card(), card("Rapidity"), 15)
    battle.give(enemy, "flee")
    battle.act(unit, "charge", say=[Say("flee-at", values=(pace,))])
    assert battle.events("flees")[0]["length"] == 10 * pace


@scene("weather", expect=(7, 9, 2), options=["weather"])
def test_a_gale_with_rain_hinders_shots_moves_and_discipline(battle):
    unit, _ = battle.clash(card("AIM 3", weapon=bow()), card("", 4), 15)
    battle.phase("rallying", dice={"wind": [6], "rainfall": [4], "dis": [5, 2]})
    battle.fire(unit, dice={"aim": [1]})
    return battle.pools("aim")[0]["difficulty"], mov(battle.table, unit), battle.table.value(0, Stat.DIS)


@pytest.mark.parametrize(("die", "level", "x"), [(5, 1, 49), (4, 0, 44)])
def test_in_a_storm_a_change_of_altitude_takes_strength_and_costs_either_way(die, level, x):
    battle = Battle(options=["weather"])
    unit = battle.add(0, winged(), at=(40, 60))
    battle.play(step("weather.roll"), dice={"wind": [1], "rainfall": [6]})
    battle.act(unit, "march", say=[Say("fly-to")], dice={"str": [die]})
    assert (battle[0].level, where(battle, unit)[0]) == (level, x)
