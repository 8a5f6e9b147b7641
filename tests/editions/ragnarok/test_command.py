import pytest

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.command import commanders_of, led_terms, obeys, tactical_test
from aarklash.editions.ragnarok.units.measures import category
from aarklash.editions.ragnarok.units.states import set_morale
from tests.editions.ragnarok.battles import Battle, card, scene


def hero(line, rank="regular", **fields):
    return card(line, character=True, rank=rank, **fields)


def figures(battle, unit, *stats):
    return tuple(total_of(led_terms(battle.table, unit, stat)[0]) for stat in stats or (Stat.COU, Stat.DIS))


def led(battle, *units, style="values"):
    return [bool(commanders_of(battle.table, unit, style)) for unit in units]


@scene("leadership", expect=(7, 4))
def test_example_1392_a_commander_lends_two_less_for_each_category(battle):
    unit = battle.add(0, card(count=5), hero("COU 9, DIS 6, Leadership/15", "elite"), at=(40, 60))
    return figures(battle, unit)


def test_example_1396_leadership_needs_range_and_rank():
    battle = Battle()
    battle.add(0, hero("FEAR 6, Leadership/10"), at=(40, 60))
    near, elite = battle.add(0, card(), at=(52.5, 60)), battle.add(0, card(rank="elite"), at=(40, 66))
    assert led(battle, near, elite, battle.add(0, card(), at=(27, 60))) == [True, False, False]


def test_example_1436_troops_keep_a_higher_figure_of_their_own():
    battle = Battle()
    battle.add(0, hero("FEAR 7, Leadership/10", "elite"), at=(40, 60))
    angels, weaker = (battle.add(0, card(f"FEAR {fear}"), at=(40, y)) for fear, y in ((6, 66), (2, 54)))
    assert figures(battle, angels, Stat.FEAR) + figures(battle, weaker, Stat.FEAR) == (6, 5)


def test_example_1520_a_whole_war_staff_adds_two():
    battle = Battle()
    aides = [card("Leadership/15", rank="elite", role=role) for role in ("musician", "standard-bearer")]
    battle.add(0, hero("COU 9, DIS 6, Leadership/15", "elite"), *aides, at=(40, 60))
    units = [
        battle.add(0, card(rank=rank), at=(50, y)) for rank, y in (("elite", 55), ("special", 60), ("veteran", 65))
    ]
    assert [figures(battle, one) for one in units] == [(11, 8), (11, 8), (9, 6)]


def test_example_1310_a_unit_has_its_troops_rank():
    battle = Battle()
    unit = battle.add(0, card(count=3), hero("", "living-legend"))
    assert category(battle.table, unit) == 1


def test_example_1312_independents_alone_have_the_lowest_rank():
    battle = Battle()
    unit = battle.add(0, card("POW 5", rank="adept"), card("POW 3", 2, rank="initiate"))
    assert category(battle.table, unit) == 1


@pytest.mark.parametrize(("line", "expected"), [("DIS 0", (4, 1)), ("FEAR 5, Living-dead", (6, 0))])
def test_a_leader_gains_discipline_only_if_he_has_any(line, expected):
    battle = Battle()
    assert figures(battle, battle.add(0, card(line, 3, leaders=1), at=(40, 60))) == expected


@scene("leader", expect=([True, False], (4, 4)))
def test_a_leader_commands_only_his_own_unit(battle):
    own, other = battle.add(0, card(count=3, leaders=1), at=(40, 60)), battle.add(0, card(), at=(42.5, 60))
    return led(battle, own, other), figures(battle, own)


@pytest.mark.parametrize(("reach", "expected"), [(15, True), (2, False)])
def test_an_aide_relays_leadership_if_he_is_near_the_commander(reach, expected):
    battle = Battle()
    staff = hero("Leadership/1"), card(f"Leadership/{reach}", role="musician")
    battle.add(0, card(count=2), *staff, at=(40, 60), front=1, scattered=True)
    other = battle.add(0, card(), at=(42.75, 63.5))
    assert led(battle, other) == [expected]


def test_aides_outside_a_war_staff_help_their_own_unit():
    battle = Battle()
    aides = card(role="musician"), card(role="standard-bearer")
    brave, fearsome = battle.add(0, card(), *aides, at=(40, 30)), battle.add(0, card("FEAR 3"), *aides, at=(40, 90))
    assert (figures(battle, brave), figures(battle, fearsome)) == ((4, 4), (3, 4))


def test_the_army_standard_is_a_whole_war_staff_of_twice_the_range():
    battle = Battle()
    banner = card("Leadership/10", rank="living-legend", role="standard-bearer", army_standard=True)
    battle.add(0, hero("COU 5, DIS 5, Leadership/5"), banner, at=(40, 60))
    assert figures(battle, battle.add(0, card(), at=(60, 60))) == (7, 7)


def test_allies_and_a_commander_in_rout_lend_nothing():
    battle = Battle()
    home = battle.add(0, card(), hero("Leadership/10"), at=(40, 60))
    own, ally = battle.add(0, card(), at=(46, 60)), battle.add(0, card(people="akkylannie"), at=(34, 60))
    assert led(battle, home, own, ally) == [True, True, False]
    set_morale(battle.table, home, Morale.ROUT)
    assert led(battle, home, own) == [True, False]


def test_the_first_chief_gives_two_dice_and_his_death_costs_discipline():
    battle = Battle()
    battle.add(0, hero("DIS 5, Leadership/20", chief=True), at=(40, 60))
    unit = battle.add(0, card(), hero("DIS 4, Leadership/10"), at=(50, 60))
    battle.rule(lambda field: obeys(field, unit, "rally", 6), dice={"dis": [(1, 3)]})
    assert battle.tests("dis")[0]["total"] == 8
    remove(battle.table, 0)
    battle.rule(lambda field: obeys(field, unit, "rally", 6), dice={"dis": [3]})
    assert battle.tests("dis")[0]["total"] == 6
    remove(battle.table, 2)
    assert (battle.table.state.camps[0].chief, battle.table.state.camps[0].bereft) == (1, 2)


def test_a_musician_of_another_rank_still_helps_the_tactical_roll():
    battle = Battle()
    battle.add(0, hero("DIS 5, Leadership/20", "elite"), card(role="musician"), at=(40, 60))
    test = tactical_test(battle.table, 0)
    assert (total_of(test.terms), test.dice) == (6, 1)


def _who_heeds(battle, ability, style="values"):
    """Whether each of the kind and another is led by one of the kind, and then by another."""
    units = []
    for y, line in ((20, f", {ability}"), (90, "")):
        battle.add(0, hero(f"FEAR 5, Leadership/10{line}"), at=(40, y))
        units += [battle.add(0, card(f"FEAR 3, {ability}"), at=(46, y)), battle.add(0, card(), at=(34, y))]
    return led(battle, *units, style=style)


@scene("living-dead", expect=[True, False, False, True])
def test_example_1518_the_dead_and_the_living_do_not_lead_each_other(battle):
    return _who_heeds(battle, "Living-dead")


@scene("pariah", expect=[True, False, False, True])
def test_pariahs_keep_to_themselves(battle):
    return _who_heeds(battle, "Pariah")


@scene("construct", expect=([True, False, False, True], (0,)))
def test_a_construct_takes_orders_from_a_construct_and_has_no_discipline(battle):
    return _who_heeds(battle, "Construct", "orders"), figures(battle, 10_001, Stat.DIS)
