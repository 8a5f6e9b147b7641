from math import atan2, degrees

import pytest

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.fleeing import flee
from aarklash.editions.ragnarok.activation.marching import March
from aarklash.editions.ragnarok.machines import courses, transport
from aarklash.editions.ragnarok.machines.advice import TACTICS
from aarklash.editions.ragnarok.rules.orders import orders_for
from aarklash.editions.ragnarok.rules.wounds import slay
from aarklash.editions.ragnarok.showing.gestures import intend
from aarklash.editions.ragnarok.state import Fray, Morale, Order
from aarklash.editions.ragnarok.units.states import set_morale, worsen
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.machinery import chariot, losses, strengths
from tests.stage import Say, bow


@scene("weight", expect=(None, "refusal.one-manoeuvre"))
def test_example_4368_a_run_of_40_cm_with_three_curves(battle):
    unit = battle.add(0, chariot(), at=(20, 40))
    decision = battle.act(unit, "run", dice={"dis": [(5, 5)]}, until="move")
    refusals = []
    for first in (10, 4):
        legs = [courses.Leg(*leg) for leg in ((0, first), (45, 12), (90, 13), (135, 5))]
        end = courses.corners(Pose(20, 40), legs)[-1]
        refusal = decision.refusal(Go(end.x, end.y, end.facing).answer_to(decision))
        refusals.append(refusal and refusal.id)
    return tuple(refusals)


def test_example_4409_a_quarter_turn_costs_half_the_weight():
    battle = Battle()
    unit = battle.add(0, chariot("MOV 15"), at=(20, 60))
    march = March(battle.table, unit, Order.MARCH)
    assert (march.span("quarter-turn")[1], march.span("half-turn")[1]) == (10, 5)


def test_a_machine_that_is_dragged_aside_curves_there():
    battle = Battle()
    unit = battle.add(0, chariot(), at=(20, 60))
    decision = battle.act(unit, "march", until="move")
    _, move = intend(battle.table, decision, Go(38, 64, 13).answer_to(decision))
    assert (move.manoeuvre, [(round(at.x), round(at.y)) for at in move.via]) == ("", [(30, 60)])


def test_a_weight_forbids_some_orders_and_manoeuvres_and_any_flight():
    battle = Battle()
    unit = battle.add(0, chariot(), at=(20, 60))
    assert not {"retreat", "charge-reception"} & {*orders_for(battle.table, battle.unit(unit))}
    assert not {"backwards", "sideways"} & March(battle.table, unit, Order.MARCH).manoeuvres
    set_morale(battle.table, unit, Morale.ROUT)
    battle.rule(lambda field: flee(field, unit))
    assert battle.unit(unit).pose == Pose(20, 60)


def test_a_chariot_disengages_only_by_force():
    battle = Battle()
    unit, _ = battle.clash(chariot("STR 6, INI 9"), card())
    battle.act(unit, "disengage", dice={"str": [4]})
    assert not battle.unit(unit).engaged


def test_a_chariot_curves_into_its_target_but_cannot_turn_first():
    battle = Battle()
    unit = battle.add(0, chariot(), at=(20, 60))
    ahead = battle.add(1, card("", 4), at=(48, 75))
    battle.add(1, card("", 4), at=(20, 40))
    decision = battle.act(unit, "charge", until="charge")
    assert [one.target for one in decision.candidates() if one.verb == "charge"] == [ahead]
    battle.go_on()
    assert battle.unit(ahead).engaged


def test_a_chariot_falls_short_of_a_target_inside_its_turning_circle():
    battle = Battle()
    unit = battle.add(0, chariot(weight=20), at=(20, 60))
    enemy = battle.add(1, card(), at=(30, 68))
    battle.act(unit, "charge")
    assert not battle.unit(enemy).engaged and battle.unit(unit).morale is Morale.DISORGANISED


def _column(battle, line, gap, count=6):
    unit = battle.add(0, chariot(line), at=(20, 60))
    return unit, battle.add(1, card("", count), before=unit, gap=gap, front=2)


@scene("impact", expect=([6] * 6, 5, True))
def test_example_6046_a_chariot_ploughs_on_until_someone_survives(battle):
    unit, _ = _column(battle, "Impact/3", 18)
    battle.act(unit, "charge", dice={"damage": [4, 4, 4, 4, 4, 2]})
    return strengths(battle), losses(battle), battle.unit(unit).engaged


@pytest.mark.parametrize(("gap", "strength"), [(23, 9), (20, 6)])
def test_example_6057_each_10_cm_begun_adds_to_the_impact(gap, strength):
    battle = Battle()
    unit, _ = _column(battle, "Impact/3", gap, 2)
    battle.act(unit, "charge", dice={"damage": [2, 2]})
    assert strengths(battle)[0] == strength


def _gather_speed(battle, unit):
    battle.act(unit, "run", dice={"dis": [(5, 5)]})
    battle.moment("upkeep")
    battle.table.expire(0, "round")
    battle.table.update_unit(unit, did=(), order=None, activated=False)


@scene("irrepressible", expect=[12, 12])
def test_example_6063_a_chariot_at_speed_counts_twice_its_mov(battle):
    unit, _ = _column(battle, "Impact/3, Irrepressible", 45, 2)
    _gather_speed(battle, unit)
    battle.act(unit, "charge", dice={"damage": [2, 2]})
    return strengths(battle)


def test_a_chariot_at_speed_outruns_the_weak_and_meets_the_rest_head_on():
    battle = Battle()
    unit = battle.add(0, chariot("Impact/1, Irrepressible"), at=(20, 60))
    weak, strong = (
        battle.add(1, card(line), at=(60, y), facing=facing)
        for line, y, facing in (("STR 7", 50, 90), ("STR 8", 70, 270))
    )
    ahead = battle.add(1, card("RES 20", 2), at=(75, 60))
    _gather_speed(battle, unit)
    assert [battle.table.modify("assailable", 0, True, _by(battle, one)) for one in (weak, strong)] == [False, True]
    assert "quarter-turn" not in March(battle.table, unit, Order.MARCH).manoeuvres
    battle.act(ahead, "charge", dice={"ini": [2, 5], "damage": [2, 2]})
    assert strengths(battle) == [4, 4]
    battle.moment("upkeep")
    assert not battle.table.has(0, "gathered-speed")


def _by(battle, unit):
    return About(battle.unit(unit).members[0])


@scene("mowing", expect=([6, 8], [7, 7]))
def test_blades_test_friend_and_foe_whom_they_touch(battle):
    unit = battle.add(0, chariot("Mowing/7"), at=(20, 60))
    battle.add(0, card("RES 20"), at=(28, 64))
    battle.add(1, card("RES 20", 4), at=(30, 52), front=1, facing=90)
    battle.act(unit, "march", dice={"ini": [2, 4], "damage": [2, 2]})
    return [one["difficulty"] for one in battle.pools("ini")], strengths(battle)


@pytest.mark.parametrize(
    ("sizes", "fits"),
    [(["small"] * 4, True), (["medium"] * 2, True), (["large", "small"], True), (["large", "medium"], False)],
)
def test_example_6122_four_places_by_size(sizes, fits):
    battle = Battle()
    battle.add(0, chariot("Transport/4"))
    unit = battle.add(0, *(card(size=size) for size in sizes))
    assert bool(transport.seats(battle.table, [0], unit)) is fits


def _loaded(battle):
    wagon, riders = battle.add(0, chariot("Transport/4"), at=(20, 60)), battle.add(0, card("", 2, cost=25))
    battle.moment("mustered", say=[Say("start-aboard", target=riders)])
    return wagon, riders


@scene("transport", expect=50)
def test_passengers_ride_get_out_and_march(battle):
    wagon, riders = _loaded(battle)
    battle.act(wagon, "march", say=[Say("advance"), Say("unload")])
    return (at := battle.unit(riders).pose) and round(at.x)


def test_a_unit_that_comes_up_to_the_access_may_board():
    battle = Battle()
    battle.add(0, chariot("Transport/4", access="rear"), at=(40, 60))
    riders = battle.add(0, card("", 2), at=(26, 60))
    battle.act(riders, "march")
    battle.phase("divination", say=[Say("board"), Say("stay-aboard")])
    assert battle.unit(riders).aboard and battle.unit(riders).pose is None


def test_a_wreck_harms_its_passengers_and_leaves_them_dazed():
    battle = Battle()
    _, riders = _loaded(battle)
    battle.rule(lambda field: slay(field, 0), dice={"damage": [5, 1]})
    assert (strengths(battle), losses(battle)) == ([8, 8], 2)
    (survivor,) = battle.unit(riders).members
    assert battle[survivor].pose and not battle.table.modify("may-fire", survivor, True)


def test_the_veteran_puts_slow_troops_aboard_but_not_marksmen():
    battle = Battle()
    battle.add(0, chariot("Transport/4, DIS 9"), at=(20, 60))
    battle.add(0, card("AIM 3", 2, cost=25, weapon=bow()))
    foot = battle.add(0, card("", 2, cost=25))
    decision = battle.moment("mustered", until="start-aboard")
    assert TACTICS["start-aboard"](battle.table, decision, None).target == foot


@pytest.mark.parametrize(("facing", "engaged"), [(0, True), (180, False)])
def test_a_weight_thrusts_only_forwards_or_else_turns(facing, engaged):
    battle = Battle()
    own = battle.add(0, chariot(), at=(40, 60), facing=facing)
    enemy = battle.add(1, card(), at=(50, 60))
    battle.table.state.fray = Fray((own, enemy))
    battle.play(step("fray.thrust", own))
    assert (battle.unit(own).engaged, battle[0].pose.facing, battle[0].pose.x > 40) == (engaged, 0, engaged)


def test_a_routed_chariot_loses_its_speed():
    battle = Battle()
    own = battle.add(0, chariot("Irrepressible"), at=(40, 60))
    battle.table.gain(0, "distance-covered", x=30)
    battle.table.gain(0, "gathered-speed")
    battle.rule(lambda field: worsen(field, own, Morale.ROUT, "firing"))
    assert not battle.table.has(0, "gathered-speed")


def test_a_machine_that_moves_first_in_a_counter_charge_keeps_to_its_curves():
    battle = Battle()
    unit, enemy = battle.add(0, chariot(), at=(20, 60)), battle.add(1, card(), at=(50, 75))
    battle.give(enemy, "counter-charge")
    battle.act(unit, "charge", dice={"ini": [5, 2, 5]})
    corners = [frame["units"][0]["pose"] for _, frame in battle.match.frames[1:] if "units" in frame]
    x, y, facing = next(at for at in corners if at[:2] not in ([20, 60], [50, 75]))
    # It has gone its Weight straight ahead, and then curved.
    assert round(degrees(atan2(y - 60, x - 30))) == facing > 30
