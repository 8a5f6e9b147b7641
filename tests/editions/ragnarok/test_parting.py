"""Units that divide, regroup, are left or are joined (6.4.6 to 6.4.9, 6.5.1.3, 6.G.3)."""

import pytest

from aarklash.editions.ragnarok.rules.orders import Orders
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.manoeuvring import FAIL, PASS, bases_are_apart, fighting, offered, where
from tests.stage import Say


def newest(battle):
    return battle.table.state.units[-1]


def sizes(battle):
    return [len(unit.members) for unit in battle.table.standing(0)]


def test_both_halves_of_a_divided_unit_carry_out_its_order():
    battle = Battle()
    unit = battle.add(0, card("", 12), at=(40, 60), front=6)
    battle.act(unit, "march", say=[Say("divide")], dice={"dis": [PASS]})
    assert sizes(battle) == [6, 6] and bases_are_apart(battle)
    assert [where(battle, one) for one in (unit, newest(battle).id)] == [(50, 56.2, 0), (50, 63.8, 0)]


def test_each_part_is_worth_50_ap_and_a_failed_division_changes_nothing():
    battle = Battle()
    unit, small = battle.add(0, card("", 11), at=(40, 30)), battle.add(0, card("", 9), at=(40, 80))
    assert not offered(battle.act(small, "march", until="move"), "divide")
    decision = battle.act(unit, "march", say=[Say("divide")], until="detach")
    assert [answer.values for answer in decision.options] == [(5,), (6,)]
    assert not offered(battle.go_on(say=[Say("detach")], dice={"dis": [FAIL]}, until="move"), "divide")
    assert sizes(battle) == [11, 9]


def test_after_a_thrust_the_free_troops_may_form_a_unit():
    battle = Battle()
    unit = battle.add(0, card("", 11), at=(40, 60), front=5)
    battle.add(1, card("", 5), before=unit, front=5)
    battle.play(step("fray.reshape", unit), say=[Say("detach-free")], dice={"dis": [(4, 2)]})
    assert (sizes(battle), battle.tests("dis")[0]["difficulty"]) == ([5, 6], 7)
    assert not newest(battle).engaged and bases_are_apart(battle)


@pytest.mark.parametrize(
    ("order", "line", "size"), [("immobile", "", [8]), ("march", "", [4, 4]), ("immobile", "ATT 4", [4, 4])]
)
def test_a_unit_regroups_with_an_immobile_one_of_its_type(order, line, size):
    battle = Battle()
    unit, host = battle.add(0, card("", 4), at=(40, 60)), battle.add(0, card(line, 4), at=(50, 60), facing=180)
    battle.act(host, order)
    decision = battle.act(unit, "march", until="move")
    battle.go_on(say=[Say("regroup-with")] * len(offered(decision, "regroup-with")))
    assert sizes(battle) == size and bases_are_apart(battle)


def test_units_of_one_type_regroup_in_a_fray():
    battle = Battle()
    first, second = battle.add(0, card("", 2), at=(40, 57.5)), battle.add(0, card("", 2), at=(40, 62.5))
    battle.add(1, card("", 4), at=(50, 60))
    for unit in (first, second):
        battle.act(unit, "charge")
    battle.play(step("fray.reshape", first), say=[Say("regroup-with")])
    assert (sizes(battle), fighting(battle, second)) == ([4], 4)


def with_a_hero(battle, **more):
    return battle.add(0, card("", 8), card(character=True, name="Hero", **more), at=(40, 60))


def test_a_character_charges_while_his_unit_marches():
    battle = Battle()
    unit, enemy = with_a_hero(battle), battle.add(1, card(), at=(60, 62))
    battle.act(unit, "march", say=[Say("leave-unit"), Say("carry-out", name="charge")])
    assert (newest(battle).name, battle[8].foes, where(battle, unit)[0]) == ("Hero", battle.unit(enemy).members, 50)


def test_a_character_who_stays_steps_out_of_ranks_that_stay_too():
    battle = Battle()
    unit = with_a_hero(battle)
    battle.act(unit, "immobile", say=[Say("leave-unit"), Say("carry-out", name="immobile")])
    assert sizes(battle) == [8, 1] and bases_are_apart(battle)
    assert where(battle, unit) == (40, 60, 0)


def test_a_unit_that_is_joined_moves_no_more():
    battle = Battle()
    unit, host = with_a_hero(battle), battle.add(0, card("ATT 4", 4), at=(50, 68))
    battle.act(unit, "immobile", say=[Say("leave-unit"), Say("carry-out", name="march"), Say("join-unit", target=host)])
    before = where(battle, host)
    battle.act(host, "march")
    assert (sizes(battle), where(battle, host)) == ([8, 5], before)


@pytest.mark.parametrize(("rank", "welcome"), [("regular", True), ("elite", True), ("living-legend", False)])
def test_a_character_joins_no_unit_of_a_higher_rank(rank, welcome):
    battle = Battle()
    hero = battle.add(0, card(character=True, rank="special"), at=(40, 60))
    battle.add(0, card("", 4, rank=rank), at=(48, 60))
    assert bool(offered(battle.act(hero, "march", until="move"), "join-unit")) == welcome


def test_a_trooper_who_is_leader_stays_with_his_unit():
    battle = Battle()
    unit = battle.add(0, card("", 4, leaders=1), at=(40, 60))
    assert not offered(battle.act(unit, "march", until="move"), "leave-unit")


def staff_in_a_fray(die):
    battle = Battle()
    aides = [card("INI 4, Leadership/10", role=role) for role in ("standard-bearer", "musician")]
    unit = battle.add(0, card("", 4), card("INI 6, Leadership/10", character=True), *aides, at=(40, 60), front=3)
    battle.add(1, card("", 3), before=unit, front=3)
    battle.act(unit, "disengage", say=[Say("slip-away", values=(4, 5, 6))], dice={"ini": [die]})
    return battle, unit


def test_example_2909_a_war_staff_disengages_on_its_lowest_ini():
    battle, unit = staff_in_a_fray(2)
    assert [(test["total"], test["difficulty"]) for test in battle.tests("ini")] == [(6, 5)]
    assert (sizes(battle), battle.unit(unit).engaged, newest(battle).engaged) == ([4, 3], True, False)
    assert bases_are_apart(battle)


def test_only_those_who_fail_to_slip_away_must_defend():
    battle, _ = staff_in_a_fray(1)
    assert [battle.table.has(one, "on-the-defensive") for one in (0, 4)] == [False, True]


def test_stragglers_take_no_order_and_run_after_their_unit():
    battle = Battle()
    unit = battle.add(0, card("MOV 6", 3), at=(40, 60))
    for slowing in ("rain", "storm"):
        battle.table.gain(0, slowing)
    battle.act(unit, "run", say=[Say("leave-behind")])
    stragglers = newest(battle)
    assert (sizes(battle), stragglers.home) == ([2, 1], unit)
    battle.table.update_unit(stragglers.id, activated=False, did=())
    assert stragglers.id not in Orders(battle.table, 0).allowed
    battle.play(step("orders.lay"), step("unit.reveal", stragglers.id))
    assert sizes(battle) == [3]


def test_a_unit_divides_into_three_on_one_test():
    battle = Battle()
    unit = battle.add(0, card("", 17), at=(40, 60), front=6)
    battle.act(unit, "march", say=[Say("divide"), Say("detach-evenly", values=(3,))], dice={"dis": [PASS]})
    assert sizes(battle) == [6, 5, 6] and bases_are_apart(battle)
    assert [where(battle, one.id)[:2] for one in battle.table.standing(0)] == [(50, 55), (50, 65), (50, 60)]


@pytest.mark.parametrize(("order", "dice", "met"), [("immobile", [5, 2, 5], 0), ("charge", [], 2)])
def test_a_character_leaves_as_his_unit_counter_charges(order, dice, met):
    battle = Battle()
    unit = with_a_hero(battle)
    enemy = battle.add(1, card("", 4), at=(58, 60))
    battle.give(unit, "counter-charge")
    battle.act(enemy, "charge", say=[Say("counter-without"), Say("carry-out", name=order)], dice={"ini": dice})
    assert sizes(battle) == [8, 1] and bases_are_apart(battle)
    assert battle.table.engaged_with(enemy) == [unit + met]
