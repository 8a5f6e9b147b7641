"""The thirteen Orders, and manoeuvres (6.1 to 6.5)."""

import pytest

from aarklash.editions.ragnarok.activation.marching import March
from aarklash.editions.ragnarok.rules.orders import Orders, ordered
from aarklash.editions.ragnarok.state import Morale, Order, Shape
from aarklash.editions.ragnarok.units.measures import between
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.manoeuvring import FAIL, PASS, bases_are_apart, fighting, offered, refusal, where
from tests.stage import Say, bow, scenery


def give(battle, unit, order):
    """Through the Orders phase, which offers only the Orders that are in play."""
    field = battle.table
    field.update_camp(battle.unit(unit).seat, additional=1)
    if Orders(field, battle.unit(unit).seat).refusal(ordered({unit: [Order(order)]})) is None:
        battle.give(unit, order)


def obey(battle, unit, order, **script):
    give(battle, unit, order)
    return battle.act(unit, *battle.unit(unit).orders, **script)


def alone(battle, line="", count=8, **more):
    return battle.add(0, card(line, count), at=(40, 60), **more)


@scene("immobile", expect=(True, (40, 60, 0)))
def test_an_immobile_unit_reforms_with_no_test(battle):
    unit = alone(battle)
    give(battle, unit, "immobile")
    if battle.unit(unit).orders:
        battle.act(unit, "immobile", say=[Go(40, 60, 0, Shape(4, scattered=True))])
    return battle.table.has(0, "scattered"), where(battle, unit)


@scene("march", expect=["too-short", None, None, "too-far"])
def test_a_march_is_between_half_the_mov_and_all_of_it(battle):
    decision = obey(battle, alone(battle), "march", until="move")
    return decision and [refusal(decision, x, 60, 0) for x in (44, 45, 50, 51)]


@scene("run", expect=(60, 60, 0))
def test_a_run_is_twice_the_mov(battle):
    obey(battle, unit := alone(battle), "run", dice={"dis": [PASS]})
    return where(battle, unit)


def test_a_failed_run_is_exactly_the_mov():
    battle = Battle()
    decision = battle.act(alone(battle), "run", dice={"dis": [FAIL]}, until="move")
    assert [refusal(decision, x, 60, 0) for x in (48, 50, 52)] == ["too-short", None, "too-far"]


def difficulties(battle, order, phase, **script):
    unit, _ = battle.clash(card("AIM 3", weapon=bow()), card("", 4), 19)
    if phase == "first-firing":
        give(battle, unit, order)
    else:
        obey(battle, unit, order, **script)
    battle.phase(phase, dice={"aim": [1]})
    return [pool["difficulty"] for pool in battle.pools("aim")]


@scene("fire", expect=[4])
def test_fire_waits_for_the_second_phase(battle):
    return difficulties(battle, "fire", "second-firing")


@scene("move-and-fire", expect=([5], 50))
def test_move_and_fire_is_one_harder(battle):
    return difficulties(battle, "move-and-fire", "second-firing"), battle[0].pose.x


@scene("rapid-fire", expect=[6])
def test_rapid_fire_comes_first_and_is_two_harder(battle):
    return difficulties(battle, "rapid-fire", "first-firing")


@scene("charge", expect=(4, True))
def test_a_charge_reaches_twice_the_mov(battle):
    unit, enemy = battle.clash(card("", 4), card("", 4), 20)
    obey(battle, unit, "charge")
    return fighting(battle, unit), battle.table.has(battle.unit(enemy).members[0], "charged")


@scene("disengage", expect=(False, (30, 60, 180)))
def test_a_unit_that_disengages_marches_away(battle):
    unit, _ = battle.clash(card("", 2), card("", 2))
    obey(battle, unit, "disengage", dice={"ini": [3]})
    return battle.unit(unit).engaged, where(battle, unit)


def assailed(battle, reaction, gap=18, count=4, order="charge", **script):
    unit, enemy = battle.clash(card("", 4), card("", count), gap)
    give(battle, enemy, reaction)
    battle.act(unit, order, **script)
    return unit, enemy


@scene("retreat", expect=(3, "disorganisation"))
def test_a_retreat_leaves_the_charge_short(battle):
    unit, enemy = assailed(battle, "retreat", dice={"dis": [PASS]})
    return round(between(battle.table, unit, enemy)), battle.unit(unit).morale


@scene("flee", expect=((80.5, 60, 0), "rout", "valour"))
def test_those_who_flee_are_in_rout_and_the_charger_keeps_his_order(battle):
    unit, enemy = assailed(battle, "flee")
    return where(battle, enemy), battle.unit(enemy).morale, battle.unit(unit).morale


@scene("charge-reception", expect=8)
def test_a_reception_brings_the_free_fighters_into_contact(battle):
    _, enemy = assailed(battle, "charge-reception", count=8, dice={"dis": [PASS]})
    return fighting(battle, enemy)


@scene("counter-charge", expect=((43, 60, 0), [], True))
def test_example_2979_the_loser_stops_5_cm_inside_the_winners_reach(battle):
    unit, enemy = assailed(battle, "counter-charge", dice={"ini": [3, 2, 5]})
    return where(battle, unit), battle.events("gains"), battle.unit(unit).charged == (enemy,)


@scene("pursuit", expect=True)
def test_pursuers_may_engage_those_who_have_left(battle):
    unit, enemy = battle.clash(card("", 2), card("", 2))
    give(battle, enemy, "pursuit")
    battle.act(unit, "disengage", dice={"ini": [3, 2]}, say=[Say("engage", enemy)])
    return battle.unit(unit).engaged


def test_a_counter_charge_against_an_engagement_gives_penalties():
    battle = Battle()
    assailed(battle, "counter-charge", 8, order="march", dice={"ini": [3]}, say=[Say("engage")])
    assert battle.table.has(0, "charged")


def test_a_counter_charge_that_nobody_can_reach_disorganises_both():
    battle = Battle()
    unit, enemy = battle.clash(card("", 4), card("MOV 5", 4), 35)
    battle.give(enemy, "counter-charge")
    battle.act(unit, "charge", dice={"ini": [3, 2, 5]})
    assert [battle.unit(one).morale for one in (unit, enemy)] == ["disorganisation"] * 2


def test_a_unit_charged_in_the_back_can_only_receive_or_flee():
    battle = Battle()
    unit, enemy = alone(battle), battle.add(1, card("", 4), at=(55, 60), facing=0)
    battle.give(enemy, "counter-charge", "charge-reception")
    assert [one.name for one in offered(battle.act(unit, "charge", until="react"), "react")] == ["charge-reception"]


def test_a_detachment_turns_on_another_enemy_when_its_target_flees():
    battle = Battle()
    unit, first, second = alone(battle, count=1), battle.add(1, card(), at=(50, 60)), battle.add(1, card(), at=(54, 68))
    battle.give(first, "flee")
    battle.act(unit, "charge", say=[Say("charge", target=first), Say("charge", target=second)])
    assert battle.unit(second).engaged


def test_a_reaction_shown_early_is_kept_and_a_charged_unit_loses_its_actions():
    battle = Battle()
    unit, enemy = battle.clash(card("", 4), card("", 8), 18)
    battle.act(enemy, "immobile", "charge-reception")
    battle.act(unit, "charge", dice={"dis": [PASS]})
    assert (fighting(battle, enemy), battle.unit(enemy).shown) == (8, ())


@pytest.mark.parametrize(("die", "x", "morale"), [(PASS, 50, "valour"), (FAIL, 40, "disorganisation")])
def test_a_disorganised_unit_must_reorganise_to_act(die, x, morale):
    battle = Battle()
    unit = alone(battle)
    set_morale(battle.table, unit, Morale.DISORGANISED)
    battle.act(unit, "march", dice={"dis": [die]})
    assert (where(battle, unit)[0], battle.unit(unit).morale) == (x, morale)


@pytest.mark.parametrize(("die", "x"), [(PASS, 40), ((4, 4), 50)])
def test_cancelling_an_order_takes_discipline_10(die, x):
    battle = Battle()
    battle.act(unit := alone(battle, "DIS 5"), "march", dice={"dis": [die]}, say=[Say("cancel")])
    assert where(battle, unit)[0] == x


@pytest.mark.parametrize(
    ("to", "test", "too_far"),
    [
        ((40, 70, 90), 0, (40, 71, 90)),
        ((50, 60, 90), 0, (51, 60, 90)),
        ((32.5, 60, 180), 5, (32, 60, 180)),
        ((30, 60, 0), 6, (29, 60, 0)),
        ((40, 67.5, 0), 7, (40, 68, 0)),
    ],
    ids=["turn first", "turn last", "half-turn", "backwards", "sideways"],
)
def test_each_manoeuvre_has_its_test_and_its_cost(to, test, too_far):
    battle = Battle()
    unit = alone(battle)
    assert refusal(battle.act(unit, "march", until="move"), *too_far) == "too-far"
    battle.go_on(say=[Go(*to)], dice={"dis": [PASS] * bool(test)})
    assert (where(battle, unit), [one["difficulty"] for one in battle.tests("dis")]) == (to, [test] * bool(test))


def test_after_a_failed_manoeuvre_the_unit_marches_straight_on():
    battle = Battle()
    decision = battle.act(alone(battle), "march", say=[Go(30, 60, 0)], dice={"dis": [FAIL]}, until="move")
    assert [refusal(decision, 40, 70, 90), refusal(decision, 50, 60, 0)] == ["manoeuvre-barred", None]


def test_a_scattered_unit_manoeuvres_with_no_test_but_to_reform():
    battle = Battle()
    unit = alone(battle, scattered=True)
    march = March(battle.table, unit, Order.MARCH)
    assert march.check(unit, Pose(30, 60, 0)).test == 0
    assert (march.check(unit, Pose(47.5, 60, 0), Shape(4)).test, march.span("reformation")[1]) == (7, 7.5)


def test_the_front_changes_within_the_move():
    battle = Battle()
    decision = battle.act(alone(battle), "march", until="move")
    assert [refusal(decision, x, 60, 0, Shape(6)) for x in (47, 49)] == [None, "front-too-far"]


@pytest.mark.parametrize(("width", "x"), [(5, 50), (6, 44.5)])
def test_only_an_obstacle_wider_than_5_cm_is_in_the_way(width, x):
    battle = Battle(scenery=[scenery(46.25, 60, 1, width)])
    battle.act(unit := alone(battle, count=4), "march")
    assert where(battle, unit)[0] == x


@pytest.mark.parametrize(
    ("scattered", "order", "passes"), [(False, "march", False), (True, "march", True), (True, "run", True)]
)
def test_scattered_units_pass_through_each_other(scattered, order, passes):
    battle = Battle()
    unit = alone(battle, count=4, scattered=True)
    battle.add(0, card("", 4), at=(45, 60), scattered=scattered)
    battle.act(unit, order, dice={"dis": [PASS] * (order == "run")})
    assert (where(battle, unit)[0] > 45) == passes


def test_a_failed_disengagement_leaves_the_unit_on_the_defensive():
    battle = Battle()
    unit, _ = battle.clash(card("", 3), card("", 3))
    battle.act(unit, "disengage", dice={"ini": [3]})
    assert battle.tests("ini")[0]["difficulty"] == 7
    assert battle.unit(unit).engaged and battle.table.has(0, "on-the-defensive")


def test_a_bigger_unit_may_disengage_by_force():
    battle = Battle()
    unit, _ = battle.clash(card("STR 9", base="cavalry"), card("RES 4"))
    battle.act(unit, "disengage", dice={"str": [2]})
    assert (battle.tests("str")[0]["total"], battle.unit(unit).engaged) == (7, False)


def test_a_unit_that_fails_to_rally_flees_and_loses_those_who_leave_the_table():
    battle = Battle()
    unit = battle.add(0, card("", 8), at=(21.5, 60))
    set_morale(battle.table, unit, Morale.ROUT)
    battle.play(step("rallying.all"), dice={"dis": [1]})
    assert (len(battle.unit(unit).members), where(battle, unit)[2]) == (4, 180)


def test_a_flight_keeps_its_ranks_and_goes_round_a_unit():
    battle = Battle()
    unit, _ = alone(battle), battle.add(0, card("", 4), at=(20, 60))
    set_morale(battle.table, unit, Morale.ROUT)
    battle.play(step("rallying.all"), dice={"dis": [1]})
    assert where(battle, unit)[2] in (140, 220) and bases_are_apart(battle)
